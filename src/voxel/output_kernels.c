/* Turning quads into vertices and indices. */
#include "base/simd/simd.h"
#include "voxel/output.h"
#include "voxel/rows.h"

enum { BLOCK_QUADS = BB_BLOCK_LENGTH / 4 };

/* Texture coordinates that run against an axis count down from here. */
enum { COORD_END = 64 };

/* Loaded from its vertex's corner on, each gives a vector of what differs between the corners. */
#define EACH_QUAD(...)                                                                                       \
    { __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__ }
static const uint32_t is_far_wide[BB_MAX_LANES] = EACH_QUAD(0, UINT32_MAX, 0, UINT32_MAX);
static const uint32_t is_far_high[BB_MAX_LANES] = EACH_QUAD(0, 0, UINT32_MAX, UINT32_MAX);
static const uint32_t occlusion_scales[BB_MAX_LANES] = EACH_QUAD(64, 16, 4, 1);

static const float normals[BB_FACE_COUNT][BB_AXIS_COUNT] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                                            {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};

BB_INLINE void put_corners(void *row, size_t quad, uint32_t value) {
    const uint32_t corners[] = {value, value, value, value};
    memcpy((uint8_t *)row + quad * sizeof corners, corners, sizeof corners);
}

BB_INLINE vi field(vi word, uint32_t first_bit, uint32_t bits) {
    return vi_and(vi_shr(word, (int)first_bit), vi_splat((1u << bits) - 1));
}

BB_INLINE vi corner_along(vi place, uint32_t axis, uint32_t size_bit, const uint32_t *is_far) {
    const vi size = vi_add(field(place, size_bit, BB_QUAD_AXIS_BITS), vi_splat(1));
    return vi_add(field(place, bb_place_bit(axis), BB_QUAD_AXIS_BITS), vi_and(size, vi_load(is_far)));
}

BB_INLINE void put_shapes_along(uint32_t axis, uint32_t face, const float *places, size_t count,
                                bb_block *block) {
    const uint32_t wide_axis = bb_width_axis(axis), high_axis = bb_height_axis(axis);
    /* Seen from outside, with y up, or -z up from above. */
    const bool is_u_reversed = face == BB_FACE_POS_X || face == BB_FACE_NEG_Z;
    const bool is_v_reversed = face != BB_FACE_POS_Y;
    for (size_t i = 0; i < count; i += LANES) {
        const vi place = vi_load(places + i), end = vi_splat(COORD_END);
        const vi plane = vi_add(field(place, bb_place_bit(axis), BB_QUAD_AXIS_BITS), vi_splat(face % 2));
        const vi wide = corner_along(place, wide_axis, BB_QUAD_WIDTH_BIT, is_far_wide + i % 4);
        const vi high = corner_along(place, high_axis, BB_QUAD_HEIGHT_BIT, is_far_high + i % 4);
        vi_store(block->rows[BB_VERTEX_POSITION + axis] + i, plane);
        vi_store(block->rows[BB_VERTEX_POSITION + wide_axis] + i, wide);
        vi_store(block->rows[BB_VERTEX_POSITION + high_axis] + i, high);
        vi_store(block->rows[BB_VERTEX_COORD] + i, is_u_reversed ? vi_sub(end, wide) : wide);
        vi_store(block->rows[BB_VERTEX_COORD + 1] + i, is_v_reversed ? vi_sub(end, high) : high);
        BB_UNROLL for (uint32_t k = 0; k < BB_AXIS_COUNT; k++)
            vf_store(block->rows[BB_VERTEX_NORMAL + k] + i, vf_splat(normals[face][k]));
    }
}

static void put_shapes(const uint64_t *quads, size_t count, uint32_t face, bb_block *block) {
    float *places = block->rows[BB_VERTEX_POSITION];
    for (size_t i = 0; i < count; i++) put_corners(places, i, (uint32_t)quads[i]);
    switch (face / 2) {
    case BB_AXIS_X: put_shapes_along(BB_AXIS_X, face, places, 4 * count, block); break;
    case BB_AXIS_Y: put_shapes_along(BB_AXIS_Y, face, places, 4 * count, block); break;
    default: put_shapes_along(BB_AXIS_Z, face, places, 4 * count, block);
    }
}

