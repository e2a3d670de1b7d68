#include "terrain/mesh/chunk_layout.h"

#include "base/error.h"
#include "base/simd/bit_scan.h"

/* Each neighbour's x and z among the nine regions. */
static const uint8_t neighbour_places[BB_NEIGHBOUR_COUNT][2] = {{0, 1}, {2, 1}, {1, 0}, {1, 2},
                                                                {0, 0}, {2, 0}, {0, 2}, {2, 2}};

static bb_result check_neighbour(const bb_chunk *chunk, uint32_t neighbour, bb_error *error) {
    const int32_t level = chunk->neighbour_levels[neighbour];
    BB_TRY(bb_check_range("", level, -BB_MAX_LEVEL_GAP, BB_MAX_LEVEL_GAP, error));
    const int64_t first[2] = {chunk->grid.first_x, chunk->grid.first_z};
    const int64_t last[2] = {first[0] + chunk->grid.count_x - 1, first[1] + chunk->grid.count_z - 1};
    for (size_t axis = 0; level > 0 && axis < 2; axis++) {
        const uint8_t place = neighbour_places[neighbour][axis];
        const int64_t ends[2] = {place == 2 ? last[axis] : first[axis],
                                 place == 0 ? first[axis] : last[axis]};
        for (size_t i = 0; i < 2; i++)
            if (ends[i] % (1 << level) != 0)
                return BB_FAIL(error, BB_ERROR_INVALID,
                               " is %ld, so the chunk's edge at vertex %c = %lld must be a multiple of %d",
                               (long)level, axis ? 'z' : 'x', (long long)ends[i], 1 << level);
    }
    return BB_OK;
}

static bb_result check_chunk(const bb_chunk *chunk, const bb_samples *samples, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(chunk, "chunk", error));
    BB_TRY(bb_check_range("grid.count_x", chunk->grid.count_x, 2, BB_MAX_MESH_VERTICES, error));
    BB_TRY(bb_check_range("grid.count_z", chunk->grid.count_z, 2, BB_MAX_MESH_VERTICES, error));
    BB_TRY(bb_check_range("grid.count_x * grid.count_z", (double)samples->count, 4, BB_MAX_MESH_VERTICES,
                          error));
    for (uint32_t i = 0; i < BB_NEIGHBOUR_COUNT; i++)
        BB_TRY_IN(check_neighbour(chunk, i, error), error, "neighbour_levels[%lu]", (unsigned long)i);
    return BB_OK;
}

/* A vertex can slide onto the chunk's corner from as far away as a cell of the next neighbour round. */
static uint32_t ring_depth(const bb_chunk_layout *layout, const uint8_t place[2]) {
    const int64_t cell = layout->regions[place[1]][place[0]].cell;
    int64_t reach = cell;
    for (size_t i = 0; i < BB_NEIGHBOUR_COUNT; i++) {
        const uint8_t *other = neighbour_places[i];
        const int across = other[0] - place[0], along = other[1] - place[1];
        if (across * across + along * along == 1)
            reach = BB_MAX(reach, layout->regions[other[1]][other[0]].cell);
    }
    return (uint32_t)(reach / cell);
}

bb_result bb_lay_out_chunk(const bb_chunk *chunk, const bb_samples *samples, bb_chunk_layout *layout,
                           bb_error *error) {
    BB_TRY(check_chunk(chunk, samples, error));
    int32_t finest = 0, coarsest = 0;
    for (size_t i = 0; i < BB_NEIGHBOUR_COUNT; i++) {
        finest = BB_MIN(finest, chunk->neighbour_levels[i]);
        coarsest = BB_MAX(coarsest, chunk->neighbour_levels[i]);
    }
    const bb_region own = {.cell = (int64_t)1 << -finest,
                           .cells = {chunk->grid.count_x - 1, chunk->grid.count_z - 1},
                           .vertices = {chunk->grid.count_x, chunk->grid.count_z}};
    *layout = (bb_chunk_layout){
        .size = {own.cell * own.cells[0], own.cell * own.cells[1]},
        .has_one_level = finest == coarsest,
        .counts = {.vertices = samples->count, .triangles = 2 * (uint64_t)own.cells[0] * own.cells[1]}};
    layout->regions[1][1] = own;
    for (size_t i = 0; i < BB_NEIGHBOUR_COUNT; i++)
        layout->regions[neighbour_places[i][1]][neighbour_places[i][0]].cell =
            (int64_t)1 << (chunk->neighbour_levels[i] - finest);

    bb_mesh_counts *counts = &layout->counts;
    for (size_t i = 0; i < BB_NEIGHBOUR_COUNT; i++) {
        const uint8_t *place = neighbour_places[i];
        bb_region *region = &layout->regions[place[1]][place[0]];
        const uint32_t depth = ring_depth(layout, place);
        uint64_t cells[2];
        for (size_t axis = 0; axis < 2; axis++) {
            cells[axis] = place[axis] == 1 ? (uint64_t)(layout->size[axis] / region->cell) : depth;
            region->cells[axis] = (uint32_t)cells[axis];
            region->start[axis] = place[axis] == 0   ? -region->cell * depth
                                  : place[axis] == 1 ? 0
                                                     : layout->size[axis];
            const bool is_across = place[1 - axis] == 1;
            region->skipped[axis] = is_across && place[axis] == 2;
            region->vertices[axis] = region->cells[axis] + !is_across;
            /* Each vertex that slides away takes one triangle with it. */
            if (place[axis] == 1 && region->cell > own.cell)
                counts->triangles -= own.cells[axis] - cells[axis];
        }
        region->first_vertex = (uint32_t)(counts->vertices + counts->ring_vertices);
        counts->ring_vertices += (uint64_t)region->vertices[0] * region->vertices[1];
        counts->ring_triangles += 2 * cells[0] * cells[1];
    }
    return bb_check_range("the count of the neighbours' vertices along the chunk",
                          (double)counts->ring_vertices, 0, 4.0 * BB_MAX_MESH_VERTICES, error);
}

