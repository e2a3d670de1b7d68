#include "world/effects.h"

/* A grid's columns or rows, which are evenly spaced to well within a mark's margin. */
typedef struct ruler {
    double first, last, steps_per_unit;
} ruler;

static ruler make_ruler(const double *places, uint32_t count) {
    const double first = places[0], last = places[count - 1];
    return (ruler){first, last, last > first ? (count - 1) / (last - first) : 0.0};
}

/* Narrows `*count` places to a run that holds all those within bounds, and gives its first. */
static uint32_t clip(const ruler *along, double low, double high, uint32_t *count) {
    const uint32_t first =
        low > along->first ? (uint32_t)((BB_MIN(low, along->last) - along->first) * along->steps_per_unit) + 1
                           : 0;
    const uint32_t end =
        high < along->last
            ? (uint32_t)((BB_MAX(high, along->first) - along->first) * along->steps_per_unit) + 1
            : *count;
    *count = end - BB_MIN(first, end);
    return first;
}

/* False if a mark's area holds no sample. */
static bool find_window(const bb_stamp_kernels *kernels, bb_area area, const bb_patch *patch,
                        const ruler rulers[2], bb_mark_window *window) {
    *window = (bb_mark_window){.width = patch->width, .height = patch->height};
    if (!patch->is_grid) return kernels->clip_points(&area, patch, window);
    window->column = clip(&rulers[0], area.min_x, area.max_x, &window->width);
    window->row = clip(&rulers[1], area.min_z, area.max_z, &window->height);
    return window->width > 0 && window->height > 0;
}

static void clear(const bb_effect *effect, uint32_t first, uint32_t end) {
    if (first >= end) return;
    const size_t bytes = (end - first) * sizeof(float);
    memset(effect->strength + first, 0, bytes);
    if (!effect->influence) return;
    memset(effect->heights + first, 0, bytes);
    memset(effect->influence + first, 0, bytes);
}

/* Widens the effect's samples, with zeros, to hold these. */
static void extend(bb_effect *effect, uint32_t first, uint32_t end) {
    first -= first % BB_MAX_LANES;
    end = bb_plane_span(end);
    if (effect->end == 0) effect->first = effect->end = first;
    clear(effect, first, effect->first);
    clear(effect, effect->end, end);
    effect->first = BB_MIN(effect->first, first);
    effect->end = BB_MAX(effect->end, end);
}

/* Takes the query past its current stamp, whose effect goes in planes from `unused` on. False if it reaches
 * no sample. */
static bool take_stamp(const bb_stamp_kernels *kernels, bb_mark_query *query, const bb_patch *patch,
                       bool needs_heights, float *unused, bb_effect *effect) {
    const bb_mark *first = query->mark;
    const bb_raster_data *raster = first->raster;
    /* A window's last vector may pass the end of a plane. */
    const size_t padded = bb_plane_span(bb_patch_count(patch)) + BB_MAX_LANES;
    const ruler rulers[2] = {make_ruler(patch->x, patch->width), make_ruler(patch->z, patch->height)};
    *effect = (bb_effect){.strength = unused};
    if (needs_heights && first->is_spline) {
        effect->heights = unused + padded;
        effect->influence = unused + 2 * padded;
    }
    for (; query->mark && query->mark->stamp_id == first->stamp_id; bb_marks_advance(query)) {
        bb_mark_window window;
        if (!find_window(kernels, bb_current_mark_area(query), patch, rulers, &window)) continue;
        const uint32_t corner = window.row * patch->width + window.column;
        extend(effect, corner, corner + (window.height - 1) * patch->width + bb_plane_span(window.width));
        kernels->combine(query->mark, patch, &window, effect);
    }
    if (effect->end == 0) return false;
    if (raster) {
        extend(effect, 0, bb_patch_count(patch));
        bb_sample_raster(raster, patch, effect->heights = unused + padded);
    }
    effect->end = BB_MIN(effect->end, bb_patch_count(patch));
    return true;
}

void bb_stamp_heights(const bb_stamp_kernels *kernels, const bb_stamp_view *stamps, const bb_patch *patch,
                      float *ground, float *unused) {
    bb_mark_query query;
    for (bb_marks_begin(&query, stamps, bb_patch_area(patch), bb_mark_moves_ground); query.mark;) {
        const bb_mark *mark = query.mark;
        bb_effect effect;
        if (take_stamp(kernels, &query, patch, true, unused, &effect))
            kernels->move_ground(mark, &effect, ground);
    }
}

bool bb_take_zone_strength(const bb_stamp_kernels *kernels, bb_mark_query *query, const bb_patch *patch,
                           float *unused, bb_effect *effect) {
    if (!take_stamp(kernels, query, patch, false, unused, effect)) return false;
    for (uint32_t i = 0; effect->heights && i < effect->end; i++) effect->strength[i] *= effect->heights[i];
    return true;
}
