/* Uploads and frames, beside a plain four-sample splat shader on float vertices. */
#include "bench.h"
#include "headless.h"
#include "shaders/plain.frag.h"
#include "shaders/plain.vert.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <biomeblend/io.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, CELLS = 64, STEP = 2, SIDE = 6, CHUNKS = SIDE * SIDE };

typedef struct plain_vertex {
    float position[3], normal[3], weights[4], tint[3];
    uint8_t layers[4];
} plain_vertex;

typedef struct gl_chunk {
    plain_vertex *vertices;
    void *indices; /* As wide as the mesh's. */
    GLuint vertex_array, buffers[2];
    void *memory;
    bb_gl_mesh mesh;
} gl_chunk;

typedef struct gl_scene {
    bb_gl_renderer *renderer;
    gl_chunk chunks[CHUNKS];
    bb_gl_view view;
    GLuint framebuffer, program;
    uint32_t hdr; /* The framebuffer, or 0 to draw directly. */
    bb_error error;
} gl_scene;

#define CHECK(call) bench_check(call, &scene->error)

static void upload(void *state, uint32_t input) {
    gl_scene *scene = state;
    CHECK(bb_gl_upload_mesh(scene->renderer, input, &scene->chunks[input].mesh, &scene->error));
    if (input == CHUNKS - 1) glFinish();
}

static void upload_plain(void *state, uint32_t input) {
    const gl_chunk *chunk = &((gl_scene *)state)->chunks[input];
    glBindVertexArray(chunk->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, chunk->buffers[0]);
    const bb_mesh_info *info = &chunk->mesh.info;
    const uint64_t index_size = chunk->mesh.index_format == BB_FORMAT_UINT16 ? 2 : 4;
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(info->vertex_count * sizeof(plain_vertex)), chunk->vertices,
                 GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(info->index_count * index_size), chunk->indices,
                 GL_STATIC_DRAW);
    if (input == CHUNKS - 1) glFinish();
}

static void draw(void *state, uint32_t input) {
    gl_scene *scene = state;
    (void)input;
    if (scene->hdr) glBindFramebuffer(GL_FRAMEBUFFER, scene->hdr);
    CHECK(bb_gl_draw(scene->renderer, &scene->view, &scene->error));
    glBindFramebuffer(GL_FRAMEBUFFER, scene->framebuffer);
    if (scene->hdr) CHECK(bb_gl_present_hdr(scene->renderer, BB_GL_TARGET_DISPLAY, &scene->error));
    glFinish();
}

static void draw_plain(void *state, uint32_t input) {
    const gl_scene *scene = state;
    (void)input;
    float matrix[16] = {0};
    for (size_t i = 0; i < 64; i++)
        matrix[i / 4] += scene->view.projection[i % 4 * 4 + i / 4 % 4] * scene->view.view[i / 16 * 4 + i % 4];
    glUseProgram(scene->program);
    glUniformMatrix4fv(glGetUniformLocation(scene->program, "view_projection"), 1, GL_FALSE, matrix);
    glUniform3f(glGetUniformLocation(scene->program, "eye"), (float)scene->view.eye[0],
                (float)scene->view.eye[1], (float)scene->view.eye[2]);
    const GLint origin = glGetUniformLocation(scene->program, "origin");
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const gl_chunk *chunk = scene->chunks; chunk < scene->chunks + CHUNKS; chunk++) {
        glUniform3f(origin, (float)chunk->mesh.origin[0], 0, (float)chunk->mesh.origin[2]);
        glBindVertexArray(chunk->vertex_array);
        glDrawElements(GL_TRIANGLES, (GLsizei)chunk->mesh.info.index_count, GL_UNSIGNED_SHORT, NULL);
    }
    glFinish();
}

