/* The renderer among a host's own GL state, and on drivers that are mean or that fail. */
#include "gl/stage.h"

/* A driver with the least that the specifications promise, and faults on request. */
static struct {
    const char *missing, *version;
    bool breaks_shaders, is_out_of_memory;
    GLenum pending_error;
} driver;

static void APIENTRY get_integers(GLenum name, GLint *values) {
    glGetIntegerv(name, values);
    if (name == GL_MAX_ARRAY_TEXTURE_LAYERS) *values = 256;
    if (name == GL_MAX_TEXTURE_SIZE) *values = 2048;
    if (name == GL_NUM_EXTENSIONS) *values = 0;
}

static const GLubyte *APIENTRY get_string(GLenum name) {
    return name == GL_VERSION && driver.version ? (const GLubyte *)driver.version : glGetString(name);
}

static void APIENTRY shader_source(GLuint shader, GLsizei count, const GLchar *const *parts,
                                   const GLint *lengths) {
    glShaderSource(shader, driver.breaks_shaders ? 1 : count,
                   driver.breaks_shaders ? (const GLchar *const[]){"nonsense"} : parts, lengths);
}

static void APIENTRY buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    if (driver.is_out_of_memory)
        driver.pending_error = GL_OUT_OF_MEMORY;
    else
        glBufferData(target, size, data, usage);
}

static void APIENTRY gen_textures(GLsizei count, GLuint *textures) {
    if (driver.is_out_of_memory) driver.pending_error = GL_OUT_OF_MEMORY;
    glGenTextures(count, textures);
}

static GLenum APIENTRY get_error(void) {
    const GLenum pending = driver.pending_error;
    driver.pending_error = GL_NO_ERROR;
    return pending ? pending : glGetError();
}

static bb_gl_proc find_mean(const char *name) {
    const struct {
        const char *name;
        bb_gl_proc function;
    } replaced[] = {{"glGetIntegerv", (bb_gl_proc)get_integers},   {"glGetString", (bb_gl_proc)get_string},
                    {"glShaderSource", (bb_gl_proc)shader_source}, {"glBufferData", (bb_gl_proc)buffer_data},
                    {"glGenTextures", (bb_gl_proc)gen_textures},   {"glGetError", (bb_gl_proc)get_error}};
    if (driver.missing && strcmp(name, driver.missing) == 0) return NULL;
    if (strcmp(name, stage.is_es ? "glPolygonMode" : "glGetInternalformativ") == 0) return NULL;
    for (size_t i = 0; i < BB_COUNT_OF(replaced); i++)
        if (strcmp(name, replaced[i].name) == 0) return replaced[i].function;
    return stage_get_proc_address(name);
}

enum { UNITS = 16, STATE_VALUES = 512 };

typedef struct gl_state {
    GLint values[STATE_VALUES];
} gl_state;

static gl_state read_state(void) {
    /* clang-format off */
    static const GLenum names[] = {
        GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_CURRENT_PROGRAM,
        GL_PIXEL_UNPACK_BUFFER_BINDING, GL_ACTIVE_TEXTURE, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
        GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES,
        GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_RENDERBUFFER_BINDING, GL_DRAW_BUFFER0,
        GL_READ_BUFFER, GL_VIEWPORT, GL_SCISSOR_BOX, GL_SCISSOR_TEST, GL_BLEND, GL_BLEND_SRC_RGB,
        GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB,
        GL_BLEND_EQUATION_ALPHA, GL_CULL_FACE, GL_CULL_FACE_MODE, GL_FRONT_FACE, GL_DEPTH_TEST, GL_DEPTH_FUNC,
        GL_DEPTH_WRITEMASK, GL_COLOR_WRITEMASK, GL_DITHER, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL,
        GL_RASTERIZER_DISCARD, GL_COLOR_CLEAR_VALUE, GL_DEPTH_CLEAR_VALUE,
        GL_UNPACK_SWAP_BYTES, GL_POLYGON_MODE, GL_FRAMEBUFFER_SRGB, GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP};
    /* clang-format on */
    gl_state state = {{0}};
    GLint *next = state.values, active;
    for (size_t i = 0; i < BB_COUNT_OF(names) - (stage.is_es ? 5 : 0); i++, next += 4)
        glGetIntegerv(names[i], next);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLenum unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, next++);
        glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, next++);
        glGetIntegerv(GL_SAMPLER_BINDING, next++);
    }
    glActiveTexture((GLenum)active);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return state;
}

