/* A stable sort by a float, so that ties fall the same way on every platform. */
#ifndef BB_WATER_SORT_H
#define BB_WATER_SORT_H

#include "water/land.h"

#include <string.h>

typedef struct bb_sort_item {
    uint32_t key, value;
} bb_sort_item;

/* An integer that orders as the float does. */
static inline uint32_t bb_sort_key(float value) {
    uint32_t bits;
    value += 0.0f;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

static inline float bb_sorted_float(uint32_t key) {
    const uint32_t bits = key >> 31 ? key & 0x7fffffffu : ~key;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Sorts by rising key. */
bb_result bb_sort(const bb_task *task, bb_sort_item *items, uint32_t count);

#endif
