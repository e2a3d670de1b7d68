/* Conversion between 8-bit sRGB and linear light, by tables that are the same on every machine. */
#ifndef BB_IO_TEXTURES_SRGB_H
#define BB_IO_TEXTURES_SRGB_H

#include <stdint.h>

/* White in fixed point. The darkest sRGB step is 5 of these, so every code survives a round trip. */
#define BB_LINEAR_WHITE 16383

typedef struct bb_srgb {
    uint16_t to_linear[256];
    uint8_t from_linear[BB_LINEAR_WHITE + 1];
} bb_srgb;

void bb_srgb_init(bb_srgb *srgb);

#endif
