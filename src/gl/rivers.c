/* River and lake surfaces.
 *
 * They overlap at junctions, mouths and the sea, where blending twice would show. So one painter writes the
 * depth of the nearest surface, and the next shades only that. Depth and current are sampled from the ground,
 * not taken from the splines, so surfaces that overlap look alike. */
#include "base/error.h"
#include "base/memory.h"
#include "gl/renderer.h"
#include "shaders/river.frag.h"
#include "shaders/river.vert.h"

#include <biomeblend/gl_water.h>
#include <biomeblend/world_water.h>
#include <math.h>
#include <string.h>

enum { BATCH = 256 };

typedef struct vertex {
    float position[3];
    float flow[2], depth;
    float rank; /* Of two surfaces at one level, the higher rank shows. */
} vertex;

static bool is_lit(const bb_gl_settings *settings, const bb_gl_chunk *chunk, double min[3], double max[3]) {
    (void)chunk, (void)min, (void)max;
    return settings->show == BB_GL_SHOW_LIT;
}

static void write_depth(const bb_gl_renderer *renderer, const bb_gl_program *program,
                        const bb_gl_scene *scene) {
    (void)program, (void)scene;
    renderer->device.api.DepthMask(GL_TRUE);
}

const bb_gl_painter bb_gl_river_depth_painter = {
    .shaders = {"river depth", "#define BB_DEPTH_ONLY\n", bb_glsl_river_vert, bb_glsl_river_frag},
    .is_translucent = true,
    .selects = is_lit,
    .begins = write_depth};
const bb_gl_painter bb_gl_river_painter = {.shaders = {"river", NULL, bb_glsl_river_vert, bb_glsl_river_frag},
                                           .is_translucent = true,
                                           .selects = is_lit};

/* The vertices come with their splines' currents. Rivers that meet differ in direction, and so in rank. */
static bb_result sample_ground(const bb_context *context, const bb_water_mesh_desc *desc, vertex *vertices,
                               size_t count, bb_error *error) {
    float heights[BATCH], flow_x[BATCH], flow_z[BATCH];
    const bb_points points = {desc->origin_x, desc->origin_z, .count = count, .positions = vertices,
                              .stride = sizeof *vertices};
    BB_TRY(bb_fill_points(context, &points, &(bb_streams){.capacity = count, .heights = {.data = heights}},
                          error));
    /* Ground that is far too low is under water wherever a river is. */
    float sunken[BATCH][3];
    for (size_t i = 0; i < count; i++)
        memcpy(sunken[i],
               (float[3]){vertices[i].position[0], vertices[i].position[1] - 1e3f, vertices[i].position[2]},
               sizeof *sunken);
    BB_TRY(bb_carve_points(bb_get_water(context),
                           &(bb_points){desc->origin_x, desc->origin_z, .count = count, .positions = sunken},
                           &(bb_carve_output){count, .flow_x = flow_x, .flow_z = flow_z}, error));
    for (size_t i = 0; i < count; i++) {
        vertex *it = &vertices[i];
        const float speed = hypotf(it->flow[0], it->flow[1]);
        it->rank = speed > 0.0f ? 2.5f + (1.3f * it->flow[0] + 0.7f * it->flow[1]) / speed : 5.0f;
        it->depth = it->position[1] - heights[i];
        if (flow_x[i] == 0.0f && flow_z[i] == 0.0f) continue;
        it->flow[0] = flow_x[i];
        it->flow[1] = flow_z[i];
    }
    return BB_OK;
}

static bb_result build_and_upload(bb_gl_renderer *renderer, uint64_t key, const bb_context *context,
                                  const bb_water_mesh_desc *desc, const bb_water_mesh_buffers *out,
                                  bb_error *error) {
    vertex *vertices = out->positions.data;
    bb_mesh_info info;
    BB_TRY(bb_build_water_mesh(bb_get_water(context), desc, out, &info, error));
    for (size_t first = 0; first < info.vertex_count; first += BATCH)
        BB_TRY(sample_ground(context, desc, vertices + first,
                             (size_t)BB_MIN(info.vertex_count - first, BATCH), error));
    bb_gl_geometry geometry = {
        .shape = {.origin = {desc->origin_x, 0, desc->origin_z},
                  .step = {1, 1, 1},
                  .painters = 1u << BB_PAINTER_RIVER_DEPTH | 1u << BB_PAINTER_RIVER,
                  .vertex_count = (uint32_t)info.vertex_count,
                  .index_count = (uint32_t)info.index_count,
                  .index_type = GL_UNSIGNED_INT},
        .attributes = {{vertices->position, "position", sizeof(vertex), 3, .type = GL_FLOAT},
                       {vertices->flow, "flow", sizeof(vertex), 4, .type = GL_FLOAT}},
        .indices = out->indices};
    memcpy(geometry.shape.min, info.min, sizeof info.min);
    memcpy(geometry.shape.max, info.max, sizeof info.max);
    return bb_gl_upload(renderer, key, &geometry, error);
}

bb_result bb_gl_upload_water(bb_gl_renderer *renderer, uint64_t key, const bb_context *context,
                             const bb_area *area, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(context, error);
    bb_height_grid region;
    if (bb_get_water_region(bb_get_water(context), &region, NULL) != BB_OK)
        return BB_FAIL(error, BB_ERROR_NOT_FOUND, "the context has no water; call bb_set_water first");
    /* All areas share an origin, so that they agree on the vertices between them. */
    const bb_water_mesh_desc desc = {
        .area = area ? *area : (bb_area){0},
        .origin_x = ((double)region.first_x + 0.5 * region.count_x) * region.step,
        .origin_z = ((double)region.first_z + 0.5 * region.count_z) * region.step,
        .flags = BB_WATER_MESH_FINE};
    bb_mesh_bound bound;
    BB_TRY(bb_bound_water_mesh(bb_get_water(context), &desc, &bound, error));
    if (bound.vertex_count > BB_MAX_MESH_VERTICES || bound.index_count > INT32_MAX)
        return BB_FAIL(error, BB_ERROR_LIMIT, "the area has %llu vertices of water; upload it in parts",
                       (unsigned long long)bound.vertex_count);
    vertex *vertices = bb_allocate(&renderer->allocator, (size_t)bound.vertex_count + 1, sizeof *vertices);
    uint32_t *indices = bb_allocate(&renderer->allocator, (size_t)bound.index_count, sizeof *indices);
    const bb_result result =
        vertices && indices ? build_and_upload(renderer, key, context, &desc,
                                               &(bb_water_mesh_buffers){
                                                   bound.vertex_count,
                                                   bound.index_count,
                                                   {.data = vertices->position, .stride = sizeof(vertex)},
                                                   {.data = vertices->flow, .stride = sizeof(vertex)},
                                                   .indices = indices},
                                               error)
                            : BB_OUT_OF_MEMORY(error);
    bb_release(&renderer->allocator, vertices);
    bb_release(&renderer->allocator, indices);
    return result;
}
