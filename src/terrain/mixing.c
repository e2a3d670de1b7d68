/* The surface where more than four materials may meet. Every material that reaches the tile is a
 * candidate, and each vertex keeps its strongest four. Candidates come in order of rank. */
#include "terrain/focus.h"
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

/* One layer's material, whose weight is `weights` times `share` times `shown`. It spoils the workspace from
 * `unused` on, and leaves its variant's noise there. */
static bb_candidate make_candidate(const mixer *mix, const bb_definition *owner, uint32_t layer,
                                   const float *weights, const float *share, const float *shown,
                                   float *unused) {
    const bb_material *material = &owner->materials[layer];
    const uint32_t number = bb_material_number(mix->fill->request, material);
    if (mix->palette_total) {
        if (shown) mix->planes->multiply(share, shown, mix->count, unused);
        mix->planes->multiply(weights, shown ? unused : share, mix->count, unused);
        bb_write_palette_weights(mix->fill, mix->tile, bb_material_index(material), unused,
                                 mix->palette_total);
    }
    const bool has_variant = bb_shows_variant(mix->fill, material);
    if (has_variant) mix->fill->kernels->noise->evaluate(&owner->variants[layer], mix->patch, unused);
    return (bb_candidate){weights,
                          shown,
                          has_variant ? unused : NULL,
                          material->tint,
                          bb_slot_key(number, material->texture),
                          bb_slot_key(number, material->variant_texture)};
}

/* Lays a zone over the layers that it replaces. `next` keeps the zone of the lowest rank above `rank`. */
static void cover_with(const mixer *mix, const bb_owner *zone, const bb_effect *effect,
                       const bb_definition *wanted, int32_t rank, const bb_owner **next) {
    if (zone->rank > rank && (!*next || zone->rank < (*next)->rank)) *next = zone;
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        if (bb_has_layer(zone->shown, k))
            mix->planes->cover(mix->shown[k] + effect->first, effect->strength + effect->first,
                               zone->shown == wanted ? 1.0f : 0.0f, effect->end - effect->first);
}

/* Works out how much of each layer is left to `wanted`, a zone or NULL for the biomes, under all that
 * lies on top of it. Returns the zone of the next rank that reaches the tile, or NULL. */
static BB_NOINLINE const bb_definition *find_shown(const mixer *mix, const bb_definition *wanted) {
    const bb_state *state = mix->fill->sampler.state;
    const bb_owner *owners = state->catalog.owners, *next = NULL;
    const bb_definition *base = mix->fill->request->zone;
    const int32_t rank = wanted ? owners[bb_owner_index(wanted)].rank : -1;
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        mix->planes->set(mix->shown[k], (base && bb_has_layer(base, k) ? base : NULL) == wanted ? 1.0f : 0.0f,
                         mix->count);
    if (base && owners[bb_owner_index(base)].rank > rank) next = &owners[bb_owner_index(base)];

    bb_mark_query marks;
    for (bb_marks_begin(&marks, &mix->fill->sampler.stamps, mix->area, bb_mark_has_zone); marks.mark;) {
        const bb_owner *zone = &owners[marks.mark->zone];
        bb_effect effect;
        if (bb_take_zone_strength(state->kernels.stamps, &marks, mix->patch, mix->unused, &effect))
            cover_with(mix, zone, &effect, wanted, rank, &next);
    }
    if (mix->beds)
        cover_with(mix, &owners[state->bed_zone], &(bb_effect){.strength = mix->beds, .end = mix->count},
                   wanted, rank, &next);
    return next ? next->shown : NULL;
}

static BB_NOINLINE void weigh_biome(const mixer *mix, const bb_biome_walk *walk, const bb_rule_inputs *inputs,
                                    float *const weights[BB_LAYER_COUNT]) {
    bb_focus focus;
    bb_focus_on(&focus, mix->fill->kernels, mix->patch, walk->share, BB_NOISE_POINT_COST);
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        bb_evaluate_in_focus(&focus, &walk->biome->layers[k], weights[k]);
    bb_weigh_layers(mix->fill->kernels, walk->biome, inputs, mix->count, weights);
}

static void offer_biome(mixer *mix, const bb_biome_walk *walk, const bb_rule_inputs *inputs) {
    float *unused = mix->unused, *weights[BB_LAYER_COUNT];
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) weights[k] = bb_take_plane(&unused, mix->patch);
    weigh_biome(mix, walk, inputs, weights);

    /* Candidates wait to be offered together, until the plane of a variant's noise is needed again. */
    bb_candidate candidates[BB_LAYER_COUNT];
    uint32_t waiting = 0;
    bool holds_noise = false;
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
        const bool has_variant = bb_shows_variant(mix->fill, &walk->biome->materials[k]);
        if (holds_noise && (has_variant || mix->palette_total)) {
            mix->planes->offer(&mix->slots, walk->share, candidates, waiting, mix->count);
            waiting = 0;
        }
        holds_noise |= has_variant;
        if (mix->has_zones)
            mix->planes->add_product(mix->layer_weights[k], weights[k], walk->share, mix->count);
        candidates[waiting++] =
            make_candidate(mix, walk->biome, k, weights[k], walk->share, mix->shown[k], unused);
    }
    mix->planes->offer(&mix->slots, walk->share, candidates, waiting, mix->count);
}

