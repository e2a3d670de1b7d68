#include "gl/program.h"

#include "base/error.h"

static bb_result attach(const bb_gl_device *device, GLuint program, GLenum stage,
                        const bb_gl_shaders *shaders, bb_error *error) {
    const bb_gl_api *gl = &device->api;
    const bool is_vertex = stage == GL_VERTEX_SHADER;
    const char *const parts[] = {device->is_es ? "#version 300 es\n" : "#version 330 core\n",
                                 "precision highp float;\nprecision highp int;\n",
                                 shaders->defines ? shaders->defines : "",
                                 is_vertex ? shaders->vertex : shaders->fragment};
    const GLuint shader = gl->CreateShader(stage);
    GLint is_compiled = 0;
    char log[400] = "";
    gl->ShaderSource(shader, BB_COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    if (is_compiled) return BB_OK;
    return BB_FAIL(error, BB_ERROR_GRAPHICS, "the %s %s shader does not compile: %s", shaders->name,
                   is_vertex ? "vertex" : "fragment", log);
}

static bb_result link_program(const bb_gl_device *device, GLuint program, const bb_gl_shaders *shaders,
                              bb_error *error) {
    const bb_gl_api *gl = &device->api;
    BB_TRY(attach(device, program, GL_VERTEX_SHADER, shaders, error));
    BB_TRY(attach(device, program, GL_FRAGMENT_SHADER, shaders, error));
    GLint is_linked = 0;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked) return BB_OK;
    char log[400] = "";
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return BB_FAIL(error, BB_ERROR_GRAPHICS, "the %s shaders do not link: %s", shaders->name, log);
}

bb_result bb_gl_need_program(const bb_gl_device *device, const bb_gl_shaders *shaders, bb_gl_program *program,
                             bb_error *error) {
    if (program->name) return BB_OK;
    const bb_gl_api *gl = &device->api;
    const GLuint name = gl->CreateProgram();
    const bb_result result = link_program(device, name, shaders, error);
    if (result != BB_OK) {
        gl->DeleteProgram(name);
        return result;
    }
    bb_gl_state saved;
    bb_gl_borrow(device, BB_STATE_PROGRAM, &saved);
    gl->UseProgram(name);
    for (GLint unit = 0; unit < BB_UNIT_COUNT; unit++)
        gl->Uniform1i(gl->GetUniformLocation(name, bb_gl_units[unit].sampler), unit);
    bb_gl_give_back(device, &saved);
    *program = (bb_gl_program){.name = name,
                               .view_projection = gl->GetUniformLocation(name, "bb_view_projection"),
                               .shadow_matrices = gl->GetUniformLocation(name, "bb_shadow_matrices"),
                               .splat_params = gl->GetUniformLocation(name, "bb_splat_params"),
                               .scene_params = gl->GetUniformLocation(name, "bb_scene_params"),
                               .placement = gl->GetUniformLocation(name, "bb_placement"),
                               .data = gl->GetUniformLocation(name, "bb_data")};
    return BB_OK;
}

void bb_gl_use_program(const bb_gl_api *gl, const bb_gl_program *program, const bb_gl_scene *scene) {
    gl->UseProgram(program->name);
    gl->UniformMatrix4fv(program->view_projection, 1, GL_FALSE, scene->view_projection);
    gl->UniformMatrix4fv(program->shadow_matrices, BB_CASCADES, GL_FALSE, scene->shadow_matrices[0]);
    gl->Uniform4fv(program->splat_params, BB_GL_SPLAT_PARAMS, scene->splat_params[0]);
    gl->Uniform4fv(program->scene_params, sizeof scene->params / sizeof(float[4]),
                   (const float *)(const void *)&scene->params);
}
