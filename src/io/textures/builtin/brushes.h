/* Things that lie on the ground. Each shows only where it is higher than what is there.
 * Arguments go by value so that the compiler knows that drawing does not change them. */
#ifndef BB_IO_TEXTURES_BRUSHES_H
#define BB_IO_TEXTURES_BRUSHES_H

#include "io/textures/builtin/canvas.h"

/* A blade, a leaf or a twig, seen from above. */
typedef struct bb_blade {
    bb_vec2 root, heading;
    float length, width;
    float taper; /* How much narrower the ends are than the middle, 0 to 1. */
    float curl;  /* How far the tip strays sideways, in lengths. */
    float root_height, tip_height;
    bb_paint root_paint, tip_paint;
} bb_blade;

void bb_draw_blade(bb_canvas canvas, bb_blade blade);

/* A lump with an uneven outline. */
typedef struct bb_pebble {
    uint32_t key; /* Chooses the outline, the facets and the way that it lies. */
    bb_vec2 centre;
    float radius;
    float base_height, thickness;
    float angularity; /* 0 is worn round and 1 freshly broken. */
    bb_paint paint;
    const float *grain; /* Noise that mottles it. */
    float mottling;
} bb_pebble;

void bb_draw_pebble(bb_canvas canvas, bb_pebble pebble);

/* Pebbles that lie loose on the surface. */
typedef struct bb_pebble_bed {
    uint32_t key, side;              /* There are places for side * side. */
    float least_radius, most_radius; /* Small ones are commoner. */
    float thickness;                 /* In radii. */
    float angularity, mottling;
    const bb_paint *paints;
    uint32_t paint_count;
    const float *grain;
    const float *density; /* Noise, above which they gather; NULL to fill every place. */
    const float *ground;  /* The bed on which they lie side by side; NULL to heap them on what is there. */
} bb_pebble_bed;

void bb_strew_pebbles(const bb_canvas *canvas, const bb_pebble_bed *bed);

/* Twigs, straws or leaves that lie flat on the surface. */
typedef struct bb_litter {
    uint32_t key, side;
    float length, width; /* Of the largest. */
    float taper, lift;
    bb_paint dark, light;
    const float *density;
} bb_litter;

void bb_strew_litter(const bb_canvas *canvas, const bb_litter *litter);

#endif
