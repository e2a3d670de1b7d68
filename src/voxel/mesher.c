#include "voxel/mesher.h"

#include "base/error.h"
#include "voxel/output.h"
#include "voxel/rows.h"

/* Shorter rows fill no vector, so they are copied into rows of this many blocks. */
enum { SHORTEST_ROW = 16, CACHE_LINE = 64 };

typedef struct mesher {
    uint32_t fast_axis; /* The host's axis whose blocks lie side by side. */
    bb_rows rows;       /* Its grid has x swapped for `fast_axis`. */
    bb_faces faces;
    uint8_t *padded_ids; /* Room for that copy. */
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
    uint64_t **const masks[] = {&rows->opaque,    &rows->own[0],  &rows->own[1],  &rows->own[2],
                                &rows->same[0],   &rows->same[1], &rows->same[2], &faces->anchors,
                                &faces->runs,     &faces->wider,  &faces->higher, &faces->even_wide,
                                &faces->even_high};
    for (size_t i = 0; i < BB_COUNT_OF(masks); i++) *masks[i] = take_masks(memory, row_count);
    faces->anchor_rows = take(memory, size[BB_AXIS_Y], sizeof *faces->anchor_rows);
    const size_t batch = BB_BATCH_QUADS + size[BB_AXIS_X] * size[BB_AXIS_Z];
    faces->quads = take(memory, batch, sizeof *faces->quads);
    faces->cells = take(memory, batch, sizeof *faces->cells);
    for (size_t i = 0; i < 2; i++) faces->growing[i] = take(memory, batch, sizeof(uint32_t));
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

bb_result bb_bound_blocks(const bb_block_table *table, const bb_block_array *blocks,
                          bb_block_mesh_size *bound, bb_error *error) {
    BB_REQUIRE(blocks, error);
    BB_REQUIRE(bound, error);
    BB_TRY(bb_check_chunk_size(blocks->size, error));
    const uint64_t x = blocks->size[0], y = blocks->size[1], z = blocks->size[2];
    /* Between two opaque or empty blocks, at most one face shows. */
    const uint64_t quads = table->has_see_through ? 6 * x * y * z : 3 * x * y * z + x * y + y * z + z * x;
    *bound = size_for(quads, scratch_bytes(blocks->size));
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

/* Merging looks one layer past each end of the span. */
static void clear_margins(const mesher *work) {
    const bb_faces *faces = &work->faces;
    const bb_row_span span = work->rows.spans[faces->opacity];
    uint64_t *const layers[] = {
        faces->anchors + span.begin - BB_LAYER_ROWS, faces->higher + span.begin - BB_LAYER_ROWS,
        faces->even_high + span.begin - BB_LAYER_ROWS, work->rows.own[faces->opacity] + span.end};
    for (size_t i = 0; i < BB_COUNT_OF(layers); i++) memset(layers[i], 0, BB_LAYER_ROWS * sizeof(uint64_t));
}

/* Exchanges the bits under `mask` with those `distance` above them. */
static uint64_t swap_bits(uint64_t word, uint64_t mask, uint32_t distance) {
    const uint64_t change = (word ^ word >> distance) & mask;
    return word ^ change ^ change << distance;
}

/* Turns quads from the mesher's axes to the host's, where they look along `face`. */
static void restore_axes(const mesher *work, uint32_t face, uint32_t count) {
    const uint32_t fast_axis = work->fast_axis;
    const bool is_turned =
        swapped_axis(bb_width_axis(work->faces.face / 2), fast_axis) != bb_width_axis(face / 2);
    const uint64_t width = is_turned ? (uint64_t)63 << BB_QUAD_WIDTH_BIT : 0;
    const uint64_t corner_1 = is_turned ? (uint64_t)3 << (BB_QUAD_OCCLUSION_BIT + 2) : 0;
    const uint64_t face_change = (uint64_t)(face ^ work->faces.face) << BB_QUAD_FACE_BIT;
    uint64_t *quads = work->faces.quads;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t moved = swap_bits(quads[i], 63, bb_place_bit(fast_axis)) ^ face_change;
        quads[i] = swap_bits(swap_bits(moved, width, BB_QUAD_AXIS_BITS), corner_1, 2);
    }
}

/* Returns the number of quads. */
static uint32_t mesh_face(mesher *work, uint32_t isa, uint32_t face, bb_quad_output *output) {
    work->faces.face = 2 * swapped_axis(face / 2, work->fast_axis) + face % 2;
    BB_KERNELS_FOR(bb_merge_kernels, isa)->find_anchors(&work->rows, &work->faces);
    uint32_t total = 0;
    for (bb_row_span left = work->rows.spans[work->faces.opacity]; left.begin < left.end;) {
        const uint32_t count =
            BB_KERNELS_FOR(bb_quad_kernels, isa)->make_quads(&work->rows, &work->faces, &left);
        if (work->fast_axis != BB_AXIS_X) restore_axes(work, face, count);
        bb_output_quads(output, work->faces.quads, count, face);
        total += count;
    }
    return total;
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

    uint32_t group_quads[BB_OPACITY_COUNT][BB_FACE_COUNT] = {{0}};
    for (uint32_t opacity = 0; opacity < BB_OPACITY_COUNT; opacity++) {
        if (work.rows.spans[opacity].begin == work.rows.spans[opacity].end) continue;
        work.faces.opacity = opacity;
        clear_margins(&work);
        for (uint32_t face = 0; face < BB_FACE_COUNT; face++)
            group_quads[opacity][face] = mesh_face(&work, isa, face, &output);
    }
    *size = size_for(output.quad_count, scratch);
    memcpy(size->group_quads, group_quads, sizeof group_quads);
    return bb_end_quad_output(&output, error);
}
