#include "voxel/chunks.h"

const uint32_t width_axes[3] = {2, 0, 0}, height_axes[3] = {1, 2, 1};

bb_context *block_context(uint64_t seed, uint32_t max_isa, const char *preset) {
    bb_context *context = test_context(seed, max_isa, preset);
    assert_ok(bb_register_builtin_blocks(context, &test_error));
    return context;
}

bb_block_array make_array(const uint32_t size[3], uint32_t format, const uint32_t order[3], uint32_t gap) {
    bb_block_array blocks = {.capacity = 1, .size = {size[0], size[1], size[2]}, .format = format};
    for (size_t i = 0; i < 3; i++) {
        blocks.strides[order[i]] = blocks.capacity + (i ? gap : 0);
        blocks.capacity += blocks.strides[order[i]] * (size[order[i]] + 1);
    }
    blocks.ids = test_allocate(blocks.capacity, format == BB_FORMAT_UINT8 ? 1 : 2);
    return blocks;
}

bb_block_array make_cube(uint32_t size, uint32_t format) {
    return make_array((uint32_t[]){size, size, size}, format, (uint32_t[]){0, 2, 1}, 0);
}

static size_t element_of(const bb_block_array *blocks, const int at[3]) {
    size_t element = 0;
    for (size_t axis = 0; axis < 3; axis++) element += (size_t)(at[axis] + 1) * blocks->strides[axis];
    return element;
}

uint32_t get_block(const bb_block_array *blocks, const int at[3]) {
    const size_t i = element_of(blocks, at);
    return blocks->format == BB_FORMAT_UINT8 ? ((uint8_t *)blocks->ids)[i] : ((uint16_t *)blocks->ids)[i];
}

void set_block(const bb_block_array *blocks, const int at[3], uint32_t id) {
    if (blocks->format == BB_FORMAT_UINT8)
        ((uint8_t *)blocks->ids)[element_of(blocks, at)] = (uint8_t)id;
    else
        ((uint16_t *)blocks->ids)[element_of(blocks, at)] = (uint16_t)id;
}

bb_block_mesh_buffers make_scratch(const bb_context *context, const bb_block_array *blocks) {
    bb_block_mesh_size bound;
    assert_ok(bb_bound_block_mesh(context, blocks, &bound, &test_error));
    uint8_t *scratch = test_allocate(bound.scratch_bytes, 1);
    memset(scratch, blocks->size[0] % 2 ? 0xff : 0x5a, bound.scratch_bytes);
    return (bb_block_mesh_buffers){.scratch = scratch, .scratch_bytes = bound.scratch_bytes};
}

bb_result fill_chunk(const bb_context *context, const bb_block_chunk *chunk, const bb_block_array *blocks,
                     float (*tints)[3], bb_block_fill_info *info) {
    bb_block_fill_buffers out = {.tints = {.data = tints},
                                 .tint_capacity = (uint64_t)blocks->size[0] * blocks->size[2]};
    assert_ok(bb_bound_block_fill(context, blocks, &out.scratch_bytes, &test_error));
    uint8_t *scratch = test_allocate(out.scratch_bytes + 1, 1);
    out.scratch = memset(scratch + 1, 0xff, out.scratch_bytes);
    const bb_result result = bb_fill_blocks(context, chunk, blocks, &out, info, &test_error);
    free(scratch);
    return result;
}

bb_quad *mesh_quads(const bb_context *context, const bb_block_array *blocks, uint32_t mesher, uint32_t flags,
                    bb_block_mesh_size *size) {
    bb_block_mesh_buffers out = make_scratch(context, blocks);
    assert_ok(bb_bound_block_mesh(context, blocks, size, &test_error));
    out.quad_capacity = size->quad_count;
    out.quads = test_allocate(size->quad_count, sizeof(bb_quad));
    out.mesher = mesher;
    out.flags = flags;
    assert_ok(bb_build_block_mesh(context, blocks, &out, size, &test_error));
    free(out.scratch);
    return out.quads;
}
