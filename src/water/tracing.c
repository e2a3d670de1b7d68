/* Chooses the rivers' sources, and has the walker trace each, main stems before their tributaries. */
#include "water/network.h"
#include "water/sort.h"

#include <math.h>

#define DEFAULT_SOURCE_CELLS 700.0

/* Cells beyond a river's edge at which another is drawn in. */
#define CAPTURE_REACH 1.75

typedef BB_LIST(bb_sort_item) source_list;

float bb_width_for(const bb_network *network, float flow) {
    const bb_channel_def *channel = &network->desc.channel;
    const double growth = flow > network->source_flow ? 1.0 - sqrt(sqrt(network->source_flow / flow)) : 0.0;
    return (float)((channel->source_width + (channel->max_width - channel->source_width) * growth * growth) /
                   network->land.step);
}

/* The neighbour that sends a cell the most water, or BB_WATER_NONE. */
static uint32_t main_donor(const bb_network *network, uint32_t cell) {
    const uint8_t *directions = network->drainage.directions + cell;
    uint32_t best = BB_WATER_NONE;
    for (uint32_t d = 0; d < 8; d++) {
        /* The directions have a margin of outlets, so border cells need no test. */
        if (directions[(int32_t)network->land.offsets[d]] != bb_opposite(d)) continue;
        const uint32_t donor = cell + network->land.offsets[d];
        if (best == BB_WATER_NONE || network->flow[donor] > network->flow[best]) best = donor;
    }
    return best;
}

static void choose_source_flow(bb_network *network) {
    const bb_land *land = &network->land;
    network->source_flow = network->desc.walker.source_flow / (land->step * land->step);
    if (network->source_flow > 0.0) return;
    const float *rain = network->desc.precipitation;
    double total = rain ? 0.0 : land->count, greatest = 0.0;
    for (uint32_t cell = 0; rain && cell < land->count; cell++) total += rain[cell];
    const double usual = DEFAULT_SOURCE_CELLS * total / land->count;
    for (uint32_t cell = 0; cell < land->count && greatest < 8 * usual; cell++)
        greatest = BB_MAX(greatest, network->flow[cell]);
    network->source_flow = BB_MAX(BB_MIN(greatest / 8, usual), 1e-9);
}

/* Each source ranks by the flow that its stream reaches while it is the main one. Level ground has none. */
static bb_result find_sources(const bb_network *network, source_list *sources) {
    const bb_land *land = &network->land;
    for (uint32_t cell = 0; cell < land->count; cell++) {
        if (network->flow[cell] < network->source_flow) continue;
        const uint32_t donor = main_donor(network, cell);
        if (donor != BB_WATER_NONE && network->flow[donor] >= network->source_flow) continue;
        uint32_t last = cell, next;
        while (next = bb_downstream_of(network, last), main_donor(network, next) == last) last = next;
        if (land->heights[next] == land->heights[cell] &&
            network->drainage.directions[next] == BB_FLOW_OUTLET)
            continue;
        const bb_sort_item source = {bb_sort_key(-(float)network->flow[last]), cell};
        BB_APPEND(network->task, *sources, source);
    }
    return bb_sort(network->task, sources->items, sources->count);
}

/* The cells within `reach` of a place. */
typedef struct window {
    uint32_t min_x, min_z, max_x, max_z;
} window;

static window window_around(const bb_land *land, bb_place at, double reach) {
    const bb_place first = bb_place_inside(land, (bb_place){at.x - reach, at.z - reach});
    const bb_place last = bb_place_inside(land, (bb_place){at.x + reach, at.z + reach});
    return (window){bb_nearest_line(first.x), bb_nearest_line(first.z), bb_nearest_line(last.x),
                    bb_nearest_line(last.z)};
}

static void claim_cells(bb_network *network, const bb_river *river) {
    const bb_river_point *points = network->water->points.items;
    for (uint32_t i = river->first_point; i < river->first_point + river->point_count; i++) {
        const double reach = 0.5 * bb_width_for(network, points[i].flow) + CAPTURE_REACH;
        const window cells = window_around(&network->land, bb_place_of_point(&points[i]), reach);
        for (uint32_t z = cells.min_z; z <= cells.max_z; z++)
            for (uint32_t x = cells.min_x; x <= cells.max_x; x++) {
                uint32_t *claim = &network->claims[z * network->land.count_x + x];
                const double distance = bb_distance_squared(bb_place_of_point(&points[i]), (bb_place){x, z});
                if (distance <= reach * reach &&
                    (!*claim || distance < bb_distance_squared(bb_place_of_point(&points[*claim - 1]),
                                                               (bb_place){x, z})))
                    *claim = i + 1;
            }
    }
}

