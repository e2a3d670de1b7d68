/* The splat shader, against the blend worked out on the CPU. */
#include "gl/stage.h"

#define EVERY_PIXEL                                                                                          \
    for (int y = 0; y < STAGE_SIZE; y++)                                                                     \
        for (int x = 0; x < STAGE_SIZE; x++)

static const uint8_t palette[4][4] = {
    {230, 40, 30, 40}, {40, 210, 60, 250}, {50, 60, 220, 128}, {220, 220, 90, 0}};

/* From docs/noise.md, scaled to a deviation of 0.3. */
static double gradient_noise(double x, double z, uint32_t seed) {
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int64_t i = (int64_t)floor(x) + corner % 2, j = (int64_t)floor(z) + corner / 2;
        const uint32_t hash =
            ((uint32_t)i + 0x41380000u) * 0x9e3779b1u ^ (((uint32_t)j + 0x41380000u) * 0x6c8e9cf5u + seed);
        const double dx = x - (double)i, dz = z - (double)j;
        sum += pow((1 - dx * dx) * (1 - dz * dz), 3) *
               ((int32_t)(hash * 0x2c1b3c6du) * dx + (int32_t)(hash * 0x85ebca6bu) * dz) / 0x1p31;
    }
    return sum * 0.3 / 0.14376;
}

static void blend(const double weights[4], double x, double z, double shares[4]) {
    const bb_gl_settings *settings = &stage.settings;
    double depths[4], highest = -1, sum = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const double noise = gradient_noise(x * settings->blend_frequency, z * settings->blend_frequency,
                                            stage_material(i).blend_seed);
        depths[i] =
            weights[i] + fmin(1, 10 * weights[i]) * (settings->blend_strength * noise +
                                                     settings->blend_height * (palette[i][3] / 255.0 - 0.5));
        highest = fmax(highest, depths[i]);
    }
    for (size_t i = 0; i < 4; i++)
        sum += shares[i] = fmin(1, 10 * weights[i]) * fmax(0, depths[i] - (highest - settings->blend_width));
    for (size_t i = 0; i < 4; i++) shares[i] /= sum;
}

/* The weights change linearly across the quad, and all four meet in its middle. */
static void ramp(double u, double v, double weights[4]) {
    const double values[4] = {0.5 * u, 0.5 * (1 - u), 0.5 * v, 0.5 * (1 - v)};
    memcpy(weights, values, sizeof values);
}

static void upload_ramp(double place, float span) {
    stage_quad quad = stage_level_quad(span);
    quad.origin[0] = place;
    quad.origin[2] = -place;
    for (int corner = 0; corner < 4; corner++) {
        double weights[4];
        ramp(corner & 1, corner >> 1, weights);
        for (size_t i = 0; i < 4; i++) quad.weights[corner][i] = (float)weights[i];
    }
    stage_upload_quad(0, &quad, BB_GL_MODE_MATERIALS);
}

static void check_blend(double place) {
    const float span = 16;
    upload_ramp(place, span);
    const bb_gl_view view = stage_view_from_above(place, -place, span);
    stage_draw(&view);
    int mixed = 0;
    EVERY_PIXEL {
        double weights[4], shares[4];
        ramp(stage_offset(x, 1) + 0.5, stage_offset(y, 1) + 0.5, weights);
        blend(weights, place + stage_offset(x, span), -place + stage_offset(y, span), shares);
        mixed += fmax(fmax(shares[0], shares[1]), fmax(shares[2], shares[3])) < 0.9;
        for (size_t c = 0; c < 3; c++) {
            double light = 0;
            for (size_t i = 0; i < 4; i++) light += shares[i] * linear_from_srgb(palette[i][c]);
            assert_near(stage.pixels[y][x][c], srgb_from_linear(light), 2);
        }
    }
    assert_in_range(mixed, STAGE_PIXELS / 20, STAGE_PIXELS);
}

TEST(the_blend_matches_the_cpu_near_and_far_out) {
    stage_set_colors(palette, 4);
    check_blend(0);
    check_blend(-1e7 - 0.37);
    check_blend(9e8 + 41.3);
}

