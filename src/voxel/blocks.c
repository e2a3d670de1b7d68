#include "voxel/blocks.h"

#include "base/error.h"

bb_result bb_check_chunk_size(const uint32_t size[BB_AXIS_COUNT], bb_error *error) {
    static const char *const names[] = {"blocks.size[0]", "blocks.size[1]", "blocks.size[2]"};
    for (uint32_t axis = 0; axis < BB_AXIS_COUNT; axis++)
        BB_TRY(bb_check_range(names[axis], size[axis], 1, BB_MAX_CHUNK_BLOCKS, error));
    return BB_OK;
}

/* Each stride must step over all that the smaller ones span. Gives the elements that all three span. */
static bb_result check_strides(const uint64_t strides[BB_AXIS_COUNT], const uint32_t size[BB_AXIS_COUNT],
                               uint64_t *extent, bb_error *error) {
    uint32_t axes_left = 7;
    *extent = 1;
    while (axes_left) {
        uint32_t axis = BB_AXIS_COUNT;
        for (uint32_t i = 0; i < BB_AXIS_COUNT; i++)
            if (axes_left >> i & 1 && (axis == BB_AXIS_COUNT || strides[i] < strides[axis])) axis = i;
        const uint64_t most = axes_left == 7 ? 1 : PTRDIFF_MAX / 256;
        if (strides[axis] < *extent || strides[axis] > most)
            return BB_FAIL(error, BB_ERROR_INVALID,
                           "blocks.strides[%lu] is %llu, must be %llu to %llu: one stride is 1, and no two "
                           "blocks share an element, those of the border included",
                           (unsigned long)axis, (unsigned long long)strides[axis],
                           (unsigned long long)*extent, (unsigned long long)most);
        *extent += strides[axis] * (size[axis] - 1);
        axes_left &= ~(1u << axis);
    }
    return BB_OK;
}

bb_result bb_resolve_block_array(const bb_block_array *blocks, bb_block_grid *grid, bb_error *error) {
    BB_REQUIRE(blocks, error);
    BB_REQUIRE(blocks->ids, error);
    BB_TRY(BB_CHECK_RESERVED(blocks, "blocks", error));
    BB_TRY(bb_check_zero(&blocks->reserved_pointer, sizeof(void *), "blocks", error));
    BB_TRY(bb_check_chunk_size(blocks->size, error));
    if (blocks->format && blocks->format != BB_FORMAT_UINT8 && blocks->format != BB_FORMAT_UINT16)
        return BB_FAIL(error, BB_ERROR_INVALID,
                       "blocks.format is %lu, must be BB_FORMAT_UINT8 or BB_FORMAT_UINT16",
                       (unsigned long)blocks->format);
    *grid = (bb_block_grid){.ids = blocks->ids,
                            .size = {blocks->size[0] + 2, blocks->size[1] + 2, blocks->size[2] + 2},
                            .id_bytes = blocks->format == BB_FORMAT_UINT8 ? 1 : 2};
    const uint64_t packed[] = {1, (uint64_t)grid->size[BB_AXIS_X] * grid->size[BB_AXIS_Z],
                               grid->size[BB_AXIS_X]};
    const uint64_t *strides = bb_is_zero(blocks->strides, sizeof packed) ? packed : blocks->strides;
    uint64_t extent;
    BB_TRY(check_strides(strides, grid->size, &extent, error));
    if (blocks->capacity < extent)
        return BB_FAIL(error, BB_ERROR_TOO_SMALL,
                       "blocks.capacity is %llu, but the chunk and its border span %llu elements",
                       (unsigned long long)blocks->capacity, (unsigned long long)extent);
    for (uint32_t axis = 0; axis < BB_AXIS_COUNT; axis++)
        grid->strides[axis] = (size_t)strides[axis] * grid->id_bytes;
    return BB_OK;
}
