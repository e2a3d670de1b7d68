/* A source's texture set, built on all cores. */
#ifndef BB_CLI_TEXTURES_H
#define BB_CLI_TEXTURES_H

#include "cli/source.h"

/* NULL after a report of every texture that failed. With `takes_missing`, those are warnings and their
 * layers are white. A `size` of 0 is the library's default. */
bb_texture_set *cli_build_textures(const cli_source *source, uint32_t size, bool takes_missing);

#endif
