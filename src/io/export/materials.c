#include "io/export/materials.h"

#include <biomeblend/world.h>
#include <stdio.h>

void bb_describe_origin(bb_json *json, const bb_context *context) {
    /* As text, since most readers hold a number in 53 bits. */
    char seed[24];
    (void)snprintf(seed, sizeof seed, "%llu", (unsigned long long)bb_get_seed(context));
    bb_json_string(json, "seed", seed);
    bb_json_number(json, "generatorVersion", bb_generator_version());
    bb_world_def world;
    if (bb_get_active_world(context, &world, NULL, NULL) != BB_OK) return;
    bb_json_string(json, "world", world.id);
    if (world.has_sea) bb_json_float(json, "seaLevel", world.sea_level);
}

static void describe_texture(bb_json *json, const bb_context *context, uint32_t index) {
    bb_texture texture;
    if (bb_get_texture(context, index, &texture, NULL) != BB_OK) return;
    bb_json_string(json, "textureId", texture.id);
    if (texture.path) bb_json_string(json, "path", texture.path);
}

void bb_describe_material(bb_json *json, const bb_context *context, const bb_material *material) {
    bb_json_string(json, material->flags & BB_MATERIAL_ZONE ? "zone" : "biome", material->owner_id);
    bb_json_number(json, "layer", material->layer);
    if (material->flags & BB_MATERIAL_UNUSED) return;
    describe_texture(json, context, material->texture);
    bb_json_floats(json, "tint", material->tint, 3);
    bb_json_float(json, "scale", material->scale);
    bb_json_float(json, "glow", material->glow);
    if (!(material->flags & BB_MATERIAL_VARIANT)) return;
    bb_json_object(json, "variant");
    describe_texture(json, context, material->variant_texture);
    bb_json_end(json);
}
