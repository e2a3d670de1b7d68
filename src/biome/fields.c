/* The one table of every definition's fields. */
#include "base/compiler.h"

#include <biomeblend/fields.h>
#include <biomeblend/stamps.h>
#include <biomeblend/zones.h>

/* NOLINTBEGIN(bugprone-sizeof-expression,bugprone-integer-division): array lengths come from sizes. */
#define MEMBER(owner, member, element_size)                                                                  \
    .name = #member, .offset = offsetof(owner, member), .size = (element_size),                              \
    .count = sizeof(((owner *)0)->member) / (element_size)
#define NUMBER(kind, element, owner, member, low, high, fallback, text)                                      \
    {                                                                                                        \
        MEMBER(owner, member, sizeof(element)), .type = (kind), .min = (low), .max = (high),                 \
                                                .default_value = (fallback), .description = (text)           \
    }
#define FLOAT(...) NUMBER(BB_FIELD_FLOAT, float, __VA_ARGS__)
#define DOUBLE(...) NUMBER(BB_FIELD_DOUBLE, double, __VA_ARGS__)
#define UINT(...) NUMBER(BB_FIELD_UINT, uint32_t, __VA_ARGS__)
#define BOOL(owner, member, text) NUMBER(BB_FIELD_BOOL, uint32_t, owner, member, 0, 1, 0, text)
#define COORDINATE(owner, member)                                                                            \
    DOUBLE(owner, member, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, 0, "World units.")
#define LIST(owner, member, length, element, structure, low, high, text)                                     \
    {                                                                                                        \
        .name = #member, .offset = offsetof(owner, member), .size = sizeof(element), .count = 1,             \
        .type = BB_FIELD_LIST, .members = (structure), .length_offset = offsetof(owner, length),             \
        .min = (low), .max = (high), .flags = BB_FIELD_REQUIRED, .description = (text)                       \
    }
#define CHOICE(owner, member, names, field_flags, text)                                                      \
    {                                                                                                        \
        MEMBER(owner, member, sizeof(uint32_t)), .type = BB_FIELD_CHOICE, .max = BB_COUNT_OF(names) - 1,     \
                                                 .flags = (field_flags), .choices = (names),                 \
                                                 .description = (text)                                       \
    }
#define STRING(owner, member, length, field_flags, text)                                                     \
    {                                                                                                        \
        MEMBER(owner, member, sizeof(char *)), .type = BB_FIELD_STRING, .max = (length),                     \
                                               .flags = (field_flags), .description = (text)                 \
    }
#define STRUCT(owner, member, element, structure, field_flags, text)                                         \
    {                                                                                                        \
        MEMBER(owner, member, sizeof(element)), .type = BB_FIELD_STRUCT, .members = (structure),             \
                                                .flags = (field_flags), .description = (text)                \
    }

enum { ID_LENGTH = 255, PATH_LENGTH = 4095 };

#define NAME_FIELDS(owner, id_text)                                                                          \
    STRING(owner, id, ID_LENGTH, BB_FIELD_REQUIRED, id_text),                                                \
        STRING(owner, name, ID_LENGTH, 0, "The name to display.")
#define TEXTURE_FIELDS(owner)                                                                                \
    STRING(owner, texture_id, ID_LENGTH, BB_FIELD_REQUIRED, "The texture's id in the registry."),            \
        STRING(owner, path, PATH_LENGTH, 0, "The texture's file. A built-in texture needs none.")
#define MATERIAL_FIELDS(owner)                                                                               \
    TEXTURE_FIELDS(owner),                                                                                   \
        FLOAT(owner, tint, 0, 1, 1, "Linear red, green and blue that multiply the texture."),                \
        FLOAT(owner, scale, 0.001, 1e5, 4, "World units that one repeat of the texture spans."),             \
        FLOAT(owner, glow, 0, 100, 0, "Light given off, as a multiple of the colour.")
#define VARIANT_FIELD(owner)                                                                                 \
    STRUCT(owner, variant, bb_variant_def, BB_STRUCT_VARIANT, BB_FIELD_OPTIONAL,                             \
           "A second texture that replaces the first in patches.")

static const char *const algorithm_names[] = {"fbm", "ridged", "billow", "caldera", "perlin", "simplex"};

