#include "biome/definition.h"

#include "base/error.h"
#include "base/hash.h"
#include "biome/validate.h"

#include <string.h>

/* Each noise of a definition has its own seed. Layers add their number to these. */
enum { SEED_HEIGHT = 0, SEED_LAYER = 16, SEED_VARIANT = 32, SEED_BLEND = 48, SEED_ZONE = 256 };

static uint64_t field_seed(uint64_t world_seed, const char *id, uint32_t field) {
    return bb_hash_combine(bb_hash_combine(world_seed, bb_hash_text(id)), field);
}

/* What biome layers and zone layers have in common. */
typedef struct layer_look {
    const char *texture_id, *path;
    const float *tint;
    float scale, glow;
    const bb_variant_def *variant;
} layer_look;

#define LOOK_OF(layer)                                                                                       \
    ((layer_look){(layer).texture_id, (layer).path, (layer).tint, (layer).scale, (layer).glow,               \
                  &(layer).variant})

static void list_textures(layer_look look, bb_texture_use uses[BB_TEXTURES_PER_LAYER]) {
    uses[0] = (bb_texture_use){look.texture_id, look.path, 0};
    uses[1] = (bb_texture_use){look.variant->texture_id, look.variant->path, 0};
}

static bb_result check_paths_agree(const bb_texture_use uses[BB_TEXTURE_USES], bb_error *error) {
    for (uint32_t i = 0; i < BB_TEXTURE_USES; i++)
        for (uint32_t j = 0; uses[i].path && j < i; j++)
            if (uses[j].path && strcmp(uses[i].id, uses[j].id) == 0 &&
                strcmp(uses[i].path, uses[j].path) != 0)
                return BB_FAIL(error, BB_ERROR_INVALID,
                               "layers[%lu]%s.path differs from layers[%lu]%s.path, but both are for texture "
                               "\"%s\"; give one of them another texture id",
                               (unsigned long)i / 2, i % 2 ? ".variant" : "", (unsigned long)j / 2,
                               j % 2 ? ".variant" : "", uses[i].id);
    return BB_OK;
}

bb_result bb_resolve_biome(const bb_biome_def *def, bb_biome_def *resolved, bb_error *error) {
    BB_REQUIRE(def, error);
    *resolved = *def;
    BB_TRY(bb_resolve_struct(BB_STRUCT_BIOME, resolved, sizeof *resolved, "", error));
    bb_texture_use uses[BB_TEXTURE_USES];
    for (size_t i = 0; i < BB_LAYER_COUNT; i++) {
        const bb_layer_def *layer = &resolved->layers[i];
        list_textures(LOOK_OF(*layer), uses + i * BB_TEXTURES_PER_LAYER);
        BB_TRY_IN(bb_check_order("min", layer->slope_rule.min, "max", layer->slope_rule.max, error), error,
                  "layers[%d].slope_rule.", (int)i);
        BB_TRY_IN(bb_check_order("min", layer->height_rule.min, "max", layer->height_rule.max, error), error,
                  "layers[%d].height_rule.", (int)i);
    }
    return check_paths_agree(uses, error);
}

bb_result bb_validate_biome(const bb_biome_def *def, bb_error *error) {
    bb_biome_def resolved;
    return bb_resolve_biome(def, &resolved, error);
}

static void compile_material(bb_definition *definition, uint32_t layer, layer_look look,
                             uint64_t world_seed) {
    const uint32_t field = layer + (definition->is_zone ? SEED_ZONE : 0);
    bb_material *material = &definition->materials[layer];
    *material = (bb_material){
        .owner_id = definition->id,
        .texture_id = look.texture_id ? look.texture_id : "",
        .layer = layer,
        .flags = (definition->is_zone ? BB_MATERIAL_ZONE : 0u) | (look.texture_id ? 0u : BB_MATERIAL_UNUSED),
        .tint = {bb_flush_tiny(look.tint[0]), bb_flush_tiny(look.tint[1]), bb_flush_tiny(look.tint[2])},
        .scale = look.texture_id ? look.scale : 1.0f,
        .glow = look.glow,
        .blend_seed = (uint32_t)field_seed(world_seed, definition->id, SEED_BLEND + field)};
    list_textures(look, definition->textures + (size_t)layer * BB_TEXTURES_PER_LAYER);
    if (!look.variant->texture_id) return;

    bb_noise_field *noise = &definition->variants[layer];
    bb_compile_sign_noise(noise, look.variant->frequency,
                          field_seed(world_seed, definition->id, SEED_VARIANT + field));
    material->flags |= BB_MATERIAL_VARIANT;
    material->variant_frequency = look.variant->frequency;
    material->variant_offset[0] = (float)(noise->octaves.origin_x[0] - BB_LATTICE_BIAS);
    material->variant_offset[1] = (float)(noise->octaves.origin_z[0] - BB_LATTICE_BIAS);
    material->variant_seed = noise->octaves.seed[0];
}

