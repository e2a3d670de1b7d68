#include "io/textures/resample.h"

#include "base/compiler.h"

#include <stdbool.h>
#include <string.h>

BB_INLINE uint32_t value_at(const void *pixels, size_t index, bool is_wide) {
    if (!is_wide) return ((const uint8_t *)pixels)[index];
    uint16_t value;
    memcpy(&value, (const uint8_t *)pixels + 2 * index, 2);
    return value;
}

BB_INLINE void read_pixel(const void *pixels, size_t index, uint32_t channels, bool is_wide, uint32_t *rgba) {
    for (size_t c = 0; c < 3; c++)
        rgba[c] = value_at(pixels, index * channels + (channels > 2 ? c : 0), is_wide);
    const uint32_t opaque = is_wide ? 65535 : 255;
    rgba[3] = channels % 2 ? opaque : value_at(pixels, index * channels + channels - 1, is_wide);
}

BB_INLINE void expand(const void *pixels, size_t first, size_t count, uint32_t channels, bool is_wide,
                      uint8_t *texels) {
    for (size_t i = 0; i < count; i++) {
        uint32_t rgba[4];
        read_pixel(pixels, first + i, channels, is_wide, rgba);
        for (size_t c = 0; c < 4; c++)
            texels[4 * i + c] = (uint8_t)(is_wide ? (rgba[c] + 128) / 257 : rgba[c]);
    }
}

/* The usual formats are named, so that each gets a loop without branches. */
void bb_expand_pixels(const bb_image *image, size_t first, size_t count, uint8_t *texels) {
    if (image->bits == 8 && image->channels == 4)
        memcpy(texels, (const uint8_t *)image->pixels + 4 * first, 4 * count);
    else if (image->bits == 8 && image->channels == 3)
        expand(image->pixels, first, count, 3, false, texels);
    else if (image->bits == 8 && image->channels == 1)
        expand(image->pixels, first, count, 1, false, texels);
    else
        expand(image->pixels, first, count, image->channels, image->bits == 16, texels);
}

/* The source pixels under one texel: a box as wide as the texel, and at least one pixel. Distances are
 * in whole units, 2 * size to a pixel, and start one image early so that none is negative. */
typedef struct footprint {
    uint32_t start, end, pixel_width;
    uint32_t first, last;
    float unit_weight;
} footprint;

static footprint footprint_of(uint32_t texel, uint32_t size, uint32_t pixel_count) {
    const uint32_t centre = (2 * (texel + size) + 1) * pixel_count, radius = BB_MAX(size, pixel_count);
    footprint box = {.start = centre - radius, .end = centre + radius, .pixel_width = 2 * size};
    box.first = box.start / box.pixel_width;
    box.last = (box.end - 1) / box.pixel_width;
    box.unit_weight = 0.5f / (float)radius;
    return box;
}

static float weight_of(const footprint *box, uint32_t pixel) {
    const uint32_t left = pixel * box->pixel_width;
    return (float)(BB_MIN(box->end, left + box->pixel_width) - BB_MAX(box->start, left)) * box->unit_weight;
}

/* Takes a footprint's pixel back into the image. */
static uint32_t wrap(uint32_t pixel, uint32_t count) {
    return pixel < count ? pixel : pixel < 2 * count ? pixel - count : pixel - 2 * count;
}

/* For data 0 to 255, and for colour 0 to BB_LINEAR_WHITE. */
BB_INLINE float decode(uint32_t value, bool is_wide, const bb_srgb *srgb) {
    if (!is_wide) return (float)(int32_t)(srgb ? srgb->to_linear[value] : value);
    if (!srgb) return (float)(int32_t)value * (1.0f / 257);
    const uint32_t code = BB_MIN(value / 257, 254);
    const float low = srgb->to_linear[code], high = srgb->to_linear[code + 1];
    return low + (high - low) * (float)(int32_t)(value - code * 257) * (1.0f / 257);
}

BB_INLINE void add_pixels(const bb_image *image, size_t y, uint32_t channels, bool is_wide,
                          const bb_srgb *srgb, float weight, float *restrict sums) {
    for (size_t x = 0; x < image->width; x++) {
        uint32_t rgba[4];
        read_pixel(image->pixels, y * image->width + x, channels, is_wide, rgba);
        for (size_t c = 0; c < 4; c++)
            sums[4 * x + c] += weight * decode(rgba[c], is_wide, c < 3 ? srgb : NULL);
    }
}

static void add_row(const bb_image *image, size_t y, const bb_srgb *srgb, float weight, float *sums) {
    if (image->bits == 8 && image->channels == 4)
        add_pixels(image, y, 4, false, srgb, weight, sums);
    else if (image->bits == 8)
        add_pixels(image, y, image->channels, false, srgb, weight, sums);
    else
        add_pixels(image, y, image->channels, true, srgb, weight, sums);
}

static void resample_row(const float *sums, uint32_t width, const bb_srgb *srgb, uint32_t size,
                         uint8_t *texels) {
    for (uint32_t x = 0; x < size; x++, texels += 4) {
        const footprint box = footprint_of(x, size, width);
        float mean[4] = {0.5f, 0.5f, 0.5f, 0.5f};
        for (uint32_t pixel = box.first; pixel <= box.last; pixel++) {
            const float weight = weight_of(&box, pixel), *sum = sums + 4 * (size_t)wrap(pixel, width);
            for (size_t c = 0; c < 4; c++) mean[c] += weight * sum[c];
        }
        for (size_t c = 0; c < 4; c++) {
            const int32_t value = (int32_t)mean[c];
            texels[c] = srgb && c < 3 ? srgb->from_linear[BB_MIN(value, BB_LINEAR_WHITE)] : (uint8_t)value;
        }
    }
}

void bb_resample(const bb_image *image, const bb_srgb *srgb, uint32_t size, float *scratch, uint8_t *texels) {
    if (image->width == size && image->height == size) {
        bb_expand_pixels(image, 0, (size_t)size * size, texels);
        return;
    }
    for (uint32_t y = 0; y < size; y++) {
        const footprint box = footprint_of(y, size, image->height);
        memset(scratch, 0, bb_resample_scratch(image) * sizeof *scratch);
        for (uint32_t row = box.first; row <= box.last; row++)
            add_row(image, wrap(row, image->height), srgb, weight_of(&box, row), scratch);
        resample_row(scratch, image->width, srgb, size, texels + (size_t)y * size * 4);
    }
}
