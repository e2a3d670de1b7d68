#include "world/placement.h"

#include "base/area_index.h"
#include "base/error.h"

#include <math.h>
#include <string.h>

enum { BATCH_SITES = 128, BATCH_ROOM = 5 * BATCH_SITES + BB_MAX_LANES };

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

static void choose_table(bb_placer *placer, bb_site_range range) {
    double x[BB_PATCH_MAX_SIDE + BB_MAX_LANES], z[BATCH_SITES / BB_MAX_LANES + BB_MAX_LANES];
    const uint32_t width = (uint32_t)range.count_x, band = BATCH_SITES / bb_plane_span(width);
    for (uint32_t i = 0; i < width + BB_MAX_LANES; i++) x[i] = site_position(placer, range.first_x + i);
    for (uint32_t row = 0; row < range.count_z; row += band) {
        const uint32_t height = BB_MIN((uint32_t)range.count_z - row, band);
        for (uint32_t j = 0; j < height + BB_MAX_LANES; j++)
            z[j] = site_position(placer, range.first_z + row + j);
        const double reach = BB_MAX(fabs(site_position(placer, range.first_x)),
                                    fabs(site_position(placer, range.first_z + row))) +
                             BB_PATCH_MAX_SIDE * placer->world->site_spacing;
        choose_members(placer, &(bb_patch){x, z, width, height, true, reach},
                       placer->table + (size_t)row * width);
    }
    placer->known = range;
    placer->block_count = 0;
}

/* Every site that a sample in the area can share itself with. */
static bb_site_range sites_around(const bb_world *world, bb_area area) {
    const double margin = world->bend_reach + 1.001, scale = 1.0 / world->site_spacing;
    const int64_t first_x = (int64_t)floor(area.min_x * scale - margin),
                  first_z = (int64_t)floor(area.min_z * scale - margin);
    return (bb_site_range){first_x, first_z, (int64_t)floor(area.max_x * scale + margin) - first_x + 1,
                           (int64_t)floor(area.max_z * scale + margin) - first_z + 1};
}

static bool fits_table(bb_site_range range) {
    return range.count_x <= BB_PATCH_MAX_SIDE && range.count_z <= BB_SITE_TABLE_SIZE &&
           range.count_x * range.count_z <= BB_SITE_TABLE_SIZE;
}

/* Makes the table hold a range. False if it is too large. */
static bool know_sites(bb_placer *placer, bb_site_range range) {
    const bb_site_range *known = &placer->known;
    if (range.first_x >= known->first_x && range.first_x + range.count_x <= known->first_x + known->count_x &&
        range.first_z >= known->first_z && range.first_z + range.count_z <= known->first_z + known->count_z)
        return true;
    if (!fits_table(range)) return false;
    choose_table(placer, range);
    return true;
}

static const bb_member *table_entry(const bb_placer *placer, int64_t x, int64_t z) {
    return placer->table + (z - placer->known.first_z) * placer->known.count_x + (x - placer->known.first_x);
}

bool bb_find_only_member(bb_placer *placer, bb_area area, uint32_t *member) {
    const bb_site_range range = sites_around(placer->world, area);
    if (!know_sites(placer, range)) return false;
    *member = *table_entry(placer, range.first_x, range.first_z);
    for (int64_t j = 0; j < range.count_z; j++) {
        const bb_member *row = table_entry(placer, range.first_x, range.first_z + j);
        for (int64_t i = 0; i < range.count_x; i++)
            if (row[i] != *member) return false;
    }
    return true;
}

#define FIXED_ONE ((int64_t)1 << BB_SITE_FRACTION_BITS)

/* A place on the lattice, in fixed point. */
static int64_t fixed_position(double position, double scale) { return (int64_t)(position * scale); }

static void surround_from_table(const bb_placer *placer, const bb_patch *patch, bb_surroundings *around) {
    const double scale = (double)FIXED_ONE / placer->world->site_spacing;
    const int64_t first_x = (placer->known.first_x + 1) * FIXED_ONE,
                  first_z = (placer->known.first_z + 1) * FIXED_ONE;
    const size_t width = patch->width, count = bb_patch_count(patch);
    float *const x = around->rows[0], *const z = around->rows[1];
    for (size_t i = 0; i < width; i++)
        bb_put_integer(x + i, (uint32_t)(fixed_position(patch->x[i], scale) - first_x));
    for (size_t i = 0; !patch->is_grid && i < width; i++)
        bb_put_integer(z + i, (uint32_t)(fixed_position(patch->z[i], scale) - first_z));
    for (size_t j = 0; patch->is_grid && j < patch->height; j++) {
        const uint32_t row = (uint32_t)(fixed_position(patch->z[j], scale) - first_z);
        for (size_t i = 0; i < width; i++) bb_put_integer(z + j * width + i, row);
        if (j > 0) memcpy(x + j * width, x, width * sizeof *x);
    }
    float *const inputs[4] = {x, z, around->fractions[0], around->fractions[1]};
    for (size_t k = 0; k < 4; k++)
        for (size_t i = count; i % BB_MAX_LANES != 0; i++)
            bb_put_integer(inputs[k] + i, bb_get_integer(inputs[k] + count - 1));
    placer->kernels->surround(placer->table, (uint32_t)placer->known.count_x, (uint32_t)count, around);
}

