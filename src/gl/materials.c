/* The material table, and the other inputs of shaders/splat.glsl.
 *
 * Shaders know positions only as floats near the eye. So each pattern's phase at an anchor near the eye is
 * worked out here in double precision, and the table is sent again when the eye leaves the anchor. */
#include "base/error.h"
#include "base/memory.h"
#include "gl/renderer.h"
#include "shaders/splat.h"

#include <math.h>
#include <string.h>

enum { ROW_LENGTH = 256, ENTRY_TEXELS = 5 };

/* World units between anchors. */
#define ANCHOR_SPACING 128.0
/* Repeats of a texture after which its hidden tiling repeats too. */
#define TILING_PERIOD 128.0
/* World units after which the broad variation repeats. */
#define VARIATION_PERIOD 4096.0

/* Five RGBA32UI texels. */
typedef struct bb_gl_material_entry {
    uint32_t blend_seed, textures, variant_seed;
    float variant_frequency;
    float tint[3], glow;
    float texture_origin[3], repeats_a_unit;
    uint32_t variant_cell[2];
    float variant_fraction[2];
    uint32_t owner, unused[3];
} bb_gl_material_entry;

typedef struct bb_gl_material_source {
    float scale, variant_offset[2];
} bb_gl_material_source;

const char *bb_gl_splat_source(void) { return bb_glsl_splat; }

/* Splits a place on a noise's lattice into its cell, modulo 2^32, and the rest. */
static uint32_t split_cell(double place, float *fraction) {
    const double cell = floor(place);
    *fraction = (float)(place - cell);
    return (uint32_t)(int64_t)cell;
}

static GLsizei row_count(const bb_gl_materials *table) {
    return (GLsizei)((table->count + ROW_LENGTH - 1) / ROW_LENGTH);
}

static GLsizei row_texels(const bb_gl_materials *table) {
    return (GLsizei)BB_MIN(table->count, ROW_LENGTH) * ENTRY_TEXELS;
}

static void anchor_entries(bb_gl_materials *table) {
    for (uint32_t i = 0; i < table->count; i++) {
        bb_gl_material_entry *entry = &table->entries[i];
        const bb_gl_material_source *source = &table->sources[i];
        for (size_t axis = 0; axis < 3; axis++)
            entry->texture_origin[axis] =
                (float)remainder(table->anchor[axis] / source->scale, TILING_PERIOD);
        for (size_t axis = 0; axis < 2; axis++)
            entry->variant_cell[axis] =
                split_cell(table->anchor[2 * axis] * entry->variant_frequency + source->variant_offset[axis],
                           &entry->variant_fraction[axis]);
    }
}

static bb_result check_material(const bb_material *material, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(material, "the material", error));
    BB_TRY(bb_check_range("texture", material->texture, 0, BB_MAX_TEXTURES - 1, error));
    for (size_t i = 0; i < 3; i++) BB_TRY(bb_check_range("tint", material->tint[i], 0, 1, error));
    BB_TRY(bb_check_range("scale", material->scale, 0.001, 1e5, error));
    BB_TRY(bb_check_range("glow", material->glow, 0, 100, error));
    if (!(material->flags & BB_MATERIAL_VARIANT)) return BB_OK;
    BB_TRY(bb_check_range("variant_texture", material->variant_texture, 0, BB_MAX_TEXTURES - 1, error));
    for (size_t i = 0; i < 2; i++)
        BB_TRY(bb_check_range("variant_offset", material->variant_offset[i], 0, 1, error));
    return bb_check_range("variant_frequency", material->variant_frequency, 0, 1000, error);
}

static bb_result enter_material(bb_gl_materials *table, uint32_t index, const bb_material *material,
                                bb_error *error) {
    bb_gl_material_entry *entry = &table->entries[index];
    bb_gl_material_source *source = &table->sources[index];
    *source = (bb_gl_material_source){.scale = 1};
    if (material->flags & BB_MATERIAL_UNUSED) return BB_OK;
    const bb_result result = check_material(material, error);
    if (result != BB_OK) {
        bb_error_prefix(error, "materials[%u]: ", index);
        return result;
    }
    *entry = (bb_gl_material_entry){.blend_seed = material->blend_seed,
                                    .textures = material->texture * 0x10001u,
                                    .tint = {material->tint[0], material->tint[1], material->tint[2]},
                                    .glow = material->glow,
                                    .repeats_a_unit = 1 / material->scale,
                                    .owner = material->owner_index};
    source->scale = material->scale;
    if (!(material->flags & BB_MATERIAL_VARIANT)) return BB_OK;
    entry->textures = material->texture | material->variant_texture << 16;
    entry->variant_seed = material->variant_seed;
    entry->variant_frequency = material->variant_frequency;
    memcpy(source->variant_offset, material->variant_offset, sizeof source->variant_offset);
    return BB_OK;
}

static bb_result upload_table(bb_gl_renderer *renderer, bb_gl_materials *table, bb_error *error) {
    const bb_gl_api *gl = &renderer->device.api;
    anchor_entries(table);
    bb_gl_state saved;
    bb_gl_borrow(&renderer->device, BB_STATE_TEXTURES, &saved);
    bb_gl_clear_errors(gl);
    const GLuint texture = bb_gl_new_texture(gl, BB_UNIT_MATERIALS, GL_NEAREST, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, row_texels(table), row_count(table), 0, GL_RGBA_INTEGER,
                   GL_UNSIGNED_INT, table->entries);
    const bb_result result = bb_gl_check_errors(gl, "the material table", error);
    bb_gl_give_back(&renderer->device, &saved);
    return bb_gl_adopt_texture(renderer, BB_UNIT_MATERIALS, texture, result);
}

