/* Each of these sets the paint and height of every texel. None has features much over a metre across,
 * which would show the repeat from afar. */
#ifndef BB_IO_TEXTURES_PAINTERS_H
#define BB_IO_TEXTURES_PAINTERS_H

#include "io/textures/builtin/canvas.h"

typedef void bb_painter(const bb_canvas *canvas);

/* plants.c */
bb_painter bb_paint_clover_turf, bb_paint_meadow, bb_paint_dry_grass, bb_paint_moss;
/* rocks.c */
bb_painter bb_paint_layered_rock, bb_paint_fractured_rock, bb_paint_paving;
/* sediments.c */
bb_painter bb_paint_sand, bb_paint_seabed, bb_paint_snow, bb_paint_dirt, bb_paint_gravel;

#endif
