/* The cells of the drainage tree that lead a walker. */
#include "water/network.h"

enum { MOUTH_CELLS = 4 };

bb_result bb_lay_guide(bb_network *network, uint32_t cell, uint32_t source_pool) {
    network->guide.count = 0;
    for (;; cell = bb_downstream_of(network, cell)) {
        BB_APPEND(network->task, network->guide, cell);
        const uint32_t pool = bb_pool_at(network, cell), next = bb_downstream_of(network, cell);
        if (next == cell) return BB_OK;
        if (pool == BB_WATER_NONE || pool == source_pool) continue;
        /* The channel goes on a little way, until the lake is as deep as it is. */
        const float deep = network->pools[pool].level - network->desc.channel.source_depth;
        for (uint32_t i = 0; i < MOUTH_CELLS && (i == 0 || network->land.heights[cell] > deep); i++) {
            if (bb_downstream_of(network, cell) == cell ||
                bb_pool_at(network, bb_downstream_of(network, cell)) != pool)
                break;
            BB_APPEND(network->task, network->guide, cell = bb_downstream_of(network, cell));
        }
        return BB_OK;
    }
}

bb_result bb_lay_guide_from_lake(bb_network *network, uint32_t pool) {
    uint32_t cell = network->pools[pool].basin.lowest_cell;
    while (network->cell_pools[bb_downstream_of(network, cell)] == pool)
        cell = bb_downstream_of(network, cell);
    return bb_lay_guide(network, cell, pool);
}