static const bb_field noise_fields[] = {
    CHOICE(bb_noise_def, algorithm, algorithm_names, 0, "The character of the noise."),
    FLOAT(bb_noise_def, frequency, 1e-7, 1000, 0.01, "Cycles a world unit in the first octave."),
    UINT(bb_noise_def, octaves, 1, BB_MAX_OCTAVES, 4, "Layers of ever finer detail."),
    FLOAT(bb_noise_def, height_scale, 0, 1e6, 1,
          "World units from the lowest possible ground to the highest."),
    FLOAT(bb_noise_def, exponent, 0.05, 16, 1, "Above 1 sharpens peaks, below 1 broadens them."),
    FLOAT(bb_noise_def, warp_strength, 0, 16, 0, "Wavelengths by which further noise displaces the sample."),
    FLOAT(bb_noise_def, lacunarity, 1, 4, 2, "Each octave's frequency over the one before."),
    FLOAT(bb_noise_def, gain, 0.01, 1, 0.5, "Each octave's amplitude over the one before."),
};

static const bb_field variant_fields[] = {
    TEXTURE_FIELDS(bb_variant_def),
    FLOAT(bb_variant_def, frequency, 1e-7, 1000, 0.3, "Cycles a world unit in the noise of the patches."),
};

static const char *const rule_mode_names[] = {"off", "restrict", "force"};

#define RULE_FIELDS(low, high, unit)                                                                         \
    CHOICE(bb_rule_def, mode, rule_mode_names, BB_FIELD_REQUIRED,                                            \
           "Whether the layer keeps to the range, or covers the others there."),                             \
        FLOAT(bb_rule_def, min, low, high, low, unit ": where the range starts."),                           \
        FLOAT(bb_rule_def, max, low, high, high, unit ": where the range ends."),                            \
        FLOAT(bb_rule_def, fade, 0, high, 0, unit " outside the range across which the rule fades out.")

static const bb_field slope_rule_fields[] = {RULE_FIELDS(0, 90, "Degrees")};
static const bb_field height_rule_fields[] = {RULE_FIELDS(-1e6, 1e6, "World units")};

static const bb_field layer_fields[] = {
    MATERIAL_FIELDS(bb_layer_def),
    STRUCT(bb_layer_def, noise, bb_noise_def, BB_STRUCT_NOISE, 0, "Where the layer is strong."),
    FLOAT(bb_layer_def, coverage, -1, 1, 0,
          "Added to the noise: 0.5 dominates, and below 0 is a rare accent."),
    VARIANT_FIELD(bb_layer_def),
    STRUCT(bb_layer_def, slope_rule, bb_rule_def, BB_STRUCT_SLOPE_RULE, BB_FIELD_OPTIONAL,
           "Ties the layer to a range of slopes."),
    STRUCT(bb_layer_def, height_rule, bb_rule_def, BB_STRUCT_HEIGHT_RULE, BB_FIELD_OPTIONAL,
           "Ties the layer to a range of heights."),
};

static const bb_field biome_fields[] = {
    NAME_FIELDS(bb_biome_def, "Names the biome and seeds its noise."),
    FLOAT(bb_biome_def, base_height, -1e6, 1e6, 0, "World units: the height of the lowest possible ground."),
    STRUCT(bb_biome_def, noise, bb_noise_def, BB_STRUCT_NOISE, 0, "The height of the ground."),
    STRUCT(bb_biome_def, layers, bb_layer_def, BB_STRUCT_LAYER, BB_FIELD_REQUIRED, "The ground's materials."),
};

static const bb_field zone_layer_fields[] = {
    MATERIAL_FIELDS(bb_zone_layer_def),
    VARIANT_FIELD(bb_zone_layer_def),
};

static const bb_field zone_fields[] = {
    NAME_FIELDS(bb_zone_def, "Names the zone."),
    STRUCT(bb_zone_def, layers, bb_zone_layer_def, BB_STRUCT_ZONE_LAYER, BB_FIELD_OPTIONAL,
           "The material that replaces each layer's own, if any."),
};

