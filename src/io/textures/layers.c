/* Building a layer from its source: files, or a built-in texture. */
#include "base/error.h"
#include "io/textures/builtin/builtin.h"
#include "io/textures/companions.h"
#include "io/textures/image.h"
#include "io/textures/set.h"

enum { ALBEDO, NORMAL, HEIGHT, ROUGHNESS, MAP_COUNT };

/* A texture's files, decoded or only checked. */
typedef struct map_files {
    const bb_allocator *allocator; /* NULL to read only the headers. */
    bb_image *images[MAP_COUNT];
    bool is_green_down;
} map_files;

static bb_result read_map(const char *path, int map, map_files *files, bb_error *error) {
    return files->allocator ? bb_load_image(path, files->allocator, &files->images[map], error)
                            : bb_probe_image(path, error);
}

static bb_result read_maps(const char *asset_root, const char *path, map_files *files, bb_error *error) {
    char colour[BB_PATH_CAPACITY], other[BB_PATH_CAPACITY];
    BB_TRY(bb_join_asset_path(asset_root, path, colour, error));
    BB_TRY(read_map(colour, ALBEDO, files, error));
    const bool is_green_up = bb_find_companion(colour, BB_MAP_NORMAL_GL, other);
    files->is_green_down = !is_green_up && bb_find_companion(colour, BB_MAP_NORMAL_DX, other);
    if (is_green_up || files->is_green_down) BB_TRY(read_map(other, NORMAL, files, error));
    if (bb_find_companion(colour, BB_MAP_HEIGHT, other)) BB_TRY(read_map(other, HEIGHT, files, error));
    if (bb_find_companion(colour, BB_MAP_ROUGHNESS, other)) BB_TRY(read_map(other, ROUGHNESS, files, error));
    return BB_OK;
}

static bb_result build_from_files(bb_texture_set *set, uint32_t layer, bb_error *error) {
    map_files files = {.allocator = &set->allocator};
    bb_result result = read_maps(set->asset_root, set->layers[layer].path, &files, error);
    const bb_texture_maps maps = {.albedo = files.images[ALBEDO],
                                  .normal = files.images[NORMAL],
                                  .height = files.images[HEIGHT],
                                  .roughness = files.images[ROUGHNESS],
                                  .normal_green_down = files.is_green_down};
    if (result == BB_OK) result = bb_set_texture_layer(set, layer, &maps, error);
    for (int map = 0; map < MAP_COUNT; map++) bb_image_destroy(files.images[map]);
    return result;
}

static bb_result name_texture(const char *id, bb_result result, bb_error *error) {
    if (result != BB_OK) bb_error_prefix(error, "texture \"%s\": ", id);
    return result;
}

bb_result bb_build_texture_layer(bb_texture_set *set, uint32_t layer, bb_error *error) {
    BB_TRY(bb_set_check_buildable(set, layer, error));
    const bb_set_layer *source = &set->layers[layer];
    if (source->path) return name_texture(source->id, build_from_files(set, layer, error), error);
    uint32_t builtin = 0;
    BB_TRY(bb_find_builtin_texture(source->id, &builtin, error));
    return name_texture(source->id, bb_build_builtin_texture(builtin, set, layer, error), error);
}

bb_result bb_check_texture(const char *id, const char *path, const char *asset_root, bb_error *error) {
    BB_REQUIRE(id, error);
    uint32_t builtin = 0;
    if (!path || !*path) return bb_find_builtin_texture(id, &builtin, error);
    map_files headers = {0};
    return name_texture(id, read_maps(asset_root, path, &headers, error), error);
}

bb_result bb_load_texture_set(const bb_context *context, const bb_texture_set_desc *desc,
                              bb_texture_set **set, bb_error *error) {
    BB_REQUIRE(set, error);
    bb_texture_set *made = NULL;
    bb_result result = bb_texture_set_create(context, desc, &made, error);
    for (uint32_t i = 0; result == BB_OK && i < made->layer_count; i++)
        if (!made->layers[i].is_built) result = bb_build_texture_layer(made, i, error);
    return bb_set_hand_over(made, result, set);
}
