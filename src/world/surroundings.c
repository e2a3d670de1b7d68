#include "world/surroundings.h"

#include "base/simd/bit_scan.h"

#include <string.h>

#define FIXED_ONE ((int64_t)1 << BB_SITE_FRACTION_BITS)

/* A place on the lattice, in fixed point. */
static int64_t fixed_position(double position, double scale) { return (int64_t)(position * scale); }

static void note_members(bb_surroundings *around, const bb_site_triple *rows, size_t pitch) {
    for (size_t j = 0; j < 3; j++)
        for (bb_site_triple left = rows[j * pitch], k = 0; k < 3; k++, left >>= BB_MEMBER_BITS)
            around->present[left % (1u << BB_MEMBER_BITS) / 32] |= 1u << left % 32;
}

/* Gives each sample its fractions, and its entry in a table of the range. */
static void locate_samples(const bb_placer *placer, const bb_patch *patch, bb_site_range range,
                           bb_surroundings *around) {
    const double scale = (double)FIXED_ONE / placer->world->site_spacing;
    const int64_t first_x = (range.first_x + 1) * FIXED_ONE, first_z = (range.first_z + 1) * FIXED_ONE;
    const size_t width = patch->width;
    float *const x = around->planes[BB_SITE_ROWS], *const z = around->planes[BB_SITE_ROWS + 1];
    for (size_t i = 0; i < width; i++)
        bb_put_integer(x + i, (uint32_t)(fixed_position(patch->x[i], scale) - first_x));
    for (size_t i = 0; !patch->is_grid && i < width; i++)
        bb_put_integer(z + i, (uint32_t)(fixed_position(patch->z[i], scale) - first_z));
    for (size_t j = 0; patch->is_grid && j < patch->height; j++) {
        const uint32_t row = (uint32_t)(fixed_position(patch->z[j], scale) - first_z);
        for (size_t i = 0; i < width; i++) bb_put_integer(z + j * width + i, row);
        if (j > 0) memcpy(x + j * width, x, width * sizeof *x);
    }
    placer->kernels->locate(around, (uint32_t)range.count_x, bb_patch_count(patch));
}

/* For samples that were located in a range as wide as the table's, which starts `skipped_rows` into it. */
static BB_NOINLINE void surround_from_table(const bb_placer *placer, uint32_t first, uint32_t count,
                                            int64_t skipped_rows, bb_surroundings *around) {
    const uint32_t pitch = (uint32_t)placer->known.count_x,
                   entries = pitch * (uint32_t)(placer->known.count_z - 2);
    bool is_used[BB_SITE_TABLE_SIZE];
    memset(is_used, 0, entries * sizeof *is_used);
    placer->kernels->look_up(around, first, count, placer->table, pitch, (uint32_t)skipped_rows * pitch,
                             is_used);
    for (size_t i = 0; i < entries; i++)
        if (is_used[i]) note_members(around, placer->table + i, pitch);
}

/* Whether tables that each hold a band of a grid's rows cost less than nine sites for each sample. A site
 * in a table is several times as cheap, but bands overlap. */
static bool suits_bands(const bb_placer *placer, const bb_patch *patch, bb_site_range range) {
    const int64_t most_overlap = (int64_t)(2.0 * placer->world->bend_reach) + 4;
    return patch->is_grid && 2 * most_overlap * range.count_x <= BB_SITE_TABLE_SIZE &&
           range.count_x * range.count_z <= 16 * (int64_t)bb_patch_count(patch);
}

static bb_site_range sites_around_rows(const bb_placer *placer, const bb_patch *patch, uint32_t row,
                                       uint32_t height) {
    const bb_patch band = bb_patch_part(patch, 0, row, patch->width, height);
    return bb_sites_around(placer->world, bb_patch_area(&band));
}

static void surround_in_bands(bb_placer *placer, const bb_patch *patch, bb_site_range range,
                              bb_surroundings *around) {
    locate_samples(placer, patch, range, around);
    for (uint32_t row = 0, height; row < patch->height; row += height) {
        height = 1;
        while (row + height < patch->height &&
               bb_fits_table(sites_around_rows(placer, patch, row, height + 1)))
            height++;
        bb_choose_table(placer, sites_around_rows(placer, patch, row, height));
        surround_from_table(placer, row * patch->width, height * patch->width,
                            placer->known.first_z - range.first_z, around);
    }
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
            const int64_t position =
                fixed_position(place[axis], scale) +
                (int32_t)bb_get_integer(around->planes[BB_SITE_FRACTIONS + axis] + sample);
            const int64_t fraction = position & (FIXED_ONE - 1);
            bb_put_integer(around->planes[BB_SITE_FRACTIONS + axis] + sample, (uint32_t)fraction);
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
    bb_choose_site_blocks(placer, stale, stale_count, patch->reach);
    for (uint32_t k = 0; k < count; k++) {
        note_members(around, placer->blocks[k].rows, 1);
        for (size_t j = 0; j < 3; j++)
            bb_put_integer(around->planes[BB_SITE_ROWS + j] + first + k, placer->blocks[k].rows[j]);
    }
}

void bb_find_surroundings(bb_placer *placer, const bb_patch *patch, float **unused, bb_surroundings *around) {
    const uint32_t count = bb_patch_count(patch);
    memset(around->present, 0, sizeof around->present);
    for (size_t k = 0; k < BB_SURROUNDINGS_PLANES; k++) around->planes[k] = bb_take_plane(unused, patch);
    for (size_t axis = 0; axis < 2; axis++) {
        placer->noise->evaluate(&placer->world->bends[axis], patch, around->planes[BB_SITE_FRACTIONS + axis]);
        placer->kernels->fix_bends(around->planes[BB_SITE_FRACTIONS + axis], count);
    }
    const bb_site_range range = bb_sites_around(placer->world, bb_patch_area(patch));
    if (bb_know_sites(placer, range)) {
        locate_samples(placer, patch, placer->known, around);
        surround_from_table(placer, 0, count, 0, around);
    } else if (suits_bands(placer, patch, range)) {
        surround_in_bands(placer, patch, range, around);
    } else {
        for (uint32_t first = 0; first < count; first += BB_PATCH_MAX_POINTS)
            surround_from_blocks(placer, patch, first, BB_MIN(count - first, BB_PATCH_MAX_POINTS), around);
    }
    for (size_t k = 0; k < BB_SURROUNDINGS_PLANES; k++) bb_pad_plane(around->planes[k], count);
}

bool bb_find_present(const bb_world *world, const bb_surroundings *around, uint32_t *member) {
    for (uint32_t at = *member; at < world->member_count; at = (at | 31) + 1) {
        const uint32_t later = around->present[at / 32] >> at % 32;
        if (!later) continue;
        *member = at + trailing_zeros(later);
        return true;
    }
    return false;
}
