/* Tiles for blocks, and block worlds as binary glTF: part of biomeblend::io. docs/voxels.md is the guide. */
#ifndef BIOMEBLEND_IO_BLOCKS_H
#define BIOMEBLEND_IO_BLOCKS_H

#include <biomeblend/block_fill.h>
#include <biomeblend/block_mesh.h>
#include <biomeblend/io_textures.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The generated atlas has this many tiles a side, each of as many pixels a side. */
#define BB_BLOCK_ATLAS_TILES 16
#define BB_BLOCK_ATLAS_BYTES (256 * 256 * 4)

/* Paints the built-in blocks' tiles as 8-bit sRGB and opacity, top row first. Other cells are clear.
 * `pixels` has room for `capacity` bytes. Threads: any. */
BB_API bb_result bb_paint_block_atlas(uint8_t *pixels, uint64_t capacity, bb_error *error);

/* Cuts an atlas file into tiles as bb_cut_atlas does, or for a NULL `path` the generated atlas, for which
 * only the allocator of `desc` is read. A NULL `desc` means tiles of 16 pixels. Threads: any. */
BB_API bb_result bb_load_block_tiles(const char *path, const bb_atlas_desc *desc, bb_texture_set **tiles,
                                     bb_error *error);

/* Takes the tint off every registered face whose tile has a colour of its own, so that only grey tiles
 * take the biome's. Threads: exclusive. */
BB_API bb_result bb_untint_colored_tiles(bb_context *context, const bb_texture_arrays *tiles,
                                         bb_error *error);

/* Gives registered blocks other tiles, from a list such as "stone=7,grass=0/1/2": a block's name, and one
 * tile or those of its top, sides and bottom. Threads: exclusive. */
BB_API bb_result bb_assign_block_tiles(bb_context *context, const char *list, bb_error *error);

/* The most columns along a side of an export. */
#define BB_MAX_EXPORT_BLOCKS 8192

typedef struct bb_block_export {
    /* The columns, each side from 1 to BB_MAX_EXPORT_BLOCKS. Its step is the size of a block. */
    bb_grid columns;
    bb_cave_def caves;
    const bb_texture_arrays *tiles; /* Required. Those that the blocks use go into the file. */
    void *reserved_pointer;
    uint32_t depth;  /* Blocks below the lowest surface to which caves are followed, 0 to 4096. */
    uint32_t mesher; /* BB_MESHER_*. */
    uint32_t flags;  /* BB_MESH_OCCLUSION or 0. */
    uint32_t reserved[15];
} bb_block_export;

/* Fills and meshes the columns from top to bottom, and writes them with a material for each tile of each
 * block. The format holds at most 4 GiB. `allocator` may be NULL. Threads: shared. */
BB_API bb_result bb_encode_blocks_glb(const bb_context *context, const bb_block_export *desc,
                                      const bb_allocator *allocator, bb_bytes *glb, bb_error *error);

/* The same to a file. Threads: shared. */
BB_API bb_result bb_save_blocks_glb(const bb_context *context, const bb_block_export *desc, const char *path,
                                    bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
