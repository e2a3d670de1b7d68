/* Which depressions hold lakes, and how high those stand. */
#include "water/network.h"

#include <float.h>
#include <string.h>

/* Closing a basin splits it into smaller ones, which may close in turn. Those left after this overflow. */
enum { MOST_ROUNDS = 8 };

typedef struct tally {
    uint32_t cell_count, cave_cell;
    float lost; /* By the basins upstream. */
} tally;

typedef struct shore_cell {
    float height;
    uint32_t cell;
} shore_cell;

typedef struct settler {
    bb_network *network;
    BB_LIST(bb_pool) closed; /* Each one's lowest cell is its sink. */
    bb_outlets outlets;
    BB_LIST(shore_cell) heap;
    BB_LIST(shore_cell) flooded;
    tally *tallies;
    uint32_t *order; /* For summing the flow. */
    bool is_pitted;
} settler;

static bb_pool pool_of(const bb_network *network, const bb_depression *basin, uint32_t kind) {
    return (bb_pool){.basin = *basin,
                     .level = basin->level,
                     .inflow = (float)network->flow[basin->exit_cell],
                     .kind = kind,
                     .lake = BB_WATER_NONE};
}

static float depth_of(const bb_network *network, const bb_depression *basin) {
    return basin->level - BB_MAX(network->land.heights[basin->lowest_cell], network->land.sea_level);
}

static void drop_order(settler *work) {
    bb_release(&work->network->task->allocator, work->order);
    work->order = NULL;
}

static bb_result route(settler *work, const bb_task *task) {
    bb_network *network = work->network;
    const bb_land *land = &network->land;
    if (work->is_pitted) {
        bb_release(&task->allocator, network->flow);
        network->flow = NULL;
    }
    BB_TRY(bb_drain(task, land, &work->outlets, &network->drainage));
    bb_label_depressions(land, &network->drainage, network->drainage.labels);
    network->cell_pools = network->drainage.labels;
    work->is_pitted = bb_is_pitted(land, &network->drainage);
    bb_drop_catchments(&task->allocator, &network->drainage);
    return BB_OK;
}

static bb_result sum_flow(settler *work, const bb_task *task) {
    bb_network *network = work->network;
    const bb_land *land = &network->land;
    if (!network->flow) network->flow = bb_allocate(&task->allocator, land->count, sizeof *network->flow);
    if (!work->order) work->order = bb_allocate(&task->allocator, land->count, sizeof *work->order);
    if (!network->flow || !work->order) return BB_OUT_OF_MEMORY(task->error);
    bb_accumulate(task, land, &network->drainage, network->desc.precipitation, work->order, network->flow);
    if (work->is_pitted) drop_order(work);
    return bb_report(task, 1.0f);
}

static bb_result tally_basins(settler *work) {
    const bb_network *network = work->network;
    const float *heights = network->land.heights;
    const uint32_t count = network->drainage.depressions.count;
    tally *tallies = work->tallies = bb_allocate(&network->task->allocator, count, sizeof *tallies);
    if (!tallies) return BB_OUT_OF_MEMORY(network->task->error);
    for (uint32_t i = 0; i < count; i++) tallies[i] = (tally){.cave_cell = BB_WATER_NONE};
    for (uint32_t first = 0, end; first < network->land.count; first = end) {
        end = bb_end_of_pool_run(network, first);
        if (network->cell_pools[first] == BB_WATER_NONE) continue;
        tally *basin = &tallies[network->cell_pools[first]];
        basin->cell_count += end - first;
        for (uint32_t cell = first; network->desc.caves && cell < end; cell++)
            if (network->desc.caves[cell] &&
                (basin->cave_cell == BB_WATER_NONE || heights[cell] < heights[basin->cave_cell]))
                basin->cave_cell = cell;
    }
    return BB_OK;
}

