#include "water/sort.h"

enum { DIGIT_BITS = 8, DIGITS = 4, BUCKETS = 1 << DIGIT_BITS };

static uint32_t digit_of(uint32_t key, uint32_t digit) { return key >> (digit * DIGIT_BITS) & (BUCKETS - 1); }

bb_result bb_sort(const bb_task *task, bb_sort_item *items, uint32_t count) {
    if (count < 2) return BB_OK;
    bb_sort_item *spare = bb_allocate(&task->allocator, count, sizeof *spare);
    if (!spare) return BB_OUT_OF_MEMORY(task->error);
    uint32_t starts[DIGITS][BUCKETS] = {{0}};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t digit = 0; digit < DIGITS; digit++) starts[digit][digit_of(items[i].key, digit)]++;

    /* An even number of passes ends in `items`. */
    for (uint32_t digit = 0; digit < DIGITS; digit++) {
        const bb_sort_item *from = digit % 2 ? spare : items;
        bb_sort_item *to = digit % 2 ? items : spare;
        uint32_t *next = starts[digit];
        for (uint32_t bucket = 0, total = 0; bucket < BUCKETS; bucket++) {
            const uint32_t size = next[bucket];
            next[bucket] = total;
            total += size;
        }
        for (uint32_t i = 0; i < count; i++) to[next[digit_of(from[i].key, digit)]++] = from[i];
    }
    bb_release(&task->allocator, spare);
    return BB_OK;
}
