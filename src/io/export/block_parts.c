#include "io/export/block_parts.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/textures/block_tiles.h"

#include <float.h>
#include <string.h>

/* Meshed chunks are low, so that the bound of their meshes is small. A stack of them is filled at once, since
 * each fill works out the columns anew. */
enum { SIDE = BB_MAX_CHUNK_BLOCKS, HEIGHT = 8, STACK_HEIGHT = SIDE / HEIGHT * HEIGHT };

typedef struct gatherer {
    const bb_context *context;
    const bb_block_export *desc;
    bb_block_parts *parts;
    bb_block_chunk chunk;
    bb_block_array blocks;
    bb_block_fill_buffers fill;
    bb_block_mesh_buffers mesh;
    bb_block_vertex *vertices;
    uint16_t ids[(SIDE + 2) * (STACK_HEIGHT + 2) * (SIDE + 2)];
    float tints[SIDE * SIDE][3];
    uint32_t first_parts[BB_MAX_BLOCK_ID + 1]; /* By block id: an index plus 1, or 0. */
} gatherer;

void bb_free_block_parts(bb_block_parts *parts) {
    for (size_t i = 0; i < parts->count; i++) {
        bb_bytes_release(&parts->items[i].vertices.bytes);
        bb_bytes_release(&parts->items[i].indices.bytes);
        bb_bytes_release(&parts->items[i].png);
    }
    bb_release(&parts->allocator, parts->items);
}

