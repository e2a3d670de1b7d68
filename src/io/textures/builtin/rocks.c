/* Bedrock and paving. */
#include "io/textures/builtin/brushes.h"
#include "io/textures/builtin/cells.h"
#include "io/textures/builtin/painters.h"
#include "io/textures/builtin/planes.h"

/* One family of joints. It breaks the rock into blocks, each shifted and tilted on its own. */
typedef struct jointing {
    bb_cell_pattern pattern;
    float wander;      /* How far the joints stray from straight lines, in metres. */
    float shift, tilt; /* In metres, and metres a cell. */
    float bevel;       /* The width of a block's worn edge, in cells. */
    float crack;       /* The depth of an open joint. */
    float tone;        /* How much the blocks differ in brightness. */
} jointing;

/* A block, as seen from beside one of its neighbours. */
typedef struct block {
    uint32_t key, neighbour_key;
    bb_vec2 tilt;
    float shift, openness, tone, number;
} block;

static block describe_block(const jointing *joints, const bb_cell *cell) {
    const uint32_t key = cell->key;
    return (block){
        .key = key,
        .neighbour_key = cell->neighbour_key,
        .tilt = {bb_pick(key, -joints->tilt, joints->tilt), bb_pick(key + 1, -joints->tilt, joints->tilt)},
        .shift = bb_pick(key + 2, -joints->shift, joints->shift),
        .openness = bb_pick(key ^ cell->neighbour_key, -0.7f, 1),
        .tone = bb_pick(key + 3, -joints->tone, joints->tone),
        .number = bb_pick(key + 4, 0, 1)};
}

BB_INLINE float face_height(const block *stone, const bb_cell *cell) {
    return stone->shift + stone->tilt.x * cell->offset.x + stone->tilt.y * cell->offset.y;
}

/* Adds to the height, and to the tone in field 2. Fields 0 and 1 are the noise of the wander. Field 3
 * holds a number for the last family's block, which moves this family, so that small joints end at
 * large ones. */
static void break_rock(const bb_canvas *canvas, const jointing *joints) {
    const float *wander_x = canvas->fields[0], *wander_y = canvas->fields[1];
    float *tone = canvas->fields[2], *parent = canvas->fields[3];
    bb_cell_finder finder = {.pattern = joints->pattern};
    block here = {0};
    size_t i = 0;
    for (int32_t y = 0; y < (int32_t)canvas->size; y++)
        for (int32_t x = 0; x < (int32_t)canvas->size; x++, i++) {
            bb_vec2 at =
                bb_step(bb_position(canvas, x, y), (bb_vec2){wander_x[i], wander_y[i]}, joints->wander);
            at = bb_step(at, (bb_vec2){1.7f, 1}, parent[i]);
            const bb_cell cell = bb_find_cell(&finder, at);
            if (cell.key != here.key || cell.neighbour_key != here.neighbour_key)
                here = describe_block(joints, &cell);
            const float face = face_height(&here, &cell);
            canvas->height[i] += face;
            tone[i] += here.tone;
            parent[i] = here.number;
            const float bevel = joints->bevel * (1 + 0.3f * wander_y[i]);
            if (cell.edge >= bevel) continue;
            const float worn = bb_ramp(cell.edge, bevel, 0), steep = worn * worn * worn;
            const float openness = bb_saturate(here.openness + 0.25f * wander_x[i]);
            canvas->height[i] -= face * steep + joints->crack * openness * (0.5f * worn + steep * steep);
        }
}

static void start_rock(const bb_canvas *canvas, uint32_t key) {
    bb_plane_noise(canvas, canvas->fields[0], key, 8, 512, 0.6f);
    bb_plane_noise(canvas, canvas->fields[1], key + 1, 8, 512, 0.6f);
    for (size_t i = 0; i < canvas->count; i++)
        canvas->height[i] = canvas->fields[2][i] = canvas->fields[3][i] = 0;
}

/* Rises by one for each unit of `x`, in a step at the end of it. */
BB_INLINE float terrace(float x, float steepness) {
    const float whole = (float)bb_floor(x);
    return whole + bb_saturate((x - whole - 1) * steepness + 1);
}

typedef struct weathering {
    uint32_t key;
    bb_paint fresh, stained, lichen;
    float lichen_above; /* In deviations of its noise. */
    float speckle;
} weathering;

