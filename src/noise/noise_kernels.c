/* Evaluating a field on a patch: the choice between the grid's way and the points', and the warp. */
#include "noise/sum_grid.h"
#include "noise/sum_points.h"
#include "noise/sum_single.h"

static const bb_shape warp_shape = {.sum_scale = (float)(BB_LIMITER_DEVIATION / BB_GRADIENT_DEVIATION),
                                    .exponent = 1.0f,
                                    .noise_scale = 1.0f};

/* A place among a patch's samples. */
typedef struct cursor {
    uint32_t sample, column, row;
} cursor;

BB_INLINE void advance(const bb_patch *patch, cursor *at) {
    at->sample += LANES;
    for (at->column += LANES; patch->is_grid && at->column >= patch->width; at->column -= patch->width)
        at->row++;
}

BB_INLINE void load_vector(const bb_patch *patch, cursor at, vd *x, vd *z) {
    if (!patch->is_grid || at.column + LANES <= patch->width) {
        *x = vd_load(patch->x + at.column);
        *z = patch->is_grid ? vd_splat(patch->z[at.row]) : vd_load(patch->z + at.column);
        return;
    }
    double lanes[2][LANES];
    BB_UNROLL for (size_t lane = 0; lane < LANES; lane++) {
        lanes[0][lane] = patch->x[at.column];
        lanes[1][lane] = patch->z[at.row];
        const bool wraps = ++at.column == patch->width;
        at.column = wraps ? 0 : at.column;
        at.row += wraps;
    }
    *x = vd_load(lanes[0]);
    *z = vd_load(lanes[1]);
}

BB_INLINE vd displace(vd place, const float *noise, double distance) {
    return vd_add(place, vd_mul(vd_from_float(vf_load(noise)), vd_splat(distance)));
}

/* Loads the next vectors that are wanted, notes where each starts, and zeroes those between them. With a
 * `warp_distance`, `out` and the plane after it hold the warp noise. */
BB_INLINE void load_batch(const bb_patch patch, cursor *next, const float *wanted, double warp_distance,
                          float *out, point_batch *batch, uint32_t firsts[BATCH_VECTORS]) {
    const uint32_t count = bb_patch_count(&patch);
    const float *warp_z = out + bb_plane_span(count);
    uint32_t vectors = 0;
    cursor at = *next;
    for (; at.sample < count && vectors < BATCH_VECTORS; advance(&patch, &at)) {
        if (wanted && !vm_lanes(vf_is_positive(vf_load(wanted + at.sample)))) {
            vf_store(out + at.sample, vf_splat(0.0f));
            continue;
        }
        vd x, z;
        load_vector(&patch, at, &x, &z);
        batch->x[vectors] = warp_distance > 0.0 ? displace(x, out + at.sample, warp_distance) : x;
        batch->z[vectors] = warp_distance > 0.0 ? displace(z, warp_z + at.sample, warp_distance) : z;
        firsts[vectors++] = at.sample;
    }
    batch->vectors = vectors;
    batch->reach = patch.reach + warp_distance;
    *next = at;
}

/* `wanted` may be NULL. */
static BB_NOINLINE void evaluate_points(const bb_octave_set *set, double warp_distance, const bb_patch *patch,
                                        const float *wanted, float *out) {
    const bb_shape shape = *set->shape;
    for (cursor at = {0}; at.sample < bb_patch_count(patch);) {
        point_batch batch;
        uint32_t firsts[BATCH_VECTORS];
        float sums[BATCH_LENGTH];
        if (patch->is_grid || wanted || warp_distance > 0.0)
            load_batch(*patch, &at, wanted, warp_distance, out, &batch, firsts);
        else
            load_batch((bb_patch){patch->x, patch->z, patch->width, 1, false, patch->reach}, &at, NULL, 0.0,
                       out, &batch, firsts);
        sum_batch(set, &batch, sums);
        for (size_t i = 0, vectors = batch.vectors; i < vectors; i++)
            vf_store(out + firsts[i], shape_sum(&shape, vf_load(sums + i * LANES)));
    }
}

static void evaluate_unwarped(const bb_octave_set *set, const bb_patch *patch, const float *wanted,
                              float *out) {
    if (patch->is_grid && set->basis != BB_BASIS_SIMPLEX)
        evaluate_grid(set, patch, out);
    else
        evaluate_points(set, 0.0, patch, wanted, out);
}

static void evaluate_where(const bb_noise_field *field, const bb_patch *patch, const float *wanted,
                           float *out) {
    const bb_octave_set set = {&field->octaves, 0, field->octave_count, field->basis, &field->shape};
    if (field->warp_distance == 0.0 && bb_patch_count(patch) == 1) {
        evaluate_single(&set, patch, out);
    } else if (field->warp_distance == 0.0) {
        evaluate_unwarped(&set, patch, wanted, out);
    } else {
        for (uint32_t i = 0; i < 2; i++)
            evaluate_unwarped(&(bb_octave_set){&field->octaves, BB_WARP_OCTAVES + i, BB_WARP_OCTAVES + i + 1,
                                               BB_BASIS_GRADIENT, &warp_shape},
                              patch, wanted, out + (size_t)i * bb_plane_span(bb_patch_count(patch)));
        evaluate_points(&set, field->warp_distance, patch, wanted, out);
    }
    if (field->shape.exponent != 1.0f) apply_exponent(field->shape, out, bb_patch_count(patch));
}

static void evaluate(const bb_noise_field *field, const bb_patch *patch, float *out) {
    evaluate_where(field, patch, NULL, out);
}

const bb_noise_kernels BB_KERNELS_NAME(bb_noise_kernels) = {evaluate, evaluate_where};