static void put_looks(const bb_block_look *looks, const uint64_t *quads, size_t count, uint32_t face,
                      bb_block *block) {
    float *ids = block->rows[BB_VERTEX_BLOCK_ID];
    for (size_t i = 0; i < count; i++) {
        const uint32_t look = (uint32_t)(quads[i] >> BB_QUAD_BLOCK_BIT);
        put_corners(ids, i, look);
        put_corners(block->rows[BB_VERTEX_TILE], i, looks[look & BB_MAX_BLOCK_ID].tiles[face]);
    }
    for (size_t i = 0; i < 4 * count; i += LANES) {
        const vi look = vi_load(ids + i), raised = vi_mul(look, vi_load(occlusion_scales + i % 4));
        vi_store(block->rows[BB_VERTEX_OCCLUSION] + i,
                 field(raised, BB_QUAD_OCCLUSION_BIT - BB_QUAD_BLOCK_BIT + 6, 2));
        vi_store(ids + i, field(look, 0, 16));
    }
}

static void write_vertices(const bb_quad_output *output, const uint64_t *quads, uint32_t count,
                           uint32_t face) {
    bb_block block = {0};
    const bb_placement placement = {1, 1, (size_t)output->quad_count * 4, 1};
    for (uint32_t done = 0; done < count; done += BLOCK_QUADS) {
        const uint32_t length = BB_MIN(count - done, BLOCK_QUADS);
        if (output->shape_writer.store_count) put_shapes(quads + done, length, face, &block);
        if (output->look_writer.store_count)
            put_looks(output->table->looks, quads + done, length, face, &block);
        output->streams->write(&output->shape_writer, &block, 4 * done, 4 * length, &placement);
        output->streams->write(&output->look_writer, &block, 4 * done, 4 * length, &placement);
    }
}

/* The diagonal joins the more open pair of corners, so that a dark corner stays in one triangle. */
BB_INLINE bool is_cut_from_corner_1(uint64_t quad) {
    const uint32_t corners = (uint8_t)(quad >> BB_QUAD_OCCLUSION_BIT);
    return (corners & 3) + (corners >> 6) > (corners >> 2 & 3) + (corners >> 4 & 3);
}

/* Indices are counted up in words that hold two or four of them. */
BB_INLINE void put_indices(const uint8_t orders[2][6], const uint64_t *quads, size_t count, size_t first,
                           uint8_t *indices, size_t index_bytes) {
    const uint64_t each = index_bytes == 2 ? 0x0001000100010001u : 0x0000000100000001u;
    uint64_t words[2][4] = {{0}};
    for (size_t cut = 0; cut < 2; cut++)
        for (size_t k = 0; k < 6; k++) ((uint8_t *)words[cut])[k * index_bytes] = orders[cut][k];
    for (size_t i = first; i < first + count; i++) {
        const uint64_t *order = words[is_cut_from_corner_1(*quads++)];
        BB_UNROLL for (size_t byte = 0; byte < 6 * index_bytes; byte += 8) {
            const uint64_t word = order[byte / 8] + 4 * (uint64_t)i * each;
            memcpy(indices + 6 * index_bytes * i + byte, &word, BB_MIN(6 * index_bytes - byte, 8));
        }
    }
}

static void write_indices(const bb_quad_output *output, const uint64_t *quads, uint32_t count,
                          uint32_t face) {
    static const uint8_t orders[2][2][6] = {{{0, 1, 3, 0, 3, 2}, {0, 1, 2, 1, 3, 2}},
                                            {{0, 3, 1, 0, 2, 3}, {0, 2, 1, 1, 2, 3}}};
    const bb_block_mesh_buffers *out = output->out;
    /* Width crossed with height gives -x, -y and +z. */
    const bool is_clockwise = (face % 2 == 1) != (face / 2 == BB_AXIS_Z);
    const bool is_reversed = is_clockwise != ((out->flags & BB_MESH_REVERSE_WINDING) != 0);
    const size_t first = (size_t)output->quad_count;
    if (out->index_format == BB_FORMAT_UINT16)
        put_indices(orders[is_reversed], quads, count, first, out->indices, sizeof(uint16_t));
    else
        put_indices(orders[is_reversed], quads, count, first, out->indices, sizeof(uint32_t));
}

const bb_output_kernels BB_KERNELS_NAME(bb_output_kernels) = {write_vertices, write_indices};
