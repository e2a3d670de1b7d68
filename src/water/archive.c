/* The saved form of a result: a header, the rivers, points, lakes, spans and erosion, then a checksum of all
 * before it. Records are little-endian and have no padding. The index is rebuilt on loading. */
#include "water/result.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { VERSION = 1, SECTION_COUNT = 5, HAS_EROSION = 1 };

static const char magic[8] = {'B', 'B', 'W', 'A', 'T', 'E', 'R', '\n'};

typedef struct header {
    char magic[8];
    uint32_t version, flags;
    int64_t first_x, first_z;
    double step;
    uint32_t count_x, count_z;
    float sea_level;
    uint32_t grid_flags;
    bb_water_shape shape;
    uint32_t river_count, point_count, lake_count, span_count;
    uint32_t reserved[11];
} header;

_Static_assert(sizeof(header) == 128 && sizeof(bb_river) == 48 && sizeof(bb_river_point) == 48 &&
                   sizeof(bb_lake) == 128 && sizeof(bb_lake_span) == 12,
               "the records are a file format");

static header header_of(const bb_water *water) {
    const bb_height_grid *region = &water->region;
    header it = {.version = VERSION,
                 .flags = water->erosion ? HAS_EROSION : 0,
                 .first_x = region->first_x,
                 .first_z = region->first_z,
                 .step = region->step,
                 .count_x = region->count_x,
                 .count_z = region->count_z,
                 .sea_level = region->sea_level,
                 .grid_flags = region->flags,
                 .shape = water->shape,
                 .river_count = water->rivers.count,
                 .point_count = water->points.count,
                 .lake_count = water->lakes.count,
                 .span_count = water->spans.count};
    memcpy(it.magic, magic, sizeof magic);
    return it;
}

/* Gives each section's bytes, and returns the whole size. The region is within its limits. */
static uint64_t measure(const header *it, uint64_t sizes[SECTION_COUNT]) {
    sizes[0] = (uint64_t)it->river_count * sizeof(bb_river);
    sizes[1] = (uint64_t)it->point_count * sizeof(bb_river_point);
    sizes[2] = (uint64_t)it->lake_count * sizeof(bb_lake);
    sizes[3] = (uint64_t)it->span_count * sizeof(bb_lake_span);
    sizes[4] = it->flags & HAS_EROSION ? (uint64_t)it->count_x * it->count_z * sizeof(float) : 0;
    return sizeof *it + sizes[0] + sizes[1] + sizes[2] + sizes[3] + sizes[4] + sizeof(uint64_t);
}

/* FNV-1a over 32-bit words. */
static uint64_t checksum(const uint8_t *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, bytes + i, sizeof word);
        hash = (hash ^ word) * 0x100000001b3u;
    }
    return hash;
}

uint64_t bb_get_encoded_water_size(const bb_water *water) {
    if (!water) return 0;
    const header it = header_of(water);
    uint64_t sizes[SECTION_COUNT];
    return measure(&it, sizes);
}

bb_result bb_encode_water(const bb_water *water, void *bytes, uint64_t capacity, bb_error *error) {
    BB_REQUIRE(water, error);
    BB_REQUIRE(bytes, error);
    const header it = header_of(water);
    uint64_t sizes[SECTION_COUNT];
    const uint64_t size = measure(&it, sizes);
    if (capacity < size)
        return BB_FAIL(error, BB_ERROR_TOO_SMALL, "capacity is %llu, must be at least %llu",
                       (unsigned long long)capacity, (unsigned long long)size);
    const void *const sections[SECTION_COUNT] = {water->rivers.items, water->points.items, water->lakes.items,
                                                 water->spans.items, water->erosion};
    uint8_t *next = (uint8_t *)memcpy(bytes, &it, sizeof it) + sizeof it;
    for (size_t i = 0; i < SECTION_COUNT; next += sizes[i++])
        if (sizes[i] > 0) memcpy(next, sections[i], (size_t)sizes[i]);
    const uint64_t sum = checksum(bytes, (size_t)size - sizeof sum);
    memcpy(next, &sum, sizeof sum);
    return BB_OK;
}

