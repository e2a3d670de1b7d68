#include "terrain/blend.h"

#include "world/surroundings.h"

static void note_rules(bb_blend *blend, const bb_definition *biome) {
    blend->has_rules |= biome->has_rules;
    blend->has_slope_rules |= biome->has_slope_rules;
}

/* `only` may be NULL. */
static void begin_blend(bb_blend *blend, const bb_state *state, const bb_definition *only) {
    blend->state = state;
    blend->only = only;
    blend->listed_count = 0;
    blend->has_rules = blend->has_slope_rules = false;
    if (only) note_rules(blend, only);
}

static bool has_any_share(const bb_state *state, const float *share, uint32_t count) {
    return share[0] > 0.0f || state->kernels.planes->count_positive(share, count) > 0;
}

void bb_find_blend(bb_sampler *sampler, const bb_patch *patch, float **unused, bb_blend *blend) {
    const bb_state *state = sampler->state;
    begin_blend(blend, state, state->world ? bb_only_biome(sampler, bb_patch_area(patch)) : state->biome);
    if (blend->only) return;
    bb_surroundings *around = &blend->around;
    bb_find_surroundings(&sampler->placer, patch, unused, around);
    uint32_t found = 0;
    for (uint32_t member = 0; bb_find_present(state->world, around, &member); member++, found++) {
        note_rules(blend, bb_member_biome(state, member));
        if (found < BB_SURROUNDINGS_PLANES) blend->listed[found] = (bb_member)member;
    }
    if (found == 1) {
        begin_blend(blend, state, bb_member_biome(state, blend->listed[0]));
        *unused = around->planes[0];
    } else if (found <= BB_SURROUNDINGS_PLANES) {
        state->kernels.placement->share(around, blend->listed, found, bb_patch_count(patch), around->planes);
        blend->listed_count = found;
        *unused = around->planes[found - 1] + bb_plane_span(bb_patch_count(patch));
    }
}

static void crop_plane(const bb_state *state, const float *from, size_t pitch, const bb_patch *patch,
                       float *to) {
    state->kernels.planes->crop(from, pitch, patch->width, patch->height, to);
    bb_pad_plane(to, bb_patch_count(patch));
}

void bb_crop_blend(const bb_blend *whole, size_t first, size_t pitch, const bb_patch *patch, float **unused,
                   bb_blend *part) {
    const bb_state *state = whole->state;
    float **planes = part->around.planes;
    if (!whole->only && whole->listed_count == 0) {
        *part = *whole;
        for (size_t k = 0; k < BB_SURROUNDINGS_PLANES; k++)
            crop_plane(state, whole->around.planes[k] + first, pitch, patch,
                       planes[k] = bb_take_plane(unused, patch));
        return;
    }
    begin_blend(part, state, whole->only);
    for (size_t k = 0; k < whole->listed_count; k++) {
        crop_plane(state, whole->around.planes[k] + first, pitch, patch, *unused);
        if (!has_any_share(state, *unused, bb_patch_count(patch))) continue;
        note_rules(part, bb_member_biome(state, whole->listed[k]));
        planes[part->listed_count] = bb_take_plane(unused, patch);
        part->listed[part->listed_count++] = whole->listed[k];
    }
    if (part->listed_count != 1) return;
    begin_blend(part, state, bb_member_biome(state, part->listed[0]));
    *unused = planes[0];
}

bb_biome_walk bb_walk_biomes(const bb_blend *blend, const bb_patch *patch, float **unused) {
    return (bb_biome_walk){.blend = blend,
                           .count = bb_patch_count(patch),
                           .share = blend->listed_count ? NULL : bb_take_plane(unused, patch)};
}

bool bb_next_biome(bb_biome_walk *walk) {
    const bb_blend *blend = walk->blend;
    const bb_state *state = blend->state;
    if (blend->only) {
        if (walk->next++ > 0) return false;
        walk->biome = blend->only;
        state->kernels.planes->set(walk->share, 1.0f, walk->count);
        return true;
    }
    do {
        bb_member member;
        if (blend->listed_count) {
            if (walk->next == blend->listed_count) return false;
            walk->share = blend->around.planes[walk->next];
            member = blend->listed[walk->next++];
        } else {
            if (!bb_find_present(state->world, &blend->around, &walk->next)) return false;
            member = (bb_member)walk->next++;
            state->kernels.placement->share(&blend->around, &member, 1, walk->count, &walk->share);
        }
        walk->biome = bb_member_biome(state, member);
    } while (!has_any_share(state, walk->share, walk->count));
    return true;
}
