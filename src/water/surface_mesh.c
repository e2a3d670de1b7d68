/* Meshes of the water's surface: a ribbon for each river, and strips across each lake. Every triangle belongs
 * to one tile of the index, and a tile to the area that holds its corner. */
#include "base/simd/bit_scan.h"
#include "base/stream.h"
#include "water/result.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { FINE_RUNG = 9 };

typedef struct mesher {
    const bb_water *water;
    bb_water_mesh_desc desc;
    bool only_counts;
    bb_target positions, flows, indices;
    bb_mesh_info info;
} mesher;

BB_INLINE uint32_t add_vertex(mesher *work, double cell_x, float y, double cell_z, float flow_x,
                              float flow_z) {
    const size_t index = (size_t)work->info.vertex_count++;
    if (work->only_counts) return (uint32_t)index;
    const bb_land *land = &work->water->land;
    const float position[3] = {(float)(land->origin_x + cell_x * land->step - work->desc.origin_x), y,
                               (float)(land->origin_z + cell_z * land->step - work->desc.origin_z)};
    const float flow[2] = {flow_x, flow_z};
    BB_UNROLL for (size_t c = 0; c < 3; c++) {
        work->info.min[c] = BB_MIN(work->info.min[c], position[c]);
        work->info.max[c] = BB_MAX(work->info.max[c], position[c]);
        if (work->positions.data)
            memcpy(work->positions.data + index * work->positions.stride + c * sizeof(float), &position[c],
                   sizeof(float));
    }
    if (work->flows.data) memcpy(work->flows.data + index * work->flows.stride, flow, sizeof flow);
    return (uint32_t)index;
}

/* Anticlockwise from above. A narrow index is the low bytes of a wide one. */
BB_INLINE void add_triangle(mesher *work, uint32_t a, uint32_t b, uint32_t c) {
    const size_t first = (size_t)work->info.index_count;
    uint8_t *indices = work->indices.data;
    work->info.index_count += 3;
    if (!indices) return;
    const bool is_reversed = work->desc.flags & BB_MESH_REVERSE_WINDING,
               is_wide = work->indices.format == BB_FORMAT_UINT32;
    const uint32_t corners[3] = {a, is_reversed ? c : b, is_reversed ? b : c};
    BB_UNROLL for (size_t k = 0; k < 3; k++) {
        if (is_wide)
            memcpy(indices + (first + k) * sizeof(uint32_t), &corners[k], sizeof(uint32_t));
        else
            memcpy(indices + (first + k) * sizeof(uint16_t), &corners[k], sizeof(uint16_t));
    }
}

static bool is_fine(const mesher *work) { return work->desc.flags & BB_WATER_MESH_FINE; }

/* Adds the vertices across a node, and returns the first. They reach to where the bank is at its full
 * height, and lie `cap` half widths downstream of the node. */
static uint32_t add_rung(mesher *work, const bb_river_node *node, float cap) {
    const bb_water_shape *shape = &work->water->shape;
    const double under_bank = shape->bank_height / (shape->bank_slope * work->water->land.step);
    const double half = node->half_width, reach = half + BB_MIN(under_bank + 0.1, 1.0);
    const double offsets[FINE_RUNG] = {-reach,     -half,      -0.8 * half, -0.5 * half, 0.0,
                                       0.5 * half, 0.8 * half, half,        reach};
    const double ahead = cap * (cap * cap < 1.0f ? half : reach);
    const double x = node->x + ahead * node->across_z, z = node->z - ahead * node->across_x;
    const uint32_t first = (uint32_t)work->info.vertex_count;
    for (uint32_t i = 0; i < FINE_RUNG; i += is_fine(work) ? 1 : FINE_RUNG - 1)
        add_vertex(work, x + offsets[i] * node->across_x, node->surface, z + offsets[i] * node->across_z,
                   node->flow_x, node->flow_z);
    return first;
}

static void join_rungs(mesher *work, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < (is_fine(work) ? FINE_RUNG - 1 : 1); i++) {
        add_triangle(work, from + i, from + i + 1, to + i);
        add_triangle(work, to + i, from + i + 1, to + i + 1);
    }
}

