/* Where the water of every cell goes.
 *
 * Each cell runs down to a pit or an outlet, and the cells of one pit are its catchment. A priority flood
 * over the catchments, joining them across their passes from the lowest up, gives a tree that is rooted
 * at the outlets. That tree holds every depression's level and spill point, and reversing the path from
 * each pass down to its pit lets all water out (Cordonnier, Bovy and Braun 2019). */
#ifndef BB_WATER_DRAINAGE_H
#define BB_WATER_DRAINAGE_H

#include "water/land.h"

/* Marks a label that is a catchment's number, where others still point at a cell downstream. */
#define BB_LABELLED 0x80000000u

typedef struct bb_depression {
    float level;
    uint32_t spill_cell, lowest_cell;
    uint32_t exit_cell;  /* The last cell before the pass, which all its water goes through. */
    uint32_t downstream; /* A lower index, or BB_WATER_NONE. */
} bb_depression;

/* Starts from zero, and can be used again for the same grid. */
typedef struct bb_drainage {
    uint8_t *bytes; /* Holds the next two. */
    uint8_t *directions;
    uint8_t *scratch; /* A byte a cell. */
    uint32_t *labels;
    /* For each catchment. Number 0 stands for all the outlets. */
    BB_LIST(uint32_t) pits;
    float *levels;
    uint32_t *depression_of;
    BB_LIST(bb_depression) depressions;
    bool is_for_levels; /* Set by a caller that needs neither directions nor lowest cells. */
} bb_drainage;

typedef BB_LIST(uint32_t) bb_cell_list;

/* Where the outlets differ from the border and the sea. */
typedef struct bb_outlets {
    bb_cell_list sinks;   /* Cells that swallow water too. */
    bb_cell_list lagoons; /* Cells of the sea that count as land. */
} bb_outlets;

/* Fills `directions` but for the pits, `labels` and `pits`, and leaves the probes in `scratch`. */
bb_result bb_find_catchments(const bb_task *task, const bb_land *land, const bb_outlets *outlets,
                             bb_drainage *drainage);

/* Fills everything. */
bb_result bb_drain(const bb_task *task, const bb_land *land, const bb_outlets *outlets,
                   bb_drainage *drainage);

/* Whether the last routing found so many pits that a caller's own arrays must make room for the next. */
static inline bool bb_is_pitted(const bb_land *land, const bb_drainage *drainage) {
    return drainage->pits.count >= land->count / 24;
}

/* Frees what is kept for each catchment. */
void bb_drop_catchments(const bb_allocator *allocator, bb_drainage *drainage);

void bb_drainage_free(const bb_allocator *allocator, bb_drainage *drainage);

/* Gives each cell the depression that floods it, or BB_WATER_NONE. `out` may be the labels. */
void bb_label_depressions(const bb_land *land, const bb_drainage *drainage, uint32_t *out);

/* Sums `precipitation` (NULL for 1) downstream. `order` receives every cell, each before the one that it
 * drains into, and may be the labels. */
void bb_accumulate(const bb_task *task, const bb_land *land, const bb_drainage *drainage,
                   const float *precipitation, uint32_t *order, double *flow);

#endif
