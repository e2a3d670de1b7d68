/* Light, shadows, fog, the sea, the sky and the HDR chain. */
#include "gl/stage.h"

static void lay_floor(void) {
    stage_quad quad = stage_level_quad(4000);
    stage_upload_quad(0, &quad, BB_GL_MODE_MATERIALS);
    stage.settings.show = BB_GL_SHOW_LIT;
}

static void bind_hdr(uint32_t samples) {
    uint32_t framebuffer;
    const bb_gl_hdr_desc desc = {.width = STAGE_SIZE, .height = STAGE_SIZE, .samples = samples};
    assert_ok(bb_gl_set_settings(stage.renderer, &stage.settings, &test_error));
    assert_ok(bb_gl_set_hdr(stage.renderer, &desc, &framebuffer, &test_error));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

static void present(void) {
    glBindFramebuffer(GL_FRAMEBUFFER, stage.framebuffer);
    assert_ok(bb_gl_present_hdr(stage.renderer, BB_GL_TARGET_DISPLAY, &test_error));
    stage_read();
}

static void draw_with_hdr(bb_gl_view view, uint32_t samples) {
    bind_hdr(samples);
    view.target = BB_GL_TARGET_LINEAR;
    view.flags |= BB_GL_VIEW_CLEAR;
    assert_ok(bb_gl_draw(stage.renderer, &view, &test_error));
    present();
}

static void fill_square(int x, int y, int size, float light) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, STAGE_SIZE - y - size, size, size);
    glClearBufferfv(GL_COLOR, 0, (float[]){light, light, light, 1});
    glDisable(GL_SCISSOR_TEST);
}

TEST(exposure_and_reinhard_give_the_known_values) {
    stage.settings.show = BB_GL_SHOW_LIT;
    stage.settings.bloom_strength = 0;
    stage.settings.exposure = 2;
    for (int contrast = 1; contrast <= 2; contrast++) {
        stage.settings.contrast = (float)contrast;
        bind_hdr(1);
        for (int i = 0; i < 8; i++) fill_square(16 * i, 0, 16, ldexpf(1, i - 4));
        present();
        for (int i = 0; i < 8; i++) {
            const double exposed = pow(ldexp(2, i - 4), contrast);
            assert_near(stage.pixels[8][16 * i + 8][1], srgb_from_linear(exposed / (1 + exposed)), 1.1);
        }
    }
}

TEST(only_bright_light_blooms_and_it_spreads_wide) {
    stage.settings.show = BB_GL_SHOW_LIT;
    stage.settings.bloom_strength = 1;
    for (int is_bright = 0; is_bright <= 1; is_bright++) {
        bind_hdr(1);
        fill_square(0, 0, STAGE_SIZE, 0);
        fill_square(60, 60, 8, is_bright ? 50 : 0.9f);
        present();
        const int near = stage.pixels[63][72][0], far = stage.pixels[63][104][0];
        assert_true(is_bright ? near > 2 * far && far > 3 : near == 0 && far == 0);
        assert_near(stage.pixels[63][55][0], near, 2);
        assert_near(stage.pixels[72][63][0], near, 2);
    }
}

TEST(nan_and_infinity_stay_in_their_own_pixels) {
    stage.settings.show = BB_GL_SHOW_LIT;
    bind_hdr(1);
    fill_square(0, 0, STAGE_SIZE, 0.5f);
    present();
    const int grey = stage.pixels[0][0][0];
    bind_hdr(1);
    fill_square(30, 30, 1, NAN);
    fill_square(90, 90, 1, INFINITY);
    fill_square(30, 90, 1, -INFINITY);
    present();
    int dark = 0;
    for (int i = 0; i < STAGE_PIXELS; i++) dark += stage.pixels[i / STAGE_SIZE][i % STAGE_SIZE][0] < grey - 1;
    assert_int_equal(dark, 2);
    assert_int_equal(stage.pixels[90][90][0], 255);
    assert_near(stage.pixels[0][127][0], grey, 2);
}

TEST(hdr_matches_direct_drawing_and_makes_glow_spread) {
    bb_material materials[2] = {stage_material(0), stage_material(0)};
    materials[1].glow = 100;
    assert_ok(bb_gl_set_materials(stage.renderer, materials, 2, &test_error));
    lay_floor();
    const bb_gl_view view = stage_view_from_above(0, 0, 64);
    stage_draw(&view);
    const int direct = stage.pixels[64][76][1];
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        draw_with_hdr(view, samples);
        assert_near(stage.pixels[64][76][1], direct, 1);
    }
    stage_quad lamp = stage_level_quad(8);
    lamp.origin[1] = 1;
    for (size_t i = 0; i < 4; i++) lamp.slots[i][0] = 1;
    stage_upload_quad(1, &lamp, BB_GL_MODE_MATERIALS);
    draw_with_hdr(view, 1);
    assert_true(stage.pixels[64][64][1] > 245 && stage.pixels[64][76][1] > direct + 10);
}