/* Covers the round end of the channel, upstream of the rung if `way` is -1 and downstream if it is 1. */
static void add_cap(mesher *work, const bb_river_node *node, uint32_t rung, float way) {
    for (uint32_t i = !is_fine(work); i < 2; i++) {
        const uint32_t next = add_rung(work, node, i ? way : 0.62f * way);
        join_rungs(work, way < 0.0f ? next : rung, way < 0.0f ? rung : next);
        rung = next;
    }
}

static uint32_t tile_holding(double cell, uint32_t tile_count) {
    return cell <= 0.0 ? 0 : BB_MIN((uint32_t)cell / BB_WATER_TILE, tile_count - 1);
}

static void mesh_rivers(mesher *work, const bb_water_tile *tile, uint32_t tile_x, uint32_t tile_z) {
    const bb_water *water = work->water;
    uint32_t last_node = BB_WATER_NONE, last_rung = 0;
    for (uint32_t s = tile->first_segment; s < tile[1].first_segment; s++) {
        const uint32_t segment = water->segments[s];
        const bb_river_node *node = &water->nodes[segment];
        if (tile_holding(node->x, water->tiles_x) != tile_x ||
            tile_holding(node->z, water->tiles_z) != tile_z)
            continue;
        const uint32_t from = segment == last_node ? last_rung : add_rung(work, node, 0.0f);
        const uint32_t to = add_rung(work, node + 1, 0.0f);
        if (node->is_first) add_cap(work, node, from, -1.0f);
        join_rungs(work, from, to);
        if (node[1].is_open_end) add_cap(work, node + 1, to, 1.0f);
        last_node = segment + 1, last_rung = to;
    }
}

/* A tile's squares, each of which the lake at its first wet corner covers. */
typedef struct lake_cover {
    uint32_t marks[BB_WATER_TILE][BB_WATER_TILE]; /* That corner's, or 0. */
    /* For each row, bit i is set where a strip starts or ends: square i differs from the one before. */
    uint32_t breaks[BB_WATER_TILE];
} lake_cover;

/* `mark` if it is wet, and otherwise `other`. */
BB_INLINE uint32_t wet_or(uint32_t mark, uint32_t other) {
    return other ^ ((mark ^ other) & (0u - (mark & 1)));
}

static void find_cover(const bb_lake_marks *restrict marks, lake_cover *restrict cover) {
    for (size_t j = 0; j < BB_WATER_TILE; j++) {
        const uint32_t *near = marks->of + j * BB_MARKS_SIDE, *far = near + BB_MARKS_SIDE;
        for (size_t i = 0; i < BB_WATER_TILE; i++)
            cover->marks[j][i] = wet_or(near[i], wet_or(near[i + 1], wet_or(far[i], wet_or(far[i + 1], 0))));
    }
    for (size_t j = 0; j < BB_WATER_TILE; j++) {
        uint32_t breaks = 1 | 1 << BB_WATER_TILE;
        for (uint32_t i = 1; i < BB_WATER_TILE; i++)
            breaks |= (uint32_t)(cover->marks[j][i] != cover->marks[j][i - 1]) << i;
        cover->breaks[j] = breaks;
    }
}

/* The columns at which a line between rows needs a vertex, because the row on either side starts or ends
 * there or, at the tile's edge, may do. So strips meet with no T-junction. */
static uint32_t vertices_of_line(const mesher *work, const bb_lake_marks *marks, const lake_cover *cover,
                                 uint32_t line) {
    if (is_fine(work)) return UINT32_MAX;
    if (line > 0 && line < BB_WATER_TILE) return cover->breaks[line - 1] | cover->breaks[line];
    uint32_t columns = 1 | 1 << BB_WATER_TILE;
    for (uint32_t i = 1; i < BB_WATER_TILE; i++)
        columns |= (uint32_t)!bb_mark_is_wet(marks->of[line * BB_MARKS_SIDE + i]) << i;
    return columns;
}

