/* The walker that traces one river. It scans a cone ahead for the cheapest step: low ground, little turning,
 * a seeded urge to wander, and the way that the drainage tree leads. Lengths are in cells. */
#include "base/hash.h"
#include "water/network.h"

#include <float.h>
#include <math.h>

enum {
    RAYS_A_SIDE = 4,
    LOOKAHEAD = 5,    /* Cells of the guide. */
    GUIDE_WINDOW = 9, /* How many of them one step can pass. */
    URGE_PERIOD = 5   /* Steps. */
};

/* How far a guided walker may stray. */
#define LEASH 3.5

typedef struct walker {
    bb_network *network;
    const bb_land *land;
    const bb_walker_def *def;
    bb_walk *walk;
    bool is_guided, has_ended;
    double stride;
    bb_place ray_turn; /* From one ray to the next. */
    bb_place at, heading;
    float lowest, flow;
    float ceiling;     /* The level of the lake that it left. It cannot end in higher water. */
    uint32_t progress; /* Along the guide. */
    uint32_t idle_steps;
    uint64_t seed;
} walker;

typedef struct step {
    bb_place to;
    float ground;
    double cost;
    uint32_t progress;
} step;

static double dot(bb_place a, bb_place b) { return a.x * b.x + a.z * b.z; }

static bb_place turned(bb_place a, bb_place turn) {
    return (bb_place){a.x * turn.x - a.z * turn.z, a.x * turn.z + a.z * turn.x};
}

static bb_place towards(bb_place from, bb_place to) {
    const double length = sqrt(bb_distance_squared(from, to));
    return length > 1e-9 ? (bb_place){(to.x - from.x) / length, (to.z - from.z) / length}
                         : (bb_place){1.0, 0.0};
}

/* A unit vector at a small angle, from the tangent of half of it. */
static bb_place turn_of(double degrees) {
    const double half = degrees * 0.0087266462599716477, t = half + half * half * half / 3.0;
    return (bb_place){(1.0 - t * t) / (1.0 + t * t), 2.0 * t / (1.0 + t * t)};
}

static bb_place guide_place(const walker *it, uint32_t index) {
    return bb_place_of(it->land, it->network->guide.items[BB_MIN(index, it->network->guide.count - 1)]);
}

static bb_result move_to(walker *it, bb_place to, uint32_t progress) {
    bb_network *network = it->network;
    const uint32_t cell = it->is_guided ? network->guide.items[progress] : bb_cell_at(it->land, to);
    const float ground = bb_ground_at(it->land, to);
    const bool has_advanced = it->is_guided ? progress > it->progress : ground < it->lowest;
    it->idle_steps = has_advanced ? 0 : it->idle_steps + 1;
    if (it->walk->river.point_count++ > 0) it->heading = towards(it->at, to);
    it->at = to;
    it->progress = progress;
    it->lowest = BB_MIN(it->lowest, ground);
    it->flow = BB_MAX(it->flow, (float)network->flow[cell]);
    const bb_river_point point = {.x = to.x, .z = to.z, .surface = it->lowest, .flow = it->flow};
    BB_APPEND(network->task, network->water->points, point);
    return BB_OK;
}

static void end(walker *it, uint32_t reason, uint32_t index, float base_level) {
    it->has_ended = true;
    it->walk->river.end = reason;
    it->walk->river.end_index = index;
    it->walk->course.base_level = BB_MAX(base_level, it->land->sea_level);
}

static bool is_open_sea(const bb_network *network, uint32_t cell) {
    return network->land.heights[cell] <= network->land.sea_level &&
           network->drainage.directions[cell] == BB_FLOW_OUTLET;
}

/* Ends the river if the cell is one where rivers end. */
static void arrive(walker *it, uint32_t cell) {
    const uint32_t index = bb_pool_at(it->network, cell);
    if (index != BB_WATER_NONE) {
        const bb_pool *pool = &it->network->pools[index];
        end(it, pool->kind == BB_LAKE_DRAIN ? BB_RIVER_END_DRAIN : BB_RIVER_END_LAKE, index,
            pool->kind == BB_LAKE_DRAIN ? -FLT_MAX : pool->level);
    } else if (is_open_sea(it->network, cell)) {
        end(it, BB_RIVER_END_SEA, BB_WATER_NONE, it->land->sea_level);
    } else if (bb_is_border(it->land, cell)) {
        end(it, BB_RIVER_END_EDGE, BB_WATER_NONE, -FLT_MAX);
    }
}

static uint32_t river_of(const bb_water *water, uint32_t point) {
    uint32_t low = 0;
    for (uint32_t high = water->rivers.count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(water->rivers.items[middle].first_point <= point ? &low : &high) = middle;
    }
    return low;
}

