/* manifest.json: what the maps mean. It is the same for every part of an export. */
#include "io/export/map_plan.h"
#include "io/export/materials.h"

static void write_name(bb_json *json, const bb_map_plan *plan, const char *key, uint32_t kind,
                       uint32_t index) {
    if (!(plan->desc.kinds & kind)) return;
    const char *suffix = plan->columns * plan->rows > 1 ? "{tile}" : "";
    bb_json_string(json, key, bb_name_map_file(plan, (bb_map_file){kind, index}, suffix).text);
}

static void write_extent(bb_json *json, const bb_grid *grid) {
    const double x = (double)grid->first_x, z = (double)grid->first_z;
    bb_json_numbers(json, "first", (const double[]){x, z}, 2);
    bb_json_numbers(json, "size", (const double[]){grid->count_x, grid->count_z}, 2);
    bb_json_numbers(json, "worldOrigin", (const double[]){x * grid->step, z * grid->step}, 2);
    bb_json_numbers(json, "worldSize",
                    (const double[]){(grid->count_x - 1) * grid->step, (grid->count_z - 1) * grid->step}, 2);
}

static void write_heights(bb_json *json, const bb_map_plan *plan) {
    const double range = (double)plan->highest - plan->lowest;
    bb_json_object(json, "height");
    write_name(json, plan, "png", BB_MAPS_HEIGHT, 0);
    write_name(json, plan, "raw", BB_MAPS_RAW, 0);
    bb_json_number(json, "min", plan->lowest);
    bb_json_number(json, "max", plan->highest);
    bb_json_number(json, "range", range);
    bb_json_end(json);

    /* Unreal works in centimetres, and at a Z scale of 1 a value v stands at (v - 32768) / 128. */
    const double spacing = plan->desc.grid.step * 100, unit = range * 100 / UINT16_MAX;
    bb_json_object(json, "unreal");
    bb_json_numbers(json, "scale", (const double[]){spacing, spacing, unit * 128}, 3);
    bb_json_number(json, "locationZ", plan->lowest * 100.0 + unit * 32768);
    bb_json_end(json);
}

static void write_materials(bb_json *json, const bb_map_plan *plan) {
    static const char *const components[] = {"r", "g", "b", "a"};
    bb_json_array(json, "materials");
    for (uint32_t i = 0; i < plan->channel_count; i++) {
        bb_json_object(json, NULL);
        write_name(json, plan, "mask", BB_MAPS_MASKS, i);
        write_name(json, plan, "splat", BB_MAPS_SPLAT, i / 4);
        if (plan->desc.kinds & BB_MAPS_SPLAT) bb_json_string(json, "channel", components[i % 4]);
        const bb_material material = bb_channel_material(plan, i);
        bb_describe_material(json, plan->context, &material);
        bb_json_end(json);
    }
    bb_json_end(json);
}

bb_result bb_format_manifest(const bb_map_plan *plan, bb_bytes *text, bb_error *error) {
    bb_json json = {0};
    bb_json_object(&json, NULL);
    bb_json_number(&json, "version", BB_MAPS_VERSION);
    bb_describe_origin(&json, plan->context);
    bb_json_number(&json, "step", plan->desc.grid.step);
    write_extent(&json, &plan->desc.grid);
    write_heights(&json, plan);
    write_name(&json, plan, "tint", BB_MAPS_TINT, 0);
    write_name(&json, plan, "preview", BB_MAPS_PREVIEW, 0);
    write_name(&json, plan, "water", BB_MAPS_WATER, 0);
    write_materials(&json, plan);
    bb_json_array(&json, "tiles");
    for (uint32_t i = 0; i < plan->columns * plan->rows; i++) {
        const bb_map_tile tile = bb_place_tile(plan, i);
        bb_json_object(&json, NULL);
        bb_json_string(&json, "suffix", bb_tile_suffix(&tile).text);
        write_extent(&json, &tile.grid);
        bb_json_end(&json);
    }
    return bb_json_finish(&json, &plan->desc.allocator, text, error);
}
