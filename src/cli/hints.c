#include "cli/hints.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void hint(const char *format, ...) BB_PRINTF(1, 2);

static void hint(const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)fputs("    hint: ", stdout);
    (void)vprintf(format, values);
    (void)putchar('\n');
    va_end(values);
}

/* By the words that texture sites put in the names of other maps. */
static bool names_other_map(const char *path) {
    static const char *const words[] = {"normalgl", "normaldx", "_normal.",   "nrm_rgh",
                                        "_nor_gl",  "_nor_dx",  "roughness.", "displacement."};
    char ending[48] = "";
    const size_t length = strlen(path), start = length - BB_MIN(length, sizeof ending - 1);
    for (size_t i = start; i < length; i++) ending[i - start] = (char)tolower((unsigned char)path[i]);
    for (size_t i = 0; i < BB_COUNT_OF(words); i++)
        if (strstr(ending, words[i])) return true;
    return false;
}

void cli_hint_at_biome(const bb_biome_def *biome, const float *ruled_wins) {
    if (biome->noise.height_scale == 1)
        hint("the ground is nearly flat, since noise.heightScale is 1; hills need 10 to 50");
    if (biome->noise.frequency > 0.5f)
        hint("noise.frequency is %g, which makes hills %.2g units across; 0.01 makes them 100",
             biome->noise.frequency, 1 / biome->noise.frequency);
    for (int i = 0; i < BB_LAYER_COUNT; i++) {
        const bb_layer_def *layer = &biome->layers[i];
        if (layer->path && names_other_map(layer->path))
            hint("layers[%d].path should name the colour map; the others are found beside it", i);
        if (layer->slope_rule.mode && layer->slope_rule.min > 0 && layer->slope_rule.min <= 1)
            hint("layers[%d].slopeRule.min is %g, and slopes are in degrees", i, layer->slope_rule.min);
        if (ruled_wins && ruled_wins[i] == 0 && (layer->slope_rule.mode || layer->height_rule.mode))
            hint("layers[%d] was seen nowhere on the biome's own ground; its rule may ask for too much slope "
                 "or height",
                 i);
    }
}

static void hint_at_climate(const bb_world_def *world, const char *name, const bb_noise_def *noise,
                            bool is_used) {
    if (is_used && noise->frequency * world->blend_width > 0.5f)
        hint("world.%s.frequency is %g, which gives patches about as wide as their borders; try 0.001", name,
             noise->frequency);
}

static void hint_at_world(const bb_world_def *world) {
    bool uses_temperature = false, uses_moisture = false, uses_continent = false;
    for (const bb_world_biome *entry = world->biomes; entry < world->biomes + world->biome_count; entry++) {
        uses_temperature |= entry->max_temperature - entry->min_temperature < 2;
        uses_moisture |= entry->max_moisture - entry->min_moisture < 2;
        uses_continent |= entry->max_continent - entry->min_continent < 2;
    }
    hint_at_climate(world, "temperature", &world->temperature, uses_temperature);
    hint_at_climate(world, "moisture", &world->moisture, uses_moisture);
    hint_at_climate(world, "continent", &world->continent, uses_continent);
}

static void hint_at_spline(const bb_context *context, const bb_spline *spline, unsigned long index) {
    if (!spline->zone && spline->leveling == 0)
        hint("splines[%lu] changes nothing; a road needs \"zone\": \"road\" and \"leveling\": 1", index);
    bb_ground ground;
    for (const bb_spline_point *point = spline->points; point < spline->points + spline->point_count; point++)
        if (bb_query_point(context, point->x, point->z, &ground, NULL) == BB_OK && ground.water_depth > 0) {
            hint("splines[%lu] is under water at %g,%g, with seed %llu", index, point->x, point->z,
                 (unsigned long long)bb_get_seed(context));
            return;
        }
}

void cli_hint_at_layout(const cli_source *source) {
    const bb_definitions *file = &source->definitions;
    if (file->world) hint_at_world(file->world);
    for (unsigned long i = 0; i < file->stamp_count; i++)
        if (!file->stamps[i].zone && file->stamps[i].leveling == 0)
            hint("stamps[%lu] changes nothing without a \"zone\" or \"leveling\"", i);
    for (unsigned long i = 0; i < file->spline_count; i++)
        hint_at_spline(source->context, &file->splines[i], i);
}
