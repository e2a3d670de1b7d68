#include "base/error.h"
#include "gl/renderer.h"
#include "shaders/depth.frag.h"

#include <cglm/cglm.h>
#include <string.h>

static const bb_gl_painter *const painters[BB_PAINTER_COUNT] = {
    [BB_PAINTER_GROUND] = &bb_gl_ground_painter,
    [BB_PAINTER_PLAIN_GROUND] = &bb_gl_plain_ground_painter,
    [BB_PAINTER_RIVER_DEPTH] = &bb_gl_river_depth_painter,
    [BB_PAINTER_RIVER] = &bb_gl_river_painter,
    [BB_PAINTER_SEA] = &bb_gl_sea_painter,
    [BB_PAINTER_OPAQUE_BLOCKS] = &bb_gl_block_painters[BB_OPACITY_OPAQUE],
    [BB_PAINTER_CUTOUT_BLOCKS] = &bb_gl_block_painters[BB_OPACITY_CUTOUT],
    [BB_PAINTER_TRANSLUCENT_BLOCKS] = &bb_gl_block_painters[BB_OPACITY_TRANSLUCENT],
    [BB_PAINTER_RIVER_LINE] = &bb_gl_river_line_painter,
};

bb_result bb_gl_need_painters(bb_gl_renderer *renderer, uint32_t mask, bb_error *error) {
    for (size_t id = 0; id < BB_PAINTER_COUNT; id++) {
        if (!(mask >> id & 1)) continue;
        bb_gl_shaders shaders = painters[id]->shaders;
        BB_TRY(bb_gl_need_program(&renderer->device, &shaders, &renderer->painter_programs[id], error));
        shaders.fragment = painters[id]->shadow_fragment ? painters[id]->shadow_fragment : bb_glsl_depth_frag;
        if (painters[id]->casts_shadows)
            BB_TRY(bb_gl_need_program(&renderer->device, &shaders, &renderer->shadow_programs[id], error));
    }
    return BB_OK;
}

/* By the four sides alone, which are the same under every convention for depth. */
static bool is_in_view(vec4 planes[6], const double eye[3], const double min[3], const double max[3]) {
    for (size_t side = GLM_LEFT; side <= GLM_TOP; side++) {
        double distance = planes[side][3];
        for (size_t axis = 0; axis < 3; axis++)
            distance += planes[side][axis] * ((planes[side][axis] > 0 ? max : min)[axis] - eye[axis]);
        if (distance < 0) return false;
    }
    return true;
}

/* The shader takes (base + number * scale) * unit + offset. Steps that differ by powers of two have the
 * same unit and offset, and the sum in brackets is exact, so chunks agree on a shared vertex to the bit. */
static void place(const bb_gl_shape *shape, const double eye[3], float placement[4][3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        int exponent;
        const double step = shape->step[axis], unit = frexp(step, &exponent), scale = step / unit;
        const double first = round(shape->origin[axis] / step), anchor = round(eye[axis] / unit);
        placement[0][axis] = (float)(first * scale - anchor);
        placement[1][axis] = (float)scale;
        placement[2][axis] = (float)unit;
        placement[3][axis] = (float)((shape->origin[axis] - first * step) + (anchor * unit - eye[axis]));
    }
}

static bool wants(const bb_gl_renderer *renderer, size_t id, const bb_gl_chunk *chunk, vec4 planes[6]) {
    const bb_gl_shape *shape = &chunk->shape;
    if (!(shape->painters >> id & 1) || shape->vertex_count == 0) return false;
    double min[3], max[3];
    for (size_t axis = 0; axis < 3; axis++) {
        min[axis] = shape->origin[axis] + shape->min[axis];
        max[axis] = shape->origin[axis] + shape->max[axis];
    }
    if (painters[id]->selects && !painters[id]->selects(&renderer->settings, chunk, min, max)) return false;
    return is_in_view(planes, renderer->eye, min, max);
}

static uint32_t draw_indexed(const bb_gl_api *gl, const bb_gl_shape *shape) {
    gl->DrawElements(GL_TRIANGLES, (GLsizei)shape->index_count, shape->index_type, NULL);
    return shape->index_count / 3;
}

static void begin(const bb_gl_renderer *renderer, const bb_gl_painter *painter, const bb_gl_program *program,
                  const bb_gl_scene *scene) {
    const bb_gl_api *gl = &renderer->device.api;
    gl->Enable(GL_DEPTH_TEST);
    gl->Disable(GL_CULL_FACE);
    gl->DepthMask(!painter->is_translucent);
    (painter->is_translucent ? gl->Enable : gl->Disable)(GL_BLEND);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    bb_gl_use_program(gl, program, scene);
    if (painter->begins) painter->begins(renderer, program, scene);
}

static void paint_with(bb_gl_renderer *renderer, size_t id, bb_gl_pass pass, const bb_gl_scene *scene,
                       vec4 planes[6]) {
    const bb_gl_api *gl = &renderer->device.api;
    const bb_gl_painter *painter = painters[id];
    const bb_gl_program *program =
        &(pass == BB_PASS_SHADOW ? renderer->shadow_programs : renderer->painter_programs)[id];
    const uint32_t count = program->name ? renderer->store.count : 0;
    bool has_begun = false;
    for (uint32_t i = 0; i < count; i++) {
        const bb_gl_chunk *chunk =
            bb_gl_sorted_chunk(&renderer->store, painter->is_translucent ? count - 1 - i : i);
        if (!wants(renderer, id, chunk, planes)) continue;
        if (!has_begun) begin(renderer, painter, program, scene);
        has_begun = true;
        float placement[4][3];
        place(&chunk->shape, renderer->eye, placement);
        gl->Uniform3fv(program->placement, 4, placement[0]);
        gl->Uniform4fv(program->data, 1, chunk->shape.data);
        gl->BindVertexArray(chunk->buffers.vertex_array);
        if (chunk->texture.name) bb_gl_bind_texture(gl, BB_UNIT_CHUNK, chunk->texture.name);
        const uint32_t triangles = (painter->draws ? painter->draws : draw_indexed)(gl, &chunk->shape);
        if (pass == BB_PASS_SHADOW) continue;
        renderer->drawn_triangles += triangles;
        renderer->draw_calls++;
    }
}

void bb_gl_paint(bb_gl_renderer *renderer, bb_gl_pass pass, const bb_gl_scene *scene) {
    mat4 view_projection;
    vec4 planes[6];
    memcpy(view_projection, scene->view_projection, sizeof view_projection);
    glm_frustum_planes(view_projection, planes);
    for (size_t id = 0; id < BB_PAINTER_COUNT; id++)
        if (painters[id]->is_translucent == (pass == BB_PASS_TRANSLUCENT))
            paint_with(renderer, id, pass, scene, planes);
}