/* Between the line at z and the next, which have the vertices in `lines`. */
static void mesh_strip(mesher *work, float level, const uint32_t lines[2], uint32_t first, uint32_t end,
                       double x, double z) {
    uint32_t sides[2];
    for (uint32_t side = 0; side < 2; side++)
        sides[side] = add_vertex(work, x + first, level, z + side, 0.0f, 0.0f);
    for (uint32_t left = (lines[0] | lines[1]) & ((2u << end) - (2u << first)); left; left &= left - 1) {
        const uint32_t i = trailing_zeros(left);
        BB_UNROLL for (uint32_t side = 0; side < 2; side++) {
            if (i < end && !(lines[side] >> i & 1)) continue;
            const uint32_t vertex = add_vertex(work, x + i, level, z + side, 0.0f, 0.0f);
            add_triangle(work, sides[0], sides[1], vertex);
            sides[side] = vertex;
        }
    }
}

/* A fan from the middle of a tile that is all water. Its rim has the vertices that its neighbours have. */
static void mesh_open_water(mesher *work, float level, double x, double z) {
    enum { SIDE = BB_WATER_TILE };
    const uint32_t middle = add_vertex(work, x + 0.5 * SIDE, level, z + 0.5 * SIDE, 0.0f, 0.0f);
    for (uint32_t k = 0; k < 4 * SIDE; k++) {
        const uint32_t side = k / SIDE, along = k % SIDE, places[4] = {0, along, SIDE, SIDE - along};
        add_vertex(work, x + places[side], level, z + places[(side + 1) % 4], 0.0f, 0.0f);
        add_triangle(work, middle, middle + 1 + k, middle + 1 + (k + 1) % (4 * SIDE));
    }
}

static void mesh_lakes(mesher *work, const bb_lake_marks *marks, uint32_t tile_x, uint32_t tile_z) {
    if (is_fine(work) && !marks->has_shore && marks->of[0]) {
        mesh_open_water(work, work->water->lakes.items[bb_mark_lake(marks->of[0])].level,
                        tile_x * BB_WATER_TILE, tile_z * BB_WATER_TILE);
        return;
    }
    lake_cover cover;
    find_cover(marks, &cover);
    uint32_t lines[BB_MARKS_SIDE];
    for (uint32_t line = 0; line < BB_MARKS_SIDE; line++)
        lines[line] = vertices_of_line(work, marks, &cover, line);
    for (uint32_t row = 0; row < BB_WATER_TILE; row++)
        for (uint32_t first = 0, ends = cover.breaks[row] - 1; ends;
             first = trailing_zeros(ends), ends &= ends - 1) {
            const uint32_t mark = cover.marks[row][first];
            if (mark)
                mesh_strip(work, work->water->lakes.items[bb_mark_lake(mark)].level, lines + row, first,
                           trailing_zeros(ends), tile_x * BB_WATER_TILE, tile_z * BB_WATER_TILE + row);
        }
}

/* The first tile whose corner is at or beyond a coordinate. */
static uint32_t first_tile_from(double coordinate, double origin, double step, uint32_t tile_count) {
    const double tile = -floor((origin - coordinate) / (step * BB_WATER_TILE));
    return (uint32_t)BB_MIN(BB_MAX(tile, 0.0), tile_count);
}

