/* Biomes: their definitions, the registry of presets, the active clone, and tiers. */
#ifndef BIOMEBLEND_BIOME_H
#define BIOMEBLEND_BIOME_H

#include <biomeblend/noise.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BB_LAYER_COUNT 4
/* Biome and zone ids that one context can hold, together. */
#define BB_MAX_DEFINITIONS 4096
#define BB_MAX_TIERS 4096

/* Ids and names are UTF-8 of at most 255 bytes, and paths of at most 4095, without control
 * characters. An optional string may be NULL or empty; getters give NULL. */

/* A second texture that replaces its layer's own on half of the ground, in patches. */
typedef struct bb_variant_def {
    const char *texture_id; /* Default: the layer has no variant. */
    const char *path;       /* Optional. */
    float frequency;        /* Of the patches, in cycles a world unit, 1e-7 to 1000. Default 0.3. */
    uint32_t reserved[5];
} bb_variant_def;

enum {
    BB_RULE_OFF = 0,
    BB_RULE_RESTRICT = 1, /* The layer appears only within the range. */
    BB_RULE_FORCE = 2     /* The layer covers the others within the range, and is as usual outside it. */
};

/* Ties a layer to a range of slopes, in degrees from 0 to 90, or of heights, in world units from -1e6 to
 * 1e6. A slope is the rise to one unit further along x and along z. Two forcing rules force where both hold.
 */
typedef struct bb_rule_def {
    uint32_t mode; /* BB_RULE_*. */
    float min;
    float max;  /* At least `min`. */
    float fade; /* How far outside the range it fades out, in the same unit. 0 is a hard edge. */
    uint32_t reserved[4];
} bb_rule_def;

typedef struct bb_layer_def {
    const char *texture_id; /* Required. It joins the texture registry if it is new. */
    const char *path;       /* Optional: the texture's file. The core only passes it on. */
    float tint[3];          /* Linear r, g, b that multiply the texture, 0 to 1. */
    float coverage;         /* -1 to 1, added to the noise. 0.5 dominates; below 0 is a rare accent. */
    float scale;            /* World units that one repeat of the texture spans, 0.001 to 1e5. Default 4. */
    float glow;             /* Light given off, as a multiple of the colour, 0 to 100. */
    bb_noise_def noise;
    bb_variant_def variant;
    bb_rule_def slope_rule;
    bb_rule_def height_rule;
    uint64_t reserved[8];
} bb_layer_def;

typedef struct bb_biome_def {
    const char *id;     /* Required. It seeds the noise, so another id gives other terrain. */
    const char *name;   /* Optional, for display. */
    bb_noise_def noise; /* The height. */
    bb_layer_def layers[BB_LAYER_COUNT];
    float base_height; /* World units, -1e6 to 1e6. */
    uint32_t reserved[31];
} bb_biome_def;

/* Checks a definition by itself, as registering it would. Threads: any. */
BB_API bb_result bb_validate_biome(const bb_biome_def *def, bb_error *error);

/* Adds a preset, or replaces the one of the same id. The active biome is a clone, and stays as it is.
 * Two definitions may not give one texture id different paths. Threads: exclusive. */
BB_API bb_result bb_register_biome(bb_context *context, const bb_biome_def *def, bb_error *error);

/* Registers the built-in biomes, zones and worlds that docs/biomes.md lists. An id that is registered
 * already keeps its definition. Threads: exclusive. */
BB_API bb_result bb_register_builtin_biomes(bb_context *context, bb_error *error);

/* The number of presets, or 0 for NULL. Threads: shared. */
BB_API uint32_t bb_get_biome_count(const bb_context *context);

/* A preset's id, in the order of registration, or NULL past the end. Threads: shared. */
BB_API const char *bb_get_biome_id(const bb_context *context, uint32_t index);

/* Reads a preset back, with its defaults filled in. Threads: shared. */
BB_API bb_result bb_get_biome(const bb_context *context, const char *id, bb_biome_def *def, bb_error *error);

/* Makes a clone of a registered biome or world active, dropping any edits to the last one. Threads:
 * exclusive. */
BB_API bb_result bb_load_preset(bb_context *context, const char *id, bb_error *error);

/* Reads the active biome, with its defaults filled in; BB_ERROR_NOT_FOUND if a world is active.
 * Threads: shared. */
BB_API bb_result bb_get_active_biome(const bb_context *context, bb_biome_def *def, bb_error *error);

/* Makes a definition active, and leaves the presets alone. Threads: exclusive. */
BB_API bb_result bb_set_active_biome(bb_context *context, const bb_biome_def *def, bb_error *error);

/* The biome of a range of game levels. A new context has hollows for levels 1 to 10 and verdant-deep
 * for 11 to 20. */
typedef struct bb_tier {
    const char *biome_id;
    int32_t first_level;
    int32_t last_level; /* Included; at least first_level. */
    uint32_t reserved[4];
} bb_tier;

/* Replaces the table with 1 to BB_MAX_TIERS tiers of registered biomes or worlds, whose ranges do not
 * overlap. Threads: exclusive. */
BB_API bb_result bb_set_tiers(bb_context *context, const bb_tier *tiers, uint32_t count, bb_error *error);

/* The number of tiers, or 0 for NULL. Threads: shared. */
BB_API uint32_t bb_get_tier_count(const bb_context *context);

/* Threads: shared. */
BB_API bb_result bb_get_tier(const bb_context *context, uint32_t index, bb_tier *tier, bb_error *error);

/* The biome id of the tier that holds `level`, or else of the first tier, ready for bb_load_preset.
 * NULL for a NULL context. Threads: shared. */
BB_API const char *bb_get_level_biome(const bb_context *context, int32_t level);

/* How a biome's layers divide the ground. */
typedef struct bb_coverage {
    float wins[BB_LAYER_COUNT];        /* The share of ground where the layer has the greatest weight. */
    float mean_weight[BB_LAYER_COUNT]; /* 0 to 1. */
    float muddy; /* The share of ground where no layer has half of the weight. Over 0.5 looks muddy. */
    uint32_t reserved[7];
} bb_coverage;

/* Measures a definition, registered or not, under the context's seed. A NULL `grid` takes 65,536
 * samples across many wavelengths. Zones and rules play no part. Threads: shared. */
BB_API bb_result bb_measure_coverage(const bb_context *context, const bb_biome_def *def, const bb_grid *grid,
                                     bb_coverage *coverage, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
