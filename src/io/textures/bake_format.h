/* Bakes: a texture set as one KTX2 array texture. docs/textures.md describes the file. */
#ifndef BB_IO_TEXTURES_BAKE_FORMAT_H
#define BB_IO_TEXTURES_BAKE_FORMAT_H

#include "io/textures/set.h"

#define BAKE_VERSION "1"
#define VERSION_KEY "biomeblend.bake"
#define TEXTURES_KEY "biomeblend.textures"

enum { VK_FORMAT_R8G8B8A8_UNORM = 37, VK_FORMAT_R8G8B8A8_SRGB = 43 };

/* These two have the file's layout, which is little-endian like every machine that we build for. */
typedef struct ktx_header {
    uint8_t identifier[12];
    uint32_t format, type_size, width, height, depth, layer_count, face_count, level_count, supercompression;
    uint32_t descriptor_offset, descriptor_size, metadata_offset, metadata_size;
    uint64_t global_data_offset, global_data_size;
} ktx_header;

typedef struct ktx_level {
    uint64_t offset, size, uncompressed_size;
} ktx_level;

_Static_assert(sizeof(ktx_header) == 80 && sizeof(ktx_level) == 24, "the structs must match the file");

static const uint8_t ktx_identifier[12] = {0xab, 'K', 'T', 'X', ' ', '2', '0', 0xbb, '\r', '\n', 0x1a, '\n'};

/* Of one array. */
static inline size_t array_level_bytes(const bb_texture_set *set, uint32_t level) {
    return bb_level_bytes(set->size, level) * set->layer_count;
}

#endif
