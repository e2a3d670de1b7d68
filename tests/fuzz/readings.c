#include "base/error.h"
#include "fuzz/calls.h"
#include "support/meshes.h"

#include <math.h>

/* A vertex asked for alone has the bits that it has in the grid. */
static void check_point(const bb_context *context, const bb_grid *grid, uint32_t index,
                        const test_vertex *expected) {
    const double step = grid->step != 0 ? grid->step : 1;
    const int64_t i = index % grid->count_x, j = index / grid->count_x;
    const bb_points point = {.origin_x = (double)(grid->first_x + i) * step,
                             .origin_z = (double)(grid->first_z + j) * step,
                             .normal_spacing = 1,
                             .count = 1,
                             .positions = (const float[3]){0},
                             .zone = grid->zone};
    test_vertex alone;
    const bb_streams out = test_vertex_streams(&alone, 1);
    if (!succeeded(bb_fill_points(context, &point, &out, &test_error))) return;
    memcpy(alone.normal, expected->normal, sizeof alone.normal);
    assert_that(same_ground(&alone, expected), "vertex %u differs from the point", index);
}

static bb_result fill(script *in, const bb_context *context, uint64_t *digest) {
    static test_vertex vertices[SCRIPT_MAX_SAMPLES];
    const bb_grid grid = take_grid(in);
    const uint32_t count = grid.count_x * grid.count_z;
    const bb_streams out = test_vertex_streams(vertices, count);
    BB_TRY(bb_fill_grid(context, &grid, &out, &test_error));
    check_vertices(context, vertices, count);
    const uint32_t index = take_choice(in, 256);
    if (count > 0) check_point(context, &grid, index % count, &vertices[index % count]);
    *digest = digest_of_bytes(*digest, vertices, count * sizeof *vertices);
    return BB_OK;
}

/* A few streams in any format, each in a block that ends where its last stride does. */
static bb_result fill_in_any_format(script *in, const bb_context *context, uint64_t *digest) {
    const bb_grid grid = take_grid(in);
    const uint32_t palette[] = {0, 5, take_choice(in, 256)};
    bb_streams out = {.capacity = grid.count_x * grid.count_z};
    bb_stream *streams[] = {&out.positions,        &out.heights,      &out.normals,
                            &out.weights,          &out.tints,        &out.texture_indices,
                            &out.material_indices, &out.grid_coords,  &out.water_depths,
                            &out.biome_indices,    &out.biome_shares, &out.palette_weights};
    for (uint32_t left = take_choice(in, 4); left > 0; left--) {
        bb_stream *stream = streams[take_choice(in, BB_COUNT_OF(streams))];
        free(stream->data);
        stream->format = take_choice(in, BB_FORMAT_UINT32 + 2);
        stream->stride = 1 + take_choice(in, 24);
        stream->data = test_allocate(out.capacity, stream->stride);
    }
    if (out.palette_weights.data) out.palette = palette, out.palette_count = take_choice(in, 4);
    const bb_result result = bb_fill_grid(context, &grid, &out, &test_error);
    for (size_t i = 0; i < BB_COUNT_OF(streams); i++) {
        const uint8_t *bytes = streams[i]->data;
        const size_t size = out.capacity * streams[i]->stride;
        for (size_t at = 0; result != BB_OK && at < size; at++) assert_int_equal(bytes[at], 0);
        *digest = digest_of_bytes(*digest, bytes, size);
        free(streams[i]->data);
    }
    return result;
}

static void check_mesh(const bb_context *context, test_mesh mesh, uint64_t *digest) {
    check_vertices(context, mesh.vertices, mesh.info.vertex_count);
    for (size_t i = 0; i < mesh.info.index_count; i++)
        assert_true(mesh.indices[i] < mesh.info.vertex_count &&
                    memcmp(mesh.vertices[mesh.indices[i]].materials,
                           mesh.vertices[mesh.indices[i - i % 3]].materials, 4 * sizeof(uint16_t)) == 0);
    *digest = digest_of_bytes(*digest, mesh.vertices, mesh.info.vertex_count * sizeof *mesh.vertices);
    *digest = digest_of_bytes(*digest, mesh.indices, mesh.info.index_count * sizeof *mesh.indices);
    free_meshes(&mesh, 1);
}

