/* The geometry pass. */

#include "terrain/pipeline.h"

#include <string.h>

/* Fills the block's x, z and grid coordinates for samples that lie in rows of `pitch`. */
static void place_block(bb_fill *fill, const bb_tile *tile, uint32_t pitch, uint32_t first, uint32_t count) {
    float *x = fill->block.rows[BB_ROW_POSITION], *z = fill->block.rows[BB_ROW_POSITION + 2];
    float *i_row = fill->block.rows[BB_ROW_GRID_COORD], *j_row = fill->block.rows[BB_ROW_GRID_COORD + 1];
    uint32_t column = first % pitch, row = first / pitch;
    for (size_t done = 0; done < count; done += pitch - column, column = 0, row++) {
        const size_t run = BB_MIN(count - done, tile->patch.width - BB_MIN(column, tile->patch.width));
        if (run > 0 && fill->targets[BB_POSITIONS].data) {
            memcpy(x + done, tile->local_x + column, run * sizeof *x);
            if (tile->patch.is_grid) {
                const float row_z = tile->local_z[row];
                for (size_t i = 0; i < run; i++) z[done + i] = row_z;
            } else {
                memcpy(z + done, tile->local_z + column, run * sizeof *z);
            }
        }
        if (!fill->targets[BB_GRID_COORDS].data) continue;
        const uint32_t grid_j = tile->first_row + row;
        for (uint32_t i = 0, grid_i = tile->first_column + column; i < run; i++, grid_i++) {
            bb_put_integer(i_row + done + i, grid_i);
            bb_put_integer(j_row + done + i, grid_j);
        }
    }
}

static void write_geometry(bb_fill *fill, const bb_tile *tile, const bb_relief *relief) {
    const bb_target *targets = fill->targets;
    const uint32_t total = (tile->patch.height - 1) * relief->pitch + tile->patch.width;
    const float inverse_span = (float)(0.5 / fill->samples->normal_spacing);
    bb_placement placement = tile->placement;
    placement.pitch = relief->pitch;
    bb_block_row *rows = fill->block.rows;
    for (uint32_t first = 0; first < total; first += BB_BLOCK_LENGTH) {
        const uint32_t count = BB_MIN(total - first, BB_BLOCK_LENGTH);
        if (targets[BB_POSITIONS].data || targets[BB_GRID_COORDS].data)
            place_block(fill, tile, relief->pitch, first, count);
        if (targets[BB_POSITIONS].data)
            memcpy(rows[BB_ROW_POSITION + 1], relief->center + first, count * sizeof(float));
        if (targets[BB_HEIGHTS].data)
            memcpy(rows[BB_ROW_HEIGHT], relief->center + first, count * sizeof(float));
        if (targets[BB_WATER_DEPTHS].data)
            memcpy(rows[BB_ROW_WATER_DEPTH], relief->unused + first, count * sizeof(float));
        if (targets[BB_NORMALS].data) {
            const bb_height_ring *ring = &relief->ring;
            fill->kernels->planes->normals(
                &(bb_height_ring){ring->left + first, ring->right + first, ring->back + first,
                                  ring->front + first},
                inverse_span, count,
                (float *const[]){rows[BB_ROW_NORMAL], rows[BB_ROW_NORMAL + 1], rows[BB_ROW_NORMAL + 2]});
        }
        fill->kernels->streams->write(&fill->writers.geometry, &fill->block, first, count, &placement);
    }
}

void bb_fill_geometry(bb_fill *fill) {
    const bb_patch *patch = &fill->part->patch;
    const bb_relief *relief = &fill->relief;
    if (fill->targets[BB_WATER_DEPTHS].data) bb_evaluate_water_depths(&fill->sampler, patch, relief);
    if (fill->height_range)
        fill->kernels->planes->widen_range(relief->center, relief->pitch, patch->width, patch->height,
                                           fill->height_range);
    write_geometry(fill, fill->part, relief);
}
