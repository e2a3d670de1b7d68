#include "voxel/mesher.h"

#include "base/error.h"
#include "voxel/output.h"
#include "voxel/rows.h"

/* Shorter rows fill no vector, so they are copied into rows of this many blocks. */
enum { SHORTEST_ROW = 16, CACHE_LINE = 64 };

/* Enough for a chunk full of caves. A larger mesh that may not fit the host's buffers is made twice. */
enum { HELD_QUADS_A_ROW = 8 };

typedef struct mesher {
    uint32_t fast_axis; /* The host's axis whose blocks lie side by side. */
    bb_rows rows;       /* Its grid has x swapped for `fast_axis`. */
    bb_faces faces;
    uint8_t *padded_ids; /* Room for that copy. */
    uint64_t *quads;     /* Room for `quad_room`, and a batch more. */
    size_t quad_room;
    uint32_t group_quads[BB_OPACITY_COUNT][BB_FACE_COUNT];
} mesher;

/* Hands out scratch memory, or only measures it while `base` is NULL. */
typedef struct arena {
    uint8_t *base;
    size_t used;
} arena;

static void *take(arena *memory, size_t count, size_t item_size) {
    void *items = memory->base ? memory->base + memory->used : NULL;
    memory->used += BB_ROUND_UP(count * item_size, CACHE_LINE);
    return items;
}

/* The odd margins also keep the arrays from falling on the same cache sets. */
static uint64_t *take_masks(arena *memory, size_t row_count) {
    take(memory, BB_MARGIN_ROWS + 4 * BB_ROW_GROUP, sizeof(uint64_t));
    return take(memory, row_count + BB_LAYER_ROWS + BB_ROW_GROUP, sizeof(uint64_t));
}

static void lay_out(arena *memory, const uint32_t size[BB_AXIS_COUNT], mesher *work) {
    bb_rows *rows = &work->rows;
    bb_faces *faces = &work->faces;
    const size_t row_count = (size_t)BB_LAYER_ROWS * size[BB_AXIS_Y];
    uint64_t **const masks[] = {&rows->blocks[0], &rows->blocks[1], &rows->blocks[2],  &rows->same[0],
                                &rows->same[1],   &rows->same[2],   &faces->anchors,   &faces->runs,
                                &faces->links_y,  &faces->links_z,  &faces->even_wide, &faces->even_high};
    for (size_t i = 0; i < BB_COUNT_OF(masks); i++) *masks[i] = take_masks(memory, row_count);
    rows->inner = take(memory, BB_LAYER_ROWS, sizeof *rows->inner);
    faces->anchor_rows = take(memory, size[BB_AXIS_Y], sizeof *faces->anchor_rows);
    const size_t batch = BB_BATCH_QUADS + size[BB_AXIS_X] * size[BB_AXIS_Z];
    faces->cells = take(memory, batch, sizeof *faces->cells);
    for (size_t i = 0; i < 2; i++) faces->growing[i] = take(memory, batch, sizeof(uint32_t));
    work->quad_room = (size_t)HELD_QUADS_A_ROW * size[BB_AXIS_Y] * size[BB_AXIS_Z];
    work->quads = take(memory, work->quad_room + batch, sizeof *work->quads);
    const size_t short_rows = size[BB_AXIS_X] < SHORTEST_ROW ? size[BB_AXIS_Y] * size[BB_AXIS_Z] : 0;
    work->padded_ids = take(memory, short_rows, SHORTEST_ROW * sizeof(uint16_t));
}

/* The mesher's axis for one of the host's, or the other way round. */
static uint32_t swapped_axis(uint32_t axis, uint32_t fast_axis) {
    return axis == fast_axis ? BB_AXIS_X : axis == BB_AXIS_X ? fast_axis : axis;
}

/* Enough for any strides. */
static size_t scratch_bytes(const uint32_t chunk_size[BB_AXIS_COUNT]) {
    size_t most = 0;
    for (uint32_t fast_axis = 0; fast_axis < BB_AXIS_COUNT; fast_axis++) {
        uint32_t size[BB_AXIS_COUNT];
        for (uint32_t axis = 0; axis < BB_AXIS_COUNT; axis++)
            size[axis] = chunk_size[swapped_axis(axis, fast_axis)] + 2;
        arena memory = {0};
        mesher unused;
        lay_out(&memory, size, &unused);
        most = BB_MAX(most, memory.used);
    }
    return most + CACHE_LINE;
}

