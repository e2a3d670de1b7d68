/* Gives traced rivers their widths, levels and banks. A tributary always comes after the river that it joins,
 * so a pass from the last river to the first works downstream, and one the other way works upstream. */
#include "water/network.h"

#include <float.h>
#include <math.h>

enum { TAPER_POINTS = 10, MOUTH_POINTS = 7, LEVEL_PASSES = 12 };

/* Cells of width that a river gains from one point to the next, ahead of a junction. */
#define WIDENING 0.18f
/* The slope at which a river makes a drop that the ground does not. */
#define RAMP_SLOPE 0.06

/* The uncarved ground across a point. */
typedef struct section {
    float middle, lower_bank, higher_bank;
    float least_level; /* Smoothing stops here. */
    bool is_awash;     /* In a lake or the sea. */
} section;

typedef struct reach {
    const bb_river *river;
    bb_river_point *points;
    section *sections;
    uint32_t count;
    uint32_t first_free;      /* Points before it stand at the level of the lake that it leaves. */
    bb_river_point *junction; /* Or NULL. */
    float base_level;
} reach;

static reach reach_of(const bb_network *network, section *sections, uint32_t index) {
    const bb_water *water = network->water;
    const bb_river *river = &water->rivers.items[index];
    return (reach){
        river,
        water->points.items + river->first_point,
        sections + river->first_point,
        river->point_count,
        river->source_lake == BB_WATER_NONE ? 0 : BB_LAKE_POINTS,
        river->end == BB_RIVER_END_RIVER
            ? &water->points.items[water->rivers.items[river->end_index].first_point + river->end_point]
            : NULL,
        network->courses.items[index].base_level};
}

static double distance(const bb_river_point *a, const bb_river_point *b) {
    return sqrt(bb_distance_squared(bb_place_of_point(a), bb_place_of_point(b)));
}

/* A river starts as a trickle, and flares where it meets the sea. */
static float taper_at(const reach *it, uint32_t i) {
    const uint32_t left = it->count - 1 - i;
    const float flare =
        it->river->end == BB_RIVER_END_SEA && left < MOUTH_POINTS ? 1.0f - (float)left / MOUTH_POINTS : 0.0f;
    return (it->first_free || i >= TAPER_POINTS ? 1.0f : 0.4f + 0.6f * (float)i / TAPER_POINTS) *
           (1.0f + 0.6f * flare * flare);
}

/* The points' widths are the least that tributaries ask for. */
static void set_widths(const bb_network *network, const reach *it) {
    bb_river_point *points = it->points, *last = &points[it->count - 1];
    for (uint32_t i = 0; i < it->count; i++) {
        if (i > 0) points[i].flow = BB_MAX(points[i].flow, points[i - 1].flow);
        const float width =
            BB_MIN(taper_at(it, i) * bb_width_for(network, points[i].flow), BB_MAX_RIVER_WIDTH);
        const float before = i > 0 ? points[i - 1].width : 0.0f;
        points[i].width = BB_MAX(points[i].width, BB_MAX(width, before));
    }
    for (uint32_t i = it->count - 1; i-- > 0;)
        points[i].width = BB_MAX(points[i].width, points[i + 1].width - WIDENING);
    if (!it->junction) return;
    it->junction->flow = BB_MAX(it->junction->flow, last->flow);
    it->junction->width = BB_MAX(it->junction->width, last->width);
}

static bool is_awash(const bb_network *network, double x, double z) {
    const uint32_t cell = bb_cell_at(&network->land, (bb_place){x, z}), pool = bb_pool_at(network, cell);
    if (pool == BB_WATER_NONE) return network->land.heights[cell] <= network->land.sea_level;
    return network->pools[pool].lake != BB_WATER_NONE && network->pools[pool].kind != BB_LAKE_DRAIN;
}

static section survey(const bb_network *network, const reach *it, uint32_t i) {
    const bb_river_point *point = &it->points[i], *before = point - (i > 0),
                         *after = point + (i + 1 < it->count);
    const double scale = (0.5 * point->width + 0.9) / (distance(before, after) + 1e-9);
    const double dx = (before->z - after->z) * scale, dz = (after->x - before->x) * scale;
    /* A gully may come in anywhere before the next point, and a bank raised across it would dam it. */
    float lower = FLT_MAX, higher = -FLT_MAX;
    for (uint32_t k = 0; k < 6; k++) {
        const double side = k % 2 ? -1.0 : 1.0, ahead = (k - k % 2) / 6.0;
        const float bank =
            bb_ground_at(&network->land, (bb_place){point->x + side * dx + ahead * (after->x - point->x),
                                                    point->z + side * dz + ahead * (after->z - point->z)});
        lower = BB_MIN(lower, bank), higher = BB_MAX(higher, bank);
    }
    const bool may_be_awash =
        lower <= network->land.sea_level || i < it->first_free + 2 || i + 6 >= it->count;
    return (section){.middle = bb_ground_at(&network->land, bb_place_of_point(point)),
                     .lower_bank = lower,
                     .higher_bank = higher,
                     .is_awash = may_be_awash && (is_awash(network, point->x, point->z) ||
                                                  is_awash(network, point->x + dx, point->z + dz) ||
                                                  is_awash(network, point->x - dx, point->z - dz))};
}

/* The highest that the water can be: below the ground here and everywhere upstream. The points' surfaces are
 * the most that tributaries allow. */
