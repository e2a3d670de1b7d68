#include "terrain/query/ground.h"

#include "base/angles.h"
#include "base/error.h"
#include "biome/depth_blend.h"

typedef struct slots {
    float weights[BB_SLOT_COUNT];
    uint16_t materials[BB_SLOT_COUNT], textures[BB_SLOT_COUNT], biomes[BB_SLOT_COUNT];
} slots;

/* Beside the height and the water's depth. */
enum { NEEDS_NORMAL = 1, NEEDS_SURFACE = 2, NEEDS_ALL = NEEDS_NORMAL | NEEDS_SURFACE };

/* `samples` are one batch of points. */
static void query_batch(const bb_state *state, const bb_definition *zone, const bb_samples *samples,
                        uint32_t needs, bb_ground *grounds) {
    slots found[BB_QUERY_BATCH];
    bb_request request = {.state = state, .zone = zone};
    bb_target *targets = request.targets.of;
    for (size_t i = 0; i < samples->count; i++) grounds[i] = (bb_ground){.normal = {0.0f, 1.0f, 0.0f}};
    targets[BB_HEIGHTS] = bb_plain_target(&grounds->height, sizeof *grounds, BB_FORMAT_FLOAT, 1);
    targets[BB_WATER_DEPTHS] = bb_plain_target(&grounds->water_depth, sizeof *grounds, BB_FORMAT_FLOAT, 1);
    if (needs & NEEDS_NORMAL) targets[BB_NORMALS] = BB_MEMBER_TARGET(grounds, normal, BB_FORMAT_FLOAT);
    if (needs & NEEDS_SURFACE) {
        targets[BB_WEIGHTS] = BB_MEMBER_TARGET(found, weights, BB_FORMAT_FLOAT);
        targets[BB_MATERIALS] = BB_MEMBER_TARGET(found, materials, BB_FORMAT_UINT16);
        targets[BB_TEXTURES] = BB_MEMBER_TARGET(found, textures, BB_FORMAT_UINT16);
        if (state->world) targets[BB_BIOME_INDICES] = BB_MEMBER_TARGET(found, biomes, BB_FORMAT_UINT16);
    }
    bb_run_fill(&request, samples, NULL);

    for (size_t i = 0; needs & NEEDS_SURFACE && i < samples->count; i++) {
        bb_ground *ground = &grounds[i];
        double x, z;
        bb_locate_point(samples, i, &x, &z);
        const uint32_t slot = bb_visible_slot(&state->catalog, found[i].weights, found[i].materials, x, z);
        ground->biome = state->world ? found[i].biomes[0] : bb_owner_index(state->biome);
        ground->biome_id = state->catalog.owners[ground->biome].shown->id;
        ground->material = found[i].materials[slot];
        ground->texture = found[i].textures[slot];
        ground->texture_id = state->catalog.textures[ground->texture]->id;
    }
}

static bb_result query_places(const bb_state *state, const double *x, const double *z, uint32_t count,
                              uint32_t needs, bb_ground *grounds, bb_error *error) {
    if (count == 0) return BB_OK;
    const bb_samples samples = bb_exact_samples(x, z, count);
    BB_TRY(bb_check_biome_map(state, &samples, error));
    query_batch(state, NULL, &samples, needs, grounds);
    return BB_OK;
}

bb_result bb_query_places(const bb_state *state, const double *x, const double *z, uint32_t count,
                          bb_ground *grounds, bb_error *error) {
    return query_places(state, x, z, count, NEEDS_ALL, grounds, error);
}

bb_result bb_query_for_filter(const bb_filter *filter, const double *x, const double *z, uint32_t count,
                              bb_ground *grounds, bb_error *error) {
    const bool reads_normal = filter->least_up > 0.0f || filter->most_up < 1.0f;
    const bool reads_surface =
        filter->biome != UINT32_MAX || filter->texture != UINT32_MAX || filter->given->material_count > 0;
    return query_places(filter->state, x, z, count,
                        (reads_normal ? NEEDS_NORMAL : 0u) | (reads_surface ? NEEDS_SURFACE : 0u), grounds,
                        error);
}

bb_result bb_query_point(const bb_context *context, double x, double z, bb_ground *ground, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(ground, error);
    BB_TRY(bb_check_coordinate("x", x, error));
    BB_TRY(bb_check_coordinate("z", z, error));
    return bb_query_places(context->state, &x, &z, 1, ground, error);
}

