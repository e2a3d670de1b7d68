#include "io/textures/builtin/brushes.h"

#include <stdbool.h>

/* Fades in over half a millimetre of height. A branch would be as good as random. */
BB_INLINE void cover(const bb_canvas *canvas, size_t index, float height, bb_paint paint, float coverage) {
    coverage *= bb_saturate(2000 * (height - canvas->height[index]));
    canvas->height[index] = bb_lerp(canvas->height[index], height, coverage);
    canvas->paint[index] = bb_mix(canvas->paint[index], paint, coverage);
}

/* Steps a texel at a time along the axis that the blade follows most, and covers a span across it. */
void bb_draw_blade(bb_canvas canvas, bb_blade blade) {
    const bool is_steep = fabsf(blade.heading.y) > fabsf(blade.heading.x);
    const float along = is_steep ? blade.heading.y : blade.heading.x;
    const float across = is_steep ? blade.heading.x : blade.heading.y;
    const float scale = canvas.texels_a_metre, length = blade.length * scale;
    const int32_t steps = BB_MAX((int32_t)(length * fabsf(along) + 0.5f), 1), direction = along > 0 ? 1 : -1;
    const size_t along_stride = is_steep ? canvas.size : 1, across_stride = is_steep ? 1 : canvas.size;
    const uint32_t mask = canvas.size - 1;
    const int32_t first = bb_floor((is_steep ? blade.root.y : blade.root.x) * scale);
    /* A canvas further on, so that truncation rounds down. */
    const float start = (is_steep ? blade.root.x : blade.root.y) * scale + (float)canvas.size;
    const float widest = 0.5f * blade.width * scale / fabsf(along), pace = 1 / (float)steps;
    const int32_t span = (int32_t)(2 * widest + 1.7f);

    for (int32_t step = 0; step < steps; step++) {
        const float t = ((float)step + 0.5f) * pace, from_middle = 1.7f * t - 0.7f;
        const float middle = start + length * t * (across + blade.curl * t);
        const float half_width = widest * (1 - blade.taper * from_middle * from_middle);
        const float low = middle - half_width, high = middle + half_width;
        const float height = bb_lerp(blade.root_height, blade.tip_height, t * (2 - t));
        const bb_paint paint = bb_mix(blade.root_paint, blade.tip_paint, t);
        const size_t line = ((uint32_t)(first + step * direction) & mask) * along_stride;
        for (int32_t texel = (int32_t)low; texel < (int32_t)low + span; texel++) {
            const size_t index = line + ((uint32_t)texel & mask) * across_stride;
            const float left = (float)texel;
            cover(&canvas, index, height, paint, bb_saturate(high - left) - bb_saturate(low - left));
        }
    }
}

enum { FACETS = 6 };
/* No outline is farther from the middle than the root of this. */
#define OUTLINE_BOUND 1.2f

/* In coordinates that make the outline roughly the unit circle. */
typedef struct pebble_shape {
    bb_vec2 long_axis, short_axis, skew, tilt;
    bb_vec2 facets[FACETS];
} pebble_shape;

static pebble_shape shape_of(const bb_pebble *pebble) {
    const uint32_t key = bb_scramble(pebble->key);
    const bb_vec2 heading = bb_heading(bb_pick(key, 0, 1));
    const float along = 1 / pebble->radius, across = along * bb_pick(key + 1, 1.05f, 1.7f);
    pebble_shape shape = {.long_axis = {heading.x * along, heading.y * along},
                          .short_axis = {-heading.y * across, heading.x * across},
                          .skew = {bb_pick(key + 2, -0.27f, 0.27f), bb_pick(key + 3, -0.27f, 0.27f)},
                          .tilt = {bb_pick(key + 4, -0.3f, 0.3f), bb_pick(key + 5, -0.3f, 0.3f)}};
    for (uint32_t i = 0; i < FACETS && pebble->angularity > 0; i++) {
        const bb_vec2 normal = bb_heading(((float)i + bb_pick(key + 10 + i, 0, 0.8f)) / FACETS);
        shape.facets[i] = bb_step((bb_vec2){0, 0}, normal, bb_pick(key + 20 + i, 1.1f, 1.6f));
    }
    return shape;
}

/* 1 in the middle and 0 on the outline. */
BB_INLINE float depth_inside(const pebble_shape *shape, float angularity, float u, float v) {
    const float rounded = 1 - u * u * (1 + shape->skew.x * v) - v * v * (1 + shape->skew.y * u);
    if (angularity <= 0 || rounded <= 0) return rounded;
    float farthest = 0;
    for (int i = 0; i < FACETS; i++) {
        const float out = shape->facets[i].x * u + shape->facets[i].y * v;
        farthest = BB_MAX(farthest, out);
    }
    const float broken = bb_lerp(rounded, 1 - farthest, angularity);
    return BB_MIN(rounded, broken);
}

