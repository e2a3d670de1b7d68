/* The public calls on textures and materials. */
#include "base/error.h"
#include "biome/validate.h"
#include "terrain/state.h"

static bb_result register_texture(bb_state *draft, const void *argument, bb_error *error) {
    const bb_texture *texture = argument;
    uint32_t index;
    return bb_catalog_add_texture(&draft->allocator, &draft->catalog, texture->id, texture->path, &index,
                                  error);
}

bb_result bb_register_texture(bb_context *context, const char *id, const char *path, uint32_t *index,
                              bb_error *error) {
    BB_REQUIRE(context, error);
    BB_TRY(bb_check_id("id", id, error));
    BB_TRY(bb_check_path("path", path, error));
    /* Looked up first, because the edit may free `id`. */
    uint32_t position = context->state->catalog.texture_count;
    bb_catalog_find_texture(&context->state->catalog, id, &position, NULL);
    BB_TRY(bb_apply_edit(context, register_texture,
                         &(bb_texture){.id = id, .path = path && *path ? path : NULL}, error));
    if (index) *index = position;
    return BB_OK;
}

bb_result bb_find_texture(const bb_context *context, const char *id, uint32_t *index, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(id, error);
    BB_REQUIRE(index, error);
    return bb_catalog_find_texture(&context->state->catalog, id, index, error);
}

uint32_t bb_get_texture_count(const bb_context *context) {
    return context ? context->state->catalog.texture_count : 0;
}

bb_result bb_get_texture(const bb_context *context, uint32_t index, bb_texture *texture, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(texture, error);
    const bb_catalog *catalog = &context->state->catalog;
    BB_TRY(bb_check_index("texture", index, catalog->texture_count, error));
    *texture =
        (bb_texture){.id = catalog->textures[index]->id, .path = bb_catalog_texture_path(catalog, index)};
    return BB_OK;
}

uint32_t bb_get_material_count(const bb_context *context) {
    return context ? context->state->catalog.owner_count * BB_LAYER_COUNT : 0;
}

bb_result bb_get_material(const bb_context *context, uint32_t index, bb_material *material, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(material, error);
    BB_TRY(bb_check_index("material", index, bb_get_material_count(context), error));
    *material = *bb_catalog_material(&context->state->catalog, index);
    return BB_OK;
}
