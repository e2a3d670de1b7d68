#include "io/textures/builtin/builtin.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/textures/builtin/finish.h"
#include "io/textures/builtin/painters.h"
#include "io/textures/mips.h"
#include "io/textures/resample.h"

#include <string.h>

/* Outside these sizes a texture is painted at the nearer one and resampled. */
enum { SMALLEST_CANVAS = 256, LARGEST_CANVAS = 2048 };

/* Tints supply most of the hue, so the means are paler and greyer than the real materials. */
static const struct {
    const char *id;
    bb_painter *paint;
    bb_finish finish;
} recipes[] = {
    {"grass_1", bb_paint_clover_turf, {{0.24f, 0.225f, 0.115f}, 26, 16, 0.22f}},
    {"grass_2", bb_paint_meadow, {{0.265f, 0.245f, 0.125f}, 15, 13, 0.16f}},
    {"dry_grass_1", bb_paint_dry_grass, {{0.36f, 0.31f, 0.2f}, 14, 10, 0.18f}},
    {"rock_1", bb_paint_layered_rock, {{0.4f, 0.385f, 0.35f}, 60, 12, 0.65f}},
    {"rock_2", bb_paint_fractured_rock, {{0.39f, 0.395f, 0.375f}, 60, 10, 0.7f}},
    {"stone_1", bb_paint_paving, {{0.4f, 0.38f, 0.335f}, 32, 11, 0.75f}},
    {"sand_1", bb_paint_sand, {{0.52f, 0.46f, 0.39f}, 20, 8, 0.85f}},
    {"dirt_1", bb_paint_dirt, {{0.33f, 0.295f, 0.25f}, 70, 14, 1}},
    {"moss_1", bb_paint_moss, {{0.23f, 0.24f, 0.15f}, 55, 16, 0.7f}},
    {"snow_1", bb_paint_snow, {{0.82f, 0.85f, 0.89f}, 6, 3, 1}},
    {"seabed_1", bb_paint_seabed, {{0.4f, 0.36f, 0.28f}, 40, 10, 1}},
    {"gravel_1", bb_paint_gravel, {{0.25f, 0.235f, 0.215f}, 55, 14, 0.8f}},
};

const char *bb_builtin_texture_id(uint32_t index) {
    return index < BB_COUNT_OF(recipes) ? recipes[index].id : NULL;
}

static const char *recipe_id(const void *list, uint32_t index) { return (void)list, recipes[index].id; }

bb_result bb_find_builtin_texture(const char *id, uint32_t *index, bb_error *error) {
    for (*index = 0; *index < BB_COUNT_OF(recipes); ++*index)
        if (strcmp(id, recipes[*index].id) == 0) return BB_OK;
    bb_error_unknown(error, "built-in texture", id, recipe_id, NULL, BB_COUNT_OF(recipes));
    bb_error_prefix(error, "a texture has no path: ");
    return BB_ERROR_NOT_FOUND;
}

/* Two blocks, which start at `paint` and `height`. Either is NULL if memory runs out. At the default size
 * each is small enough for malloc to keep, which spares the next texture its page faults. */
static bb_canvas allocate_canvas(const bb_allocator *allocator, uint32_t size) {
    bb_canvas canvas = {
        .size = size, .count = (size_t)size * size, .texels_a_metre = (float)size / BB_CANVAS_METRES};
    /* The gap keeps the planes' texels out of each other's cache sets. */
    const size_t pitch = canvas.count + 144;
    canvas.paint = bb_allocate(allocator, canvas.count, sizeof *canvas.paint);
    canvas.height =
        bb_allocate(allocator, (1 + BB_CANVAS_FIELDS) * pitch + canvas.count / 4 + size, sizeof(float));
    if (!canvas.height) return canvas;
    for (size_t i = 0; i < BB_CANVAS_FIELDS; i++) canvas.fields[i] = canvas.height + (i + 1) * pitch;
    canvas.scratch = canvas.fields[BB_CANVAS_FIELDS - 1] + pitch;
    return canvas;
}

static void paint_layer(uint32_t index, const bb_canvas *canvas, bb_texture_set *set, uint32_t layer) {
    const uint32_t size = canvas->size;
    recipes[index].paint(canvas);

    /* The finish leaves the last two fields alone, and a float is as large as a texel. */
    uint8_t *texels[2];
    for (uint32_t array = 0; array < 2; array++)
        texels[array] =
            size == set->size ? bb_set_texels(set, array, 0, layer) : (uint8_t *)canvas->fields[2 + array];
    bb_finish_canvas(canvas, &recipes[index].finish, &set->srgb, texels[0], texels[1]);
    for (uint32_t array = 0; array < 2 && size != set->size; array++)
        bb_resample(
            &(bb_image){.pixels = texels[array], .width = size, .height = size, .channels = 4, .bits = 8},
            array == BB_ALBEDO_HEIGHT ? &set->srgb : NULL, set->size, canvas->scratch,
            bb_set_texels(set, array, 0, layer));
    bb_finish_layer(set, layer);
}

bb_result bb_build_builtin_texture(uint32_t index, bb_texture_set *set, uint32_t layer, bb_error *error) {
    const uint32_t size = BB_MIN(BB_MAX(set->size, (uint32_t)SMALLEST_CANVAS), (uint32_t)LARGEST_CANVAS);
    const bb_canvas canvas = allocate_canvas(&set->allocator, size);
    const bool has_memory = canvas.paint && canvas.height;
    if (has_memory) paint_layer(index, &canvas, set, layer);
    bb_release(&set->allocator, canvas.paint);
    bb_release(&set->allocator, canvas.height);
    return has_memory ? BB_OK : BB_OUT_OF_MEMORY(error);
}