void bb_draw_pebble(bb_canvas canvas, bb_pebble pebble) {
    const pebble_shape shape = shape_of(&pebble);
    const float scale = canvas.texels_a_metre, reach = 1.1f * pebble.radius * scale;
    const float sharpness = 0.6f * pebble.radius * scale;
    const float squeeze = shape.long_axis.x * shape.long_axis.x + shape.short_axis.x * shape.short_axis.x;
    const float shear = shape.long_axis.x * shape.long_axis.y + shape.short_axis.x * shape.short_axis.y;
    const float area = shape.long_axis.x * shape.short_axis.y - shape.long_axis.y * shape.short_axis.x;
    const int32_t top = bb_floor(pebble.centre.y * scale - reach),
                  bottom = bb_floor(pebble.centre.y * scale + reach);
    for (int32_t y = top; y <= bottom; y++) {
        /* Where the row crosses the ellipse that bounds the outline. */
        const float down = bb_position(&canvas, 0, y).y - pebble.centre.y;
        const float chord = OUTLINE_BOUND * squeeze - area * area * down * down;
        if (chord <= 0) continue;
        const float middle = (pebble.centre.x - shear * down / squeeze) * scale,
                    half = sqrtf(chord) / squeeze * scale;
        const int32_t right = bb_floor(middle + half - 0.5f);
        for (int32_t x = bb_floor(middle - half + 0.5f); x <= right; x++) {
            const bb_vec2 at = bb_step(bb_position(&canvas, x, y), pebble.centre, -1);
            const float u = at.x * shape.long_axis.x + at.y * shape.long_axis.y;
            const float v = at.x * shape.short_axis.x + at.y * shape.short_axis.y;

            const float inside = depth_inside(&shape, pebble.angularity, u, v);
            if (inside <= 0) continue;
            const size_t index = bb_wrapped_index(&canvas, x, y);
            const float grain = pebble.grain[index] * pebble.mottling;
            const float rise = sqrtf(inside) + shape.tilt.x * u + shape.tilt.y * v + 0.1f * grain;
            const float height = pebble.base_height + pebble.thickness * rise;
            cover(&canvas, index, height, bb_shade(pebble.paint, 1 + grain), bb_saturate(inside * sharpness));
        }
    }
}

static bool is_taken(const bb_canvas *canvas, const float *density, bb_vec2 place, uint32_t key) {
    return !density || bb_sample(canvas, density, place) > bb_pick(key, -1.5f, 2.5f);
}

/* Whether nothing yet stands on the bed in the middle of this circle. */
static bool has_room(const bb_canvas *canvas, const float *ground, bb_vec2 centre, float radius) {
    static const bb_vec2 probes[] = {{0, 0}, {0.5f, 0}, {-0.5f, 0}, {0, 0.5f}, {0, -0.5f}};
    for (size_t i = 0; i < BB_COUNT_OF(probes); i++) {
        const bb_vec2 at = bb_step(centre, probes[i], radius);
        if (bb_sample(canvas, canvas->height, at) > bb_sample(canvas, ground, at) + 0.15f * radius)
            return false;
    }
    return true;
}

void bb_strew_pebbles(const bb_canvas *canvas, const bb_pebble_bed *bed) {
    for (uint32_t i = 0; i < bed->side * bed->side; i++) {
        const uint32_t key = bb_subkey(bed->key, i);
        const bb_vec2 centre = bb_scatter(key, i, bed->side);
        if (!is_taken(canvas, bed->density, centre, key + 1)) continue;
        const float size = bb_pick(key + 2, 0, 1),
                    radius = bb_lerp(bed->least_radius, bed->most_radius, size * size * size);
        if (bed->ground && !has_room(canvas, bed->ground, centre, radius)) continue;
        const bb_paint paint = bed->paints[bb_scramble(key + 3) % bed->paint_count];
        const float ground = bb_sample(canvas, bed->ground ? bed->ground : canvas->height, centre);
        bb_draw_pebble(*canvas, (bb_pebble){.key = key,
                                            .centre = centre,
                                            .radius = radius,
                                            .base_height = ground + radius * bb_pick(key + 4, -0.15f, 0.15f),
                                            .thickness = radius * bed->thickness,
                                            .angularity = bed->angularity,
                                            .paint = bb_shade(paint, bb_pick(key + 5, 0.84f, 1.16f)),
                                            .grain = bed->grain,
                                            .mottling = bed->mottling});
    }
}

void bb_strew_litter(const bb_canvas *canvas, const bb_litter *litter) {
    for (uint32_t i = 0; i < litter->side * litter->side; i++) {
        const uint32_t key = bb_subkey(litter->key, i);
        const bb_vec2 root = bb_scatter(key, i, litter->side);
        if (!is_taken(canvas, litter->density, root, key + 1)) continue;
        const float size = bb_pick(key + 2, 0.55f, 1),
                    height = bb_sample(canvas, canvas->height, root) + litter->lift;
        const bb_paint paint = bb_mix(litter->dark, litter->light, bb_pick(key + 3, 0, 1));
        bb_draw_blade(*canvas, (bb_blade){.root = root,
                                          .heading = bb_heading(bb_pick(key + 4, 0, 1)),
                                          .length = litter->length * size * size,
                                          .width = litter->width * size,
                                          .taper = litter->taper,
                                          .curl = bb_pick(key + 5, -0.25f, 0.25f),
                                          .root_height = height,
                                          .tip_height = height + litter->lift * bb_pick(key + 6, -0.5f, 0.5f),
                                          .root_paint = bb_shade(paint, 0.85f),
                                          .tip_paint = paint});
    }
}
