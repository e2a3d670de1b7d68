#include "base/area_index.h"

#include "base/compiler.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

/* Cells are at least 2^6 units wide, which is about a chunk. */
enum { LEAST_LEVEL = 6 };

/* The bias makes the coordinate positive, so that conversion and shifts round down. */
static uint64_t cell_of(double coordinate, uint32_t level) {
    return (uint64_t)(int64_t)(coordinate + 0x1p44) >> level;
}

static uint32_t *bucket_of(const bb_area_index *index, uint32_t level, uint64_t x, uint64_t z) {
    return &index->buckets[bb_hash_mix(x * 0x9e3779b97f4a7c15u + (z << 6) + level) & (index->capacity - 1)];
}

void bb_area_index_add(bb_area_index *index, bb_area area) {
    const double extent = BB_MAX(area.max_x - area.min_x, area.max_z - area.min_z) + 1.0;
    uint32_t level = LEAST_LEVEL;
    while ((double)((uint64_t)1 << level) < extent) level++;
    uint32_t *bucket = bucket_of(index, level, cell_of(area.min_x, level), cell_of(area.min_z, level));
    index->items[index->count] = (bb_area_item){area, level, *bucket};
    *bucket = ++index->count;
    index->levels |= (uint64_t)1 << level;
}

void bb_area_index_clear(bb_area_index *index) {
    if (index->buckets) memset(index->buckets, 0, index->capacity * sizeof *index->buckets);
    index->count = 0;
    index->levels = 0;
}

void bb_area_index_free(const bb_allocator *allocator, bb_area_index *index) {
    bb_release(allocator, index->items);
    bb_release(allocator, index->buckets);
}

bool bb_area_index_reserve(const bb_allocator *allocator, bb_area_index *index, uint32_t count) {
    if (count <= index->capacity) return true;
    if (count > 0x80000000u) return false;
    bb_area_index larger = {.capacity = 16};
    while (larger.capacity < count) larger.capacity *= 2;
    larger.items = bb_allocate(allocator, larger.capacity, sizeof *larger.items);
    larger.buckets = bb_allocate(allocator, larger.capacity, sizeof *larger.buckets);
    if (!larger.items || !larger.buckets) {
        bb_area_index_free(allocator, &larger);
        return false;
    }
    bb_area_index_clear(&larger);
    for (uint32_t i = 0; i < index->count; i++) bb_area_index_add(&larger, index->items[i].area);
    bb_area_index_free(allocator, index);
    *index = larger;
    return true;
}

bool bb_area_index_copy(const bb_allocator *allocator, const bb_area_index *from, bb_area_index *index) {
    if (from->count == 0) return true;
    if (!bb_area_index_reserve(allocator, index, from->capacity)) return false;
    memcpy(index->items, from->items, from->count * sizeof *from->items);
    memcpy(index->buckets, from->buckets, from->capacity * sizeof *from->buckets);
    index->count = from->count;
    index->levels = from->levels;
    return true;
}

/* Keeps the lowest items found, in order and once each. */
static void keep(bb_area_query *query, uint32_t item) {
    uint32_t *found = query->found, at = 0;
    if (bb_area_query_is_full(query) && item > found[query->found_count - 1]) return;
    const uint32_t count = query->found_count - bb_area_query_is_full(query);
    for (uint32_t step = BB_COUNT_OF(query->found) / 2; step > 0; step /= 2)
        at += at + step <= count && found[at + step - 1] < item ? step : 0;
    if (at < query->found_count && found[at] == item) return;
    memmove(found + at + 1, found + at, (count - at) * sizeof *found);
    found[at] = item;
    query->found_count = count + 1;
}

typedef struct cell_range {
    uint64_t min_x, min_z, max_x, max_z;
} cell_range;

static cell_range cells_near(const bb_area *area, uint32_t level) {
    return (cell_range){cell_of(area->min_x, level) - 1, cell_of(area->min_z, level) - 1,
                        cell_of(area->max_x, level), cell_of(area->max_z, level)};
}

static void search_level(bb_area_query *query, uint32_t level, uint32_t first) {
    const bb_area_index *index = query->index;
    const cell_range cells = cells_near(&query->area, level);
    for (uint64_t z = cells.min_z; z <= cells.max_z; z++)
        for (uint64_t x = cells.min_x; x <= cells.max_x; x++)
            for (uint32_t link = *bucket_of(index, level, x, z); link > first;
                 link = index->items[link - 1].next) {
                const bb_area_item *item = &index->items[link - 1];
                if (item->level == level && bb_areas_overlap(&item->area, &query->area) &&
                    cell_of(item->area.min_x, level) == x && cell_of(item->area.min_z, level) == z)
                    keep(query, link - 1);
            }
}

/* Finds the next items from `first` on. */
static void search(bb_area_query *query, uint32_t first, bool is_crowded) {
    const bb_area_index *index = query->index;
    query->found_count = query->taken = 0;
    double cell_count = 0.0;
    for (uint32_t level = LEAST_LEVEL; index->levels >> level; level++) {
        if (!(index->levels >> level & 1)) continue;
        const cell_range cells = cells_near(&query->area, level);
        cell_count += (double)(cells.max_x - cells.min_x + 1) * (double)(cells.max_z - cells.min_z + 1);
    }
    /* One pass over all items beats visiting many cells, or the same crowded cells again and again. */
    if (is_crowded || cell_count * 4 > index->count) {
        for (uint32_t i = first; i < index->count && query->found_count < BB_COUNT_OF(query->found); i++)
            if (bb_areas_overlap(&index->items[i].area, &query->area)) query->found[query->found_count++] = i;
        return;
    }
    for (uint32_t level = LEAST_LEVEL; index->levels >> level; level++)
        if (index->levels >> level & 1) search_level(query, level, first);
}

void bb_area_query_begin(bb_area_query *query, const bb_area_index *index, bb_area area) {
    query->index = index;
    query->area = area;
    search(query, 0, false);
}

void bb_area_query_merge(bb_area_query *query, const bb_area_query *other) {
    for (uint32_t i = 0; i < other->found_count; i++) keep(query, other->found[i]);
}

void bb_area_query_narrow(bb_area_query *query, const bb_area_query *wider, bb_area area) {
    const bb_area *outer = &wider->area;
    if (bb_area_query_is_full(wider) || area.min_x < outer->min_x || area.min_z < outer->min_z ||
        area.max_x > outer->max_x || area.max_z > outer->max_z) {
        bb_area_query_begin(query, wider->index, area);
        return;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < wider->found_count; i++) {
        query->found[count] = wider->found[i];
        count += bb_areas_overlap(&wider->index->items[wider->found[i]].area, &area);
    }
    query->index = wider->index;
    query->area = area;
    query->found_count = count;
    query->taken = 0;
}

bool bb_area_query_next(bb_area_query *query, uint32_t *item) {
    if (query->taken == BB_COUNT_OF(query->found)) search(query, query->found[query->taken - 1] + 1, true);
    if (query->taken == query->found_count) return false;
    *item = query->found[query->taken++];
    return true;
}
