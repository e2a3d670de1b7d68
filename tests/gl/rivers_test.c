#include "gl/stage.h"

static const bb_grid region = {.first_x = 1000, .first_z = -128, .step = 4, .count_x = 257, .count_z = 257};

static bb_context *wet_forest(void) {
    bb_context *context = test_context(3, BB_ISA_BEST, "forest");
    bb_water *water;
    assert_ok(bb_compute_water(context, &region, NULL, NULL, &water, &test_error));
    assert_ok(bb_set_water(context, water, NULL, &test_error));
    bb_water_destroy(water);
    return context;
}

/* The last point of the first river that ends so, and is long enough to see. */
static const bb_river_point *end_of(const bb_context *context, uint32_t end) {
    uint32_t count;
    const bb_river *river = bb_get_rivers(bb_get_water(context), &count), *last = river + count;
    while (river < last && (river->end != end || river->point_count < 10)) river++;
    assert_that(river < last, "no river ends in %s", bb_river_end_name(end));
    return bb_get_river_points(bb_get_water(context), NULL) + river->first_point + river->point_count - 1;
}

static void draw_around(const bb_river_point *point, double span) {
    bb_gl_view view = stage_view_from_above(point->x, point->z, span);
    stage.settings.show = BB_GL_SHOW_LIT;
    stage.settings.fog_density = 0;
    stage_draw(&view);
}

/* Black water without light only dims the magenta behind it, by a share that follows from its depth. */
TEST(water_is_blended_once_wherever_the_queries_find_it) {
    const double span = 96;
    bb_context *context = wet_forest();
    assert_ok(bb_gl_upload_water(stage.renderer, 1, context, NULL, &test_error));
    memset(stage.settings.sun_color, 0, sizeof stage.settings.sun_color);
    memset(stage.settings.sky_color, 0, sizeof stage.settings.sky_color);
    memset(stage.settings.horizon_color, 0, sizeof stage.settings.horizon_color);
    stage.settings.water_clarity = 8;
    for (uint32_t end = BB_RIVER_END_LAKE; end <= BB_RIVER_END_RIVER; end++) {
        const bb_river_point *point = end_of(context, end);
        draw_around(point, span);
        uint32_t wet = 0, wrong = 0;
        for (int i = 0; i < STAGE_PIXELS; i++) {
            const int x = i % STAGE_SIZE, y = i / STAGE_SIZE;
            bb_ground ground;
            assert_ok(bb_query_point(context, point->x + stage_offset(x, span),
                                     point->z + stage_offset(y, span), &ground, &test_error));
            const double depth = ground.water_depth, seen = stage.pixels[y][x][0] / 255.0;
            const double expected = exp(-depth * (1 + 2 / (1 + 0.3 * depth)) / 8);
            wet += depth > 0.5;
            wrong += depth == 0 ? seen < 0.85 : depth > 0.5 && fabs(seen - expected) > 0.12;
        }
        assert_that(wet > 800 && wrong < wet / 50, "%u of %u are wrong", wrong, wet);
    }
    bb_context_destroy(context);
}

TEST(lines_have_the_colour_of_their_end) {
    bb_context *context = wet_forest();
    assert_ok(bb_gl_upload_river_lines(stage.renderer, 1, bb_get_water(context), &test_error));
    for (uint32_t end = BB_RIVER_END_LAKE; end <= BB_RIVER_END_RIVER; end++) {
        const bb_river_point *point = end_of(context, end) - 5;
        bb_gl_view view = stage_view_towards((double[]){point->x, point->surface + 50, point->z + 1},
                                             (double[]){point->x, point->surface, point->z});
        /* A narrow view, in which the line is many pixels wide. */
        view.projection[0] *= 40, view.projection[5] *= 40;
        stage_draw(&view);
        const uint8_t *middle = stage.pixels[STAGE_SIZE / 2][STAGE_SIZE / 2];
        assert_true(middle[0] < 128 && middle[1] > 200 && (middle[2] > 128) == (end == BB_RIVER_END_LAKE));
    }
    bb_context_destroy(context);
}

TEST(uploads_need_water_and_leak_nothing) {
    bb_context *context = test_context(3, BB_ISA_BEST, "forest");
    assert_refused(bb_gl_upload_water(stage.renderer, 1, context, NULL, &test_error), BB_ERROR_NOT_FOUND,
                   "bb_set_water");
    assert_refused(bb_gl_upload_river_lines(stage.renderer, 1, NULL, &test_error), BB_ERROR_INVALID, "water");
    bb_context_destroy(context);
    context = wet_forest();
    assert_ok(bb_gl_upload_water(stage.renderer, 1, context, &(bb_area){0, 0, 9, 9}, &test_error));
    const long live = stage.heap.live;
    for (long i = 0; i < 4; i++) {
        stage.heap.fail_at = stage.heap.allocations + 1 + i % 2;
        assert_int_equal(i < 2 ? bb_gl_upload_water(stage.renderer, 1, context, NULL, NULL)
                               : bb_gl_upload_river_lines(stage.renderer, 1, bb_get_water(context), NULL),
                         BB_ERROR_NO_MEMORY);
        assert_int_equal(stage.heap.live, live);
    }
    bb_context_destroy(context);
}

RUN_GL_TESTS(GL_TEST(water_is_blended_once_wherever_the_queries_find_it),
             GL_TEST(lines_have_the_colour_of_their_end), GL_TEST(uploads_need_water_and_leak_nothing))