TEST(the_blend_follows_its_constants) {
    stage_set_colors(palette, 4);
    stage.settings.blend_frequency = 1.3f;
    stage.settings.blend_strength = 0.3f;
    stage.settings.blend_width = 0.25f;
    stage.settings.blend_height = 0.4f;
    check_blend(300);
}

TEST(variants_and_tints_are_per_pixel) {
    bb_material material = stage_material(0);
    material.flags = BB_MATERIAL_VARIANT;
    material.variant_texture = 1;
    material.variant_frequency = 0.3f;
    material.variant_offset[0] = 0.25f;
    material.variant_seed = 99;
    material.tint[0] = 0.5f;
    stage_set_colors((const uint8_t[][4]){{255, 0, 0, 128}, {0, 255, 0, 128}}, 2);
    assert_ok(bb_gl_set_materials(stage.renderer, &material, 1, &test_error));
    stage_quad quad = stage_level_quad(32);
    quad.origin[0] = 1e7;
    stage_upload_quad(0, &quad, BB_GL_MODE_MATERIALS);
    const bb_gl_view view = stage_view_from_above(1e7, 0, 32);
    stage_draw(&view);
    int soft = 0;
    EVERY_PIXEL {
        const double noise =
            gradient_noise((1e7 + stage_offset(x, 32)) * 0.3f + 0.25, stage_offset(y, 32) * 0.3f, 99);
        const uint8_t *pixel = stage.pixels[y][x];
        if (fabs(noise) > 0.01) assert_int_equal(linear_from_srgb(pixel[1]) > 0.5, noise < 0);
        assert_near(2 * linear_from_srgb(pixel[0]) + linear_from_srgb(pixel[1]), 1, 0.02);
        soft += pixel[0] > 30 && pixel[1] > 30;
    }
    assert_in_range(soft, STAGE_PIXELS / 10, STAGE_PIXELS / 2);
}

TEST(the_plain_mode_uses_textures_and_the_vertex_tint) {
    stage_set_colors(palette, 4);
    stage_set_materials(1);
    stage_quad quad = stage_level_quad(8);
    for (size_t i = 0; i < 4; i++) {
        quad.slots[i][0] = 3;
        quad.tints[i][1] = (float)(i % 2);
    }
    stage_upload_quad(0, &quad, BB_GL_MODE_PLAIN);
    const bb_gl_view view = stage_view_from_above(0, 0, 8);
    stage_draw(&view);
    EVERY_PIXEL {
        assert_near(stage.pixels[y][x][0], palette[3][0], 1);
        assert_near(stage.pixels[y][x][1],
                    srgb_from_linear(linear_from_srgb(palette[3][1]) * (stage_offset(x, 1) + 0.5)), 1.5);
    }
}

TEST(a_slot_without_weight_never_shows) {
    stage_set_colors((const uint8_t[][4]){{255, 0, 255, 255}, {0, 200, 0, 0}, {0, 100, 0, 0}, {0, 50, 0, 0}},
                     4);
    stage.settings.blend_height = stage.settings.blend_strength = stage.settings.blend_width = 1;
    stage_quad quad = stage_level_quad(64);
    for (size_t i = 0; i < 4; i++)
        memcpy(quad.weights[i], (float[]){0, 0.34f, 0.33f, 0.33f}, sizeof *quad.weights);
    const bb_gl_view view = stage_view_from_above(0, 0, 64);
    for (uint32_t mode = 0; mode <= BB_GL_MODE_PLAIN; mode++) {
        stage_upload_quad(0, &quad, mode);
        stage_draw(&view);
        EVERY_PIXEL assert_true(stage.pixels[y][x][0] == 0 && stage.pixels[y][x][1] >= 49);
    }
}

TEST(every_layer_reads_back_at_a_grazing_angle) {
    uint8_t colors[256][4];
    for (size_t i = 0; i < 256; i++)
        memcpy(colors[i], (uint8_t[]){(uint8_t)(i % 16 * 17), (uint8_t)(i / 16 * 17), 0, 128}, 4);
    stage_set_colors((const uint8_t(*)[4])colors, 256);
    stage_set_materials(1024);
    const bb_gl_view view = stage_view_towards((double[]){0, 1, 300}, (double[]){20, 0, 0});
    stage_quad quad = stage_level_quad(1000);
    glViewport(0, 0, 16, 16);
    for (uint32_t i = 0; i < 512; i++) {
        const uint32_t layer = i % 256, mode = i / 256;
        for (size_t k = 0; k < 4; k++)
            quad.slots[k][0] = (uint16_t)(mode == BB_GL_MODE_PLAIN ? layer : layer + 256 * (i % 4));
        stage_upload_quad(0, &quad, mode);
        stage_draw(&view);
        for (int y = STAGE_SIZE - 8; y < STAGE_SIZE; y++)
            for (int x = 0; x < 16; x++)
                for (size_t c = 0; c < 3; c++) assert_near(stage.pixels[y][x][c], colors[layer][c], 2);
    }
}

