/* The files of a tile: their order, names and contents. */
#include "base/error.h"
#include "io/bytes.h"
#include "io/export/map_plan.h"
#include "io/export/png.h"

#include <stdio.h>
#include <string.h>

/* The slowest to compress come first, so that jobs end together. */
static const uint32_t kinds[] = {BB_MAPS_PREVIEW, BB_MAPS_TINT,  BB_MAPS_SPLAT,
                                 BB_MAPS_HEIGHT,  BB_MAPS_MASKS, BB_MAPS_RAW};

static uint32_t count_of_kind(const bb_map_plan *plan, uint32_t kind) {
    if (!(plan->desc.kinds & kind)) return 0;
    return kind == BB_MAPS_MASKS   ? plan->channel_count
           : kind == BB_MAPS_SPLAT ? (plan->channel_count + 3) / 4
                                   : 1;
}

uint32_t bb_count_map_files(const bb_map_plan *plan) {
    uint32_t count = 0;
    for (size_t i = 0; i < BB_COUNT_OF(kinds); i++) count += count_of_kind(plan, kinds[i]);
    return count;
}

bb_map_file bb_get_map_file(const bb_map_plan *plan, uint32_t index) {
    size_t i = 0;
    while (i + 1 < BB_COUNT_OF(kinds) && index >= count_of_kind(plan, kinds[i]))
        index -= count_of_kind(plan, kinds[i++]);
    return (bb_map_file){kinds[i], index};
}

/* The pattern that Unreal's tiled import looks for. */
bb_map_name bb_tile_suffix(const bb_map_tile *tile) {
    bb_map_name suffix = {""};
    if (tile->plan->columns * tile->plan->rows > 1)
        (void)snprintf(suffix.text, sizeof suffix.text, "_x%lu_y%lu", (unsigned long)tile->column,
                       (unsigned long)tile->row);
    return suffix;
}

/* Ids are users' text. The channel's number keeps names apart, whatever this makes of the rest. */
static void keep_plain(char *text) {
    for (; *text; text++)
        if (!strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", *text)) *text = '-';
}

bb_map_name bb_name_map_file(const bb_map_plan *plan, bb_map_file file, const char *suffix) {
    char stem[96] = "height";
    if (file.kind == BB_MAPS_TINT) (void)snprintf(stem, sizeof stem, "tint");
    if (file.kind == BB_MAPS_PREVIEW) (void)snprintf(stem, sizeof stem, "preview");
    if (file.kind == BB_MAPS_SPLAT) (void)snprintf(stem, sizeof stem, "splat_%lu", (unsigned long)file.index);
    if (file.kind == BB_MAPS_MASKS) {
        const bb_material material = bb_channel_material(plan, file.index);
        (void)snprintf(stem, sizeof stem, "mask_%02lu_%.32s_%.32s", (unsigned long)file.index,
                       material.owner_id, material.texture_id);
        keep_plain(stem);
    }
    bb_map_name name;
    (void)snprintf(name.text, sizeof name.text, "%s%.24s.%s", stem, suffix,
                   file.kind == BB_MAPS_RAW ? "raw" : "png");
    return name;
}

typedef struct map_rows {
    bb_map_tile *tile;
    bb_map_file file;
} map_rows;

static const uint8_t *weight_row(const bb_map_tile *tile, uint32_t channel, uint32_t y) {
    return tile->weights + ((size_t)channel * tile->grid.count_z + y) * tile->grid.count_x;
}

static const uint8_t *splat_row(const bb_map_tile *tile, uint32_t splat, uint32_t y, uint8_t *buffer) {
    const size_t width = tile->grid.count_x;
    memset(buffer, 0, width * 4);
    for (uint32_t c = 0; c < 4 && splat * 4 + c < tile->plan->channel_count; c++) {
        const uint8_t *weights = weight_row(tile, splat * 4 + c, y);
        for (size_t x = 0; x < width; x++) buffer[x * 4 + c] = weights[x];
    }
    return buffer;
}

static const uint8_t *map_row(const void *source, uint32_t y, uint8_t *buffer) {
    const map_rows *rows = source;
    bb_map_tile *tile = rows->tile;
    if (y % BB_BAND_ROWS == 0 && !bb_finish_band(tile)) return NULL;
    const size_t first = (size_t)y * tile->grid.count_x;
    switch (rows->file.kind) {
    case BB_MAPS_SPLAT: return splat_row(tile, rows->file.index, y, buffer);
    case BB_MAPS_MASKS: return weight_row(tile, rows->file.index, y);
    case BB_MAPS_TINT: return tile->tints + first * 3;
    case BB_MAPS_PREVIEW: return tile->preview + first * 3;
    default: return (const uint8_t *)(tile->heights + first);
    }
}

bb_result bb_encode_map_file(bb_map_tile *tile, bb_map_file file, bb_bytes *bytes, bb_error *error) {
    const bb_allocator *allocator = &tile->plan->desc.allocator;
    bb_image shape = {.width = tile->grid.count_x, .height = tile->grid.count_z, .channels = 1, .bits = 8};
    if (file.kind == BB_MAPS_RAW) {
        BB_TRY(bb_bytes_create(allocator, (uint64_t)shape.width * shape.height * 2, bytes, error));
        memcpy(bytes->data, tile->heights, (size_t)bytes->size);
        return BB_OK;
    }
    if (file.kind == BB_MAPS_HEIGHT) shape.bits = 16;
    if (file.kind == BB_MAPS_SPLAT) shape.channels = 4;
    if (file.kind & (BB_MAPS_TINT | BB_MAPS_PREVIEW)) shape.channels = 3;
    return bb_encode_png_rows(&shape, map_row, &(map_rows){tile, file}, allocator, bytes, error);
}
