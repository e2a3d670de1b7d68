/* Finds which of many rectangles overlap another, in time that does not depend on the distant ones.
 *
 * It is a hashed grid for each power of two. A rectangle goes in the grid whose cells are just larger
 * than it, in the cell of its lowest corner. */
#ifndef BB_BASE_AREA_INDEX_H
#define BB_BASE_AREA_INDEX_H

#include <biomeblend/samples.h>
#include <stdbool.h>

typedef struct bb_area_item {
    bb_area area;
    uint32_t level;
    uint32_t next; /* In its bucket, plus 1; 0 ends the chain. */
} bb_area_item;

/* Starts from zero. Items are numbered in the order that they are added. */
typedef struct bb_area_index {
    bb_area_item *items;
    uint32_t *buckets; /* As many as the capacity, a power of two. */
    uint32_t count, capacity;
    uint64_t levels; /* A bit for each grid in use. */
} bb_area_index;

static inline bool bb_areas_overlap(const bb_area *a, const bb_area *b) {
    return (a->min_x <= b->max_x) & (b->min_x <= a->max_x) & (a->min_z <= b->max_z) & (b->min_z <= a->max_z);
}

static inline bb_area bb_area_widened(bb_area area, double margin) {
    return (bb_area){area.min_x - margin, area.min_z - margin, area.max_x + margin, area.max_z + margin};
}

static inline bb_area bb_area_union(bb_area a, bb_area b) {
    return (bb_area){a.min_x < b.min_x ? a.min_x : b.min_x, a.min_z < b.min_z ? a.min_z : b.min_z,
                     a.max_x > b.max_x ? a.max_x : b.max_x, a.max_z > b.max_z ? a.max_z : b.max_z};
}

/* Makes room for `count` items in all. False if memory runs out. */
bool bb_area_index_reserve(const bb_allocator *allocator, bb_area_index *index, uint32_t count);

/* Fills an index that starts from zero with another's items. False if memory runs out. */
bool bb_area_index_copy(const bb_allocator *allocator, const bb_area_index *from, bb_area_index *index);

void bb_area_index_free(const bb_allocator *allocator, bb_area_index *index);

/* Keeps the room. */
void bb_area_index_clear(bb_area_index *index);

/* There must be room. Coordinates lie within 2^40 of the origin. */
void bb_area_index_add(bb_area_index *index, bb_area area);

/* Walks the items that overlap an area, in rising order. */
typedef struct bb_area_query {
    const bb_area_index *index;
    bb_area area;
    uint32_t found[128];
    uint32_t found_count, taken;
} bb_area_query;

void bb_area_query_begin(bb_area_query *query, const bb_area_index *index, bb_area area);

/* The same, but faster for an area within that of a query that has not been walked. */
void bb_area_query_narrow(bb_area_query *query, const bb_area_query *wider, bb_area area);

/* Adds the items that another has found. Neither has been walked. */
void bb_area_query_merge(bb_area_query *query, const bb_area_query *other);

/* Whether there may be more items than a query has found at once. */
static inline bool bb_area_query_is_full(const bb_area_query *query) {
    return query->found_count == sizeof query->found / sizeof *query->found;
}

bool bb_area_query_next(bb_area_query *query, uint32_t *item);

#endif
