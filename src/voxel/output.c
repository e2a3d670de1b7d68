#include "voxel/output.h"

#include "base/error.h"
#include "voxel/rows.h"

/* Rows of the block of vertex components. */
enum { POSITION_ROW = 0, NORMAL_ROW = 3, COORD_ROW = 6, TILE_ROW = 8, OCCLUSION_ROW = 9, BLOCK_ID_ROW = 10 };

enum { BLOCK_QUADS = BB_BLOCK_LENGTH / 4, MOST_SHORT_INDEX_QUADS = 65536 / 4 };

/* Texture coordinates that run against an axis count down from here. */
enum { COORD_END = 64 };

#define FORMAT(name) BB_FORMAT_BIT(BB_FORMAT_##name)
#define COORDINATE_FORMATS (FORMAT(FLOAT) | FORMAT(UINT8) | FORMAT(UINT16))
#define NUMBER_FORMATS (COORDINATE_FORMATS | FORMAT(UINT32))
#define NORMAL_FORMATS (FORMAT(FLOAT) | FORMAT(HALF) | FORMAT(SNORM8) | FORMAT(SNORM16))

static bb_result add_streams(bb_quad_output *output, uint32_t id_bytes, bb_error *error) {
    const bb_block_streams *streams = &output->out->vertices;
    const uint32_t last_id = BB_MIN(output->table->last_id, id_bytes == 1 ? UINT8_MAX : UINT16_MAX);
    const struct {
        const bb_stream *stream;
        bb_stream_kind kind;
        uint32_t row, largest;
    } list[] = {
        {&streams->positions, {"positions", 3, BB_FORMAT_FLOAT, COORDINATE_FORMATS}, POSITION_ROW, 0},
        {&streams->normals, {"normals", 3, BB_FORMAT_FLOAT, NORMAL_FORMATS}, NORMAL_ROW, 0},
        {&streams->texture_coords, {"texture_coords", 2, BB_FORMAT_FLOAT, COORDINATE_FORMATS}, COORD_ROW, 0},
        {&streams->tiles, {"tiles", 1, BB_FORMAT_UINT16, NUMBER_FORMATS}, TILE_ROW, output->table->last_tile},
        {&streams->occlusion, {"occlusion", 1, BB_FORMAT_UINT8, NUMBER_FORMATS}, OCCLUSION_ROW, 0},
        {&streams->block_ids, {"block_ids", 1, BB_FORMAT_UINT16, NUMBER_FORMATS}, BLOCK_ID_ROW, last_id},
    };
    for (size_t i = 0; i < BB_COUNT_OF(list); i++) {
        bb_target target;
        BB_TRY(bb_resolve_stream(list[i].stream, &list[i].kind, streams->capacity, &target, error));
        BB_TRY(bb_check_target_holds(&target, list[i].kind.name, list[i].largest, error));
        bb_writer_add(list[i].row < TILE_ROW ? &output->shape_writer : &output->look_writer, &target,
                      list[i].row, list[i].row == NORMAL_ROW ? BB_CONTENT_REAL : BB_CONTENT_INTEGER);
    }
    return BB_OK;
}

static bool has_vertices(const bb_quad_output *output) {
    return output->shape_writer.store_count + output->look_writer.store_count > 0;
}

static bb_result check_options(const bb_block_mesh_buffers *out, bb_error *error) {
    BB_REQUIRE(out, error);
    BB_TRY(BB_CHECK_RESERVED(out, "out", error));
    BB_TRY(bb_check_zero(&out->reserved_pointer, sizeof(void *), "out", error));
    BB_TRY(BB_CHECK_RESERVED(&out->vertices, "vertices", error));
    BB_TRY(bb_check_range("mesher", out->mesher, BB_MESHER_GREEDY, BB_MESHER_NAIVE, error));
    BB_TRY(bb_check_range("flags", out->flags, 0, BB_MESH_REVERSE_WINDING | BB_MESH_OCCLUSION, error));
    if (!out->index_format || out->index_format == BB_FORMAT_UINT16 || out->index_format == BB_FORMAT_UINT32)
        return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID,
                   "index_format is %lu, must be BB_FORMAT_UINT16 or BB_FORMAT_UINT32",
                   (unsigned long)out->index_format);
}

