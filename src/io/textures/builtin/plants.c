/* Grasses and moss. */
#include "io/textures/builtin/brushes.h"
#include "io/textures/builtin/painters.h"
#include "io/textures/builtin/planes.h"

/* What each field holds while a plant is painted. */
enum { VIGOUR, DRYNESS, GRAIN, WIND };

/* Sets the fields, and the ground that shows between the plants. */
static void prepare_ground(const bb_canvas *canvas, uint32_t key, bb_paint damp, bb_paint dry) {
    bb_plane_noise(canvas, canvas->fields[VIGOUR], key, 16, 64, 0.85f);
    bb_plane_noise(canvas, canvas->fields[DRYNESS], key + 1, 16, 64, 0.8f);
    bb_plane_noise(canvas, canvas->fields[GRAIN], key + 2, 256, 1024, 1.2f);
    bb_plane_noise(canvas, canvas->fields[WIND], key + 3, 8, 32, 0.7f);
    const float *vigour = canvas->fields[VIGOUR], *dryness = canvas->fields[DRYNESS],
                *grain = canvas->fields[GRAIN];
    for (size_t i = 0; i < canvas->count; i++) {
        canvas->height[i] = 0.003f * vigour[i] + 0.002f * grain[i];
        canvas->paint[i] = bb_shade(bb_mix(damp, dry, bb_ramp(dryness[i], -1, 1.5f)), 1 + 0.22f * grain[i]);
    }
}

typedef struct grass_colours {
    bb_paint lush, sunny, straw;
} grass_colours;

typedef struct sward {
    uint32_t key, side, blades; /* side * side tufts of so many blades. */
    float length, width, height;
    float spread;  /* The radius that a tuft's roots cover. */
    float combing; /* 0 splays a tuft evenly; from 1 up, all of it leans with the wind. */
    float gaps;    /* The least vigour that bears a tuft. */
    float dead;    /* The share of blades that are straw. */
    const grass_colours *colours;
} sward;

static void grow_tuft(const bb_canvas *canvas, const sward *grass, uint32_t tuft, bb_vec2 centre,
                      float vigour) {
    const float size = (1 + 0.13f * vigour) * bb_pick(tuft + 1, 0.7f, 1.3f);
    const float dryness =
        0.5f + 0.17f * bb_sample(canvas, canvas->fields[DRYNESS], centre) + bb_pick(tuft + 2, -0.25f, 0.25f);
    const bb_vec2 wind =
        bb_heading(0.3f * bb_sample(canvas, canvas->fields[WIND], centre) + bb_pick(tuft + 3, 0, 0.2f));
    const grass_colours *colours = grass->colours;
    const float tone = bb_pick(tuft + 4, 0.88f, 1.12f);
    for (uint32_t i = 0; i < grass->blades; i++) {
        const uint32_t key = bb_subkey(tuft, i);
        const bb_vec2 outward = bb_heading(bb_pick(key, 0, 1)), lean = bb_step(outward, wind, grass->combing);
        const float reach = sqrtf(lean.x * lean.x + lean.y * lean.y) + 1e-3f,
                    upright = bb_pick(key + 1, 0, 1);
        bb_paint paint =
            bb_mix(colours->lush, colours->sunny, bb_saturate(dryness + bb_pick(key + 2, -0.25f, 0.25f)));
        if (bb_pick(key + 3, 0, 1) < 4 * grass->dead * dryness * dryness) paint = colours->straw;
        paint = bb_shade(paint, tone * bb_pick(key + 4, 0.75f, 1.25f));
        const bb_vec2 root =
            bb_step(centre, bb_heading(bb_pick(key + 5, 0, 1)), grass->spread * bb_pick(key + 6, 0, 1));
        bb_draw_blade(*canvas, (bb_blade){.root = root,
                                          .heading = {(lean.x + 1e-3f) / reach, lean.y / reach},
                                          .length = grass->length * size * (1.25f - 0.6f * upright),
                                          .width = grass->width * bb_pick(key + 7, 0.7f, 1.3f),
                                          .taper = 0.85f,
                                          .curl = bb_pick(key + 8, -0.35f, 0.35f),
                                          .root_height = 0.3f * grass->height * size,
                                          .tip_height = grass->height * size * (0.55f + 0.6f * upright),
                                          .root_paint = bb_shade(bb_mix(paint, colours->lush, 0.4f), 0.7f),
                                          .tip_paint = bb_shade(paint, 1.2f)});
    }
}

