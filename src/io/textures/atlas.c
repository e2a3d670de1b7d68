/* Cutting an atlas into layers. Each tile has mips of its own, so no neighbour can bleed into it. */
#include "base/error.h"
#include "base/memory.h"
#include "io/textures/image.h"
#include "io/textures/resample.h"
#include "io/textures/set.h"

#include <string.h>

/* Linear colour times opacity, and opacity, summed over the texels of level 0 that a texel covers. */
typedef struct coverage {
    float colour[3], opacity;
} coverage;

static bb_result count_tiles(const bb_atlas_desc *desc, const char *side, uint32_t pixels, uint32_t *count,
                             bb_error *error) {
    const int64_t pitch = (int64_t)desc->tile_size + desc->spacing;
    const int64_t room = (int64_t)pixels - 2 * (int64_t)desc->margin + desc->spacing;
    /* Some packers leave the spacing after the last tile too. */
    if (room < pitch || (room % pitch != 0 && room % pitch != desc->spacing))
        return BB_FAIL(error, BB_ERROR_INVALID,
                       "the atlas's %s of %lu is not a whole number of tiles of size %lu with margin %lu "
                       "and spacing %lu",
                       side, (unsigned long)pixels, (unsigned long)desc->tile_size,
                       (unsigned long)desc->margin, (unsigned long)desc->spacing);
    *count = (uint32_t)(room / pitch);
    return BB_OK;
}

static void halve_coverage(const coverage *cells, size_t size, coverage *half) {
    for (size_t y = 0; y < size; y += 2)
        for (size_t x = 0; x < size; x += 2, half++) {
            *half = (coverage){0};
            for (size_t corner = 0; corner < 4; corner++) {
                const coverage *cell = &cells[(y + corner / 2) * size + x + corner % 2];
                for (int c = 0; c < 3; c++) half->colour[c] += cell->colour[c];
                half->opacity += cell->opacity;
            }
        }
}

/* Weighting by opacity keeps the hidden colour of clear texels, often black, out of the mips. */
static void make_mips(const bb_texture_set *set, uint32_t layer, coverage *cells) {
    const uint8_t *texels = bb_set_texels(set, BB_ALBEDO_HEIGHT, 0, layer);
    for (size_t i = 0; i < (size_t)set->size * set->size; i++) {
        cells[i].opacity = texels[4 * i + 3];
        for (size_t c = 0; c < 3; c++)
            cells[i].colour[c] = cells[i].opacity * (float)set->srgb.to_linear[texels[4 * i + c]];
    }
    for (uint32_t level = 1; level < set->mip_count; level++) {
        const size_t size = set->size >> level;
        const float area = (float)(1u << 2 * level);
        halve_coverage(cells, 2 * size, cells + 4 * size * size);
        cells += 4 * size * size;
        uint8_t *out = bb_set_texels(set, BB_ALBEDO_HEIGHT, level, layer);
        for (size_t i = 0; i < size * size; i++) {
            const float scale = cells[i].opacity > 0 ? 1 / cells[i].opacity : 0;
            for (size_t c = 0; c < 3; c++) {
                const float linear = cells[i].colour[c] * scale + 0.5f;
                out[4 * i + c] = set->srgb.from_linear[(uint32_t)linear];
            }
            const float opacity = cells[i].opacity / area + 0.5f;
            out[4 * i + 3] = (uint8_t)opacity;
        }
    }
}

/* A clear texel takes the colour of the next mip, so that filtering draws no dark fringe. */
static void colour_clear_texels(const bb_texture_set *set, uint32_t layer) {
    for (uint32_t level = set->mip_count - 1; level-- > 0;) {
        const size_t size = set->size >> level;
        const uint8_t *coarse = bb_set_texels(set, BB_ALBEDO_HEIGHT, level + 1, layer);
        uint8_t *texel = bb_set_texels(set, BB_ALBEDO_HEIGHT, level, layer);
        for (size_t y = 0; y < size; y++)
            for (size_t x = 0; x < size; x++, texel += 4)
                if (texel[3] == 0) memcpy(texel, coarse + 4 * (y / 2 * (size / 2) + x / 2), 3);
    }
}

static void cut_tiles(const bb_image *atlas, const bb_atlas_desc *desc, uint32_t columns, coverage *cells,
                      bb_texture_set *set) {
    const size_t size = desc->tile_size, pitch = size + desc->spacing;
    for (uint32_t layer = 0; layer < set->layer_count; layer++) {
        const size_t left = desc->margin + layer % columns * pitch,
                     top = desc->margin + layer / columns * pitch;
        uint8_t *texels = bb_set_texels(set, BB_ALBEDO_HEIGHT, 0, layer);
        for (size_t y = 0; y < size; y++)
            bb_expand_pixels(atlas, (top + y) * atlas->width + left, size, texels + y * size * 4);
        make_mips(set, layer, cells);
        colour_clear_texels(set, layer);
        set->layers[layer].is_built = true;
    }
}

bb_result bb_cut_atlas(const bb_image *atlas, const bb_atlas_desc *desc, bb_texture_set **set,
                       bb_error *error) {
    BB_REQUIRE(atlas, error);
    BB_REQUIRE(desc, error);
    BB_REQUIRE(set, error);
    BB_TRY(bb_check_image(atlas, "atlas", error));
    BB_TRY(BB_CHECK_RESERVED(desc, "desc", error));
    BB_TRY(bb_check_texture_size("desc.tile_size", desc->tile_size, error));
    uint32_t columns = 0, rows = 0;
    BB_TRY(count_tiles(desc, "width", atlas->width, &columns, error));
    BB_TRY(count_tiles(desc, "height", atlas->height, &rows, error));
    const uint32_t count = desc->tile_count ? desc->tile_count : columns * rows;
    BB_TRY(bb_check_range("desc.tile_count", count, 0, columns * rows, error));
    if (count > BB_MAX_TEXTURES)
        return BB_FAIL(error, BB_ERROR_LIMIT, "the atlas gives %lu tiles, and the limit is %d",
                       (unsigned long)count, BB_MAX_TEXTURES);

    bb_texture_set *made = NULL;
    BB_TRY(bb_set_allocate(&desc->allocator, desc->tile_size, count, 1, &made, error));
    coverage *cells = bb_allocate(&made->allocator, (size_t)made->size * made->size * 4 / 3, sizeof *cells);
    if (!cells) return bb_set_hand_over(made, BB_OUT_OF_MEMORY(error), set);
    cut_tiles(atlas, desc, columns, cells, made);
    bb_release(&made->allocator, cells);
    *set = made;
    return BB_OK;
}