static bool is_within(double value, double min, double max) { return value >= min && value <= max; }
static bool is_height(float value) {
    return is_within(value, -2 * BB_MAX_WATER_HEIGHT, 2 * BB_MAX_WATER_HEIGHT);
}

/* `before` is the point itself at a river's source. The limits have room for rounding. */
static bool is_sound_point(const bb_land *land, const bb_river_point *point, const bb_river_point *before) {
    const double cell = land->step, gap = BB_MAX_POINT_GAP * cell;
    return is_within((point->x - land->origin_x) / cell, -1, land->count_x) &&
           is_within((point->z - land->origin_z) / cell, -1, land->count_z) &&
           fabs(point->x - before->x) <= gap && fabs(point->z - before->z) <= gap &&
           is_height(point->surface) && point->surface <= before->surface &&
           is_within(point->width / cell, 0.01, BB_MAX_RIVER_WIDTH + 1) &&
           is_within(point->depth, 0, BB_MAX_WATER_HEIGHT) && is_within(point->flow, 0, FLT_MAX) &&
           is_within(point->bank_height, 0, 1e6) &&
           is_within(point->bank_width / cell, 1, BB_MAX_BANK_WIDTH + 1) &&
           bb_is_zero(point->reserved, sizeof point->reserved);
}

static bool is_sound_end(const bb_water *water, uint32_t index) {
    const bb_river *river = &water->rivers.items[index];
    if (river->end == BB_RIVER_END_RIVER)
        return river->end_index < index &&
               river->end_point < water->rivers.items[river->end_index].point_count;
    const bool is_in_lake = river->end == BB_RIVER_END_LAKE || river->end == BB_RIVER_END_DRAIN;
    return river->end < BB_RIVER_END_COUNT && river->end_point == BB_WATER_NONE &&
           (is_in_lake ? river->end_index < water->lakes.count : river->end_index == BB_WATER_NONE);
}

static bool are_sound_rivers(const bb_water *water) {
    uint32_t next = 0;
    for (uint32_t r = 0; r < water->rivers.count; r++) {
        const bb_river *river = &water->rivers.items[r];
        if (river->first_point != next || river->point_count < 2 ||
            river->point_count > water->points.count - next || !is_sound_end(water, r) ||
            !bb_is_zero(river->reserved, sizeof river->reserved) ||
            (river->source_lake != BB_WATER_NONE && river->source_lake >= water->lakes.count))
            return false;
        const bb_river_point *points = water->points.items + next;
        for (uint32_t i = 0; i < river->point_count; i++)
            if (!is_sound_point(&water->land, &points[i], &points[i - (i > 0)])) return false;
        next += river->point_count;
    }
    return next == water->points.count && next <= BB_MAX_WATER_CELLS;
}

static bool are_sound_lakes(const bb_water *water) {
    for (uint32_t i = 0; i < water->lakes.count; i++) {
        const bb_lake *lake = &water->lakes.items[i];
        const double sum = lake->bounds.min_x + lake->bounds.min_z + lake->bounds.max_x + lake->bounds.max_z +
                           lake->x + lake->z + lake->spill_x + lake->spill_z + lake->area + lake->volume +
                           lake->spill_level + lake->depth + lake->inflow;
        if (!is_within(sum, -DBL_MAX, DBL_MAX) || !is_height(lake->level) || lake->kind > BB_LAKE_DRAIN ||
            !bb_is_zero(lake->reserved, sizeof lake->reserved) ||
            (lake->outflow != BB_WATER_NONE && lake->outflow >= water->rivers.count))
            return false;
    }
    for (uint32_t i = 0, next = 0; i < water->spans.count; i++) {
        const bb_lake_span *span = &water->spans.items[i];
        if (span->first_cell < next || span->first_cell >= water->land.count ||
            span->lake >= water->lakes.count || span->count == 0 ||
            span->count > water->land.count_x - span->first_cell % water->land.count_x)
            return false;
        next = span->first_cell + span->count;
    }
    return water->lakes.count <= BB_MAX_WATER_CELLS;
}

static bb_result refuse(bb_error *error, const char *part) {
    return BB_FAIL(error, BB_ERROR_FORMAT, "the saved water is damaged: its %s", part);
}

