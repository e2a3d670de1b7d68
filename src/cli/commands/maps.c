#include "cli/jobs.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/textures.h"

#include <string.h>

/* Texels a side of the textures whose mean colours the preview takes. */
enum { SWATCH_SIZE = 16 };

static const struct {
    const char *name;
    uint32_t kind;
} kind_names[] = {{"height", BB_MAPS_HEIGHT}, {"raw", BB_MAPS_RAW},   {"splat", BB_MAPS_SPLAT},
                  {"masks", BB_MAPS_MASKS},   {"tint", BB_MAPS_TINT}, {"preview", BB_MAPS_PREVIEW},
                  {"water", BB_MAPS_WATER}};

static uint32_t find_kind(const cli_arguments *arguments, const char *name, size_t length) {
    for (size_t i = 0; i < BB_COUNT_OF(kind_names); i++)
        if (strlen(kind_names[i].name) == length && memcmp(kind_names[i].name, name, length) == 0)
            return kind_names[i].kind;
    cli_usage_error(arguments,
                    "--only has \"%.*s\", must list some of height,raw,splat,masks,tint,preview,water",
                    (int)length, name);
}

static uint32_t read_kinds(const cli_arguments *arguments) {
    uint32_t kinds = 0;
    for (const char *name = cli_text(arguments, "only"); name;) {
        const size_t length = strcspn(name, ",");
        kinds |= find_kind(arguments, name, length);
        name = name[length] ? name + length + 1 : NULL;
    }
    return kinds;
}

static bb_maps_desc read_desc(const cli_arguments *arguments) {
    int64_t part[2] = {1, 1};
    cli_pair(arguments, "part", '/', false, 1, BB_MAX_MAP_TILES, part);
    if (part[0] > part[1]) cli_usage_error(arguments, "--part I/N needs I to be at most N");
    return (bb_maps_desc){.grid = cli_area(arguments, 1025),
                          .jobs = {.run = cli_run_jobs},
                          .progress = cli_progress,
                          .kinds = read_kinds(arguments),
                          .tile_size = (uint32_t)cli_integer(arguments, "tile", 2, BB_MAX_IMAGE_SIZE, 0),
                          .part = (uint32_t)part[0] - 1,
                          .part_count = (uint32_t)part[1]};
}

static bool save(const cli_source *source, const bb_maps_desc *desc, const char *folder) {
    bb_error error;
    cli_begin_progress("maps");
    const bb_result result = bb_save_maps(source->context, desc, folder, &error);
    cli_end_progress();
    return cli_ok(result, &error);
}

static bool save_with_textures(const cli_source *source, bb_maps_desc desc, const char *folder) {
    bb_texture_set *set = cli_build_textures(source, SWATCH_SIZE, true);
    bb_texture_arrays arrays;
    bb_error error;
    desc.textures = &arrays;
    const bool is_saved =
        set && cli_ok(bb_get_texture_arrays(set, &arrays, &error), &error) && save(source, &desc, folder);
    bb_texture_set_destroy(set);
    return is_saved;
}

static bool run(const cli_arguments *arguments) {
    const bb_maps_desc desc = read_desc(arguments);
    const char *folder = cli_output_folder(arguments);
    cli_source source;
    if (!cli_open_terrain(arguments, &source)) return false;
    const bool has_preview = desc.kinds == 0 || desc.kinds & BB_MAPS_PREVIEW;
    const bool is_saved =
        cli_add_rivers(arguments, &desc.grid, &source) &&
        (has_preview ? save_with_textures(&source, desc, folder) : save(&source, &desc, folder));
    if (is_saved) cli_tell_export(arguments, &source, &desc.grid);
    cli_close_source(&source);
    return is_saved;
}

static const cli_option options[] = {
    {.name = "only", .value = "LIST", .help = "Some of height,raw,splat,masks,tint,preview,water"},
    {.name = "tile", .value = "N", .help = "The most vertices a side in one image (default 4097)"},
    {.name = "part", .value = "I/N", .help = "Write every Nth tile, starting at the Ith"},
    {0},
};

const cli_command cli_maps = {
    .name = "maps",
    .operands = "SOURCE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Write height, splat, mask, tint and preview images (default size 1025)",
    .examples = "  biomeblend maps continent --seed 42 --size 2049 --step 4 --rivers -o maps\n"
                "  biomeblend maps grassland --first -512,-512 --only height,masks -o maps\n"
                "  biomeblend maps meadow.json --size 8193 --tile 1025 --part 3/8 -o tiles\n",
    .options = {cli_folder_options, options, cli_area_options, cli_rivers_options, cli_source_options},
    .run = run,
};