/* Joins a river nearby, a little downstream, unless its water is too high, or feeds the lake just left. */
static bb_result try_to_join(walker *it) {
    const bb_network *network = it->network;
    const uint32_t claim = network->claims[bb_cell_at(it->land, it->at)];
    if (!claim) return BB_OK;
    const uint32_t index = river_of(network->water, claim - 1);
    const bb_river *other = &network->water->rivers.items[index];
    const uint32_t earliest = other->source_lake == BB_WATER_NONE ? 0 : BB_LAKE_POINTS;
    const uint32_t point = BB_MIN(BB_MAX(claim - other->first_point, earliest), other->point_count - 1);
    const bb_river_point target = network->water->points.items[other->first_point + point];
    const bb_place to = {target.x, target.z};
    const float base_level = network->courses.items[index].base_level;
    const double gap = sqrt(bb_distance_squared(it->at, to));
    if (point < earliest || base_level >= it->ceiling || gap < 0.25 ||
        target.surface > it->lowest + network->desc.channel.rim_cut)
        return BB_OK;
    const bb_place from = it->at;
    for (uint32_t left = (uint32_t)(gap / it->stride + 0.5), count = left; left > 1; left--) {
        const double t = (double)(count - left + 1) / count;
        BB_TRY(move_to(it, (bb_place){from.x + (to.x - from.x) * t, from.z + (to.z - from.z) * t},
                       it->progress));
    }
    end(it, BB_RIVER_END_RIVER, index, base_level);
    it->walk->river.end_point = point;
    return move_to(it, to, it->progress);
}

/* Smooth noise of -1 to 1 along the river. Its sign alternates, which is what makes meanders. */
static double urge_to_turn(const walker *it) {
    const uint32_t period = URGE_PERIOD + (uint32_t)bb_width_for(it->network, it->flow);
    const uint32_t steps = it->walk->river.point_count, bend = steps / period;
    const double t = (steps % period + 0.5) / period;
    const double strength = (double)(bb_hash_combine(it->seed, bend) >> 48) / 65536.0 * 1.3 - 0.3;
    return 4.0 * t * (1.0 - t) * (bend % 2 ? strength : -strength);
}

/* Finds how far along the guide a step gets. False if it strays, or drops below where the guide goes next,
 * since that is another valley. */
static bool follow_guide(const walker *it, step *option) {
    const bb_network *network = it->network;
    const uint32_t last = BB_MIN(it->progress + GUIDE_WINDOW, network->guide.count - 1);
    double nearest = LEASH * LEASH;
    option->progress = BB_WATER_NONE;
    for (uint32_t i = it->progress; i <= last; i++) {
        const double distance = bb_distance_squared(option->to, guide_place(it, i));
        if (distance <= nearest) nearest = distance, option->progress = i;
    }
    if (option->progress == BB_WATER_NONE) return false;
    float lowest = it->lowest;
    for (uint32_t i = it->progress; i <= BB_MIN(option->progress + 1, last); i++)
        lowest = BB_MIN(lowest, it->land->heights[network->guide.items[i]]);
    return option->ground >= lowest - network->desc.channel.bank_height;
}

static bool is_open(const walker *it, step *option) {
    const uint32_t cell = bb_cell_at(it->land, option->to), pool = bb_pool_at(it->network, cell);
    option->ground = bb_ground_at(it->land, option->to);
    if (option->ground > it->lowest + it->def->climb_allowance ||
        bb_distance_squared(option->to, it->at) < 0.25)
        return false;
    if (!it->is_guided) return pool == BB_WATER_NONE || it->network->pools[pool].level < it->ceiling;
    const bool is_other_lake =
        pool != BB_WATER_NONE &&
        pool != it->network->cell_pools[it->network->guide.items[it->network->guide.count - 1]];
    return !is_other_lake && follow_guide(it, option);
}

static bool scan_cone(const walker *it, double length, step *best) {
    const bb_place aim = towards(it->at, guide_place(it, it->progress + LOOKAHEAD));
    const double urge = it->def->jitter * urge_to_turn(it);
    step options[2 * RAYS_A_SIDE + 1];
    uint32_t count = 0;
    float low = FLT_MAX, high = -FLT_MAX;
    bb_place turn = {1.0, 0.0};
    for (uint32_t i = 0; i < RAYS_A_SIDE; i++)
        turn = turned(turn, (bb_place){it->ray_turn.x, -it->ray_turn.z});
    for (uint32_t i = 0; i < BB_COUNT_OF(options); i++, turn = turned(turn, it->ray_turn)) {
        const bb_place way = turned(it->heading, turn);
        step *option = &options[count];
        *option = (step){.to = bb_place_inside(
                             it->land, (bb_place){it->at.x + way.x * length, it->at.z + way.z * length})};
        const bool is_allowed = is_open(it, option);
        low = BB_MIN(low, option->ground), high = BB_MAX(high, option->ground);
        option->cost = it->def->turn_penalty * (1.0 - turn.x) + it->def->guidance * (1.0 - dot(way, aim)) -
                       urge * turn.z;
        count += is_allowed;
    }
    /* Relief that is small beside the banks hardly steers. */
    const double relief = (double)high - low + it->network->desc.channel.bank_height;
    for (uint32_t i = 0; i < count; i++) {
        options[i].cost += (options[i].ground - low) / relief;
        if (i == 0 || options[i].cost < best->cost) *best = options[i];
    }
    return count > 0;
}

