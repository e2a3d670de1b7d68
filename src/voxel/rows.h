/* A chunk as bit masks, and the kernels that make and merge them.
 *
 * A row is the blocks along x at one y and z, border included, and bit x of its masks is block x. Row
 * 64 * y + z of each array belongs to it, so a neighbour along y or z is a fixed distance away, and a
 * block's cell, 64 * row + x, is its place in a quad. Here x is whichever of the host's axes has a
 * stride of 1. */
#ifndef BB_VOXEL_ROWS_H
#define BB_VOXEL_ROWS_H

#include "base/isa.h"
#include "voxel/blocks.h"

enum {
    BB_LAYER_ROWS = 64,
    /* The most rows in a vector. */
    BB_ROW_GROUP = 8,
    BB_MARGIN_ROWS = 3 * BB_LAYER_ROWS,
    /* Quads are made in batches of whole layers, which end once they have this many. */
    BB_BATCH_QUADS = 512
};

/* Where the fields of a bb_quad start, taken as one word. */
enum {
    BB_QUAD_AXIS_BITS = 6,
    BB_QUAD_WIDTH_BIT = 18,
    BB_QUAD_HEIGHT_BIT = 24,
    BB_QUAD_BLOCK_BIT = 32,
    BB_QUAD_OCCLUSION_BIT = 48,
    BB_QUAD_FACE_BIT = 56
};

static inline uint32_t bb_place_bit(uint32_t axis) {
    return axis == BB_AXIS_X ? 0 : axis == BB_AXIS_Z ? 6 : 12;
}

static inline uint32_t bb_width_axis(uint32_t normal) { return normal == BB_AXIS_X ? BB_AXIS_Z : BB_AXIS_X; }
static inline uint32_t bb_height_axis(uint32_t normal) { return normal == BB_AXIS_Y ? BB_AXIS_Z : BB_AXIS_Y; }

/* Whole layers of rows. */
typedef struct bb_row_span {
    uint32_t begin, end;
} bb_row_span;

/* Arrays may be read from BB_MARGIN_ROWS before their first to a layer after their last. */
typedef struct bb_rows {
    bb_block_grid grid;
    bb_row_span spans[BB_OPACITY_COUNT]; /* No face of that opacity shows outside. */
    /* The blocks of each opacity. The opaque ones are known for a layer around every span. */
    uint64_t *blocks[BB_OPACITY_COUNT];
    uint64_t *same[BB_AXIS_COUNT]; /* The next block along that axis has the same id. */
    uint64_t *inner;               /* One layer: the blocks that are not in the border. */
    /* Deep ground is one kind of stone and its caves. The layers before this row hold only air and that
     * opaque id, and all but the last of them have no `same`. */
    uint32_t bedrock_end, bedrock_id;
} bb_rows;

typedef struct bb_scan_kernels {
    uint32_t least_width; /* Of a row. A shorter one must be followed by air up to this. */
    /* Fills in the spans, and the masks within a layer of them. Returns an id that is not registered, or
     * NULL if all are. */
    const uint8_t *(*scan)(const bb_block_table *table, bb_rows *rows);
} bb_scan_kernels;

/* The faces of one opacity and direction on their way to quads. A quad's anchor is its last face
 * along both sides. */
typedef struct bb_faces {
    uint32_t opacity, face;
    bool merges, has_occlusion;
    /* Masks by row. */
    uint64_t *anchors;
    uint64_t *links_y, *links_z;     /* The quad goes on into the next row along that axis. */
    uint64_t *even_wide, *even_high; /* Faces whose occlusion is constant along that side. */
    uint64_t *runs;                  /* Working state of the merge. */
    uint64_t *anchor_rows;           /* By layer, a bit for each row with an anchor. */
    /* Room for a batch. */
    uint32_t *cells;      /* Of each quad's anchor. */
    uint32_t *growing[2]; /* Quads that have yet to find their far side. */
} bb_faces;

typedef struct bb_merge_kernels {
    /* Decides every merge. */
    void (*find_anchors)(const bb_rows *rows, const bb_faces *faces);
} bb_merge_kernels;

typedef struct bb_quad_kernels {
    /* Takes a batch off the start of `left`, and returns how many quads it gave. */
    uint32_t (*make_quads)(const bb_rows *rows, const bb_faces *faces, bb_row_span *left, uint64_t *quads);
} bb_quad_kernels;

BB_DECLARE_KERNELS(bb_scan_kernels);
BB_DECLARE_KERNELS(bb_merge_kernels);
BB_DECLARE_KERNELS(bb_quad_kernels);

#endif
