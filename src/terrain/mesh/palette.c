#include "terrain/mesh/palette.h"

enum { MOST_CANDIDATES = 3 * BB_SLOT_COUNT, WEIGHT_SHIFT = 32, FORCED_SHIFT = 62 };

/* The higher score wins: first a corner's strongest, then the weight, then the lower rank and layer. The
 * low 16 bits are the material. */
static uint64_t base_score(const bb_catalog *catalog, uint32_t material) {
    const uint32_t order = catalog->owners[material / BB_LAYER_COUNT].rank * (uint32_t)BB_LAYER_COUNT +
                           material % BB_LAYER_COUNT;
    return (uint64_t)(0xffffu - order) << 16 | material;
}

/* Integers, so that their sum does not depend on the order of the corners. */
static uint64_t weight_score(float weight) { return (uint64_t)(int32_t)(weight * 0x1p24f) << WEIGHT_SHIFT; }

static void order_descending(uint64_t *first, uint64_t *second) {
    const uint64_t greater = BB_MAX(*first, *second);
    *second = BB_MIN(*first, *second);
    *first = greater;
}

static uint32_t gather_candidates(const bb_catalog *catalog, const bb_mix *const corners[3],
                                  uint64_t scores[MOST_CANDIDATES]) {
    uint32_t count = 0;
    for (size_t corner = 0; corner < 3; corner++) {
        uint64_t best = 0;
        uint32_t strongest = 0;
        for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++) {
            const uint16_t material = corners[corner]->palette.materials[slot];
            uint32_t at = 0;
            while (at < count && (uint16_t)scores[at] != material) at++;
            if (at == count) scores[count++] = base_score(catalog, material);
            const uint64_t weight = weight_score(corners[corner]->weights[slot]),
                           own = weight | (uint32_t)scores[at];
            scores[at] += weight;
            strongest = own > best ? at : strongest;
            best = BB_MAX(best, own);
        }
        scores[strongest] |= (uint64_t)1 << FORCED_SHIFT;
    }
    return count;
}

bb_palette bb_choose_palette(const bb_catalog *catalog, const bb_mix *const corners[3]) {
    uint64_t scores[MOST_CANDIDATES], best[BB_SLOT_COUNT] = {0};
    const uint32_t count = gather_candidates(catalog, corners, scores);
    for (uint32_t i = 0; i < count; i++)
        for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++) order_descending(&best[slot], &scores[i]);

    for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++)
        best[slot] = (~best[slot] % BB_LAYER_COUNT) << 32 | (uint32_t)best[slot];
    static const uint8_t network[5][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}};
    BB_UNROLL for (size_t i = 0; i < 5; i++) order_descending(&best[network[i][0]], &best[network[i][1]]);
    return (bb_palette){{(uint16_t)best[0], (uint16_t)best[1], (uint16_t)best[2], (uint16_t)best[3]}};
}

uint32_t bb_missing_slots(const bb_mix *mix, bb_palette palette) {
    uint32_t missing = 0;
    for (uint32_t slot = 0; slot < BB_SLOT_COUNT; slot++) {
        bool is_held = false;
        for (size_t k = 0; k < BB_SLOT_COUNT; k++)
            is_held |= palette.materials[k] == mix->palette.materials[slot];
        missing |= (uint32_t)!is_held << slot;
    }
    return missing;
}

bb_mix bb_fit_palette(const bb_catalog *catalog, const bb_mix *mix, bb_palette palette) {
    float kept[BB_SLOT_COUNT];
    for (uint32_t slot = 0; slot < BB_SLOT_COUNT; slot++)
        kept[slot] = mix->dropped >> slot & 1 ? 0.0f : mix->weights[slot];
    const float sum = (kept[0] + kept[1]) + (kept[2] + kept[3]),
                scale = sum < BB_WHOLE_WEIGHT ? 1.0f / sum : 1.0f;

    bb_mix fitted = {.palette = palette, .tint = {mix->tint[0], mix->tint[1], mix->tint[2]}};
    for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
        size_t slot = 0;
        while (slot < BB_SLOT_COUNT && mix->palette.materials[slot] != palette.materials[k]) slot++;
        if (slot < BB_SLOT_COUNT) {
            fitted.weights[k] = kept[slot] * scale;
            fitted.textures[k] = mix->textures[slot];
        } else {
            fitted.textures[k] = (uint16_t)bb_catalog_material(catalog, palette.materials[k])->texture;
        }
    }
    return fitted;
}