/* Colours the rock from the tone in field 2. */
static void weather_rock(const bb_canvas *canvas, const weathering *rock) {
    float *stain = canvas->fields[0], *grain = canvas->fields[1], *lichen = canvas->fields[3];
    const float *tone = canvas->fields[2];
    /* Softens the staircase of texels along each break. */
    bb_plane_blur(canvas, canvas->height, canvas->size / 2, stain);
    for (size_t i = 0; i < canvas->count; i++)
        canvas->height[i] = bb_lerp(canvas->height[i], stain[i], 0.55f);
    bb_plane_noise(canvas, stain, rock->key, 16, 512, 0.85f);
    bb_plane_noise(canvas, grain, rock->key + 1, 64, 1024, 1.15f);
    bb_plane_noise(canvas, lichen, rock->key + 2, 64, 512, 0.7f);
    for (size_t i = 0; i < canvas->count; i++) {
        const float crust =
            0.7f * bb_ramp(lichen[i] - 0.4f * stain[i], rock->lichen_above, rock->lichen_above + 0.3f);
        bb_paint paint = bb_mix(rock->fresh, rock->stained, bb_ramp(stain[i] + 4 * tone[i], -0.6f, 2));
        paint = bb_shade(paint, 1 + tone[i] + 0.07f * lichen[i]);
        canvas->paint[i] = bb_shade(bb_mix(paint, rock->lichen, crust), 1 + rock->speckle * grain[i]);
        canvas->height[i] += 0.0009f * grain[i] + 0.001f * lichen[i];
    }
}

void bb_paint_fractured_rock(const bb_canvas *canvas) {
    start_rock(canvas, 500);
    break_rock(canvas, &(jointing){.pattern = {510, 5, 8, 0.95f},
                                   .wander = 0.028f,
                                   .shift = 0.03f,
                                   .tilt = 0.14f,
                                   .bevel = 0.1f,
                                   .crack = 0.035f,
                                   .tone = 0.07f});
    break_rock(canvas, &(jointing){.pattern = {511, 17, 14, 1},
                                   .wander = 0.024f,
                                   .shift = 0.005f,
                                   .tilt = 0.06f,
                                   .bevel = 0.06f,
                                   .crack = 0.002f,
                                   .tone = 0.06f});
    /* Thin sheets have flaked off. */
    float *flakes = canvas->fields[0];
    bb_plane_noise(canvas, flakes, 512, 16, 512, 0.55f);
    for (size_t i = 0; i < canvas->count; i++) {
        const float level = 1.1f * flakes[i] + 3 * canvas->fields[3][i], sheet = terrace(level, 7);
        canvas->height[i] += 0.008f * (sheet - level) + 0.005f * flakes[i];
        canvas->fields[2][i] += 0.12f * (sheet - level + 0.4f);
    }
    weather_rock(canvas, &(weathering){.key = 520,
                                       .fresh = {0.34f, 0.35f, 0.38f, 0.8f},
                                       .stained = {0.39f, 0.34f, 0.29f, 0.85f},
                                       .lichen = {0.56f, 0.6f, 0.52f, 0.95f},
                                       .lichen_above = 1.6f,
                                       .speckle = 0.13f});
}

void bb_paint_layered_rock(const bb_canvas *canvas) {
    start_rock(canvas, 600);
    break_rock(canvas, &(jointing){.pattern = {610, 5, 12, 0.6f},
                                   .wander = 0.02f,
                                   .shift = 0.04f,
                                   .tilt = 0.07f,
                                   .bevel = 0.1f,
                                   .crack = 0.025f,
                                   .tone = 0.09f});
    /* Laminae run along the beds, and break off in steps. */
    size_t i = 0;
    for (int32_t y = 0; y < (int32_t)canvas->size; y++)
        for (int32_t x = 0; x < (int32_t)canvas->size; x++, i++) {
            const float depth = bb_position(canvas, x, y).y + 0.02f * canvas->fields[1][i];
            const float level = 16 * depth + 0.3f * canvas->fields[0][i] + 0.3f * bb_sine(5 * depth);
            const int32_t lamina = bb_floor(level);
            const uint32_t key = bb_subkey((uint32_t)lamina & 63, (uint32_t)(canvas->fields[3][i] * 255));
            canvas->height[i] += bb_pick(key, 0, 0.02f) * (terrace(level, 5) - level + 0.4f);
            canvas->fields[2][i] += bb_pick(key + 1, -0.07f, 0.07f);
        }
    break_rock(canvas, &(jointing){.pattern = {611, 15, 30, 0.8f},
                                   .wander = 0.018f,
                                   .shift = 0.007f,
                                   .tilt = 0.025f,
                                   .bevel = 0.09f,
                                   .crack = 0.003f,
                                   .tone = 0.06f});
    weather_rock(canvas, &(weathering){.key = 620,
                                       .fresh = {0.35f, 0.35f, 0.35f, 0.8f},
                                       .stained = {0.43f, 0.37f, 0.31f, 0.85f},
                                       .lichen = {0.52f, 0.52f, 0.48f, 0.95f},
                                       .lichen_above = 2,
                                       .speckle = 0.1f});
}

