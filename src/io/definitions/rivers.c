#include "io/definitions/rivers.h"

#include "base/error.h"
#include "io/definitions/layout.h"

#include <biomeblend/world_water.h>
#include <math.h>

#define FIELD(kind, element, member, low, high, fallback, text)                                              \
    {                                                                                                        \
        .name = #member, .offset = offsetof(bb_rivers_def, member), .size = sizeof(element), .count = 1,     \
        .type = (kind), .min = (low), .max = (high), .default_value = (fallback), .description = (text)      \
    }
#define DOUBLE(...) FIELD(BB_FIELD_DOUBLE, double, __VA_ARGS__)
#define FLOAT(...) FIELD(BB_FIELD_FLOAT, float, __VA_ARGS__)

static const bb_field fields[] = {
    DOUBLE(center_x, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, 0, "World units."),
    DOUBLE(center_z, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, 0, "World units."),
    DOUBLE(size, 0.001, 1e9, 6144, "World units from edge to edge of the square that has rivers."),
    DOUBLE(cell_size, 0.001, 1e4, 4, "World units. The smallest river is about this wide."),
    FLOAT(source_cells, 0, 1e9, 0,
          "Cells of rain that make a source; fewer give more rivers. 0 picks about 700."),
    FLOAT(rim_cut, 0.001, 1e6, 4, "World units: the deepest basin that a river cuts its way out of."),
    FLOAT(evaporation, 0.001, 1e6, 1, "What lakes lose, where a cell's rain is 1. More gives smaller lakes."),
    FIELD(BB_FIELD_UINT, uint32_t, erosion_steps, 0, 1000, 0,
          "Steps of erosion before the rivers are traced."),
};

const bb_field *bb_fields_of(uint32_t structure, uint32_t *count) {
    if (structure != BB_STRUCT_RIVERS) return bb_get_fields(structure, count);
    if (count) *count = BB_COUNT_OF(fields);
    return fields;
}

/* Fills in the defaults, and places the cells. */
static bb_result resolve(bb_rivers_def *rivers, bb_grid *region, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(rivers, "rivers", error));
    for (const bb_field *field = fields; field < fields + BB_COUNT_OF(fields); field++) {
        void *member = (uint8_t *)rivers + field->offset;
        if (bb_load_number(field, member) == 0) bb_store_number(field, member, field->default_value);
        BB_TRY(bb_check_number(field, NULL, bb_load_number(field, member), error));
    }
    const double step = rivers->cell_size, cells = round(rivers->size / step);
    if (cells < 2 || cells > BB_MAX_RIVERS_CELLS)
        return BB_FAIL(error, BB_ERROR_INVALID, "size is %.0f times cell_size, must be 2 to %d times", cells,
                       BB_MAX_RIVERS_CELLS);
    *region = (bb_grid){.first_x = (int64_t)round(rivers->center_x / step - cells / 2),
                        .first_z = (int64_t)round(rivers->center_z / step - cells / 2),
                        .step = step,
                        .count_x = (uint32_t)cells + 1,
                        .count_z = (uint32_t)cells + 1};
    return BB_OK;
}

bb_result bb_validate_rivers(const bb_rivers_def *rivers, bb_error *error) {
    bb_rivers_def resolved = *rivers;
    bb_grid region;
    return resolve(&resolved, &region, error);
}

bb_result bb_attach_rivers(bb_context *context, const bb_rivers_def *rivers, bb_error *error) {
    bb_rivers_def resolved = *rivers;
    bb_grid region;
    BB_TRY(resolve(&resolved, &region, error));
    bb_water_desc desc;
    bb_water_defaults(region.step, &desc);
    desc.seed = bb_get_seed(context);
    desc.walker.source_flow = resolved.source_cells * region.step * region.step;
    desc.walker.climb_allowance = desc.channel.rim_cut = resolved.rim_cut;
    desc.evaporation = resolved.evaporation;
    desc.erosion.steps = resolved.erosion_steps;
    bb_water *water;
    BB_TRY(bb_compute_water(context, &region, &desc, NULL, &water, error));
    const bb_result result = bb_set_water(context, water, NULL, error);
    bb_water_destroy(water);
    return result;
}