static bb_result build_chunk(script *in, const bb_context *context, uint64_t *digest) {
    bb_chunk chunk = {.grid = take_grid(in)};
    for (size_t i = 0; i < BB_NEIGHBOUR_COUNT; i++)
        chunk.neighbour_levels[i] = (int32_t)(take_choice(in, 10) + 4) % 10 - 4;
    test_mesh mesh;
    BB_TRY(try_chunk_mesh(context, &chunk, &mesh));
    check_mesh(context, mesh, digest);
    return BB_OK;
}

static bb_result build_triangles(script *in, const bb_context *context, uint64_t *digest) {
    enum { POINTS = 8, TRIANGLES = 6 };
    float positions[3 * POINTS];
    uint32_t indices[3 * TRIANGLES];
    bb_triangles triangles = {.points = {.positions = positions, .count = POINTS}, .indices = indices};
    triangles.points.origin_x = take_number(in, -1e9, 1e9, 30);
    triangles.points.normals = take_choice(in, 2) ? positions : NULL;
    triangles.index_count = 3 * take_choice(in, TRIANGLES + 1);
    triangles.ring_index_count = BB_COUNT_OF(indices) - triangles.index_count;
    for (size_t i = 0; i < BB_COUNT_OF(positions); i++) positions[i] = (float)take_number(in, -1e9, 1e9, 60);
    for (size_t i = 0; i < BB_COUNT_OF(indices); i++) indices[i] = take_choice(in, 256) * POINTS / 255;
    test_mesh mesh;
    BB_TRY(try_triangle_mesh(context, &triangles, &mesh));
    check_mesh(context, mesh, digest);
    return BB_OK;
}

static void check_ground(const bb_context *context, const bb_ground *ground, uint64_t *digest) {
    assert_true(isfinite(ground->height) && ground->water_depth >= 0 && ground->biome_id &&
                ground->material < bb_get_material_count(context));
    *digest = digest_of_bytes(*digest, &ground->height,
                              offsetof(bb_ground, reserved) - offsetof(bb_ground, height));
}

static bb_result cast_ray(script *in, const bb_context *context, uint64_t *digest) {
    bb_ray ray = {.step = take_number(in, 1e-3, 1e6, 2)};
    ray.max_distance = ray.step * (1 + take_choice(in, 100));
    for (size_t i = 0; i < 3; i++) {
        ray.origin[i] = take_number(in, -1e9, 1e9, 30);
        ray.direction[i] = take_number(in, -1e30, 1e30, 1);
    }
    bb_ray_hit hit;
    BB_TRY(bb_cast_ray(context, &ray, &hit, &test_error));
    if (hit.is_hit) check_ground(context, &hit.ground, digest);
    assert_true(hit.distance >= 0 && isfinite(hit.position[1]));
    return BB_OK;
}

static bb_result scatter(script *in, const bb_context *context, uint64_t *digest) {
    bb_scatter_desc desc = {.spacing = take_number(in, 0.01, 1e6, 5)};
    desc.area = take_area(in, desc.spacing * 2);
    desc.density = (float)take_number(in, 0, 1, 1);
    desc.filter.biome_id = take_choice(in, 2) ? take_id(in, BIOME_ID) : NULL;
    desc.filter.max_slope = (float)take_number(in, 0, 90, 40);
    uint64_t bound, count;
    BB_TRY(bb_scatter(context, &desc, NULL, 0, &bound, &test_error));
    if (bound > SCRIPT_MAX_SAMPLES) return BB_OK;
    static bb_prop props[SCRIPT_MAX_SAMPLES];
    BB_TRY(bb_scatter(context, &desc, props, bound, &count, &test_error));
    assert_true(count <= bound);
    for (const bb_prop *prop = props; prop < props + count; prop++) {
        assert_true(prop->x >= desc.area.min_x && prop->x < desc.area.max_x);
        check_ground(context, &prop->ground, digest);
    }
    return BB_OK;
}

