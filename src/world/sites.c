#include "world/sites.h"

#include "base/error.h"

#include <math.h>

enum {
    BATCH_SITES = BB_PATCH_MAX_POINTS,
    BATCH_COLUMNS = BB_MAX_LANES,
    BATCH_ROWS = BATCH_SITES / BATCH_COLUMNS,
    BATCH_ROOM = 5 * BATCH_SITES + BB_MAX_LANES
};

void bb_placer_init(bb_placer *placer, const bb_world *world, const bb_noise_kernels *noise,
                    const bb_placement_kernels *kernels) {
    placer->world = world;
    placer->noise = noise;
    placer->kernels = kernels;
    placer->known = (bb_site_range){0};
    placer->block_count = 0;
    placer->has_fault = false;
}

bb_result bb_check_placer(const bb_placer *placer, bb_error *error) {
    if (!placer->has_fault) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID,
                   "map.callback gave %u at (%.12g, %.12g), must be 0 to %lu or BB_BY_CLIMATE",
                   (unsigned)placer->faulty_value, placer->fault_x, placer->fault_z,
                   (unsigned long)placer->world->source.biome_count - 1);
}

static size_t map_cell(double position, double origin, double cell_size, uint32_t count) {
    const double cell = (position - origin) / cell_size;
    return cell <= 0.0 ? 0 : (size_t)BB_MIN(cell, count - 1.0);
}

/* Gives each site a member or BB_BY_CLIMATE. True if any is left to the climate. */
static BB_NOINLINE bool read_map(bb_placer *placer, const bb_patch *sites, bb_member *members) {
    const bb_biome_map *map = &placer->world->map;
    const uint32_t count = bb_patch_count(sites);
    double x[BATCH_SITES], z[BATCH_SITES];
    for (uint32_t i = 0; i < count; i++) {
        /* NOLINTBEGIN(clang-analyzer-core.uninitialized.Assign): both callers fill every site. */
        x[i] = sites->x[i % sites->width];
        z[i] = sites->z[sites->is_grid ? i / sites->width : i];
        /* NOLINTEND(clang-analyzer-core.uninitialized.Assign) */
        members[i] =
            !map->cells
                ? BB_BY_CLIMATE
                : map->cells[map_cell(z[i], map->origin_z, map->cell_size, map->count_z) * map->count_x +
                             map_cell(x[i], map->origin_x, map->cell_size, map->count_x)];
    }
    if (map->callback) map->callback(map->user, x, z, count, members);
    bool needs_climate = false;
    for (uint32_t i = 0; i < count; i++) {
        const uint16_t value = members[i];
        const bool is_entry = value < placer->world->source.biome_count;
        members[i] = is_entry ? placer->world->entry_members[value] : BB_BY_CLIMATE;
        needs_climate |= !is_entry;
        if (is_entry || value == BB_BY_CLIMATE) continue;
        placer->has_fault = true;
        placer->faulty_value = value;
        placer->fault_x = x[i];
        placer->fault_z = z[i];
    }
    return needs_climate;
}

/* A grid's rows, padded to whole vectors, hold at most BATCH_SITES. */
static void choose_members(bb_placer *placer, const bb_patch *sites, bb_member *members) {
    const bb_world *world = placer->world;
    const bool has_map = world->map.cells || world->map.callback;
    if (has_map && !read_map(placer, sites, members)) return;
    _Alignas(64) float room[BATCH_ROOM];
    float *unused = room, *climate[BB_CLIMATE_COUNT];
    for (size_t i = 0; i < BB_CLIMATE_COUNT; i++)
        placer->noise->evaluate(&world->climate[i], sites, climate[i] = bb_take_plane(&unused, sites));
    const uint32_t count = bb_patch_count(sites);
    placer->kernels->nearest_niche(world->niches, world->source.biome_count, (const float *const *)climate,
                                   count, unused);
    for (uint32_t i = 0; i < count; i++)
        if (!has_map || members[i] == BB_BY_CLIMATE) members[i] = (bb_member)bb_get_integer(unused + i);
}

/* A site lies in the middle of its cell. */
static double site_position(const bb_placer *placer, int64_t site) {
    return ((double)site + 0.5) * placer->world->site_spacing;
}

static void lay_out_sites(const bb_placer *placer, int64_t first, double *places, double *reach) {
    for (int32_t i = 0; i < BATCH_COLUMNS + BB_MAX_LANES; i++) places[i] = site_position(placer, first + i);
    *reach = BB_MAX(*reach, BB_MAX(-places[0], places[BATCH_COLUMNS]));
}

