/* The work of computing a result. Until the last step, its points' positions and widths are in cells, and
 * their flow is in cells of rain. */
#ifndef BB_WATER_NETWORK_H
#define BB_WATER_NETWORK_H

#include "water/drainage.h"
#include "water/places.h"
#include "water/result.h"

/* What rivers make of a depression. */
typedef struct bb_pool {
    bb_depression basin;
    float level;
    float base_level; /* Of the standing water that comes next downstream. */
    float inflow;
    uint32_t kind; /* BB_LAKE_*. */
    uint32_t lake; /* BB_WATER_NONE until a river reaches it. */
    bool is_breached;
} bb_pool;

/* What is known of a river beyond its bb_river. */
typedef struct bb_course {
    float base_level; /* Of the standing water that it comes to in the end; never below the sea. */
} bb_course;

typedef struct bb_network {
    const bb_task *task;
    bb_water_desc desc;
    bb_land land;
    bb_water *water;
    bb_drainage drainage;
    double *flow;
    const uint32_t *cell_pools; /* The drainage's labels, once they name pools. */
    uint32_t *claims;           /* For each cell near a river, its closest point plus 1; elsewhere 0. */
    bb_pool *pools;             /* The drainage's depressions, then the closed basins. */
    BB_LIST(bb_course) courses;
    BB_LIST(uint32_t) guide; /* The drainage tree's cells from the present river's source on. */
    double source_flow;
} bb_network;

/* A river that leaves a lake starts with one point in the lake and one on its rim, both at its level. */
enum { BB_LAKE_POINTS = 2 };

bb_result bb_find_lagoons(const bb_task *task, const bb_land *land, bb_cell_list *cells);

/* Routes the flow, closes the basins that drain or evaporate, and decides which others become lakes. */
bb_result bb_settle_basins(bb_network *network, const bb_task *task);

/* Lists a pool among the result's lakes, unless it is there. */
bb_result bb_reach_pool(bb_network *network, uint32_t pool);

/* Finds the cells and measures of the lakes that were reached. */
bb_result bb_outline_lakes(bb_network *network);

/* The pool whose water or drain is at a cell, or BB_WATER_NONE. */
static inline uint32_t bb_pool_at(const bb_network *network, uint32_t cell) {
    const uint32_t pool = network->cell_pools[cell];
    return pool == BB_WATER_NONE || network->pools[pool].is_breached ? BB_WATER_NONE : pool;
}

/* The first cell after `first` that has another pool, or the end of the grid. */
static inline uint32_t bb_end_of_pool_run(const bb_network *network, uint32_t first) {
    const uint32_t *pools = network->cell_pools, count = network->land.count;
    uint32_t end = first + 1;
    while (end < count && pools[end] == pools[first]) end++;
    return end;
}

static inline uint32_t bb_downstream_of(const bb_network *network, uint32_t cell) {
    return cell + network->land.offsets[network->drainage.directions[cell]];
}

/* Lays the guide along the tree to an outlet, or into a lake other than the pool that it starts in. */
bb_result bb_lay_guide(bb_network *network, uint32_t cell, uint32_t source_pool);

/* The same from the last cell of a lake, over its rim. */
bb_result bb_lay_guide_from_lake(bb_network *network, uint32_t pool);

static inline bb_place bb_place_of_point(const bb_river_point *point) {
    return (bb_place){point->x, point->z};
}

/* In cells. */
float bb_width_for(const bb_network *network, float flow);

typedef struct bb_walk {
    bb_river river; /* A lake or drain in `end_index` and `source_lake` is still a pool. */
    bb_course course;
} bb_walk;

/* Appends the points of a river that starts at a place, or from `source_pool` if that is not
 * BB_WATER_NONE. Their surface is the lowest ground so far. There may be only one. */
bb_result bb_walk_river(bb_network *network, bb_place start, uint32_t source_pool, bb_walk *walk);

/* Rounds off the corners of a river that has been walked. */
void bb_smooth_course(bb_network *network, const bb_river *river);

/* Chooses the sources, and walks every river. */
bb_result bb_trace_rivers(bb_network *network, const bb_task *task);

/* Gives the rivers their widths, depths, levels and banks, all in world units. */
bb_result bb_shape_rivers(bb_network *network);

#endif