static void use_own_program(void) {
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2,
                       (const char *const[]){stage.is_es ? "#version 300 es\n" : "#version 330 core\n",
                                             i ? "void main() {}" : "void main() { gl_Position = vec4(0); }"},
                       NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

static void bind_own_objects(void) {
    GLuint buffers[3], vertex_array, textures[2], sampler;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(3, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffers[2]);
    glGenSamplers(1, &sampler);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glGenTextures(2, textures);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures[0]);
        glBindTexture(GL_TEXTURE_2D_ARRAY, textures[1]);
        glBindSampler(unit, sampler);
    }
    glActiveTexture(GL_TEXTURE3);
    use_own_program();
}

/* Each of these would spoil an upload or a picture. */
static void set_odd_state(void) {
    static const GLenum switches[] = {
        GL_BLEND,       GL_CULL_FACE, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
        GL_SCISSOR_TEST};
    static const GLenum unpacking[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                                       GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES};
    bind_own_objects();
    for (size_t i = 0; i < BB_COUNT_OF(switches); i++) glEnable(switches[i]);
    for (size_t i = 0; i < BB_COUNT_OF(unpacking); i++) glPixelStorei(unpacking[i], 7);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glScissor(0, 0, STAGE_SIZE, STAGE_SIZE);
    glBlendFuncSeparate(GL_ZERO, GL_ONE, GL_DST_ALPHA, GL_SRC_COLOR);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    if (stage.is_es) return;
    glPixelStorei(GL_UNPACK_SWAP_BYTES, 1);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_PRIMITIVE_RESTART);
    glEnable(GL_COLOR_LOGIC_OP);
}

/* The call gives `code`, and changes no state. */
#define assert_tidy(call, code)                                                                              \
    do {                                                                                                     \
        const gl_state before = read_state();                                                                \
        assert_that((call) == (code), "%s", test_error.message);                                             \
        const gl_state after = read_state();                                                                 \
        assert_memory_equal(&before, &after, sizeof before);                                                 \
    } while (0)

static bb_result destroy(bb_gl_renderer *renderer) {
    bb_gl_destroy(renderer);
    return BB_OK;
}

/* A renderer's whole life, ending with a picture in stage.pixels. */
static void draw_coast(const bb_context *context) {
    static const uint8_t texels[4][4] = {
        {200, 90, 40, 10}, {20, 190, 40, 90}, {90, 90, 240, 200}, {255, 255, 255, 255}};
    const bb_texture_arrays arrays = {
        .albedo_height = (const uint8_t *)texels, .size = 2, .layer_count = 1, .mip_count = 1};
    const bb_chunk chunk = {.grid = {.first_x = 200, .count_x = 33, .count_z = 33, .step = 4}};
    bb_gl_view view = stage_view_towards((double[]){790, 50, -10}, (double[]){860, 10, 64});
    view.flags = BB_GL_VIEW_CLEAR | BB_GL_VIEW_SKY;
    view.target = BB_GL_TARGET_LINEAR;
    bb_gl_renderer *renderer = NULL;
    bb_gl_settings settings;
    bb_gl_splat_inputs inputs;
    uint32_t hdr = 0;
    bb_gl_settings_defaults(&settings);
    settings.shadow_size = 64;
    settings.flags = BB_GL_SEA;
    settings.sea_level = 6.5f;
    assert_tidy(
        bb_gl_create(&(bb_gl_desc){.get_proc_address = stage_get_proc_address}, &renderer, &test_error),
        BB_OK);
    assert_tidy(bb_gl_set_settings(renderer, &settings, &test_error), BB_OK);
    assert_tidy(bb_gl_set_textures(renderer, &arrays, &test_error), BB_OK);
    assert_tidy(bb_gl_load_materials(renderer, context, &test_error), BB_OK);
    assert_tidy(bb_gl_set_chunk(renderer, 1, &chunk, &test_error), BB_OK);
    assert_tidy(bb_gl_rebuild(renderer, context, NULL, NULL, &test_error), BB_OK);
    assert_tidy(bb_gl_prepare_splat(renderer, (double[]){-5000, 0, 0}, &inputs, &test_error), BB_OK);
    assert_tidy(bb_gl_set_hdr(renderer, &(bb_gl_hdr_desc){.width = STAGE_SIZE, .height = STAGE_SIZE}, &hdr,
                              &test_error),
                BB_OK);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, hdr);
    assert_tidy(bb_gl_draw(renderer, &view, &test_error), BB_OK);
    assert_tidy(bb_gl_present_hdr(renderer, BB_GL_TARGET_DISPLAY, &test_error), BB_ERROR_INVALID);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, stage.framebuffer);
    assert_tidy(bb_gl_present_hdr(renderer, BB_GL_TARGET_DISPLAY, &test_error), BB_OK);
    assert_tidy(bb_gl_remove_chunk(renderer, 1, &test_error), BB_OK);
    assert_tidy(destroy(renderer), BB_OK);
    stage_read();
}

