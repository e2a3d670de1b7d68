#include "world/stamps.h"

#include "base/error.h"

#include <float.h>
#include <math.h>

void bb_stamps_release(const bb_allocator *allocator, bb_stamp_set *set) {
    if (!set || !bb_ref_drop(&set->references)) return;
    for (uint32_t i = 0; i < set->index.count; i++) bb_raster_release(allocator, set->marks[i].raster);
    bb_area_index_free(allocator, &set->index);
    bb_release(allocator, set->marks);
    bb_release(allocator, set);
}

bb_area bb_mark_area(const bb_mark *mark) {
    const double cosine = fabsf(mark->axis_x), sine = fabsf(mark->axis_z);
    const double x = cosine * mark->half_x + sine * mark->half_z,
                 z = sine * mark->half_x + cosine * mark->half_z;
    const double around = (double)mark->radius + mark->fade;
    /* Strength is worked out in floats, whose rounding and flushing can reach a little further. */
    return bb_area_widened(
        (bb_area){mark->center_x - x, mark->center_z - z, mark->center_x + x, mark->center_z + z},
        around + 1e-4 + 2e-6 * (x + z + around));
}

static void pile_offsets(bb_stamp_set *set, bb_mark *mark) {
    float beneath[2] = {0.0f, 0.0f};
    bb_mark_query others;
    for (bb_marks_begin(&others, &(bb_stamp_view){.set = set}, bb_mark_area(mark), bb_mark_offsets);
         others.mark; bb_marks_advance(&others)) {
        beneath[0] = BB_MIN(beneath[0], others.mark->piled[0]);
        beneath[1] = BB_MAX(beneath[1], others.mark->piled[1]);
    }
    mark->piled[0] = beneath[0] + BB_MIN(mark->lowest, 0.0f);
    mark->piled[1] = beneath[1] + BB_MAX(mark->highest, 0.0f);
}

static void append(bb_stamp_set *set, bb_mark mark) {
    if (set->index.count == 0) {
        set->levels[0] = FLT_MAX;
        set->levels[1] = -FLT_MAX;
        set->offsets[0] = set->offsets[1] = 0.0f;
    }
    if (bb_mark_offsets(&mark)) {
        set->offsets[0] = BB_MIN(set->offsets[0], mark.piled[0]);
        set->offsets[1] = BB_MAX(set->offsets[1], mark.piled[1]);
    } else if (bb_mark_moves_ground(&mark)) {
        set->levels[0] = BB_MIN(set->levels[0], mark.lowest);
        set->levels[1] = BB_MAX(set->levels[1], mark.highest);
    }
    set->marks[set->index.count] = mark;
    bb_area_index_add(&set->index, bb_mark_area(&mark));
}

void bb_stamps_add(bb_stamp_set *set, bb_mark mark) {
    if (bb_mark_offsets(&mark)) pile_offsets(set, &mark);
    append(set, mark);
}

void bb_stamps_widen_range(const bb_stamp_set *set, float range[2]) {
    if (!set || set->index.count == 0) return;
    range[0] = BB_MIN(range[0], set->levels[0]) + set->offsets[0];
    range[1] = BB_MAX(range[1], set->levels[1]) + set->offsets[1];
}

static bool reserve(const bb_allocator *allocator, bb_stamp_set *set, uint32_t count) {
    bb_mark *marks =
        bb_grow(allocator, set->marks, set->index.count, &set->mark_capacity, count, sizeof *marks);
    if (marks) set->marks = marks;
    return marks && bb_area_index_reserve(allocator, &set->index, count);
}

/* Removed marks are copied too, so that nothing depends on whether there was a clone. */
static bool copy_marks(const bb_allocator *allocator, const bb_stamp_set *old, uint32_t extra,
                       bb_stamp_set *own) {
    const uint32_t count = old->index.count;
    own->marks =
        bb_grow(allocator, NULL, 0, &own->mark_capacity, BB_MAX(count + extra, 1), sizeof *own->marks);
    if (!own->marks || !bb_area_index_copy(allocator, &old->index, &own->index)) return false;
    for (uint32_t i = 0; i < count; i++) {
        own->marks[i] = old->marks[i];
        if (own->marks[i].raster) bb_ref_retain(&own->marks[i].raster->references);
    }
    own->removed_count = old->removed_count;
    memcpy(own->levels, old->levels, sizeof own->levels);
    memcpy(own->offsets, old->offsets, sizeof own->offsets);
    return true;
}

bb_result bb_stamps_prepare(const bb_allocator *allocator, bb_stamp_set **set, uint32_t extra,
                            bb_error *error) {
    bb_stamp_set *old = *set;
    const uint32_t count = old ? old->index.count : 0;
    if (old && bb_ref_is_sole(&old->references))
        return reserve(allocator, old, count + extra) ? BB_OK : BB_OUT_OF_MEMORY(error);

    bb_stamp_set *own = bb_allocate(allocator, 1, sizeof *own);
    if (!own) return BB_OUT_OF_MEMORY(error);
    *own = (bb_stamp_set){0};
    bb_ref_init(&own->references);
    if ((old && !copy_marks(allocator, old, extra, own)) || !reserve(allocator, own, count + extra)) {
        bb_stamps_release(allocator, own);
        return BB_OUT_OF_MEMORY(error);
    }
    bb_stamps_release(allocator, old);
    *set = own;
    return BB_OK;
}

const bb_mark *bb_stamps_find(const bb_stamp_set *set, uint64_t stamp_id, uint32_t *count) {
    const uint32_t total = set ? set->index.count : 0;
    uint32_t low = 0;
    for (uint32_t high = total; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (set->marks[middle].stamp_id < stamp_id)
            low = middle + 1;
        else
            high = middle;
    }
    *count = 0;
    while (low + *count < total && set->marks[low + *count].stamp_id == stamp_id) ++*count;
    return *count > 0 && !set->marks[low].is_removed ? &set->marks[low] : NULL;
}

void bb_stamps_remove(const bb_allocator *allocator, bb_stamp_set *set, uint64_t stamp_id) {
    uint32_t count;
    bb_mark *marks = set->marks + (bb_stamps_find(set, stamp_id, &count) - set->marks);
    for (bb_mark *mark = marks; mark < marks + count; mark++) {
        bb_raster_release(allocator, mark->raster);
        mark->raster = NULL;
        mark->is_removed = true;
    }
    set->removed_count += count;
    const uint32_t total = set->index.count;
    if (set->removed_count * 2 <= total) return;
    bb_area_index_clear(&set->index);
    set->removed_count = 0;
    for (uint32_t i = 0; i < total; i++)
        if (!set->marks[i].is_removed) append(set, set->marks[i]);
}

void bb_marks_begin(bb_mark_query *query, const bb_stamp_view *stamps, bb_area area,
                    bool (*is_wanted)(const bb_mark *mark)) {
    query->set = stamps->set;
    query->is_wanted = is_wanted;
    query->mark = NULL;
    if (!stamps->set) return;
    if (stamps->nearby)
        bb_area_query_narrow(&query->items, stamps->nearby, area);
    else
        bb_area_query_begin(&query->items, &stamps->set->index, area);
    bb_marks_advance(query);
}

void bb_marks_advance(bb_mark_query *query) {
    for (uint32_t item; bb_area_query_next(&query->items, &item);) {
        query->mark = &query->set->marks[item];
        if (!query->mark->is_removed && query->is_wanted(query->mark)) return;
    }
    query->mark = NULL;
}