static bb_result add_part(gatherer *work, uint32_t id, uint32_t face, bb_error *error) {
    bb_block_parts *parts = work->parts;
    const bb_texture_arrays *tiles = work->desc->tiles;
    bb_block_def block;
    BB_TRY(bb_get_block(work->context, id, &block, error));
    const uint32_t tile = block.tiles[face];
    if (tile >= tiles->layer_count)
        return BB_FAIL(error, BB_ERROR_NOT_FOUND,
                       "the block \"%s\" has tile %lu, but there are only %lu tiles", block.name,
                       (unsigned long)tile, (unsigned long)tiles->layer_count);
    bb_block_part *items = bb_grow(&parts->allocator, parts->items, parts->count, &parts->capacity,
                                   parts->count + 1, sizeof *items);
    if (!items) return BB_OUT_OF_MEMORY(error);
    parts->items = items;
    bb_block_part *part = &items[parts->count++];
    *part = (bb_block_part){.block = block,
                            .tile = tile,
                            .next_of_block = work->first_parts[id],
                            .min = {FLT_MAX, FLT_MAX, FLT_MAX},
                            .max = {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    work->first_parts[id] = (uint32_t)parts->count;
    BB_TRY(bb_bytes_create(&parts->allocator, 0, &part->vertices.bytes, error));
    return bb_bytes_create(&parts->allocator, 0, &part->indices.bytes, error);
}

static bb_block_part *find_part(const gatherer *work, uint32_t id, uint32_t face) {
    for (uint32_t next = work->first_parts[id]; next;) {
        bb_block_part *part = &work->parts->items[next - 1];
        if (part->tile == part->block.tiles[face]) return part;
        next = part->next_of_block;
    }
    return NULL;
}

/* A corner takes the tint of the quad's column that is nearest to it, dimmed by its occlusion. */
static void paint_corner(const gatherer *work, bb_quad quad, uint32_t corner, bool is_tinted,
                         bb_block_vertex *vertex) {
    static const float light[4] = {1, 0.7f, 0.5f, 0.35f};
    const uint32_t x = (uint32_t)vertex->position[0], z = (uint32_t)vertex->position[2];
    const float *tint =
        work->tints[(z - (z > BB_QUAD_Z(quad))) * work->blocks.size[0] + x - (x > BB_QUAD_X(quad))];
    for (size_t c = 0; c < 3; c++) {
        const float color = (is_tinted ? BB_MIN(tint[c], 1) : 1) * light[BB_QUAD_OCCLUSION(quad, corner)];
        vertex->color[c] = (uint16_t)(color * UINT16_MAX);
    }
    vertex->color[3] = UINT16_MAX;
}

static bb_result add_quad(gatherer *work, size_t index, bb_error *error) {
    const bb_quad quad = ((const bb_quad *)work->mesh.quads)[index];
    const uint32_t id = BB_QUAD_BLOCK(quad), face = BB_QUAD_FACE(quad);
    if (!find_part(work, id, face)) BB_TRY(add_part(work, id, face, error));
    bb_block_part *part = find_part(work, id, face);
    const int64_t offset[] = {work->chunk.first[0] - work->desc->columns.first_x, work->chunk.first[1],
                              work->chunk.first[2] - work->desc->columns.first_z};
    bb_block_vertex *corners = work->vertices + 4 * index;
    for (uint32_t corner = 0; corner < 4; corner++) {
        paint_corner(work, quad, corner, part->block.tinted_faces >> face & 1, &corners[corner]);
        for (size_t axis = 0; axis < 3; axis++) {
            const float position = corners[corner].position[axis] += (float)offset[axis];
            part->min[axis] = BB_MIN(part->min[axis], position);
            part->max[axis] = BB_MAX(part->max[axis], position);
        }
    }
    uint32_t *indices = (uint32_t *)work->mesh.indices + 6 * index;
    for (size_t i = 0; i < 6; i++)
        indices[i] = (uint32_t)(part->vertices.bytes.size / sizeof *corners) + indices[i] % 4;
    work->parts->bytes += 4 * sizeof *corners + 6 * sizeof *indices;
    if (work->parts->bytes > UINT32_MAX)
        return BB_FAIL(error, BB_ERROR_LIMIT, "the blocks' mesh does not fit in the 4 GiB of a .glb file");
    BB_TRY(bb_bytes_append(&part->vertices, corners, 4 * sizeof *corners, error));
    return bb_bytes_append(&part->indices, indices, 6 * sizeof *indices, error);
}

/* Fills `height` blocks up from the chunk's y, and leaves that at their top. */
static bb_result add_stack(gatherer *work, uint32_t height, bb_error *error) {
    bb_block_array stack = work->blocks, slab = work->blocks;
    stack.size[1] = height;
    BB_TRY(bb_fill_blocks(work->context, &work->chunk, &stack, &work->fill, NULL, error));
    const size_t layer = (size_t)(stack.size[0] + 2) * (stack.size[2] + 2);
    for (size_t y = 0; y < height; y += HEIGHT, work->chunk.first[1] += HEIGHT) {
        bb_block_mesh_size size;
        slab.ids = work->ids + y * layer;
        slab.capacity = (HEIGHT + 2) * layer;
        BB_TRY(bb_build_block_mesh(work->context, &slab, &work->mesh, &size, error));
        for (size_t i = 0; i < size.quad_count; i++) BB_TRY(add_quad(work, i, error));
    }
    return BB_OK;
}

/* Everything from the bottom to the top of the chunk's columns. */
static bb_result add_columns(gatherer *work, bb_error *error) {
    bb_block_fill_info info;
    bb_block_chunk probe = work->chunk;
    probe.first[1] = 0;
    BB_TRY(bb_fill_blocks(work->context, &probe, &work->blocks, &work->fill, &info, error));
    work->chunk.first[1] = info.lowest_surface - 1 - work->desc->depth;
    for (int64_t left; (left = info.highest_surface - work->chunk.first[1]) > 0;)
        BB_TRY(add_stack(work, BB_ROUND_UP((uint32_t)BB_MIN(left, STACK_HEIGHT), HEIGHT), error));
    return BB_OK;
}

static bb_result add_area(gatherer *work, bb_error *error) {
    const bb_grid *area = &work->desc->columns;
    for (uint32_t z = 0; z < area->count_z; z += SIDE)
        for (uint32_t x = 0; x < area->count_x; x += SIDE) {
            work->chunk.first[0] = area->first_x + x;
            work->chunk.first[2] = area->first_z + z;
            work->blocks.size[0] = BB_MIN(area->count_x - x, SIDE);
            work->blocks.size[2] = BB_MIN(area->count_z - z, SIDE);
            BB_TRY(add_columns(work, error));
        }
    return BB_OK;
}

/* The vertices come first in one allocation that holds every buffer. */
static bb_result make_buffers(gatherer *work, bb_error *error) {
    bb_block_mesh_size bound;
    uint64_t fill_bytes;
    BB_TRY(bb_bound_block_mesh(work->context, &work->blocks, &bound, error));
    BB_TRY(bb_bound_block_fill(work->context, &(bb_block_array){.size = {SIDE, STACK_HEIGHT, SIDE}},
                               &fill_bytes, error));
    const size_t scratch_bytes = (size_t)BB_MAX(fill_bytes, bound.scratch_bytes),
                 count = (size_t)bound.quad_count;
    const size_t quad_bytes = 4 * sizeof(bb_block_vertex) + sizeof(bb_quad) + 6 * sizeof(uint32_t);
    bb_block_vertex *vertices = bb_allocate(&work->parts->allocator, count * quad_bytes + scratch_bytes, 1);
    if (!vertices) return BB_OUT_OF_MEMORY(error);
    bb_quad *quads = (bb_quad *)(vertices + 4 * count);
    uint32_t *indices = (uint32_t *)(quads + count);
    work->vertices = vertices;
    work->fill = (bb_block_fill_buffers){.tints = {.data = work->tints},
                                         .tint_capacity = BB_COUNT_OF(work->tints),
                                         .scratch = indices + 6 * count,
                                         .scratch_bytes = scratch_bytes};
    work->mesh = (bb_block_mesh_buffers){
        .vertices = {.capacity = bound.vertex_count,
                     .positions = {.data = vertices->position, .stride = sizeof *vertices},
                     .normals = {.data = vertices->normal, .stride = sizeof *vertices},
                     .texture_coords = {.data = vertices->coord, .stride = sizeof *vertices}},
        .quads = quads,
        .quad_capacity = count,
        .indices = indices,
        .index_capacity = bound.index_count,
        .scratch = work->fill.scratch,
        .scratch_bytes = scratch_bytes,
        .mesher = work->desc->mesher,
        .flags = work->desc->flags};
    return BB_OK;
}

bb_result bb_gather_block_parts(const bb_context *context, const bb_block_export *desc, bb_block_parts *parts,
                                bb_error *error) {
    gatherer *work = bb_allocate(&parts->allocator, 1, sizeof *work);
    if (!work) return BB_OUT_OF_MEMORY(error);
    memset(work, 0, sizeof *work);
    work->context = context;
    work->desc = desc;
    work->parts = parts;
    work->chunk =
        (bb_block_chunk){.block_size = desc->columns.step, .zone = desc->columns.zone, .caves = desc->caves};
    work->blocks =
        (bb_block_array){.capacity = BB_COUNT_OF(work->ids), .ids = work->ids, .size = {SIDE, HEIGHT, SIDE}};
    bb_result result = make_buffers(work, error);
    if (result == BB_OK) result = add_area(work, error);
    bb_release(&parts->allocator, work->vertices);
    bb_release(&parts->allocator, work);
    return result;
}
