/* What the tests of textures share. */
#ifndef BB_TEST_TEXTURE_SUPPORT_H
#define BB_TEST_TEXTURE_SUPPORT_H

#include "support/failures.h"

#include <biomeblend/io_textures.h>

/* Encoded by libpng. Release the data with free. */
typedef struct png_file {
    char *data;
    size_t size;
} png_file;
png_file encode_png(const bb_image *image);

static inline bb_image image_of(const void *pixels, uint32_t width, uint32_t height, uint32_t channels) {
    return (bb_image){.pixels = pixels, .width = width, .height = height, .channels = channels, .bits = 8};
}

/* A folder for the tests' files, and a path in it that is valid until the next call. */
extern const char scratch_folder[];
const char *scratch_path(const char *name);

/* Saves a PNG of one pixel, whatever the name's extension. */
void save_pixel(const char *name, uint32_t channels, const uint8_t *values);

/* A context of only these textures: an id, its path, the next id, and so on up to a NULL id. */
bb_context *context_of(const char *const *ids_and_paths);
#define CONTEXT_OF(...) context_of((const char *const[]){__VA_ARGS__, NULL})

/* Builds the set of a context, which it destroys. */
bb_texture_set *load_set(bb_context *context, const char *asset_root, uint32_t size);

bb_texture_arrays arrays_of(const bb_texture_set *set);

/* The first texel of a layer's level, in one of the two `arrays`. */
const uint8_t *texels_of(const bb_texture_arrays *arrays, const uint8_t *array, uint32_t level,
                         uint32_t layer);

/* Whether two layers agree in every array and level. */
bool same_layer(const bb_texture_set *a, uint32_t layer_a, const bb_texture_set *b, uint32_t layer_b);

double srgb_to_linear(double code);

#define assert_texel(texel, ...) assert_memory_equal(texel, ((const uint8_t[4]){__VA_ARGS__}), 4)

#endif
