#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/source.h"
#include "cli/water_files.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_SIZE = 1025, PNG = 1, STRIP_ROWS = 64 };

#define WORLD_CELL_SIZE 4.0

/* The ground, and the water that is computed on it. */
typedef struct survey {
    bb_height_grid ground;
    cli_height_units units;
    bb_heightmap map; /* Holds a heightmap's heights. */
    float *heights;   /* Holds a world's. */
    const bb_water *water;
    bb_water *computed; /* Holds it, unless it is the source's own. */
    cli_source source;
} survey;

static const bb_water_job job = {.progress = cli_progress};

typedef struct heightmap_kind {
    const char *extension;
    uint32_t bits; /* Of a RAW file: 0 if its size must tell. Or PNG. */
} heightmap_kind;

static const heightmap_kind *heightmap_kind_of(const char *name) {
    static const heightmap_kind kinds[] = {
        {".png", PNG}, {".raw", 0}, {".r8", 8}, {".r16", 16}, {".r32", 32}};
    for (size_t k = 0; k < BB_COUNT_OF(kinds); k++)
        if (cli_has_extension(name, kinds[k].extension)) return &kinds[k];
    return NULL;
}

static void refuse_option(const cli_arguments *arguments, const char *name, const char *reason) {
    if (cli_text(arguments, name)) cli_usage_error(arguments, "--%s %s", name, reason);
}

static bb_grid read_region(const cli_arguments *arguments, double default_step) {
    bb_grid region = cli_area_from(arguments, 1, DEFAULT_SIZE);
    if (cli_text(arguments, "step"))
        refuse_option(arguments, "cell-size", "and --step are the same thing; give one");
    else
        region.step = cli_real(arguments, "cell-size", 1e-6, 1e6, default_step);
    return region;
}

static bb_water_desc read_desc(const cli_arguments *arguments, double step) {
    bb_water_desc desc;
    bb_water_defaults(step, &desc);
    bb_channel_def *channel = &desc.channel;
    desc.seed = cli_bits(arguments, "seed");
    desc.erosion.steps = (uint32_t)cli_integer(arguments, "erode", 0, 10000, 0);
    desc.evaporation = (float)cli_real(arguments, "evaporation", 0, 1e6, desc.evaporation);
    desc.walker.source_flow = cli_real(arguments, "source-cells", 1, 1e9, 0) * step * step;
    desc.walker.climb_allowance = channel->rim_cut =
        (float)cli_real(arguments, "rim-cut", 0, 1e6, channel->rim_cut);
    return desc;
}

static bool check_image_size(uint32_t count_x, uint32_t count_z) {
    return BB_MAX(count_x, count_z) <= BB_MAX_IMAGE_SIZE ||
           cli_fail("the region is %lu x %lu cells, must be at most %d a side", (unsigned long)count_x,
                    (unsigned long)count_z, BB_MAX_IMAGE_SIZE);
}

static bool survey_heightmap(const cli_arguments *arguments, uint32_t bits, survey *it) {
    const char *path = arguments->operands[0];
    const bb_grid region = read_region(arguments, 1.0);
    const bool has_size = cli_text(arguments, "size"), has_sea = cli_text(arguments, "sea-level");
    const double scale = cli_real(arguments, "height-scale", 1e-6, 1e3, 1);
    const float sea_level = (float)cli_real(arguments, "sea-level", -1e8, 1e8, 0);
    bb_water_desc desc = read_desc(arguments, region.step);
    desc.edge_fade = 0.0f;
    if (bits == PNG) refuse_option(arguments, "size", "is not for a PNG, which has its own");
    refuse_option(arguments, "biome", "is not for a heightmap");

    bb_error error;
    const bb_result loaded =
        bits == PNG ? bb_load_heightmap(path, NULL, &it->map, &error)
                    : bb_load_raw_heightmap(path, has_size ? region.count_x : 0,
                                            has_size ? region.count_z : 0, bits, NULL, &it->map, &error);
    if (!cli_ok(loaded, &error) || !check_image_size(it->map.count_x, it->map.count_z)) return false;
    float *heights = (void *)it->map.values.data;
    for (size_t i = 0; i < (size_t)it->map.count_x * it->map.count_z; i++)
        heights[i] = (float)(heights[i] * scale);
    it->units.scale = it->map.bits == 32 ? 0.0 : scale;
    it->ground = (bb_height_grid){region.first_x,
                                  region.first_z,
                                  region.step,
                                  heights,
                                  .count_x = it->map.count_x,
                                  .count_z = it->map.count_z,
                                  .sea_level = sea_level,
                                  .flags = has_sea ? BB_HEIGHTS_HAVE_SEA : 0};
    cli_begin_progress("water");
    const bb_result result = bb_water_create(&it->ground, &desc, &job, &it->computed, &error);
    cli_end_progress();
    it->water = it->computed;
    return result == BB_OK || cli_fail("%s: %s", path, error.message);
}

