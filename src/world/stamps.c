#include "world/stamps.h"

#include "base/error.h"

void bb_stamps_release(const bb_allocator *allocator, bb_stamp_set *set) {
    if (!set || !bb_ref_drop(&set->references)) return;
    bb_area_index_free(allocator, &set->index);
    bb_release(allocator, set->marks);
    bb_release(allocator, set);
}

bb_area bb_mark_area(const bb_mark *mark) {
    const bb_area inside = {mark->center_x - mark->half_x, mark->center_z - mark->half_z,
                            mark->center_x + mark->half_x, mark->center_z + mark->half_z};
    /* Strength is worked out in floats, whose rounding can reach a little further. */
    return bb_area_widened(inside, mark->fade + 1e-6 * (1.0 + mark->half_x + mark->half_z + mark->fade));
}

void bb_stamps_add(bb_stamp_set *set, const bb_mark *mark) {
    set->marks[set->index.count] = *mark;
    bb_area_index_add(&set->index, bb_mark_area(mark));
}

static bool reserve(const bb_allocator *allocator, bb_stamp_set *set, uint32_t count) {
    bb_mark *marks =
        bb_grow(allocator, set->marks, set->index.count, &set->mark_capacity, count, sizeof *marks);
    if (marks) set->marks = marks;
    return marks && bb_area_index_reserve(allocator, &set->index, count);
}

/* `marks` may be the set's own. */
static void add_remaining(bb_stamp_set *set, const bb_mark *marks, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const bb_mark mark = marks[i];
        if (!mark.is_removed) bb_stamps_add(set, &mark);
    }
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
    if (!reserve(allocator, own, count + extra)) {
        bb_stamps_release(allocator, own);
        return BB_OUT_OF_MEMORY(error);
    }
    if (old) add_remaining(own, old->marks, count);
    bb_stamps_release(allocator, old);
    *set = own;
    return BB_OK;
}

const bb_mark *bb_stamps_find(const bb_stamp_set *set, uint64_t stamp_id) {
    const uint32_t count = set ? set->index.count : 0;
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (set->marks[middle].stamp_id < stamp_id)
            low = middle + 1;
        else
            high = middle;
    }
    const bool is_there = low < count && set->marks[low].stamp_id == stamp_id && !set->marks[low].is_removed;
    return is_there ? &set->marks[low] : NULL;
}

void bb_stamps_remove(bb_stamp_set *set, uint64_t stamp_id) {
    const uint32_t count = set->index.count;
    set->marks[bb_stamps_find(set, stamp_id) - set->marks].is_removed = true;
    if (++set->removed_count * 2 <= count) return;
    bb_area_index_clear(&set->index);
    set->removed_count = 0;
    add_remaining(set, set->marks, count);
}

void bb_marks_begin(bb_mark_query *query, const bb_stamp_set *set, bb_area area) {
    query->set = set;
    if (set) bb_area_query_begin(&query->items, &set->index, area);
}

const bb_mark *bb_marks_next(bb_mark_query *query) {
    for (uint32_t item; query->set && bb_area_query_next(&query->items, &item);)
        if (!query->set->marks[item].is_removed) return &query->set->marks[item];
    return NULL;
}
