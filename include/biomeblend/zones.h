/* Zones, which swap the materials of chosen layers and keep the weights, and stamps, which put a zone
 * on part of the ground. To cover a whole fill, name the zone in its bb_grid or bb_points. */
#ifndef BIOMEBLEND_ZONES_H
#define BIOMEBLEND_ZONES_H

#include <biomeblend/biome.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BB_MAX_STAMPS 1000000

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

/* A rectangle under a zone. The zone is whole inside it, and fades out across `fade` around it. */
typedef struct bb_stamp {
    double center_x;  /* World units, -1e9 to 1e9. */
    double center_z;  /* World units, -1e9 to 1e9. */
    const char *zone; /* A registered zone. */
    void *reserved_pointer;
    float size_x; /* World units from edge to edge, 0 to 1e6. */
    float size_z; /* World units from edge to edge, 0 to 1e6. */
    float fade;   /* World units, 0 (a hard edge) to 1e6. */
    uint32_t reserved[17];
} bb_stamp;

/* Lays a stamp over all earlier ones. It stays whichever biome is active. `id` receives a number for
 * bb_remove_stamp, and `changed` the area to rebuild; either may be NULL. Threads: exclusive. */
BB_API bb_result bb_add_stamp(bb_context *context, const bb_stamp *stamp, uint64_t *id, bb_area *changed,
                              bb_error *error);

/* `changed`, which may be NULL, receives the area to rebuild. Threads: exclusive. */
BB_API bb_result bb_remove_stamp(bb_context *context, uint64_t id, bb_area *changed, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
