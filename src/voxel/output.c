#include "voxel/output.h"

#include "base/error.h"

enum { MOST_SHORT_INDEX_QUADS = 65536 / 4 };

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
        {&streams->positions, {"positions", 3, BB_FORMAT_FLOAT, COORDINATE_FORMATS}, BB_VERTEX_POSITION, 0},
        {&streams->normals, {"normals", 3, BB_FORMAT_FLOAT, NORMAL_FORMATS}, BB_VERTEX_NORMAL, 0},
        {&streams->texture_coords,
         {"texture_coords", 2, BB_FORMAT_FLOAT, COORDINATE_FORMATS},
         BB_VERTEX_COORD,
         0},
        {&streams->tiles,
         {"tiles", 1, BB_FORMAT_UINT16, NUMBER_FORMATS},
         BB_VERTEX_TILE,
         output->table->last_tile},
        {&streams->occlusion, {"occlusion", 1, BB_FORMAT_UINT8, NUMBER_FORMATS}, BB_VERTEX_OCCLUSION, 0},
        {&streams->block_ids,
         {"block_ids", 1, BB_FORMAT_UINT16, NUMBER_FORMATS},
         BB_VERTEX_BLOCK_ID,
         last_id},
    };
    for (size_t i = 0; i < BB_COUNT_OF(list); i++) {
        bb_target target;
        BB_TRY(bb_resolve_stream(list[i].stream, &list[i].kind, streams->capacity, &target, error));
        BB_TRY(bb_check_target_holds(&target, list[i].kind.name, list[i].largest, error));
        bb_writer_add(list[i].row < BB_VERTEX_TILE ? &output->shape_writer : &output->look_writer, &target,
                      list[i].row, list[i].row == BB_VERTEX_NORMAL ? BB_CONTENT_REAL : BB_CONTENT_INTEGER);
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
    *output = (bb_quad_output){.out = out,
                               .table = table,
                               .streams = BB_KERNELS_FOR(bb_stream_kernels, isa),
                               .kernels = BB_KERNELS_FOR(bb_output_kernels, isa)};
    BB_TRY(add_streams(output, id_bytes, error));
    uint64_t room = out->quads ? out->quad_capacity : UINT64_MAX;
    if (has_vertices(output)) room = BB_MIN(room, out->vertices.capacity / 4);
    if (out->indices) room = BB_MIN(room, out->index_capacity / 6);
    if (out->indices && out->index_format == BB_FORMAT_UINT16) room = BB_MIN(room, MOST_SHORT_INDEX_QUADS);
    output->room = room;
    return BB_OK;
}

void bb_output_quads(bb_quad_output *output, const uint64_t *quads, uint32_t count, uint32_t face) {
    const bb_block_mesh_buffers *out = output->out;
    if (out->quads)
        memcpy((uint8_t *)out->quads + output->quad_count * sizeof *quads, quads, count * sizeof *quads);
    if (has_vertices(output)) output->kernels->write_vertices(output, quads, count, face);
    if (out->indices) output->kernels->write_indices(output, quads, count, face);
    output->quad_count += count;
}

static bb_result check_room(const char *name, uint64_t capacity, uint64_t needed, bb_error *error) {
    if (needed <= capacity) return BB_OK;
    return BB_FAIL(error, BB_ERROR_TOO_SMALL, "%s is %llu, but the mesh needs %llu", name,
                   (unsigned long long)capacity, (unsigned long long)needed);
}

bb_result bb_check_quad_room(const bb_quad_output *output, uint64_t quads, bb_error *error) {
    const bb_block_mesh_buffers *out = output->out;
    if (quads <= output->room) return BB_OK;
    if (out->quads) BB_TRY(check_room("quad_capacity", out->quad_capacity, quads, error));
    if (has_vertices(output))
        BB_TRY(check_room("vertices.capacity", out->vertices.capacity, 4 * quads, error));
    BB_TRY(check_room("index_capacity", out->index_capacity, 6 * quads, error));
    return BB_FAIL(error, BB_ERROR_TOO_SMALL,
                   "the mesh has %llu vertices, but an index_format of BB_FORMAT_UINT16 reaches 65536",
                   (unsigned long long)(4 * quads));
}