TEST(shadows_fall_away_from_the_sun) {
    lay_floor();
    stage_quad roof = stage_level_quad(8);
    roof.origin[1] = 16;
    stage_upload_quad(1, &roof, BB_GL_MODE_MATERIALS);
    memcpy(stage.settings.sun_direction, (float[]){-1, 1, 0}, sizeof stage.settings.sun_direction);
    bb_gl_view view = stage_view_from_above(0, 0, 64);
    view.eye[1] = 30;
    stage_draw(&view);
    const int sunlit = stage.pixels[64][96][1];
    stage.settings.shadow_size = 256;
    stage_draw(&view);
    for (int x = 0; x < STAGE_SIZE; x++) {
        const double from_shadow = fabs(stage_offset(x, 64) - 16);
        if (from_shadow < 3) assert_true(stage.pixels[64][x][1] < sunlit - 30);
        if (from_shadow > 5) assert_near(stage.pixels[64][x][1], sunlit, 2);
    }
}

TEST(far_ground_fades_into_the_sky) {
    lay_floor();
    bb_gl_view view = stage_view_towards((double[]){0, 50, 0}, (double[]){0, 50, -1});
    view.flags = BB_GL_VIEW_SKY;
    stage_draw(&view);
    assert_true(stage_count_magenta() == 0 && stage.pixels[0][64][2] > stage.pixels[0][64][0] + 40);
    const int sky = stage.pixels[64][64][2], ground = stage.pixels[127][64][2];
    assert_true(abs(stage.pixels[69][64][2] - sky) > 40);
    stage.settings.fog_density = 0.002f;
    stage_draw(&view);
    assert_true(abs(stage.pixels[69][64][2] - sky) < 10 && stage.pixels[127][64][2] < (sky + ground) / 2);
    stage.settings.fog_density = 0;
    stage.settings.fog_end = 900;
    stage_draw(&view);
    assert_near(stage.pixels[69][64][2], sky, 2);
    assert_near(stage.pixels[127][64][2], ground, 1);
}

TEST(the_sea_shows_its_depth) {
    stage.settings.show = BB_GL_SHOW_LIT;
    stage.settings.sea_level = 3;
    stage_quad slope = stage_level_quad(128);
    for (size_t i = 0; i < 4; i++) slope.positions[i][1] = i % 2 ? -45 : 19;
    stage_upload_quad(0, &slope, BB_GL_MODE_MATERIALS);
    const bb_gl_view view = stage_view_from_above(0, 0, 128);
    stage_draw(&view);
    const int dry = stage.pixels[64][20][0];
    stage.settings.flags = BB_GL_SEA;
    stage_draw(&view);
    /* The shore is at column 32, and the water deepens by half a unit a column. */
    const uint8_t *shallow = stage.pixels[64][35], *middle = stage.pixels[64][44],
                  *deep = stage.pixels[64][120];
    assert_int_equal(stage.pixels[64][20][0], dry);
    assert_true(shallow[0] < dry && middle[0] < shallow[0] && deep[1] < middle[1] - 20);
    assert_true(deep[2] > deep[1] && deep[1] > deep[0]);
    /* Deep water hides its bed. */
    const int over_grey = deep[2];
    stage_set_colors((const uint8_t[][4]){{0, 0, 0, 128}}, 1);
    stage_draw(&view);
    assert_near(deep[2], over_grey, 1);
}

TEST(reversed_depth_keeps_the_nearer_ground) {
    stage_set_colors((const uint8_t[][4]){{255, 0, 0, 128}, {0, 255, 0, 128}}, 2);
    stage_quad low = stage_level_quad(8), high = stage_level_quad(4);
    high.origin[1] = 100;
    for (size_t i = 0; i < 4; i++) high.slots[i][0] = 1;
    stage_upload_quad(0, &low, BB_GL_MODE_MATERIALS);
    stage_upload_quad(1, &high, BB_GL_MODE_MATERIALS);
    bb_gl_view view = stage_view_from_above(0, 0, 8);
    view.projection[10] = 0.0005f;
    view.projection[14] = 1;
    view.flags = BB_GL_VIEW_CLEAR | BB_GL_VIEW_REVERSED_DEPTH;
    stage_draw(&view);
    assert_true(stage.pixels[64][64][1] == 255 && stage.pixels[4][4][0] == 255 && stage.pixels[4][4][2] == 0);
}

RUN_GL_TESTS(GL_TEST(exposure_and_reinhard_give_the_known_values),
             GL_TEST(only_bright_light_blooms_and_it_spreads_wide),
             GL_TEST(nan_and_infinity_stay_in_their_own_pixels),
             GL_TEST(hdr_matches_direct_drawing_and_makes_glow_spread),
             GL_TEST(shadows_fall_away_from_the_sun), GL_TEST(far_ground_fades_into_the_sky),
             GL_TEST(the_sea_shows_its_depth), GL_TEST(reversed_depth_keeps_the_nearer_ground))
