/* Evaluating a field on a patch: the choice between the grid's way and the points', and the warp. */
#include "noise/sum_grid.h"
#include "noise/sum_points.h"

static const bb_shape warp_shape = {.sum_scale = (float)(BB_LIMITER_DEVIATION / BB_GRADIENT_DEVIATION),
                                    .exponent = 1.0f,
                                    .noise_scale = 1.0f};

/* Loads the patch's samples from `first` on. */
static void load_batch(const bb_patch *patch, uint32_t first, uint32_t count, point_batch *batch) {
    const double *x = patch->x + first, *z = patch->z + first;
    double grid_x[BATCH_LENGTH + 2 * LANES], grid_z[BATCH_LENGTH + 2 * LANES];
    batch->vectors = (count + LANES - 1) / LANES;
    batch->reach = patch->reach;
    if (patch->is_grid) {
        uint32_t column = first % patch->width, row = first / patch->width;
        for (uint32_t done = 0; done < batch->vectors * LANES; column = 0, row++) {
            const uint32_t run = BB_MIN(patch->width - column, batch->vectors * LANES - done);
            for (uint32_t i = 0; i < run; i += LANES) {
                memcpy(grid_x + done + i, patch->x + column + i, LANES * sizeof(double));
                BB_UNROLL for (uint32_t lane = 0; lane < LANES; lane++) grid_z[done + i + lane] =
                    patch->z[row];
            }
            done += run;
        }
        x = grid_x;
        z = grid_z;
    }
    for (size_t i = 0; i < batch->vectors; i++) {
        batch->x[i] = vd_load(x + i * LANES);
        batch->z[i] = vd_load(z + i * LANES);
    }
}

/* Displaces a batch by two planes of warp noise. */
static void warp_batch(point_batch *batch, double distance, const float *along_x, const float *along_z) {
    const vd scale = vd_splat(distance);
    for (size_t i = 0; i < batch->vectors; i++) {
        batch->x[i] = vd_add(batch->x[i], vd_mul(vd_from_float(vf_load(along_x + i * LANES)), scale));
        batch->z[i] = vd_add(batch->z[i], vd_mul(vd_from_float(vf_load(along_z + i * LANES)), scale));
    }
    batch->reach += distance;
}

/* What a sum of octaves needs of a field. */
typedef struct octave_set {
    const bb_octave *octaves;
    uint32_t count;
    bb_basis basis;
    const bb_shape *shape;
} octave_set;

/* With a `warp_distance`, `out` and the plane after it hold the warp noise. */
static BB_NOINLINE void evaluate_points(const octave_set *set, double warp_distance, const bb_patch *patch,
                                        float *out) {
    const uint32_t count = bb_patch_count(patch);
    for (uint32_t first = 0; first < count; first += BATCH_LENGTH) {
        point_batch batch;
        load_batch(patch, first, BB_MIN(count - first, BATCH_LENGTH), &batch);
        if (warp_distance > 0.0)
            warp_batch(&batch, warp_distance, out + first, out + bb_plane_span(count) + first);
        sum_batch(set->octaves, set->count, set->basis, &batch, out + first);
    }
    limit_rows(set->shape, &(shape_rows){out, 0, 0, count, 1});
}

static void evaluate_unwarped(const octave_set *set, const bb_patch *patch, float *out) {
    if (patch->is_grid && set->basis != BB_BASIS_SIMPLEX)
        evaluate_grid(set->octaves, set->count, set->basis == BB_BASIS_FOLDED, set->shape, patch, out);
    else
        evaluate_points(set, 0.0, patch, out);
}

static void evaluate(const bb_noise_field *field, const bb_patch *patch, float *out) {
    const octave_set set = {field->octaves, field->octave_count, field->basis, &field->shape};
    if (field->warp_distance == 0.0) {
        evaluate_unwarped(&set, patch, out);
    } else {
        for (size_t i = 0; i < 2; i++)
            evaluate_unwarped(&(octave_set){&field->warps[i], 1, BB_BASIS_GRADIENT, &warp_shape}, patch,
                              out + i * bb_plane_span(bb_patch_count(patch)));
        evaluate_points(&set, field->warp_distance, patch, out);
    }
    if (field->shape.exponent != 1.0f) apply_exponent(field->shape, out, bb_patch_count(patch));
}

const bb_noise_kernels BB_KERNELS_NAME(bb_noise_kernels) = {evaluate};
