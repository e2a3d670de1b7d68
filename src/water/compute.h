/* Computing a result, for callers that make the heights themselves. */
#ifndef BB_WATER_COMPUTE_H
#define BB_WATER_COMPUTE_H

#include "water/result.h"

/* Checks a description (NULL for the defaults) against a land that needs no heights, and copies it. */
bb_result bb_check_water_desc(const bb_water_desc *given, const bb_land *land, bb_water_desc *desc,
                              bb_error *error);

/* `desc` has been checked. */
bb_result bb_lay_water(const bb_task *task, const bb_height_grid *grid, const bb_water_desc *desc,
                       bb_water **water);

#endif
