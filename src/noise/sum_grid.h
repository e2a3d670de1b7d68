/* Summing gradient octaves over a grid, where they separate. A strip is one vector of columns. It
 * hashes only on entering another lattice row, and each row of samples then costs eight operations. */
#ifndef BB_NOISE_SUM_GRID_H
#define BB_NOISE_SUM_GRID_H

#include "noise/lattice.h"
#include "noise/shape.h"

/* Strips that go down the grid together, sharing the rows' scalars and branches. */
#define STRIP_GROUP (VECTOR_REGISTERS / 8)
/* Up to this many columns past the last whole strip are summed with their vectors along z. */
#define MAX_SPARE_COLUMNS (LANES / 4)

/* The axis of each of a patch's rows or columns. */
typedef struct axis_table {
    _Alignas(64) float window[2][BB_PATCH_MAX_SIDE];
    float ramp[2][BB_PATCH_MAX_SIDE];
    uint32_t hash[BB_PATCH_MAX_SIDE + 1];
} axis_table;

BB_INLINE void store_axis(axis_table *table, uint32_t index, axis value) {
    vi_store(table->hash + index, value.hash);
    BB_UNROLL for (int side = 0; side < 2; side++) {
        vf_store(table->window[side] + index, value.window[side]);
        vf_store(table->ramp[side] + index, value.ramp[side]);
    }
}

BB_INLINE axis load_axis(const axis_table *table, size_t index) {
    return (axis){vi_load(table->hash + index),
                  {vf_load(table->window[0] + index), vf_load(table->window[1] + index)},
                  {vf_load(table->ramp[0] + index), vf_load(table->ramp[1] + index)}};
}

BB_INLINE axis splat_axis(const axis_table *table, size_t index) {
    return (axis){vi_splat(table->hash[index]),
                  {vf_splat(table->window[0][index]), vf_splat(table->window[1][index])},
                  {vf_splat(table->ramp[0][index]), vf_splat(table->ramp[1][index])}};
}

BB_INLINE void accumulate(float *sum, vf value, bool first) {
    vf_store(sum, first ? value : vf_add(vf_load(sum), value));
}

typedef struct grid_sums {
    axis_table columns, rows;
    _Alignas(64) float spare[BB_MAX(MAX_SPARE_COLUMNS, 1)][BB_PATCH_MAX_SIDE];
    float *strips;
    size_t pitch;
    uint32_t strip_width, spare_count, height;
} grid_sums;

BB_INLINE void blend_strip_rows(const grid_sums *grid, uint32_t column, uint32_t strips, uint32_t row_hash,
                                lattice_row *rows, bool folded) {
    BB_UNROLL for (uint32_t s = 0; s < strips; s++) {
        const axis x = load_axis(&grid->columns, column + s * LANES);
        rows[s] = blend_row(&x, vi_splat(row_hash), folded);
    }
}

BB_INLINE void sum_strips(const grid_sums *grid, uint32_t column, uint32_t strips, bool first, bool folded) {
    const uint32_t *hashes = grid->rows.hash;
    const size_t pitch = grid->pitch, height = grid->height;
    float *sums = grid->strips + column;
    lattice_row lower[STRIP_GROUP], upper[STRIP_GROUP];
    uint32_t hash = hashes[0];
    blend_strip_rows(grid, column, strips, hash, lower, folded);
    for (size_t j = 0;;) {
        blend_strip_rows(grid, column, strips, hash + BB_LATTICE_STEP_Z, upper, folded);
        do {
            const axis z = splat_axis(&grid->rows, j);
            BB_UNROLL for (uint32_t s = 0; s < strips; s++)
                accumulate(sums + (size_t)s * LANES, blend_rows(lower[s], upper[s], &z, folded), first);
            sums += pitch;
        } while (hashes[++j] == hash);
        if (j == height) return;
        if (hashes[j] == hash + BB_LATTICE_STEP_Z) {
            BB_UNROLL for (uint32_t s = 0; s < strips; s++) lower[s] = upper[s];
        } else {
            blend_strip_rows(grid, column, strips, hashes[j], lower, folded);
        }
        hash = hashes[j];
    }
}

