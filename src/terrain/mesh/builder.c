#include "terrain/mesh/builder.h"

#include "base/error.h"

#include <float.h>
#include <string.h>

/* Every corner may need a vertex of its own, and input vertices stay even if no triangle uses them. */
static uint64_t most_vertices(const bb_mesh_counts *counts) {
    return counts->vertices + 3 * counts->triangles;
}

/* Returns the bytes needed, and lays the builder's arrays out if there is `scratch`. */
static uint64_t lay_out_scratch(bb_mesh_builder *builder, const bb_state *state, uint8_t *scratch) {
    const bb_mesh_counts *counts = &builder->counts;
    const uint64_t vertices = counts->vertices + counts->ring_vertices,
                   triangles = counts->triangles + counts->ring_triangles;
    uint64_t table_size = counts->welds;
    while (counts->welds && table_size < 2 * counts->vertices) table_size *= 2;
    /* Loops that avoid branches write one copy and one triangle too many, and keys are read in fours. */
    const uint64_t sizes[] = {vertices * sizeof *builder->mixes,
                              (most_vertices(counts) + 1) * sizeof *builder->copies,
                              counts->vertices * sizeof *builder->shapes,
                              (triangles + 1) * sizeof *builder->mixed_triangles,
                              (counts->welds ? counts->vertices : 0) * sizeof *builder->leaders,
                              table_size * sizeof *builder->weld_table,
                              ((uint64_t)state->catalog.owner_count + 1) * BB_LAYER_COUNT *
                                  sizeof *builder->keys,
                              bb_plain_bits_size(counts),
                              (vertices + 1) * sizeof *builder->dropped};
    void *starts[BB_COUNT_OF(sizes)];
    const size_t alignment = sizeof *builder->mixes,
                 skipped = (alignment - (uintptr_t)scratch % alignment) % alignment;
    uint64_t total = 0;
    for (size_t i = 0; i < BB_COUNT_OF(sizes); total += sizes[i++])
        starts[i] = scratch && sizes[i] > 0 ? scratch + skipped + total : NULL;
    builder->mixes = starts[0];
    builder->copies = starts[1];
    builder->shapes = starts[2];
    builder->mixed_triangles = starts[3];
    builder->leaders = starts[4];
    builder->weld_table = starts[5];
    builder->keys = starts[6];
    builder->plain_bits = starts[7];
    builder->dropped = starts[8];
    builder->weld_table_size = (size_t)table_size;
    return total + alignment;
}

bb_result bb_bound_mesh(const bb_context *context, const bb_mesh_counts *counts, bb_mesh_bound *bound,
                        bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(bound, error);
    const bool can_mix = context->state->can_mix;
    *bound = (bb_mesh_bound){
        .vertex_count = can_mix ? most_vertices(counts) : counts->vertices,
        .index_count = 3 * counts->triangles,
        .scratch_bytes =
            can_mix ? lay_out_scratch(&(bb_mesh_builder){.counts = *counts}, context->state, NULL) : 0};
    return BB_OK;
}

static bb_result check_vertex_count(const bb_mesh_builder *builder, bb_error *error) {
    BB_TRY(bb_check_capacity("vertices.capacity", builder->out->vertices.capacity, builder->vertex_count,
                             error));
    if (builder->out->index_format != BB_FORMAT_UINT16 || builder->vertex_count <= 0x10000) return BB_OK;
    return BB_FAIL(error, BB_ERROR_TOO_SMALL,
                   "the mesh has %llu vertices, too many for index_format BB_FORMAT_UINT16",
                   (unsigned long long)builder->vertex_count);
}

static bb_result check_buffers(const bb_mesh_buffers *out, const bb_mesh_bound *bound, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(out, "out", error));
    BB_TRY(bb_check_zero(&out->reserved_stream, sizeof out->reserved_stream, "out", error));
    BB_TRY(bb_check_range("flags", out->flags, 0, BB_MESH_REVERSE_WINDING, error));
    BB_TRY(bb_check_index_format("index_format", out->index_format, error));
    BB_TRY(bb_check_capacity("index_capacity", out->index_capacity, bound->index_count, error));
    BB_TRY(bb_check_capacity("scratch_bytes", out->scratch_bytes, bound->scratch_bytes, error));
    if (bound->scratch_bytes > PTRDIFF_MAX || bound->index_count > PTRDIFF_MAX / 4)
        return BB_FAIL(error, BB_ERROR_LIMIT, "the mesh overflows the address space");
    if (bound->index_count > 0) BB_REQUIRE(out->indices, error);
    if (bound->scratch_bytes > 0) BB_REQUIRE(out->scratch, error);
    return BB_OK;
}