bb_samples bb_region_samples(const bb_chunk_layout *layout, const bb_region *region, const bb_grid *grid) {
    /* Steps differ by powers of two, so a shared vertex has the same coordinates on every level. */
    const int64_t own_cell = layout->regions[1][1].cell;
    return bb_grid_samples((grid->first_x * own_cell + region->start[0]) / region->cell,
                           (grid->first_z * own_cell + region->start[1]) / region->cell, region->cells[0] + 1,
                           region->cells[1] + 1, grid->step * (double)region->cell / (double)own_cell);
}

typedef struct ring_walk {
    bb_ring_visitor *visit;
    const void *user;
    size_t first_vertex; /* Of the points that wait. */
    uint32_t count;
    double x[BB_PATCH_MAX_POINTS], z[BB_PATCH_MAX_POINTS];
} ring_walk;

static void flush_points(ring_walk *walk) {
    if (walk->count == 0) return;
    const bb_samples points = bb_exact_samples(walk->x, walk->z, walk->count);
    walk->visit(walk->user, &points, walk->first_vertex);
    walk->first_vertex += walk->count;
    walk->count = 0;
}

static bb_samples ring_samples(const bb_chunk_layout *layout, size_t neighbour, const bb_grid *grid,
                               size_t *first_vertex) {
    const bb_region *region =
        &layout->regions[neighbour_places[neighbour][1]][neighbour_places[neighbour][0]];
    const bb_grid whole = bb_region_samples(layout, region, grid).grid;
    *first_vertex = region->first_vertex;
    return bb_grid_samples(whole.first_x + region->skipped[0], whole.first_z + region->skipped[1],
                           region->vertices[0], region->vertices[1], whole.step);
}

/* Such a grid costs more than its points do. */
static bool is_thin(const bb_grid *grid) { return BB_MIN(grid->count_x, grid->count_z) < 3; }

static BB_NOINLINE void visit_thin_regions(const bb_chunk_layout *layout, const bb_grid *grid,
                                           bb_ring_visitor *visit, const void *user) {
    ring_walk walk = {.visit = visit, .user = user};
    for (size_t k = 0, first_vertex; k < BB_NEIGHBOUR_COUNT; k++) {
        const bb_grid own = ring_samples(layout, k, grid, &first_vertex).grid;
        if (!is_thin(&own)) continue;
        if (walk.first_vertex + walk.count != first_vertex) {
            flush_points(&walk);
            walk.first_vertex = first_vertex;
        }
        for (uint32_t j = 0; j < own.count_z; j++)
            for (uint32_t i = 0; i < own.count_x; i++) {
                walk.x[walk.count] = (double)(own.first_x + i) * own.step;
                walk.z[walk.count] = (double)(own.first_z + j) * own.step;
                if (++walk.count == BB_PATCH_MAX_POINTS) flush_points(&walk);
            }
    }
    flush_points(&walk);
}

void bb_visit_ring(const bb_chunk_layout *layout, const bb_grid *grid, bb_ring_visitor *visit,
                   const void *user) {
    visit_thin_regions(layout, grid, visit, user);
    for (size_t k = 0, first_vertex; k < BB_NEIGHBOUR_COUNT; k++) {
        const bb_samples samples = ring_samples(layout, k, grid, &first_vertex);
        if (!is_thin(&samples.grid)) visit(user, &samples, first_vertex);
    }
}