/* Works downstream, so that each basin gets only what those above it let through. */
static bb_result close_basins(settler *work) {
    const bb_network *network = work->network;
    BB_TRY(tally_basins(work));
    for (uint32_t i = network->drainage.depressions.count; i-- > 0;) {
        const bb_depression *basin = &network->drainage.depressions.items[i];
        const tally *it = &work->tallies[i];
        const bool is_drain = it->cave_cell != BB_WATER_NONE,
                   is_deep = depth_of(network, basin) > network->desc.channel.rim_cut;
        const double rain = network->flow[basin->exit_cell];
        const double lost = it->lost + (is_deep ? (double)network->desc.evaporation * it->cell_count : 0.0);
        if (basin->downstream != BB_WATER_NONE)
            work->tallies[basin->downstream].lost += (float)(is_drain ? rain : BB_MIN(lost, rain));
        if (!is_drain && !(is_deep && lost > rain)) continue;
        bb_pool pool = pool_of(network, basin, is_drain ? BB_LAKE_DRAIN : BB_LAKE_CLOSED);
        if (is_drain) pool.basin.lowest_cell = it->cave_cell;
        BB_APPEND(network->task, work->closed, pool);
        BB_APPEND(network->task, work->outlets.sinks, pool.basin.lowest_cell);
    }
    bb_release(&network->task->allocator, work->tallies);
    work->tallies = NULL;
    return BB_OK;
}

static bool is_before(shore_cell a, shore_cell b) {
    return a.height < b.height || (a.height == b.height && a.cell < b.cell);
}

