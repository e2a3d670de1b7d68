#include "gl/stage.h"

#include "headless.h"

test_stage stage;

/* The driver keeps compiled shaders and its threads until the process ends. The renderer's own memory is
 * counted by stage.heap. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's own hook. */
__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void) { return "detect_leaks=0"; }
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

bb_gl_proc stage_get_proc_address(const char *name) { return headless_get_proc_address(name); }

int stage_open(void **state) {
    (void)state;
    /* Holds Mesa to the oldest versions that the library accepts. */
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    assert_ok(headless_open(stage.is_es, &test_error));
    print_message("%s on %s\n", glGetString(GL_VERSION), glGetString(GL_RENDERER));
    const bb_gl_desc desc = {.get_proc_address = stage_get_proc_address,
                             .allocator = test_heap_allocator(&stage.heap)};
    assert_ok(bb_gl_create(&desc, &stage.renderer, &test_error));
    GLuint buffers[2];
    glGenFramebuffers(1, &stage.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, stage.framebuffer);
    glGenRenderbuffers(2, buffers);
    for (size_t i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, STAGE_SIZE, STAGE_SIZE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    return 0;
}

int stage_close(void **state) {
    (void)state;
    bb_gl_destroy(stage.renderer);
    headless_close();
    /* cmocka does not count a group's failed teardown. */
    if (stage.heap.live == 0) return 0;
    print_error("the renderer leaked %ld allocations\n", stage.heap.live);
    exit(1);
}

int stage_reset(void **state) {
    (void)state;
    bb_gl_remove_all_chunks(stage.renderer);
    bb_gl_settings_defaults(&stage.settings);
    stage.settings.show = BB_GL_SHOW_ALBEDO;
    stage.settings.variation = stage.settings.clouds = stage.settings.fog_density = 0;
    stage.heap.fail_at = 0;
    assert_ok(bb_gl_set_settings(stage.renderer, &stage.settings, &test_error));
    stage_set_colors((const uint8_t[][4]){{128, 128, 128, 128}}, 1);
    stage_set_materials(4);
    glBindFramebuffer(GL_FRAMEBUFFER, stage.framebuffer);
    glViewport(0, 0, STAGE_SIZE, STAGE_SIZE);
    return 0;
}

bb_gl_view stage_view_from_above(double x, double z, double span) {
    const float zoom = (float)(2 / span);
    return (bb_gl_view){.eye = {x, 1000, z},
                        .view = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1},
                        .projection = {[0] = zoom, [5] = zoom, [10] = -0.001f, [14] = -1, [15] = 1}};
}

double stage_offset(int pixel, double span) { return ((pixel + 0.5) / STAGE_SIZE - 0.5) * span; }

bb_gl_view stage_view_towards(const double eye[3], const double target[3]) {
    const double x = eye[0] - target[0], y = eye[1] - target[1], z = eye[2] - target[2];
    const double level = hypot(x, z), length = hypot(level, y);
    const double axes[3][3] = {{z / level, 0, -x / level},
                               {-x * y / (level * length), level / length, -z * y / (level * length)},
                               {x / length, y / length, z / length}};
    bb_gl_view view = {.eye = {eye[0], eye[1], eye[2]},
                       .projection = {[0] = 1.732f, [5] = 1.732f, [10] = -1.0001f, [11] = -1, [14] = -1}};
    for (size_t i = 0; i < 9; i++) view.view[i % 3 * 4 + i / 3] = (float)axes[i / 3][i % 3];
    return view;
}

void stage_read(void) {
    static uint8_t upside_down[STAGE_SIZE][STAGE_SIZE][4];
    glReadPixels(0, 0, STAGE_SIZE, STAGE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, upside_down);
    for (size_t y = 0; y < STAGE_SIZE; y++)
        memcpy(stage.pixels[y], upside_down[STAGE_SIZE - 1 - y], sizeof *upside_down);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void stage_draw(const bb_gl_view *view) {
    glClearColor(1, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    assert_ok(bb_gl_set_settings(stage.renderer, &stage.settings, &test_error));
    assert_ok(bb_gl_draw(stage.renderer, view, &test_error));
    stage_read();
}

bool stage_is_magenta(int x, int y) { return memcmp(stage.pixels[y][x], (uint8_t[]){255, 0, 255}, 3) == 0; }

uint32_t stage_count_magenta(void) {
    uint32_t count = 0;
    for (int i = 0; i < STAGE_PIXELS; i++) count += stage_is_magenta(i % STAGE_SIZE, i / STAGE_SIZE);
    return count;
}

void stage_set_colors(const uint8_t (*colors)[4], uint32_t count) {
    const bb_texture_arrays arrays = {
        .albedo_height = (const uint8_t *)colors, .size = 1, .layer_count = count, .mip_count = 1};
    assert_ok(bb_gl_set_textures(stage.renderer, &arrays, &test_error));
}

bb_material stage_material(uint32_t index) {
    return (bb_material){.texture = index % 256,
                         .variant_texture = index % 256,
                         .tint = {1, 1, 1},
                         .scale = 4,
                         .blend_seed = 0x9e3779b9u * (index + 7)};
}

void stage_set_materials(uint32_t count) {
    bb_material *materials = test_allocate(count, sizeof *materials);
    for (uint32_t i = 0; i < count; i++) materials[i] = stage_material(i);
    assert_ok(bb_gl_set_materials(stage.renderer, materials, count, &test_error));
    free(materials);
}

stage_quad stage_level_quad(float span) {
    stage_quad quad = {0};
    for (size_t i = 0; i < 4; i++) {
        quad.positions[i][0] = i % 2 ? span / 2 : -span / 2;
        quad.positions[i][2] = i / 2 ? span / 2 : -span / 2;
        quad.normals[i][1] = quad.weights[i][0] = quad.tints[i][0] = quad.tints[i][1] = quad.tints[i][2] = 1;
        for (size_t slot = 0; slot < 4; slot++) quad.slots[i][slot] = (uint16_t)slot;
    }
    return quad;
}

bb_gl_mesh stage_quad_mesh(stage_quad *quad, uint32_t mode) {
    static const uint32_t indices[6] = {0, 2, 3, 0, 3, 1};
    bb_gl_mesh mesh = {.vertices = {.capacity = 4,
                                    .positions.data = quad->positions,
                                    .normals.data = quad->normals,
                                    .weights.data = quad->weights,
                                    .tints.data = quad->tints},
                       .info = {.vertex_count = 4, .index_count = 6},
                       .indices = indices};
    *(mode == BB_GL_MODE_PLAIN ? &mesh.vertices.texture_indices : &mesh.vertices.material_indices) =
        (bb_stream){.data = quad->slots, .format = BB_FORMAT_UINT16};
    for (size_t axis = 0; axis < 3; axis++) {
        mesh.origin[axis] = quad->origin[axis];
        mesh.info.min[axis] = fminf(quad->positions[0][axis], quad->positions[3][axis]);
        mesh.info.max[axis] = fmaxf(quad->positions[0][axis], quad->positions[3][axis]);
    }
    return mesh;
}

void stage_upload_quad(uint64_t key, stage_quad *quad, uint32_t mode) {
    const bb_gl_mesh mesh = stage_quad_mesh(quad, mode);
    assert_ok(bb_gl_upload_mesh(stage.renderer, key, &mesh, &test_error));
}

double srgb_from_linear(double light) {
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

double linear_from_srgb(double byte) {
    return byte <= 0.04045 * 255 ? byte / 255 / 12.92 : pow((byte / 255 + 0.055) / 1.055, 2.4);
}
