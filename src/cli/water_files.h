/* The files that `biomeblend water` writes. */
#ifndef BB_CLI_WATER_FILES_H
#define BB_CLI_WATER_FILES_H

#include <biomeblend/io_water.h>
#include <stdbool.h>

/* A 16-bit value stands for the height offset + value * scale. */
typedef struct cli_height_units {
    double offset, scale;
} cli_height_units;

/* Writes them all or none, and reports a failure. `ground` is uncarved. A scale of 0 is replaced by units
 * that span the heights. */
bool cli_save_water_files(const bb_water *water, const bb_height_grid *ground, cli_height_units *units,
                          const char *path);

#endif
