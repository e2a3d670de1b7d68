/* A host's raster of heights or paint, copied. It never changes, so clones share it. */
#ifndef BB_WORLD_RASTER_H
#define BB_WORLD_RASTER_H

#include "base/memory.h"
#include "noise/patch.h"

#include <biomeblend/stamps.h>

typedef struct bb_raster_data {
    bb_refcount references;
    double origin_x, origin_z, cell_size;
    uint32_t count_x, count_z;
    float lowest, highest;
    bool is_tile; /* It is zero from its last row and column on, and before its first. */
    float values[];
} bb_raster_data;

/* Checks all but the zone's id. */
bb_result bb_copy_raster(const bb_allocator *allocator, const bb_raster *raster, bb_raster_data **data,
                         bb_error *error);

/* Accepts NULL. */
void bb_raster_release(const bb_allocator *allocator, bb_raster_data *data);

/* Fills a plane. */
void bb_sample_raster(const bb_raster_data *data, const bb_patch *patch, float *out);

#endif