static void mesh_area(mesher *work) {
    const bb_water *water = work->water;
    const bb_land *land = &water->land;
    const bb_area area = work->desc.area;
    const uint32_t first_x = first_tile_from(area.min_x, land->origin_x, land->step, water->tiles_x);
    const uint32_t end_x = first_tile_from(area.max_x, land->origin_x, land->step, water->tiles_x);
    const uint32_t end_z = first_tile_from(area.max_z, land->origin_z, land->step, water->tiles_z);
    work->info = (bb_mesh_info){.min = {FLT_MAX, FLT_MAX, FLT_MAX}, .max = {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    for (uint32_t z = first_tile_from(area.min_z, land->origin_z, land->step, water->tiles_z); z < end_z; z++)
        for (uint32_t x = first_x; x < end_x; x++) {
            const bb_water_tile *tile = bb_tile_at(water, x, z);
            if (tile->marks && !(work->desc.flags & BB_WATER_MESH_NO_LAKES))
                mesh_lakes(work, bb_marks_of(water, tile), x, z);
            if (!(work->desc.flags & BB_WATER_MESH_NO_RIVERS)) mesh_rivers(work, tile, x, z);
        }
}

static bb_result count_mesh(const bb_water *water, const bb_water_mesh_desc *desc, mesher *work,
                            bb_error *error) {
    const double far = 2 * BB_MAX_COORDINATE;
    BB_REQUIRE(water, error);
    *work = (mesher){.water = water, .only_counts = true};
    if (desc) work->desc = *desc;
    bb_area *area = &work->desc.area;
    if (bb_is_zero(area, sizeof *area)) *area = (bb_area){-far, -far, far, far};
    BB_TRY(BB_CHECK_RESERVED(&work->desc, "desc", error));
    if (work->desc.flags & ~(uint32_t)(BB_MESH_REVERSE_WINDING | BB_WATER_MESH_NO_RIVERS |
                                       BB_WATER_MESH_NO_LAKES | BB_WATER_MESH_FINE))
        return BB_FAIL(error, BB_ERROR_INVALID, "desc.flags is %#lx, which has an unknown bit",
                       (unsigned long)work->desc.flags);
    BB_TRY(bb_check_range("area.min_x", area->min_x, -far, far, error));
    BB_TRY(bb_check_range("area.min_z", area->min_z, -far, far, error));
    BB_TRY(bb_check_range("area.max_x", area->max_x, area->min_x, far, error));
    BB_TRY(bb_check_range("area.max_z", area->max_z, area->min_z, far, error));
    BB_TRY(bb_check_range("origin_x", work->desc.origin_x, -far, far, error));
    BB_TRY(bb_check_range("origin_z", work->desc.origin_z, -far, far, error));
    mesh_area(work);
    return BB_OK;
}

bb_result bb_bound_water_mesh(const bb_water *water, const bb_water_mesh_desc *desc, bb_mesh_bound *bound,
                              bb_error *error) {
    mesher work;
    BB_REQUIRE(bound, error);
    BB_TRY(count_mesh(water, desc, &work, error));
    *bound = (bb_mesh_bound){.vertex_count = work.info.vertex_count, .index_count = work.info.index_count};
    return BB_OK;
}

bb_result bb_build_water_mesh(const bb_water *water, const bb_water_mesh_desc *desc,
                              const bb_water_mesh_buffers *out, bb_mesh_info *info, bb_error *error) {
    static const bb_stream_kind positions = {"positions", 3, BB_FORMAT_FLOAT, BB_FORMAT_BIT(BB_FORMAT_FLOAT)};
    static const bb_stream_kind flows = {"flows", 2, BB_FORMAT_FLOAT, BB_FORMAT_BIT(BB_FORMAT_FLOAT)};
    static const bb_stream_kind indices = {"indices", 1, BB_FORMAT_UINT32,
                                           BB_FORMAT_BIT(BB_FORMAT_UINT16) | BB_FORMAT_BIT(BB_FORMAT_UINT32)};
    mesher work;
    BB_REQUIRE(out, error);
    BB_TRY(BB_CHECK_RESERVED(out, "out", error));
    BB_TRY(bb_check_zero(out->reserved_streams, sizeof out->reserved_streams, "out", error));
    BB_TRY(bb_check_zero(&out->reserved_pointer, sizeof out->reserved_pointer, "out", error));
    BB_TRY(count_mesh(water, desc, &work, error));
    const uint64_t vertex_count = work.info.vertex_count, index_count = work.info.index_count;
    if (out->vertex_capacity < vertex_count || out->index_capacity < index_count)
        return BB_FAIL(error, BB_ERROR_TOO_SMALL,
                       "vertex_capacity is %llu and index_capacity %llu, must be at least %llu and %llu",
                       (unsigned long long)out->vertex_capacity, (unsigned long long)out->index_capacity,
                       (unsigned long long)vertex_count, (unsigned long long)index_count);
    BB_TRY(bb_resolve_stream(&out->positions, &positions, vertex_count, &work.positions, error));
    BB_TRY(bb_resolve_stream(&out->flows, &flows, vertex_count, &work.flows, error));
    BB_TRY(bb_resolve_stream(&(bb_stream){.data = out->indices, .format = out->index_format}, &indices,
                             index_count, &work.indices, error));
    BB_TRY(bb_check_target_holds(&work.indices, "indices", (double)vertex_count - 1, error));
    work.only_counts = false;
    mesh_area(&work);
    if (info) *info = vertex_count > 0 ? work.info : (bb_mesh_info){0};
    return BB_OK;
}
