/* A small tiling texture that shaders read for looks alone: broad variation, clouds and waves. Red and
 * green are two fractal noises around 0.5, and blue and alpha the slopes of a third along u and v. */
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "gl/renderer.h"

#include <math.h>

enum { SIZE = 256, FIRST_CELLS = 8, OCTAVES = 5 };

typedef float plane[SIZE][SIZE];

static float fade(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

/* Adds what one lattice corner gives to the four cells around it. */
static void add_corner(plane heights, int x, int y, int cell, uint64_t hash, float amplitude) {
    const float angle = (float)(hash >> 48) * (6.2831853f / 65536);
    const float slope_x = amplitude * cosf(angle) / (float)cell,
                slope_y = amplitude * sinf(angle) / (float)cell;
    float window[SIZE / FIRST_CELLS];
    for (int i = 0; i < cell; i++) window[i] = fade(1 - (float)i / (float)cell);
    for (int j = 1 - cell; j < cell; j++)
        for (int i = 1 - cell; i < cell; i++)
            heights[(y + j + SIZE) % SIZE][(x + i + SIZE) % SIZE] +=
                window[i < 0 ? -i : i] * window[j < 0 ? -j : j] * (slope_x * (float)i + slope_y * (float)j);
}

static void make_fractal(plane heights, uint64_t seed, int octaves, float gain) {
    for (size_t y = 0; y < SIZE; y++)
        for (size_t x = 0; x < SIZE; x++) heights[y][x] = 0;
    float amplitude = 1;
    for (int octave = 0; octave < octaves; octave++) {
        const int cell = SIZE / FIRST_CELLS >> octave, shift = 13 * octave + 7 * (int)seed;
        for (int y = 0; y < SIZE; y += cell)
            for (int x = 0; x < SIZE; x += cell)
                add_corner(heights, x + shift, y + 3 * shift, cell,
                           bb_hash_combine(seed, (uint64_t)(octave * SIZE + y) * SIZE + (uint64_t)x),
                           amplitude);
        amplitude *= gain;
    }
}

static uint8_t to_byte(float value) { return (uint8_t)lroundf(fminf(fmaxf(127.5f + 255 * value, 0), 255)); }

static void make_texels(plane heights, uint8_t texels[SIZE][SIZE][4]) {
    for (size_t channel = 0; channel < 2; channel++) {
        make_fractal(heights, channel, OCTAVES, 0.55f);
        for (size_t y = 0; y < SIZE; y++)
            for (size_t x = 0; x < SIZE; x++) texels[y][x][channel] = to_byte(0.5f * heights[y][x]);
    }
    make_fractal(heights, 2, OCTAVES - 1, 0.42f);
    for (size_t y = 0; y < SIZE; y++)
        for (size_t x = 0; x < SIZE; x++) {
            texels[y][x][2] = to_byte(2 * (heights[y][(x + 1) % SIZE] - heights[y][(x + SIZE - 1) % SIZE]));
            texels[y][x][3] = to_byte(2 * (heights[(y + 1) % SIZE][x] - heights[(y + SIZE - 1) % SIZE][x]));
        }
}

bb_result bb_gl_make_detail_noise(bb_gl_renderer *renderer, bb_error *error) {
    const bb_gl_api *gl = &renderer->device.api;
    struct {
        plane heights;
        uint8_t texels[SIZE][SIZE][4];
    } *scratch = bb_allocate(&renderer->allocator, 1, sizeof *scratch);
    if (!scratch) return BB_OUT_OF_MEMORY(error);
    make_texels(scratch->heights, scratch->texels);

    bb_gl_state saved;
    bb_gl_borrow(&renderer->device, BB_STATE_TEXTURES, &saved);
    bb_gl_clear_errors(gl);
    const GLuint texture = bb_gl_new_texture(gl, BB_UNIT_NOISE, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIZE, SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE, scratch->texels);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    const bb_result result = bb_gl_check_errors(gl, "the detail noise", error);
    bb_gl_give_back(&renderer->device, &saved);
    bb_release(&renderer->allocator, scratch);
    return bb_gl_adopt_texture(renderer, BB_UNIT_NOISE, texture, result);
}
