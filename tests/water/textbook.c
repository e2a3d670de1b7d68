#include "textbook.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct entry {
    float level;
    uint32_t cell;
} entry;

typedef struct heap {
    entry *entries;
    size_t count;
} heap;

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) abort();
    return memory;
}

static void push(heap *queue, entry item) {
    size_t at = ++queue->count;
    for (; at > 1 && queue->entries[at / 2].level > item.level; at /= 2)
        queue->entries[at] = queue->entries[at / 2];
    queue->entries[at] = item;
}

static entry pop(heap *queue) {
    entry *entries = queue->entries;
    const entry top = entries[1], last = entries[queue->count--];
    size_t at = 1;
    while (2 * at <= queue->count) {
        const size_t child =
            2 * at + (2 * at < queue->count && entries[2 * at + 1].level < entries[2 * at].level);
        if (last.level <= entries[child].level) break;
        entries[at] = entries[child];
        at = child;
    }
    entries[at] = last;
    return top;
}

void textbook_flood(const bb_height_grid *grid, float *filled, uint32_t *order, uint32_t *parents) {
    const uint32_t width = grid->count_x, height = grid->count_z;
    heap queue = {allocate((size_t)width * height + 1, sizeof(entry)), 0};
    bool *is_seen = allocate((size_t)width * height, sizeof *is_seen);
    for (uint32_t z = 0, cell = 0; z < height; z++)
        for (uint32_t x = 0; x < width; x++, cell++) {
            const bool is_sea = grid->flags & BB_HEIGHTS_HAVE_SEA && grid->heights[cell] <= grid->sea_level;
            if (x > 0 && z > 0 && x + 1 < width && z + 1 < height && !is_sea) continue;
            is_seen[cell] = true;
            if (parents) parents[cell] = cell;
            push(&queue, (entry){grid->heights[cell], cell});
        }
    for (size_t taken = 0; queue.count > 0; taken++) {
        const entry lowest = pop(&queue);
        const uint32_t column = lowest.cell % width, row = lowest.cell / width;
        filled[lowest.cell] = lowest.level;
        if (order) order[taken] = lowest.cell;
        for (uint32_t k = 0; k < 9; k++) {
            const uint32_t x = column + k % 3 - 1, z = row + k / 3 - 1, cell = z * width + x;
            if (x >= width || z >= height || is_seen[cell]) continue;
            is_seen[cell] = true;
            if (parents) parents[cell] = lowest.cell;
            push(&queue,
                 (entry){grid->heights[cell] > lowest.level ? grid->heights[cell] : lowest.level, cell});
        }
    }
    free(queue.entries);
    free(is_seen);
}

void textbook_flow(const bb_height_grid *grid, double *flow) {
    const size_t count = (size_t)grid->count_x * grid->count_z;
    float *filled = allocate(count, sizeof *filled);
    uint32_t *order = allocate(count, sizeof *order), *parents = allocate(count, sizeof *parents);
    textbook_flood(grid, filled, order, parents);
    for (size_t cell = 0; cell < count; cell++) flow[cell] = 1.0;
    for (size_t i = count; i-- > 0;)
        if (parents[order[i]] != order[i]) flow[parents[order[i]]] += flow[order[i]];
    free(filled);
    free(order);
    free(parents);
}
