#include "support/meshes.h"

#include "base/error.h"

#include <math.h>

/* Each buffer is exactly as large as the bound says, and the scratch is misaligned. */
static bb_mesh_buffers allocate_mesh(const bb_mesh_bound *bound, test_mesh *mesh) {
    mesh->vertices = test_allocate(bound->vertex_count, sizeof *mesh->vertices);
    mesh->indices = test_allocate(bound->index_count, sizeof *mesh->indices);
    mesh->sources = test_allocate(bound->vertex_count, sizeof *mesh->sources);
    uint8_t *scratch = test_allocate(bound->scratch_bytes + 1, 1);
    memset(scratch, 0xcd, bound->scratch_bytes + 1);
    return (bb_mesh_buffers){.vertices = test_vertex_streams(mesh->vertices, bound->vertex_count),
                             .indices = mesh->indices,
                             .index_capacity = bound->index_count,
                             .source_indices.data = mesh->sources,
                             .scratch = scratch + 1,
                             .scratch_bytes = bound->scratch_bytes};
}

static bb_result finish_mesh(bb_result result, const bb_mesh_buffers *out, test_mesh *mesh) {
    free((uint8_t *)out->scratch - 1);
    if (result != BB_OK) free_meshes(mesh, 1);
    assert_that(result != BB_ERROR_TOO_SMALL, "the bound does not hold: %s", test_error.message);
    return result;
}

bb_result try_chunk_mesh(const bb_context *context, const bb_chunk *chunk, test_mesh *mesh) {
    const double step = chunk->grid.step != 0 ? chunk->grid.step : 1;
    *mesh = (test_mesh){.origin_x = (double)chunk->grid.first_x * step,
                        .origin_z = (double)chunk->grid.first_z * step};
    bb_mesh_bound bound;
    BB_TRY(bb_bound_chunk_mesh(context, chunk, &bound, &test_error));
    const bb_mesh_buffers out = allocate_mesh(&bound, mesh);
    return finish_mesh(bb_build_chunk_mesh(context, chunk, &out, &mesh->info, &test_error), &out, mesh);
}

bb_result try_triangle_mesh(const bb_context *context, const bb_triangles *triangles, test_mesh *mesh) {
    *mesh = (test_mesh){.origin_x = triangles->points.origin_x, .origin_z = triangles->points.origin_z};
    bb_mesh_bound bound;
    BB_TRY(bb_bound_triangle_mesh(context, triangles, &bound, &test_error));
    const bb_mesh_buffers out = allocate_mesh(&bound, mesh);
    return finish_mesh(bb_build_triangle_mesh(context, triangles, &out, &mesh->info, &test_error), &out,
                       mesh);
}

test_mesh test_chunk_mesh(const bb_context *context, const bb_chunk *chunk) {
    test_mesh mesh;
    assert_ok(try_chunk_mesh(context, chunk, &mesh));
    return mesh;
}

test_mesh test_triangle_mesh(const bb_context *context, const bb_triangles *triangles) {
    test_mesh mesh;
    assert_ok(try_triangle_mesh(context, triangles, &mesh));
    return mesh;
}

void free_meshes(test_mesh *meshes, size_t count) {
    for (test_mesh *mesh = meshes; mesh < meshes + count; mesh++) {
        free(mesh->vertices);
        free(mesh->indices);
        free(mesh->sources);
    }
}

/* A triangle's edge, from the vertex at `place[0..1]` to `place[2..3]`. */
typedef struct edge {
    double place[4];
    const test_vertex *from;
} edge;

static int compare_edges(const void *first, const void *second) {
    const double *a = ((const edge *)first)->place, *b = ((const edge *)second)->place;
    for (size_t i = 0; i < 4; i++)
        if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
    return 0;
}

static bool has_all_of(const test_vertex *holder, const test_vertex *other) {
    bool has_all = true;
    for (size_t slot = 0; slot < 4; slot++) {
        bool is_held = other->weights[slot] == 0;
        for (size_t k = 0; k < 4; k++)
            is_held |=
                holder->materials[k] == other->materials[slot] && holder->weights[k] == other->weights[slot];
        has_all &= is_held;
    }
    return has_all;
}

/* Returns twice the area. */
static double list_edges(const test_mesh *mesh, edge *edges) {
    double total = 0;
    for (size_t i = 0; i < mesh->info.index_count; i++) {
        assert_true(mesh->indices[i] < mesh->info.vertex_count);
        const test_vertex *from = &mesh->vertices[mesh->indices[i]],
                          *to = &mesh->vertices[mesh->indices[i % 3 == 2 ? i - 2 : i + 1]];
        assert_memory_equal(from->materials, to->materials, sizeof from->materials);
        assert_near(from->weights[0] + from->weights[1] + from->weights[2] + from->weights[3], 1, 2e-6);
        for (size_t c = 0; c < 3; c++)
            assert_true(from->position[c] >= mesh->info.min[c] && from->position[c] <= mesh->info.max[c]);
        edges[i] = (edge){{mesh->origin_x + from->position[0], mesh->origin_z + from->position[2],
                           mesh->origin_x + to->position[0], mesh->origin_z + to->position[2]},
                          from};
        if (i % 3 != 2) continue;
        const double *a = edges[i - 1].place, *b = edges[i].place;
        const double upward = (a[3] - a[1]) * (b[2] - b[0]) - (a[2] - a[0]) * (b[3] - b[1]);
        assert_that(upward > 0, "a triangle at %g, %g faces down or has no area", a[0], a[1]);
        total += upward;
    }
    return total;
}

