/* The surface where more than four materials may meet. Every material that reaches the tile is a
 * candidate, and each vertex keeps its strongest four. Candidates come in order of rank. */
#include "terrain/rules.h"

#include <string.h>

typedef struct mixer {
    bb_fill *fill;
    const bb_tile *tile;
    const bb_patch *patch;
    const bb_plane_kernels *planes;
    uint32_t count;
    bb_area area;
    bb_slots slots;
    float *tints[3];
    float *palette_total; /* For bb_write_palette_weights. */
    bool has_zones;
    float *beds; /* The strength of the water's zone, or NULL where it has none. */
    /* With zones: each layer's weight over all biomes, and how much of it the current owner shows. */
    float *layer_weights[BB_LAYER_COUNT], *shown[BB_LAYER_COUNT];
    float *unused;
} mixer;

static void take_planes(mixer *mix, float **planes, uint32_t count) {
    for (uint32_t k = 0; k < count; k++)
        mix->planes->set(planes[k] = bb_take_plane(&mix->unused, mix->patch), 0.0f, mix->count);
}

static bool replaces(const bb_definition *zone, uint32_t layer) {
    return !(zone->materials[layer].flags & BB_MATERIAL_UNUSED);
}

/* Offers one material, whose weight is the layer's weight times its share of that layer. */
static void offer_material(const mixer *mix, const bb_definition *owner, uint32_t layer,
                           const float *layer_weight, const float *share, float *unused) {
    bb_fill *fill = mix->fill;
    const bb_material *material = &owner->materials[layer];
    const uint32_t index = bb_material_index(material);
    float *weight = bb_take_plane(&unused, mix->patch), *keys = unused;
    mix->planes->multiply(layer_weight, share, mix->count, weight);
    if (mix->palette_total) bb_write_palette_weights(fill, mix->tile, index, weight, mix->palette_total);
    for (uint32_t c = 0; mix->tints[0] && c < 3; c++)
        mix->planes->add_scaled(mix->tints[c], weight, material->tint[c], mix->count);

    const bool has_variant =
        fill->targets[BB_TEXTURES].data && material->variant_texture != material->texture;
    if (has_variant) fill->kernels->noise->evaluate(&owner->variants[layer], mix->patch, keys);
    fill->kernels->weights->choose(has_variant ? keys : NULL, bb_slot_key(index, material->texture),
                                   bb_slot_key(index, material->variant_texture), mix->count, keys);
    mix->planes->offer(&mix->slots, weight, share, keys, mix->count);
}

/* Lays a zone over the layers that it replaces. `next` keeps the zone of the lowest rank above `rank`. */
static void cover_with(const mixer *mix, const bb_owner *zone, const float *strength,
                       const bb_definition *wanted, int32_t rank, const bb_owner **next) {
    if (zone->rank > rank && (!*next || zone->rank < (*next)->rank)) *next = zone;
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        if (replaces(zone->shown, k))
            mix->planes->cover(mix->shown[k], strength, zone->shown == wanted ? 1.0f : 0.0f, mix->count);
}

/* Works out how much of each layer is left to `wanted`, a zone or NULL for the biomes, under all that
 * lies on top of it. Returns the zone of the next rank that reaches the tile, or NULL. */
static BB_NOINLINE const bb_definition *find_shown(const mixer *mix, const bb_definition *wanted) {
    const bb_state *state = mix->fill->sampler.state;
    const bb_owner *owners = state->catalog.owners, *next = NULL;
    const bb_definition *base = mix->fill->zone;
    const int32_t rank = wanted ? owners[bb_owner_index(wanted)].rank : -1;
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        mix->planes->set(mix->shown[k], (base && replaces(base, k) ? base : NULL) == wanted ? 1.0f : 0.0f,
                         mix->count);
    if (base && owners[bb_owner_index(base)].rank > rank) next = &owners[bb_owner_index(base)];

    bb_mark_query marks;
    for (bb_marks_begin(&marks, state->stamps, mix->area, bb_mark_has_zone); marks.mark;) {
        const bb_owner *zone = &owners[marks.mark->zone];
        if (bb_take_zone_strength(state->kernels.stamps, &marks, mix->patch, mix->unused))
            cover_with(mix, zone, mix->unused, wanted, rank, &next);
    }
    if (mix->beds) cover_with(mix, &owners[state->bed_zone], mix->beds, wanted, rank, &next);
    return next ? next->shown : NULL;
}

static void offer_biome(const mixer *mix, const bb_biome_walk *walk, const bb_rule_inputs *inputs) {
    float *unused = mix->unused, *weights[BB_LAYER_COUNT];
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        bb_evaluate_for_biome(walk, &walk->biome->layers[k], mix->patch,
                              weights[k] = bb_take_plane(&unused, mix->patch));
    bb_weigh_layers(mix->fill->kernels, walk->biome, inputs, mix->count, weights);
    float *share = mix->has_zones ? bb_take_plane(&unused, mix->patch) : walk->share;
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
        if (mix->has_zones) {
            mix->planes->add_product(mix->layer_weights[k], weights[k], walk->share, mix->count);
            mix->planes->multiply(walk->share, mix->shown[k], mix->count, share);
        }
        offer_material(mix, walk->biome, k, weights[k], share, unused);
    }
}

