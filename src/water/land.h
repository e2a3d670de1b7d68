/* A height grid once checked, and the task that works on it. */
#ifndef BB_WATER_LAND_H
#define BB_WATER_LAND_H

#include "base/error.h"
#include "base/memory.h"
#include "water/grid_kernels.h"

#include <biomeblend/hydrology.h>

#define BB_MAX_WATER_HEIGHT 1e8
#define BB_MAX_PRECIPITATION 1e6

typedef struct bb_task {
    bb_allocator allocator;
    int32_t (*progress)(void *user, double fraction);
    void *user;
    uint32_t isa;
    float from, to; /* The part of the whole work that this task stands for. */
    bb_error *error;
} bb_task;

bb_result bb_begin_task(const bb_water_job *given, bb_task *task, bb_error *error);

/* The stretch of a task between two fractions of it. */
bb_task bb_task_part(const bb_task *task, float from, float to);

/* Fails if the host cancels. */
bb_result bb_report(const bb_task *task, float fraction);

typedef struct bb_land {
    const float *heights;
    uint32_t count_x, count_z, count;
    double origin_x, origin_z, step;
    float sea_level; /* -FLT_MAX without a sea. */
    float lowest, highest;
    /* From a cell to its neighbour in each BB_FLOW_* direction, modulo 2^32. */
    uint32_t offsets[BB_FLOW_OUTLET + 1];
} bb_land;

extern const int32_t bb_flow_x[BB_FLOW_OUTLET + 1], bb_flow_z[BB_FLOW_OUTLET + 1];

static inline uint8_t bb_opposite(uint32_t direction) { return (uint8_t)(direction ^ 4); }

/* Checks everything but the heights. */
bb_result bb_check_land_shape(const bb_height_grid *grid, bb_land *land, bb_error *error);

bb_result bb_check_land(const bb_height_grid *grid, uint32_t isa, bb_land *land, bb_error *error);

/* Names the first cell that is NaN or out of range. Accepts NULL `values`. */
bb_result bb_check_cells(const bb_land *land, uint32_t isa, const char *name, const float *values, double min,
                         double max, bb_error *error);

bb_result bb_check_rain(const bb_rain_def *rain, bb_error *error);

static inline bool bb_is_border(const bb_land *land, uint32_t cell) {
    const uint32_t x = cell % land->count_x, z = cell / land->count_x;
    return x == 0 || z == 0 || x + 1 == land->count_x || z + 1 == land->count_z;
}

/* The neighbour of any cell, or BB_WATER_NONE beyond the grid. */
static inline uint32_t bb_neighbour(const bb_land *land, uint32_t cell, uint32_t direction) {
    const uint32_t x = cell % land->count_x + (uint32_t)bb_flow_x[direction];
    const uint32_t z = cell / land->count_x + (uint32_t)bb_flow_z[direction];
    return x < land->count_x && z < land->count_z ? z * land->count_x + x : BB_WATER_NONE;
}

/* The best kernels that can take a run of `count` cells. */
static inline const bb_grid_kernels *bb_grid_kernels_for(uint32_t isa, uint32_t count) {
    return BB_KERNELS_FOR(bb_grid_kernels, count < BB_MAX_LANES ? BB_ISA_SCALAR : isa);
}

/* A growing array. */
#define BB_LIST(type)                                                                                        \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t capacity;                                                                                     \
        uint32_t count;                                                                                      \
    }

/* These return from the calling function if memory runs out. */

/* Makes room in a BB_LIST for `more` items. */
#define BB_RESERVE(task, list, more)                                                                         \
    do {                                                                                                     \
        if ((list).capacity - (list).count < (more)) {                                                       \
            void *grown_ = bb_grow(&(task)->allocator, (list).items, (list).count, &(list).capacity,         \
                                   (size_t)(list).count + (more), sizeof *(list).items);                     \
            if (!grown_) return BB_OUT_OF_MEMORY((task)->error);                                             \
            (list).items = grown_;                                                                           \
        }                                                                                                    \
    } while (0)

#define BB_APPEND(task, list, item)                                                                          \
    do {                                                                                                     \
        BB_RESERVE(task, list, 1);                                                                           \
        (list).items[(list).count] = (item);                                                                 \
        (list).count++;                                                                                      \
    } while (0)

/* Gives up a BB_LIST's spare room. */
#define BB_TRIM(task, list)                                                                                  \
    do {                                                                                                     \
        if ((list).count < (list).capacity) {                                                                \
            void *trimmed_ = bb_duplicate(&(task)->allocator, (list).items, (list).count, (list).count,      \
                                          sizeof *(list).items);                                             \
            if (!trimmed_) return BB_OUT_OF_MEMORY((task)->error);                                           \
            bb_release(&(task)->allocator, (list).items);                                                    \
            (list).items = trimmed_;                                                                         \
            (list).capacity = (list).count;                                                                  \
        }                                                                                                    \
    } while (0)

#endif