static bb_block_mesh_size size_for(uint64_t quad_count, uint64_t scratch) {
    return (bb_block_mesh_size){.quad_count = quad_count,
                                .vertex_count = 4 * quad_count,
                                .index_count = 6 * quad_count,
                                .scratch_bytes = scratch};
}

static uint64_t most_quads(const bb_block_table *table, const uint32_t size[BB_AXIS_COUNT]) {
    const uint64_t x = size[0], y = size[1], z = size[2];
    /* Between two opaque or empty blocks, at most one face shows. */
    return table->has_see_through ? 6 * x * y * z : 3 * x * y * z + x * y + y * z + z * x;
}

bb_result bb_bound_blocks(const bb_block_table *table, const bb_block_array *blocks,
                          bb_block_mesh_size *bound, bb_error *error) {
    BB_REQUIRE(blocks, error);
    BB_REQUIRE(bound, error);
    BB_TRY(bb_check_chunk_size(blocks->size, error));
    *bound = size_for(most_quads(table, blocks->size), scratch_bytes(blocks->size));
    return BB_OK;
}

static void begin_mesher(mesher *work, const bb_block_grid *grid, const bb_block_mesh_buffers *out) {
    work->fast_axis = BB_AXIS_X;
    while (grid->strides[work->fast_axis] != grid->id_bytes) work->fast_axis++;
    work->rows.grid = *grid;
    for (uint32_t axis = 0; axis < BB_AXIS_COUNT; axis++) {
        work->rows.grid.size[axis] = grid->size[swapped_axis(axis, work->fast_axis)];
        work->rows.grid.strides[axis] = grid->strides[swapped_axis(axis, work->fast_axis)];
    }
    work->faces = (bb_faces){.merges = out->mesher == BB_MESHER_GREEDY,
                             .has_occlusion = out->flags & BB_MESH_OCCLUSION};
    arena memory = {(uint8_t *)out->scratch + (0 - (uintptr_t)out->scratch) % CACHE_LINE, 0};
    lay_out(&memory, work->rows.grid.size, work);
}

static void pad_rows(mesher *work) {
    const bb_block_grid given = work->rows.grid;
    const size_t row_bytes = (size_t)SHORTEST_ROW * given.id_bytes;
    uint8_t *to = memset(work->padded_ids, 0, row_bytes * given.size[BB_AXIS_Y] * given.size[BB_AXIS_Z]);
    work->rows.grid.ids = to;
    work->rows.grid.strides[BB_AXIS_Z] = row_bytes;
    work->rows.grid.strides[BB_AXIS_Y] = row_bytes * given.size[BB_AXIS_Z];
    for (size_t y = 0; y < given.size[BB_AXIS_Y]; y++)
        for (size_t z = 0; z < given.size[BB_AXIS_Z]; z++, to += row_bytes)
            memcpy(to, given.ids + y * given.strides[BB_AXIS_Y] + z * given.strides[BB_AXIS_Z],
                   (size_t)given.size[BB_AXIS_X] * given.id_bytes);
}

/* With the widest vectors that fit in a row. Returns an id of the host's that is not registered, or NULL. */
static const uint8_t *scan_blocks(mesher *work, const bb_block_table *table, uint32_t isa) {
    const bb_block_grid given = work->rows.grid;
    if (given.size[BB_AXIS_X] < SHORTEST_ROW) pad_rows(work);
    while (BB_KERNELS_FOR(bb_scan_kernels, isa)->least_width > BB_MAX(given.size[BB_AXIS_X], SHORTEST_ROW))
        isa = isa == BB_ISA_AVX512 ? BB_ISA_AVX2 : BB_ISA_SSE2;
    if (!BB_KERNELS_FOR(bb_scan_kernels, isa)->scan(table, &work->rows)) return NULL;
    work->rows.grid = given;
    return bb_scan_kernels_scalar.scan(table, &work->rows);
}

static bb_result refuse_block(const bb_block_grid *grid, const uint8_t *unknown, bb_error *error) {
    return BB_FAIL(error, BB_ERROR_NOT_FOUND, "blocks.ids[%llu] is %lu, which is not a registered block",
                   (unsigned long long)(unknown - grid->ids) / grid->id_bytes,
                   (unsigned long)bb_read_block_id(unknown, grid->id_bytes));
}

/* Exchanges the bits under `mask` with those `distance` above them. */
static uint64_t swap_bits(uint64_t word, uint64_t mask, uint32_t distance) {
    const uint64_t change = (word ^ word >> distance) & mask;
    return word ^ change ^ change << distance;
}