TEST(colour_is_linear_and_data_is_not_decoded) {
    const bb_gl_view view = stage_view_from_above(0, 0, 8);
    stage_quad quad = stage_level_quad(8);
    stage_upload_quad(0, &quad, BB_GL_MODE_MATERIALS);
    stage_draw(&view);
    assert_int_equal(stage.pixels[64][64][0], 128);

    static const uint8_t black_and_white[2][4] = {{0, 0, 0, 128}, {255, 255, 255, 128}};
    static const uint8_t tilted[2][4] = {{192, 160, 232, 255}, {192, 160, 232, 255}};
    const bb_texture_arrays arrays = {.albedo_height = (const uint8_t *)black_and_white,
                                      .normal_roughness = (const uint8_t *)tilted,
                                      .size = 1,
                                      .layer_count = 2,
                                      .mip_count = 1};
    assert_ok(bb_gl_set_textures(stage.renderer, &arrays, &test_error));
    for (size_t i = 0; i < 4; i++) quad.weights[i][0] = quad.weights[i][1] = 0.5f;
    stage_upload_quad(0, &quad, BB_GL_MODE_MATERIALS);
    stage.settings.blend_strength = 0;
    stage_draw(&view);
    assert_near(stage.pixels[64][64][0], 188, 1);

    /* The map's red is x, its blue y, and its green points up the image, which is -z. */
    stage.settings.show = BB_GL_SHOW_NORMALS;
    stage_draw(&view);
    assert_near(stage.pixels[64][64][0], 192, 1.5);
    assert_near(stage.pixels[64][64][1], 232, 1.5);
    assert_near(stage.pixels[64][64][2], 95, 1.5);
}

/* Grey noise, or if `is_banded`, a white top half over a black one. */
static void set_pattern(bool is_banded) {
    static uint8_t texels[16][16][4];
    uint64_t random = 5;
    for (size_t i = 0; i < 256; i++)
        memset(texels[i / 16][i % 16], is_banded ? (i < 128) * 255 : (int)random_integer(&random, 0, 255), 4);
    const bb_texture_arrays arrays = {
        .albedo_height = (uint8_t *)texels, .size = 16, .layer_count = 1, .mip_count = 1};
    assert_ok(bb_gl_set_textures(stage.renderer, &arrays, &test_error));
}

TEST(cliffs_take_textures_upright_from_the_side) {
    set_pattern(true);
    stage.settings.flags = BB_GL_PLAIN_TILING;
    stage_quad wall = stage_level_quad(8);
    for (size_t i = 0; i < 4; i++) {
        wall.positions[i][1] = wall.positions[i][2];
        wall.positions[i][2] = wall.normals[i][1] = 0;
        wall.normals[i][2] = 1;
    }
    stage_upload_quad(0, &wall, BB_GL_MODE_MATERIALS);
    const bb_gl_view view = stage_view_towards((double[]){0, 0, 4 * 1.732}, (double[]){0, 0, 0});
    stage_draw(&view);
    /* Two repeats of 4 units fill the view. */
    for (int band = 0; band < 4; band++)
        for (int x = 2; x < STAGE_SIZE - 2; x++)
            assert_int_equal(stage.pixels[16 + 32 * band][x][0], band % 2 ? 0 : 255);
}

/* The share of pixels that are the same one repeat to the right. */
static double repetition(void) {
    int same = 0;
    EVERY_PIXEL same += abs(stage.pixels[y][x][0] - stage.pixels[y][(x + 16) % STAGE_SIZE][0]) <= 2;
    return (double)same / STAGE_PIXELS;
}

