/* Reading a host's tiles. */
#ifndef BB_IO_TEXTURES_BLOCK_TILES_H
#define BB_IO_TEXTURES_BLOCK_TILES_H

#include <biomeblend/io_blocks.h>

bb_result bb_check_tiles(const bb_texture_arrays *tiles, bb_error *error);

static inline const uint8_t *bb_tile_texels(const bb_texture_arrays *tiles, uint32_t tile) {
    return tiles->albedo_height + (size_t)4 * tiles->size * tiles->size * tile;
}

#endif
