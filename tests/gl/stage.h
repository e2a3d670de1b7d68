/* A real GL context with a renderer, and a framebuffer to read back. */
#ifndef BB_TEST_GL_STAGE_H
#define BB_TEST_GL_STAGE_H

#include "support/support.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <biomeblend/gl.h>
#include <math.h>

enum { STAGE_SIZE = 128, STAGE_PIXELS = STAGE_SIZE * STAGE_SIZE };

typedef struct test_stage {
    bool is_es;
    /* Shared by a program's tests. Each starts with no chunks, and settings that show plain albedo. */
    bb_gl_renderer *renderer;
    bb_gl_settings settings; /* stage_draw sends them. */
    test_heap heap;
    GLuint framebuffer;
    uint8_t pixels[STAGE_SIZE][STAGE_SIZE][4]; /* The top row first. */
} test_stage;

extern test_stage stage;

/* Takes GL_TEST(...) entries, and runs them on OpenGL or, given the argument "es", on OpenGL ES. */
#define RUN_GL_TESTS(...)                                                                                    \
    int main(int count, char **arguments) {                                                                  \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        stage.is_es = count > 1 && strcmp(arguments[1], "es") == 0;                                          \
        return cmocka_run_group_tests(tests, stage_open, stage_close);                                       \
    }
#define GL_TEST(name) cmocka_unit_test_setup(name, stage_reset)

int stage_open(void **state);
int stage_close(void **state);
int stage_reset(void **state);

bb_gl_proc stage_get_proc_address(const char *name);

/* Straight down on a square `span` wide, with x to the right and z downwards. */
bb_gl_view stage_view_from_above(double x, double z, double span);
/* The middle of a column or row in that view, from the view's middle. */
double stage_offset(int pixel, double span);
/* In perspective, with a field of view of 60 degrees. */
bb_gl_view stage_view_towards(const double eye[3], const double target[3]);

/* Draws over magenta, reads the pixels, and checks that GL has no error. */
void stage_draw(const bb_gl_view *view);
void stage_read(void);
bool stage_is_magenta(int x, int y);
uint32_t stage_count_magenta(void);

/* One texel a layer: sRGB colour and height. */
void stage_set_colors(const uint8_t (*colors)[4], uint32_t count);
/* Material i has texture i, a white tint, a scale of 4 and a seed of its own. */
bb_material stage_material(uint32_t index);
void stage_set_materials(uint32_t count);

/* Corners in the order (0, 0), (1, 0), (0, 1), (1, 1). */
typedef struct stage_quad {
    double origin[3];
    float positions[4][3], normals[4][3], weights[4][4], tints[4][3];
    uint16_t slots[4][4];
} stage_quad;

/* Level, `span` wide around the origin, with all of its weight in slot 0 and material i in slot i. */
stage_quad stage_level_quad(float span);
bb_gl_mesh stage_quad_mesh(stage_quad *quad, uint32_t mode);
void stage_upload_quad(uint64_t key, stage_quad *quad, uint32_t mode);

double srgb_from_linear(double light); /* 0 to 1, to 0 to 255. */
double linear_from_srgb(double byte);

#endif