static void grow_sward(const bb_canvas *canvas, const sward *grass) {
    for (uint32_t i = 0; i < grass->side * grass->side; i++) {
        const uint32_t tuft = bb_subkey(grass->key, i);
        const bb_vec2 centre = bb_scatter(tuft, i, grass->side);
        const float vigour = bb_sample(canvas, canvas->fields[VIGOUR], centre);
        if (vigour + bb_pick(tuft, -1, 1) > grass->gaps) grow_tuft(canvas, grass, tuft, centre, vigour);
    }
}

/* Low plants whose leaves radiate from a point. */
typedef struct rosettes {
    uint32_t key, side, leaves;
    float length, width, height;
    float gaps; /* The least dampness that bears one. */
    bb_paint paint;
} rosettes;

static void grow_rosettes(const bb_canvas *canvas, const rosettes *plant) {
    for (uint32_t i = 0; i < plant->side * plant->side; i++) {
        const uint32_t key = bb_subkey(plant->key, i);
        const bb_vec2 centre = bb_scatter(key, i, plant->side);
        if (bb_pick(key, -1, 1) - bb_sample(canvas, canvas->fields[DRYNESS], centre) < plant->gaps) continue;
        const float size = bb_pick(key + 1, 0.7f, 1.2f), turn = bb_pick(key + 2, 0, 1);
        const float height = plant->height * bb_pick(key + 3, 0.75f, 1.15f);
        for (uint32_t leaf = 0; leaf < plant->leaves; leaf++) {
            const uint32_t choice = bb_subkey(key, leaf);
            const float angle = turn + ((float)leaf + bb_pick(choice, 0, 0.4f)) / (float)plant->leaves;
            const bb_paint paint = bb_shade(plant->paint, size * bb_pick(choice + 1, 0.85f, 1.2f));
            bb_draw_blade(*canvas,
                          (bb_blade){.root = centre,
                                     .heading = bb_heading(angle),
                                     .length = plant->length * size * bb_pick(choice + 2, 0.8f, 1.1f),
                                     .width = plant->width * size,
                                     .taper = 0.9f,
                                     .root_height = 0.7f * height,
                                     .tip_height = height * bb_pick(choice + 3, 0.95f, 1.1f),
                                     .root_paint = bb_shade(paint, 0.75f),
                                     .tip_paint = paint});
        }
    }
}

static const grass_colours green = {.lush = {0.18f, 0.22f, 0.105f, 0.7f},
                                    .sunny = {0.36f, 0.31f, 0.12f, 0.75f},
                                    .straw = {0.72f, 0.38f, 0.34f, 0.85f}};
static const bb_paint thatch = {0.1f, 0.12f, 0.06f, 1}, loam = {0.24f, 0.15f, 0.1f, 1};

void bb_paint_meadow(const bb_canvas *canvas) {
    prepare_ground(canvas, 100, thatch, loam);
    grow_sward(canvas, &(sward){.key = 110,
                                .side = 72,
                                .blades = 5,
                                .length = 0.07f,
                                .width = 0.008f,
                                .height = 0.03f,
                                .spread = 0.04f,
                                .combing = 0.4f,
                                .gaps = -9,
                                .dead = 0.1f,
                                .colours = &green});
    grow_sward(canvas, &(sward){.key = 111,
                                .side = 30,
                                .blades = 30,
                                .length = 0.135f,
                                .width = 0.0072f,
                                .height = 0.07f,
                                .spread = 0.04f,
                                .combing = 0.75f,
                                .gaps = -1.1f,
                                .dead = 0.05f,
                                .colours = &green});
}

void bb_paint_clover_turf(const bb_canvas *canvas) {
    const bb_paint clover = {0.215f, 0.25f, 0.155f, 0.65f}, plantain = {0.19f, 0.22f, 0.1f, 0.6f};
    prepare_ground(canvas, 200, thatch, loam);
    grow_sward(canvas, &(sward){.key = 210,
                                .side = 64,
                                .blades = 14,
                                .length = 0.075f,
                                .width = 0.0068f,
                                .height = 0.04f,
                                .spread = 0.035f,
                                .combing = 0.55f,
                                .gaps = -2.6f,
                                .dead = 0.045f,
                                .colours = &green});
    grow_rosettes(canvas, &(rosettes){.key = 211,
                                      .side = 110,
                                      .leaves = 3,
                                      .length = 0.021f,
                                      .width = 0.017f,
                                      .height = 0.045f,
                                      .gaps = 0.8f,
                                      .paint = clover});
    grow_rosettes(canvas, &(rosettes){.key = 212,
                                      .side = 15,
                                      .leaves = 6,
                                      .length = 0.07f,
                                      .width = 0.019f,
                                      .height = 0.041f,
                                      .gaps = 0.1f,
                                      .paint = plantain});
    grow_rosettes(canvas, &(rosettes){.key = 213,
                                      .side = 30,
                                      .leaves = 5,
                                      .length = 0.01f,
                                      .width = 0.01f,
                                      .height = 0.06f,
                                      .gaps = 1.3f,
                                      .paint = {1.3f, 0.7f, 0.5f, 0.8f}});
}

