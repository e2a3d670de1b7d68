#include "fuzz/script.h"

#include <math.h>

uint32_t take_choice(script *in, uint32_t count) { return in->next < in->end ? *in->next++ % count : 0; }

double take_number(script *in, double min, double max, double usual) {
    const uint32_t kind = take_choice(in, 256);
    if (kind == 255) {
        const double wild[] = {NAN, INFINITY, -INFINITY, min - 1, max * 1.001 + 1, -0.0, 1e-42, 3e38};
        return wild[take_choice(in, BB_COUNT_OF(wild))];
    }
    if (kind >= 232) return kind % 2 ? min : max;
    if (kind >= 216) return min + (max - min) * pow(take_choice(in, 256) / 255.0, kind - 215);
    const double share = min < 0 && kind % 2 ? kind / -128.0 : kind / 128.0;
    return kind == 0 ? 0 : fmin(max, fmax(min, usual * share));
}

const char *take_id(script *in, id_kind kind) {
    static const char *const ids[][4] = {[BIOME_ID] = {"grassland", "desert", "forest", "moor"},
                                         [ZONE_ID] = {NULL, "road", "ice", "desert"},
                                         [WORLD_ID] = {"continent", "isle", "delta", "moor"},
                                         [TEXTURE_ID] = {"grass_1", "rock_1", "peat", "rød"},
                                         [PATH_ID] = {NULL, "", NULL, "a.png"}};
    static const char *const wild[] = {NULL, "", "two\nlines", "\xff"};
    const uint32_t choice = take_choice(in, 256);
    if (choice >= 252) return wild[choice % 4];
    return ids[kind][kind == PATH_ID && choice < 240 ? 0 : choice % 4];
}

static id_kind kind_of(uint32_t structure, const bb_field *field) {
    if (strcmp(field->name, "path") == 0) return PATH_ID;
    if (strcmp(field->name, "texture_id") == 0) return TEXTURE_ID;
    if (structure == BB_STRUCT_ZONE || strcmp(field->name, "zone") == 0) return ZONE_ID;
    return structure == BB_STRUCT_WORLD ? WORLD_ID : BIOME_ID;
}

static void take_list(script *in, const bb_field *field, char *owner) {
    static union {
        bb_world_biome biomes[8];
        bb_spline_point points[8];
    } items;
    const uint32_t length = (2 + take_choice(in, 9)) % 9;
    memset(&items, 0, sizeof items);
    for (size_t i = 0; i < length; i++) take_struct(in, field->members, (char *)&items + i * field->size);
    *(void **)(owner + field->offset) = &items;
    *(uint32_t *)(owner + field->length_offset) = length;
}

static void take_element(script *in, uint32_t structure, const bb_field *field, void *element) {
    const double usual = field->default_value != 0 ? field->default_value : fmin(field->max / 2, 30);
    switch (field->type) {
    case BB_FIELD_FLOAT: *(float *)element = (float)take_number(in, field->min, field->max, usual); break;
    case BB_FIELD_DOUBLE: *(double *)element = take_number(in, field->min, field->max, usual); break;
    case BB_FIELD_STRING: *(const char **)element = take_id(in, kind_of(structure, field)); break;
    case BB_FIELD_STRUCT:
        if (!(field->flags & BB_FIELD_OPTIONAL) || take_choice(in, 2))
            take_struct(in, field->members, element);
        break;
    default: {
        const uint32_t choice = take_choice(in, 256);
        *(uint32_t *)element = choice == 255 ? UINT32_MAX : choice % ((uint32_t)field->max + 1);
    }
    }
}

void take_struct(script *in, uint32_t structure, void *value) {
    uint32_t count;
    const bb_field *fields = bb_get_fields(structure, &count);
    for (const bb_field *field = fields; field < fields + count; field++)
        for (size_t i = 0; i < field->count; i++)
            if (field->type == BB_FIELD_LIST)
                take_list(in, field, value);
            else
                take_element(in, structure, field, (char *)value + field->offset + i * field->size);
}

int64_t take_first(script *in, double step) {
    const double first = take_number(in, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, 20) / (step > 0 ? step : 1);
    if (!(fabs(first) < 9e18)) return first < 0 ? INT64_MIN : INT64_MAX;
    return (int64_t)first - 32 * (int64_t)take_choice(in, 2);
}

bb_grid take_grid(script *in) {
    bb_grid grid = {.step = take_number(in, 1e-6, 1e6, 8)};
    grid.normal_spacing = take_number(in, 1e-6, 1e6, 1);
    grid.first_x = take_first(in, grid.step);
    grid.first_z = take_first(in, grid.step);
    grid.count_x = (9 + take_choice(in, 256)) % (SCRIPT_MAX_SIDE + 1);
    grid.count_z = (9 + take_choice(in, 256)) % (SCRIPT_MAX_SIDE + 1);
    grid.zone = take_id(in, ZONE_ID);
    return grid;
}

bb_area take_area(script *in, double usual_size) {
    bb_area area;
    area.min_x = take_number(in, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, 30);
    area.min_z = take_number(in, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, 30);
    area.max_x = area.min_x + take_number(in, 0, 4 * usual_size, usual_size);
    area.max_z = area.min_z + take_number(in, 0, 4 * usual_size, usual_size);
    return area;
}
