/* Local changes to the ground: stamps, splines and rasters. Each lies over all earlier ones, and stays
 * whichever biome or world is active.
 *
 * Each call that adds one gives `id`, a number for bb_remove_stamp, and `changed`, the area outside which
 * no height or material changes; either may be NULL. Normals and palettes look further, so rebuild the
 * chunks that come within a step of that area: their own, their coarsest neighbour's, or their
 * normal_spacing, whichever is greatest. */
#ifndef BIOMEBLEND_STAMPS_H
#define BIOMEBLEND_STAMPS_H

#include <biomeblend/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Stamps, rasters and the short straight pieces of splines that one context can hold, together. */
#define BB_MAX_STAMPS 4000000
#define BB_MAX_SPLINE_POINTS 65536

enum {
    BB_SHAPE_RECTANGLE = 0,
    BB_SHAPE_ROUND = 1 /* A circle, or a strip with round ends if the sizes differ. */
};

/* It has its full effect inside its shape, and fades out across `fade` around it. */
typedef struct bb_stamp {
    double center_x;  /* World units, -1e9 to 1e9. */
    double center_z;  /* World units, -1e9 to 1e9. */
    const char *zone; /* A registered zone. Default: the materials stay. */
    void *reserved_pointer;
    float size_x;   /* World units from edge to edge, 0 to 1e6. */
    float size_z;   /* World units from edge to edge, 0 to 1e6. */
    float fade;     /* World units, 0 (a hard edge) to 1e6. */
    uint32_t shape; /* BB_SHAPE_*. */
    float angle;    /* Degrees that turn its x axis toward z, -360 to 360. */
    float leveling; /* How far the ground moves to `height`, 0 to 1. */
    float height;   /* World units, -1e6 to 1e6. */
    uint32_t reserved[13];
} bb_stamp;

/* Threads: exclusive. */
BB_API bb_result bb_add_stamp(bb_context *context, const bb_stamp *stamp, uint64_t *id, bb_area *changed,
                              bb_error *error);

typedef struct bb_spline_point {
    double x;     /* World units, -1e9 to 1e9. */
    double z;     /* World units, -1e9 to 1e9. */
    float height; /* World units, -1e6 to 1e6: above the ground, or absolute if the spline says so. */
    uint32_t reserved[3];
} bb_spline_point;

/* A road or a path: a smooth curve through its points. */
typedef struct bb_spline {
    const bb_spline_point *points;
    const char *zone;     /* A registered zone. Default: the materials stay. */
    uint32_t point_count; /* 2 to BB_MAX_SPLINE_POINTS. */
    float width;          /* World units from edge to edge, 0 to 1e4. */
    float fade;           /* World units on each side, 0 (a hard edge) to 1e4. */
    float leveling;       /* How far the ground moves to the curve's height, 0 to 1. */
    /* 0: the curve follows the ground as it is when the spline is added, with its bumps smoothed out.
     * 1: the points' heights are absolute. */
    uint32_t has_absolute_heights;
    uint32_t reserved[11];
} bb_spline;

/* Threads: exclusive. */
BB_API bb_result bb_add_spline(bb_context *context, const bb_spline *spline, uint64_t *id, bb_area *changed,
                               bb_error *error);

enum {
    BB_RASTER_REPLACE = 0, /* Values are heights, -1e6 to 1e6. */
    BB_RASTER_OFFSET = 1,  /* Values are added to the heights, -1e6 to 1e6. */
    BB_RASTER_PAINT = 2    /* Values are the strength of `zone`, 0 to 1. */
};

/* Value (i, j) lies at origin + (i, j) * cell_size, with a smooth curve between values. The edge values
 * go on outward while the raster fades out. An offset raster without a fade stops just short of its last row
 * and column, so that tiles which share their edges add up once. */
typedef struct bb_raster {
    double origin_x;     /* World units, -1e9 to 1e9. */
    double origin_z;     /* World units, -1e9 to 1e9. */
    double cell_size;    /* World units, 1e-3 to 1e6. Default 1. */
    const float *values; /* count_x * count_z of them, x running fastest. */
    const char *zone;    /* A registered zone, for BB_RASTER_PAINT only. */
    uint32_t count_x;    /* 1 to BB_MAX_RASTER_SIDE. */
    uint32_t count_z;    /* 1 to BB_MAX_RASTER_SIDE. */
    uint32_t mode;       /* BB_RASTER_*. */
    float fade;          /* World units, 0 (a hard edge) to 1e6. */
    uint64_t reserved[6];
} bb_raster;

/* Threads: exclusive. */
BB_API bb_result bb_add_raster(bb_context *context, const bb_raster *raster, uint64_t *id, bb_area *changed,
                               bb_error *error);

/* Removes a stamp, a spline or a raster. Threads: exclusive. */
BB_API bb_result bb_remove_stamp(bb_context *context, uint64_t id, bb_area *changed, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
