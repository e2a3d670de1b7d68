/* The files of a tile: their order, names and contents. */
#include "base/error.h"
#include "io/bytes.h"
#include "io/export/map_plan.h"

#include <stdio.h>
#include <string.h>

/* The slowest to compress come first, so that jobs end together. */
static const uint32_t kinds[] = {BB_MAPS_PREVIEW, BB_MAPS_TINT,  BB_MAPS_SPLAT, BB_MAPS_HEIGHT,
                                 BB_MAPS_WATER,   BB_MAPS_MASKS, BB_MAPS_RAW};

static uint32_t count_of_kind(const bb_map_plan *plan, uint32_t kind) {
    if (!(plan->desc.kinds & kind)) return 0;
    return kind == BB_MAPS_MASKS ? plan->channel_count : kind == BB_MAPS_SPLAT ? plan->splat_count : 1;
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
    if (file.kind == BB_MAPS_WATER) (void)snprintf(stem, sizeof stem, "water");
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

static bb_png_rows rows_of(const bb_map_stripe *stripe, bb_map_file file) {
    const size_t splat_size = (size_t)stripe->tile->grid.count_x * stripe->rows * 4;
    switch (file.kind) {
    case BB_MAPS_SPLAT: return (bb_png_rows){stripe->splats + file.index * splat_size, stripe->rows, 1};
    case BB_MAPS_MASKS:
        return (bb_png_rows){stripe->splats + file.index / 4 * splat_size + file.index % 4, stripe->rows, 4};
    case BB_MAPS_TINT: return (bb_png_rows){stripe->tints, stripe->rows, 1};
    case BB_MAPS_PREVIEW: return (bb_png_rows){stripe->preview, stripe->rows, 1};
    case BB_MAPS_WATER: return (bb_png_rows){(const uint8_t *)stripe->water, stripe->rows, 2};
    default: return (bb_png_rows){(const uint8_t *)stripe->heights, stripe->rows, 2};
    }
}

bb_result bb_add_stripe(const bb_map_stripe *stripe, bb_map_file file, bb_map_output *output,
                        bb_error *error) {
    const bb_allocator *allocator = &stripe->tile->plan->desc.allocator;
    const bb_image shape = {.width = stripe->tile->grid.count_x,
                            .height = stripe->tile->grid.count_z,
                            .channels = file.kind == BB_MAPS_SPLAT                     ? 4
                                        : file.kind & (BB_MAPS_TINT | BB_MAPS_PREVIEW) ? 3
                                                                                       : 1,
                            .bits = file.kind & (BB_MAPS_HEIGHT | BB_MAPS_WATER) ? 16 : 8};
    if (file.kind == BB_MAPS_RAW) {
        const size_t row_size = shape.width * sizeof *stripe->heights;
        if (stripe->top == 0)
            BB_TRY(bb_bytes_create(allocator, (uint64_t)row_size * shape.height, &output->bytes, error));
        memcpy(output->bytes.data + stripe->top * row_size, stripe->heights, stripe->rows * row_size);
        return BB_OK;
    }
    if (stripe->top == 0) BB_TRY(bb_png_begin(&shape, allocator, &output->png, error));
    BB_TRY(bb_png_add_rows(output->png, rows_of(stripe, file), &output->bytes, error));
    if (!output->bytes.data) return BB_OK;
    /* The next job can then use its memory. */
    bb_png_destroy(output->png);
    output->png = NULL;
    return BB_OK;
}