static bb_result set_sea_level(bb_context *context, float level, bb_error *error) {
    bb_world_def world;
    bb_biome_map map;
    const bb_result result = bb_get_active_world(context, &world, &map, error);
    if (result != BB_OK) return result;
    world.has_sea = 1;
    world.sea_level = level;
    return bb_set_active_world(context, &world, &map, error);
}

typedef struct sampling {
    const bb_context *context;
    bb_grid region;
    float *heights;
} sampling;

static bb_result sample_strip(void *data, uint32_t index, bb_error *error) {
    const sampling *work = data;
    const uint32_t top = index * STRIP_ROWS;
    bb_grid strip = work->region;
    strip.first_z += top;
    strip.count_z = BB_MIN(strip.count_z - top, STRIP_ROWS);
    const bb_streams streams = {.capacity = (uint64_t)strip.count_x * strip.count_z,
                                .heights = {.data = work->heights + (size_t)top * strip.count_x}};
    return bb_fill_grid(work->context, &strip, &streams, error);
}

/* The ground under the water's region, from a context that has no water. */
static bool sample_ground(const bb_context *dry, survey *it) {
    bb_error error;
    if (!cli_ok(bb_get_water_region(it->water, &it->ground, &error), &error)) return false;
    const bb_height_grid *cells = &it->ground;
    it->ground.heights = it->heights = calloc((size_t)cells->count_x * cells->count_z, sizeof *it->heights);
    if (!it->heights) return cli_fail("out of memory");
    sampling work = {
        dry,
        {cells->first_x, cells->first_z, cells->step, .count_x = cells->count_x, .count_z = cells->count_z},
        it->heights};
    return cli_ok(cli_run_steps(sample_strip, &work, (cells->count_z - 1) / STRIP_ROWS + 1, &error), &error);
}

static bool compute_water(const bb_grid *region, bb_water_desc desc, survey *it) {
    bb_error error;
    desc.seed = bb_get_seed(it->source.context);
    cli_begin_progress("water");
    const bb_result result = bb_compute_water(it->source.context, region, &desc, &job, &it->computed, &error);
    cli_end_progress();
    it->water = it->computed;
    return cli_ok(result, &error) && sample_ground(it->source.context, it);
}

static bool take_own_rivers(const cli_arguments *arguments, survey *it) {
    bb_context *dry = NULL;
    bb_error error;
    bool is_done = cli_ok(bb_context_clone(it->source.context, &dry, &error), &error) &&
                   cli_add_rivers(arguments, NULL, &it->source);
    it->water = bb_get_water(it->source.context);
    is_done = is_done && sample_ground(dry, it);
    bb_context_destroy(dry);
    return is_done;
}

static bool has_own_settings(const cli_arguments *arguments) {
    static const char *const names[] = {"cell-size", "source-cells", "rim-cut", "evaporation", "erode"};
    for (size_t i = 0; i < BB_COUNT_OF(names); i++)
        if (cli_text(arguments, names[i])) return true;
    return cli_has_area(arguments);
}