TEST(a_hosts_state_survives_and_spoils_nothing) {
    static uint8_t clean[STAGE_SIZE][STAGE_SIZE][4];
    bb_context *context = test_context(1, 0, "grassland");
    draw_coast(context);
    memcpy(clean, stage.pixels, sizeof clean);
    assert_memory_not_equal(clean[2][64], clean[64][64], 3);
    glClear(GL_COLOR_BUFFER_BIT);
    set_odd_state();
    draw_coast(context);
    assert_memory_equal(stage.pixels, clean, sizeof clean);
    bb_context_destroy(context);
}

#define assert_fails(call, code, words)                                                                      \
    do {                                                                                                     \
        assert_tidy(call, code);                                                                             \
        assert_refused(code, code, words);                                                                   \
    } while (0)

TEST(a_driver_that_falls_short_is_named) {
    const bb_gl_desc desc = {.get_proc_address = find_mean};
    bb_gl_renderer *renderer = NULL;
    set_odd_state();
    driver.missing = "glTexImage3D";
    assert_fails(bb_gl_create(&desc, &renderer, &test_error), BB_ERROR_GRAPHICS, "glTexImage3D");
    driver.missing = NULL;
    driver.version = stage.is_es ? "OpenGL ES 2.0" : "3.2.0";
    assert_fails(bb_gl_create(&desc, &renderer, &test_error), BB_ERROR_GRAPHICS, driver.version);
    driver.version = NULL;
    driver.breaks_shaders = true;
    assert_fails(bb_gl_create(&desc, &renderer, &test_error), BB_ERROR_GRAPHICS, "does not compile");
    driver.breaks_shaders = false;
    assert_null(renderer);
}

TEST(the_specifications_minimums_are_enough_and_failures_are_errors) {
    static const uint8_t texels[257][4];
    bb_texture_arrays arrays = {
        .albedo_height = (const uint8_t *)texels, .size = 1, .layer_count = 257, .mip_count = 1};
    const bb_gl_hdr_desc hdr = {.width = 16, .height = 16};
    const bb_material material = stage_material(0);
    stage_quad quad = stage_level_quad(8);
    const bb_gl_mesh mesh = stage_quad_mesh(&quad, BB_GL_MODE_MATERIALS);
    bb_gl_renderer *renderer = NULL;
    uint32_t framebuffer;
    set_odd_state();
    assert_tidy(bb_gl_create(&(bb_gl_desc){.get_proc_address = find_mean}, &renderer, &test_error), BB_OK);
    assert_fails(bb_gl_set_textures(renderer, &arrays, &test_error), BB_ERROR_LIMIT, "256 layers");
    arrays.layer_count = 256;
    stage.settings.shadow_size = 64;

    driver.is_out_of_memory = true;
    assert_fails(bb_gl_set_textures(renderer, &arrays, &test_error), BB_ERROR_GRAPHICS, "out of memory");
    assert_fails(bb_gl_set_materials(renderer, &material, 1, &test_error), BB_ERROR_GRAPHICS,
                 "out of memory");
    assert_fails(bb_gl_set_settings(renderer, &stage.settings, &test_error), BB_ERROR_GRAPHICS,
                 "out of memory");
    assert_fails(bb_gl_upload_mesh(renderer, 0, &mesh, &test_error), BB_ERROR_GRAPHICS, "out of memory");
    assert_fails(bb_gl_set_hdr(renderer, &hdr, &framebuffer, &test_error), BB_ERROR_GRAPHICS,
                 stage.is_es ? "GL_EXT_color_buffer_float" : "out of memory");
    driver.is_out_of_memory = false;

    bb_gl_view view = stage_view_from_above(0, 0, 8);
    view.flags = BB_GL_VIEW_CLEAR;
    stage.settings.shadow_size = 0;
    assert_tidy(bb_gl_set_settings(renderer, &stage.settings, &test_error), BB_OK);
    assert_tidy(bb_gl_upload_mesh(renderer, 0, &mesh, &test_error), BB_OK);
    assert_tidy(bb_gl_draw(renderer, &view, &test_error), BB_OK);
    stage_read();
    assert_memory_equal(stage.pixels[64][64], ((uint8_t[]){255, 255, 255}), 3);
    assert_tidy(bb_gl_set_textures(renderer, &arrays, &test_error), BB_OK);
    bb_gl_destroy(renderer);
}