static void cap_levels(const bb_network *network, const reach *it) {
    const bb_channel_def *channel = &network->desc.channel;
    float level = it->first_free ? network->water->lakes.items[it->river->source_lake].level : FLT_MAX;
    for (uint32_t i = 0; i < it->count; i++) {
        const section *ground = &it->sections[i];
        it->sections[i] = survey(network, it, i);
        const float rim =
            BB_MIN(ground->middle, BB_MAX(ground->lower_bank, ground->middle - channel->rim_cut));
        const float cap = BB_MIN(rim - channel->bank_height, it->points[i].surface);
        if (i >= it->first_free) level = BB_MAX(BB_MIN(level, cap), it->base_level);
        it->points[i].surface = level;
    }
    if (it->junction) it->junction->surface = BB_MIN(it->junction->surface, level);
}

/* Where a tributary lies in the other river's channel, it stands no higher than that river does there. */
static void meet_river(const reach *it) {
    const bb_river_point *other = it->junction, *first = other - it->river->end_point;
    const float mouth = other->surface;
    for (uint32_t i = it->count; i-- > it->first_free;) {
        bb_river_point *point = &it->points[i];
        while (other > first && distance(point, other - 1) < distance(point, other)) other--;
        if (distance(point, other) > 0.5 * other->width + 0.5) break;
        point->surface = BB_MAX(BB_MIN(point->surface, other->surface), mouth);
    }
}

/* Only ever lowers the water, which keeps it under its cap. */
static void settle_levels(const bb_network *network, const reach *it) {
    bb_river_point *points = it->points, *last = &points[it->count - 1];
    const bool ends_in_water = it->river->end == BB_RIVER_END_SEA || it->river->end == BB_RIVER_END_LAKE;
    if (it->junction) meet_river(it);
    if (it->junction || ends_in_water) last->surface = it->junction ? it->junction->surface : it->base_level;
    for (uint32_t i = it->count - 1; i-- > it->first_free;) {
        const double fall = BB_MAX(it->sections[i].middle - it->sections[i + 1].middle, 0.0f);
        const double most = points[i + 1].surface + fall +
                            RAMP_SLOPE * distance(&points[i], &points[i + 1]) * network->land.step;
        points[i].surface = BB_MAX(BB_MIN(points[i].surface, (float)most), points[i + 1].surface);
    }
    for (uint32_t i = 0; i < it->count; i++)
        it->sections[i].least_level = points[i].surface - 0.5f * network->desc.channel.rim_cut;
    for (uint32_t pass = 0; pass < LEVEL_PASSES; pass++)
        for (uint32_t i = BB_MAX(it->first_free, 1); i + 1 < it->count; i++) {
            const float mean = 0.5f * (points[i - 1].surface + points[i + 1].surface);
            points[i].surface = BB_MIN(points[i].surface, BB_MAX(mean, it->sections[i].least_level));
        }
}

/* A bank is wide enough to take up the cut at a gentle slope, and no higher than it needs to be raised. */
static void set_banks(const bb_network *network, const reach *it) {
    const bb_channel_def *channel = &network->desc.channel;
    bb_river_point *points = it->points;
    for (uint32_t i = 0; i < it->count; i++) {
        const section *ground = &it->sections[i];
        const float freeboard = BB_MAX(ground->lower_bank - points[i].surface, 0.3f * channel->bank_height);
        const float cut = BB_MAX(BB_MAX(ground->higher_bank, ground->middle) - points[i].surface, 0.0f);
        const float run = (cut + channel->bank_height) / (channel->bank_slope * (float)network->land.step);
        points[i].bank_height = ground->is_awash ? 0.0f : BB_MIN(freeboard, channel->bank_height);
        points[i].bank_width = BB_MIN(2.0f + 1.25f * run, BB_MAX_BANK_WIDTH);
    }
    for (uint32_t i = 1; i < it->count; i++)
        points[i].bank_width = BB_MAX(points[i].bank_width, points[i - 1].bank_width - 0.4f);
    for (uint32_t i = it->count - 1; i-- > 0;)
        points[i].bank_width = BB_MAX(points[i].bank_width, points[i + 1].bank_width - 0.4f);
}

static void to_world_units(const bb_network *network, bb_river_point *point) {
    const double step = network->land.step;
    point->x = network->land.origin_x + point->x * step;
    point->z = network->land.origin_z + point->z * step;
    point->surface += 0.0f;
    point->width = (float)(point->width * step);
    point->depth =
        network->desc.channel.source_depth * sqrtf(point->width / network->desc.channel.source_width);
    point->flow = (float)(point->flow * step * step);
    point->bank_width = (float)(point->bank_width * step);
}

bb_result bb_shape_rivers(bb_network *network) {
    bb_water *water = network->water;
    section *sections = bb_allocate(&network->task->allocator, water->points.count, sizeof *sections);
    if (!sections) return BB_OUT_OF_MEMORY(network->task->error);
    for (uint32_t i = 0; i < water->points.count; i++)
        water->points.items[i].width = 0.0f, water->points.items[i].surface = FLT_MAX;
    for (uint32_t r = water->rivers.count; r-- > 0;) {
        const reach it = reach_of(network, sections, r);
        set_widths(network, &it);
        cap_levels(network, &it);
    }
    for (uint32_t r = 0; r < water->rivers.count; r++) {
        const reach it = reach_of(network, sections, r);
        settle_levels(network, &it);
        set_banks(network, &it);
    }
    for (uint32_t i = 0; i < water->points.count; i++) to_world_units(network, &water->points.items[i]);
    bb_release(&network->task->allocator, sections);
    return BB_OK;
}
