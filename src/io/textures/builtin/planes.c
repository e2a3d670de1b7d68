#include "io/textures/builtin/planes.h"

#include <string.h>

/* Smoothing by repeated doubling leaves this much of the deviation of independent values. */
#define SMOOTHED_DEVIATION 0.55f
#define UNIFORM_DEVIATION 0.577f

/* Quadratic B-spline subdivision, which keeps texel centres in place. `line` holds size + 2 floats. */
static void double_plane(const float *restrict coarse, size_t size, float *restrict line,
                         float *restrict fine) {
    for (size_t y = 0; y < 2 * size; y++, fine += 2 * size) {
        const float *closer = coarse + y / 2 * size;
        const float *farther = coarse + ((y / 2 + (y & 1) * 2 - 1) & (size - 1)) * size;
        for (size_t x = 0; x < size; x++) line[x + 1] = 0.75f * closer[x] + 0.25f * farther[x];
        line[0] = line[size];
        line[size + 1] = line[1];
        for (size_t x = 0; x < size; x++) {
            fine[2 * x] = 0.75f * line[x + 1] + 0.25f * line[x];
            fine[2 * x + 1] = 0.75f * line[x + 1] + 0.25f * line[x + 2];
        }
    }
}

static void halve_plane(const float *restrict fine, size_t size, float *restrict coarse) {
    for (size_t y = 0; y < size; y += 2, coarse += size / 2) {
        const float *top = fine + y * size, *bottom = top + size;
        for (size_t x = 0; x < size / 2; x++)
            coarse[x] = 0.25f * ((top[2 * x] + bottom[2 * x]) + (top[2 * x + 1] + bottom[2 * x + 1]));
    }
}

/* Levels alternate between the plane and the scratch, so that the full size falls on the plane. */
static float *level_of(const bb_canvas *canvas, float *plane, uint32_t cells) {
    return (canvas->size / cells) & 0x55555555u ? plane : canvas->scratch;
}

static void double_level(const bb_canvas *canvas, float *plane, uint32_t cells) {
    double_plane(level_of(canvas, plane, cells), cells, canvas->scratch + canvas->count / 4,
                 level_of(canvas, plane, 2 * cells));
}

/* One hash serves four values. `count` is a multiple of 4. */
static void add_random(float *values, uint32_t count, uint32_t key, float amplitude) {
    const float scale = amplitude / 127.5f;
    for (uint32_t i = 0; i < count / 4; i++) {
        const uint32_t bits = bb_scramble(key + i);
        BB_UNROLL
        for (size_t part = 0; part < 4; part++)
            values[4 * (size_t)i + part] += (float)(int32_t)(bits >> 8 * part & 255) * scale - amplitude;
    }
}

void bb_plane_noise(const bb_canvas *canvas, float *plane, uint32_t key, uint32_t coarsest, uint32_t finest,
                    float gain) {
    float power = 0, amplitude = 1;
    for (uint32_t cells = coarsest; cells <= finest; cells *= 2) {
        power += amplitude * amplitude;
        amplitude *= gain;
    }
    amplitude = 1 / (sqrtf(power) * SMOOTHED_DEVIATION * UNIFORM_DEVIATION);

    const uint32_t first = BB_MIN(coarsest, canvas->size);
    memset(level_of(canvas, plane, first), 0, (size_t)first * first * sizeof *plane);
    for (uint32_t cells = first; cells < canvas->size; cells *= 2) {
        if (cells <= finest)
            add_random(level_of(canvas, plane, cells), cells * cells, bb_subkey(key, cells), amplitude);
        double_level(canvas, plane, cells);
        amplitude *= gain;
    }
    if (canvas->size <= finest)
        add_random(plane, (uint32_t)canvas->count, bb_subkey(key, canvas->size),
                   amplitude * SMOOTHED_DEVIATION);
}

void bb_plane_blur(const bb_canvas *canvas, const float *plane, uint32_t cells, float *blurred) {
    if (cells >= canvas->size) memcpy(blurred, plane, canvas->count * sizeof *plane);
    for (uint32_t size = canvas->size; size > cells; size /= 2)
        halve_plane(size == canvas->size ? plane : level_of(canvas, blurred, size), size,
                    level_of(canvas, blurred, size / 2));
    for (uint32_t size = cells; size < canvas->size; size *= 2) double_level(canvas, blurred, size);
}
