/* Meshes on grid chunks. */
#include "base/error.h"
#include "terrain/mesh/chunk_layout.h"

static bb_result plan_chunk(const bb_chunk *chunk, bb_samples *samples, bb_chunk_layout *layout,
                            bb_error *error) {
    BB_REQUIRE(chunk, error);
    BB_TRY(bb_check_grid(&chunk->grid, samples, error));
    return bb_lay_out_chunk(chunk, samples, layout, error);
}

bb_result bb_bound_chunk_mesh(const bb_context *context, const bb_chunk *chunk, bb_mesh_bound *bound,
                              bb_error *error) {
    bb_samples samples;
    bb_chunk_layout layout;
    BB_TRY(plan_chunk(chunk, &samples, &layout, error));
    return bb_bound_mesh(context, &layout.counts, bound, error);
}

/* Gives the vertices on the side or corner next to region (x, z) the normals of a coarser cell. */
static void refill_normals(const bb_mesh_builder *builder, const bb_chunk_layout *layout, bb_target normals,
                           uint32_t x, uint32_t z, int64_t cell) {
    const bb_region *own = &layout->regions[1][1];
    if (cell <= own->cell) return;
    const bb_region edge = {.cell = cell,
                            .start = {x == 2 ? layout->size[0] : 0, z == 2 ? layout->size[1] : 0},
                            .cells = {x == 1 ? (uint32_t)(layout->size[0] / cell) : 0,
                                      z == 1 ? (uint32_t)(layout->size[1] / cell) : 0}};
    const bb_samples samples = bb_region_samples(layout, &edge, &builder->samples->grid);
    const size_t row_length = (size_t)own->cells[0] + 1;
    normals.data +=
        ((z == 2 ? own->cells[1] * row_length : 0) + (x == 2 ? own->cells[0] : 0)) * normals.stride;
    normals.stride *= (size_t)(cell / own->cell) * (z == 1 ? row_length : 1);
    bb_request request = {.state = builder->request.state};
    request.targets.of[BB_NORMALS] = normals;
    bb_run_fill(&request, &samples, NULL);
}

/* A shared vertex takes the normal of the coarsest chunk that touches it, so light does not jump. */
static void match_normals(const bb_mesh_builder *builder, const bb_chunk_layout *layout, bb_target normals) {
    const bb_region(*regions)[3] = layout->regions;
    for (uint32_t side = 0; side < 3; side += 2) {
        refill_normals(builder, layout, normals, side, 1, regions[1][side].cell);
        refill_normals(builder, layout, normals, 1, side, regions[side][1].cell);
    }
    for (uint32_t z = 0; z < 3; z += 2)
        for (uint32_t x = 0; x < 3; x += 2) {
            const int64_t beside = BB_MAX(regions[1][x].cell, regions[z][1].cell);
            /* Unless the side that was refilled last has seen to it. */
            if (regions[z][x].cell > beside || regions[1][x].cell != regions[z][1].cell)
                refill_normals(builder, layout, normals, x, z, BB_MAX(beside, regions[z][x].cell));
        }
}

static bb_area area_with_ring(const bb_chunk_layout *layout, const bb_samples *samples) {
    bb_area area = samples->area;
    for (size_t i = 0; i < 9; i++)
        area = bb_area_union(area,
                             bb_region_samples(layout, &layout->regions[i / 3][i % 3], &samples->grid).area);
    return area;
}

static bb_result build_mixed(bb_mesh_builder *builder, const bb_chunk_layout *layout, bool matches_normals,
                             bb_error *error) {
    bb_fill_mixed_mesh(builder);
    if (matches_normals)
        match_normals(builder, layout, BB_MEMBER_TARGET(builder->shapes, normal, BB_FORMAT_FLOAT));
    bb_visit_ring(layout, &builder->samples->grid, bb_fill_ring, builder);
    bb_triangle_sorter sorter = bb_begin_sorting(builder, builder->samples->grid.count_x);
    bb_list_chunk_triangles(layout, &sorter.sink);
    bb_list_ring_triangles(layout, &sorter.sink);
    return bb_write_mixed_vertices(builder, error);
}

static BB_NOINLINE void finish(const bb_mesh_builder *builder, const bb_chunk_layout *layout,
                               bb_mesh_info *info) {
    bb_index_writer indices;
    bb_begin_indices(&indices, builder->out, builder->samples->grid.count_x);
    bb_list_chunk_triangles(layout, &indices.sink);
    bb_finish_mesh(builder, &indices, info);
}

bb_result bb_build_chunk_mesh(const bb_context *context, const bb_chunk *chunk, const bb_mesh_buffers *out,
                              bb_mesh_info *info, bb_error *error) {
    bb_samples samples;
    bb_chunk_layout layout;
    bb_mesh_builder builder;
    BB_TRY(plan_chunk(chunk, &samples, &layout, error));
    BB_TRY(bb_begin_mesh(&builder, context, &samples, &layout.counts, out, error));

    const bb_target normals = builder.request.targets.of[BB_NORMALS];
    const bool matches_normals = normals.data && chunk->grid.normal_spacing == 0.0;
    if (context->state->can_mix && bb_is_mixed(context->state, area_with_ring(&layout, &samples))) {
        BB_TRY(build_mixed(&builder, &layout, matches_normals, error));
    } else {
        bb_fill_uniform_mesh(&builder);
        if (matches_normals) match_normals(&builder, &layout, normals);
    }
    finish(&builder, &layout, info);
    return BB_OK;
}
