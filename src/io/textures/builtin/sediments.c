/* Loose ground: sand, snow, soil and gravel. */
#include "io/textures/builtin/brushes.h"
#include "io/textures/builtin/painters.h"
#include "io/textures/builtin/planes.h"

/* What the fields hold once the ground has its shape. */
enum { PATCHES, GRAIN };

static const bb_paint stones[] = {
    {0.36f, 0.36f, 0.36f, 0.65f}, {0.42f, 0.38f, 0.32f, 0.7f},  {0.23f, 0.235f, 0.245f, 0.55f},
    {0.3f, 0.3f, 0.3f, 0.6f},     {0.35f, 0.29f, 0.235f, 0.7f}, {0.44f, 0.425f, 0.39f, 0.65f},
    {0.29f, 0.29f, 0.26f, 0.6f},  {0.35f, 0.32f, 0.28f, 0.7f},
};

typedef struct ripples {
    uint32_t key;
    float waves_x, waves_y; /* Whole numbers of crests across the canvas. */
    float height;
    float meander; /* In wavelengths. */
    float forking; /* How often crests fork and end. */
    float lean;    /* 0 for waves, which rock both ways; 0.3 for wind. */
} ripples;

/* Sets the height. A wave is multiplied by complex noise: where that passes through zero a crest forks,
 * as real ones do. */
static void ripple(const bb_canvas *canvas, const ripples *shape) {
    float *restrict real = canvas->fields[0], *restrict imaginary = canvas->fields[1];
    float *restrict meander = canvas->fields[2], *restrict swell = canvas->fields[3];
    bb_plane_noise(canvas, real, shape->key, 16, 32, 0.35f);
    bb_plane_noise(canvas, imaginary, shape->key + 1, 16, 32, 0.35f);
    bb_plane_noise(canvas, meander, shape->key + 2, 8, 128, 0.4f);
    bb_plane_noise(canvas, swell, shape->key + 3, 16, 32, 0.4f);
    const ripples wave = *shape;
    const int32_t size = (int32_t)canvas->size;
    const float step_x = wave.waves_x / (float)size, step_y = wave.waves_y / (float)size;
    for (int32_t y = 0; y < size; y++) {
        const size_t row = (size_t)y * canvas->size;
        float *restrict height = canvas->height + row;
        for (int32_t x = 0; x < size; x++) {
            const size_t i = row + (size_t)x;
            const bb_vec2 phase =
                bb_heading((float)x * step_x + (float)y * step_y + wave.meander * meander[i]);
            const float a = 1 + wave.forking * real[i], b = wave.forking * imaginary[i];
            const float scale = 1 / sqrtf(a * a + b * b + 0.2f);
            const float cosine = (a * phase.x - b * phase.y) * scale,
                        sine = (a * phase.y + b * phase.x) * scale;
            const float profile =
                cosine + 2 * wave.lean * sine * cosine + 0.17f * (cosine * cosine - sine * sine);
            height[x] = wave.height * (profile * (1 + 0.16f * swell[i]) + 0.45f * swell[i]);
        }
    }
}

typedef struct grains {
    uint32_t key;
    bb_paint low, high; /* Heavy, dark grains gather in the troughs. */
    float relief;       /* The height at which the colour is all `high`. */
    float speckle, coarseness, lumps;
} grains;

/* Colours the ground and roughens it, and sets the PATCHES and GRAIN fields. */
static void cover_with_grains(const bb_canvas *canvas, const grains *cover) {
    float *patches = canvas->fields[PATCHES], *grain = canvas->fields[GRAIN];
    const grains sand = *cover;
    bb_plane_noise(canvas, patches, sand.key, 16, 256, 0.85f);
    bb_plane_noise(canvas, grain, sand.key + 1, 256, 1024, 1.5f);
    for (size_t i = 0; i < canvas->count; i++) {
        const float level = bb_ramp(canvas->height[i] / sand.relief + 0.3f * patches[i], -1, 1);
        canvas->paint[i] = bb_shade(bb_mix(sand.low, sand.high, level), 1 + sand.speckle * grain[i]);
        canvas->height[i] += sand.coarseness * grain[i] + sand.lumps * patches[i];
    }
}