static const jointing paving = {
    .pattern = {710, 12, 14, 0.75f}, .shift = 0.005f, .tilt = 0.018f, .tone = 0.13f};

static void lay_stones(const bb_canvas *canvas) {
    static const bb_paint quarries[] = {{0.38f, 0.375f, 0.375f, 0.7f},
                                        {0.42f, 0.395f, 0.355f, 0.75f},
                                        {0.33f, 0.335f, 0.345f, 0.65f},
                                        {0.39f, 0.36f, 0.325f, 0.75f},
                                        {0.42f, 0.41f, 0.39f, 0.7f}};
    const bb_paint grit = {0.24f, 0.21f, 0.17f, 1}, moss = {0.15f, 0.17f, 0.08f, 1};
    const float corner = 0.17f, joint = 0.024f;
    const float *wander_x = canvas->fields[0], *wander_y = canvas->fields[1];
    const float *wear = canvas->fields[2], *grain = canvas->fields[3];
    bb_cell_finder finder = {.pattern = paving.pattern};
    block here = {0};
    size_t i = 0;
    for (int32_t y = 0; y < (int32_t)canvas->size; y++)
        for (int32_t x = 0; x < (int32_t)canvas->size; x++, i++) {
            const bb_cell stone = bb_find_cell(
                &finder, bb_step(bb_position(canvas, x, y), (bb_vec2){wander_x[i], wander_y[i]}, 0.014f));
            if (stone.key != here.key) here = describe_block(&paving, &stone);
            const float a = bb_saturate(corner - stone.edge), b = bb_saturate(corner - stone.next_edge);
            const float inside = corner - sqrtf(a * a + b * b) - joint + 0.009f * wear[i];
            const float shoulder = bb_ramp(inside, 0.11f, 0), flakes = 0.9f * wear[i] + here.number;
            const float top =
                0.023f + face_height(&here, &stone) + 0.003f * terrace(flakes, 4) - 0.0012f * flakes;
            canvas->height[i] = top * (1 - shoulder * shoulder * shoulder) + 0.0005f * grain[i];
            const bb_paint face =
                bb_shade(quarries[here.key % BB_COUNT_OF(quarries)],
                         1 + here.tone + 0.09f * wear[i] + 0.12f * grain[i] - 0.15f * shoulder);
            const bb_paint filling =
                bb_shade(bb_mix(grit, moss, bb_ramp(wander_x[i] + wear[i], 0, 1.5f)), 1 + 0.25f * grain[i]);
            canvas->paint[i] = bb_mix(filling, face, bb_ramp(inside, -0.004f, 0.02f));
        }
}

void bb_paint_paving(const bb_canvas *canvas) {
    static const bb_paint chips[] = {{0.36f, 0.35f, 0.33f, 0.8f}, {0.42f, 0.36f, 0.3f, 0.8f}};
    bb_plane_noise(canvas, canvas->fields[0], 700, 16, 256, 0.45f);
    bb_plane_noise(canvas, canvas->fields[1], 701, 16, 256, 0.45f);
    bb_plane_noise(canvas, canvas->fields[2], 702, 32, 512, 0.6f);
    bb_plane_noise(canvas, canvas->fields[3], 703, 128, 1024, 1.1f);
    lay_stones(canvas);
    /* Chips rest at the level of the joints, so they show only there. */
    for (size_t i = 0; i < canvas->count; i++) canvas->fields[0][i] = 0.001f;
    bb_strew_pebbles(canvas, &(bb_pebble_bed){.key = 720,
                                              .side = 90,
                                              .least_radius = 0.006f,
                                              .most_radius = 0.018f,
                                              .thickness = 0.6f,
                                              .mottling = 0.1f,
                                              .paints = chips,
                                              .paint_count = BB_COUNT_OF(chips),
                                              .grain = canvas->fields[3],
                                              .ground = canvas->fields[0]});
}
