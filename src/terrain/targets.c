#include "terrain/targets.h"

#include "base/error.h"

#include <biomeblend/fill.h>

#define REAL (BB_FORMAT_BIT(BB_FORMAT_FLOAT) | BB_FORMAT_BIT(BB_FORMAT_HALF))
#define UNORM (BB_FORMAT_BIT(BB_FORMAT_UNORM8) | BB_FORMAT_BIT(BB_FORMAT_UNORM16))
#define SNORM (BB_FORMAT_BIT(BB_FORMAT_SNORM8) | BB_FORMAT_BIT(BB_FORMAT_SNORM16))
#define UINT                                                                                                 \
    (BB_FORMAT_BIT(BB_FORMAT_UINT8) | BB_FORMAT_BIT(BB_FORMAT_UINT16) | BB_FORMAT_BIT(BB_FORMAT_UINT32))
#define INDEX (UINT | BB_FORMAT_BIT(BB_FORMAT_FLOAT))

#define STREAM(member, components, default_format, formats, row, content)                                    \
    {                                                                                                        \
        offsetof(bb_streams, member), {#member, components, BB_FORMAT_##default_format, formats}, row,       \
            BB_CONTENT_##content                                                                             \
    }

static const struct {
    size_t offset;
    bb_stream_kind kind;
    uint32_t row;
    bb_content content;
} layout[BB_TARGET_COUNT] = {
    [BB_POSITIONS] = STREAM(positions, 3, FLOAT, REAL, BB_ROW_POSITION, REAL),
    [BB_HEIGHTS] = STREAM(heights, 1, FLOAT, REAL | UNORM, BB_ROW_HEIGHT, RANGED),
    [BB_NORMALS] = STREAM(normals, 3, FLOAT, REAL | SNORM, BB_ROW_NORMAL, REAL),
    [BB_WEIGHTS] = STREAM(weights, 4, FLOAT, REAL | UNORM, BB_ROW_WEIGHT, WEIGHTS),
    [BB_TEXTURES] = STREAM(texture_indices, 4, UINT8, INDEX, BB_ROW_TEXTURE, INTEGER),
    [BB_MATERIALS] = STREAM(material_indices, 4, UINT8, INDEX, BB_ROW_MATERIAL, INTEGER),
    [BB_TINTS] = STREAM(tints, 3, FLOAT, REAL | UNORM, BB_ROW_TINT, REAL),
    [BB_GRID_COORDS] = STREAM(grid_coords, 2, UINT16, UINT, BB_ROW_GRID_COORD, INTEGER),
    [BB_WATER_DEPTHS] = STREAM(water_depths, 1, FLOAT, REAL, BB_ROW_WATER_DEPTH, REAL),
    [BB_BIOME_INDICES] = STREAM(biome_indices, 4, UINT8, INDEX, BB_ROW_MATERIAL, INTEGER),
    [BB_BIOME_SHARES] = STREAM(biome_shares, 4, FLOAT, REAL | UNORM, BB_ROW_WEIGHT, WEIGHTS),
    [BB_PALETTE_WEIGHTS] = STREAM(palette_weights, 0, FLOAT, REAL | UNORM, 0, REAL),
};

bb_result bb_get_height_range(const bb_context *context, float *lowest, float *highest, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(lowest, error);
    BB_REQUIRE(highest, error);
    float range[2];
    bb_state_height_range(context->state, range);
    *lowest = range[0];
    *highest = range[1];
    return BB_OK;
}

/* The test is on what the terrain can give anywhere, so a format that works once works for every chunk. */
static bb_result check_formats_hold(const bb_request *request, const bb_samples *samples, bb_error *error) {
    float heights[2];
    bb_state_height_range(request->state, heights);
    const bb_world *world = request->state->world;
    const bb_area *local = &samples->local_area;
    const double height = BB_MAX(-heights[0], heights[1]);
    const double offset = BB_MAX(BB_MAX(-local->min_x, local->max_x), BB_MAX(-local->min_z, local->max_z));
    bb_index_limits limits = request->state->index_limits;
    if (request->zone) bb_widen_index_limits(&limits, request->zone);
    const double largest[BB_TARGET_COUNT] = {
        [BB_POSITIONS] = BB_MAX(height, offset),
        [BB_HEIGHTS] = height,
        [BB_TEXTURES] = limits.texture,
        [BB_MATERIALS] = limits.material,
        [BB_BIOME_INDICES] = limits.biome,
        [BB_WATER_DEPTHS] = (double)BB_MAX(heights[1], world ? world->source.sea_level : 0.0f) - heights[0],
        [BB_GRID_COORDS] =
            samples->is_grid ? BB_MAX(samples->grid.count_x, samples->grid.count_z) - 1.0 : 0.0};
    for (size_t i = 0; i < BB_TARGET_COUNT; i++)
        if (request->targets.of[i].data)
            BB_TRY(bb_check_target_holds(&request->targets.of[i], layout[i].kind.name, largest[i], error));
    return BB_OK;
}

static bb_result check_palette(const bb_context *context, const bb_streams *streams, bb_error *error) {
    uint32_t seen[BB_MAX_DEFINITIONS * BB_LAYER_COUNT / 32] = {0};
    BB_TRY(bb_check_range("palette_count", streams->palette_count, 1, BB_MAX_DEFINITIONS * BB_LAYER_COUNT,
                          error));
    if (!streams->palette) return BB_FAIL(error, BB_ERROR_INVALID, "palette is null");
    for (uint32_t i = 0; i < streams->palette_count; i++) {
        const uint32_t material = streams->palette[i];
        BB_TRY_IN(bb_check_index("material", material, bb_get_material_count(context), error), error,
                  "palette[%lu]: ", (unsigned long)i);
        if (seen[material / 32] >> material % 32 & 1)
            return BB_FAIL(error, BB_ERROR_INVALID, "palette[%lu] repeats material %lu", (unsigned long)i,
                           (unsigned long)material);
        seen[material / 32] |= 1u << material % 32;
    }
    return BB_OK;
}

/* A range that followed every stamp would change the heights of chunks that the stamp does not reach. */
static bb_result resolve_height_range(const bb_state *state, const bb_streams *streams, bb_target *heights,
                                      bb_error *error) {
    if (heights->format != BB_FORMAT_UNORM8 && heights->format != BB_FORMAT_UNORM16) return BB_OK;
    const bool is_given = streams->lowest_height != 0.0f || streams->highest_height != 0.0f;
    heights->low = is_given ? streams->lowest_height : state->biome_heights[0];
    heights->high = is_given ? streams->highest_height : state->biome_heights[1];
    BB_TRY(bb_check_coordinate("lowest_height", heights->low, error));
    BB_TRY(bb_check_coordinate("highest_height", heights->high, error));
    float needed[2];
    bb_state_height_range(state, needed);
    if (heights->low <= needed[0] && heights->high >= needed[1]) return BB_OK;
    return BB_FAIL(
        error, BB_ERROR_TOO_SMALL,
        "heights can reach %.9g to %.9g; set lowest_height and highest_height to a range that holds that",
        needed[0], needed[1]);
}

static bb_result check_apart(const bb_target *targets, uint64_t count, bb_error *error) {
    for (size_t i = 1; count > 0 && i < BB_TARGET_COUNT; i++)
        for (size_t j = 0; targets[i].data && j < i; j++)
            if (targets[j].data && bb_targets_collide(&targets[i], &targets[j], count))
                return BB_FAIL(
                    error, BB_ERROR_INVALID,
                    "%s overlaps %s; interleaved streams each need the vertex's size as their stride",
                    layout[i].kind.name, layout[j].kind.name);
    return BB_OK;
}

bb_result bb_check_request(const bb_context *context, const bb_samples *samples, const bb_streams *streams,
                           bb_request *request, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_TRY(BB_CHECK_RESERVED(streams, "out", error));
    BB_TRY(bb_check_zero(&streams->reserved_pointer, sizeof(void *), "out", error));
    bb_definition *zone = NULL;
    if (samples->zone && *samples->zone)
        BB_TRY(bb_catalog_find(&context->state->catalog, true, samples->zone, &zone, error));
    request->state = context->state;
    request->zone = zone;
    request->palette = streams->palette;
    request->numbers_by_rank = false;
    if (streams->palette_weights.data) BB_TRY(check_palette(context, streams, error));
    bb_target *targets = request->targets.of;
    for (size_t i = 0; i < BB_TARGET_COUNT; i++) {
        const bb_stream *stream = (const void *)((const uint8_t *)streams + layout[i].offset);
        targets[i] = (bb_target){0};
        if (bb_is_left_out(stream)) continue;
        bb_stream_kind kind = layout[i].kind;
        if (i == BB_PALETTE_WEIGHTS) kind.components = streams->palette_count;
        BB_TRY(bb_resolve_stream(stream, &kind, samples->count, &targets[i], error));
    }
    if (targets[BB_GRID_COORDS].data && !samples->is_grid)
        return BB_FAIL(error, BB_ERROR_INVALID, "grid_coords is given, but points have none");
    BB_TRY(resolve_height_range(context->state, streams, &targets[BB_HEIGHTS], error));
    BB_TRY(check_apart(targets, samples->count, error));
    return check_formats_hold(request, samples, error);
}

static void make_writer(const bb_targets *targets, const uint8_t *streams, size_t count, bb_writer *writer) {
    writer->encoding_count = writer->store_count = 0;
    for (size_t i = 0; i < count; i++)
        if (targets->of[streams[i]].data)
            bb_writer_add(writer, &targets->of[streams[i]], layout[streams[i]].row,
                          layout[streams[i]].content);
}

void bb_make_writers(const bb_targets *targets, bb_writers *writers) {
    static const uint8_t geometry[] = {BB_POSITIONS, BB_HEIGHTS, BB_NORMALS, BB_GRID_COORDS, BB_WATER_DEPTHS};
    static const uint8_t surface[] = {BB_WEIGHTS, BB_TINTS, BB_TEXTURES, BB_MATERIALS};
    static const uint8_t shares[] = {BB_BIOME_SHARES, BB_BIOME_INDICES};
    make_writer(targets, geometry, BB_COUNT_OF(geometry), &writers->geometry);
    make_writer(targets, surface, BB_COUNT_OF(surface), &writers->surface);
    make_writer(targets, shares, BB_COUNT_OF(shares), &writers->shares);
}