static bool survey_world(const cli_arguments *arguments, survey *it) {
    const bb_grid region = read_region(arguments, WORLD_CELL_SIZE);
    const bb_water_desc desc = read_desc(arguments, region.step);
    const float sea_level = (float)cli_real(arguments, "sea-level", -1e6, 1e6, 0);
    refuse_option(arguments, "height-scale", "is only for a heightmap: a .png, .raw, .r8, .r16 or .r32 file");
    bb_error error;
    if (!check_image_size(region.count_x, region.count_z) || !cli_open_terrain(arguments, &it->source))
        return false;
    if (cli_text(arguments, "sea-level") && set_sea_level(it->source.context, sea_level, &error) != BB_OK)
        return cli_fail("--sea-level needs a world or a heightmap: %s", error.message);
    if (!it->source.definitions.rivers) return compute_water(&region, desc, it);
    if (!has_own_settings(arguments)) return take_own_rivers(arguments, it);
    cli_warn("%s: the options replace all of its \"rivers\"", it->source.name);
    return compute_water(&region, desc, it);
}

static void print_table(const survey *it) {
    uint32_t river_count, lake_count;
    const bb_river *rivers = bb_get_rivers(it->water, &river_count);
    const bb_river_point *points = bb_get_river_points(it->water, NULL);
    const bb_lake *lakes = bb_get_lakes(it->water, &lake_count);
    unsigned long counts[BB_RIVER_END_COUNT] = {0}, kinds[BB_LAKE_DRAIN + 1] = {0};
    double lengths[BB_RIVER_END_COUNT] = {0};
    for (uint32_t r = 0; r < river_count; r++) {
        const bb_river_point *p = points + rivers[r].first_point;
        counts[rivers[r].end]++;
        for (uint32_t i = 1; i < rivers[r].point_count; i++)
            lengths[rivers[r].end] += hypot(p[i].x - p[i - 1].x, p[i].z - p[i - 1].z);
    }
    for (uint32_t i = 0; i < lake_count; i++) kinds[lakes[i].kind]++;
    printf("%-11s %7s %11s\n", "end", "rivers", "length");
    for (uint32_t end = 0; end < BB_RIVER_END_COUNT; end++)
        printf("%-11s %7lu %11.0f\n", bb_river_end_name(end), counts[end], lengths[end]);
    printf("\nBasins: %lu with an outlet, %lu closed, %lu over caves\n", kinds[BB_LAKE_OPEN],
           kinds[BB_LAKE_CLOSED], kinds[BB_LAKE_DRAIN]);
    printf("In filled.png and carved.png, height = %.9g + %.9g * value\n", it->units.offset, it->units.scale);
}

static bool run(const cli_arguments *arguments) {
    const heightmap_kind *kind = heightmap_kind_of(arguments->operands[0]);
    const char *folder = cli_output_folder(arguments);
    survey it = {0};
    const bool is_saved =
        (kind ? survey_heightmap(arguments, kind->bits, &it) : survey_world(arguments, &it)) &&
        cli_save_water_files(it.water, &it.ground, &it.units, folder);
    if (is_saved) print_table(&it);
    bb_water_destroy(it.computed);
    cli_close_source(&it.source);
    bb_bytes_release(&it.map.values);
    free(it.heights);
    return is_saved;
}

static const cli_option options[] = {
    {.name = "cell-size", .value = "S", .help = "The same as --step, but a world's default is 4"},
    {.name = "sea-level", .value = "Y", .help = "In world units (default: a world's own, or no sea)"},
    {.name = "height-scale", .value = "K", .help = "World units for each of a heightmap's (default 1)"},
    {.name = "source-cells", .value = "N", .help = "Cells of rain 1 that make a source (default about 700)"},
    {.name = "rim-cut", .value = "Y", .help = "The deepest basin that a river cuts its way out of"},
    {.name = "evaporation", .value = "E", .help = "What lakes lose, where a cell's rain is 1 (default 1)"},
    {.name = "erode", .value = "N", .help = "Steps of erosion before the rivers (default 0)"},
    {0},
};

const cli_command cli_water = {
    .name = "water",
    .operands = "SOURCE|HEIGHTMAP",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Trace rivers and lakes on a world (default size 1025) or a PNG or RAW heightmap",
    .examples = "  biomeblend water continent --seed 42 -o water\n"
                "  biomeblend water valley.png --cell-size 30 --sea-level 2 -o water\n"
                "  biomeblend water island.r16 --size 2049x1025 --height-scale 0.01 --erode 10 -o water\n",
    .options = {cli_folder_options, options, cli_area_options, cli_source_options},
    .run = run,
};
