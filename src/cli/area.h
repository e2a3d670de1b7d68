/* The options that choose an area of a source. */
#ifndef BB_CLI_AREA_H
#define BB_CLI_AREA_H

#include "cli/arguments.h"

#include <biomeblend/samples.h>

/* --seed, --first, --size, --step and --zone. */
extern const cli_option cli_area_options[];

/* The area options, as a grid of `default_size` a side unless they say otherwise. */
bb_grid cli_area_from(const cli_arguments *arguments, uint32_t least_size, uint32_t default_size);

static inline bb_grid cli_area(const cli_arguments *arguments, uint32_t default_size) {
    return cli_area_from(arguments, 2, default_size);
}

/* Whether any of --first, --size and --step is given. */
bool cli_has_area(const cli_arguments *arguments);

/* From the first vertex to the last, in world units. */
bb_area cli_extent_of(const bb_grid *grid);

#endif
