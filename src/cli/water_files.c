#include "cli/water_files.h"

#include "cli/report.h"

#include <biomeblend/io_maps.h>
#include <math.h>
#include <stdlib.h>

typedef struct exporter {
    const bb_water *water;
    const bb_height_grid *ground;
    cli_height_units *units;
    size_t count;
    float *heights, *depths;
    float lowest, highest; /* Of the ground, carved or not. */
    void *pixels;          /* Three bytes a cell. */
    bb_folder *folder;
    bb_error error;
} exporter;

/* Releases the bytes. */
static bool add_bytes(exporter *work, const char *name, bb_bytes *bytes) {
    const bb_result result = bb_folder_add(work->folder, name, bytes->data, bytes->size, &work->error);
    bb_bytes_release(bytes);
    return cli_ok(result, &work->error);
}

static bool add_png(exporter *work, const char *name, uint32_t channels, uint32_t bits) {
    const bb_image image = {work->pixels, work->ground->count_x, work->ground->count_z, channels,
                            .bits = bits};
    bb_bytes png;
    return cli_ok(bb_encode_png(&image, NULL, &png, &work->error), &work->error) &&
           add_bytes(work, name, &png);
}

/* With `depths`, beds round down and banks up, so that a channel less than one unit deep still holds its
 * water. */
static bool add_heights(exporter *work, const char *name, const float *depths) {
    uint16_t *pixels = work->pixels;
    size_t clipped = 0;
    for (size_t i = 0; i < work->count; i++) {
        const bool is_carved = depths && work->heights[i] != work->ground->heights[i];
        const double bias = !is_carved ? 0.5 : depths[i] > 0.0f ? 0.01 : 0.99;
        const double value = floor((work->heights[i] - work->units->offset) / work->units->scale + bias);
        clipped += value < 0.0 || value > UINT16_MAX;
        pixels[i] = (uint16_t)BB_MIN(BB_MAX(value, 0.0), UINT16_MAX);
    }
    if (clipped > 0)
        cli_warn("%s: %lu cells lie outside 0 to 65535, and are clipped", name, (unsigned long)clipped);
    return add_png(work, name, 1, 16);
}

static void mix(float colour[3], const float with[3], float share) {
    for (size_t c = 0; c < 3; c++) colour[c] += (with[c] - colour[c]) * share;
}

/* The gradient at a cell, one-sided at the border. */
static void slope_at(const exporter *work, uint32_t x, uint32_t z, float slope[2]) {
    const bb_height_grid *grid = work->ground;
    const ptrdiff_t row = (ptrdiff_t)grid->count_x;
    const float *at = work->heights + (size_t)z * grid->count_x + x;
    slope[0] = (at[x + 1 < grid->count_x] - at[-(x > 0)]) / (float)(2.0 * grid->step);
    slope[1] = (at[z + 1 < grid->count_z ? row : 0] - at[z > 0 ? -row : 0]) / (float)(2.0 * grid->step);
}

/* A factor that gives gentle and steep ground alike a readable relief. */
static float exaggeration(const exporter *work) {
    double sum = 1e-9;
    uint32_t count = 0;
    for (uint32_t z = 0; z < work->ground->count_z; z += 3)
        for (uint32_t x = 0; x < work->ground->count_x; x += 3, count++) {
            float slope[2];
            slope_at(work, x, z, slope);
            sum += fabsf(slope[0]) + fabsf(slope[1]);
        }
    return (float)BB_MIN(0.45 * count / sum, 1e6);
}