void bb_choose_table(bb_placer *placer, bb_site_range range) {
    const uint32_t width = (uint32_t)range.count_x, height = (uint32_t)range.count_z;
    bb_site_triple *table = placer->table;
    for (uint32_t row = 0; row < height; row += BATCH_ROWS)
        for (uint32_t column = 0; column < width; column += BATCH_COLUMNS) {
            double x[BATCH_COLUMNS + BB_MAX_LANES], z[BATCH_COLUMNS + BB_MAX_LANES];
            bb_member members[BATCH_SITES] = {0};
            bb_patch sites = {
                x, z, BB_MIN(width - column, BATCH_COLUMNS), BB_MIN(height - row, BATCH_ROWS), true, 0.0};
            lay_out_sites(placer, range.first_x + column, x, &sites.reach);
            lay_out_sites(placer, range.first_z + row, z, &sites.reach);
            choose_members(placer, &sites, members);
            for (size_t j = 0; j < sites.height; j++)
                for (size_t i = 0; i < sites.width; i++)
                    table[(row + j) * width + column + i] = members[j * sites.width + i];
        }
    for (size_t i = 0; i + 2 < (size_t)width * height; i++)
        table[i] = bb_pack_sites(table[i], table[i + 1], table[i + 2]);
    placer->known = range;
    placer->block_count = 0;
}

bb_site_range bb_sites_around(const bb_world *world, bb_area area) {
    const double margin = world->bend_reach + 1.001, scale = 1.0 / world->site_spacing;
    const int64_t first_x = (int64_t)floor(area.min_x * scale - margin),
                  first_z = (int64_t)floor(area.min_z * scale - margin);
    return (bb_site_range){first_x, first_z, (int64_t)floor(area.max_x * scale + margin) - first_x + 1,
                           (int64_t)floor(area.max_z * scale + margin) - first_z + 1};
}

bool bb_fits_table(bb_site_range range) {
    return range.count_x <= BB_SITE_TABLE_SIZE && range.count_z <= BB_SITE_TABLE_SIZE &&
           range.count_x * range.count_z <= BB_SITE_TABLE_SIZE;
}

bool bb_know_sites(bb_placer *placer, bb_site_range range) {
    const bb_site_range *known = &placer->known;
    if (range.first_x >= known->first_x && range.first_x + range.count_x <= known->first_x + known->count_x &&
        range.first_z >= known->first_z && range.first_z + range.count_z <= known->first_z + known->count_z)
        return true;
    if (!bb_fits_table(range)) return false;
    bb_choose_table(placer, range);
    return true;
}

bool bb_find_only_member(bb_placer *placer, bb_area area, uint32_t *member) {
    const bb_site_range range = bb_sites_around(placer->world, area), *known = &placer->known;
    if (!bb_know_sites(placer, range)) return false;
    const bb_site_triple *row =
        placer->table + (range.first_z - known->first_z) * known->count_x + (range.first_x - known->first_x);
    *member = *row >> 2 * BB_MEMBER_BITS;
    const bb_site_triple thrice = bb_pack_sites(*member, *member, *member);
    for (int64_t j = 0; j < range.count_z; j++)
        for (int64_t i = 0; i + 2 < range.count_x; i++)
            if (row[j * known->count_x + i] != thrice) return false;
    return true;
}

enum { BATCH_BLOCKS = BATCH_SITES / 9 };

static BB_NOINLINE void choose_blocks(bb_placer *placer, const uint8_t *listed, uint32_t count,
                                      double reach) {
    double x[9 * BATCH_BLOCKS + BB_MAX_LANES], z[9 * BATCH_BLOCKS + BB_MAX_LANES];
    bb_member members[9 * BATCH_BLOCKS] = {0};
    for (size_t k = 0; k < count; k++) {
        const bb_site_block block = placer->blocks[listed[k]];
        BB_UNROLL for (size_t i = 0; i < 3; i++) {
            const double column = site_position(placer, (int64_t)block.x - 1 + (int64_t)i),
                         row = site_position(placer, (int64_t)block.z - 1 + (int64_t)i);
            BB_UNROLL for (size_t j = 0; j < 3; j++) {
                x[9 * k + 3 * j + i] = column;
                z[9 * k + 3 * i + j] = row;
            }
        }
    }
    for (size_t i = 0; i < BB_MAX_LANES; i++) x[9 * (size_t)count + i] = z[9 * (size_t)count + i] = 0.0;
    choose_members(placer, &(bb_patch){x, z, 9 * count, 1, false, reach + 5 * placer->world->site_spacing},
                   members);
    for (size_t k = 0; k < count; k++)
        for (size_t j = 0; j < 3; j++) {
            const bb_member *row = members + 9 * k + 3 * j;
            placer->blocks[listed[k]].rows[j] = bb_pack_sites(row[0], row[1], row[2]);
        }
}

void bb_choose_site_blocks(bb_placer *placer, const uint8_t *listed, uint32_t count, double reach) {
    for (uint32_t done = 0; done < count; done += BATCH_BLOCKS)
        choose_blocks(placer, listed + done, BB_MIN(count - done, BATCH_BLOCKS), reach);
}
