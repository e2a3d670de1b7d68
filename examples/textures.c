/* Generates every built-in texture, and writes them side by side, tinted and lit, as a JPEG. */
#include <biomeblend/io_textures.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

/* A swatch is the top left quarter of a texture: two metres of ground. */
enum { SIZE = 1024, LEVEL_1_SIZE = SIZE / 2, SWATCH = 256, COLUMNS = 4, ROWS = 3 };

static uint8_t sheet[ROWS * SWATCH][COLUMNS * SWATCH][3];

static float tint_of(const char *id, size_t channel) {
    static const float green[3] = {0.42f, 0.78f, 0.28f}, warm[3] = {0.9f, 0.8f, 0.62f};
    if (strncmp(id, "grass", 5) == 0 || strcmp(id, "moss_1") == 0) return green[channel];
    return strcmp(id, "snow_1") == 0 ? 0.75f : warm[channel];
}

static void draw_swatch(const bb_texture_arrays *arrays, size_t layer, const char *id) {
    const size_t level_1 = (size_t)arrays->layer_count * SIZE * SIZE;
    for (size_t y = 0; y < SWATCH; y++)
        for (size_t x = 0; x < SWATCH; x++) {
            const size_t texel = 4 * (level_1 + (layer * LEVEL_1_SIZE + y) * LEVEL_1_SIZE + x);
            const uint8_t *albedo = arrays->albedo_height + texel, *normal = arrays->normal_roughness + texel;
            const int towards_sun = 2 * (normal[1] - normal[0]) + 3 * (normal[2] - 128);
            const float light = 0.4f + fmaxf((float)towards_sun, 0) / 400;
            for (size_t c = 0; c < 3; c++) {
                const float shown = (float)albedo[c] * powf(light * tint_of(id, c), 1 / 2.2f);
                sheet[layer / COLUMNS * SWATCH + y][layer % COLUMNS * SWATCH + x][c] =
                    (uint8_t)fminf(shown, 255);
            }
        }
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "textures.jpg";
    bb_context *context = NULL;
    bb_texture_set *set = NULL;
    bb_texture_arrays arrays;
    bb_error error;
    bb_result result = bb_context_create(NULL, &context, &error);
    for (uint32_t i = 0; result == BB_OK && i < COLUMNS * ROWS; i++)
        result = bb_register_texture(context, bb_builtin_texture_id(i), NULL, NULL, &error);
    if (result == BB_OK)
        result = bb_load_texture_set(context, &(bb_texture_set_desc){.size = SIZE}, &set, &error);
    if (result == BB_OK) result = bb_get_texture_arrays(set, &arrays, &error);
    for (uint32_t i = 0; result == BB_OK && i < arrays.layer_count; i++)
        draw_swatch(&arrays, i, bb_builtin_texture_id(i));
    bb_texture_set_destroy(set);
    bb_context_destroy(context);

    if (result != BB_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    else if (!stbi_write_jpg(path, COLUMNS * SWATCH, ROWS * SWATCH, 3, sheet, 75))
        perror(path);
    else
        return 0;
    return 1;
}
