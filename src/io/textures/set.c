#include "io/textures/set.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

#define DEFAULT_SIZE 1024

bb_result bb_check_texture_size(const char *name, uint32_t size, bb_error *error) {
    if (size >= 1 && size <= BB_MAX_TEXTURE_SIZE && (size & (size - 1)) == 0) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "%s is %lu, must be a power of two from 1 to %d", name,
                   (unsigned long)size, BB_MAX_TEXTURE_SIZE);
}

bb_result bb_set_allocate(const bb_allocator *allocator, uint32_t size, uint32_t layer_count,
                          uint32_t array_count, bb_texture_set **set, bb_error *error) {
    bb_allocator heap;
    BB_TRY(bb_resolve_allocator(allocator, &heap, error));
    bb_texture_set *made = bb_allocate(&heap, 1, sizeof *made);
    if (!made) return BB_OUT_OF_MEMORY(error);
    *made = (bb_texture_set){.allocator = heap,
                             .size = size,
                             .mip_count = bb_count_mips(size),
                             .layer_count = layer_count,
                             .array_count = array_count};
    bb_srgb_init(&made->srgb);

    size_t layer_bytes = 0;
    for (uint32_t level = 0; level < made->mip_count; level++) layer_bytes += bb_level_bytes(size, level);
    made->layers = bb_allocate(&heap, layer_count, sizeof *made->layers);
    if (made->layers) memset(made->layers, 0, layer_count * sizeof *made->layers);
    made->arrays[0] = bb_allocate(&heap, (size_t)layer_count * array_count, layer_bytes);
    if (!made->layers || !made->arrays[0]) {
        bb_texture_set_destroy(made);
        return BB_FAIL(error, BB_ERROR_NO_MEMORY, "out of memory for %lu textures of size %lu",
                       (unsigned long)layer_count, (unsigned long)size);
    }
    if (array_count > 1) made->arrays[1] = made->arrays[0] + layer_count * layer_bytes;
    *set = made;
    return BB_OK;
}

void bb_texture_set_destroy(bb_texture_set *set) {
    if (!set) return;
    for (uint32_t i = 0; set->layers && i < set->layer_count; i++) {
        bb_release(&set->allocator, set->layers[i].id);
        bb_release(&set->allocator, set->layers[i].path);
    }
    bb_release(&set->allocator, set->layers);
    bb_release(&set->allocator, set->arrays[0]);
    bb_release(&set->allocator, set->asset_root);
    bb_release(&set->allocator, set);
}

bb_result bb_set_hand_over(bb_texture_set *made, bb_result result, bb_texture_set **set) {
    if (result == BB_OK)
        *set = made;
    else
        bb_texture_set_destroy(made);
    return result;
}

static bb_result copy_text(const bb_texture_set *set, const char *text, char **copy, bb_error *error) {
    if (!text || !*text) return BB_OK;
    const size_t size = strlen(text) + 1;
    *copy = bb_duplicate(&set->allocator, text, size, size, 1);
    return *copy ? BB_OK : BB_OUT_OF_MEMORY(error);
}

bb_result bb_set_name_layer(bb_texture_set *set, uint32_t layer, const char *id, const char *path,
                            bb_error *error) {
    BB_TRY(copy_text(set, id, &set->layers[layer].id, error));
    return copy_text(set, path, &set->layers[layer].path, error);
}

static bool same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

static void reuse_layers(bb_texture_set *set, const bb_context *context, const bb_texture_set *source) {
    for (uint32_t from = 0; from < source->layer_count; from++) {
        const bb_set_layer *old = &source->layers[from];
        uint32_t to = 0;
        if (!old->is_built || !old->id || bb_find_texture(context, old->id, &to, NULL) != BB_OK) continue;
        if (!same_text(old->path, set->layers[to].path)) continue;
        for (uint32_t array = 0; array < set->array_count; array++)
            for (uint32_t level = 0; level < set->mip_count; level++)
                memcpy(bb_set_texels(set, array, level, to), bb_set_texels(source, array, level, from),
                       bb_level_bytes(set->size, level));
        set->layers[to].is_built = true;
    }
}

static bb_result follow_registry(bb_texture_set *set, const bb_context *context,
                                 const bb_texture_set_desc *desc, bb_error *error) {
    BB_TRY(copy_text(set, desc->asset_root, &set->asset_root, error));
    for (uint32_t i = 0; i < set->layer_count; i++) {
        bb_texture texture = {0};
        BB_TRY(bb_get_texture(context, i, &texture, error));
        BB_TRY(bb_set_name_layer(set, i, texture.id, texture.path, error));
    }
    if (desc->reuse && desc->reuse->size == set->size) reuse_layers(set, context, desc->reuse);
    return BB_OK;
}

bb_result bb_texture_set_create(const bb_context *context, const bb_texture_set_desc *desc,
                                bb_texture_set **set, bb_error *error) {
    static const bb_texture_set_desc defaults = {0};
    BB_REQUIRE(context, error);
    BB_REQUIRE(set, error);
    if (!desc) desc = &defaults;
    BB_TRY(BB_CHECK_RESERVED(desc, "desc", error));
    const uint32_t size = desc->size ? desc->size : desc->reuse ? desc->reuse->size : DEFAULT_SIZE;
    BB_TRY(bb_check_texture_size("desc.size", size, error));
    const uint32_t count = bb_get_texture_count(context);
    if (count == 0)
        return BB_FAIL(error, BB_ERROR_NOT_FOUND, "the context has no textures; register a biome first");

    bb_texture_set *made = NULL;
    BB_TRY(bb_set_allocate(&desc->allocator, size, count, 2, &made, error));
    return bb_set_hand_over(made, follow_registry(made, context, desc, error), set);
}

uint32_t bb_get_texture_layer_count(const bb_texture_set *set) { return set ? set->layer_count : 0; }

bb_result bb_get_texture_layer(const bb_texture_set *set, uint32_t layer, bb_texture_layer *info,
                               bb_error *error) {
    BB_REQUIRE(set, error);
    BB_REQUIRE(info, error);
    BB_TRY(bb_check_index("layer", layer, set->layer_count, error));
    const bb_set_layer *held = &set->layers[layer];
    *info = (bb_texture_layer){.id = held->id, .path = held->path, .is_built = held->is_built};
    return BB_OK;
}

bb_result bb_set_check_buildable(const bb_texture_set *set, uint32_t layer, bb_error *error) {
    BB_REQUIRE(set, error);
    if (set->array_count < 2)
        return BB_FAIL(error, BB_ERROR_INVALID, "the set holds the tiles of an atlas; cut the atlas again");
    return bb_check_index("layer", layer, set->layer_count, error);
}

bb_result bb_set_check_built(const bb_texture_set *set, bb_error *error) {
    for (uint32_t i = 0; i < set->layer_count; i++)
        if (!set->layers[i].is_built)
            return BB_FAIL(error, BB_ERROR_INVALID, "layer %lu, texture \"%s\", is not built",
                           (unsigned long)i, set->layers[i].id);
    return BB_OK;
}

bb_result bb_get_texture_arrays(const bb_texture_set *set, bb_texture_arrays *arrays, bb_error *error) {
    BB_REQUIRE(set, error);
    BB_REQUIRE(arrays, error);
    BB_TRY(bb_set_check_built(set, error));
    *arrays = (bb_texture_arrays){.albedo_height = set->arrays[BB_ALBEDO_HEIGHT],
                                  .normal_roughness = set->arrays[BB_NORMAL_ROUGHNESS],
                                  .size = set->size,
                                  .layer_count = set->layer_count,
                                  .mip_count = set->mip_count};
    return BB_OK;
}
