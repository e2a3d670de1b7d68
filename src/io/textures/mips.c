#include "io/textures/mips.h"

#include <string.h>

/* Ties round up on odd rows and down on even ones, so that ten halvings do not drift. */
static uint32_t rounding_of(size_t row) { return 1 + (uint32_t)(row & 1); }

static void halve_colour(const bb_srgb *srgb, const uint8_t *top, const uint8_t *bottom, size_t count,
                         uint32_t rounding, uint8_t *out) {
    const uint16_t *linear = srgb->to_linear;
    for (size_t x = 0; x < count; x++, top += 8, bottom += 8, out += 4) {
        uint8_t mean[4];
        for (int c = 0; c < 3; c++) {
            const int sum = linear[top[c]] + linear[top[c + 4]] + linear[bottom[c]] + linear[bottom[c + 4]];
            mean[c] = srgb->from_linear[(sum + 2) / 4];
        }
        mean[3] = (uint8_t)((rounding + top[3] + top[7] + bottom[3] + bottom[7]) / 4);
        memcpy(out, mean, 4);
    }
}

/* Averaged normals are left short, as a GPU's own filtering leaves them. */
static void halve_data(const uint8_t *top, const uint8_t *bottom, size_t count, uint32_t rounding,
                       uint8_t *out) {
    const uint32_t alternate = 0x00ff00ffu;
    for (size_t x = 0; x < count; x++) {
        uint32_t texels[4], even = rounding * 0x00010001u, odd = even;
        memcpy(texels, top + 8 * x, 8);
        memcpy(texels + 2, bottom + 8 * x, 8);
        for (int i = 0; i < 4; i++) {
            even += texels[i] & alternate;
            odd += texels[i] >> 8 & alternate;
        }
        const uint32_t mean = (even >> 2 & alternate) | (odd >> 2 & alternate) << 8;
        memcpy(out + 4 * x, &mean, 4);
    }
}

static void halve(const bb_srgb *srgb, uint32_t array, const uint8_t *texels, uint32_t size, uint8_t *half) {
    const size_t count = size / 2, pitch = (size_t)size * 4;
    for (size_t y = 0; y < count; y++) {
        const uint8_t *top = texels + 2 * y * pitch;
        if (array == BB_ALBEDO_HEIGHT)
            halve_colour(srgb, top, top + pitch, count, rounding_of(y), half + y * count * 4);
        else
            halve_data(top, top + pitch, count, rounding_of(y), half + y * count * 4);
    }
}

void bb_finish_layer(bb_texture_set *set, uint32_t layer) {
    for (uint32_t array = 0; array < set->array_count; array++)
        for (uint32_t level = 1; level < set->mip_count; level++)
            halve(&set->srgb, array, bb_set_texels(set, array, level - 1, layer), set->size >> (level - 1),
                  bb_set_texels(set, array, level, layer));
    set->layers[layer].is_built = true;
}