static bb_result push_shore(settler *work, uint32_t cell) {
    bb_network *network = work->network;
    const uint32_t pool = network->cell_pools[cell];
    const shore_cell item = {pool == BB_WATER_NONE ? network->land.heights[cell] : network->pools[pool].level,
                             cell};
    network->drainage.scratch[cell] = 1;
    BB_APPEND(network->task, work->heap, item);
    shore_cell *heap = work->heap.items;
    uint32_t at = work->heap.count - 1;
    for (; at > 0 && is_before(item, heap[(at - 1) / 2]); at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
    return BB_OK;
}

static shore_cell pop_shore(settler *work) {
    shore_cell *heap = work->heap.items;
    const uint32_t count = --work->heap.count;
    const shore_cell lowest = heap[0], moved = heap[count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_before(heap[child + 1], heap[child]);
        if (!is_before(heap[child], moved)) break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
    return lowest;
}

/* Raises the water from the sink, lowest shore first, until it has `area` cells or would run elsewhere. The
 * depressions around it count as full. Visited cells are marked in the scratch bytes. */
static bb_result flood_from_sink(settler *work, bb_pool *pool, double area) {
    const bb_network *network = work->network;
    work->heap.count = work->flooded.count = 0;
    BB_TRY(push_shore(work, pool->basin.lowest_cell));
    while (work->heap.count > 0) {
        const shore_cell next = pop_shore(work);
        BB_APPEND(network->task, work->flooded, next);
        if (next.height < pool->level) break;
        const bool has_risen = next.height > pool->level;
        pool->level = next.height;
        const bool is_outlet =
            work->flooded.count > 1 && network->drainage.directions[next.cell] == BB_FLOW_OUTLET;
        if (is_outlet || (has_risen && work->flooded.count > area)) break;
        for (uint32_t d = 0; d < 8; d++)
            if (!network->drainage.scratch[next.cell + network->land.offsets[d]])
                BB_TRY(push_shore(work, next.cell + network->land.offsets[d]));
    }
    return BB_OK;
}

static bb_result add_closed_pool(settler *work, bb_pool pool, uint32_t index) {
    bb_network *network = work->network;
    const uint32_t sink = pool.basin.lowest_cell;
    uint32_t *cell_pools = network->drainage.labels;
    pool.level = network->land.heights[sink];
    pool.inflow = (float)network->flow[sink];
    if (pool.kind == BB_LAKE_CLOSED) {
        BB_TRY(flood_from_sink(work, &pool, network->flow[sink] / network->desc.evaporation));
        for (uint32_t i = 0; i < work->heap.count; i++)
            network->drainage.scratch[work->heap.items[i].cell] = 0;
        for (uint32_t i = 0; i < work->flooded.count; i++) {
            const shore_cell *it = &work->flooded.items[i];
            network->drainage.scratch[it->cell] = 0;
            if (i + 1 < work->flooded.count && it->height < pool.level) cell_pools[it->cell] = index;
        }
    }
    cell_pools[sink] = index;
    network->pools[index] = pool;
    return pool.kind == BB_LAKE_DRAIN ? bb_reach_pool(network, index) : BB_OK;
}

/* A shallow basin is breached, unless its floor lies under the water that the breach would lead to. */
static bb_result make_pools(settler *work) {
    bb_network *network = work->network;
    const bb_channel_def *channel = &network->desc.channel;
    network->pools =
        bb_allocate(&network->task->allocator,
                    (size_t)network->drainage.depressions.count + work->closed.count, sizeof *network->pools);
    if (!network->pools) return BB_OUT_OF_MEMORY(network->task->error);
    for (uint32_t i = 0; i < network->drainage.depressions.count; i++) {
        const bb_depression *basin = &network->drainage.depressions.items[i];
        const bb_pool *next = basin->downstream == BB_WATER_NONE ? NULL : &network->pools[basin->downstream];
        bb_pool pool = pool_of(network, basin, BB_LAKE_OPEN);
        pool.base_level = !next ? -FLT_MAX : next->is_breached ? next->base_level : next->level;
        pool.is_breached = depth_of(network, basin) <= channel->rim_cut &&
                           basin->level - depth_of(network, basin) + channel->bank_height >= pool.base_level;
        network->pools[i] = pool;
    }
    bb_release(&network->task->allocator, network->drainage.depressions.items);
    network->drainage.depressions.items = NULL;
    /* Accumulating left every scratch byte at zero. */
    for (uint32_t i = 0; i < work->closed.count; i++)
        BB_TRY(add_closed_pool(work, work->closed.items[i], network->drainage.depressions.count + i));
    return BB_OK;
}

/* A lagoon whose rim is too high to cut is sea after all. True if there was one. */
static bool give_up_lagoons(settler *work) {
    const bb_network *network = work->network;
    bb_cell_list *lagoons = &work->outlets.lagoons;
    const uint32_t count = lagoons->count;
    lagoons->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t basin = network->cell_pools[lagoons->items[i]];
        if (basin == BB_WATER_NONE ||
            depth_of(network, &network->drainage.depressions.items[basin]) <= network->desc.channel.rim_cut)
            lagoons->items[lagoons->count++] = lagoons->items[i];
    }
    return lagoons->count < count;
}

static bb_result settle(settler *work, const bb_task *task) {
    float done = 0.0f;
    BB_TRY(bb_find_lagoons(task, &work->network->land, &work->outlets.lagoons));
    for (uint32_t round = 1;; round++) {
        const bb_task part = bb_task_part(task, done, done + 0.6f * (1.0f - done));
        const bb_task routing = bb_task_part(&part, 0.0f, 0.6f);
        done += 0.6f * (1.0f - done);
        BB_TRY(route(work, &routing));
        if (round < MOST_ROUNDS && give_up_lagoons(work)) continue;
        BB_TRY(sum_flow(work, &part));
        const uint32_t closed = work->closed.count;
        if (round < MOST_ROUNDS) BB_TRY(close_basins(work));
        if (work->closed.count == closed) break;
    }
    drop_order(work);
    return make_pools(work);
}

bb_result bb_settle_basins(bb_network *network, const bb_task *task) {
    settler work = {.network = network};
    const bb_result result = settle(&work, task);
    void *const parts[] = {work.closed.items, work.outlets.sinks.items, work.outlets.lagoons.items,
                           work.heap.items,   work.flooded.items,       work.tallies,
                           work.order};
    for (size_t i = 0; i < BB_COUNT_OF(parts); i++) bb_release(&task->allocator, parts[i]);
    return result;
}
