/* From a painted canvas to texels: cavity shading, normals, and the mean colour that tints rely on. */
#ifndef BB_IO_TEXTURES_FINISH_H
#define BB_IO_TEXTURES_FINISH_H

#include "io/textures/builtin/canvas.h"
#include "io/textures/srgb.h"

typedef struct bb_finish {
    float mean[3];  /* Linear albedo. */
    float crevices; /* The shade for each metre below the ground within 3 cm. Ridges lighten likewise. */
    float hollows;  /* The same within 12 cm. */
    float bump;     /* Scales the slopes. */
} bb_finish;

/* Writes two RGBA images of the canvas's size, and overwrites the canvas. */
void bb_finish_canvas(const bb_canvas *canvas, const bb_finish *finish, const bb_srgb *srgb,
                      uint8_t *albedo_height, uint8_t *normal_roughness);

#endif