/* Heads straight for the guide's next cell that is a stride away. */
static bb_result fall_back_on_guide(walker *it) {
    const uint32_t last = it->network->guide.count - 1;
    uint32_t next = BB_MIN(it->progress + 1, last);
    while (next < last && bb_distance_squared(it->at, guide_place(it, next)) < 0.8 * it->stride * it->stride)
        next++;
    if (next == last) arrive(it, it->network->guide.items[last]);
    const bb_place to = guide_place(it, next);
    if (it->has_ended && it->walk->river.point_count > BB_LAKE_POINTS &&
        bb_distance_squared(it->at, to) < 0.5) {
        it->walk->river.point_count--;
        it->network->water->points.count--;
    }
    return move_to(it, to, next);
}

static bb_result take_step(walker *it) {
    step best = {0};
    const bool is_idle =
        it->idle_steps >= (it->is_guided ? BB_MIN(it->def->stagnation_limit, 2) : it->def->stagnation_limit);
    if (it->is_guided) {
        if (is_idle || it->progress + 3 >= it->network->guide.count || !scan_cone(it, it->stride, &best))
            return fall_back_on_guide(it);
        BB_TRY(move_to(it, best.to, best.progress));
        const uint32_t cell = bb_cell_at(it->land, it->at);
        if (is_open_sea(it->network, cell)) arrive(it, cell);
    } else if (is_idle) {
        end(it, BB_RIVER_END_STAGNATION, BB_WATER_NONE, -FLT_MAX);
    } else if (scan_cone(it, it->stride, &best) || scan_cone(it, 2.0 * it->stride, &best)) {
        BB_TRY(move_to(it, best.to, 0));
        arrive(it, bb_cell_at(it->land, it->at));
    } else {
        end(it, BB_RIVER_END_BOXED_IN, BB_WATER_NONE, -FLT_MAX);
    }
    return BB_OK;
}

static bb_result leave_lake(walker *it, uint32_t pool) {
    bb_network *network = it->network;
    BB_TRY(bb_lay_guide_from_lake(network, pool));
    BB_TRY(move_to(it, guide_place(it, 0), 0));
    it->lowest = it->ceiling = network->pools[pool].level;
    BB_TRY(move_to(it, guide_place(it, 1), 1));
    if (network->guide.count > BB_LAKE_POINTS) return BB_OK;
    /* The rim is the edge of the region. */
    arrive(it, network->guide.items[1]);
    return BB_OK;
}

bb_result bb_walk_river(bb_network *network, bb_place start, uint32_t source_pool, bb_walk *walk) {
    const bb_walker_def *def = &network->desc.walker;
    const uint32_t first_cell = bb_cell_at(&network->land, start);
    *walk = (bb_walk){.river = {.first_point = network->water->points.count,
                                .end_point = BB_WATER_NONE,
                                .source_lake = source_pool}};
    walker it = {.network = network,
                 .land = &network->land,
                 .def = def,
                 .walk = walk,
                 .is_guided = def->guidance > 0.0f,
                 .stride = def->step_length / network->land.step,
                 .ray_turn = turn_of((double)def->cone_angle / RAYS_A_SIDE),
                 .lowest = FLT_MAX,
                 .ceiling = FLT_MAX,
                 .seed = bb_hash_combine(network->desc.seed,
                                         source_pool == BB_WATER_NONE ? first_cell : ~source_pool)};
    if (source_pool != BB_WATER_NONE) {
        BB_TRY(leave_lake(&it, source_pool));
    } else {
        BB_TRY(bb_lay_guide(network, first_cell, BB_WATER_NONE));
        BB_TRY(move_to(&it, start, 0));
        it.heading = towards(it.at, guide_place(&it, 2));
        arrive(&it, first_cell);
    }
    while (!it.has_ended) {
        BB_TRY(try_to_join(&it));
        if (!it.has_ended) BB_TRY(take_step(&it));
    }
    return BB_OK;
}