void bb_paint_dry_grass(const bb_canvas *canvas) {
    static const grass_colours parched = {.lush = {0.34f, 0.3f, 0.16f, 0.8f},
                                          .sunny = {0.52f, 0.41f, 0.22f, 0.8f},
                                          .straw = {0.66f, 0.59f, 0.45f, 0.8f}};
    prepare_ground(canvas, 300, (bb_paint){0.22f, 0.18f, 0.115f, 1}, (bb_paint){0.32f, 0.255f, 0.165f, 1});
    grow_sward(canvas, &(sward){.key = 310,
                                .side = 64,
                                .blades = 4,
                                .length = 0.1f,
                                .width = 0.005f,
                                .height = 0.018f,
                                .spread = 0.06f,
                                .combing = 0.6f,
                                .gaps = -2,
                                .dead = 0.25f,
                                .colours = &parched});
    grow_sward(canvas, &(sward){.key = 311,
                                .side = 26,
                                .blades = 40,
                                .length = 0.16f,
                                .width = 0.0052f,
                                .height = 0.065f,
                                .spread = 0.045f,
                                .combing = 0.9f,
                                .gaps = -0.7f,
                                .dead = 0.15f,
                                .colours = &parched});
}

static void grow_cushions(const bb_canvas *canvas, uint32_t seed, uint32_t side, float radius) {
    const bb_paint deep = {0.16f, 0.2f, 0.12f, 0.95f}, fresh = {0.37f, 0.33f, 0.15f, 0.95f};
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t key = bb_subkey(seed, i);
        const bb_vec2 centre = bb_scatter(key, i, side);
        const float vigour = bb_sample(canvas, canvas->fields[VIGOUR], centre) + bb_pick(key, -0.6f, 0.6f);
        if (vigour < -1.2f) continue;
        const float size = radius * bb_pick(key + 1, 0.6f, 1.3f);
        const float dryness =
            bb_sample(canvas, canvas->fields[DRYNESS], centre) + bb_pick(key + 2, -0.8f, 0.8f);
        bb_draw_pebble(*canvas, (bb_pebble){.key = key,
                                            .centre = centre,
                                            .radius = size,
                                            .base_height = bb_sample(canvas, canvas->fields[WIND], centre) -
                                                           0.06f * size,
                                            .thickness = 0.26f * size,
                                            .paint = bb_mix(deep, fresh, bb_ramp(dryness, -2, 2)),
                                            .grain = canvas->fields[GRAIN],
                                            .mottling = 0.24f});
    }
    bb_plane_blur(canvas, canvas->height, 256, canvas->fields[WIND]);
}

void bb_paint_moss(const bb_canvas *canvas) {
    prepare_ground(canvas, 400, (bb_paint){0.14f, 0.15f, 0.1f, 1}, (bb_paint){0.27f, 0.18f, 0.15f, 1});
    /* Small cushions grow on large ones, whose height takes the wind's place. */
    bb_plane_blur(canvas, canvas->height, 64, canvas->fields[WIND]);
    grow_cushions(canvas, 410, 26, 0.11f);
    grow_cushions(canvas, 411, 96, 0.024f);
    const float *grain = canvas->fields[GRAIN];
    for (size_t i = 0; i < canvas->count; i++) canvas->height[i] += 0.0018f * grain[i];
    const bb_paint bark = {0.2f, 0.12f, 0.1f, 0.9f}, tan = {0.8f, 0.42f, 0.36f, 0.8f};
    bb_strew_litter(canvas, &(bb_litter){.key = 420,
                                         .side = 90,
                                         .length = 0.07f,
                                         .width = 0.004f,
                                         .taper = 0.3f,
                                         .lift = 0.004f,
                                         .dark = bark,
                                         .light = tan,
                                         .density = canvas->fields[DRYNESS]});
    bb_strew_litter(canvas, &(bb_litter){.key = 421,
                                         .side = 24,
                                         .length = 0.06f,
                                         .width = 0.03f,
                                         .taper = 1,
                                         .lift = 0.008f,
                                         .dark = bark,
                                         .light = tan,
                                         .density = canvas->fields[DRYNESS]});
}
