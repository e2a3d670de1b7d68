#include "cli/area.h"

const cli_option cli_area_options[] = {
    {.name = "seed", .value = "N", .help = "The world's seed, of up to 64 bits (default: the file's, or 0)"},
    {.name = "first", .value = "X,Z", .help = "The first vertex, which lies at X*S, Z*S (default 0,0)"},
    {.name = "size", .value = "N|NxM", .help = "Vertices along x and z"},
    {.name = "step", .value = "S", .help = "World units between vertices (default 1)"},
    {.name = "zone", .value = "ID", .help = "A zone that covers the whole area"},
    {0},
};

bb_grid cli_area_from(const cli_arguments *arguments, uint32_t least_size, uint32_t default_size) {
    const double least_step = 1e-6, greatest_step = 1e6;
    const int64_t reach = (int64_t)(BB_MAX_COORDINATE * greatest_step);
    int64_t first[2] = {0, 0}, size[2] = {default_size, default_size};
    cli_pair(arguments, "first", ',', false, -reach, reach, first);
    cli_pair(arguments, "size", 'x', true, least_size, UINT32_MAX, size);
    return (bb_grid){.first_x = first[0],
                     .first_z = first[1],
                     .count_x = (uint32_t)size[0],
                     .count_z = (uint32_t)size[1],
                     .step = cli_real(arguments, "step", least_step, greatest_step, 1),
                     .zone = cli_text(arguments, "zone")};
}

bool cli_has_area(const cli_arguments *arguments) {
    return cli_text(arguments, "first") || cli_text(arguments, "size") || cli_text(arguments, "step");
}

bb_area cli_extent_of(const bb_grid *grid) {
    const double x = (double)grid->first_x, z = (double)grid->first_z, step = grid->step;
    return (bb_area){x * step, z * step, (x + grid->count_x - 1) * step, (z + grid->count_z - 1) * step};
}
