#include "water/lands.h"

#include <math.h>
#include <stb_image.h>

bb_height_grid blank_land(uint32_t count_x, uint32_t count_z, float **heights) {
    *heights = test_allocate((size_t)count_x * count_z, sizeof(float));
    return (bb_height_grid){.step = 1.0, .heights = *heights, .count_x = count_x, .count_z = count_z};
}

bb_height_grid hills(uint64_t seed, const bb_grid *where) {
    float *heights;
    bb_height_grid grid = blank_land(where->count_x, where->count_z, &heights);
    grid.first_x = where->first_x, grid.first_z = where->first_z, grid.step = where->step;
    bb_context *context = test_context(seed, BB_ISA_BEST, NULL);
    const bb_noise_def noise = {.frequency = 0.002f, .octaves = 7, .gain = 0.45f, .warp_strength = 0.2f};
    assert_ok(bb_noise_grid(context, &noise, "hills", where, heights, cells_of(&grid), &test_error));
    for (size_t i = 0; i < cells_of(&grid); i++) heights[i] = 40.0f + 40.0f * heights[i];
    bb_context_destroy(context);
    return grid;
}

bb_height_grid coast(uint64_t seed, uint32_t side) {
    bb_height_grid grid =
        hills(seed, &(bb_grid){.first_x = -100, .first_z = 37, .step = 4, .count_x = side, .count_z = side});
    grid.flags = BB_HEIGHTS_HAVE_SEA;
    grid.sea_level = 22.0f;
    return grid;
}

bb_height_grid notched_bowl(void) {
    float *heights;
    const bb_height_grid grid = blank_land(129, 129, &heights);
    for (int z = -64; z <= 64; z++)
        for (int x = -64; x <= 64; x++) {
            const float radius = sqrtf((float)(x * x + z * z));
            const float height =
                radius <= 40 ? 10 + 20 * (radius / 40) * (radius / 40) : 30 - 0.5f * (radius - 40);
            *heights++ = x > 0 ? fminf(height, BOWL_NOTCH + 0.5f * fabsf((float)z)) : height;
        }
    return grid;
}

bb_height_grid real_land(const char *name) {
    int width, height, channels;
    uint16_t *pixels = stbi_load_16(test_data_path(name), &width, &height, &channels, 1);
    assert_that(pixels, "cannot read %s", name);
    float *heights;
    bb_height_grid grid = blank_land((uint32_t)width, (uint32_t)height, &heights);
    grid.step = 30.0;
    for (size_t i = 0; i < cells_of(&grid); i++) heights[i] = pixels[i];
    stbi_image_free(pixels);
    return grid;
}

void free_land(const bb_height_grid *grid) { free((void *)grid->heights); }

bb_water *water_of(const bb_height_grid *grid, const bb_water_desc *desc) {
    bb_water *water;
    assert_ok(bb_water_create(grid, desc, NULL, &water, &test_error));
    return water;
}

uint8_t *saved_water(const bb_water *water, size_t *size) {
    *size = (size_t)bb_get_encoded_water_size(water);
    uint8_t *bytes = test_allocate(*size, 1);
    assert_ok(bb_encode_water(water, bytes, *size, &test_error));
    return bytes;
}

void repair_checksum(uint8_t *bytes, size_t size) {
    uint64_t sum = 0xcbf29ce484222325u;
    for (size_t i = 0; i < size - 8; i += 4) {
        uint32_t word;
        memcpy(&word, bytes + i, 4);
        sum = (sum ^ word) * 0x100000001b3u;
    }
    memcpy(bytes + size - 8, &sum, 8);
}