static void build_plain(gl_scene *scene, const bb_context *context, const bb_chunk *place, gl_chunk *chunk) {
    const bb_mesh_info *counts = &chunk->mesh.info;
    plain_vertex *first = chunk->vertices = bench_allocate(counts->vertex_count, sizeof *first);
    chunk->indices = bench_allocate(counts->index_count, sizeof(uint32_t));
    const bb_mesh_buffers out = {
        .vertices = {.capacity = counts->vertex_count,
                     .positions = {.data = first->position, .stride = sizeof *first},
                     .normals = {.data = first->normal, .stride = sizeof *first},
                     .weights = {.data = first->weights, .stride = sizeof *first},
                     .tints = {.data = first->tint, .stride = sizeof *first},
                     .texture_indices = {.data = first->layers, .stride = sizeof *first}},
        .indices = chunk->indices,
        .index_capacity = counts->index_count,
        .index_format = chunk->mesh.index_format};
    bb_mesh_info info;
    CHECK(bb_build_chunk_mesh(context, place, &out, &info, &scene->error));
    glGenVertexArrays(1, &chunk->vertex_array);
    glBindVertexArray(chunk->vertex_array);
    glGenBuffers(2, chunk->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, chunk->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, chunk->buffers[1]);
    static const GLint components[5] = {3, 3, 4, 3, 4};
    size_t offset = 0;
    for (GLuint i = 0; i < 5; offset += sizeof(float) * (size_t)components[i++]) {
        glEnableVertexAttribArray(i);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL's convention. */
        const void *pointer = (const void *)offset;
        glVertexAttribPointer(i, components[i], i < 4 ? GL_FLOAT : GL_UNSIGNED_BYTE, GL_FALSE, sizeof *first,
                              pointer);
    }
}

/* Rows run away from the eye, so both sides draw from near to far. */
static void build_chunks(gl_scene *scene, const bb_context *context, uint32_t cells) {
    for (uint32_t i = 0; i < CHUNKS; i++) {
        gl_chunk *chunk = &scene->chunks[i];
        const bb_chunk place = {.grid = {.first_x = ((int64_t)(i % SIDE) - SIDE / 2) * cells,
                                         .first_z = -(int64_t)(i / SIDE + 1) * cells,
                                         .count_x = cells + 1,
                                         .count_z = cells + 1,
                                         .step = STEP}};
        uint64_t bytes;
        CHECK(bb_gl_bound_chunk(context, &place, BB_GL_MODE_MATERIALS, &bytes, &scene->error));
        chunk->memory = bench_allocate(bytes, 1);
        CHECK(bb_gl_build_chunk(context, &place, BB_GL_MODE_MATERIALS, chunk->memory, bytes, &chunk->mesh,
                                &scene->error));
        build_plain(scene, context, &place, chunk);
        upload(scene, i);
        upload_plain(scene, i);
    }
}

static void free_chunks(gl_scene *scene) {
    bb_gl_remove_all_chunks(scene->renderer);
    for (gl_chunk *chunk = scene->chunks; chunk < scene->chunks + CHUNKS; chunk++) {
        glDeleteVertexArrays(1, &chunk->vertex_array);
        glDeleteBuffers(2, chunk->buffers);
        free(chunk->memory);
        free(chunk->vertices);
        free(chunk->indices);
    }
}

static const struct upload_case {
    const char *name;
    uint32_t cells;
} upload_cases[] = {{"gl-upload", CELLS}, {"gl-upload-17", 16}, {"gl-upload-257", 256}};

static void run_upload(const bench_options *options, gl_scene *scene, const bb_context *context,
                       const struct upload_case *test) {
    if (!bench_wants(options, test->name)) return;
    const double vertices = (test->cells + 1) * (test->cells + 1);
    build_chunks(scene, context, test->cells);
    bench_run(options,
              &(bench_case){
                  test->name, scene, CHUNKS, vertices, "vertex", upload, {{"float-vertices", upload_plain}}});
    free_chunks(scene);
}

/* The plain shader reads the renderer's own array, so both have the same filter. */
static void load_textures(gl_scene *scene, const bb_context *context) {
    bb_texture_set *set;
    bb_texture_arrays arrays;
    bb_gl_splat_inputs inputs;
    CHECK(bb_load_texture_set(context, &(bb_texture_set_desc){.size = 512}, &set, &scene->error));
    CHECK(bb_get_texture_arrays(set, &arrays, &scene->error));
    CHECK(bb_gl_set_textures(scene->renderer, &arrays, &scene->error));
    CHECK(bb_gl_load_materials(scene->renderer, context, &scene->error));
    CHECK(bb_gl_prepare_splat(scene->renderer, (double[3]){0}, &inputs, &scene->error));
    glBindTexture(GL_TEXTURE_2D_ARRAY, inputs.albedo_height);
    bb_texture_set_destroy(set);
}

