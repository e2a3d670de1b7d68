/* Shader programs, and the uniforms that they share. */
#ifndef BB_GL_PROGRAM_H
#define BB_GL_PROGRAM_H

#include "gl/state.h"

#include <biomeblend/gl.h>

enum { BB_CASCADES = 3 };

/* What a frame's shaders may read. shaders/scene.glsl names the parts. */
typedef struct bb_gl_scene {
    float view_projection[16]; /* From positions relative to the eye. */
    float shadow_matrices[BB_CASCADES][16];
    float splat_params[BB_GL_SPLAT_PARAMS][4];
    struct {
        float sun_direction[3], clouds;
        float sun_color[3], shadow_texel;
        float sky_color[3], shadow_radius;
        float horizon_color[3], far_depth;
        float fog_density, fog_height, fog_falloff, fog_end;
        float water_color[3], water_clarity;
        float wrapped_eye[2], sea_height, time;
        float exposure, contrast, target, show;
    } params;
} bb_gl_scene;

typedef struct bb_gl_shaders {
    const char *name;    /* For messages. */
    const char *defines; /* Optional lines that go before both sources. */
    const char *vertex, *fragment;
} bb_gl_shaders;

typedef struct bb_gl_program {
    GLuint name;
    GLint view_projection, shadow_matrices, splat_params, scene_params;
    GLint placement; /* vec3 bb_placement[4], of shaders/place.glsl. */
    GLint data;      /* vec4 bb_data, which means what the program likes. */
} bb_gl_program;

/* Links the program and points its samplers at their units, unless it has a name already. */
bb_result bb_gl_need_program(const bb_gl_device *device, const bb_gl_shaders *shaders, bb_gl_program *program,
                             bb_error *error);

void bb_gl_use_program(const bb_gl_api *gl, const bb_gl_program *program, const bb_gl_scene *scene);

#endif