/* Turns quads from the mesher's axes to the host's, where they look along `face`. */
static void restore_axes(const mesher *work, uint32_t face, uint64_t *quads, uint32_t count) {
    const uint32_t fast_axis = work->fast_axis;
    const bool is_turned =
        swapped_axis(bb_width_axis(work->faces.face / 2), fast_axis) != bb_width_axis(face / 2);
    const uint64_t width = is_turned ? (uint64_t)63 << BB_QUAD_WIDTH_BIT : 0;
    const uint64_t corner_1 = is_turned ? (uint64_t)3 << (BB_QUAD_OCCLUSION_BIT + 2) : 0;
    const uint64_t face_change = (uint64_t)(face ^ work->faces.face) << BB_QUAD_FACE_BIT;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t moved = swap_bits(quads[i], 63, bb_place_bit(fast_axis)) ^ face_change;
        quads[i] = swap_bits(swap_bits(moved, width, BB_QUAD_AXIS_BITS), corner_1, 2);
    }
}

/* Makes the quads of one group, which follow `total` others, and returns the new total. They go to `output`.
 * Without one they are held in the scratch memory, for as long as it has room. */
static size_t mesh_group(mesher *work, uint32_t isa, uint32_t face, size_t total, bb_quad_output *output) {
    bb_row_span left = work->rows.spans[work->faces.opacity];
    if (left.begin == left.end) return total;
    work->faces.face = 2 * swapped_axis(face / 2, work->fast_axis) + face % 2;
    BB_KERNELS_FOR(bb_merge_kernels, isa)->find_anchors(&work->rows, &work->faces);
    while (left.begin < left.end) {
        uint64_t *quads = work->quads + (output ? 0 : BB_MIN(total, work->quad_room));
        const uint32_t count =
            BB_KERNELS_FOR(bb_quad_kernels, isa)->make_quads(&work->rows, &work->faces, &left, quads);
        if (work->fast_axis != BB_AXIS_X) restore_axes(work, face, quads, count);
        if (output) bb_output_quads(output, quads, count, face);
        total += count;
    }
    return total;
}

/* Returns the number of quads. */
static size_t mesh_groups(mesher *work, uint32_t isa, bb_quad_output *output) {
    size_t total = 0;
    for (uint32_t opacity = 0; opacity < BB_OPACITY_COUNT; opacity++)
        for (uint32_t face = 0; face < BB_FACE_COUNT; face++) {
            const size_t before = total;
            work->faces.opacity = opacity;
            total = mesh_group(work, isa, face, total, output);
            work->group_quads[opacity][face] = (uint32_t)(total - before);
        }
    return total;
}

static void output_held_quads(const mesher *work, bb_quad_output *output) {
    const uint64_t *quads = work->quads;
    for (uint32_t opacity = 0; opacity < BB_OPACITY_COUNT; opacity++)
        for (uint32_t face = 0; face < BB_FACE_COUNT; face++) {
            const uint32_t count = work->group_quads[opacity][face];
            if (count > 0) bb_output_quads(output, quads, count, face);
            quads += count;
        }
}

bb_result bb_mesh_blocks(const bb_block_table *table, uint32_t isa, const bb_block_array *blocks,
                         const bb_block_mesh_buffers *out, bb_block_mesh_size *size, bb_error *error) {
    BB_REQUIRE(size, error);
    bb_block_grid grid;
    bb_quad_output output;
    BB_TRY(bb_resolve_block_array(blocks, &grid, error));
    BB_TRY(bb_begin_quad_output(&output, table, isa, grid.id_bytes, out, error));
    const size_t scratch = scratch_bytes(blocks->size);
    if (!out->scratch || out->scratch_bytes < scratch)
        return BB_FAIL(error, BB_ERROR_TOO_SMALL, "scratch has %llu bytes, but this size of chunk needs %llu",
                       (unsigned long long)(out->scratch ? out->scratch_bytes : 0),
                       (unsigned long long)scratch);
    mesher work;
    begin_mesher(&work, &grid, out);
    const uint8_t *unknown = scan_blocks(&work, table, isa);
    if (unknown) return refuse_block(&grid, unknown, error);

    /* Nothing is written until it is certain that all will fit. */
    const bool must_fit = output.room >= most_quads(table, blocks->size);
    const size_t count = mesh_groups(&work, isa, must_fit ? &output : NULL);
    *size = size_for(count, scratch);
    memcpy(size->group_quads, work.group_quads, sizeof work.group_quads);
    if (must_fit) return BB_OK;
    BB_TRY(bb_check_quad_room(&output, count, error));
    if (count <= work.quad_room)
        output_held_quads(&work, &output);
    else
        mesh_groups(&work, isa, &output);
    return BB_OK;
}
