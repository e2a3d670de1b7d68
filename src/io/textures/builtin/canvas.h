/* The surface that a built-in texture is painted on: a square of ground that wraps at its edges.
 *
 * Lengths are in metres, so a texture looks the same at every size. Everything here uses only the
 * operations that IEEE 754 rounds exactly, so it is the same on every machine too. */
#ifndef BB_IO_TEXTURES_CANVAS_H
#define BB_IO_TEXTURES_CANVAS_H

#include "base/compiler.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define BB_CANVAS_METRES 4.0f
enum { BB_CANVAS_FIELDS = 4 };

/* Linear colour. Only ratios matter, since the finish scales the mean to the recipe's. */
typedef struct bb_paint {
    float red, green, blue, roughness;
} bb_paint;

typedef struct bb_canvas {
    uint32_t size; /* A power of two, at least 256. */
    size_t count;  /* Of texels. */
    float texels_a_metre;
    bb_paint *paint;
    float *height;
    float *fields[BB_CANVAS_FIELDS]; /* For the painter's own use. */
    float *scratch;                  /* For planes.c: count / 4 + size floats. */
} bb_canvas;

/* x runs right and y down. */
typedef struct bb_vec2 {
    float x, y;
} bb_vec2;

/* Random numbers are functions of a key, not a sequence, so the order of evaluation cannot matter. */
BB_INLINE uint32_t bb_scramble(uint32_t key) {
    key = (key ^ key >> 16) * 0x7feb352du;
    key = (key ^ key >> 15) * 0x846ca68bu;
    return key ^ key >> 16;
}

/* The key of part `index` of a thing. Add small numbers to a key for the thing's several choices. */
BB_INLINE uint32_t bb_subkey(uint32_t key, uint32_t index) { return bb_scramble(key * 0x9e3779b1u + index); }

BB_INLINE float bb_pick(uint32_t key, float low, float high) {
    return low + (high - low) * (float)(int32_t)(bb_scramble(key) >> 8) * 0x1p-24f;
}

BB_INLINE float bb_lerp(float a, float b, float t) { return a + (b - a) * t; }

/* Clamps to 0 to 1 without a comparison, which would keep compilers from vectorising the loop. */
BB_INLINE float bb_saturate(float x) { return 0.5f * (fabsf(x) - fabsf(x - 1) + 1); }

/* 0 at `from` and 1 at `to`, which may be the lower. */
BB_INLINE float bb_ramp(float x, float from, float to) { return bb_saturate((x - from) * (1 / (to - from))); }

BB_INLINE float bb_smooth_ramp(float x, float from, float to) {
    const float t = bb_ramp(x, from, to);
    return t * t * (3 - 2 * t);
}

/* For x above -1024. */
BB_INLINE int32_t bb_floor(float x) { return (int32_t)(x + 1024) - 1024; }

/* The sine of an angle in turns, to about a thousandth. */
BB_INLINE float bb_sine(float turns) {
    const float t = turns - (float)bb_floor(turns + 0.5f), parabola = 8 * t * (1 - 2 * fabsf(t));
    return parabola * (0.775f + 0.225f * fabsf(parabola));
}

BB_INLINE bb_vec2 bb_heading(float turns) { return (bb_vec2){bb_sine(turns + 0.25f), bb_sine(turns)}; }

BB_INLINE bb_vec2 bb_step(bb_vec2 from, bb_vec2 heading, float length) {
    return (bb_vec2){from.x + heading.x * length, from.y + heading.y * length};
}

BB_INLINE bb_paint bb_mix(bb_paint a, bb_paint b, float t) {
    return (bb_paint){bb_lerp(a.red, b.red, t), bb_lerp(a.green, b.green, t), bb_lerp(a.blue, b.blue, t),
                      bb_lerp(a.roughness, b.roughness, t)};
}

BB_INLINE bb_paint bb_shade(bb_paint paint, float light) {
    return (bb_paint){paint.red * light, paint.green * light, paint.blue * light, paint.roughness};
}

/* Of a texel's centre, in metres. */
BB_INLINE bb_vec2 bb_position(const bb_canvas *canvas, int32_t x, int32_t y) {
    const float texel = 1 / canvas->texels_a_metre;
    return (bb_vec2){((float)x + 0.5f) * texel, ((float)y + 0.5f) * texel};
}

BB_INLINE size_t bb_wrapped_index(const bb_canvas *canvas, int32_t x, int32_t y) {
    return (size_t)((uint32_t)y & (canvas->size - 1)) * canvas->size + ((uint32_t)x & (canvas->size - 1));
}

BB_INLINE float bb_sample(const bb_canvas *canvas, const float *plane, bb_vec2 at) {
    return plane[bb_wrapped_index(canvas, bb_floor(at.x * canvas->texels_a_metre),
                                  bb_floor(at.y * canvas->texels_a_metre))];
}

/* Place `index` of side * side, each anywhere in its own square. Neighbours follow each other, which
 * keeps drawing in the cache. */
BB_INLINE bb_vec2 bb_scatter(uint32_t key, uint32_t index, uint32_t side) {
    const uint32_t column = index % side, row = index / side;
    const float pitch = BB_CANVAS_METRES / (float)side;
    return (bb_vec2){((float)column + bb_pick(key - 1, 0, 1)) * pitch,
                     ((float)row + bb_pick(key - 2, 0, 1)) * pitch};
}

#endif
