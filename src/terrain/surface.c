/* The surface pass, and its fast way for ground that has the same four materials all over. */
#include "terrain/rules.h"

#include <string.h>

typedef struct uniform_surface {
    bb_fill *fill;
    const bb_blend *blend;
    const bb_definition *biome;
    const bb_definition *owners[BB_LAYER_COUNT]; /* Whose material each layer shows. */
    bool needs_weights;
    uint32_t variant_count; /* Of those that must be evaluated. */
} uniform_surface;

static bool needs_variant(const uniform_surface *surface, uint32_t layer) {
    return bb_shows_variant(surface->fill, &surface->owners[layer]->materials[layer]);
}

static uniform_surface plan_surface(bb_fill *fill, const bb_blend *blend) {
    const bb_definition *biome = blend->only, *zone = fill->request->zone;
    uniform_surface surface = {.fill = fill,
                               .blend = blend,
                               .biome = biome,
                               .needs_weights =
                                   fill->targets[BB_WEIGHTS].data || fill->targets[BB_TINTS].data};
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
        surface.owners[k] = zone && bb_has_layer(zone, k) ? zone : biome;
        surface.variant_count += needs_variant(&surface, k);
    }
    return surface;
}

/* Sums the biome's materials before the zone's, as mixing does, so that both give the same bits. */
static void blend_tints(const uniform_surface *surface, uint32_t count) {
    bb_block_row *rows = surface->fill->block.rows;
    const float *weights[BB_LAYER_COUNT], *tints[BB_LAYER_COUNT];
    for (uint32_t pass = 0, term = 0; term < BB_LAYER_COUNT; pass++)
        for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
            if (surface->owners[k]->is_zone == pass) {
                weights[term] = rows[BB_ROW_WEIGHT + k];
                tints[term++] = surface->owners[k]->materials[k].tint;
            }
    surface->fill->kernels->weights->blend_tints(
        weights, tints, count,
        (float *const[]){rows[BB_ROW_TINT], rows[BB_ROW_TINT + 1], rows[BB_ROW_TINT + 2]});
}

static void fill_uniform_piece(void *user, const bb_tile *tile) {
    const uniform_surface *surface = user;
    bb_fill *fill = surface->fill;
    const bb_kernels *kernels = fill->kernels;
    const bb_patch *patch = &tile->patch;
    float *unused = fill->unused, *values[BB_LAYER_COUNT] = {0}, *variants[BB_LAYER_COUNT] = {0};
    const bool has_rules = surface->needs_weights && surface->biome->has_rules;
    const bb_rule_inputs inputs =
        has_rules ? bb_find_rule_inputs(fill, tile, surface->blend, &unused) : (bb_rule_inputs){0};
    for (uint32_t k = 0; surface->needs_weights && k < BB_LAYER_COUNT; k++)
        kernels->noise->evaluate(&surface->biome->layers[k], patch,
                                 values[k] = bb_take_plane(&unused, patch));
    if (has_rules) bb_weigh_layers(kernels, surface->biome, &inputs, bb_patch_count(patch), values);
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        if (needs_variant(surface, k))
            kernels->noise->evaluate(&surface->owners[k]->variants[k], patch,
                                     variants[k] = bb_take_plane(&unused, patch));

    bb_block_row *rows = fill->block.rows;
    for (uint32_t first = 0, total = bb_patch_count(patch); first < total; first += BB_BLOCK_LENGTH) {
        const uint32_t count = BB_MIN(total - first, BB_BLOCK_LENGTH);
        for (uint32_t k = 0; has_rules && k < BB_LAYER_COUNT; k++)
            memcpy(rows[BB_ROW_WEIGHT + k], values[k] + first, count * sizeof(float));
        if (surface->needs_weights && !has_rules)
            kernels->weights->normalise((const float *const[]){values[0] + first, values[1] + first,
                                                               values[2] + first, values[3] + first},
                                        surface->biome->strongest_layer, count,
                                        (float *const[]){rows[BB_ROW_WEIGHT], rows[BB_ROW_WEIGHT + 1],
                                                         rows[BB_ROW_WEIGHT + 2], rows[BB_ROW_WEIGHT + 3]});
        if (fill->targets[BB_TINTS].data) blend_tints(surface, count);
        for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
            const bb_material *material = &surface->owners[k]->materials[k];
            if (fill->targets[BB_TEXTURES].data)
                kernels->weights->choose(variants[k] ? variants[k] + first : NULL, material->texture,
                                         material->variant_texture, count, rows[BB_ROW_TEXTURE + k]);
            if (fill->targets[BB_MATERIALS].data)
                kernels->weights->choose(NULL, bb_material_number(fill->request, material), 0, count,
                                         rows[BB_ROW_MATERIAL + k]);
        }
        kernels->streams->write(&fill->writers.surface, &fill->block, first, count, &tile->placement);
    }
}

/* Whether a stamp may lay its zone on a patch. */
static bool is_stamped(const bb_fill *fill, const bb_patch *patch) {
    return fill->sampler.stamps.set && bb_is_stamped(&fill->sampler, bb_patch_area(patch), bb_mark_has_zone);
}

/* False, having done nothing, if the tile is mixed. */
static bool fill_if_uniform(bb_fill *fill, const bb_tile *tile, const bb_blend *blend, bool has_stamps) {
    if (!blend->only || has_stamps || fill->targets[BB_PALETTE_WEIGHTS].data ||
        (fill->has_beds && bb_is_bedded(fill->sampler.state, bb_patch_area(&tile->patch))))
        return false;
    uniform_surface surface = plan_surface(fill, blend);
    /* A variant is never warped, so the last one needs no second plane to be evaluated in. */
    const uint32_t planes = BB_LAYER_COUNT + BB_MAX(surface.variant_count, 1) - 1 +
                            (blend->has_rules ? BB_RULE_PLANES : 0),
                   for_inputs = bb_rule_input_planes(fill);
    bb_visit_pieces(fill, tile, blend->has_rules ? BB_TILE_WIDTH / 2 : BB_TILE_WIDTH,
                    BB_MAX(planes, for_inputs), fill_uniform_piece, &surface);
    return true;
}

static void fill_piece(void *user, const bb_tile *piece) {
    bb_fill *fill = user;
    float *unused = fill->unused;
    bb_blend blend;
    bb_blend_of_piece(fill, piece, &unused, &blend);
    /* Mixing asks about the piece's marks several times. */
    const bb_stamp_view of_tile = fill->sampler.stamps;
    bb_area_query nearby;
    if (of_tile.set) {
        bb_area_query_narrow(&nearby, of_tile.nearby,
                             bb_area_widened(bb_patch_area(&piece->patch), 2 * BB_SLOPE_SPACING));
        fill->sampler.stamps.nearby = &nearby;
    }
    const bool has_stamps = is_stamped(fill, &piece->patch);
    if (!fill_if_uniform(fill, piece, &blend, has_stamps))
        bb_mix_surface(fill, piece, &blend, has_stamps, unused);
    fill->sampler.stamps = of_tile;
}

void bb_fill_surface(bb_fill *fill) {
    const bb_tile *part = fill->part;
    if (!fill_if_uniform(fill, part, &fill->relief.blend, is_stamped(fill, &part->patch)))
        bb_visit_pieces(fill, part, BB_MAX_LANES, bb_mixing_planes(fill), fill_piece, fill);
}