/* Chooses the sites of the listed blocks. */
static BB_NOINLINE void choose_blocks(bb_placer *placer, const uint8_t *listed, uint32_t count,
                                      double reach) {
    double x[BATCH_SITES + BB_MAX_LANES], z[BATCH_SITES + BB_MAX_LANES];
    bb_member members[BATCH_SITES] = {0};
    for (uint32_t i = 0; i < 9 * count + BB_MAX_LANES; i++) {
        const bb_site_block *block = &placer->blocks[listed[BB_MIN(i / 9, count - 1)]];
        x[i] = site_position(placer, (int64_t)block->x - 1 + i % 3);
        z[i] = site_position(placer, (int64_t)block->z - 1 + i % 9 / 3);
    }
    choose_members(placer, &(bb_patch){x, z, 9 * count, 1, false, reach + 5 * placer->world->site_spacing},
                   members);
    for (size_t k = 0; k < count; k++) bb_pack_sites(members + 9 * k, 3, placer->blocks[listed[k]].rows);
}

/* For samples so far apart that they share no sites. It takes as many as there are blocks. */
static void surround_from_blocks(bb_placer *placer, const bb_patch *patch, uint32_t first, uint32_t count,
                                 bb_surroundings *around) {
    const double scale = (double)FIXED_ONE / placer->world->site_spacing;
    uint8_t stale[BB_PATCH_MAX_POINTS];
    uint32_t stale_count = 0;
    for (uint32_t k = 0, sample = first; k < count; k++, sample++) {
        const double place[2] = {patch->x[patch->is_grid ? sample % patch->width : sample],
                                 patch->z[patch->is_grid ? sample / patch->width : sample]};
        int32_t site[2];
        for (size_t axis = 0; axis < 2; axis++) {
            const int64_t position = fixed_position(place[axis], scale) +
                                     (int32_t)bb_get_integer(around->fractions[axis] + sample);
            const int64_t fraction = position & (FIXED_ONE - 1);
            bb_put_integer(around->fractions[axis] + sample, (uint32_t)fraction);
            site[axis] = (int32_t)((position - fraction) / FIXED_ONE);
        }
        bb_site_block *block = &placer->blocks[k];
        if (k >= placer->block_count || block->x != site[0] || block->z != site[1])
            stale[stale_count++] = (uint8_t)k;
        block->x = site[0];
        block->z = site[1];
    }
    placer->known = (bb_site_range){0};
    placer->block_count = BB_MAX(placer->block_count, count);
    for (uint32_t done = 0; done < stale_count; done += BATCH_SITES / 9)
        choose_blocks(placer, stale + done, BB_MIN(stale_count - done, BATCH_SITES / 9), patch->reach);
    for (uint32_t k = 0; k < count; k++) {
        bb_note_members(around, placer->blocks[k].rows);
        for (size_t j = 0; j < 3; j++) bb_put_integer(around->rows[j] + first + k, placer->blocks[k].rows[j]);
    }
}

void bb_find_surroundings(bb_placer *placer, const bb_patch *patch, float **unused, bb_surroundings *around) {
    const uint32_t count = bb_patch_count(patch);
    memset(around->present, 0, sizeof around->present);
    for (size_t axis = 0; axis < 2; axis++) {
        placer->noise->evaluate(&placer->world->bends[axis], patch,
                                around->fractions[axis] = bb_take_plane(unused, patch));
        placer->kernels->fix_bends(around->fractions[axis], count);
    }
    for (size_t j = 0; j < 3; j++) around->rows[j] = bb_take_plane(unused, patch);
    if (know_sites(placer, sites_around(placer->world, bb_patch_area(patch)))) {
        surround_from_table(placer, patch, around);
        return;
    }
    for (uint32_t first = 0; first < count; first += BB_PATCH_MAX_POINTS)
        surround_from_blocks(placer, patch, first, BB_MIN(count - first, BB_PATCH_MAX_POINTS), around);
    for (size_t i = count; i < bb_plane_span(count); i++)
        around->fractions[0][i] = around->fractions[1][i] = around->rows[0][i] = around->rows[1][i] =
            around->rows[2][i] = 0.0f;
}

uint32_t bb_next_member(const bb_placer *placer, const bb_surroundings *around, uint32_t member) {
    const uint32_t count = placer->world->member_count;
    while (member < count && !(around->present[member / 32] >> member % 32 & 1))
        member = around->present[member / 32] >> member % 32 ? member + 1 : (member | 31) + 1;
    return BB_MIN(member, count);
}