size_t assert_seamless(const test_mesh *meshes, size_t count) {
    size_t total = 0, copies = 0;
    for (size_t i = 0; i < count; i++) total += meshes[i].info.index_count;
    edge *edges = test_allocate(total, sizeof *edges), *next = edges;
    double area = 0;
    for (const test_mesh *mesh = meshes; mesh < meshes + count; next += mesh++->info.index_count) {
        area += list_edges(mesh, next) / 2;
        for (size_t i = 0; i < mesh->info.vertex_count; i++) copies += mesh->sources[i] != i;
    }
    qsort(edges, total, sizeof *edges, compare_edges);
    const double *low = edges[0].place, *high = edges[total - 1].place;
    assert_near(area, (high[0] - low[0]) * (high[1] - low[1]), 1e-9 * area);
    for (size_t i = 0; i < total; i++) {
        const double *at = edges[i].place;
        const bool is_outer = (at[0] == at[2] && (at[0] == low[0] || at[0] == high[0])) ||
                              (at[1] == at[3] && (at[1] == low[1] || at[1] == high[1]));
        assert_that(is_outer || bsearch(&(edge){{at[2], at[3], at[0], at[1]}, NULL}, edges, total,
                                        sizeof *edges, compare_edges),
                    "a crack at %g, %g", at[0], at[1]);
        if (i == 0 || edges[i - 1].place[0] != at[0] || edges[i - 1].place[1] != at[1]) continue;
        const test_vertex *a = edges[i - 1].from, *b = edges[i].from;
        assert_that(has_all_of(a, b) && has_all_of(b, a), "a seam at %g, %g", at[0], at[1]);
        assert_that(a->height == b->height, "a step at %g, %g", at[0], at[1]);
        for (size_t c = 0; c < 3; c++)
            assert_that(a->normal[c] == b->normal[c] && a->tint[c] == b->tint[c],
                        "light or tint jumps at %g, %g", at[0], at[1]);
    }
    free(edges);
    return copies;
}

enum { TREE_SIDE = 8 };

static void divide(int levels[TREE_SIDE][TREE_SIDE], int x, int z, int level, uint64_t *random) {
    if (level == 3 || (level > 0 && random_bits(random) % 2)) {
        for (int i = 0; i < 4; i++)
            divide(levels, x + (i % 2 << (level - 1)), z + (i / 2 << (level - 1)), level - 1, random);
        return;
    }
    for (int i = 0; i < 1 << 2 * level; i++) levels[z + (i >> level)][x + i % (1 << level)] = level;
}

/* Divides chunks until those that share a side are at most one level apart. */
static void balance(int levels[TREE_SIDE][TREE_SIDE]) {
    for (int i = 0; i < TREE_SIDE * TREE_SIDE * 4; i++) {
        const int x = i / 4 % TREE_SIDE, z = i / 4 / TREE_SIDE, other_x = x + (i % 4 == 0) - (i % 4 == 1),
                  other_z = z + (i % 4 == 2) - (i % 4 == 3);
        if ((other_x | other_z) & ~(TREE_SIDE - 1) || levels[z][x] - levels[other_z][other_x] < 2) continue;
        for (int k = 0; k < 16; k++) levels[(z & ~3) + k / 4][(x & ~3) + k % 4] = 1;
        i = -1;
    }
}

size_t test_quadtree(const bb_context *context, uint32_t cells, double step, const int64_t first[2],
                     uint64_t *random, test_mesh meshes[64]) {
    static const int directions[8][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                         {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    int levels[TREE_SIDE][TREE_SIDE];
    divide(levels, 0, 0, 3, random);
    balance(levels);
    size_t count = 0;
    for (int i = 0; i < TREE_SIDE * TREE_SIDE; i++) {
        const int x = i % TREE_SIDE, z = i / TREE_SIDE, size = 1 << levels[z][x];
        if (x % size || z % size) continue;
        bb_chunk chunk = {.grid = {.first_x = (first[0] * TREE_SIDE + x) * cells / size,
                                   .first_z = (first[1] * TREE_SIDE + z) * cells / size,
                                   .count_x = cells + 1,
                                   .count_z = cells + 1,
                                   .step = step * size}};
        for (size_t k = 0; k < 8; k++) {
            const int other_x = x + (directions[k][0] > 0 ? size : directions[k][0]),
                      other_z = z + (directions[k][1] > 0 ? size : directions[k][1]);
            /* Past the tree's edge, each level carries straight on. */
            const int inside_x = other_x < 0 || other_x >= TREE_SIDE ? x : other_x,
                      inside_z = other_z < 0 || other_z >= TREE_SIDE ? z : other_z;
            const int edge_x = inside_x == x && directions[k][0] > 0 ? x + size - 1 : inside_x,
                      edge_z = inside_z == z && directions[k][1] > 0 ? z + size - 1 : inside_z;
            chunk.neighbour_levels[k] = levels[edge_z][edge_x] - levels[z][x];
        }
        meshes[count++] = test_chunk_mesh(context, &chunk);
    }
    return count;
}