static bb_pebble_bed loose_stones(const bb_canvas *canvas, uint32_t key, uint32_t side, float least_radius,
                                  float most_radius, float angularity) {
    return (bb_pebble_bed){.key = key,
                           .side = side,
                           .least_radius = least_radius,
                           .most_radius = most_radius,
                           .thickness = 0.5f,
                           .angularity = angularity,
                           .mottling = 0.09f,
                           .paints = stones,
                           .paint_count = BB_COUNT_OF(stones),
                           .grain = canvas->fields[GRAIN],
                           .density = canvas->fields[PATCHES]};
}

static void strew_stones(const bb_canvas *canvas, uint32_t key, uint32_t side, float least_radius,
                         float most_radius, float angularity) {
    const bb_pebble_bed bed = loose_stones(canvas, key, side, least_radius, most_radius, angularity);
    bb_strew_pebbles(canvas, &bed);
}

void bb_paint_sand(const bb_canvas *canvas) {
    ripple(canvas, &(ripples){.key = 800,
                              .waves_x = 11,
                              .waves_y = 23,
                              .height = 0.0048f,
                              .meander = 0.25f,
                              .forking = 0.95f,
                              .lean = 0.22f});
    cover_with_grains(canvas, &(grains){.key = 810,
                                        .low = {0.44f, 0.385f, 0.335f, 0.9f},
                                        .high = {0.51f, 0.45f, 0.39f, 0.85f},
                                        .relief = 0.014f,
                                        .speckle = 0.075f,
                                        .coarseness = 0.00028f,
                                        .lumps = 0.0005f});
    strew_stones(canvas, 820, 60, 0.003f, 0.009f, 0);
}

void bb_paint_seabed(const bb_canvas *canvas) {
    static const bb_paint shells[] = {{0.75f, 0.71f, 0.64f, 0.5f}, {0.66f, 0.53f, 0.44f, 0.5f}};
    ripple(canvas, &(ripples){.key = 900,
                              .waves_x = -6,
                              .waves_y = 14,
                              .height = 0.011f,
                              .meander = 0.18f,
                              .forking = 0.6f,
                              .lean = 0.05f});
    cover_with_grains(canvas, &(grains){.key = 910,
                                        .low = {0.35f, 0.33f, 0.26f, 0.7f},
                                        .high = {0.48f, 0.44f, 0.36f, 0.7f},
                                        .relief = 0.025f,
                                        .speckle = 0.1f,
                                        .coarseness = 0.0004f,
                                        .lumps = 0.0014f});
    /* Debris settles in the troughs. */
    float *debris = canvas->fields[PATCHES];
    for (size_t i = 0; i < canvas->count; i++) debris[i] = 0.7f * debris[i] - 70 * canvas->height[i] - 0.6f;
    strew_stones(canvas, 920, 130, 0.004f, 0.014f, 0);
    strew_stones(canvas, 921, 24, 0.012f, 0.05f, 0.3f);
    bb_pebble_bed bed = loose_stones(canvas, 922, 56, 0.005f, 0.022f, 0.5f);
    bed.paints = shells;
    bed.paint_count = BB_COUNT_OF(shells);
    bb_strew_pebbles(canvas, &bed);
    bb_strew_litter(canvas, &(bb_litter){.key = 923,
                                         .side = 20,
                                         .length = 0.13f,
                                         .width = 0.011f,
                                         .taper = 0.7f,
                                         .lift = 0.008f,
                                         .dark = {0.12f, 0.15f, 0.07f, 0.5f},
                                         .light = {0.24f, 0.24f, 0.1f, 0.5f},
                                         .density = debris});
}