static bb_result sample_noise(script *in, const bb_context *context, uint64_t *digest) {
    float values[SCRIPT_MAX_SAMPLES];
    const bb_grid grid = take_grid(in);
    const uint32_t climate = take_choice(in, 8), count = grid.count_x * grid.count_z;
    bb_noise_def noise = {0};
    take_struct(in, BB_STRUCT_NOISE, &noise);
    BB_TRY(climate > 3 ? bb_noise_grid(context, &noise, "", &grid, values, count, &test_error)
                       : bb_climate_grid(context, climate, &grid, values, count, &test_error));
    for (size_t i = 0; i < count; i++) assert_near(values[i], 0, 1);
    *digest = digest_of_bytes(*digest, values, count * sizeof *values);
    return BB_OK;
}

static bb_result mesh_blocks(script *in, const bb_context *context, const bb_block_array *blocks,
                             uint64_t *digest) {
    bb_block_mesh_size bound, size;
    assert_ok(bb_bound_block_mesh(context, blocks, &bound, &test_error));
    bb_block_mesh_buffers out = {.quad_capacity = bound.quad_count,
                                 .quads = test_allocate(bound.quad_count, sizeof(bb_quad)),
                                 .scratch_bytes = bound.scratch_bytes,
                                 .scratch = test_allocate(bound.scratch_bytes, 1),
                                 .mesher = take_choice(in, 2)};
    out.flags = take_choice(in, 4);
    const bb_result result = bb_build_block_mesh(context, blocks, &out, &size, &test_error);
    assert_int_not_equal(result, BB_ERROR_TOO_SMALL);
    if (result == BB_OK) *digest = digest_of_bytes(*digest, out.quads, size.quad_count * sizeof(bb_quad));
    free(out.quads);
    free(out.scratch);
    return result;
}

static bb_block_chunk take_block_chunk(script *in) {
    bb_block_chunk chunk = {.block_size = take_number(in, 0.001, 1e6, 4), .zone = take_id(in, ZONE_ID)};
    for (size_t axis = 0; axis < 3; axis++) chunk.first[axis] = take_first(in, chunk.block_size);
    if (take_choice(in, 2)) return chunk;
    chunk.caves.frequency = (float)take_number(in, 1e-5, 10, 0.1);
    chunk.caves.flattening = (float)take_number(in, 0.1, 10, 1);
    chunk.caves.width = (float)take_number(in, 0, 4, 1);
    chunk.caves.roof = (float)take_number(in, 0, 1e6, 2);
    return chunk;
}

static bb_result build_blocks(script *in, const bb_context *context, uint64_t *digest) {
    const bb_block_chunk chunk = take_block_chunk(in);
    bb_block_array blocks = {.capacity = 1,
                             .format = take_choice(in, 2) ? BB_FORMAT_UINT8 : BB_FORMAT_UINT16};
    const uint32_t long_axis = take_choice(in, 3);
    for (size_t axis = 0; axis < 3; axis++) {
        blocks.size[axis] = 1 + take_choice(in, axis == long_axis ? BB_MAX_CHUNK_BLOCKS + 1 : 4);
        blocks.capacity *= blocks.size[axis] + 2;
    }
    bb_block_fill_buffers out = {0};
    BB_TRY(bb_bound_block_fill(context, &blocks, &out.scratch_bytes, &test_error));
    const size_t size = blocks.capacity * (blocks.format == BB_FORMAT_UINT8 ? 1 : 2);
    blocks.ids = test_allocate(size, 1);
    out.scratch = test_allocate(out.scratch_bytes, 1);
    bb_result result = bb_fill_blocks(context, &chunk, &blocks, &out, NULL, &test_error);
    *digest = digest_of_bytes(*digest, blocks.ids, size);
    for (uint32_t left = take_choice(in, 8); left > 0; left--) {
        const size_t at = take_choice(in, 256) * size / 256;
        ((uint8_t *)blocks.ids)[at] = (uint8_t)take_choice(in, 20);
    }
    if (result == BB_OK) result = mesh_blocks(in, context, &blocks, digest);
    free(blocks.ids);
    free(out.scratch);
    return result;
}

bb_result take_reading(script *in, const bb_context *context, uint64_t *digest) {
    static bb_result (*const readings[])(script *, const bb_context *, uint64_t *) = {
        fill,    fill_in_any_format, build_chunk, build_triangles, cast_ray,
        scatter, sample_noise,       build_blocks};
    return readings[take_choice(in, BB_COUNT_OF(readings))](in, context, digest);
}
