/* Halving square RGBA images. */
#ifndef BB_IO_TEXTURES_MIPS_H
#define BB_IO_TEXTURES_MIPS_H

#include "io/textures/set.h"

/* Makes the layer's mips from its level 0, and marks it built. Colour is averaged in linear light. */
void bb_finish_layer(bb_texture_set *set, uint32_t layer);

/* Halves an image for `array`, which is `size` texels a side. `half` may be `texels`. */
void bb_halve(const bb_srgb *srgb, uint32_t array, const uint8_t *texels, uint32_t size, uint8_t *half);

#endif
