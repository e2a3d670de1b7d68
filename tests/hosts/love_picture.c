/* Usage: love_picture PICTURE.png. Compares the LÖVE example's picture, at every vertex, with the same
 * terrain filled and shaded here. */
#include <biomeblend/biomeblend.h>
#include <math.h>
#include <png.h>
#include <stdio.h>

enum { SIDE = 256, PIXELS_A_CELL = 2, PIXELS = SIDE * PIXELS_A_CELL };

static float normals[SIDE * SIDE][3], tints[SIDE * SIDE][3], depths[SIDE * SIDE];
static uint8_t pixels[PIXELS][PIXELS][3];

static int read_picture(const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path) || image.width != PIXELS || image.height != PIXELS)
        return 0;
    image.format = PNG_FORMAT_RGB;
    return png_image_finish_read(&image, NULL, pixels, 0, NULL);
}

static int fill_terrain(void) {
    const bb_grid grid = {.first_x = -128, .first_z = -128, .count_x = SIDE, .count_z = SIDE, .step = 12};
    const bb_streams out = {.capacity = SIDE * SIDE,
                            .normals = {.data = normals},
                            .tints = {.data = tints},
                            .water_depths = {.data = depths}};
    bb_context *context = NULL;
    const int is_filled = bb_context_create(&(bb_context_desc){.seed = 42}, &context, NULL) == BB_OK &&
                          bb_register_builtin_biomes(context, NULL) == BB_OK &&
                          bb_load_preset(context, "continent", NULL) == BB_OK &&
                          bb_fill_grid(context, &grid, &out, NULL) == BB_OK;
    bb_context_destroy(context);
    return is_filled;
}

static double shade(int vertex, int channel) {
    static const double water[] = {0.01, 0.07, 0.2};
    const float *n = normals[vertex];
    const double ground =
        tints[vertex][channel] * (0.1 + 0.8 * fmax(0, -0.6 * n[0] + 0.6 * n[1] - 0.5 * n[2]));
    return 255 * pow((3 * ground + depths[vertex] * water[channel]) / (3 + depths[vertex]), 1 / 2.2);
}

int main(int count, char **arguments) {
    if (count != 2 || !read_picture(arguments[1]) || !fill_terrain()) {
        puts("The picture or the terrain is missing");
        return 1;
    }
    double worst = 0;
    int wet = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE * PIXELS_A_CELL, column = i % SIDE * PIXELS_A_CELL;
        for (int c = 0; c < 3; c++) worst = fmax(worst, fabs(pixels[row][column][c] - shade(i, c)));
        wet += depths[i] > 0;
    }
    printf("The picture is within %.2f of 255 at every vertex; %d%% is water\n", worst,
           wet * 100 / (SIDE * SIDE));
    return !(worst < 2 && wet > 0 && wet < SIDE * SIDE);
}
