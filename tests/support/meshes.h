/* Building meshes in tests, and the checks that every mesh must pass. */
#ifndef BB_TEST_MESHES_H
#define BB_TEST_MESHES_H

#include "support/support.h"

typedef struct test_mesh {
    bb_mesh_info info;
    test_vertex *vertices;
    uint32_t *indices, *sources;
    double origin_x, origin_z;
} test_mesh;

test_mesh test_chunk_mesh(const bb_context *context, const bb_chunk *chunk);
test_mesh test_triangle_mesh(const bb_context *context, const bb_triangles *triangles);

/* The same for input that may be refused, which leaves nothing to free. */
bb_result try_chunk_mesh(const bb_context *context, const bb_chunk *chunk, test_mesh *mesh);
bb_result try_triangle_mesh(const bb_context *context, const bb_triangles *triangles, test_mesh *mesh);

void free_meshes(test_mesh *meshes, size_t count);

/* The meshes together cover a rectangle without a crack or a T-junction. Each triangle has one palette,
 * and all vertices at one place have the same height, normal, tint and mix of materials. Returns how
 * many vertices are copies. */
size_t assert_seamless(const test_mesh *meshes, size_t count);

/* Chunks of `cells` a side around a point, on four levels of detail, as a quadtree divides them. */
size_t test_quadtree(const bb_context *context, uint32_t cells, double step, const int64_t first[2],
                     uint64_t *random, test_mesh meshes[64]);

#endif
