/* Hydrology on plain height grids: rain, depressions, flow and erosion. None of it needs a context.
 *
 * Water moves between a cell and its eight neighbours. It leaves the grid at the outlets, which are
 * the border cells and the sea. Every array holds count_x * count_z elements, x running fastest. */
#ifndef BIOMEBLEND_HYDROLOGY_H
#define BIOMEBLEND_HYDROLOGY_H

#include <biomeblend/samples.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most cells along one side of a height grid, and in all. */
#define BB_MAX_WATER_SIDE 65536u
#define BB_MAX_WATER_CELLS 0x10000000u

/* Flags of bb_height_grid. */
enum { BB_HEIGHTS_HAVE_SEA = 1 };

/* Cell (i, j) is the vertex at x = (first_x + i) * step, z = (first_z + j) * step, as in bb_grid. */
typedef struct bb_height_grid {
    int64_t first_x;      /* In cells. */
    int64_t first_z;      /* In cells. */
    double step;          /* World units between cells, 1e-6 to 1e6. Default 1. */
    const float *heights; /* World units, -1e8 to 1e8. */
    const void *reserved_pointer;
    uint32_t count_x; /* At least 1. */
    uint32_t count_z; /* At least 1. */
    float sea_level;  /* World units, -1e8 to 1e8. With BB_HEIGHTS_HAVE_SEA, cells at or below it are sea. */
    uint32_t flags;   /* BB_HEIGHTS_* bits. */
    uint64_t reserved[4];
} bb_height_grid;

/* How long work runs. Wherever one is taken, NULL is all defaults. */
typedef struct bb_water_job {
    bb_allocator allocator;         /* Default: malloc and free. */
    bb_progress_callback *progress; /* Optional. It is called on the calling thread. */
    void *progress_user;
    uint32_t max_isa; /* BB_ISA_*: the widest vectors to use. Default: the best that the CPU has. */
    uint32_t reserved[7];
} bb_water_job;

/* Rain is `dry + (wet - dry) * moisture`, times 1 + height_gain on the highest land and 1 on the lowest.
 * Its unit is arbitrary: where no precipitation is given, every cell gets 1. */
typedef struct bb_rain_def {
    float dry;         /* At moisture 0; 0 to 1000. bb_rain_defaults gives 0.01. */
    float wet;         /* At moisture 1; 0 to 1000. bb_rain_defaults gives 0.5. */
    float height_gain; /* 0 to 100. bb_rain_defaults gives 1. */
    uint32_t reserved[5];
} bb_rain_def;

/* Accepts NULL. Threads: any. */
BB_API void bb_rain_defaults(bb_rain_def *rain);

/* `moisture` is 0 to 1 for each cell, or NULL for 0.5, and may be the same array as `precipitation`.
 * A NULL `rain` is the defaults. Threads: any. */
BB_API bb_result bb_compute_precipitation(const bb_height_grid *grid, const float *moisture,
                                          const bb_rain_def *rain, float *precipitation, bb_error *error);

/* Raises each depression to the level at which it spills, and leaves it exactly flat. `filled` may be
 * the grid's own heights. Threads: any. */
BB_API bb_result bb_fill_depressions(const bb_height_grid *grid, const bb_water_job *job, float *filled,
                                     bb_error *error);

/* Stands for no basin, river or lake. */
#define BB_WATER_NONE 0xffffffffu

/* One connected depression. */
typedef struct bb_basin {
    double volume;        /* Cubic world units, when full. */
    float level;          /* The height of the spill cell. */
    uint32_t spill_cell;  /* The cell on the rim that it overflows across. */
    uint32_t lowest_cell; /* The deepest of its cells. */
    uint32_t cell_count;  /* Cells below `level`. */
    uint32_t downstream;  /* The next basin, whose index is lower; BB_WATER_NONE for an outlet. */
    uint32_t reserved[5];
} bb_basin;

/* Gives the number of basins in `count`. Unless they are NULL, `basins` receives them (BB_ERROR_TOO_SMALL
 * if they exceed `capacity`), and `cell_basins` each cell's basin or BB_WATER_NONE. Threads: any. */
BB_API bb_result bb_find_basins(const bb_height_grid *grid, const bb_water_job *job, bb_basin *basins,
                                uint32_t capacity, uint32_t *count, uint32_t *cell_basins, bb_error *error);

/* Where a cell's water goes. */
enum {
    BB_FLOW_POS_X = 0,
    BB_FLOW_POS_X_POS_Z = 1,
    BB_FLOW_POS_Z = 2,
    BB_FLOW_NEG_X_POS_Z = 3,
    BB_FLOW_NEG_X = 4,
    BB_FLOW_NEG_X_NEG_Z = 5,
    BB_FLOW_NEG_Z = 6,
    BB_FLOW_POS_X_NEG_Z = 7,
    BB_FLOW_OUTLET = 8
};

/* Sends each cell's water down its steepest slope, across flats by the fewest steps, and through
 * depressions along their floors. Every path ends at an outlet, and none climbs the filled heights.
 * `precipitation` is 0 to 1e6 for each cell, or NULL for 1. `directions` receives BB_FLOW_* values, and
 * `accumulation` the rain on each cell and all upstream of it; either may be NULL. Threads: any. */
BB_API bb_result bb_route_flow(const bb_height_grid *grid, const float *precipitation,
                               const bb_water_job *job, uint8_t *directions, double *accumulation,
                               bb_error *error);

/* Each step routes the flow, adds `uplift`, lowers each cell by strength * A ^ area_exponent * slope
 * (solved implicitly, so any strength is stable), then smooths. A is the accumulation times a cell's
 * area. Outlets stay as they are, and lakes' beds are not cut. */
typedef struct bb_erosion_def {
    uint32_t steps;      /* 0 (no erosion) to 10,000. bb_erosion_defaults gives 10. */
    float strength;      /* 0 to 1e6. bb_erosion_defaults gives 0.005. */
    float area_exponent; /* 0 to 1. bb_erosion_defaults gives 0.5. */
    float uplift;        /* World units a step, 0 to 1000. bb_erosion_defaults gives 0. */
    /* How far a step moves each cell towards the mean of the four beside it, 0 to 0.8.
     * bb_erosion_defaults gives 0.1. */
    float smoothing;
    uint32_t reserved[7];
} bb_erosion_def;

/* Accepts NULL. Threads: any. */
BB_API void bb_erosion_defaults(bb_erosion_def *erosion);

/* `precipitation` is as in bb_route_flow, and a NULL `erosion` is the defaults. `eroded` may be the grid's
 * own heights. Threads: any. */
BB_API bb_result bb_erode(const bb_height_grid *grid, const float *precipitation,
                          const bb_erosion_def *erosion, const bb_water_job *job, float *eroded,
                          bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