TEST(each_failed_allocation_is_an_error_and_leaks_nothing) {
    bb_context *context = test_context(1, 0, "grassland");
    const bb_chunk chunk = {.grid = {.count_x = 9, .count_z = 9, .zone = "road"}};
    bb_result result = BB_ERROR_NO_MEMORY;
    long fail_at = 1;
    for (; result == BB_ERROR_NO_MEMORY; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        const bb_gl_desc desc = {.get_proc_address = stage_get_proc_address,
                                 .allocator = test_heap_allocator(&heap)};
        bb_gl_renderer *renderer = NULL;
        result = bb_gl_create(&desc, &renderer, NULL);
        if (result == BB_OK) result = bb_gl_load_materials(renderer, context, NULL);
        if (result == BB_OK) result = bb_gl_set_chunk(renderer, 0, &chunk, NULL);
        if (result == BB_OK) result = bb_gl_rebuild(renderer, context, NULL, NULL, NULL);
        bb_gl_destroy(renderer);
        assert_int_equal(heap.live, 0);
    }
    assert_true(result == BB_OK && fail_at > 7);
    bb_context_destroy(context);
}

TEST(bad_arguments_are_refused_by_name) {
    bb_gl_settings settings = stage.settings, kept;
    settings.blend_width = NAN;
    assert_refused(bb_gl_set_settings(stage.renderer, &settings, &test_error), BB_ERROR_INVALID,
                   "blend_width");
    settings = stage.settings;
    memset(settings.sun_direction, 0, sizeof settings.sun_direction);
    assert_refused(bb_gl_set_settings(stage.renderer, &settings, &test_error), BB_ERROR_INVALID,
                   "sun_direction");
    assert_ok(bb_gl_get_settings(stage.renderer, &kept, &test_error));
    assert_memory_equal(&kept, &stage.settings, sizeof kept);

    bb_gl_view view = stage_view_from_above(0, NAN, 8);
    assert_refused(bb_gl_draw(stage.renderer, &view, &test_error), BB_ERROR_INVALID, "eye");
    assert_refused(bb_gl_draw(stage.renderer, &(bb_gl_view){0}, &test_error), BB_ERROR_INVALID, "projection");
    bb_material materials[2] = {stage_material(0), stage_material(1)};
    materials[1].scale = 0;
    assert_refused(bb_gl_set_materials(stage.renderer, materials, 2, &test_error), BB_ERROR_INVALID,
                   "materials[1]: scale");
    const bb_texture_arrays arrays = {
        .albedo_height = (const uint8_t *)"", .size = 3, .layer_count = 1, .mip_count = 1};
    assert_refused(bb_gl_set_textures(stage.renderer, &arrays, &test_error), BB_ERROR_INVALID,
                   "power of two");
    assert_refused(bb_gl_present_hdr(stage.renderer, 0, &test_error), BB_ERROR_NOT_FOUND, "bb_gl_set_hdr");
    assert_refused(bb_gl_set_chunk(stage.renderer, 0, &(bb_chunk){0}, &test_error), BB_ERROR_INVALID,
                   "count_x");
}

RUN_GL_TESTS(GL_TEST(a_hosts_state_survives_and_spoils_nothing), GL_TEST(a_driver_that_falls_short_is_named),
             GL_TEST(the_specifications_minimums_are_enough_and_failures_are_errors),
             GL_TEST(each_failed_allocation_is_an_error_and_leaks_nothing),
             GL_TEST(bad_arguments_are_refused_by_name))