static void offer_zone(mixer *mix, const bb_definition *zone) {
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
        if (!bb_has_layer(zone, k)) continue;
        const bb_candidate candidate =
            make_candidate(mix, zone, k, mix->layer_weights[k], mix->shown[k], NULL, mix->unused);
        mix->planes->offer(&mix->slots, mix->shown[k], &candidate, 1, mix->count);
    }
}

static void write_slots(const mixer *mix) {
    bb_fill *fill = mix->fill;
    bb_block_row *rows = fill->block.rows;
    for (uint32_t first = 0; first < mix->count; first += BB_BLOCK_LENGTH) {
        const uint32_t count = BB_MIN(mix->count - first, BB_BLOCK_LENGTH);
        mix->planes->settle(&mix->slots, BB_SLOTS_BY_LAYER, first, count, rows + BB_ROW_WEIGHT,
                            rows + BB_ROW_MATERIAL, rows + BB_ROW_TEXTURE);
        for (uint32_t c = 0; mix->slots.tints[0] && c < 3; c++)
            memcpy(rows[BB_ROW_TINT + c], mix->slots.tints[c] + first, count * sizeof(float));
        fill->kernels->streams->write(&fill->writers.surface, &fill->block, first, count,
                                      &mix->tile->placement);
    }
}

bb_slots bb_take_slots(const bb_patch *patch, float **unused) {
    bb_slots slots = {.is_unset = true};
    for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
        slots.weights[k] = bb_take_plane(unused, patch);
        slots.keys[k] = bb_take_plane(unused, patch);
    }
    return slots;
}

/* Finding the rules' inputs, or a zone's strength, fits in the planes that are taken after it. */
uint32_t bb_mixing_planes(const bb_fill *fill) {
    const bb_blend *blend = &fill->relief.blend;
    const bool may_have_zones = fill->request->zone || fill->sampler.stamps.set || fill->has_beds;
    return bb_blend_planes(blend) + (blend->has_rules ? BB_RULE_PLANES : 0) + 2 * BB_SLOT_COUNT +
           (fill->targets[BB_TINTS].data ? 3 : 0) + (fill->targets[BB_PALETTE_WEIGHTS].data ? 1 : 0) +
           (may_have_zones ? 2 * BB_LAYER_COUNT : 0) + fill->has_beds + BB_LAYER_COUNT;
}

BB_NOINLINE void bb_mix_surface(bb_fill *fill, const bb_tile *piece, const bb_blend *blend, bool is_stamped,
                                float *unused) {
    mixer mix = {.fill = fill,
                 .tile = piece,
                 .patch = &piece->patch,
                 .planes = fill->kernels->planes,
                 .count = bb_patch_count(&piece->patch),
                 .area = bb_patch_area(&piece->patch),
                 .unused = unused};
    const bb_rule_inputs inputs = bb_find_rule_inputs(fill, piece, blend, &mix.unused);
    bb_biome_walk walk = bb_walk_biomes(blend, mix.patch, &mix.unused);
    mix.slots = bb_take_slots(mix.patch, &mix.unused);
    for (size_t c = 0; fill->targets[BB_TINTS].data && c < 3; c++)
        mix.slots.tints[c] = bb_take_plane(&mix.unused, mix.patch);
    if (fill->targets[BB_PALETTE_WEIGHTS].data) {
        take_planes(&mix, &mix.palette_total, 1);
        bb_clear_palette_weights(fill, piece);
    }
    if (fill->has_beds && bb_is_bedded(fill->sampler.state, mix.area)) {
        take_planes(&mix, &mix.beds, 1);
        bb_carve_patch(fill->sampler.state, mix.patch, mix.patch->width,
                       &(bb_carve_planes){.beds = mix.beds});
    }
    const bb_definition *zone = NULL;
    mix.has_zones = fill->request->zone || mix.beds || is_stamped;
    if (mix.has_zones) {
        take_planes(&mix, mix.layer_weights, BB_LAYER_COUNT);
        take_planes(&mix, mix.shown, BB_LAYER_COUNT);
        zone = find_shown(&mix, NULL);
    }

    while (bb_next_biome(&walk)) offer_biome(&mix, &walk, &inputs);
    while (zone) {
        const bb_definition *next = find_shown(&mix, zone);
        offer_zone(&mix, zone);
        zone = next;
    }
    if (fill->writers.surface.store_count > 0) write_slots(&mix);
}
