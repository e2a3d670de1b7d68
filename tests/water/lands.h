/* Height grids for the water tests. Release each with free_land. */
#ifndef BB_TEST_LANDS_H
#define BB_TEST_LANDS_H

#include "support/support.h"

static inline size_t cells_of(const bb_height_grid *grid) { return (size_t)grid->count_x * grid->count_z; }

/* A grid of zeros at step 1. `heights` receives its own array. */
bb_height_grid blank_land(uint32_t count_x, uint32_t count_z, float **heights);

/* Rolling ground of 0 to 80 units, which is the same ground whatever part of it the grid covers. */
bb_height_grid hills(uint64_t seed, const bb_grid *where);

/* Hills at step 4 with a sea. */
bb_height_grid coast(uint64_t seed, uint32_t side);

/* A bowl 129 cells wide with its floor at 10 and its rim at 30, notched to 24 on the +x side, whose outside
 * falls away to the border. */
#define BOWL_NOTCH 24.0f
bb_height_grid notched_bowl(void);

/* A 16-bit PNG of the test data, at 30 m a cell. */
bb_height_grid real_land(const char *name);

void free_land(const bb_height_grid *grid);

/* Release the result with bb_water_destroy. */
bb_water *water_of(const bb_height_grid *grid, const bb_water_desc *desc);

/* Release the result with free. */
uint8_t *saved_water(const bb_water *water, size_t *size);

/* Makes the last 8 bytes of saved water agree with the others, after they were changed. */
void repair_checksum(uint8_t *bytes, size_t size);

#endif