bb_result bb_query_points(const bb_context *context, const bb_points *points, bb_ground *grounds,
                          uint64_t capacity, bb_error *error) {
    BB_REQUIRE(points, error);
    BB_TRY(bb_check_capacity("capacity", capacity, points->count, error));
    if (points->count > 0) BB_REQUIRE(grounds, error);
    bb_samples samples;
    bb_request request;
    BB_TRY(bb_check_points(points, &samples, error));
    BB_TRY(bb_check_request(context, &samples, &(bb_streams){0}, &request, error));
    BB_TRY(bb_check_biome_map(context->state, &samples, error));
    for (size_t first = 0; first < points->count; first += BB_QUERY_BATCH) {
        const bb_samples batch =
            bb_some_points(&samples, first, BB_MIN(points->count - first, BB_QUERY_BATCH));
        query_batch(context->state, request.zone, &batch, NEEDS_ALL, grounds + first);
    }
    return BB_OK;
}

bb_result bb_check_area(const bb_area *area, bb_error *error) {
    BB_TRY(bb_check_coordinate("area.min_x", area->min_x, error));
    BB_TRY(bb_check_coordinate("area.min_z", area->min_z, error));
    BB_TRY(bb_check_range("area.max_x", area->max_x, area->min_x, BB_MAX_COORDINATE, error));
    return bb_check_range("area.max_z", area->max_z, area->min_z, BB_MAX_COORDINATE, error);
}

bb_result bb_check_filter(const bb_state *state, const bb_ground_filter *given, bb_filter *filter,
                          bb_error *error) {
    const float max_slope = given->max_slope == 0.0f ? 90.0f : given->max_slope;
    BB_TRY(BB_CHECK_RESERVED(given, "filter", error));
    BB_TRY(bb_check_zero(&given->reserved_pointer, sizeof(void *), "filter", error));
    BB_TRY(bb_check_range("filter.min_slope", given->min_slope, 0, 90, error));
    BB_TRY(bb_check_range("filter.max_slope", max_slope, given->min_slope, 90, error));
    BB_TRY(bb_check_range("filter.min_water_depth", given->min_water_depth, 0, 1e7, error));
    BB_TRY(
        bb_check_range("filter.max_water_depth", given->max_water_depth, given->min_water_depth, 1e7, error));
    if (given->material_count > 0 && !given->materials)
        return BB_FAIL(error, BB_ERROR_INVALID, "filter.materials is null");
    for (uint32_t i = 0; i < given->material_count; i++)
        BB_TRY_IN(bb_check_index("material", given->materials[i], state->catalog.owner_count * BB_LAYER_COUNT,
                                 error),
                  error, "filter.materials[%lu]: ", (unsigned long)i);

    *filter =
        (bb_filter){state, given, UINT32_MAX, UINT32_MAX, bb_cosine(max_slope), bb_cosine(given->min_slope)};
    if (given->texture_id && *given->texture_id)
        BB_TRY_IN(bb_catalog_find_texture(&state->catalog, given->texture_id, &filter->texture, error), error,
                  "filter.texture_id: ");
    if (!given->biome_id || !*given->biome_id) return BB_OK;
    if (state->biome && strcmp(state->biome->id, given->biome_id) == 0) {
        filter->biome = bb_owner_index(state->biome);
        return BB_OK;
    }
    bb_definition *preset;
    BB_TRY_IN(bb_catalog_find(&state->catalog, false, given->biome_id, &preset, error), error,
              "filter.biome_id: ");
    filter->biome = bb_owner_index(preset);
    return BB_OK;
}

bool bb_passes_filter(const bb_filter *filter, const bb_ground *ground) {
    const bb_ground_filter *given = filter->given;
    const bb_material *material = bb_catalog_material(&filter->state->catalog, ground->material);
    bool is_listed = given->material_count == 0;
    for (uint32_t i = 0; !is_listed && i < given->material_count; i++)
        is_listed = given->materials[i] == ground->material;
    return is_listed && (filter->biome == UINT32_MAX || filter->biome == ground->biome) &&
           (filter->texture == UINT32_MAX || filter->texture == material->texture ||
            filter->texture == ground->texture) &&
           ground->normal[1] >= filter->least_up && ground->normal[1] <= filter->most_up &&
           ground->water_depth >= given->min_water_depth && ground->water_depth <= given->max_water_depth;
}
