#include "terrain/sampler.h"

void bb_sampler_init(bb_sampler *sampler, const bb_state *state) {
    sampler->state = state;
    sampler->stamps = (bb_stamp_view){.set = state->stamps};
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
    bb_marks_begin(&marks, &sampler->stamps, area, is_wanted);
    return marks.mark != NULL;
}

BB_NOINLINE bool bb_is_mixed(const bb_state *state, bb_area area) {
    bb_sampler sampler;
    bb_sampler_init(&sampler, state);
    return bb_is_stamped(&sampler, area, bb_mark_has_zone) || bb_is_bedded(state, area) ||
           !bb_only_biome(&sampler, area);
}
