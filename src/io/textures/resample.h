/* Turning any image into a square of 8-bit RGBA. */
#ifndef BB_IO_TEXTURES_RESAMPLE_H
#define BB_IO_TEXTURES_RESAMPLE_H

#include "io/textures/srgb.h"

#include <biomeblend/io_textures.h>

/* The floats of scratch that bb_resample needs for an image. */
static inline size_t bb_resample_scratch(const bb_image *image) { return (size_t)image->width * 4; }

/* Shrinks by averaging areas and grows bilinearly, wrapping at the edges. Grey goes to red, green and
 * blue, and a missing alpha is 255. With `srgb`, colour is mixed in linear light; with NULL, as it is. */
void bb_resample(const bb_image *image, const bb_srgb *srgb, uint32_t size, float *scratch, uint8_t *texels);

/* Converts `count` pixels from number `first` on in the same way, one for one. */
void bb_expand_pixels(const bb_image *image, size_t first, size_t count, uint8_t *texels);

#endif
