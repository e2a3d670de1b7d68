/* The pools that rivers reach, as the result's lakes: their measures, and the cells that they cover. */
#include "base/area_index.h"
#include "water/network.h"

static double x_of(const bb_network *network, uint32_t cell) {
    return (double)(network->water->region.first_x + cell % network->land.count_x) * network->land.step;
}

static double z_of(const bb_network *network, uint32_t cell) {
    const uint32_t row = cell / network->land.count_x;
    return (double)(network->water->region.first_z + row) * network->land.step;
}

bb_result bb_reach_pool(bb_network *network, uint32_t pool) {
    bb_pool *it = &network->pools[pool];
    if (it->lake != BB_WATER_NONE) return BB_OK;
    const double x = x_of(network, it->basin.lowest_cell), z = z_of(network, it->basin.lowest_cell);
    const bb_lake lake = {.bounds = {x, z, x, z},
                          .x = x,
                          .z = z,
                          .spill_x = x_of(network, it->basin.spill_cell),
                          .spill_z = z_of(network, it->basin.spill_cell),
                          .level = it->level,
                          .spill_level = it->basin.level,
                          .depth = it->level - network->land.heights[it->basin.lowest_cell],
                          .inflow = (float)(it->inflow * network->land.step * network->land.step),
                          .kind = it->kind,
                          .outflow = BB_WATER_NONE};
    it->lake = network->water->lakes.count;
    BB_APPEND(network->task, network->water->lakes, lake);
    return BB_OK;
}

/* Lakes never touch the border, so a run of cells stays in its row. */
bb_result bb_outline_lakes(bb_network *network) {
    const bb_land *land = &network->land;
    const double cell_area = land->step * land->step;
    for (uint32_t first = 0, end; first < land->count; first = end) {
        const uint32_t pool = network->cell_pools[first];
        end = bb_end_of_pool_run(network, first);
        if (pool == BB_WATER_NONE || network->pools[pool].lake == BB_WATER_NONE) continue;
        const bb_lake_span span = {first, end - first, network->pools[pool].lake};
        bb_lake *lake = &network->water->lakes.items[span.lake];
        if (lake->kind == BB_LAKE_DRAIN) continue;
        const bb_area cells = {x_of(network, first), z_of(network, first), x_of(network, end - 1),
                               z_of(network, first)};
        lake->bounds = bb_area_union(lake->bounds, bb_area_widened(cells, land->step));
        lake->area += span.count * cell_area;
        for (uint32_t cell = first; cell < end; cell++)
            lake->volume += ((double)lake->level - land->heights[cell]) * cell_area;
        BB_APPEND(network->task, network->water->spans, span);
    }
    return BB_OK;
}