bb_result bb_begin_mesh(bb_mesh_builder *builder, const bb_context *context, const bb_samples *samples,
                        const bb_mesh_counts *counts, const bb_mesh_buffers *out, bb_error *error) {
    static const bb_stream_kind source_kind = {"source_indices", 1, BB_FORMAT_UINT32,
                                               BB_FORMAT_BIT(BB_FORMAT_UINT16) |
                                                   BB_FORMAT_BIT(BB_FORMAT_UINT32)};
    BB_REQUIRE(out, error);
    *builder = (bb_mesh_builder){.samples = samples,
                                 .out = out,
                                 .counts = *counts,
                                 .height_range = {FLT_MAX, -FLT_MAX},
                                 .vertex_count = counts->vertices};
    bb_mesh_bound bound;
    BB_TRY(bb_bound_mesh(context, counts, &bound, error));
    BB_TRY(bb_check_request(context, samples, &out->vertices, &builder->request, error));
    builder->kernels = BB_KERNELS_FOR(bb_palette_kernels, context->state->isa);
    if (out->vertices.biome_indices.data || out->vertices.biome_shares.data ||
        out->vertices.palette_weights.data)
        return BB_FAIL(error, BB_ERROR_INVALID,
                       "a mesh has no biome_indices, biome_shares or palette_weights; fill them apart, and "
                       "look them up by source_indices");
    BB_TRY(bb_resolve_stream(&out->source_indices, &source_kind, samples->count, &builder->source_indices,
                             error));
    BB_TRY(
        bb_check_target_holds(&builder->source_indices, source_kind.name, (double)samples->count - 1, error));
    BB_TRY(check_buffers(out, &bound, error));
    if (bound.scratch_bytes > 0) lay_out_scratch(builder, context->state, out->scratch);
    BB_TRY(check_vertex_count(builder, error));
    return bb_check_biome_map(context->state, samples, error);
}

static void write_source_indices(const bb_mesh_builder *builder) {
    const bb_target *target = &builder->source_indices;
    for (uint32_t i = 0; target->data && i < builder->vertex_count; i++) {
        const uint32_t source = i < builder->counts.vertices ? i : builder->copies[i].source;
        memcpy(target->data + i * target->stride, &source, bb_format_size(target->format));
    }
}

void bb_fill_uniform_mesh(bb_mesh_builder *builder) {
    bb_run_fill(&builder->request, builder->samples, builder->height_range);
}

static bb_request mix_request(const bb_mesh_builder *builder, bb_mix *mixes) {
    bb_request request = {
        .state = builder->request.state, .zone = builder->request.zone, .numbers_by_rank = true};
    request.targets.of[BB_WEIGHTS] = BB_MEMBER_TARGET(mixes, weights, BB_FORMAT_FLOAT);
    request.targets.of[BB_MATERIALS] = BB_MEMBER_TARGET(mixes, palette.materials, BB_FORMAT_UINT16);
    return request;
}

void bb_fill_mixed_mesh(bb_mesh_builder *builder) {
    const bb_target *wanted = builder->request.targets.of;
    bb_shape_record *shapes = builder->shapes;
    bb_request request = mix_request(builder, builder->mixes);
    bb_target *targets = request.targets.of;
    if (wanted[BB_POSITIONS].data || builder->counts.welds)
        targets[BB_POSITIONS] = BB_MEMBER_TARGET(shapes, position, BB_FORMAT_FLOAT);
    if (wanted[BB_WATER_DEPTHS].data)
        targets[BB_WATER_DEPTHS] = BB_MEMBER_TARGET(shapes, water_depth, BB_FORMAT_FLOAT);
    if (wanted[BB_HEIGHTS].data || wanted[BB_NORMALS].data)
        targets[BB_HEIGHTS] = BB_MEMBER_TARGET(shapes, height, BB_FORMAT_FLOAT);
    if (wanted[BB_NORMALS].data) targets[BB_NORMALS] = BB_MEMBER_TARGET(shapes, normal, BB_FORMAT_FLOAT);
    if (wanted[BB_TINTS].data) targets[BB_TINTS] = BB_MEMBER_TARGET(shapes, tint, BB_FORMAT_FLOAT);
    if (wanted[BB_TEXTURES].data)
        targets[BB_TEXTURES] = BB_MEMBER_TARGET(builder->mixes, textures, BB_FORMAT_UINT16);
    targets[BB_POSITIONS].has_padding = !wanted[BB_WATER_DEPTHS].data;
    targets[BB_TINTS].has_padding = true;
    targets[BB_MATERIALS].has_padding = !wanted[BB_TEXTURES].data;
    bb_run_fill(&request, builder->samples, builder->height_range);
}

void bb_fill_ring(const void *builder, const bb_samples *samples, size_t first) {
    const bb_mesh_builder *mesh = builder;
    bb_request request = mix_request(mesh, mesh->mixes + first);
    request.targets.of[BB_MATERIALS].has_padding = true;
    bb_run_fill(&request, samples, NULL);
}

bb_result bb_write_mixed_vertices(bb_mesh_builder *builder, bb_error *error) {
    bb_assign_copies(builder);
    BB_TRY(check_vertex_count(builder, error));
    bb_write_vertex_copies(builder);
    return BB_OK;
}

void bb_finish_mesh(const bb_mesh_builder *builder, const bb_index_writer *indices, bb_mesh_info *info) {
    for (size_t i = 0; i < builder->mixed_count; i++) {
        const bb_mixed_triangle *triangle = &builder->mixed_triangles[i];
        if (triangle->number < builder->counts.triangles)
            bb_put_triangle(indices, triangle->number, triangle->corners);
    }
    write_source_indices(builder);
    if (!info) return;
    const bb_area *area = &builder->samples->local_area;
    const bool is_empty = builder->vertex_count == 0;
    *info = (bb_mesh_info){
        .vertex_count = builder->vertex_count,
        .index_count = 3 * builder->counts.triangles,
        .min = {(float)area->min_x, is_empty ? 0.0f : builder->height_range[0], (float)area->min_z},
        .max = {(float)area->max_x, is_empty ? 0.0f : builder->height_range[1], (float)area->max_z}};
}