/* Tints by height, lit from the top left, under water that darkens with depth. */
static bool add_map(exporter *work) {
    static const float land[5][3] = {
        {128, 166, 106}, {176, 190, 128}, {204, 186, 138}, {176, 156, 136}, {240, 238, 234}};
    static const float shallow[3] = {70, 142, 204}, deep[3] = {26, 70, 140};
    const bb_height_grid *grid = work->ground;
    const float base =
        grid->flags & BB_HEIGHTS_HAVE_SEA ? BB_MAX(grid->sea_level, work->lowest) : work->lowest;
    const float relief = BB_MAX(work->highest - base, 1e-6f), steepness = exaggeration(work);
    uint8_t *pixel = work->pixels;
    for (uint32_t z = 0, cell = 0; z < grid->count_z; z++)
        for (uint32_t x = 0; x < grid->count_x; x++, cell++) {
            const float band = 3.999f * sqrtf(BB_MAX(work->heights[cell] - base, 0.0f) / relief),
                        depth = work->depths[cell];
            const float *below = land[(size_t)band];
            float colour[3] = {below[0], below[1], below[2]}, slope[2];
            mix(colour, land[(size_t)band + 1], band - floorf(band));
            slope_at(work, x, z, slope);
            const float dx = slope[0] * steepness, dz = slope[1] * steepness;
            const float light =
                0.4f + 0.75f * BB_MAX(0.5f * (dx + dz) + 0.707f, 0.0f) / sqrtf(dx * dx + dz * dz + 1.0f);
            for (size_t c = 0; c < 3; c++) colour[c] = BB_MIN(colour[c] * light, 255.0f);
            if (depth > 0.0f) {
                mix(colour, shallow, 0.92f);
                mix(colour, deep, depth / (depth + 0.06f * relief));
            }
            for (size_t c = 0; c < 3; c++) *pixel++ = (uint8_t)colour[c];
        }
    return add_png(work, "map.png", 3, 8);
}

static bool add_result(exporter *work) {
    const uint64_t size = bb_get_encoded_water_size(work->water);
    void *saved = malloc((size_t)size);
    bb_bytes text;
    const bool is_added =
        (saved || cli_fail("out of memory")) &&
        cli_ok(bb_encode_water(work->water, saved, size, &work->error), &work->error) &&
        cli_ok(bb_folder_add(work->folder, "water.bbwater", saved, size, &work->error), &work->error);
    free(saved);
    return is_added && cli_ok(bb_format_water(work->water, NULL, &text, &work->error), &work->error) &&
           add_bytes(work, "rivers.json", &text);
}

static void measure(exporter *work) {
    work->lowest = work->highest = work->heights[0];
    for (size_t i = 0; i < work->count; i++) {
        const float carved = work->heights[i], ground = work->ground->heights[i];
        work->lowest = BB_MIN(work->lowest, BB_MIN(carved, ground));
        work->highest = BB_MAX(work->highest, BB_MAX(carved, ground));
    }
    if (work->units->scale > 0.0) return;
    const double lowest = floor((double)work->lowest), highest = floor((double)work->highest) + 1.0;
    *work->units = (cli_height_units){lowest, (highest - lowest) / UINT16_MAX};
}

/* Goes on unless the user has interrupted. */
static bool report(double done) { return !cli_progress(NULL, done) || cli_fail("interrupted"); }

static bool add_files(exporter *work, const char *path) {
    const bb_carve_output carved = {work->count, work->heights, .depths = work->depths};
    if (!cli_ok(bb_carve_grid(work->water, work->ground, &carved, &work->error), &work->error)) return false;
    measure(work);
    return cli_ok(bb_folder_open(path, NULL, &work->folder, &work->error), &work->error) && report(0.1) &&
           add_heights(work, "carved.png", work->depths) && report(0.35) && add_map(work) && report(0.65) &&
           cli_ok(bb_fill_depressions(work->ground, NULL, work->heights, &work->error), &work->error) &&
           add_heights(work, "filled.png", NULL) && report(0.9) && add_result(work) && report(1.0) &&
           cli_ok(bb_folder_commit(work->folder, &work->error), &work->error);
}

bool cli_save_water_files(const bb_water *water, const bb_height_grid *ground, cli_height_units *units,
                          const char *path) {
    exporter work = {
        .water = water, .ground = ground, .units = units, .count = (size_t)ground->count_x * ground->count_z};
    work.heights = calloc(work.count, sizeof *work.heights);
    work.depths = calloc(work.count, sizeof *work.depths);
    work.pixels = calloc(work.count, 3);
    cli_begin_progress("files");
    const bool is_saved =
        work.heights && work.depths && work.pixels ? add_files(&work, path) : cli_fail("out of memory");
    cli_end_progress();
    bb_folder_close(work.folder);
    free(work.heights);
    free(work.depths);
    free(work.pixels);
    return is_saved;
}
