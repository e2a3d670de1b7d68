/* Noise and blur on a canvas's planes. Both work on a pyramid, so their cost does not depend on scale. */
#ifndef BB_IO_TEXTURES_PLANES_H
#define BB_IO_TEXTURES_PLANES_H

#include "io/textures/builtin/canvas.h"

/* Fractal noise with a mean of 0 and a standard deviation near 1. Its octaves have `coarsest` to
 * `finest` cells a side, both powers of two, and each is `gain` times as strong as the one before. */
void bb_plane_noise(const bb_canvas *canvas, float *plane, uint32_t key, uint32_t coarsest, uint32_t finest,
                    float gain);

/* Keeps what a grid of `cells` a side can hold: a power of two. */
void bb_plane_blur(const bb_canvas *canvas, const float *plane, uint32_t cells, float *blurred);

#endif
