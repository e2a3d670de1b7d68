/* Stream-power erosion, solved implicitly along the drainage tree (Braun and Willett 2013). */
#ifndef BB_WATER_EROSION_H
#define BB_WATER_EROSION_H

#include "water/land.h"

bb_result bb_check_erosion(const bb_erosion_def *erosion, bb_error *error);

/* Gives a new array of heights, which the caller releases. */
bb_result bb_erode_land(const bb_task *task, const bb_land *land, const float *precipitation,
                        const bb_erosion_def *erosion, float **eroded);

#endif
