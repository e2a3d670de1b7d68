/* The stamps, splines and rasters of one context, in the order that they were laid. Clones share a set
 * until one edits it. */
#ifndef BB_WORLD_STAMPS_H
#define BB_WORLD_STAMPS_H

#include "base/area_index.h"
#include "world/raster.h"

#define BB_NO_ZONE UINT32_MAX

/* A box with rounded corners. A stamp or a raster is one mark, and a spline a run of them. */
typedef struct bb_mark {
    uint64_t stamp_id;
    bool is_removed;
    bool is_spline;
    bool is_offset; /* Its raster adds to the heights. */
    uint32_t zone;  /* An owner's index in the catalog, or BB_NO_ZONE. */
    double center_x, center_z;
    float axis_x, axis_z; /* The direction of its own x axis. */
    float half_x, half_z; /* Without the rounding. */
    float radius, fade;
    float leveling;
    float height, grade;   /* At the centre, and the rise along its x axis. */
    float lowest, highest; /* Of the heights or offsets of its whole stamp. */
    float piled[2]; /* How far offsets, its own and those beneath it, can lower and raise the ground. */
    bb_raster_data *raster; /* Or NULL. The mark holds a reference. */
} bb_mark;

static inline bool bb_mark_offsets(const bb_mark *mark) { return mark->is_offset; }
static inline bool bb_mark_moves_ground(const bb_mark *mark) { return mark->leveling > 0.0f; }
static inline bool bb_mark_has_zone(const bb_mark *mark) { return mark->zone != BB_NO_ZONE; }

typedef struct bb_stamp_set {
    bb_refcount references;
    bb_mark *marks; /* One for each item of the index. */
    size_t mark_capacity;
    bb_area_index index;
    uint32_t removed_count;
    float levels[2], offsets[2]; /* Bounds on what the marks set heights to, and add to them. */
} bb_stamp_set;

/* Gives the caller a set of its own with room for `extra` more marks. `*set` may be NULL. */
bb_result bb_stamps_prepare(const bb_allocator *allocator, bb_stamp_set **set, uint32_t extra,
                            bb_error *error);

/* Accepts NULL. */
void bb_stamps_release(const bb_allocator *allocator, bb_stamp_set *set);

/* Outside it, the mark has no effect. */
bb_area bb_mark_area(const bb_mark *mark);

/* The set must be prepared, and ids must not fall. It takes over the mark's reference. */
void bb_stamps_add(bb_stamp_set *set, bb_mark mark);

/* A stamp's marks and their number, or NULL if there is no such stamp. `set` may be NULL. */
const bb_mark *bb_stamps_find(const bb_stamp_set *set, uint64_t stamp_id, uint32_t *count);

/* The set must be prepared, and hold the stamp. */
void bb_stamps_remove(const bb_allocator *allocator, bb_stamp_set *set, uint64_t stamp_id);

/* Widens a range of heights to what the marks can make of it. `set` may be NULL. */
void bb_stamps_widen_range(const bb_stamp_set *set, float range[2]);

/* A set, as one call sees it. */
typedef struct bb_stamp_view {
    const bb_stamp_set *set;     /* NULL for no marks. */
    const bb_area_query *nearby; /* Optional: of an area that holds most of those that will be asked about. */
} bb_stamp_view;

/* Walks the marks of some kind that may affect an area, oldest first. */
typedef struct bb_mark_query {
    const bb_stamp_set *set;
    bool (*is_wanted)(const bb_mark *mark);
    const bb_mark *mark; /* The current one, or NULL at the end. */
    bb_area_query items;
} bb_mark_query;

void bb_marks_begin(bb_mark_query *query, const bb_stamp_view *stamps, bb_area area,
                    bool (*is_wanted)(const bb_mark *mark));

void bb_marks_advance(bb_mark_query *query);

/* The current mark's bb_mark_area. */
static inline bb_area bb_current_mark_area(const bb_mark_query *query) {
    return query->set->index.items[query->mark - query->set->marks].area;
}

#endif
