#include "world/raster.h"

#include "base/error.h"
#include "world/world.h"

static bb_result check_raster(bb_raster *raster, bb_error *error) {
    BB_TRY(bb_check_raster_layout(raster->origin_x, raster->origin_z, &raster->cell_size, raster->count_x,
                                  raster->count_z, error));
    BB_TRY(bb_check_range("mode", raster->mode, BB_RASTER_REPLACE, BB_RASTER_PAINT, error));
    BB_TRY(bb_check_range("fade", raster->fade, 0, 1e6, error));
    const bool paints = raster->mode == BB_RASTER_PAINT;
    if (paints != (raster->zone && *raster->zone))
        return BB_FAIL(error, BB_ERROR_INVALID,
                       "zone must be given for BB_RASTER_PAINT, and for no other mode");
    if (!raster->values) return BB_FAIL(error, BB_ERROR_INVALID, "values is null");
    const float low = paints ? 0.0f : -1e6f, high = paints ? 1.0f : 1e6f;
    for (size_t i = 0; i < (size_t)raster->count_x * raster->count_z; i++)
        if (!(raster->values[i] >= low && raster->values[i] <= high))
            BB_TRY_IN(bb_check_range("", raster->values[i], low, high, error), error, "values[%lu]",
                      (unsigned long)i);
    return BB_OK;
}

bb_result bb_copy_raster(const bb_allocator *allocator, const bb_raster *raster, bb_raster_data **data,
                         bb_error *error) {
    bb_raster resolved = *raster;
    BB_TRY(BB_CHECK_RESERVED(raster, "raster", error));
    BB_TRY_IN(check_raster(&resolved, error), error, "raster.");
    const size_t count = (size_t)raster->count_x * raster->count_z;
    bb_raster_data *copy = bb_allocate(allocator, count + sizeof *copy / sizeof(float), sizeof(float));
    if (!copy) return BB_OUT_OF_MEMORY(error);
    *copy = (bb_raster_data){.origin_x = raster->origin_x,
                             .origin_z = raster->origin_z,
                             .cell_size = resolved.cell_size,
                             .count_x = raster->count_x,
                             .count_z = raster->count_z,
                             .is_tile = raster->mode == BB_RASTER_OFFSET && raster->fade == 0.0f};
    bb_ref_init(&copy->references);
    float lowest = 1e6f, highest = -1e6f;
    for (size_t i = 0; i < count; i++) {
        const float value = copy->values[i] = bb_flush_tiny(raster->values[i]);
        lowest = BB_MIN(lowest, value);
        highest = BB_MAX(highest, value);
    }
    copy->lowest = lowest;
    copy->highest = highest;
    *data = copy;
    return BB_OK;
}

void bb_raster_release(const bb_allocator *allocator, bb_raster_data *data) {
    if (data && bb_ref_drop(&data->references)) bb_release(allocator, data);
}

/* Four values along one axis, and their Catmull-Rom weights. The second value's weight is implied, which
 * keeps level ground exactly level. */
typedef struct taps {
    uint32_t index[4];
    float before, next, after;
    bool is_outside; /* Of a tile. */
} taps;

static taps find_taps(double position, double origin, double cell_size, uint32_t count) {
    const double unclamped = (position - origin) / cell_size,
                 place = BB_MIN(BB_MAX(unclamped, 0.0), count - 1.0);
    const uint32_t cell = (uint32_t)place, last = count - 1;
    const float t = bb_flush_tiny((float)(place - cell));
    return (taps){{BB_MAX(cell, 1) - 1, cell, BB_MIN(cell + 1, last), BB_MIN(cell + 2, last)},
                  -0.5f * t * (1.0f - t) * (1.0f - t),
                  t * (0.5f + t * (2.0f - 1.5f * t)),
                  -0.5f * t * t * (1.0f - t),
                  count > 1 && (position < origin || position >= origin + last * cell_size)};
}

static float interpolate(const taps *along, float before, float at, float next, float after) {
    return at + (along->before * (before - at) + along->next * (next - at) + along->after * (after - at));
}

static float sample(const bb_raster_data *data, const taps *x, const taps *z) {
    if (data->is_tile && (x->is_outside || z->is_outside)) return 0.0f;
    float rows[4];
    for (size_t j = 0; j < 4; j++) {
        const float *row = data->values + (size_t)z->index[j] * data->count_x;
        rows[j] = interpolate(x, row[x->index[0]], row[x->index[1]], row[x->index[2]], row[x->index[3]]);
    }
    const float value = interpolate(z, rows[0], rows[1], rows[2], rows[3]);
    return BB_MIN(BB_MAX(value, data->lowest), data->highest);
}

void bb_sample_raster(const bb_raster_data *data, const bb_patch *patch, const float *strength, float *out) {
    taps columns[BB_PATCH_MAX_POINTS];
    for (size_t i = 0; i < patch->width; i++)
        columns[i] = find_taps(patch->x[i], data->origin_x, data->cell_size, data->count_x);
    size_t at = 0;
    for (size_t j = 0; j < patch->height; j++) {
        taps row = find_taps(patch->z[j], data->origin_z, data->cell_size, data->count_z);
        for (size_t i = 0; i < patch->width; i++, at++) {
            if (!patch->is_grid) row = find_taps(patch->z[i], data->origin_z, data->cell_size, data->count_z);
            out[at] = strength[at] > 0.0f ? sample(data, &columns[i], &row) : 0.0f;
        }
    }
    for (; at % BB_MAX_LANES != 0; at++) out[at] = 0.0f;
}