/* Copies a resolved biome or zone, with its strings behind it. */
static bb_definition *allocate_definition(const bb_allocator *allocator, uint32_t structure,
                                          const void *source, size_t size) {
    bb_definition *definition =
        bb_allocate(allocator, 1, sizeof *definition + bb_measure_strings(structure, source));
    if (!definition) return NULL;
    memset(definition, 0, sizeof *definition);
    bb_ref_init(&definition->references);
    memcpy(&definition->source, source, size);
    bb_keep_strings(structure, &definition->source, (char *)(definition + 1));
    definition->is_zone = structure == BB_STRUCT_ZONE;
    definition->id = definition->is_zone ? definition->source.zone.id : definition->source.biome.id;
    definition->id_hash = bb_hash_text(definition->id);
    return definition;
}

void bb_compile_layer(bb_noise_field *field, const bb_biome_def *def, uint32_t layer, uint64_t world_seed) {
    bb_compile_noise(field, &def->layers[layer].noise, field_seed(world_seed, def->id, SEED_LAYER + layer),
                     def->layers[layer].coverage - 1.0f, 2.0f);
}

static float standing(const bb_layer_def *layer) {
    const bool is_restricted =
        layer->slope_rule.mode == BB_RULE_RESTRICT || layer->height_rule.mode == BB_RULE_RESTRICT;
    return bb_flush_tiny(layer->coverage) - (is_restricted ? 4.0f : 0.0f);
}

uint32_t bb_strongest_layer(const bb_biome_def *def) {
    uint32_t strongest = 0;
    for (uint32_t i = 1; i < BB_LAYER_COUNT; i++)
        if (standing(&def->layers[i]) > standing(&def->layers[strongest])) strongest = i;
    return strongest;
}

bb_result bb_define_biome(const bb_allocator *allocator, uint64_t world_seed, const bb_biome_def *def,
                          bb_definition **definition, bb_error *error) {
    bb_biome_def resolved;
    BB_TRY(bb_resolve_biome(def, &resolved, error));
    bb_definition *biome = allocate_definition(allocator, BB_STRUCT_BIOME, &resolved, sizeof resolved);
    if (!biome) return BB_OUT_OF_MEMORY(error);
    const bb_biome_def *source = &biome->source.biome;
    const float span = bb_flush_tiny(source->noise.height_scale);
    biome->lowest = bb_flush_tiny(source->base_height);
    biome->highest = biome->lowest + span;
    bb_compile_noise(&biome->height, &source->noise, field_seed(world_seed, biome->id, SEED_HEIGHT),
                     biome->lowest, span);
    biome->strongest_layer = bb_strongest_layer(source);
    for (uint32_t i = 0; i < BB_LAYER_COUNT; i++) {
        bb_compile_layer(&biome->layers[i], source, i, world_seed);
        biome->has_slope_rules |= source->layers[i].slope_rule.mode != BB_RULE_OFF;
        biome->has_rules |= biome->has_slope_rules || source->layers[i].height_rule.mode != BB_RULE_OFF;
        compile_material(biome, i, LOOK_OF(source->layers[i]), world_seed);
    }
    *definition = biome;
    return BB_OK;
}

bb_result bb_define_zone(const bb_allocator *allocator, uint64_t world_seed, const bb_zone_def *def,
                         bb_definition **definition, bb_error *error) {
    BB_REQUIRE(def, error);
    bb_zone_def resolved = *def;
    BB_TRY(bb_resolve_struct(BB_STRUCT_ZONE, &resolved, sizeof resolved, "", error));
    bb_definition *zone = allocate_definition(allocator, BB_STRUCT_ZONE, &resolved, sizeof resolved);
    if (!zone) return BB_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < BB_LAYER_COUNT; i++)
        compile_material(zone, i, LOOK_OF(zone->source.zone.layers[i]), world_seed);
    const bb_result result = check_paths_agree(zone->textures, error);
    if (result == BB_OK)
        *definition = zone;
    else
        bb_definition_release(allocator, zone);
    return result;
}

bb_definition *bb_definition_retain(bb_definition *definition) {
    if (definition) bb_ref_retain(&definition->references);
    return definition;
}

void bb_definition_release(const bb_allocator *allocator, bb_definition *definition) {
    if (definition && bb_ref_drop(&definition->references)) bb_release(allocator, definition);
}