/* Cell sizes are powers of two. */
static void slide_onto_coarser(const bb_chunk_layout *layout, int64_t at[2]) {
    for (size_t across = 0; across < 2; across++) {
        const size_t along = 1 - across;
        if (at[across] != 0 && at[across] != layout->size[across]) continue;
        const size_t band = at[along] < 0                     ? 0
                            : at[along] < layout->size[along] ? 1
                                                              : 2,
                     side = at[across] == 0 ? 0 : 2;
        const int64_t cell = across == 0
                                 ? BB_MAX(layout->regions[band][side].cell, layout->regions[band][1].cell)
                                 : BB_MAX(layout->regions[side][band].cell, layout->regions[1][band].cell);
        const int64_t anchor = band == 2 ? layout->size[along] : 0;
        at[along] = anchor + ((at[along] - anchor) & -cell);
        return;
    }
}

BB_INLINE uint32_t vertex_at(const bb_chunk_layout *layout, const bb_region *region, uint32_t i, uint32_t j) {
    int64_t at[2] = {region->start[0] + i * region->cell, region->start[1] + j * region->cell};
    if (!layout->has_one_level) slide_onto_coarser(layout, at);
    if (at[0] >= 0 && at[0] <= layout->size[0] && at[1] >= 0 && at[1] <= layout->size[1])
        region = &layout->regions[1][1];
    const uint32_t shift = trailing_zeros((uint64_t)region->cell);
    return region->first_vertex +
           ((uint32_t)((at[1] - region->start[1]) >> shift) - region->skipped[1]) * region->vertices[0] +
           ((uint32_t)((at[0] - region->start[0]) >> shift) - region->skipped[0]);
}

/* Lists `count` cells from (i, j) on, along x or along z, but not the triangles that have collapsed or do not
 * touch the chunk. */
static void list_cells(const bb_chunk_layout *layout, const bb_region *region, uint32_t i, uint32_t j,
                       uint32_t count, bool is_along_x, bb_triangle_sink *sink) {
    uint32_t corners[6 * BB_MOST_RUN_CELLS], vertices[4];
    size_t listed = 0;
    /* A cell takes two vertices from the one before it. */
    const uint32_t ahead = is_along_x ? 1 : 2, beside = 3 - ahead;
    vertices[ahead] = vertex_at(layout, region, i, j);
    vertices[3] = vertex_at(layout, region, i + !is_along_x, j + is_along_x);
    for (; count > 0; count--, i += is_along_x, j += !is_along_x) {
        vertices[0] = vertices[ahead];
        vertices[beside] = vertices[3];
        vertices[ahead] = vertex_at(layout, region, i + is_along_x, j + !is_along_x);
        vertices[3] = vertex_at(layout, region, i + 1, j + 1);
        BB_UNROLL for (uint32_t t = 0; t < 2; t++) {
            const uint32_t a = vertices[bb_cell_corner(t, 0)], b = vertices[bb_cell_corner(t, 1)],
                           c = vertices[bb_cell_corner(t, 2)];
            memcpy(corners + 3 * listed, (const uint32_t[]){a, b, c}, 3 * sizeof *corners);
            listed += a != b && b != c && c != a && BB_MIN(a, BB_MIN(b, c)) < layout->counts.vertices;
        }
        if (count > 1 && 3 * (listed + 2) <= BB_COUNT_OF(corners)) continue;
        sink->add_triangles(sink, corners, listed);
        listed = 0;
    }
}

void bb_list_chunk_triangles(const bb_chunk_layout *layout, bb_triangle_sink *sink) {
    const bb_region *own = &layout->regions[1][1];
    const uint32_t width = own->cells[0], height = own->cells[1];
    const uint32_t first_plain = layout->regions[1][0].cell > own->cell,
                   end_plain = width - (layout->regions[1][2].cell > own->cell);
    for (uint32_t j = 0; j < height; j++) {
        if ((j == 0 && layout->regions[0][1].cell > own->cell) ||
            (j == height - 1 && layout->regions[2][1].cell > own->cell) || first_plain >= end_plain) {
            list_cells(layout, own, 0, j, width, true, sink);
            continue;
        }
        if (first_plain > 0) list_cells(layout, own, 0, j, 1, true, sink);
        for (uint32_t i = first_plain; i < end_plain; i += BB_MOST_RUN_CELLS)
            sink->add_cells(sink, j * (width + 1) + i, BB_MIN(end_plain - i, BB_MOST_RUN_CELLS));
        if (end_plain < width) list_cells(layout, own, end_plain, j, 1, true, sink);
    }
}

void bb_list_ring_triangles(const bb_chunk_layout *layout, bb_triangle_sink *sink) {
    for (size_t k = 0; k < BB_NEIGHBOUR_COUNT; k++) {
        const bb_region *region = &layout->regions[neighbour_places[k][1]][neighbour_places[k][0]];
        const bool is_wide = region->cells[0] >= region->cells[1];
        for (uint32_t line = 0; line < region->cells[is_wide]; line++)
            list_cells(layout, region, is_wide ? 0 : line, is_wide ? line : 0, region->cells[!is_wide],
                       is_wide, sink);
    }
}
