/* The surface where more than four materials may meet. Every material that reaches the tile is a
 * candidate, and each vertex keeps its strongest four. Candidates come in order of rank. */
#include "terrain/pipeline.h"

#include <string.h>

typedef struct mixer {
    bb_fill *fill;
    const bb_patch *patch;
    const bb_plane_kernels *planes;
    uint32_t count;
    bb_area area;
    bb_slots slots;
    float *tints[3];
    float *layer_weights[BB_LAYER_COUNT];
    float *unused;
} mixer;

static void take_planes(mixer *mix, float **planes, uint32_t count, float value) {
    for (uint32_t k = 0; k < count; k++)
        mix->planes->set(planes[k] = bb_take_plane(&mix->unused, mix->patch), value, mix->count);
}

static bool replaces(const bb_definition *zone, uint32_t layer) {
    return !(zone->materials[layer].flags & BB_MATERIAL_UNUSED);
}

/* Offers one material, whose weight is the layer's weight times its share of that layer. */
static void offer_material(const mixer *mix, const bb_definition *owner, uint32_t layer,
                           const float *layer_weight, const float *share) {
    const bb_kernels *kernels = mix->fill->kernels;
    const bb_material *material = &owner->materials[layer];
    float *unused = mix->unused, *weight = bb_take_plane(&unused, mix->patch), *keys = unused;
    mix->planes->multiply(layer_weight, share, mix->count, weight);
    for (uint32_t c = 0; mix->fill->targets[BB_TINTS].data && c < 3; c++)
        mix->planes->add_scaled(mix->tints[c], weight, material->tint[c], mix->count);

    const bool has_variant =
        mix->fill->targets[BB_TEXTURES].data && material->variant_texture != material->texture;
    if (has_variant) kernels->noise->evaluate(&owner->variants[layer], mix->patch, keys);
    const uint32_t index = bb_material_index(material);
    kernels->weights->choose(has_variant ? keys : NULL, bb_slot_key(index, material->texture),
                             bb_slot_key(index, material->variant_texture), mix->count, keys);
    mix->planes->offer(&mix->slots, weight, share, keys, mix->count);
}

/* Works out how much of each layer is left to `wanted`, a zone or NULL for the biomes, under all that
 * lies on top of it. Returns the zone of the next rank that reaches the tile, or NULL. */
static const bb_definition *find_shares(const mixer *mix, const bb_definition *wanted,
                                        float *const shares[BB_LAYER_COUNT]) {
    const bb_state *state = mix->fill->state;
    const bb_owner *owners = state->catalog.owners, *next = NULL;
    const bb_definition *base = mix->fill->zone;
    const int32_t rank = wanted ? owners[wanted->materials[0].owner_index].rank : -1;
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        mix->planes->set(shares[k], (base && replaces(base, k) ? base : NULL) == wanted ? 1.0f : 0.0f,
                         mix->count);
    if (base && owners[base->materials[0].owner_index].rank > rank)
        next = &owners[base->materials[0].owner_index];

    float *unused = mix->unused, *strength = bb_take_plane(&unused, mix->patch), *along_z = unused;
    bb_mark_query marks;
    bb_marks_begin(&marks, state->stamps, mix->area);
    for (const bb_mark *mark; (mark = bb_marks_next(&marks));) {
        const bb_owner *zone = &owners[mark->zone];
        if (zone->rank > rank && (!next || zone->rank < next->rank)) next = zone;
        bb_patch_offsets(mix->patch, mark->center_x, mark->center_z, strength, along_z);
        state->kernels.stamps->strength(mark, strength, along_z, mix->count, strength);
        for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
            if (replaces(zone->shown, k))
                mix->planes->cover(shares[k], strength, zone->shown == wanted ? 1.0f : 0.0f, mix->count);
    }
    return next ? next->shown : NULL;
}

static void offer_biome(mixer *mix, const bb_definition *biome, float *const shares[BB_LAYER_COUNT]) {
    const bb_kernels *kernels = mix->fill->kernels;
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        kernels->noise->evaluate(&biome->layers[k], mix->patch,
                                 mix->layer_weights[k] = bb_take_plane(&mix->unused, mix->patch));
    kernels->weights->normalise((const float *const *)mix->layer_weights, biome->strongest_layer, mix->count,
                                mix->layer_weights);
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        offer_material(mix, biome, k, mix->layer_weights[k], shares[k]);
}

static void write_slots(const mixer *mix, const bb_placement *placement) {
    bb_fill *fill = mix->fill;
    bb_block_row *rows = fill->block.rows;
    for (uint32_t first = 0; first < mix->count; first += BB_BLOCK_LENGTH) {
        const uint32_t count = BB_MIN(mix->count - first, BB_BLOCK_LENGTH);
        mix->planes->settle(&mix->slots, first, count, rows + BB_ROW_WEIGHT, rows + BB_ROW_MATERIAL,
                            rows + BB_ROW_TEXTURE);
        for (uint32_t c = 0; c < 3; c++)
            memcpy(rows[BB_ROW_TINT + c], mix->tints[c] + first, count * sizeof(float));
        fill->kernels->streams->write(&fill->surface, &fill->block, first, count, placement);
    }
}

void bb_mix_surface(bb_fill *fill, const bb_tile *tile) {
    mixer mix = {.fill = fill,
                 .patch = &tile->patch,
                 .planes = fill->kernels->planes,
                 .count = bb_patch_count(&tile->patch),
                 .area = bb_patch_area(&tile->patch),
                 .unused = fill->workspace.floats};
    float *shares[BB_LAYER_COUNT];
    take_planes(&mix, mix.slots.weights, BB_SLOT_COUNT, -1.0f);
    take_planes(&mix, mix.slots.keys, BB_SLOT_COUNT, 0.0f);
    take_planes(&mix, mix.tints, 3, 0.0f);
    take_planes(&mix, shares, BB_LAYER_COUNT, 0.0f);

    const bb_definition *zone = find_shares(&mix, NULL, shares);
    offer_biome(&mix, fill->state->active, shares);
    while (zone) {
        const bb_definition *next = find_shares(&mix, zone, shares);
        for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
            if (replaces(zone, k)) offer_material(&mix, zone, k, mix.layer_weights[k], shares[k]);
        zone = next;
    }
    write_slots(&mix, &tile->placement);
}
