/* A patch is a batch of samples that is small enough to evaluate on the stack. A plane holds one value
 * for each of them, row after row, padded with harmless numbers to whole vectors. */
#ifndef BB_NOISE_PATCH_H
#define BB_NOISE_PATCH_H

#include "base/compiler.h"
#include "base/isa.h"

#include <biomeblend/samples.h>
#include <stdbool.h>

/* The most columns or rows in a grid patch. */
#define BB_PATCH_MAX_SIDE 80u
/* The most samples in a patch of points. */
#define BB_PATCH_MAX_POINTS 128u

typedef struct bb_patch {
    /* A grid's columns and rows, in rising order; or each point's coordinates. Both arrays go on with
     * finite numbers for BB_MAX_LANES past their ends. */
    const double *x, *z;
    uint32_t width;
    uint32_t height; /* 1 for points. */
    bool is_grid;
    double reach; /* No coordinate is larger in magnitude. */
} bb_patch;

static inline uint32_t bb_patch_count(const bb_patch *patch) { return patch->width * patch->height; }

/* Floats from one plane to the next. */
static inline uint32_t bb_plane_span(uint32_t count) { return BB_ROUND_UP(count, BB_MAX_LANES); }

/* Floats that evaluating a field takes: its plane, and one more whose rows are padded. */
static inline uint32_t bb_patch_room(const bb_patch *patch) {
    return bb_plane_span(bb_patch_count(patch)) + bb_plane_span(patch->width) * patch->height + BB_MAX_LANES;
}

/* Part of a patch. For points, `row` is 0 and `height` is 1. */
static inline bb_patch bb_patch_part(const bb_patch *patch, uint32_t column, uint32_t row, uint32_t width,
                                     uint32_t height) {
    return (bb_patch){
        patch->x + column, patch->z + (patch->is_grid ? row : column), width, height, patch->is_grid,
        patch->reach};
}

/* The smallest rectangle around the samples. */
bb_area bb_patch_area(const bb_patch *patch);

/* Enough for a 65 x 33 patch's four layers and two variants, or a 35 x 35 patch's blended heights. */
#define BB_GRID_WORKSPACE_FLOATS 13312u
/* Queries, whose own frames are deep, sample only points. */
#define BB_POINT_WORKSPACE_FLOATS (48u * BB_PATCH_MAX_POINTS)

typedef struct bb_workspace {
    _Alignas(64) float floats[BB_GRID_WORKSPACE_FLOATS];
} bb_workspace;

typedef struct bb_point_workspace {
    _Alignas(64) float floats[BB_POINT_WORKSPACE_FLOATS];
} bb_point_workspace;

/* Takes the plane at `*unused`, the start of what is left of a workspace. */
static inline float *bb_take_plane(float **unused, const bb_patch *patch) {
    float *plane = *unused;
    *unused += bb_plane_span(bb_patch_count(patch));
    return plane;
}

/* Pads a plane with its last sample. */
static inline void bb_pad_plane(float *plane, uint32_t count) {
    for (uint32_t i = count; i % BB_MAX_LANES != 0; i++)
        bb_put_integer(plane + i, bb_get_integer(plane + count - 1));
}

/* The most rows of `width` for which `planes` planes fit in `room` floats, with room to evaluate the last. */
static inline uint32_t bb_rows_that_fit(uint32_t width, uint32_t planes, uint32_t room) {
    return (room - (planes + 1) * BB_MAX_LANES) / (planes * width + bb_plane_span(width));
}

#endif
