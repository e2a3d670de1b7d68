#include "base/error.h"
#include "io/file.h"

#include <biomeblend/io_textures.h>
#include <biomeblend/io_water.h>
#include <math.h>
#include <string.h>

static float value_at(const uint8_t *values, size_t index, uint32_t bits) {
    uint16_t whole;
    float real;
    if (bits == 8) return values[index];
    if (bits == 16) return memcpy(&whole, values + 2 * index, sizeof whole), whole;
    return memcpy(&real, values + 4 * index, sizeof real), real;
}

/* Takes the first channel. */
static bb_result to_floats(const bb_image *image, const bb_allocator *allocator, bb_heightmap *map,
                           bb_error *error) {
    const size_t count = (size_t)image->width * image->height;
    bb_heightmap made = {.count_x = image->width, .count_z = image->height, .bits = image->bits};
    BB_TRY(bb_bytes_create(allocator, count * sizeof(float), &made.values, error));
    for (size_t i = 0; i < count; i++) {
        const float value = value_at(image->pixels, i * image->channels, image->bits);
        memcpy(made.values.data + i * sizeof value, &value, sizeof value);
    }
    *map = made;
    return BB_OK;
}

/* Paint programs often save grey as RGB, which is the same heightmap. */
static bb_result check_grey(const bb_image *image, const char *path, bb_error *error) {
    for (size_t i = 0; image->channels >= 3 && i < (size_t)image->width * image->height; i++)
        for (size_t c = 1; c < 3; c++)
            if (value_at(image->pixels, i * image->channels + c, image->bits) !=
                value_at(image->pixels, i * image->channels, image->bits))
                return BB_FAIL(error, BB_ERROR_FORMAT,
                               "%s: pixel (%lu, %lu) has colour, but a heightmap must be grey",
                               bb_shorten_path(path).text, (unsigned long)(i % image->width),
                               (unsigned long)(i / image->width));
    return BB_OK;
}

bb_result bb_load_heightmap(const char *path, const bb_allocator *allocator, bb_heightmap *map,
                            bb_error *error) {
    BB_REQUIRE(map, error);
    bb_image *image;
    BB_TRY(bb_load_image(path, allocator, &image, error));
    bb_result result = check_grey(image, path, error);
    if (result == BB_OK) result = to_floats(image, allocator, map, error);
    bb_image_destroy(image);
    return result;
}

/* Fills in whatever of the width, height and bits is 0. */
static bb_result fit_raw(uint64_t size, const char *path, bb_image *shape, bb_error *error) {
    const bb_image given = *shape;
    uint32_t fits = 0;
    for (uint32_t bytes = 1; bytes <= 4; bytes *= 2) {
        const uint32_t side = (uint32_t)sqrt((double)size / bytes);
        const uint32_t width = given.width ? given.width : side, height = given.height ? given.height : side;
        if ((given.bits && given.bits != 8 * bytes) || size == 0 || size % bytes ||
            (uint64_t)width * height != size / bytes)
            continue;
        *shape = (bb_image){given.pixels, width, height, 1, .bits = 8 * bytes};
        fits++;
    }
    if (fits == 1) return BB_OK;
    const bb_short_path name = bb_shorten_path(path);
    if (fits > 1)
        return BB_FAIL(error, BB_ERROR_FORMAT,
                       "%s: it could be %lu x %lu bytes or %lu x %lu floats; give its size", name.text,
                       2ul * shape->width, 2ul * shape->width, (unsigned long)shape->width,
                       (unsigned long)shape->width);
    if (!given.width)
        return BB_FAIL(error, BB_ERROR_FORMAT, "%s: its %llu bytes are not a square of values; give its size",
                       name.text, (unsigned long long)size);
    return BB_FAIL(error, BB_ERROR_FORMAT, "%s: its %llu bytes do not match a size of %lu x %lu", name.text,
                   (unsigned long long)size, (unsigned long)given.width, (unsigned long)given.height);
}

bb_result bb_load_raw_heightmap(const char *path, uint32_t count_x, uint32_t count_z, uint32_t bits,
                                const bb_allocator *allocator, bb_heightmap *map, bb_error *error) {
    BB_REQUIRE(path, error);
    BB_REQUIRE(map, error);
    if (!count_x != !count_z)
        return BB_FAIL(error, BB_ERROR_INVALID, "count_x and count_z must both be 0, or neither");
    if (bits != 0 && bits != 8 && bits != 16 && bits != 32)
        return BB_FAIL(error, BB_ERROR_INVALID, "bits is %lu, must be 0, 8, 16 or 32", (unsigned long)bits);
    bb_bytes file;
    BB_TRY(bb_read_file(allocator, path, (uint64_t)BB_MAX_WATER_CELLS * sizeof(float), &file, error));
    bb_image shape = {file.data, count_x, count_z, .bits = bits};
    bb_result result = fit_raw(file.size, path, &shape, error);
    if (result == BB_OK && (uint64_t)shape.width * shape.height > BB_MAX_WATER_CELLS)
        result = BB_FAIL(error, BB_ERROR_LIMIT, "%s: it is %lu x %lu cells, must be at most %lu in all",
                         bb_shorten_path(path).text, (unsigned long)shape.width, (unsigned long)shape.height,
                         (unsigned long)BB_MAX_WATER_CELLS);
    if (result == BB_OK) result = to_floats(&shape, allocator, map, error);
    bb_bytes_release(&file);
    return result;
}
