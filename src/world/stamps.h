/* The stamps of one context, in the order that they were laid. Clones share a set until one edits it. */
#ifndef BB_WORLD_STAMPS_H
#define BB_WORLD_STAMPS_H

#include "base/area_index.h"
#include "base/isa.h"
#include "base/memory.h"

/* A stamp's shape on the ground. */
typedef struct bb_mark {
    uint64_t stamp_id;
    bool is_removed;
    uint32_t zone; /* An owner's index in the catalog. */
    double center_x, center_z;
    float half_x, half_z;
    float fade;
} bb_mark;

typedef struct bb_stamp_set {
    bb_refcount references;
    bb_mark *marks; /* One for each item of the index. */
    size_t mark_capacity;
    bb_area_index index;
    uint32_t removed_count;
} bb_stamp_set;

/* Gives the caller a set of its own with room for `extra` more marks. `*set` may be NULL. */
bb_result bb_stamps_prepare(const bb_allocator *allocator, bb_stamp_set **set, uint32_t extra,
                            bb_error *error);

/* Accepts NULL. */
void bb_stamps_release(const bb_allocator *allocator, bb_stamp_set *set);

/* Outside it, the mark has no effect. */
bb_area bb_mark_area(const bb_mark *mark);

/* The set must be prepared, and ids must rise. */
void bb_stamps_add(bb_stamp_set *set, const bb_mark *mark);

/* NULL if there is no such stamp. `set` may be NULL. */
const bb_mark *bb_stamps_find(const bb_stamp_set *set, uint64_t stamp_id);

/* The set must be prepared, and hold the stamp. */
void bb_stamps_remove(bb_stamp_set *set, uint64_t stamp_id);

/* Walks the marks that may affect an area, oldest first. */
typedef struct bb_mark_query {
    const bb_stamp_set *set;
    bb_area_query items;
} bb_mark_query;

void bb_marks_begin(bb_mark_query *query, const bb_stamp_set *set, bb_area area);

/* NULL at the end. */
const bb_mark *bb_marks_next(bb_mark_query *query);

typedef struct bb_stamp_kernels {
    /* From the samples' offsets to the mark's centre, its strength of 0 to 1. */
    void (*strength)(const bb_mark *mark, const float *along_x, const float *along_z, uint32_t count,
                     float *out);
} bb_stamp_kernels;

BB_DECLARE_KERNELS(bb_stamp_kernels);

#endif
