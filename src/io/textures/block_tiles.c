/* Loading tiles, and fitting the registered blocks to them. */
#include "io/textures/block_tiles.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/file.h"
#include "io/textures/set.h"

#include <stdlib.h>
#include <string.h>

/* A tile is grey if its channels lie this close together on average, of 255. */
enum { GREY_SPREAD = 12 };

static bb_result cut_generated_atlas(const bb_allocator *given, bb_texture_set **tiles, bb_error *error) {
    enum { SIDE = BB_BLOCK_ATLAS_TILES * BB_BLOCK_ATLAS_TILES };
    bb_allocator allocator;
    BB_TRY(bb_resolve_allocator(given, &allocator, error));
    uint8_t *pixels = bb_allocate(&allocator, BB_BLOCK_ATLAS_BYTES, 1);
    if (!pixels) return BB_OUT_OF_MEMORY(error);
    const bb_image atlas = {.pixels = pixels, .width = SIDE, .height = SIDE, .channels = 4, .bits = 8};
    const bb_atlas_desc desc = {.allocator = *given, .tile_size = BB_BLOCK_ATLAS_TILES};
    bb_result result = bb_paint_block_atlas(pixels, BB_BLOCK_ATLAS_BYTES, error);
    if (result == BB_OK) result = bb_cut_atlas(&atlas, &desc, tiles, error);
    bb_release(&allocator, pixels);
    return result;
}

bb_result bb_load_block_tiles(const char *path, const bb_atlas_desc *desc, bb_texture_set **tiles,
                              bb_error *error) {
    static const bb_atlas_desc usual = {.tile_size = BB_BLOCK_ATLAS_TILES};
    BB_REQUIRE(tiles, error);
    if (!desc) desc = &usual;
    if (!path) return cut_generated_atlas(&desc->allocator, tiles, error);
    bb_image *atlas;
    BB_TRY(bb_load_image(path, &desc->allocator, &atlas, error));
    const bb_result result = bb_cut_atlas(atlas, desc, tiles, error);
    bb_image_destroy(atlas);
    if (result != BB_OK) bb_error_prefix(error, "%s: ", bb_shorten_path(path).text);
    return result;
}

bb_result bb_check_tiles(const bb_texture_arrays *tiles, bb_error *error) {
    BB_REQUIRE(tiles, error);
    BB_REQUIRE(tiles->albedo_height, error);
    BB_TRY(BB_CHECK_RESERVED(tiles, "tiles", error));
    BB_TRY(bb_check_range("tiles.layer_count", tiles->layer_count, 1, BB_MAX_TEXTURES, error));
    return bb_check_texture_size("tiles.size", tiles->size, error);
}

static bool is_colored(const bb_texture_arrays *tiles, uint32_t tile) {
    const uint8_t *texel = bb_tile_texels(tiles, tile);
    uint64_t spread = 0, opacity = 0;
    for (size_t i = 0; i < (size_t)tiles->size * tiles->size; i++, texel += 4) {
        const int high = BB_MAX(BB_MAX(texel[0], texel[1]), texel[2]);
        const int low = BB_MIN(BB_MIN(texel[0], texel[1]), texel[2]);
        spread += (uint64_t)(high - low) * texel[3];
        opacity += texel[3];
    }
    return spread > GREY_SPREAD * opacity;
}

static bb_result untint(void *user, bb_context *context, bb_error *error) {
    const bb_texture_arrays *tiles = user;
    enum { UNSEEN, GREY, COLORED };
    uint8_t kinds[BB_MAX_TEXTURES] = {UNSEEN};
    for (uint32_t id = bb_get_last_block_id(context); id > 0; id--) {
        bb_block_def block;
        if (bb_get_block(context, id, &block, NULL) != BB_OK) continue;
        const uint32_t tinted_faces = block.tinted_faces;
        for (uint32_t face = 0; face < BB_FACE_COUNT; face++) {
            const uint32_t tile = block.tiles[face];
            if (!(tinted_faces >> face & 1) || tile >= tiles->layer_count) continue;
            if (kinds[tile] == UNSEEN) kinds[tile] = is_colored(tiles, tile) ? COLORED : GREY;
            if (kinds[tile] == COLORED) block.tinted_faces &= ~(1u << face);
        }
        if (block.tinted_faces != tinted_faces) BB_TRY(bb_register_block(context, &block, error));
    }
    return BB_OK;
}

bb_result bb_untint_colored_tiles(bb_context *context, const bb_texture_arrays *tiles, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_TRY(bb_check_tiles(tiles, error));
    return bb_edit_together(context, untint, (void *)tiles, error);
}

static const char *skip_spaces(const char *text) { return text + strspn(text, " \t"); }

static const char *block_name(const void *context, uint32_t index) {
    bb_block_def block;
    return bb_get_block(context, index + 1, &block, NULL) == BB_OK ? block.name : NULL;
}

/* Reads up to the equals sign. */
static bb_result read_block(const bb_context *context, const char **text, bb_block_def *block,
                            bb_error *error) {
    const char *start = skip_spaces(*text);
    size_t length = strcspn(start, "=,");
    *text = start + length;
    while (length > 0 && skip_spaces(start + length - 1) != start + length - 1) length--;
    char name[257] = "";
    memcpy(name, start, BB_MIN(length, sizeof name - 1));
    if (**text != '=')
        return BB_FAIL(error, BB_ERROR_FORMAT, "\"%.60s\" must be NAME=TILE or NAME=TOP/SIDES/BOTTOM", name);
    for (uint32_t id = 1; id <= bb_get_last_block_id(context); id++)
        if (bb_get_block(context, id, block, NULL) == BB_OK && strcmp(block->name, name) == 0) return BB_OK;
    bb_error_unknown(error, "block", name, block_name, context, bb_get_last_block_id(context));
    return BB_ERROR_NOT_FOUND;
}

/* Reads from the equals sign up to the comma or the end. */
static bb_result read_tiles(const char **text, bb_block_def *block, bb_error *error) {
    unsigned long tiles[3];
    size_t count = 0;
    bool is_valid;
    do {
        const char *start = skip_spaces(*text + 1);
        char *end;
        tiles[count] = strtoul(start, &end, 10);
        is_valid = *start >= '0' && *start <= '9' && tiles[count++] <= BB_MAX_BLOCK_TILE;
        *text = skip_spaces(end);
    } while (is_valid && count < 3 && **text == '/');
    if (!is_valid || count == 2 || (**text && **text != ','))
        return BB_FAIL(error, BB_ERROR_FORMAT, "%s needs one tile or TOP/SIDES/BOTTOM, each from 0 to %d",
                       block->name, BB_MAX_BLOCK_TILE);
    for (uint32_t face = 0; face < BB_FACE_COUNT; face++)
        block->tiles[face] = (uint32_t)tiles[count == 1 || face == BB_FACE_POS_Y ? 0
                                             : face == BB_FACE_NEG_Y             ? 2
                                                                                 : 1];
    return BB_OK;
}

static bb_result assign(void *list, bb_context *context, bb_error *error) {
    for (const char *text = list; *skip_spaces(text); text += *text == ',') {
        bb_block_def block;
        BB_TRY(read_block(context, &text, &block, error));
        BB_TRY(read_tiles(&text, &block, error));
        BB_TRY(bb_register_block(context, &block, error));
    }
    return BB_OK;
}

bb_result bb_assign_block_tiles(bb_context *context, const char *list, bb_error *error) {
    BB_REQUIRE(list, error);
    return bb_edit_together(context, assign, (void *)list, error);
}
