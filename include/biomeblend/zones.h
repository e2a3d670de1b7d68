/* Zones, which swap the materials of chosen layers and keep the weights. To cover a whole fill, name
 * the zone in its bb_grid or bb_points; stamps.h puts one on part of the ground. */
#ifndef BIOMEBLEND_ZONES_H
#define BIOMEBLEND_ZONES_H

#include <biomeblend/biome.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The members mean what they do in bb_layer_def. */
typedef struct bb_zone_layer_def {
    const char *texture_id; /* Default: the zone leaves this layer alone. */
    const char *path;
    bb_variant_def variant;
    float tint[3];
    float scale;
    float glow;
    uint32_t reserved[9];
} bb_zone_layer_def;

typedef struct bb_zone_def {
    const char *id;   /* Required. Zones and biomes have separate ids. */
    const char *name; /* Optional, for display. */
    bb_zone_layer_def layers[BB_LAYER_COUNT];
    uint64_t reserved[8];
} bb_zone_def;

/* Adds a zone, or replaces the one of the same id wherever it is used. Threads: exclusive. */
BB_API bb_result bb_register_zone(bb_context *context, const bb_zone_def *def, bb_error *error);

/* The number of zones, or 0 for NULL. Threads: shared. */
BB_API uint32_t bb_get_zone_count(const bb_context *context);

/* A zone's id, in the order of registration, or NULL past the end. Threads: shared. */
BB_API const char *bb_get_zone_id(const bb_context *context, uint32_t index);

/* Reads a zone back, with its defaults filled in. Threads: shared. */
BB_API bb_result bb_get_zone(const bb_context *context, const char *id, bb_zone_def *def, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
