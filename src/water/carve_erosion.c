/* Erosion between the region's vertices, by cubic interpolation: along x, and then along z. */
#include "water/carve_block.h"

/* Columns that are eroded together. */
enum { STRIP = 72 };

/* The four cells around a coordinate, and their Catmull-Rom weights. */
typedef struct taps {
    uint32_t cells[4];
    float weights[4];
} taps;

BB_INLINE taps taps_at(double cell, uint32_t count) {
    const uint32_t whole = (uint32_t)cell, last = count - 1;
    const float t = (float)(cell - whole), u = 1.0f - t;
    return (taps){
        {whole - (whole > 0), whole, BB_MIN(whole + 1, last), BB_MIN(whole + 2, last)},
        {-0.5f * t * u * u, u + t * u * (1.0f - 1.5f * t), t + t * u * (1.0f - 1.5f * u), -0.5f * t * t * u}};
}

BB_INLINE float weigh(const float weights[4], float a, float b, float c, float d) {
    return (weights[0] * a + weights[1] * b) + (weights[2] * c + weights[3] * d);
}

BB_INLINE float erosion_in_row(const bb_water *water, const taps *across, uint32_t z) {
    const float *row = water->erosion + (size_t)z * water->land.count_x;
    return weigh(across->weights, row[across->cells[0]], row[across->cells[1]], row[across->cells[2]],
                 row[across->cells[3]]);
}

/* The four rows of cells that the last row of samples used are kept. */
static void erode_strip(const bb_water *water, const bb_cell_axis *z_axis, const bb_carve_samples *grid,
                        const taps *across, size_t width, float *heights) {
    uint32_t kept_rows[4] = {BB_WATER_NONE, BB_WATER_NONE, BB_WATER_NONE, BB_WATER_NONE};
    float kept[4][STRIP];
    for (uint32_t j = 0; j < grid->height; j++) {
        const double cell = bb_cell_along(z_axis, grid->z[j]);
        if (cell < 0.0) continue;
        const taps down = taps_at(cell, z_axis->count);
        const float *rows[4];
        for (uint32_t k = 0; k < 4; k++) {
            const uint32_t row = down.cells[k];
            rows[k] = kept[row % 4];
            if (kept_rows[row % 4] == row) continue;
            kept_rows[row % 4] = row;
            for (size_t i = 0; i < width; i++) kept[row % 4][i] = erosion_in_row(water, &across[i], row);
        }
        for (size_t i = 0; i < width; i++)
            heights[j * grid->pitch + i] +=
                weigh(down.weights, rows[0][i], rows[1][i], rows[2][i], rows[3][i]);
    }
}

static void erode_grid(const bb_water *water, const bb_cell_axis *x, const bb_cell_axis *z,
                       const bb_carve_samples *grid, float *heights) {
    for (size_t first = 0, width; first < grid->width; first += BB_MAX(width, 1)) {
        taps across[STRIP];
        for (width = 0; width < STRIP && first + width < grid->width; width++) {
            const double cell = bb_cell_along(x, grid->x[first + width]);
            if (cell < 0.0) break;
            across[width] = taps_at(cell, x->count);
        }
        if (width > 0) erode_strip(water, z, grid, across, width, heights + first);
    }
}

static void erode_points(const bb_water *water, const bb_cell_axis *x, const bb_cell_axis *z,
                         const bb_carve_samples *points, float *heights) {
    for (size_t i = 0; i < points->width; i++) {
        const double cell_x = bb_cell_along(x, points->x[i]), cell_z = bb_cell_along(z, points->z[i]);
        if (cell_x < 0.0 || cell_z < 0.0) continue;
        const taps across = taps_at(cell_x, x->count), down = taps_at(cell_z, z->count);
        float rows[4];
        for (size_t k = 0; k < 4; k++) rows[k] = erosion_in_row(water, &across, down.cells[k]);
        heights[i] += weigh(down.weights, rows[0], rows[1], rows[2], rows[3]);
    }
}

void bb_add_erosion(const bb_water *water, const bb_cell_axis *x, const bb_cell_axis *z,
                    const bb_carve_samples *samples, float *heights) {
    (samples->is_grid ? erode_grid : erode_points)(water, x, z, samples, heights);
}