static bool is_near_a_river(const bb_network *network, bb_place at, double reach) {
    const window cells = window_around(&network->land, at, reach);
    for (uint32_t j = cells.min_z; j <= cells.max_z; j++)
        for (uint32_t i = cells.min_x; i <= cells.max_x; i++)
            if (network->claims[j * network->land.count_x + i]) return true;
    return false;
}

static bool ends_in_pool(const bb_river *river) {
    return river->end == BB_RIVER_END_LAKE || river->end == BB_RIVER_END_DRAIN;
}

static bb_result keep_river(bb_network *network, bb_walk walk) {
    bb_water *water = network->water;
    if (ends_in_pool(&walk.river)) walk.river.end_index = network->pools[walk.river.end_index].lake;
    if (walk.river.source_lake != BB_WATER_NONE) {
        walk.river.source_lake = network->pools[walk.river.source_lake].lake;
        water->lakes.items[walk.river.source_lake].outflow = water->rivers.count;
    }
    bb_smooth_course(network, &walk.river);
    claim_cells(network, &walk.river);
    BB_APPEND(network->task, water->rivers, walk.river);
    BB_APPEND(network->task, network->courses, walk.course);
    return BB_OK;
}

/* Traces a river, and on from each lake that it is the first to fill. A first reach of fewer than
 * `least_points` is left out. */
static bb_result trace_from(bb_network *network, bb_place at, uint32_t least_points) {
    for (uint32_t source_pool = BB_WATER_NONE;; least_points = 0) {
        bb_walk walk;
        BB_TRY(bb_walk_river(network, at, source_pool, &walk));
        source_pool = ends_in_pool(&walk.river) ? walk.river.end_index : BB_WATER_NONE;
        const bool overflows = source_pool != BB_WATER_NONE &&
                               network->pools[source_pool].lake == BB_WATER_NONE &&
                               network->pools[source_pool].kind == BB_LAKE_OPEN;
        if (source_pool != BB_WATER_NONE) BB_TRY(bb_reach_pool(network, source_pool));
        if (walk.river.point_count >= BB_MAX(least_points, 2))
            BB_TRY(keep_river(network, walk));
        else
            network->water->points.count = walk.river.first_point;
        if (!overflows) return BB_OK;
    }
}

static bb_result trace_chosen(bb_network *network, const bb_task *task, source_list *sources) {
    const bb_walker_def *def = &network->desc.walker;
    BB_TRY(find_sources(network, sources));
    for (uint32_t i = 0; i < sources->count; i++) {
        const bb_place at = bb_place_of(&network->land, sources->items[i].value);
        if (i % 64 == 0) BB_TRY(bb_report(task, (float)i / (float)sources->count));
        if (is_near_a_river(network, at, 0.4 * def->min_length / network->land.step)) continue;
        BB_TRY(trace_from(network, at, (uint32_t)(def->min_length / def->step_length) + 1));
    }
    return BB_OK;
}

bb_result bb_trace_rivers(bb_network *network, const bb_task *task) {
    const bb_land *land = &network->land;
    const double *given = network->desc.sources;
    choose_source_flow(network);
    network->claims = bb_allocate(&task->allocator, land->count, sizeof *network->claims);
    if (!network->claims) return BB_OUT_OF_MEMORY(task->error);
    memset(network->claims, 0, land->count * sizeof *network->claims);
    for (size_t i = 0; i < network->desc.source_count; i++) {
        if (i % 64 == 0) BB_TRY(bb_report(task, 0.0f));
        BB_TRY(trace_from(network,
                          (bb_place){(given[2 * i] - land->origin_x) / land->step,
                                     (given[2 * i + 1] - land->origin_z) / land->step},
                          0));
    }
    if (network->desc.flags & BB_WATER_GIVEN_SOURCES_ONLY) return BB_OK;
    source_list sources = {0};
    const bb_result result = trace_chosen(network, task, &sources);
    bb_release(&task->allocator, sources.items);
    return result;
}