static bb_result read_sections(const bb_task *task, const header *it, const uint8_t *bytes, uint64_t size,
                               bb_water *water) {
    uint64_t sizes[SECTION_COUNT], sum;
    const uint64_t expected = measure(it, sizes);
    if (size != expected)
        return BB_FAIL(task->error, BB_ERROR_FORMAT,
                       "the saved water is %s: it has %llu bytes, and its header says %llu",
                       size < expected ? "cut short" : "too long", (unsigned long long)size,
                       (unsigned long long)expected);
    memcpy(&sum, bytes + size - sizeof sum, sizeof sum);
    if (sum != checksum(bytes, (size_t)size - sizeof sum)) return refuse(task->error, "checksum is wrong");

    void *sections[SECTION_COUNT];
    bool has_memory = true;
    bytes += sizeof *it;
    for (size_t i = 0; i < SECTION_COUNT; bytes += sizes[i++]) {
        sections[i] =
            sizes[i] ? bb_duplicate(&task->allocator, bytes, (size_t)sizes[i], (size_t)sizes[i], 1) : NULL;
        has_memory &= sections[i] || !sizes[i];
    }
    water->shape = it->shape;
    water->rivers.items = sections[0], water->rivers.count = it->river_count;
    water->points.items = sections[1], water->points.count = it->point_count;
    water->lakes.items = sections[2], water->lakes.count = it->lake_count;
    water->spans.items = sections[3], water->spans.count = it->span_count;
    water->erosion = sections[4];
    if (!has_memory) return BB_OUT_OF_MEMORY(task->error);
    if (!are_sound_rivers(water)) return refuse(task->error, "rivers are out of range");
    if (!are_sound_lakes(water)) return refuse(task->error, "lakes are out of range");
    if (bb_check_cells(&water->land, task->isa, "", water->erosion, -4 * BB_MAX_WATER_HEIGHT,
                       4 * BB_MAX_WATER_HEIGHT, NULL) != BB_OK)
        return refuse(task->error, "erosion is out of range");
    return bb_water_finish(task, water);
}

static bb_result read_header(const void *bytes, uint64_t size, header *it, bb_height_grid *region,
                             bb_error *error) {
    if (size < sizeof magic || memcmp(bytes, magic, sizeof magic) != 0)
        return BB_FAIL(error, BB_ERROR_FORMAT,
                       "this is not saved water: it does not start with BBWATER and a line feed");
    if (size < sizeof *it)
        return BB_FAIL(error, BB_ERROR_FORMAT, "the saved water is cut short in its header");
    memcpy(it, bytes, sizeof *it);
    if (it->version != VERSION)
        return BB_FAIL(error, BB_ERROR_FORMAT,
                       "the saved water has version %lu, and this library reads version %d",
                       (unsigned long)it->version, VERSION);
    *region = (bb_height_grid){.first_x = it->first_x,
                               .first_z = it->first_z,
                               .step = it->step,
                               .count_x = it->count_x,
                               .count_z = it->count_z,
                               .sea_level = it->sea_level,
                               .flags = it->grid_flags};
    bb_land land;
    const bool is_sound =
        bb_check_land_shape(region, &land, NULL) == BB_OK && it->flags <= HAS_EROSION &&
        bb_is_zero(it->reserved, sizeof it->reserved) && is_within(it->shape.edge_fade, 0, 1e9) &&
        is_within(it->shape.bank_height, 1e-7f, 1e6) && is_within(it->shape.bank_slope, 0.01f, 10);
    return is_sound ? BB_OK : refuse(error, "header is out of range");
}

bb_result bb_decode_water(const void *bytes, uint64_t size, const bb_water_job *job, bb_water **water,
                          bb_error *error) {
    bb_task work;
    header it;
    bb_height_grid region;
    bb_water *loaded;
    if (size > 0) BB_REQUIRE(bytes, error);
    BB_REQUIRE(water, error);
    BB_TRY(bb_begin_task(job, &work, error));
    BB_TRY(read_header(bytes, size, &it, &region, error));
    BB_TRY(bb_water_begin(&work, &region, &loaded));
    const bb_result result = read_sections(&work, &it, bytes, size, loaded);
    if (result == BB_OK)
        *water = loaded;
    else
        bb_water_destroy(loaded);
    return result;
}
