/* Dense weights: one for each material of the host's palette. */
#include "terrain/pipeline.h"

#include <string.h>

void bb_clear_palette_weights(const bb_fill *fill, const bb_tile *tile) {
    const bb_target *target = &fill->targets[BB_PALETTE_WEIGHTS];
    const size_t size = (size_t)bb_format_size(target->format) * target->components;
    for (size_t j = 0; j < tile->patch.height; j++) {
        uint8_t *row = target->data +
                       (tile->placement.first_element + j * tile->placement.element_pitch) * target->stride;
        for (size_t i = 0; i < tile->patch.width; i++) memset(row + i * target->stride, 0, size);
    }
}

void bb_write_palette_weights(bb_fill *fill, const bb_tile *tile, uint32_t material, const float *weights,
                              float *total) {
    bb_target column = fill->targets[BB_PALETTE_WEIGHTS];
    uint32_t place = 0;
    while (place < column.components && fill->request->palette[place] != material) place++;
    if (place == column.components) return;

    const uint32_t format = column.format;
    const bool is_integer = format == BB_FORMAT_UNORM8 || format == BB_FORMAT_UNORM16;
    column.data += (size_t)place * bb_format_size(format);
    column.components = 1;
    if (is_integer) column.format = format == BB_FORMAT_UNORM8 ? BB_FORMAT_UINT8 : BB_FORMAT_UINT16;
    bb_writer writer = {0};
    bb_writer_add(&writer, &column, 0, is_integer ? BB_CONTENT_INTEGER : BB_CONTENT_REAL);
    for (uint32_t first = 0, samples = bb_patch_count(&tile->patch); first < samples;
         first += BB_BLOCK_LENGTH) {
        const uint32_t count = BB_MIN(samples - first, BB_BLOCK_LENGTH);
        if (is_integer)
            fill->kernels->planes->quantise(weights + first, total + first, (float)bb_format_max(format),
                                            count, fill->block.rows[0]);
        else
            memcpy(fill->block.rows[0], weights + first, count * sizeof *weights);
        fill->kernels->streams->write(&writer, &fill->block, first, count, &tile->placement);
    }
}
