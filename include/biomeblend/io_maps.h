/* Terrain as the images that engines' terrain importers take. docs/file-formats.md describes the files. */
#ifndef BIOMEBLEND_IO_MAPS_H
#define BIOMEBLEND_IO_MAPS_H

#include <biomeblend/io_base.h>
#include <biomeblend/io_textures.h>
#include <biomeblend/samples.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The format of the manifest. */
#define BB_MAPS_VERSION 1
/* The most tiles that an area may have. */
#define BB_MAX_MAP_TILES 65536

/* Stores the values as they are: 16 bits stay 16, and a fourth channel does not scale the others.
 * `allocator` may be NULL. Threads: any. */
BB_API bb_result bb_encode_png(const bb_image *image, const bb_allocator *allocator, bb_bytes *png,
                               bb_error *error);

/* The same to a file. Threads: any. */
BB_API bb_result bb_save_png(const bb_image *image, const char *path, bb_error *error);

/* The kinds of map. */
enum {
    BB_MAPS_HEIGHT = 1,   /* 16-bit grey PNG. */
    BB_MAPS_RAW = 2,      /* The same values, little-endian and without a header. */
    BB_MAPS_SPLAT = 4,    /* RGBA PNGs, each with the weights of four materials. */
    BB_MAPS_MASKS = 8,    /* A grey PNG for each material, with the same weights. */
    BB_MAPS_TINT = 16,    /* sRGB PNG. */
    BB_MAPS_PREVIEW = 32, /* sRGB PNG, shaded. */
    BB_MAPS_WATER = 64    /* 16-bit grey PNG: the depth of water, in the units of the heights. */
};

typedef struct bb_maps_desc {
    bb_grid grid;           /* One pixel a vertex, and at least 2 a side. It may hold any number in all. */
    bb_allocator allocator; /* Default: malloc and free. Jobs call it too. */
    bb_jobs jobs;           /* Default: everything runs on the calling thread. */
    /* Optional: the registry's textures at any size. Their mean colours go into the preview. */
    const bb_texture_arrays *textures;
    bb_progress_callback *progress; /* Optional. Jobs call it, perhaps at the same time. */
    void *progress_user;
    void *reserved_pointer;
    uint32_t kinds; /* BB_MAPS_* bits. Default: all, but BB_MAPS_WATER only with rivers attached. */
    /* The most vertices a side in one image, 2 to BB_MAX_IMAGE_SIZE. A larger area goes out as tiles that
     * share their edges. Default: 4097, or a smaller 2^n + 1 if its images would pass 1 GiB unpacked. */
    uint32_t tile_size;
    uint32_t part;       /* Write only the tiles whose number leaves this remainder... */
    uint32_t part_count; /* ...when divided by this. Default 1. The manifest lists every part's tiles. */
    uint32_t reserved[16];
} bb_maps_desc;

/* Takes a file, whose name is plain ASCII without a folder. Any result but BB_OK ends the export. */
typedef bb_result bb_file_sink(void *user, const char *name, const void *data, uint64_t size,
                               bb_error *error);

/* Hands each file to `sink` on the calling thread, manifest.json last. Memory grows with a tile, not with
 * the area. A pixel depends only on the context, the step and its vertex, so separate exports join.
 * Threads: shared. */
BB_API bb_result bb_export_maps(const bb_context *context, const bb_maps_desc *desc, bb_file_sink *sink,
                                void *user, bb_error *error);

/* The same through a bb_folder. Threads: shared. */
BB_API bb_result bb_save_maps(const bb_context *context, const bb_maps_desc *desc, const char *folder,
                              bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
