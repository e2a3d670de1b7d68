/* The generated textures. */
#ifndef BB_IO_TEXTURES_BUILTIN_H
#define BB_IO_TEXTURES_BUILTIN_H

#include "io/textures/set.h"

bb_result bb_find_builtin_texture(const char *id, uint32_t *index, bb_error *error);

bb_result bb_build_builtin_texture(uint32_t index, bb_texture_set *set, uint32_t layer, bb_error *error);

#endif
