/* Mips of the textures of terrain. */
#ifndef BB_IO_TEXTURES_MIPS_H
#define BB_IO_TEXTURES_MIPS_H

#include "io/textures/set.h"

/* Makes the layer's mips from its level 0, and marks it built. Colour is averaged in linear light. */
void bb_finish_layer(bb_texture_set *set, uint32_t layer);

#endif
