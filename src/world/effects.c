#include "world/effects.h"

/* Offsets that nothing reaches, for the lanes past a window's end. */
#define FAR_AWAY 1e12f

/* The first and the end of the run of `values` that lies within bounds. They are in rising order. */
static bool clip_axis(const double *values, uint32_t count, double low, double high, uint32_t run[2]) {
    run[0] = 0;
    run[1] = count;
    while (run[0] < run[1] && values[run[0]] < low) run[0]++;
    while (run[0] < run[1] && values[run[1] - 1] > high) run[1]--;
    return run[0] < run[1];
}

static bool has_point_within(const bb_patch *points, bb_area area) {
    bool has_any = false;
    for (uint32_t i = 0; i < points->width; i++)
        has_any |= (points->x[i] >= area.min_x) & (points->x[i] <= area.max_x) &
                   (points->z[i] >= area.min_z) & (points->z[i] <= area.max_z);
    return has_any;
}

static void find_offsets(const double *places, const uint32_t run[2], double center, float *offsets) {
    const size_t count = run[1] - run[0];
    for (size_t i = 0; i < count; i++) offsets[i] = (float)(places[run[0] + i] - center);
    for (size_t i = 0; i < BB_MAX_LANES; i++) offsets[count + i] = FAR_AWAY;
}

/* False if the mark reaches no sample. */
static bool find_window(const bb_mark *mark, bb_area area, const bb_patch *patch, bb_mark_window *window) {
    uint32_t along_x[2] = {0, patch->width}, along_z[2] = {0, patch->width};
    if (patch->is_grid ? !clip_axis(patch->x, patch->width, area.min_x, area.max_x, along_x) ||
                             !clip_axis(patch->z, patch->height, area.min_z, area.max_z, along_z)
                       : !has_point_within(patch, area))
        return false;
    window->is_grid = patch->is_grid;
    window->pitch = patch->width;
    window->first = patch->is_grid ? along_z[0] * patch->width + along_x[0] : 0;
    window->width = along_x[1] - along_x[0];
    window->height = patch->is_grid ? along_z[1] - along_z[0] : 1;
    find_offsets(patch->x, along_x, mark->center_x, window->along_x);
    find_offsets(patch->z, along_z, mark->center_z, window->along_z);
    return true;
}

static void clear(const bb_effect *effect, uint32_t first, uint32_t end) {
    float *const planes[3] = {effect->strength, effect->heights, effect->influence};
    for (size_t i = 0; i < 3 && first < end; i++)
        if (planes[i]) memset(planes[i] + first, 0, (end - first) * sizeof(float));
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
    /* A window's last vector may pass the end of a plane. */
    const size_t span = bb_plane_span(bb_patch_count(patch)), padded = span + BB_MAX_LANES;
    *effect = (bb_effect){.strength = unused};
    if (needs_heights && first->is_spline) {
        effect->heights = unused + padded;
        effect->influence = unused + 2 * padded;
    }
    for (; query->mark && query->mark->stamp_id == first->stamp_id; bb_marks_advance(query)) {
        bb_mark_window window;
        if (!find_window(query->mark, bb_current_mark_area(query), patch, &window)) continue;
        extend(effect, window.first,
               window.first + (window.height - 1) * window.pitch + bb_plane_span(window.width));
        kernels->combine(query->mark, &window, effect);
    }
    if (effect->end == 0) return false;
    if (first->raster) {
        extend(effect, 0, bb_patch_count(patch));
        bb_sample_raster(first->raster, patch, effect->heights = unused + padded);
    }
    effect->end = (uint32_t)BB_MIN(effect->end, span);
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
