/* The one table of every definition's fields. */
#include "base/compiler.h"

#include <biomeblend/fields.h>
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
#define CHOICE(owner, member, names, text)                                                                   \
    {                                                                                                        \
        MEMBER(owner, member, sizeof(uint32_t)), .type = BB_FIELD_CHOICE, .max = BB_COUNT_OF(names) - 1,     \
                                                 .choices = (names), .description = (text)                   \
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
    CHOICE(bb_noise_def, algorithm, algorithm_names, "The character of the noise."),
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

static const bb_field layer_fields[] = {
    MATERIAL_FIELDS(bb_layer_def),
    STRUCT(bb_layer_def, noise, bb_noise_def, BB_STRUCT_NOISE, 0, "Where the layer is strong."),
    FLOAT(bb_layer_def, coverage, -1, 1, 0,
          "Added to the noise: 0.5 dominates, and below 0 is a rare accent."),
    VARIANT_FIELD(bb_layer_def),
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

static const bb_field stamp_fields[] = {
    STRING(bb_stamp, zone, ID_LENGTH, BB_FIELD_REQUIRED, "The zone to apply."),
    DOUBLE(bb_stamp, center_x, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, 0, "World units."),
    DOUBLE(bb_stamp, center_z, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, 0, "World units."),
    FLOAT(bb_stamp, size_x, 0, 1e6, 0, "World units from edge to edge."),
    FLOAT(bb_stamp, size_z, 0, 1e6, 0, "World units from edge to edge."),
    FLOAT(bb_stamp, fade, 0, 1e6, 0, "World units around the edge across which the stamp fades out."),
};

/* NOLINTEND(bugprone-sizeof-expression,bugprone-integer-division) */

#define TABLE(fields)                                                                                        \
    { fields, BB_COUNT_OF(fields) }

static const struct {
    const bb_field *fields;
    uint32_t count;
} tables[] = {
    [BB_STRUCT_BIOME] = TABLE(biome_fields), [BB_STRUCT_LAYER] = TABLE(layer_fields),
    [BB_STRUCT_NOISE] = TABLE(noise_fields), [BB_STRUCT_VARIANT] = TABLE(variant_fields),
    [BB_STRUCT_ZONE] = TABLE(zone_fields),   [BB_STRUCT_ZONE_LAYER] = TABLE(zone_layer_fields),
    [BB_STRUCT_STAMP] = TABLE(stamp_fields),
};

const bb_field *bb_get_fields(uint32_t structure, uint32_t *count) {
    const uint32_t index = structure < BB_COUNT_OF(tables) ? structure : 0;
    if (count) *count = tables[index].count;
    return tables[index].fields;
}
