#include "texture_support.h"

#include <math.h>
#include <png.h>
#include <stdio.h>

const char scratch_folder[] = SCRATCH_FOLDER;

png_file encode_png(const bb_image *image) {
    static const int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGBA};
    png_file file = {0};
    FILE *stream = open_memstream(&file.data, &file.size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_IHDR(png, info, image->width, image->height, (int)image->bits, types[image->channels - 1], 0, 0,
                 0);
    png_write_info(png, info);
    png_set_swap(png);
    const size_t pitch = (size_t)image->width * image->channels * image->bits / 8;
    for (size_t y = 0; y < image->height; y++) png_write_row(png, (const uint8_t *)image->pixels + y * pitch);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(stream), 0);
    return file;
}

const char *scratch_path(const char *name) {
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", scratch_folder, name);
    return path;
}

void save_pixel(const char *name, uint32_t channels, const uint8_t *values) {
    const bb_image pixel = image_of(values, 1, 1, channels);
    const png_file file = encode_png(&pixel);
    assert_ok(bb_save_bytes(scratch_path(name), file.data, file.size, &test_error));
    free(file.data);
}

bb_context *context_of(const char *const *ids_and_paths) {
    bb_context *context = NULL;
    assert_ok(bb_context_create(NULL, &context, &test_error));
    for (const char *const *pair = ids_and_paths; *pair; pair += 2)
        assert_ok(bb_register_texture(context, pair[0], pair[1], NULL, &test_error));
    return context;
}

bb_texture_set *load_set(bb_context *context, const char *asset_root, uint32_t size) {
    const bb_texture_set_desc desc = {.asset_root = asset_root, .size = size};
    bb_texture_set *set = NULL;
    assert_ok(bb_load_texture_set(context, &desc, &set, &test_error));
    bb_context_destroy(context);
    return set;
}

bb_texture_arrays arrays_of(const bb_texture_set *set) {
    bb_texture_arrays arrays;
    assert_ok(bb_get_texture_arrays(set, &arrays, &test_error));
    return arrays;
}

const uint8_t *texels_of(const bb_texture_arrays *arrays, const uint8_t *array, uint32_t level,
                         uint32_t layer) {
    size_t size = arrays->size;
    for (; level > 0; level--, size /= 2) array += size * size * 4 * arrays->layer_count;
    return array + size * size * 4 * layer;
}

bool same_layer(const bb_texture_set *a, uint32_t layer_a, const bb_texture_set *b, uint32_t layer_b) {
    const bb_texture_arrays x = arrays_of(a), y = arrays_of(b);
    const uint8_t *const pairs[2][2] = {{x.albedo_height, y.albedo_height},
                                        {x.normal_roughness, y.normal_roughness}};
    if (x.size != y.size || x.mip_count != y.mip_count || !x.normal_roughness != !y.normal_roughness)
        return false;
    for (int i = 0; i < 2 && pairs[i][0]; i++)
        for (uint32_t level = 0; level < x.mip_count; level++) {
            const size_t bytes = (size_t)(x.size >> level) * (x.size >> level) * 4;
            if (memcmp(texels_of(&x, pairs[i][0], level, layer_a), texels_of(&y, pairs[i][1], level, layer_b),
                       bytes) != 0)
                return false;
        }
    return true;
}

double srgb_to_linear(double code) {
    const double value = code / 255;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}