/* Reads `materials`, or the context where that is NULL. */
static bb_result replace_table(bb_gl_renderer *renderer, const bb_context *context,
                               const bb_material *materials, uint32_t count, bb_error *error) {
    BB_TRY(bb_check_range("the count of materials", count, 1, BB_GL_MAX_MATERIALS, error));
    const size_t room = BB_ROUND_UP(count, ROW_LENGTH);
    bb_gl_materials table = renderer->materials;
    table.count = count;
    table.entries = bb_allocate(&renderer->allocator, room, sizeof *table.entries + sizeof *table.sources);
    if (!table.entries) return BB_OUT_OF_MEMORY(error);
    memset(table.entries, 0, room * sizeof *table.entries);
    table.sources = (bb_gl_material_source *)(table.entries + room);

    bb_result result = BB_OK;
    for (uint32_t i = 0; i < count && result == BB_OK; i++) {
        bb_material read;
        if (!materials) result = bb_get_material(context, i, &read, error);
        if (result == BB_OK) result = enter_material(&table, i, materials ? &materials[i] : &read, error);
    }
    if (result == BB_OK) result = upload_table(renderer, &table, error);
    bb_release(&renderer->allocator, result == BB_OK ? renderer->materials.entries : table.entries);
    if (result == BB_OK) renderer->materials = table;
    return result;
}

bb_result bb_gl_load_materials(bb_gl_renderer *renderer, const bb_context *context, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(context, error);
    return replace_table(renderer, context, NULL, bb_get_material_count(context), error);
}

bb_result bb_gl_set_materials(bb_gl_renderer *renderer, const bb_material *materials, uint32_t count,
                              bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(materials, error);
    return replace_table(renderer, NULL, materials, count, error);
}

static void follow_eye(bb_gl_renderer *renderer, const double eye[3]) {
    bb_gl_materials *table = &renderer->materials;
    bool is_near = true;
    for (size_t axis = 0; axis < 3; axis++)
        is_near &= fabs(eye[axis] - table->anchor[axis]) <= ANCHOR_SPACING;
    if (is_near) return;
    for (size_t axis = 0; axis < 3; axis++)
        table->anchor[axis] = round(eye[axis] / ANCHOR_SPACING) * ANCHOR_SPACING;
    anchor_entries(table);
    const bb_gl_api *gl = &renderer->device.api;
    bb_gl_bind_texture(gl, BB_UNIT_MATERIALS, renderer->textures[BB_UNIT_MATERIALS]);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, row_texels(table), row_count(table), GL_RGBA_INTEGER,
                      GL_UNSIGNED_INT, table->entries);
}

void bb_gl_aim_splat(bb_gl_renderer *renderer, const double eye[3], float params[BB_GL_SPLAT_PARAMS][4]) {
    follow_eye(renderer, eye);
    const bb_gl_settings *settings = &renderer->settings;
    const double *anchor = renderer->materials.anchor;
    struct {
        float eye[3], last_material;
        float blend_frequency, blend_strength, blend_width, blend_height;
        float blend_cell[2][2]; /* Low halves, then high halves, so that floats hold them exactly. */
        float blend_fraction[2], variation_origin[2];
        float plain_origin[3], plain_repeats_a_unit;
        float normal_strength, variation, hides_tiling, lacks_anisotropy;
    } named = {.last_material = (float)(renderer->materials.count - 1),
               .blend_frequency = settings->blend_frequency,
               .blend_strength = settings->blend_strength,
               .blend_width = settings->blend_width,
               .blend_height = settings->blend_height,
               .plain_repeats_a_unit = 1 / settings->plain_scale,
               .normal_strength = settings->normal_strength,
               .variation = settings->variation,
               .lacks_anisotropy = renderer->device.anisotropy > 1 ? 0.0f : 1.0f,
               .hides_tiling = settings->flags & BB_GL_PLAIN_TILING ? 0.0f : 1.0f};
    for (size_t axis = 0; axis < 3; axis++) {
        named.eye[axis] = (float)(eye[axis] - anchor[axis]);
        named.plain_origin[axis] = (float)remainder(anchor[axis] / settings->plain_scale, TILING_PERIOD);
    }
    for (size_t axis = 0; axis < 2; axis++) {
        const uint32_t cell =
            split_cell(anchor[2 * axis] * settings->blend_frequency, &named.blend_fraction[axis]);
        named.blend_cell[0][axis] = (float)(cell & 0xffff);
        named.blend_cell[1][axis] = (float)(cell >> 16);
        named.variation_origin[axis] = (float)remainder(anchor[2 * axis], VARIATION_PERIOD);
    }
    memset(params, 0, sizeof(float[BB_GL_SPLAT_PARAMS][4]));
    memcpy(params, &named, sizeof named);
}

bb_result bb_gl_prepare_splat(bb_gl_renderer *renderer, const double *eye, bb_gl_splat_inputs *inputs,
                              bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(eye, error);
    BB_REQUIRE(inputs, error);
    for (size_t i = 0; i < 3; i++) BB_TRY(bb_check_range("eye", eye[i], -BB_GL_REACH, BB_GL_REACH, error));
    *inputs = (bb_gl_splat_inputs){.albedo_height = renderer->textures[BB_UNIT_ALBEDO],
                                   .normal_roughness = renderer->textures[BB_UNIT_NORMALS],
                                   .material_table = renderer->textures[BB_UNIT_MATERIALS],
                                   .detail_noise = renderer->textures[BB_UNIT_NOISE]};
    bb_gl_state saved;
    bb_gl_borrow(&renderer->device, BB_STATE_TEXTURES, &saved);
    bb_gl_aim_splat(renderer, eye, inputs->splat_params);
    bb_gl_give_back(&renderer->device, &saved);
    return BB_OK;
}
