/* Where to sample the ground: on a regular grid, or at points of the host's own. */
#ifndef BIOMEBLEND_SAMPLES_H
#define BIOMEBLEND_SAMPLES_H

#include <biomeblend/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* No sample may lie further from the origin than this along x or z. */
#define BB_MAX_COORDINATE 1e9
/* The most samples in one call. */
#define BB_MAX_SAMPLES 0xffffffffu

/* Vertex (i, j) lies at x = (first_x + i) * step, z = (first_z + j) * step, and is element
 * j * count_x + i of the output. Grids that share a vertex give it the same bits. */
typedef struct bb_grid {
    int64_t first_x;       /* In vertices. */
    int64_t first_z;       /* In vertices. */
    double step;           /* World units between vertices, 1e-6 to 1e6. Default 1. */
    double normal_spacing; /* Reach of the normals' central differences, 1e-6 to 1e6. Default: step. */
    uint32_t count_x;      /* Zero gives no output. */
    uint32_t count_z;      /* Zero gives no output. */
    const char *zone;      /* A zone that covers the whole grid, beneath any stamps. Default: none. */
    void *reserved_pointer;
    uint64_t reserved[4];
} bb_grid;

/* Point i lies at x = origin_x + p[0], z = origin_z + p[2], where p is the three floats that stand
 * i * stride bytes after `positions`. They need no alignment. */
typedef struct bb_points {
    double origin_x;       /* World units. */
    double origin_z;       /* World units. */
    double normal_spacing; /* Reach of the normals' central differences, 1e-6 to 1e6. Default 1. */
    uint64_t count;        /* Zero gives no output. */
    const void *positions;
    const char *zone; /* A zone that covers every point, beneath any stamps. Default: none. */
    /* Optional: three floats for each point. With them, layers' rules go by the points' own y and normal,
     * not the terrain's. */
    const void *normals;
    void *reserved_pointer;
    uint32_t stride;        /* Bytes, at least 12. Default 12. */
    uint32_t normal_stride; /* Bytes, at least 12. Default 12. */
    uint32_t reserved[10];
} bb_points;

/* A rectangle of ground, edges included, in world units. */
typedef struct bb_area {
    double min_x;
    double min_z;
    double max_x;
    double max_z;
} bb_area;

#ifdef __cplusplus
}
#endif

#endif