bb_result bb_begin_quad_output(bb_quad_output *output, const bb_block_table *table, uint32_t isa,
                               uint32_t id_bytes, const bb_block_mesh_buffers *out, bb_error *error) {
    BB_TRY(check_options(out, error));
    *output = (bb_quad_output){.out = out, .table = table, .streams = BB_KERNELS_FOR(bb_stream_kernels, isa)};
    BB_TRY(add_streams(output, id_bytes, error));
    uint64_t room = out->quads ? out->quad_capacity : UINT64_MAX;
    if (has_vertices(output)) room = BB_MIN(room, out->vertices.capacity / 4);
    if (out->indices) room = BB_MIN(room, out->index_capacity / 6);
    if (out->indices && out->index_format == BB_FORMAT_UINT16) room = BB_MIN(room, MOST_SHORT_INDEX_QUADS);
    output->room = room;
    return BB_OK;
}

static uint32_t field(uint64_t quad, uint32_t first_bit, uint32_t bits) {
    return (uint32_t)(quad >> first_bit) & ((1u << bits) - 1);
}

/* Gives a quad's four vertices `first`, plus `wide` and `high` at the far end of those sides. */
static void put_corners(float *row, uint32_t quad, uint32_t first, uint32_t wide, uint32_t high) {
    const uint32_t corners[] = {first, first + wide, first + high, first + wide + high};
    memcpy(row + 4 * quad, corners, sizeof corners);
}

static void put_shapes(bb_block *block, const uint64_t *quads, uint32_t count, uint32_t face) {
    const uint32_t axis = face / 2, wide_axis = bb_width_axis(axis), high_axis = bb_height_axis(axis);
    /* Seen from outside, with y up, or -z up from above. */
    const bool is_u_reversed = face == BB_FACE_POS_X || face == BB_FACE_NEG_Z;
    const bool is_v_reversed = face != BB_FACE_POS_Y;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t left = field(quads[i], bb_place_bit(wide_axis), BB_QUAD_AXIS_BITS);
        const uint32_t low = field(quads[i], bb_place_bit(high_axis), BB_QUAD_AXIS_BITS);
        const uint32_t plane = field(quads[i], bb_place_bit(axis), BB_QUAD_AXIS_BITS) + face % 2;
        const uint32_t width = field(quads[i], BB_QUAD_WIDTH_BIT, BB_QUAD_AXIS_BITS) + 1;
        const uint32_t height = field(quads[i], BB_QUAD_HEIGHT_BIT, BB_QUAD_AXIS_BITS) + 1;
        put_corners(block->rows[POSITION_ROW + axis], i, plane, 0, 0);
        put_corners(block->rows[POSITION_ROW + wide_axis], i, left, width, 0);
        put_corners(block->rows[POSITION_ROW + high_axis], i, low, 0, height);
        put_corners(block->rows[COORD_ROW], i, is_u_reversed ? COORD_END - left : left,
                    is_u_reversed ? 0 - width : width, 0);
        put_corners(block->rows[COORD_ROW + 1], i, is_v_reversed ? COORD_END - low : low, 0,
                    is_v_reversed ? 0 - height : height);
    }
    for (uint32_t component = 0; component < BB_AXIS_COUNT; component++) {
        const float value = component != axis ? 0.0f : face % 2 ? 1.0f : -1.0f;
        for (uint32_t i = 0; i < BB_BLOCK_LENGTH; i++) block->rows[NORMAL_ROW + component][i] = value;
    }
}

static void put_looks(bb_block *block, const bb_block_table *table, const uint64_t *quads, uint32_t count,
                      uint32_t face) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t id = field(quads[i], BB_QUAD_BLOCK_BIT, 16);
        uint32_t occlusion[4];
        for (uint32_t corner = 0; corner < 4; corner++)
            occlusion[corner] = field(quads[i], BB_QUAD_OCCLUSION_BIT + 2 * corner, 2);
        memcpy(block->rows[OCCLUSION_ROW] + 4 * i, occlusion, sizeof occlusion);
        put_corners(block->rows[TILE_ROW], i, table->looks[id].tiles[face], 0, 0);
        put_corners(block->rows[BLOCK_ID_ROW], i, id, 0, 0);
    }
}

