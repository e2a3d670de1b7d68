/* Finding a texture's other maps from the name of its colour map. docs/textures.md states the rules. */
#ifndef BB_IO_TEXTURES_COMPANIONS_H
#define BB_IO_TEXTURES_COMPANIONS_H

#include "io/file.h"

#include <stdbool.h>

typedef enum bb_map_kind { BB_MAP_NORMAL_GL, BB_MAP_NORMAL_DX, BB_MAP_HEIGHT, BB_MAP_ROUGHNESS } bb_map_kind;

/* Whether there is such a file beside `colour_path`. If so, `found` is its path. */
bool bb_find_companion(const char *colour_path, bb_map_kind kind, char found[BB_PATH_CAPACITY]);

#endif
