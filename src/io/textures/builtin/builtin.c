#include "io/textures/builtin/builtin.h"

#include "base/error.h"
#include "base/hash.h"

#include <string.h>

static const struct {
    const char *id;
    uint8_t colour[3];
} recipes[] = {
    {"grass_1", {124, 137, 93}}, {"grass_2", {135, 138, 95}},   {"dry_grass_1", {160, 150, 125}},
    {"rock_1", {160, 158, 155}}, {"rock_2", {160, 160, 162}},   {"stone_1", {165, 163, 160}},
    {"sand_1", {180, 170, 160}}, {"dirt_1", {145, 138, 130}},   {"moss_1", {130, 140, 110}},
    {"snow_1", {230, 233, 238}}, {"seabed_1", {165, 160, 145}}, {"gravel_1", {145, 142, 138}},
};

const char *bb_builtin_texture_id(uint32_t index) {
    return index < BB_COUNT_OF(recipes) ? recipes[index].id : NULL;
}

static const char *recipe_id(const void *list, uint32_t index) { return (void)list, recipes[index].id; }

bb_result bb_find_builtin_texture(const char *id, uint32_t *index, bb_error *error) {
    for (*index = 0; *index < BB_COUNT_OF(recipes); ++*index)
        if (strcmp(id, recipes[*index].id) == 0) return BB_OK;
    bb_error_unknown(error, "built-in texture", id, recipe_id, NULL, BB_COUNT_OF(recipes));
    bb_error_prefix(error, "a texture has no path: ");
    return BB_ERROR_NOT_FOUND;
}

bb_result bb_build_builtin_texture(uint32_t index, bb_texture_set *set, uint32_t layer, bb_error *error) {
    uint8_t pixels[64 * 64][3];
    for (uint32_t i = 0; i < BB_COUNT_OF(pixels); i++)
        for (int c = 0; c < 3; c++)
            pixels[i][c] = (uint8_t)(recipes[index].colour[c] - 16 + bb_hash_combine(index, i) % 32);
    const bb_image albedo = {.pixels = pixels, .width = 64, .height = 64, .channels = 3, .bits = 8};
    return bb_set_texture_layer(set, layer, &(bb_texture_maps){.albedo = &albedo}, error);
}
