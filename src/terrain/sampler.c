#include "terrain/sampler.h"

void bb_sampler_init(bb_sampler *sampler, const bb_state *state) {
    sampler->state = state;
    sampler->stamps = state->stamps;
    bb_placer_init(&sampler->placer, state->world, state->kernels.noise, state->kernels.placement);
}

const bb_definition *bb_only_biome(bb_sampler *sampler, bb_area area) {
    uint32_t member;
    if (!sampler->state->world) return sampler->state->biome;
    return bb_find_only_member(&sampler->placer, area, &member) ? bb_member_biome(sampler->state, member)
                                                                : NULL;
}

bool bb_is_stamped(const bb_sampler *sampler, bb_area area, bool (*is_wanted)(const bb_mark *mark)) {
    bb_mark_query marks;
    bb_marks_begin(&marks, sampler->stamps, area, is_wanted);
    return marks.mark != NULL;
}

const bb_definition *bb_uniform_biome(bb_sampler *sampler, bb_area area) {
    return bb_is_stamped(sampler, area, bb_mark_has_zone) || bb_is_bedded(sampler->state, area)
               ? NULL
               : bb_only_biome(sampler, area);
}

BB_NOINLINE bool bb_is_mixed(const bb_state *state, bb_area area) {
    bb_sampler sampler;
    bb_sampler_init(&sampler, state);
    return !bb_uniform_biome(&sampler, area);
}

static void walk_to(bb_biome_walk *walk, uint32_t member) {
    const bb_state *state = walk->sampler->state;
    walk->member = bb_next_member(&walk->sampler->placer, &walk->around, member);
    walk->biome = walk->member < state->world->member_count ? bb_member_biome(state, walk->member) : NULL;
    if (!walk->biome) return;
    state->kernels.placement->share(&walk->around, walk->member, walk->count, walk->share);
    uint32_t reached = 0;
    for (uint32_t i = 0; walk->gathers && i < walk->count; i++) {
        walk->reached[reached] = (uint8_t)i;
        reached += walk->share[i] > 0.0f;
    }
    walk->reached_count = reached;
}

void bb_biomes_begin(bb_biome_walk *walk, bb_sampler *sampler, const bb_patch *patch, float **unused) {
    walk->sampler = sampler;
    walk->count = bb_patch_count(patch);
    walk->share = bb_take_plane(unused, patch);
    walk->biome = bb_only_biome(sampler, bb_patch_area(patch));
    walk->is_whole = walk->biome != NULL;
    walk->gathers = !walk->is_whole && !patch->is_grid && walk->count > BB_MAX_LANES;
    if (walk->is_whole) {
        sampler->state->kernels.planes->set(walk->share, 1.0f, walk->count);
        return;
    }
    bb_find_surroundings(&sampler->placer, patch, unused, &walk->around);
    walk_to(walk, 0);
}

void bb_biomes_advance(bb_biome_walk *walk) {
    if (walk->is_whole)
        walk->biome = NULL;
    else
        walk_to(walk, walk->member + 1);
}

/* Scattered points meet many biomes, each at a few of them. */
static BB_NOINLINE void evaluate_gathered(const bb_biome_walk *walk, const bb_noise_field *field,
                                          const bb_patch *patch, float *out) {
    double x[BB_PATCH_MAX_POINTS + BB_MAX_LANES], z[BB_PATCH_MAX_POINTS + BB_MAX_LANES];
    const uint32_t count = walk->reached_count;
    for (uint32_t i = 0; i < count + BB_MAX_LANES; i++) {
        x[i] = i < count ? patch->x[walk->reached[i]] : 0.0;
        z[i] = i < count ? patch->z[walk->reached[i]] : 0.0;
    }
    float *values = out + bb_plane_span(walk->count);
    if (count > 0)
        walk->sampler->state->kernels.noise->evaluate(field, &(bb_patch){x, z, count, 1, false, patch->reach},
                                                      out);
    memcpy(values, out, count * sizeof *out);
    memset(out, 0, bb_plane_span(walk->count) * sizeof *out);
    for (uint32_t i = 0; i < count; i++) out[walk->reached[i]] = values[i];
}

void bb_evaluate_for_biome(const bb_biome_walk *walk, const bb_noise_field *field, const bb_patch *patch,
                           float *out) {
    if (walk->gathers)
        evaluate_gathered(walk, field, patch, out);
    else
        walk->sampler->state->kernels.noise->evaluate(field, patch, out);
}