TEST(tiling_is_hidden) {
    set_pattern(false);
    stage_quad quad = stage_level_quad(32);
    stage_upload_quad(0, &quad, BB_GL_MODE_MATERIALS);
    const bb_gl_view view = stage_view_from_above(0, 0, 32);
    stage_draw(&view);
    assert_that(repetition() < 0.25, "%g of the picture repeats", repetition());
    stage.settings.flags = BB_GL_PLAIN_TILING;
    stage_draw(&view);
    assert_that(repetition() > 0.99, "%g of the picture repeats", repetition());
}

/* The eye moves by whole pixels, far enough that every pattern is anchored anew. */
TEST(textures_stay_put_far_out) {
    static uint8_t before[STAGE_SIZE][STAGE_SIZE][4];
    const double place = 1e7 + 0.3;
    set_pattern(false);
    stage.settings.variation = 1;
    stage_quad quad = stage_level_quad(1024);
    quad.origin[0] = quad.origin[2] = place;
    stage_upload_quad(0, &quad, BB_GL_MODE_MATERIALS);
    bb_gl_view view = stage_view_from_above(place, place, 8);
    stage_draw(&view);
    memcpy(before, stage.pixels, sizeof before);
    view.eye[0] += 300;
    view.projection[12] = view.projection[0] * (300 - 8.0f * 3 / STAGE_SIZE);
    stage_draw(&view);
    int varied = 0;
    EVERY_PIXEL {
        if (x + 3 >= STAGE_SIZE) continue;
        assert_near(stage.pixels[y][x][0], before[y][x + 3][0], 6);
        varied += abs(before[y][x + 1][0] - before[y][x][0]) > 2;
    }
    assert_in_range(varied, STAGE_PIXELS / 2, STAGE_PIXELS);
}

/* Every texel has the same height, so joins favour none. Returns the mean light. */
static double set_level_noise(void) {
    static uint8_t texels[64][64][4];
    uint64_t random = 5;
    double sum = 0;
    for (size_t i = 0; i < 64 * 64; i++) {
        uint8_t *texel = texels[i / 64][i % 64];
        memset(texel, (int)random_integer(&random, 60, 200), 3);
        texel[3] = 128;
        sum += linear_from_srgb(texel[1]);
    }
    const bb_texture_arrays arrays = {
        .albedo_height = (uint8_t *)texels, .size = 64, .layer_count = 1, .mip_count = 1};
    assert_ok(bb_gl_set_textures(stage.renderer, &arrays, &test_error));
    return sum / (64 * 64);
}

static double mean_light(void) {
    double sum = 0;
    EVERY_PIXEL sum += linear_from_srgb(stage.pixels[y][x][1]);
    return sum / STAGE_PIXELS;
}

static double mean_step(void) {
    double sum = 0;
    EVERY_PIXEL sum += abs(stage.pixels[y][x][1] - stage.pixels[y][x ^ 1][1]);
    return sum / STAGE_PIXELS;
}

/* Through the distances at which its large copy takes over, beside a texture of its mean colour. */
TEST(a_texture_keeps_its_colour_and_some_detail_from_afar) {
    stage.settings.variation = 1;
    stage_quad quad = stage_level_quad(1024);
    stage_upload_quad(0, &quad, BB_GL_MODE_MATERIALS);
    for (int span = 6; span < 300; span += span / 2) {
        const bb_gl_view view = stage_view_from_above(0, 0, span);
        const uint8_t mean = (uint8_t)lround(srgb_from_linear(set_level_noise()));
        stage_draw(&view);
        const double light = mean_light(), step = mean_step();
        stage_set_colors((const uint8_t[][4]){{mean, mean, mean, 128}}, 1);
        stage_draw(&view);
        assert_near(light / mean_light(), 1, 0.05);
        assert_that(step > mean_step() + 1, "no detail across %d units", span);
    }
}

