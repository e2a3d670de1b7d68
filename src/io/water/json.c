/* Rivers and lakes as JSON. A large region has millions of numbers and no text but our own, so it is printed
 * directly: a tree of them would take twenty times the memory. */
#include "base/error.h"
#include "io/bytes.h"

#include <biomeblend/io_water.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* A failure is kept until the end. */
typedef struct printer {
    bb_bytes_builder text;
    int decimals;
    bb_result result;
    bb_error *error;
} printer;

static void put(printer *out, const char *text) {
    if (out->result == BB_OK) out->result = bb_bytes_append(&out->text, text, strlen(text), out->error);
}

/* Without printf's decimal point, which follows the locale. */
static void put_number(printer *out, const char *before, double value) {
    char text[320], *first = text + sizeof text;
    put(out, before);
    if (fabs(value) >= 1e10) {
        (void)snprintf(text, sizeof text, "%.0f", value);
        put(out, text);
        return;
    }
    double scaled = fabs(value);
    int decimals = out->decimals;
    for (int i = 0; i < decimals; i++) scaled *= 10.0;
    uint64_t digits = (uint64_t)floor(scaled + 0.5);
    const bool is_negative = value < 0.0 && digits > 0;
    for (; decimals > 0 && digits % 10 == 0; decimals--) digits /= 10;
    *--first = '\0';
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place > 0 && place == decimals) *--first = '.';
        *--first = (char)('0' + digits % 10);
    }
    if (is_negative) *--first = '-';
    put(out, first);
}

static void put_index(printer *out, const char *before, uint32_t index) {
    if (index != BB_WATER_NONE) {
        put_number(out, before, index);
        return;
    }
    put(out, before);
    put(out, "null");
}

static void put_list(printer *out, const char *before, const double *values, size_t count) {
    put(out, before);
    for (size_t i = 0; i < count; i++) put_number(out, i ? ", " : "[", values[i]);
    put(out, "]");
}

static void put_river(printer *out, const bb_river *river, const bb_river_point *points) {
    put(out, "\n    {\"end\": \"");
    put(out, bb_river_end_name(river->end));
    put_index(out, "\", \"end_index\": ", river->end_index);
    put_index(out, ", \"source_lake\": ", river->source_lake);
    put(out, ", \"points\": [");
    for (uint32_t i = 0; i < river->point_count; i++) {
        const bb_river_point *p = &points[river->first_point + i];
        put_list(out, i ? ",\n      " : "\n      ",
                 (const double[]){p->x, p->surface, p->z, p->width, p->depth}, 5);
    }
    put(out, "]}");
}

static void put_lake(printer *out, const bb_lake *lake) {
    static const char *const kinds[] = {"open", "closed", "drain"};
    const bb_area *bounds = &lake->bounds;
    put(out, "\n    {\"kind\": \"");
    put(out, kinds[lake->kind]);
    put_number(out, "\", \"level\": ", lake->level);
    put_number(out, ", \"depth\": ", lake->depth);
    put_number(out, ", \"area\": ", lake->area);
    put_number(out, ", \"volume\": ", lake->volume);
    put_number(out, ", \"inflow\": ", lake->inflow);
    put_index(out, ", \"outflow\": ", lake->outflow);
    put_list(out, ",\n     \"deepest\": ", (const double[]){lake->x, lake->level - lake->depth, lake->z}, 3);
    put_list(out, ", \"spill\": ", (const double[]){lake->spill_x, lake->spill_level, lake->spill_z}, 3);
    put_list(out,
             ", \"bounds\": ", (const double[]){bounds->min_x, bounds->min_z, bounds->max_x, bounds->max_z},
             4);
    put(out, "}");
}

static void put_water(printer *out, const bb_water *water, const bb_height_grid *region) {
    uint32_t river_count, lake_count;
    const bb_river *rivers = bb_get_rivers(water, &river_count);
    const bb_lake *lakes = bb_get_lakes(water, &lake_count);
    put_number(out, "{\n  \"version\": ", BB_WATER_JSON_VERSION);
    put_list(out, ",\n  \"first\": ", (const double[]){(double)region->first_x, (double)region->first_z}, 2);
    put_list(out, ",\n  \"size\": ", (const double[]){region->count_x, region->count_z}, 2);
    put_number(out, ",\n  \"cell_size\": ", region->step);
    if (region->flags & BB_HEIGHTS_HAVE_SEA) put_number(out, ",\n  \"sea_level\": ", region->sea_level);
    put(out, ",\n  \"rivers\": [");
    for (uint32_t i = 0; i < river_count; i++) {
        put(out, i ? "," : "");
        put_river(out, &rivers[i], bb_get_river_points(water, NULL));
    }
    put(out, "],\n  \"lakes\": [");
    for (uint32_t i = 0; i < lake_count; i++) {
        put(out, i ? "," : "");
        put_lake(out, &lakes[i]);
    }
    put(out, "]\n}\n");
}

bb_result bb_format_water(const bb_water *water, const bb_allocator *allocator, bb_bytes *text,
                          bb_error *error) {
    bb_height_grid region;
    BB_REQUIRE(text, error);
    BB_TRY(bb_get_water_region(water, &region, error));
    printer out = {.decimals = region.step >= 0.1 ? 5 : 9, .error = error};
    BB_TRY(bb_bytes_create(allocator, 0, &out.text.bytes, error));
    put_water(&out, water, &region);
    if (out.result == BB_OK)
        *text = out.text.bytes;
    else
        bb_bytes_release(&out.text.bytes);
    return out.result;
}
