#include "terrain/rules.h"

#include "terrain/focus.h"

/* What a point's heights cost, in samples of a grid. */
enum { HEIGHT_POINT_COST = 2 };

static bool relief_gives_slopes(const bb_fill *fill) {
    return fill->relief.ring.right && fill->plan.spacing == BB_SLOPE_SPACING;
}

uint32_t bb_rule_input_planes(bb_fill *fill) {
    if (!fill->relief.blend.has_rules) return 0;
    if (!fill->relief.blend.has_slope_rules || relief_gives_slopes(fill)) return BB_RULE_PLANES + 1;
    return BB_RULE_PLANES + 1 +
           bb_height_planes(&fill->sampler,
                            bb_area_widened(bb_patch_area(&fill->part->patch), 2 * BB_SLOPE_SPACING));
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

/* Evaluates the heights to the right and the front, where a biome with slope rules has a share. Returns
 * false, with the planes unset, if that is nowhere. The workspace after the second is spoilt. */
static BB_NOINLINE bool evaluate_sides(bb_fill *fill, const bb_patch *patch, const bb_blend *blend,
                                       float *const sides[2]) {
    /* Only choosing the focus reads this plane. */
    float *wanted = sides[0], *unused = sides[1];
    bool is_wanted = false;
    fill->kernels->planes->set(wanted, 0.0f, bb_patch_count(patch));
    for (bb_biome_walk walk = bb_walk_biomes(blend, patch, &unused); bb_next_biome(&walk);) {
        if (!walk.biome->has_slope_rules) continue;
        fill->kernels->planes->add_product(wanted, walk.share, walk.share, walk.count);
        is_wanted = true;
    }
    if (!is_wanted) return false;
    bb_focus focus;
    bb_focus_on(&focus, fill->kernels, patch, wanted, HEIGHT_POINT_COST);
    for (bb_side side = BB_SIDE_RIGHT; side <= BB_SIDE_FRONT; side++) {
        bb_evaluate_heights_beside(&fill->sampler, &focus.patch, side, BB_SLOPE_SPACING, sides[side]);
        bb_spread_focus(&focus, sides[side]);
    }
    return true;
}

/* Gives the rise over the run along x and z. False if no sample needs them. */
static bool read_relief(bb_fill *fill, const bb_tile *piece, const bb_blend *blend, float *heights,
                        float *const along[2]) {
    const bb_relief *relief = &fill->relief;
    const bb_patch *patch = &piece->patch;
    const bb_plane_kernels *planes = fill->kernels->planes;
    const size_t offset = bb_offset_in_part(fill, piece);
    planes->crop(relief->center + offset, relief->pitch, patch->width, patch->height, heights);
    if (!blend->has_slope_rules) return false;
    if (relief_gives_slopes(fill)) {
        planes->crop(relief->ring.right + offset, relief->pitch, patch->width, patch->height, along[0]);
        planes->crop(relief->ring.front + offset, relief->pitch, patch->width, patch->height, along[1]);
    } else if (!evaluate_sides(fill, patch, blend, along)) {
        return false;
    }
    for (size_t axis = 0, count = bb_patch_count(patch); axis < 2; axis++)
        for (size_t i = 0; i < count; i++)
            along[axis][i] = (along[axis][i] - heights[i]) * (float)(1.0 / BB_SLOPE_SPACING);
    return true;
}

bb_rule_inputs bb_find_rule_inputs(bb_fill *fill, const bb_tile *piece, const bb_blend *blend,
                                   float **unused) {
    bb_rule_inputs inputs = {0};
    if (!blend->has_rules) return inputs;
    const uint32_t count = bb_patch_count(&piece->patch);
    inputs.heights = bb_take_plane(unused, &piece->patch);
    inputs.slopes = bb_take_plane(unused, &piece->patch);
    float *const along[2] = {inputs.slopes, *unused};
    if (piece->host_shapes) read_host_inputs(piece->host_shapes, count, inputs.heights, along[0], along[1]);
    const bool has_slopes = piece->host_shapes || read_relief(fill, piece, blend, inputs.heights, along);
    bb_pad_plane(inputs.heights, count);
    if (!has_slopes) return inputs;
    for (size_t axis = 0; axis < 2; axis++) bb_pad_plane(along[axis], count);
    fill->kernels->weights->slope(along[0], along[1], count, inputs.slopes);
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
