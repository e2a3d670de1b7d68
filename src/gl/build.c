/* Building grid chunks in the compact vertex. No GL is used here. */
#include "base/error.h"

#include <biomeblend/gl_chunks.h>

enum { ALIGNMENT = 64 };

typedef struct vertex {
    uint16_t coords[2];
    float height;
    int8_t normal[4];
    uint8_t weights[4];
    uint16_t slots[4];
    uint16_t tint[4]; /* Only the plain mode's vertex reaches this far. */
} vertex;

_Static_assert(offsetof(vertex, tint) == 24, "the compact vertex is 24 bytes");

typedef struct plan {
    bb_mesh_bound bound;
    uint32_t stride, index_format;
    uint64_t index_offset, scratch_offset, bytes;
} plan;

static bb_result make_plan(const bb_context *context, const bb_chunk *chunk, uint32_t mode, plan *made,
                           bb_error *error) {
    BB_TRY(bb_check_range("mode", mode, 0, BB_GL_MODE_PLAIN, error));
    BB_TRY(bb_bound_chunk_mesh(context, chunk, &made->bound, error));
    const bool is_narrow = made->bound.vertex_count <= UINT16_MAX;
    made->stride = mode == BB_GL_MODE_PLAIN ? sizeof(vertex) : offsetof(vertex, tint);
    made->index_format = is_narrow ? BB_FORMAT_UINT16 : BB_FORMAT_UINT32;
    made->index_offset = BB_ROUND_UP(made->bound.vertex_count * made->stride, ALIGNMENT);
    made->scratch_offset =
        made->index_offset + BB_ROUND_UP(made->bound.index_count * (is_narrow ? 2 : 4), ALIGNMENT);
    made->bytes = made->scratch_offset + made->bound.scratch_bytes + ALIGNMENT;
    return BB_OK;
}

bb_result bb_gl_bound_chunk(const bb_context *context, const bb_chunk *chunk, uint32_t mode, uint64_t *bytes,
                            bb_error *error) {
    BB_REQUIRE(bytes, error);
    plan made;
    BB_TRY(make_plan(context, chunk, mode, &made, error));
    *bytes = made.bytes;
    return BB_OK;
}

static bb_streams describe_vertices(uint8_t *first, uint32_t mode, const plan *made) {
#define STREAM(member, kind)                                                                                 \
    ((bb_stream){                                                                                            \
        .data = first + offsetof(vertex, member), .stride = made->stride, .format = BB_FORMAT_##kind})
    bb_streams streams = {.capacity = made->bound.vertex_count,
                          .grid_coords = STREAM(coords, UINT16),
                          .heights = STREAM(height, FLOAT),
                          .normals = STREAM(normal, SNORM8),
                          .weights = STREAM(weights, UNORM8)};
    if (mode == BB_GL_MODE_PLAIN) {
        streams.texture_indices = STREAM(slots, UINT16);
        streams.tints = STREAM(tint, UNORM16);
    } else {
        streams.material_indices = STREAM(slots, UINT16);
    }
    return streams;
#undef STREAM
}

bb_result bb_gl_build_chunk(const bb_context *context, const bb_chunk *chunk, uint32_t mode, void *memory,
                            uint64_t bytes, bb_gl_mesh *mesh, bb_error *error) {
    BB_REQUIRE(memory, error);
    BB_REQUIRE(mesh, error);
    plan made;
    BB_TRY(make_plan(context, chunk, mode, &made, error));
    if (bytes < made.bytes)
        return BB_FAIL(error, BB_ERROR_TOO_SMALL, "bytes is %llu, and this chunk needs %llu",
                       (unsigned long long)bytes, (unsigned long long)made.bytes);
    uint8_t *first = (uint8_t *)memory + (ALIGNMENT - (uintptr_t)memory % ALIGNMENT) % ALIGNMENT;
    const bb_mesh_buffers out = {.vertices = describe_vertices(first, mode, &made),
                                 .indices = first + made.index_offset,
                                 .index_capacity = made.bound.index_count,
                                 .index_format = made.index_format,
                                 .scratch = first + made.scratch_offset,
                                 .scratch_bytes = made.bound.scratch_bytes};
    bb_mesh_info info;
    BB_TRY(bb_build_chunk_mesh(context, chunk, &out, &info, error));
    const double step = chunk->grid.step == 0 ? 1 : chunk->grid.step;
    *mesh =
        (bb_gl_mesh){.origin = {(double)chunk->grid.first_x * step, 0, (double)chunk->grid.first_z * step},
                     .step = step,
                     .vertices = out.vertices,
                     .info = info,
                     .indices = out.indices,
                     .index_format = out.index_format};
    return BB_OK;
}
