/* Packing a material's maps into a layer, and standing in for those that it lacks. */
#include "base/error.h"
#include "base/memory.h"
#include "io/textures/image.h"
#include "io/textures/mips.h"
#include "io/textures/resample.h"

#include <math.h>
#include <string.h>

#define DEFAULT_ROUGHNESS 230
/* How deep the full range of a height is taken to be, in widths of the texture. */
#define ASSUMED_RELIEF 0.005f
/* The mean distance from mid-height of a height that is guessed from brightness, out of 255. */
#define GUESSED_SPREAD 32

static bb_result check_maps(const bb_texture_maps *maps, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(maps, "maps", error));
    BB_TRY(bb_check_range("maps.normal_green_down", maps->normal_green_down, 0, 1, error));
    if (maps->albedo) BB_TRY(bb_check_image(maps->albedo, "maps.albedo", error));
    if (maps->normal) BB_TRY(bb_check_image(maps->normal, "maps.normal", error));
    if (maps->height) BB_TRY(bb_check_image(maps->height, "maps.height", error));
    if (maps->roughness) BB_TRY(bb_check_image(maps->roughness, "maps.roughness", error));
    return BB_OK;
}

static bool is_opaque(const uint8_t *texels, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (texels[4 * i + 3] != 255) return false;
    return true;
}

static void copy_red_to_alpha(const uint8_t *from, size_t count, uint8_t *to) {
    for (size_t i = 0; i < count; i++) to[4 * i + 3] = from[4 * i];
}

/* Crevices are dark. Every guess has the same mean and spread, so that none wins the depth blend. */
static void guess_height(uint8_t *texels, size_t count) {
    size_t histogram[256] = {0};
    for (uint8_t *texel = texels; texel < texels + 4 * count; texel += 4) {
        texel[3] = (uint8_t)((54 * texel[0] + 183 * texel[1] + 19 * texel[2]) / 256);
        histogram[texel[3]]++;
    }
    double mean = 0, spread = 0;
    for (int i = 0; i < 256; i++) mean += i * (double)histogram[i] / (double)count;
    for (int i = 0; i < 256; i++) spread += fabs(i - mean) * (double)histogram[i] / (double)count;
    /* Without a floor, the noise of a nearly plain image would become relief. */
    const double gain = GUESSED_SPREAD / BB_MAX(spread, 8);
    uint8_t heights[256];
    for (int i = 0; i < 256; i++) heights[i] = (uint8_t)fmin(fmax(128.5 + (i - mean) * gain, 0), 255);
    for (size_t i = 0; i < count; i++) texels[4 * i + 3] = heights[texels[4 * i + 3]];
}

/* Sobel slopes, wrapping at the edges. Alpha comes out opaque. */
static void derive_normals(const uint8_t *albedo_height, size_t size, uint8_t *normals) {
    const float gain = ASSUMED_RELIEF * (float)size / (8 * 255);
    for (size_t y = 0; y < size; y++) {
        const uint8_t *above = albedo_height + ((y - 1) & (size - 1)) * size * 4 + 3;
        const uint8_t *row = albedo_height + y * size * 4 + 3;
        const uint8_t *below = albedo_height + ((y + 1) & (size - 1)) * size * 4 + 3;
        for (size_t x = 0; x < size; x++, normals += 4) {
            const size_t left = ((x - 1) & (size - 1)) * 4, right = ((x + 1) & (size - 1)) * 4, here = x * 4;
            const int falling = below[left] - above[right], rising = above[left] - below[right];
            const float across = gain * (float)(falling + rising + 2 * (row[left] - row[right]));
            const float up = gain * (float)(falling - rising + 2 * (below[here] - above[here]));
            const float scale = 127.5f / sqrtf(across * across + up * up + 1);
            normals[0] = (uint8_t)(128 + across * scale);
            normals[1] = (uint8_t)(128 + up * scale);
            normals[2] = (uint8_t)(128 + scale);
            normals[3] = 255;
        }
    }
}

/* `spare` has room for a level 0, and is needed for a height or roughness map. */
static void pack_maps(bb_texture_set *set, uint32_t layer, const bb_texture_maps *maps, float *scratch,
                      uint8_t *spare) {
    const size_t count = (size_t)set->size * set->size;
    uint8_t *albedo = bb_set_texels(set, BB_ALBEDO_HEIGHT, 0, layer);
    uint8_t *normals = bb_set_texels(set, BB_NORMAL_ROUGHNESS, 0, layer);

    if (maps->albedo)
        bb_resample(maps->albedo, &set->srgb, set->size, scratch, albedo);
    else
        memset(albedo, 255, 4 * count);
    if (maps->height) {
        bb_resample(maps->height, NULL, set->size, scratch, spare);
        copy_red_to_alpha(spare, count, albedo);
    } else if (is_opaque(albedo, count)) {
        guess_height(albedo, count);
    }

    if (maps->normal)
        bb_resample(maps->normal, NULL, set->size, scratch, normals);
    else
        derive_normals(albedo, set->size, normals);
    if (maps->normal && maps->normal_green_down)
        for (size_t i = 0; i < count; i++) normals[4 * i + 1] ^= 255;
    if (maps->roughness) {
        bb_resample(maps->roughness, NULL, set->size, scratch, spare);
        copy_red_to_alpha(spare, count, normals);
    } else if (is_opaque(normals, count)) {
        for (size_t i = 0; i < count; i++) normals[4 * i + 3] = DEFAULT_ROUGHNESS;
    }
}

bb_result bb_set_texture_layer(bb_texture_set *set, uint32_t layer, const bb_texture_maps *maps,
                               bb_error *error) {
    BB_TRY(bb_set_check_buildable(set, layer, error));
    BB_REQUIRE(maps, error);
    BB_TRY(check_maps(maps, error));

    const bb_image *const images[] = {maps->albedo, maps->normal, maps->height, maps->roughness};
    size_t floats = 1;
    for (size_t i = 0; i < BB_COUNT_OF(images); i++)
        if (images[i]) floats = BB_MAX(floats, bb_resample_scratch(images[i]));
    const size_t spare_bytes = maps->height || maps->roughness ? bb_level_bytes(set->size, 0) : 0;
    float *scratch = bb_allocate(&set->allocator, floats * sizeof *scratch + spare_bytes, 1);
    if (!scratch) return BB_OUT_OF_MEMORY(error);
    pack_maps(set, layer, maps, scratch, (uint8_t *)(scratch + floats));
    bb_release(&set->allocator, scratch);
    bb_finish_layer(set, layer);
    return BB_OK;
}