/* Only if a biome that reaches the tile has rules. */
static bb_rule_inputs find_rule_inputs(mixer *mix, const bb_biome_walk *walk) {
    bool needs_heights = walk->biome->has_rules, needs_slopes = walk->biome->has_slope_rules;
    const bb_state *state = mix->fill->sampler.state;
    for (uint32_t member = walk->member; !walk->is_whole && member < state->world->member_count;
         member = bb_next_member(&walk->sampler->placer, &walk->around, member + 1)) {
        needs_heights |= bb_member_biome(state, member)->has_rules;
        needs_slopes |= bb_member_biome(state, member)->has_slope_rules;
    }
    return needs_heights ? bb_find_rule_inputs(mix->fill, mix->tile, needs_slopes, &mix->unused)
                         : (bb_rule_inputs){0};
}

static void write_slots(const mixer *mix) {
    bb_fill *fill = mix->fill;
    bb_block_row *rows = fill->block.rows;
    for (uint32_t first = 0; first < mix->count; first += BB_BLOCK_LENGTH) {
        const uint32_t count = BB_MIN(mix->count - first, BB_BLOCK_LENGTH);
        mix->planes->settle(&mix->slots, BB_SLOTS_BY_LAYER, first, count, rows + BB_ROW_WEIGHT,
                            rows + BB_ROW_MATERIAL, rows + BB_ROW_TEXTURE);
        for (uint32_t c = 0; mix->tints[0] && c < 3; c++)
            memcpy(rows[BB_ROW_TINT + c], mix->tints[c] + first, count * sizeof(float));
        fill->kernels->streams->write(&fill->surface, &fill->block, first, count, &mix->tile->placement);
    }
}

bb_slots bb_take_slots(const bb_plane_kernels *planes, const bb_patch *patch, float **unused) {
    bb_slots slots;
    for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
        planes->set(slots.weights[k] = bb_take_plane(unused, patch), -1.0f, bb_patch_count(patch));
        planes->set(slots.keys[k] = bb_take_plane(unused, patch), 0.0f, bb_patch_count(patch));
    }
    return slots;
}

static bool may_have_zones(const bb_fill *fill) {
    return fill->zone || fill->sampler.stamps || fill->has_beds;
}

/* Finding the rules' inputs fits in the planes that are taken after it, even with its border. */
uint32_t bb_mixing_planes(const bb_fill *fill) {
    const uint32_t tints = 3, palette_total = 1, zones = 2 * BB_LAYER_COUNT + 1,
                   one_biome = BB_LAYER_COUNT + 2;
    return BB_WALK_PLANES + BB_RULE_PLANES + 2 * BB_SLOT_COUNT + tints + palette_total + one_biome +
           (may_have_zones(fill) ? zones : 0) + fill->has_beds;
}

BB_NOINLINE void bb_mix_surface(bb_fill *fill, const bb_tile *tile) {
    mixer mix = {.fill = fill,
                 .tile = tile,
                 .patch = &tile->patch,
                 .planes = fill->kernels->planes,
                 .count = bb_patch_count(&tile->patch),
                 .area = bb_patch_area(&tile->patch),
                 .unused = fill->workspace.floats};
    bb_biome_walk walk;
    bb_biomes_begin(&walk, &fill->sampler, mix.patch, &mix.unused);
    const bb_rule_inputs inputs = find_rule_inputs(&mix, &walk);

    mix.slots = bb_take_slots(mix.planes, mix.patch, &mix.unused);
    if (fill->targets[BB_TINTS].data) take_planes(&mix, mix.tints, 3);
    if (fill->targets[BB_PALETTE_WEIGHTS].data) {
        take_planes(&mix, &mix.palette_total, 1);
        bb_clear_palette_weights(fill, tile);
    }
    const bb_definition *zone = NULL;
    if (fill->has_beds && bb_is_bedded(fill->sampler.state, mix.area)) {
        take_planes(&mix, &mix.beds, 1);
        bb_carve_patch(fill->sampler.state, mix.patch, mix.patch->width,
                       &(bb_carve_planes){.beds = mix.beds});
    }
    mix.has_zones = may_have_zones(fill) &&
                    (fill->zone || mix.beds || bb_is_stamped(&fill->sampler, mix.area, bb_mark_has_zone));
    if (mix.has_zones) {
        take_planes(&mix, mix.layer_weights, BB_LAYER_COUNT);
        take_planes(&mix, mix.shown, BB_LAYER_COUNT);
        zone = find_shown(&mix, NULL);
    }

    for (; walk.biome; bb_biomes_advance(&walk)) offer_biome(&mix, &walk, &inputs);
    while (zone) {
        const bb_definition *next = find_shown(&mix, zone);
        for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
            if (replaces(zone, k))
                offer_material(&mix, zone, k, mix.layer_weights[k], mix.shown[k], mix.unused);
        zone = next;
    }
    if (fill->surface.store_count > 0) write_slots(&mix);
}