#define CLIMATE_FIELDS(climate, text)                                                                        \
    FLOAT(bb_world_biome, min_##climate, -1, 1, -1, "The lowest " text " that the biome lives at."),         \
        FLOAT(bb_world_biome, max_##climate, -1, 1, 1, "The highest " text " that the biome lives at.")

static const bb_field world_biome_fields[] = {
    STRING(bb_world_biome, biome_id, ID_LENGTH, BB_FIELD_REQUIRED, "A registered biome."),
    CLIMATE_FIELDS(temperature, "temperature"),
    CLIMATE_FIELDS(moisture, "moisture"),
    CLIMATE_FIELDS(continent, "continental height"),
};

static const bb_field world_fields[] = {
    NAME_FIELDS(bb_world_def, "Names the world and seeds its climate."),
    FLOAT(bb_world_def, blend_width, 2, 1e5, 64, "World units across which one biome gives way to the next."),
    FLOAT(bb_world_def, border_roughness, 0, 1, 0.35, "Blend widths by which noise bends the borders."),
    BOOL(bb_world_def, has_sea, "Whether water stands over all ground below the sea level."),
    FLOAT(bb_world_def, sea_level, -1e6, 1e6, 0, "World units."),
    STRUCT(bb_world_def, temperature, bb_noise_def, BB_STRUCT_NOISE, 0, "The noise of temperature."),
    STRUCT(bb_world_def, moisture, bb_noise_def, BB_STRUCT_NOISE, 0, "The noise of moisture."),
    STRUCT(bb_world_def, continent, bb_noise_def, BB_STRUCT_NOISE, 0, "The noise of continental height."),
    LIST(bb_world_def, biomes, biome_count, bb_world_biome, BB_STRUCT_WORLD_BIOME, 1, BB_MAX_WORLD_BIOMES,
         "The biomes and their climates."),
};

static const char *const shape_names[] = {"rectangle", "round"};

static const bb_field stamp_fields[] = {
    STRING(bb_stamp, zone, ID_LENGTH, 0, "The zone to apply, if any."),
    CHOICE(bb_stamp, shape, shape_names, 0, "The outline."),
    COORDINATE(bb_stamp, center_x),
    COORDINATE(bb_stamp, center_z),
    FLOAT(bb_stamp, size_x, 0, 1e6, 0, "World units from edge to edge."),
    FLOAT(bb_stamp, size_z, 0, 1e6, 0, "World units from edge to edge."),
    FLOAT(bb_stamp, angle, -360, 360, 0, "Degrees that turn the stamp's x axis toward z."),
    FLOAT(bb_stamp, fade, 0, 1e6, 0, "World units around the edge across which the stamp fades out."),
    FLOAT(bb_stamp, leveling, 0, 1, 0, "How far the ground moves to the stamp's height."),
    FLOAT(bb_stamp, height, -1e6, 1e6, 0, "World units."),
};

static const bb_field spline_point_fields[] = {
    COORDINATE(bb_spline_point, x),
    COORDINATE(bb_spline_point, z),
    FLOAT(bb_spline_point, height, -1e6, 1e6, 0,
          "World units above the ground, unless the spline's heights are absolute."),
};

static const bb_field spline_fields[] = {
    STRING(bb_spline, zone, ID_LENGTH, 0, "The zone to apply, if any."),
    FLOAT(bb_spline, width, 0, 1e4, 4, "World units from edge to edge."),
    FLOAT(bb_spline, fade, 0, 1e4, 4, "World units on each side across which the spline fades out."),
    FLOAT(bb_spline, leveling, 0, 1, 0, "How far the ground moves to the curve's height."),
    BOOL(bb_spline, has_absolute_heights, "Whether the points give heights outright, not above the ground."),
    LIST(bb_spline, points, point_count, bb_spline_point, BB_STRUCT_SPLINE_POINT, 2, BB_MAX_SPLINE_POINTS,
         "The places that the curve goes through."),
};

/* NOLINTEND(bugprone-sizeof-expression,bugprone-integer-division) */

#define TABLE(fields)                                                                                        \
    { fields, BB_COUNT_OF(fields) }

static const struct {
    const bb_field *fields;
    uint32_t count;
} tables[] = {
    [BB_STRUCT_BIOME] = TABLE(biome_fields),
    [BB_STRUCT_LAYER] = TABLE(layer_fields),
    [BB_STRUCT_NOISE] = TABLE(noise_fields),
    [BB_STRUCT_VARIANT] = TABLE(variant_fields),
    [BB_STRUCT_ZONE] = TABLE(zone_fields),
    [BB_STRUCT_ZONE_LAYER] = TABLE(zone_layer_fields),
    [BB_STRUCT_STAMP] = TABLE(stamp_fields),
    [BB_STRUCT_SLOPE_RULE] = TABLE(slope_rule_fields),
    [BB_STRUCT_HEIGHT_RULE] = TABLE(height_rule_fields),
    [BB_STRUCT_WORLD] = TABLE(world_fields),
    [BB_STRUCT_WORLD_BIOME] = TABLE(world_biome_fields),
    [BB_STRUCT_SPLINE] = TABLE(spline_fields),
    [BB_STRUCT_SPLINE_POINT] = TABLE(spline_point_fields),
};

const bb_field *bb_get_fields(uint32_t structure, uint32_t *count) {
    const uint32_t index = structure < BB_COUNT_OF(tables) ? structure : 0;
    if (count) *count = tables[index].count;
    return tables[index].fields;
}
