#include "cli/water_files.h"

#include "base/error.h"
#include "cli/output.h"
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
    cli_folder *folder;
} exporter;

static bb_result run_out_of_memory(bb_error *error) {
    *error = (bb_error){.code = BB_ERROR_NO_MEMORY, .message = "out of memory"};
    return BB_ERROR_NO_MEMORY;
}

/* Frees the pixels, which are 16-bit grey or 8-bit RGB. */
static bb_result add_png(const exporter *work, const char *name, void *pixels, uint32_t channels,
                         bb_error *error) {
    const bb_image image = {pixels, work->ground->count_x, work->ground->count_z, channels,
                            .bits = channels == 1 ? 16 : 8};
    bb_bytes png;
    const bb_result result = bb_encode_png(&image, NULL, &png, error);
    free(pixels);
    return result == BB_OK ? cli_add_bytes(work->folder, name, &png, error) : result;
}

/* With `depths`, beds round down and banks up, so that a channel less than one unit deep still holds its
 * water. */
static bb_result add_heights(const exporter *work, const char *name, const float *heights,
                             const float *depths, bb_error *error) {
    uint16_t *pixels = calloc(work->count, sizeof *pixels);
    if (!pixels) return run_out_of_memory(error);
    const cli_height_units units = *work->units;
    size_t clipped = 0;
    for (size_t i = 0; i < work->count; i++) {
        const bool is_carved = depths && heights[i] != work->ground->heights[i];
        const double bias = !is_carved ? 0.5 : depths[i] > 0.0f ? 0.01 : 0.99;
        const double value = (heights[i] - units.offset) / units.scale + bias;
        clipped += value < 0.0 || value >= UINT16_MAX + 1.0;
        pixels[i] = (uint16_t)BB_MIN(BB_MAX(value, 0.0), UINT16_MAX);
    }
    if (clipped > 0)
        cli_warn("%s: %lu cells lie outside 0 to 65535, and are clipped", name, (unsigned long)clipped);
    return add_png(work, name, pixels, 1, error);
}

static bb_result add_carved(const exporter *work, bb_error *error) {
    return add_heights(work, "carved.png", work->heights, work->depths, error);
}

static bb_result add_filled(const exporter *work, bb_error *error) {
    float *filled = calloc(work->count, sizeof *filled);
    if (!filled) return run_out_of_memory(error);
    bb_result result = bb_fill_depressions(work->ground, NULL, filled, error);
    if (result == BB_OK) result = add_heights(work, "filled.png", filled, NULL, error);
    free(filled);
    return result;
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
static bb_result add_map(const exporter *work, bb_error *error) {
    static const float land[5][3] = {
        {128, 166, 106}, {176, 190, 128}, {204, 186, 138}, {176, 156, 136}, {240, 238, 234}};
    static const float shallow[3] = {70, 142, 204}, deep[3] = {26, 70, 140};
    const bb_height_grid *grid = work->ground;
    const float base =
        grid->flags & BB_HEIGHTS_HAVE_SEA ? BB_MAX(grid->sea_level, work->lowest) : work->lowest;
    const float relief = BB_MAX(work->highest - base, 1e-6f), steepness = exaggeration(work);
    uint8_t *const pixels = calloc(work->count, 3), *pixel = pixels;
    if (!pixels) return run_out_of_memory(error);
    for (uint32_t z = 0, cell = 0; z < grid->count_z; z++)
        for (uint32_t x = 0; x < grid->count_x; x++, cell++) {
            const float band = 3.999f * sqrtf(BB_MAX(work->heights[cell] - base, 0.0f) / relief),
                        depth = work->depths[cell];
            const float *below = land[(size_t)band];
            float colour[3] = {below[0], below[1], below[2]}, slope[2];
            mix(colour, land[(size_t)band + 1], band - (float)(int)band);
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
    return add_png(work, "map.png", pixels, 3, error);
}

static bb_result add_result(const exporter *work, bb_error *error) {
    const uint64_t size = bb_get_encoded_water_size(work->water);
    void *saved = malloc((size_t)size);
    if (!saved) return run_out_of_memory(error);
    bb_result result = bb_encode_water(work->water, saved, size, error);
    if (result == BB_OK) result = cli_add_file(work->folder, "water.bbwater", saved, size, error);
    free(saved);
    return result;
}

static bb_result add_json(const exporter *work, bb_error *error) {
    bb_bytes text;
    BB_TRY(bb_format_water(work->water, NULL, &text, error));
    return cli_add_bytes(work->folder, "rivers.json", &text, error);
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

/* The slowest come first, so that the cores end together. */
static bb_result (*const writers[])(const exporter *, bb_error *) = {add_filled, add_map, add_carved,
                                                                     add_json, add_result};

static bb_result run_writer(void *work, uint32_t index, bb_error *error) {
    return writers[index](work, error);
}

static bool carve(exporter *work) {
    if (!work->heights || !work->depths) return cli_fail("out of memory");
    const bb_carve_output carved = {work->count, work->heights, .depths = work->depths};
    bb_error error;
    if (!cli_ok(bb_carve_grid(work->water, work->ground, &carved, &error), &error)) return false;
    measure(work);
    return true;
}

bool cli_save_water_files(const bb_water *water, const bb_height_grid *ground, cli_height_units *units,
                          const char *path) {
    cli_folder folder = {.path = path};
    exporter work = {water, ground, units, .count = (size_t)ground->count_x * ground->count_z,
                     .folder = &folder};
    work.heights = calloc(work.count, sizeof *work.heights);
    work.depths = calloc(work.count, sizeof *work.depths);
    const bool is_saved =
        carve(&work) && cli_write_folder(&folder, "files", run_writer, &work, BB_COUNT_OF(writers));
    free(work.heights);
    free(work.depths);
    return is_saved;
}
