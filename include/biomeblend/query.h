/* Questions that game code asks of the ground, and places for props. None of them allocates. */
#ifndef BIOMEBLEND_QUERY_H
#define BIOMEBLEND_QUERY_H

#include <biomeblend/context.h>
#include <biomeblend/samples.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The ground at one place. */
typedef struct bb_ground {
    const char *biome_id;   /* The biome with the greatest share. */
    const char *texture_id; /* What the player sees, for footsteps: the material's texture or its variant. */
    float height;           /* World units. */
    float normal[3];
    float water_depth; /* World units of water above the ground; 0 on dry land. */
    uint32_t biome;    /* That biome's owner_index in the material table. */
    uint32_t material; /* The one that wins the depth blend, with its default constants. */
    uint32_t texture;  /* The index of `texture_id`. */
    uint32_t reserved[4];
} bb_ground;

/* Its normal has a spacing of 1. Threads: shared. */
BB_API bb_result bb_query_point(const bb_context *context, double x, double z, bb_ground *ground,
                                bb_error *error);

/* `grounds` has room for `capacity`. Far faster for each point than bb_query_point. Threads: shared. */
BB_API bb_result bb_query_points(const bb_context *context, const bb_points *points, bb_ground *grounds,
                                 uint64_t capacity, bb_error *error);

typedef struct bb_ray {
    double origin[3];    /* World units, -1e9 to 1e9. */
    double direction[3]; /* Any length but zero. */
    double max_distance; /* World units, at most 1e7 steps. Default 1e4 steps. */
    double step; /* World units between tests along the ground, 1e-3 to 1e6. Default 1. Thinner crests may be
                    missed. */
    uint64_t reserved[4];
} bb_ray;

typedef struct bb_ray_hit {
    double position[3];
    double distance; /* World units from the origin; 0 if that lies under the ground. */
    bb_ground ground;
    uint32_t is_hit; /* 0 or 1. After a miss the rest is zero. */
    uint32_t reserved[7];
} bb_ray_hit;

/* Finds where a ray first meets the ground. Water does not stop it. Threads: shared. */
BB_API bb_result bb_cast_ray(const bb_context *context, const bb_ray *ray, bb_ray_hit *hit, bb_error *error);

/* Which ground will do. All zero accepts all dry land. */
typedef struct bb_ground_filter {
    const char *biome_id;      /* Default: any biome. */
    const char *texture_id;    /* The visible material has it, as its own or its variant. Default: any. */
    const uint32_t *materials; /* The visible material is one of these. */
    void *reserved_pointer;
    uint32_t material_count; /* Default: any material. */
    float min_slope;         /* Degrees, 0 to 90. */
    float max_slope;         /* Degrees, above 0 and at most 90. Default 90. */
    float min_water_depth;   /* World units, 0 to 1e7. */
    float max_water_depth;   /* World units, min_water_depth to 1e7. */
    uint32_t reserved[7];
} bb_ground_filter;

/* The most that an area can hold at a spacing, in one call. */
#define BB_MAX_SCATTER_CELLS 0x10000000

typedef struct bb_scatter_desc {
    /* Its upper edges are left out, so areas that adjoin give each prop exactly once. */
    bb_area area;
    double spacing;   /* World units that props keep between them, 0.01 to 1e6. Default 1. */
    const char *name; /* Any text. Different names give unrelated places. */
    void *reserved_pointer;
    bb_ground_filter filter;
    float density; /* The share of places that get a prop, 1e-7 to 1. Default 1. */
    uint32_t reserved[7];
} bb_scatter_desc;

typedef struct bb_prop {
    double x;
    double z;
    uint64_t random; /* Bits of its own, for choosing its model, size and turn. */
    bb_ground ground;
} bb_prop;

/* Lists the props of an area, and sets `count`. With NULL `props`, it gives an upper bound at once.
 * A smaller capacity works if the props fit, at twice the cost. Threads: shared. */
BB_API bb_result bb_scatter(const bb_context *context, const bb_scatter_desc *desc, bb_prop *props,
                            uint64_t capacity, uint64_t *count, bb_error *error);

/* A site scores height_bonus * its height, less the spread of the heights within `radius`, less
 * distance_penalty * its distance from the area's centre. The ground must pass the filter at each of 81
 * places within `radius`. */
typedef struct bb_site_desc {
    bb_area area;
    bb_ground_filter filter;
    float radius;           /* World units that the landmark covers, 0 to 1e5. */
    float height_bonus;     /* -1000 to 1000. */
    float distance_penalty; /* 0 to 1000. */
    uint32_t reserved[9];
} bb_site_desc;

/* Searches for the best site for one landmark, on a 64 by 64 grid and then more finely around the best.
 * BB_ERROR_NOT_FOUND if no place passes. Threads: shared. */
BB_API bb_result bb_find_site(const bb_context *context, const bb_site_desc *desc, bb_prop *site,
                              bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
