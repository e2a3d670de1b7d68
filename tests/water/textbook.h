/* Hydrology as the textbooks give it, for the tests to compare with and the benchmark to time. */
#ifndef BB_TEST_TEXTBOOK_H
#define BB_TEST_TEXTBOOK_H

#include <biomeblend/biomeblend.h>

/* Priority-flood on a binary heap. `order`, unless it is NULL, receives the cells as they are taken, and
 * `parents` the cell that each was reached from, or itself for an outlet. */
void textbook_flood(const bb_height_grid *grid, float *filled, uint32_t *order, uint32_t *parents);

/* Sums one unit of rain a cell down the flood's tree. */
void textbook_flow(const bb_height_grid *grid, double *flow);

#endif
