/* Meshes on a host's own triangles. */
#include "base/error.h"
#include "base/hash.h"
#include "terrain/mesh/builder.h"

#include <string.h>

/* Keeps the copies' indices within 32 bits. */
#define MOST_INDICES 0xc0000000u

static bb_result check_index_count(const char *name, uint64_t count, bb_error *error) {
    BB_TRY(bb_check_range(name, (double)count, 0, MOST_INDICES, error));
    if (count % 3 == 0) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "%s is %llu, must be a multiple of 3", name,
                   (unsigned long long)count);
}

static bb_result count_triangles(const bb_triangles *triangles, bb_mesh_counts *counts, bb_error *error) {
    BB_REQUIRE(triangles, error);
    BB_TRY(BB_CHECK_RESERVED(triangles, "triangles", error));
    BB_TRY(bb_check_zero(&triangles->reserved_pointer, sizeof(void *), "triangles", error));
    BB_TRY(bb_check_index_format("triangles.index_format", triangles->index_format, error));
    BB_TRY(bb_check_range("triangles.points.count", (double)triangles->points.count, 0, BB_MAX_MESH_VERTICES,
                          error));
    BB_TRY(check_index_count("triangles.index_count", triangles->index_count, error));
    BB_TRY(check_index_count("triangles.ring_index_count", triangles->ring_index_count, error));
    *counts = (bb_mesh_counts){.vertices = triangles->points.count,
                               .triangles = triangles->index_count / 3,
                               .ring_triangles = triangles->ring_index_count / 3,
                               .welds = true};
    return BB_OK;
}

bb_result bb_bound_triangle_mesh(const bb_context *context, const bb_triangles *triangles,
                                 bb_mesh_bound *bound, bb_error *error) {
    bb_mesh_counts counts;
    BB_TRY(count_triangles(triangles, &counts, error));
    return bb_bound_mesh(context, &counts, bound, error);
}

static uint32_t read_index(const bb_triangles *triangles, size_t position) {
    const uint8_t *indices = triangles->indices;
    uint32_t index = 0;
    if (triangles->index_format == BB_FORMAT_UINT16)
        memcpy(&index, indices + position * 2, 2);
    else
        memcpy(&index, indices + position * 4, 4);
    return index;
}

static bb_result check_indices(const bb_triangles *triangles, bb_error *error) {
    const uint64_t count = triangles->index_count + triangles->ring_index_count;
    if (count > 0) BB_REQUIRE(triangles->indices, error);
    for (size_t i = 0; i < count; i++)
        if (read_index(triangles, i) >= triangles->points.count)
            return BB_FAIL(error, BB_ERROR_INVALID,
                           "triangles.indices[%llu] is %lu, must be below points.count, %llu",
                           (unsigned long long)i, (unsigned long)read_index(triangles, i),
                           (unsigned long long)triangles->points.count);
    return BB_OK;
}

static void list_triangles(const bb_triangles *triangles, uint64_t count, bb_triangle_sink *sink) {
    uint32_t batch[3 * 64];
    for (size_t first = 0; first < count; first += BB_COUNT_OF(batch)) {
        const size_t length = (size_t)BB_MIN(count - first, BB_COUNT_OF(batch));
        for (size_t i = 0; i < length; i++) batch[i] = read_index(triangles, first + i);
        sink->add_triangles(sink, batch, length / 3);
    }
}

/* Both zeros give the same key. */
static uint64_t place_key(const bb_shape_record *shape) {
    const float place[2] = {shape->position[0] + 0.0f, shape->position[2] + 0.0f};
    uint64_t key;
    memcpy(&key, place, sizeof key);
    return key;
}

static bool decide_together(const bb_mesh_builder *builder, uint32_t a, uint32_t b) {
    const bb_mix *first = &builder->mixes[a], *second = &builder->mixes[b];
    bool is_same = place_key(&builder->shapes[a]) == place_key(&builder->shapes[b]) &&
                   first->palette.bits == second->palette.bits;
    for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++)
        is_same &= first->weights[slot] == second->weights[slot];
    return is_same;
}

/* Gives each vertex the first that coincides with it as its leader. */
static void weld(const bb_mesh_builder *builder) {
    uint32_t *table = builder->weld_table;
    const size_t mask = builder->weld_table_size - 1;
    memset(table, 0xff, builder->weld_table_size * sizeof *table);
    for (uint32_t i = 0; i < builder->counts.vertices; i++) {
        size_t at = (size_t)bb_hash_mix(place_key(&builder->shapes[i])) & mask;
        while (table[at] != UINT32_MAX && !decide_together(builder, table[at], i)) at = (at + 1) & mask;
        if (table[at] == UINT32_MAX) table[at] = i;
        builder->leaders[i] = table[at];
    }
}

bb_result bb_build_triangle_mesh(const bb_context *context, const bb_triangles *triangles,
                                 const bb_mesh_buffers *out, bb_mesh_info *info, bb_error *error) {
    bb_mesh_counts counts;
    bb_samples samples;
    bb_mesh_builder builder;
    BB_TRY(count_triangles(triangles, &counts, error));
    BB_REQUIRE(out, error);
    BB_TRY(bb_check_capacity("vertices.capacity", out->vertices.capacity, counts.vertices, error));
    BB_TRY(bb_check_points(&triangles->points, &samples, error));
    BB_TRY(bb_begin_mesh(&builder, context, &samples, &counts, out, error));
    BB_TRY(check_indices(triangles, error));

    if (samples.count > 0 && context->state->can_mix && bb_is_mixed(context->state, samples.area)) {
        bb_fill_mixed_mesh(&builder);
        weld(&builder);
        bb_triangle_sorter sorter = bb_begin_sorting(&builder, 0);
        list_triangles(triangles, triangles->index_count + triangles->ring_index_count, &sorter.sink);
        BB_TRY(bb_write_mixed_vertices(&builder, error));
    } else {
        bb_fill_uniform_mesh(&builder);
    }
    bb_index_writer indices;
    bb_begin_indices(&indices, out, 0);
    list_triangles(triangles, triangles->index_count, &indices.sink);
    bb_finish_mesh(&builder, &indices, info);
    return BB_OK;
}
