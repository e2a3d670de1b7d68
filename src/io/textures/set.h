/* A texture set's storage. */
#ifndef BB_IO_TEXTURES_SET_H
#define BB_IO_TEXTURES_SET_H

#include "io/textures/srgb.h"

#include <biomeblend/io_textures.h>
#include <stdbool.h>

enum { BB_ALBEDO_HEIGHT, BB_NORMAL_ROUGHNESS };

typedef struct bb_set_layer {
    char *id, *path;
    bool is_built;
} bb_set_layer;

struct bb_texture_set {
    bb_allocator allocator;
    uint32_t size, mip_count, layer_count;
    uint32_t array_count; /* 2, or 1 for the tiles of an atlas. */
    uint8_t *arrays[2];
    bb_set_layer *layers;
    char *asset_root;
    bb_srgb srgb;
};

bb_result bb_check_texture_size(const char *name, uint32_t size, bb_error *error);

/* A set of unnamed layers whose pixels are not yet written. `allocator` is a host's, or NULL. */
bb_result bb_set_allocate(const bb_allocator *allocator, uint32_t size, uint32_t layer_count,
                          uint32_t array_count, bb_texture_set **set, bb_error *error);

/* Gives `made` to the caller if `result` is BB_OK, and destroys it if not. Returns `result`. */
bb_result bb_set_hand_over(bb_texture_set *made, bb_result result, bb_texture_set **set);

/* Stores copies. A NULL or empty text becomes NULL. */
bb_result bb_set_name_layer(bb_texture_set *set, uint32_t layer, const char *id, const char *path,
                            bb_error *error);

/* Refuses a null set, a layer that it lacks, and the tiles of an atlas. */
bb_result bb_set_check_buildable(const bb_texture_set *set, uint32_t layer, bb_error *error);

/* Refuses a set with a layer that is not built. */
bb_result bb_set_check_built(const bb_texture_set *set, bb_error *error);

static inline uint32_t bb_count_mips(uint32_t size) {
    uint32_t count = 1;
    while (size >>= 1) count++;
    return count;
}

/* Of one layer of one array. */
static inline size_t bb_level_bytes(uint32_t size, uint32_t level) {
    return (size_t)(size >> level) * (size >> level) * 4;
}

static inline uint8_t *bb_set_texels(const bb_texture_set *set, uint32_t array, uint32_t level,
                                     uint32_t layer) {
    size_t before = 0;
    for (uint32_t larger = 0; larger < level; larger++) before += bb_level_bytes(set->size, larger);
    return set->arrays[array] + before * set->layer_count + bb_level_bytes(set->size, level) * layer;
}

#endif
