/* The overlay of river splines. Each is a ribbon that the vertex shader turns to the eye. */
#include "base/error.h"
#include "base/memory.h"
#include "gl/renderer.h"
#include "shaders/river_line.frag.h"
#include "shaders/river_line.vert.h"

#include <biomeblend/gl_water.h>
#include <math.h>

enum { PIECES_PER_SPAN = 2 };

typedef struct vertex {
    float position[3];
    float along[3];   /* Downstream on one side of the ribbon, and upstream on the other. */
    uint8_t color[4]; /* sRGB, and the side as 0 or 255. */
} vertex;

static const uint8_t end_colors[BB_RIVER_END_COUNT][3] = {
    [BB_RIVER_END_SEA] = {40, 90, 255},     [BB_RIVER_END_LAKE] = {0, 240, 255},
    [BB_RIVER_END_RIVER] = {70, 255, 70},   [BB_RIVER_END_DRAIN] = {190, 70, 255},
    [BB_RIVER_END_EDGE] = {255, 240, 40},   [BB_RIVER_END_STAGNATION] = {255, 140, 0},
    [BB_RIVER_END_BOXED_IN] = {255, 20, 20}};

static void ignore_depth(const bb_gl_renderer *renderer, const bb_gl_program *program,
                         const bb_gl_scene *scene) {
    (void)program, (void)scene;
    renderer->device.api.Disable(GL_DEPTH_TEST);
}

const bb_gl_painter bb_gl_river_line_painter = {
    .shaders = {"river line", NULL, bb_glsl_river_line_vert, bb_glsl_river_line_frag},
    .is_translucent = true,
    .begins = ignore_depth};

static bb_result add_river(const bb_water *water, uint32_t index, vertex *vertices, uint32_t *indices,
                           bb_gl_shape *shape, bb_error *error) {
    const bb_river *river = &bb_get_rivers(water, NULL)[index];
    const uint8_t *color = end_colors[river->end];
    const uint32_t last = (river->point_count - 1) * PIECES_PER_SPAN;
    for (uint32_t i = 0; i <= last; i++) {
        bb_river_point at, before, after;
        BB_TRY(bb_evaluate_river(water, index, (double)i / PIECES_PER_SPAN, &at, error));
        BB_TRY(bb_evaluate_river(water, index, (double)(i - (i > 0)) / PIECES_PER_SPAN, &before, error));
        BB_TRY(bb_evaluate_river(water, index, (double)(i + (i < last)) / PIECES_PER_SPAN, &after, error));
        const float position[3] = {(float)(at.x - shape->origin[0]), at.surface,
                                   (float)(at.z - shape->origin[2])};
        const float dx = (float)(after.x - before.x), dy = after.surface - before.surface,
                    dz = (float)(after.z - before.z);
        const uint32_t first = shape->vertex_count;
        vertices[first] = (vertex){
            {position[0], position[1], position[2]}, {dx, dy, dz}, {color[0], color[1], color[2], 0}};
        vertices[first + 1] = (vertex){
            {position[0], position[1], position[2]}, {-dx, -dy, -dz}, {color[0], color[1], color[2], 255}};
        shape->vertex_count += 2;
        for (size_t axis = 0; axis < 3; axis++) {
            shape->min[axis] = fminf(shape->min[axis], position[axis]);
            shape->max[axis] = fmaxf(shape->max[axis], position[axis]);
        }
        for (uint32_t k = 0; i < last && k < 6; k++) indices[shape->index_count++] = first + k / 3 + k % 3;
    }
    return BB_OK;
}

bb_result bb_gl_upload_river_lines(bb_gl_renderer *renderer, uint64_t key, const bb_water *water,
                                   bb_error *error) {
    BB_REQUIRE(renderer, error);
    bb_height_grid region;
    uint32_t river_count, point_count;
    BB_TRY(bb_get_water_region(water, &region, error));
    bb_get_rivers(water, &river_count);
    bb_get_river_points(water, &point_count);
    BB_TRY(bb_check_range("the number of river points", point_count, 0,
                          (double)INT32_MAX / (6 * PIECES_PER_SPAN), error));
    vertex *vertices =
        bb_allocate(&renderer->allocator, (size_t)point_count + 1, sizeof *vertices * 2 * PIECES_PER_SPAN);
    uint32_t *indices = bb_allocate(&renderer->allocator, point_count, sizeof *indices * 6 * PIECES_PER_SPAN);
    bb_gl_geometry geometry = {
        .shape = {.origin = {(double)region.first_x * region.step, 0, (double)region.first_z * region.step},
                  .step = {1, 1, 1},
                  .painters = 1u << BB_PAINTER_RIVER_LINE,
                  .index_type = GL_UNSIGNED_INT},
        .indices = indices};
    bb_result result = vertices && indices ? BB_OK : BB_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; result == BB_OK && i < river_count; i++)
        result = add_river(water, i, vertices, indices, &geometry.shape, error);
    if (result == BB_OK) {
        geometry.attributes[0] =
            (bb_gl_attribute){vertices->position, "position", sizeof(vertex), 3, .type = GL_FLOAT};
        geometry.attributes[1] =
            (bb_gl_attribute){vertices->along, "along", sizeof(vertex), 3, .type = GL_FLOAT};
        geometry.attributes[2] = (bb_gl_attribute){
            vertices->color, "color", sizeof(vertex), 4, GL_UNSIGNED_BYTE, .is_normalized = true};
        result = bb_gl_upload(renderer, key, &geometry, error);
    }
    bb_release(&renderer->allocator, vertices);
    bb_release(&renderer->allocator, indices);
    return result;
}