static void attach_source(GLuint program, GLenum kind, const char *shared, const char *body) {
    const char *const parts[] = {stage.is_es
                                     ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                     : "#version 330 core\n",
                                 shared, body};
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 3, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_host_program(void) {
    const GLuint program = glCreateProgram();
    attach_source(program, GL_VERTEX_SHADER, "",
                  "out vec2 uv; void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                  "gl_Position = vec4((2.0 * uv - 1.0) * vec2(1, -1), 0, 1); }");
    attach_source(program, GL_FRAGMENT_SHADER, bb_gl_splat_source(),
                  "in vec2 uv; out vec4 color; void main() {\n"
                  "vec3 position = vec3(16.0 * uv - 8.0, -1000).xzy;\n"
                  "vec4 weights = 0.5 * vec4(uv.x, 1.0 - uv.x, uv.y, 1.0 - uv.y);\n"
                  "color = bb_splat(position, vec3(0, 1, 0), weights, uvec4(0, 1, 2, 3)).shares; }");
    char log[500] = "";
    GLint is_linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    assert_that(is_linked, "%s", log);
    return program;
}

TEST(a_hosts_shader_can_call_the_blend) {
    stage_set_colors(palette, 4);
    bb_gl_splat_inputs inputs;
    assert_ok(bb_gl_prepare_splat(stage.renderer, (double[]){5e6, 1000, 77}, &inputs, &test_error));
    const GLuint program = link_host_program(), textures[4] = {inputs.albedo_height, inputs.normal_roughness,
                                                               inputs.material_table, inputs.detail_noise};
    const char *const names[4] = {"bb_albedo_height", "bb_normal_roughness", "bb_material_table",
                                  "bb_detail_noise"};
    glUseProgram(program);
    for (GLuint i = 0; i < 4; i++) {
        glActiveTexture(GL_TEXTURE10 + i);
        glBindTexture(i < 2 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, textures[i]);
        glUniform1i(glGetUniformLocation(program, names[i]), (GLint)(10 + i));
    }
    glUniform4fv(glGetUniformLocation(program, "bb_splat_params"), BB_GL_SPLAT_PARAMS,
                 inputs.splat_params[0]);
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    stage_read();
    EVERY_PIXEL {
        double weights[4], shares[4];
        ramp(stage_offset(x, 1) + 0.5, stage_offset(y, 1) + 0.5, weights);
        blend(weights, 5e6 + stage_offset(x, 16), 77 + stage_offset(y, 16), shares);
        for (size_t i = 0; i < 4; i++) assert_near(stage.pixels[y][x][i], 255 * shares[i], 1.5);
    }
}

TEST(debug_views_show_weights_and_owners) {
    bb_material materials[4];
    for (uint32_t i = 0; i < 4; i++) {
        materials[i] = stage_material(i);
        materials[i].owner_index = i / 2;
    }
    assert_ok(bb_gl_set_materials(stage.renderer, materials, 4, &test_error));
    upload_ramp(0, 16);
    const bb_gl_view view = stage_view_from_above(0, 0, 16);
    stage.settings.show = BB_GL_SHOW_WEIGHTS;
    stage_draw(&view);
    assert_near(stage.pixels[127][127][0], 127, 1.5);
    assert_near(stage.pixels[127][127][1], 0, 1.5);
    /* Each owner has half of the weight everywhere, though the material that wins changes. */
    stage.settings.show = BB_GL_SHOW_BIOMES;
    stage_draw(&view);
    for (size_t c = 0; c < 3; c++) assert_near(stage.pixels[64][0][c], stage.pixels[0][64][c], 1);
    stage.settings.show = BB_GL_SHOW_MATERIALS;
    stage_draw(&view);
    assert_memory_not_equal(stage.pixels[64][0], stage.pixels[64][127], 3);
}

RUN_GL_TESTS(GL_TEST(the_blend_matches_the_cpu_near_and_far_out), GL_TEST(the_blend_follows_its_constants),
             GL_TEST(variants_and_tints_are_per_pixel),
             GL_TEST(the_plain_mode_uses_textures_and_the_vertex_tint),
             GL_TEST(a_slot_without_weight_never_shows), GL_TEST(every_layer_reads_back_at_a_grazing_angle),
             GL_TEST(colour_is_linear_and_data_is_not_decoded),
             GL_TEST(cliffs_take_textures_upright_from_the_side), GL_TEST(tiling_is_hidden),
             GL_TEST(textures_stay_put_far_out),
             GL_TEST(a_texture_keeps_its_colour_and_some_detail_from_afar),
             GL_TEST(a_hosts_shader_can_call_the_blend), GL_TEST(debug_views_show_weights_and_owners))
