/* Finds the patches of sea that are too small to end a river in: puddles behind a beach. */
#include "water/network.h"

#include <string.h>

enum { MOST_CELLS = 1000 };
enum { UNSEEN, LISTED, OPEN_SEA };

/* Lists the patch around a cell, and takes it off again if it is large or reaches open sea or the border. */
static bb_result explore(const bb_task *task, const bb_land *land, uint8_t *states, uint32_t start,
                         bb_cell_list *cells) {
    const uint32_t first = cells->count;
    bool is_open = false;
    states[start] = LISTED;
    BB_APPEND(task, *cells, start);
    for (uint32_t i = first; i < cells->count && !is_open; i++) {
        is_open = cells->count - first > MOST_CELLS || bb_is_border(land, cells->items[i]);
        for (uint32_t d = 0; d < 8 && !is_open; d++) {
            const uint32_t other = cells->items[i] + land->offsets[d];
            is_open = states[other] == OPEN_SEA;
            if (states[other] != UNSEEN || land->heights[other] > land->sea_level) continue;
            states[other] = LISTED;
            BB_APPEND(task, *cells, other);
        }
    }
    while (is_open && cells->count > first) states[cells->items[--cells->count]] = OPEN_SEA;
    return BB_OK;
}

bb_result bb_find_lagoons(const bb_task *task, const bb_land *land, bb_cell_list *cells) {
    if (land->lowest > land->sea_level) return BB_OK;
    uint8_t *states = bb_allocate(&task->allocator, land->count, 1);
    if (!states) return BB_OUT_OF_MEMORY(task->error);
    memset(states, UNSEEN, land->count);
    bb_result result = BB_OK;
    for (uint32_t cell = 0; cell < land->count && result == BB_OK; cell++) {
        if (land->heights[cell] > land->sea_level || states[cell] != UNSEEN) continue;
        /* The cell before is either beside it, or this one is on the border. */
        if (cell > 0 && states[cell - 1] == OPEN_SEA)
            states[cell] = OPEN_SEA;
        else
            result = explore(task, land, states, cell, cells);
    }
    bb_release(&task->allocator, states);
    return result;
}
