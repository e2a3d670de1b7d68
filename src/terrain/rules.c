#include "terrain/rules.h"

static bb_relief_kind relief_kind(const bb_fill *fill, bool needs_slopes) {
    if (!needs_slopes) return BB_RELIEF_CENTER;
    return bb_is_grid_step(fill->samples, BB_SLOPE_SPACING) ? BB_RELIEF_BORDERED : BB_RELIEF_FORWARD;
}

uint32_t bb_rule_input_planes(bb_fill *fill, const bb_tile *tile, bool needs_slopes) {
    return BB_RULE_PLANES + 1 +
           bb_relief_planes(&fill->sampler, &tile->patch, relief_kind(fill, needs_slopes), BB_SLOPE_SPACING);
}

static void read_host_inputs(const bb_host_shape *host, uint32_t count, float *heights, float *along_x,
                             float *along_z) {
    for (uint32_t i = 0; i < count; i++) {
        /* A wall or an overhang counts as 90 degrees. */
        const float *normal = host[i].normal;
        const bool faces_up = normal[1] > 1e-9f;
        heights[i] = host[i].height;
        along_x[i] = faces_up ? normal[0] / normal[1] : 1e9f;
        along_z[i] = faces_up ? normal[2] / normal[1] : 0.0f;
    }
}

static void read_relief(const bb_relief *relief, const bb_patch *patch, float *heights, float *along_x,
                        float *along_z) {
    const bb_height_ring *ring = &relief->ring;
    for (size_t j = 0, to = 0; j < patch->height; j++, to += patch->width) {
        const size_t from = j * relief->pitch;
        for (size_t i = 0; i < patch->width; i++) heights[to + i] = relief->center[from + i];
        for (size_t i = 0; ring->right && i < patch->width; i++) {
            along_x[to + i] =
                (ring->right[from + i] - relief->center[from + i]) * (float)(1.0 / BB_SLOPE_SPACING);
            along_z[to + i] =
                (ring->front[from + i] - relief->center[from + i]) * (float)(1.0 / BB_SLOPE_SPACING);
        }
    }
}

bb_rule_inputs bb_find_rule_inputs(bb_fill *fill, const bb_tile *tile, bool needs_slopes, float **unused) {
    const bb_patch *patch = &tile->patch;
    const uint32_t count = bb_patch_count(patch);
    bb_rule_inputs inputs;
    inputs.heights = bb_take_plane(unused, patch);
    inputs.slopes = bb_take_plane(unused, patch);
    float *spare = *unused, *along_z = bb_take_plane(&spare, patch);
    if (tile->host_shapes) {
        read_host_inputs(tile->host_shapes, count, inputs.heights, inputs.slopes, along_z);
    } else {
        const bb_relief relief = bb_evaluate_relief(&fill->sampler, patch, relief_kind(fill, needs_slopes),
                                                    BB_SLOPE_SPACING, spare);
        read_relief(&relief, patch, inputs.heights, inputs.slopes, along_z);
    }
    for (uint32_t i = count; i < bb_plane_span(count); i++)
        inputs.heights[i] = inputs.slopes[i] = along_z[i] = 0.0f;
    if (needs_slopes) fill->kernels->weights->slope(inputs.slopes, along_z, count, inputs.slopes);
    return inputs;
}

void bb_weigh_layers(const bb_kernels *kernels, const bb_definition *biome, const bb_rule_inputs *inputs,
                     uint32_t count, float *const planes[BB_LAYER_COUNT]) {
    if (biome->has_rules)
        kernels->weights->normalise_by_rules(&biome->source.biome, biome->strongest_layer, inputs->heights,
                                             inputs->slopes, count, planes);
    else
        kernels->weights->normalise((const float *const *)planes, biome->strongest_layer, count, planes);
}