static void make_gl_objects(gl_scene *scene) {
    GLuint buffers[2];
    scene->program = glCreateProgram();
    glGenFramebuffers(1, &scene->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, scene->framebuffer);
    glGenRenderbuffers(2, buffers);
    for (size_t i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, (const char *const[]){i ? bb_glsl_plain_frag : bb_glsl_plain_vert}, NULL);
        glCompileShader(shader);
        glAttachShader(scene->program, shader);
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, WIDTH, HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    glLinkProgram(scene->program);
    glViewport(0, 0, WIDTH, HEIGHT);
}

static const struct frame_case {
    const char *name;
    float height, pitch; /* World units above the ground, and radians down. */
    bool has_everything; /* Shadows, sky and HDR. */
} frame_cases[] = {
    {"gl-frame-near", 4, 0.6f, false}, {"gl-frame-far", 120, 0.6f, false}, {"gl-frame-full", 40, 0.3f, true}};

static void run_frame(const bench_options *options, gl_scene *scene, double ground,
                      const struct frame_case *frame) {
    const float sine = sinf(frame->pitch), cosine = cosf(frame->pitch);
    bb_gl_settings settings;
    bb_gl_settings_defaults(&settings);
    settings.shadow_size = frame->has_everything ? 2048 : 0;
    CHECK(bb_gl_set_settings(scene->renderer, &settings, &scene->error));
    CHECK(bb_gl_set_hdr(scene->renderer,
                        frame->has_everything ? &(bb_gl_hdr_desc){.width = WIDTH, .height = HEIGHT} : NULL,
                        &scene->hdr, &scene->error));
    scene->view = (bb_gl_view){
        .eye = {0, ground + frame->height, 0},
        .view = {1, 0, 0, 0, 0, cosine, sine, 0, 0, -sine, cosine, 0, 0, 0, 0, 1},
        .projection = {[0] = 2.14f * HEIGHT / WIDTH, [5] = 2.14f, [10] = -1.0001f, [11] = -1, [14] = -1},
        .target = scene->hdr ? BB_GL_TARGET_LINEAR : BB_GL_TARGET_DISPLAY,
        .flags = BB_GL_VIEW_CLEAR | (frame->has_everything ? BB_GL_VIEW_SKY : 0)};
    bench_run(
        options,
        &(bench_case){frame->name, scene, 1, WIDTH * HEIGHT, "pixel", draw, {{"four-sample", draw_plain}}});
}

void bench_gl(const bench_options *options) {
    bool is_wanted = false;
    for (size_t i = 0; i < sizeof upload_cases / sizeof *upload_cases; i++)
        is_wanted |= bench_wants(options, upload_cases[i].name);
    for (size_t i = 0; i < sizeof frame_cases / sizeof *frame_cases; i++)
        is_wanted |= bench_wants(options, frame_cases[i].name);
    if (!is_wanted) return;
    gl_scene *scene = bench_allocate(1, sizeof *scene);
    bb_context *context = bench_context(options, 42, "forest");
    bb_ground ground;
    CHECK(headless_open(false, &scene->error));
    if (!options->prints_json) printf("OpenGL on %s\n", glGetString(GL_RENDERER));
    CHECK(bb_gl_create(&(bb_gl_desc){.get_proc_address = headless_get_proc_address}, &scene->renderer,
                       &scene->error));
    CHECK(bb_query_point(context, 0, 0, &ground, &scene->error));
    make_gl_objects(scene);
    load_textures(scene, context);

    for (size_t i = 0; i < sizeof upload_cases / sizeof *upload_cases; i++)
        run_upload(options, scene, context, &upload_cases[i]);
    build_chunks(scene, context, CELLS);
    for (size_t i = 0; i < sizeof frame_cases / sizeof *frame_cases; i++)
        run_frame(options, scene, ground.height, &frame_cases[i]);
    if (glGetError() != GL_NO_ERROR)
        bench_check(BB_ERROR_GRAPHICS, &(bb_error){.message = "GL reported an error"});

    free_chunks(scene);
    bb_gl_destroy(scene->renderer);
    headless_close();
    bb_context_destroy(context);
    free(scene);
}