void bb_paint_snow(const bb_canvas *canvas) {
    ripple(canvas, &(ripples){.key = 1000,
                              .waves_x = 3,
                              .waves_y = 8,
                              .height = 0.008f,
                              .meander = 0.2f,
                              .forking = 0.6f,
                              .lean = 0.25f});
    /* The wind has cut the crust into shallow ledges. */
    float *crust = canvas->fields[0];
    bb_plane_noise(canvas, crust, 1005, 16, 256, 0.5f);
    for (size_t i = 0; i < canvas->count; i++) {
        const float level = 0.5f * crust[i] + 70 * canvas->height[i], part = level - (float)bb_floor(level);
        canvas->height[i] += 0.002f * crust[i] + 0.003f * (bb_smooth_ramp(part, 0.65f, 1) - part);
    }
    cover_with_grains(canvas, &(grains){.key = 1010,
                                        .low = {0.78f, 0.82f, 0.89f, 0.7f},
                                        .high = {0.85f, 0.87f, 0.89f, 0.6f},
                                        .relief = 0.03f,
                                        .speckle = 0.018f,
                                        .coarseness = 0.0004f,
                                        .lumps = 0.0008f});
    const float *grain = canvas->fields[GRAIN];
    for (size_t i = 0; i < canvas->count; i++)
        canvas->paint[i].roughness -= 0.45f * bb_ramp(grain[i], 1.6f, 2.2f);
}

void bb_paint_dirt(const bb_canvas *canvas) {
    const bb_paint damp = {0.24f, 0.2f, 0.17f, 0.9f}, dusty = {0.35f, 0.31f, 0.27f, 1};
    const bb_paint clods[] = {bb_mix(damp, dusty, 0.45f), bb_mix(damp, dusty, 0.7f)};
    bb_plane_noise(canvas, canvas->height, 1100, 16, 512, 0.62f);
    for (size_t i = 0; i < canvas->count; i++) canvas->height[i] *= 0.008f;
    cover_with_grains(canvas, &(grains){.key = 1110,
                                        .low = damp,
                                        .high = dusty,
                                        .relief = 0.022f,
                                        .speckle = 0.11f,
                                        .coarseness = 0.0006f,
                                        .lumps = 0.001f});
    bb_pebble_bed bed = loose_stones(canvas, 1120, 150, 0.006f, 0.03f, 0.5f);
    bed.paints = clods;
    bed.paint_count = BB_COUNT_OF(clods);
    bed.thickness = 0.35f;
    bed.mottling = 0.14f;
    bb_strew_pebbles(canvas, &bed);
    strew_stones(canvas, 1121, 130, 0.004f, 0.016f, 0.7f);
    strew_stones(canvas, 1122, 32, 0.014f, 0.06f, 0.85f);
    bb_strew_litter(canvas, &(bb_litter){.key = 1123,
                                         .side = 34,
                                         .length = 0.14f,
                                         .width = 0.006f,
                                         .taper = 0.4f,
                                         .lift = 0.006f,
                                         .dark = {0.13f, 0.1f, 0.08f, 0.9f},
                                         .light = {0.5f, 0.42f, 0.3f, 0.9f},
                                         .density = canvas->fields[PATCHES]});
}

void bb_paint_gravel(const bb_canvas *canvas) {
    static const struct {
        uint32_t side;
        float least_radius, most_radius;
    } grades[] = {{13, 0.07f, 0.12f},
                  {56, 0.05f, 0.075f},
                  {100, 0.03f, 0.042f},
                  {170, 0.016f, 0.022f},
                  {220, 0.008f, 0.012f}};
    bb_plane_noise(canvas, canvas->height, 1200, 16, 64, 0.6f);
    for (size_t i = 0; i < canvas->count; i++) canvas->height[i] *= 0.003f;
    cover_with_grains(canvas, &(grains){.key = 1210,
                                        .low = {0.2f, 0.18f, 0.15f, 0.9f},
                                        .high = {0.3f, 0.27f, 0.22f, 0.9f},
                                        .relief = 0.008f,
                                        .speckle = 0.22f,
                                        .coarseness = 0.001f});
    float *mottle = canvas->fields[2], *bed_height = canvas->fields[3];
    bb_plane_noise(canvas, mottle, 1215, 64, 1024, 0.95f);
    for (size_t i = 0; i < canvas->count; i++) bed_height[i] = canvas->height[i] + 0.003f;
    for (uint32_t i = 0; i < BB_COUNT_OF(grades); i++) {
        bb_pebble_bed bed = loose_stones(canvas, 1220 + i, grades[i].side, grades[i].least_radius,
                                         grades[i].most_radius, 0.4f);
        bed.density = NULL;
        bed.ground = bed_height;
        bed.grain = mottle;
        bed.mottling = 0.13f;
        bb_strew_pebbles(canvas, &bed);
    }
}