static void write_vertices(const bb_quad_output *output, const uint64_t *quads, uint32_t count,
                           uint32_t face) {
    bb_block block = {0};
    const bb_placement placement = {1, 1, (size_t)output->quad_count * 4, 1};
    for (uint32_t done = 0; done < count; done += BLOCK_QUADS) {
        const uint32_t length = BB_MIN(count - done, BLOCK_QUADS);
        if (output->shape_writer.store_count) put_shapes(&block, quads + done, length, face);
        if (output->look_writer.store_count) put_looks(&block, output->table, quads + done, length, face);
        output->streams->write(&output->shape_writer, &block, 4 * done, 4 * length, &placement);
        output->streams->write(&output->look_writer, &block, 4 * done, 4 * length, &placement);
    }
}

/* The diagonal joins the more open pair of corners, so that a dark corner stays in one triangle. */
static bool is_cut_from_corner_1(uint64_t quad) {
    const uint32_t corners = field(quad, BB_QUAD_OCCLUSION_BIT, 8);
    return (corners & 3) + (corners >> 6) > (corners >> 2 & 3) + (corners >> 4 & 3);
}

BB_INLINE void write_indices(const bb_quad_output *output, const uint64_t *quads, uint32_t count,
                             uint32_t face, size_t index_bytes) {
    static const uint8_t orders[2][2][6] = {{{0, 1, 3, 0, 3, 2}, {0, 1, 2, 1, 3, 2}},
                                            {{0, 3, 1, 0, 2, 3}, {0, 2, 1, 1, 2, 3}}};
    const bb_block_mesh_buffers *out = output->out;
    /* Width crossed with height gives -x, -y and +z. */
    const bool is_clockwise = (face % 2 == 1) != (face / 2 == BB_AXIS_Z);
    const bool is_reversed = is_clockwise != ((out->flags & BB_MESH_REVERSE_WINDING) != 0);
    const size_t first = (size_t)output->quad_count;
    uint8_t *to = (uint8_t *)out->indices + 6 * first * index_bytes;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *order = orders[is_reversed][is_cut_from_corner_1(quads[i])];
        BB_UNROLL for (size_t k = 0; k < 6; k++, to += index_bytes) {
            const uint32_t index = 4 * (uint32_t)(first + i) + order[k];
            memcpy(to, &index, index_bytes);
        }
    }
}

void bb_output_quads(bb_quad_output *output, const uint64_t *quads, uint32_t count, uint32_t face) {
    const bb_block_mesh_buffers *out = output->out;
    if (output->quad_count + count <= output->room) {
        if (out->quads)
            memcpy((uint8_t *)out->quads + output->quad_count * sizeof *quads, quads, count * sizeof *quads);
        if (has_vertices(output)) write_vertices(output, quads, count, face);
        if (out->indices && out->index_format == BB_FORMAT_UINT16)
            write_indices(output, quads, count, face, sizeof(uint16_t));
        else if (out->indices)
            write_indices(output, quads, count, face, sizeof(uint32_t));
    }
    output->quad_count += count;
}

static bb_result check_room(const char *name, uint64_t capacity, uint64_t needed, bb_error *error) {
    if (needed <= capacity) return BB_OK;
    return BB_FAIL(error, BB_ERROR_TOO_SMALL, "%s is %llu, but the mesh needs %llu", name,
                   (unsigned long long)capacity, (unsigned long long)needed);
}

bb_result bb_end_quad_output(const bb_quad_output *output, bb_error *error) {
    const bb_block_mesh_buffers *out = output->out;
    const uint64_t quads = output->quad_count;
    if (quads <= output->room) return BB_OK;
    if (out->quads) BB_TRY(check_room("quad_capacity", out->quad_capacity, quads, error));
    if (has_vertices(output))
        BB_TRY(check_room("vertices.capacity", out->vertices.capacity, 4 * quads, error));
    BB_TRY(check_room("index_capacity", out->index_capacity, 6 * quads, error));
    return BB_FAIL(error, BB_ERROR_TOO_SMALL,
                   "the mesh has %llu vertices, but an index_format of BB_FORMAT_UINT16 reaches 65536",
                   (unsigned long long)(4 * quads));
}
