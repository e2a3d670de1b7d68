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

static float interpolate_row(const bb_raster_data *data, uint32_t row, const taps *x) {
    const float *values = data->values + (size_t)row * data->count_x;
    return interpolate(x, values[x->index[0]], values[x->index[1]], values[x->index[2]], values[x->index[3]]);
}

/* Interpolates between four rows of values. */
static void finish_row(const bb_raster_data *data, const float *const rows[4], const taps *z, uint32_t width,
                       float *restrict out) {
    const float lowest = data->lowest, highest = data->highest;
    const taps along = *z;
    for (size_t i = 0; i < width; i++) {
        const float value = interpolate(&along, rows[0][i], rows[1][i], rows[2][i], rows[3][i]);
        const float above_lowest = BB_MAX(value, lowest);
        out[i] = BB_MIN(above_lowest, highest);
    }
}

/* Each row of the raster is interpolated along x once. Four rows in a run differ in their last two bits. */
static void sample_grid(const bb_raster_data *data, const bb_patch *grid, float *out) {
    taps columns[BB_PATCH_MAX_SIDE];
    float held[4][BB_PATCH_MAX_SIDE];
    uint32_t held_rows[4] = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    bool leaves_tile = false;
    for (size_t i = 0; i < grid->width; i++) {
        columns[i] = find_taps(grid->x[i], data->origin_x, data->cell_size, data->count_x);
        leaves_tile |= columns[i].is_outside;
    }
    for (size_t j = 0; j < grid->height; j++, out += grid->width) {
        const taps z = find_taps(grid->z[j], data->origin_z, data->cell_size, data->count_z);
        const float *rows[4];
        for (size_t k = 0; k < 4; k++) {
            const uint32_t row = z.index[k];
            for (size_t i = 0; held_rows[row % 4] != row && i < grid->width; i++)
                held[row % 4][i] = interpolate_row(data, row, &columns[i]);
            held_rows[row % 4] = row;
            rows[k] = held[row % 4];
        }
        finish_row(data, rows, &z, grid->width, out);
        for (size_t i = 0; data->is_tile && (leaves_tile || z.is_outside) && i < grid->width; i++)
            if (z.is_outside || columns[i].is_outside) out[i] = 0.0f;
    }
}

void bb_sample_raster(const bb_raster_data *data, const bb_patch *patch, float *out) {
    if (patch->is_grid) sample_grid(data, patch, out);
    for (uint32_t i = 0; !patch->is_grid && i < patch->width; i++) {
        const bb_patch point = bb_patch_part(patch, i, 0, 1, 1);
        sample_grid(data, &point, out + i);
    }
    bb_pad_plane(out, bb_patch_count(patch));
}