BB_INLINE void sum_grid_octave(grid_sums *grid, bool first, bool folded) {
    uint32_t column = 0;
    for (; column + (STRIP_GROUP - 1) * LANES < grid->strip_width; column += STRIP_GROUP * LANES)
        sum_strips(grid, column, STRIP_GROUP, first, folded);
    if (STRIP_GROUP > 2 && column + LANES < grid->strip_width) {
        sum_strips(grid, column, 2, first, folded);
        column += 2 * LANES;
    }
    if (column < grid->strip_width) sum_strips(grid, column, 1, first, folded);

    for (uint32_t i = 0; i < grid->spare_count; i++) {
        const axis x = splat_axis(&grid->columns, grid->strip_width + i);
        for (uint32_t j = 0; j < grid->height; j += LANES) {
            const axis z = load_axis(&grid->rows, j);
            accumulate(grid->spare[i] + j, gradient_octave(&x, &z, folded), first);
        }
    }
}

/* Two short loops overlap better in the CPU than one long one. The first leaves each place in the table. */
BB_INLINE void place_axis(axis_table *table, const double *places, uint32_t count, double frequency,
                          double origin, bool far) {
    for (uint32_t i = 0; i < count; i += LANES) {
        const lattice_place place = place_on_lattice(vd_load(places + i), frequency, origin, far);
        vi_store(table->hash + i, place.cell);
        vf_store(table->ramp[0] + i, place.one_and_part);
    }
}

BB_INLINE lattice_place load_place(const axis_table *table, size_t index) {
    return (lattice_place){vi_load(table->hash + index), vf_load(table->ramp[0] + index)};
}

BB_INLINE void tabulate_axes(grid_sums *grid, bb_octave octave, bb_patch patch, bool far, bool folded) {
    place_axis(&grid->rows, patch.z, patch.height, octave.frequency, octave.origin_z, far);
    place_axis(&grid->columns, patch.x, patch.width, octave.frequency, octave.origin_x, far);
    for (uint32_t j = 0; j < patch.height; j += LANES)
        store_axis(&grid->rows, j, axis_z(splat_octave(&octave), load_place(&grid->rows, j), folded));
    for (uint32_t i = 0; i < patch.width; i += LANES)
        store_axis(&grid->columns, i, axis_x(load_place(&grid->columns, i), folded));
    /* Ends the last run of rows that share a lattice row. */
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a patch has at least one row. */
    grid->rows.hash[patch.height] = ~grid->rows.hash[patch.height - 1];
}

BB_INLINE void sum_grid_octaves(grid_sums *grid, const bb_octave_set *set, const bb_patch *patch,
                                bool folded) {
    for (uint32_t i = set->first; i < set->end; i++) {
        const bb_octave octave = bb_octave_at(set->table, i);
        if (is_far(&octave, patch->reach))
            tabulate_axes(grid, octave, *patch, true, folded);
        else
            tabulate_axes(grid, octave, *patch, false, folded);
        if (i == set->first)
            sum_grid_octave(grid, true, folded);
        else
            sum_grid_octave(grid, false, folded);
    }
}

/* Sums in rows of whole vectors, which shaping then closes up into a plane. */
static BB_NOINLINE void evaluate_grid(const bb_octave_set *set, const bb_patch *patch, float *out) {
    const uint32_t width = patch->width, height = patch->height;
    grid_sums grid;
    grid.spare_count = width % LANES <= MAX_SPARE_COLUMNS ? width % LANES : 0;
    grid.strip_width = width - grid.spare_count;
    grid.height = height;
    grid.pitch = BB_ROUND_UP(width, LANES);
    grid.strips = out;
    if (set->basis == BB_BASIS_FOLDED)
        sum_grid_octaves(&grid, set, patch, true);
    else
        sum_grid_octaves(&grid, set, patch, false);

    limit_rows(set->shape, &(shape_rows){out, grid.pitch, width, grid.strip_width, height});
    for (uint32_t i = 0; i < grid.spare_count; i++) {
        limit_rows(set->shape, &(shape_rows){grid.spare[i], 0, 0, height, 1});
        for (size_t j = 0; j < height; j++) out[j * width + grid.strip_width + i] = grid.spare[i][j];
    }
    for (uint32_t i = width * height; i % LANES != 0; i++) out[i] = 0.0f;
}

#endif
