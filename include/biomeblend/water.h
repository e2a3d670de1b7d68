/* Rivers and lakes, computed once over a whole region. The result never changes, and carving is a pure
 * function of position, so every chunk at every resolution sees the same river. */
#ifndef BIOMEBLEND_WATER_H
#define BIOMEBLEND_WATER_H

#include <biomeblend/hydrology.h>
#include <biomeblend/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bb_water bb_water;

/* Where rivers start, and how the walker that traces them steers. "Cells" are multiples of the grid's
 * step. Each comment ends with what bb_water_defaults gives. */
typedef struct bb_walker_def {
    /* A river starts where the flow, which is rain times square world units, reaches this; 0 to 1e30.
     * 0, the default, is 700 cells of mean rain, or an eighth of the greatest flow if that is less. */
    double source_flow;
    float min_length;  /* World units, 0 to 256 cells. Shorter headwaters are left out. 20 cells. */
    float step_length; /* World units, 1 to 3 cells. 1.5 cells. */
    float cone_angle;  /* Degrees scanned to each side, 10 to 90. 60. */
    /* The next three are costs of 0 to 100, where the highest ground in the cone costs about 1 more than
     * the lowest. */
    float turn_penalty; /* Of a right angle. 1.5. */
    float jitter;       /* Of steering against a seeded, slowly changing urge to turn. 0.8. */
    /* Of heading at a right angle to the drainage tree. At 0 the walker is on its own, and often ends in
     * stagnation or boxed in; above 0 it never does. 1.5. */
    float guidance;
    float climb_allowance; /* World units that a step may rise above the lowest so far, 0 to 1e6. rim_cut. */
    uint32_t stagnation_limit; /* Steps without progress before it gives up, 1 to 10,000. 16. */
    uint32_t reserved[10];
} bb_walker_def;

/* The shape of channels, in world units. Heights default to multiples of u, which is the step, or its
 * square root if that is less. */
typedef struct bb_channel_def {
    float source_width; /* At source_flow; 0.1 to 32 cells. 1.5 cells. */
    float max_width;    /* Approached as flow grows; source_width to 32 cells. 16u, within 3 to 8 cells. */
    float source_depth; /* 1e-7 to 1e6. Depth grows as the square root of width. 0.35u. */
    float bank_height;  /* From the water to the top of the bank, 1e-7 to 1e6. 0.15u. */
    float bank_slope;   /* Rise over run at the water's edge, 0.01 to 10. 0.4. */
    /* A river cuts through the rim of a basin this shallow, 0 to 1e6. 2u, but no more than 4 or u. */
    float rim_cut;
    uint32_t reserved[10];
} bb_channel_def;

/* Flags of bb_water_desc. */
enum { BB_WATER_GIVEN_SOURCES_ONLY = 1 };

/* Start it with bb_water_defaults. Arrays of cells are laid out as the grid's heights. */
typedef struct bb_water_desc {
    uint64_t seed;              /* Of the jitter. Any value. */
    const float *precipitation; /* 0 to 1e6 a cell. Default: 1, or in a world what `rain` makes. */
    const uint8_t *caves;       /* Optional. A basin that floods a cell where this is not 0 is a drain. */
    const double *sources;      /* Optional: x and z of each further source, inside the region. */
    const void *reserved_pointers[3];
    uint32_t source_count; /* 0 to 1,000,000. */
    uint32_t flags;        /* BB_WATER_* bits. */
    /* What a lake loses for each unit of its area, in the unit of rain; 0 to 1e6. bb_water_defaults gives 1.
     */
    float evaporation;
    /* World units inside the region's edge across which all change fades out, 0 to 1e9.
     * bb_water_defaults gives 8 cells. Use 0 where no ground lies beyond. */
    float edge_fade;
    bb_walker_def walker;
    bb_channel_def channel;
    bb_erosion_def erosion; /* bb_water_defaults gives bb_erosion_defaults with no steps. */
    bb_rain_def rain;       /* Turns a world's moisture into precipitation. */
    uint64_t reserved[8];
} bb_water_desc;

/* Good settings for a grid of this step (0 counts as 1). Accepts NULL. Threads: any. */
BB_API void bb_water_defaults(double step, bb_water_desc *desc);

/* A NULL `desc` is the defaults. The result keeps the job's allocator. Threads: any. */
BB_API bb_result bb_water_create(const bb_height_grid *grid, const bb_water_desc *desc,
                                 const bb_water_job *job, bb_water **water, bb_error *error);

/* Gives up the caller's share; contexts that it is attached to keep theirs. Accepts NULL. Threads: any. */
BB_API void bb_water_destroy(bb_water *water);

/* Why a river ends. */
enum {
    BB_RIVER_END_SEA = 0,
    BB_RIVER_END_LAKE = 1,       /* If the lake overflows, another river carries on from it. */
    BB_RIVER_END_RIVER = 2,      /* Its last point is one of the other river's. */
    BB_RIVER_END_DRAIN = 3,      /* It falls into a cave. */
    BB_RIVER_END_EDGE = 4,       /* It leaves the region. */
    BB_RIVER_END_STAGNATION = 5, /* The walker stopped getting lower. */
    BB_RIVER_END_BOXED_IN = 6,   /* The walker had nowhere to step or leap to. */
    BB_RIVER_END_COUNT = 7
};

/* "sea", "lake", "river", "drain", "edge", "stagnation" or "boxed_in"; NULL for any other value.
 * Threads: any. */
BB_API const char *bb_river_end_name(uint32_t end);

/* A control point of a river's Catmull-Rom spline. Lengths are in world units. */
typedef struct bb_river_point {
    double x;
    double z;
    float surface;     /* The water's height. It never rises downstream. */
    float width;       /* Never shrinks downstream. The carved shores wander a little around it. */
    float depth;       /* At the middle. Never shrinks downstream. */
    float flow;        /* The rain upstream, times square world units. */
    float bank_height; /* Banks stand at least this far above the water. 0 in a lake or the sea. */
    float bank_width;  /* How far beyond the water's edge the ground may change. */
    uint32_t reserved[2];
} bb_river_point;

typedef struct bb_river {
    uint32_t first_point; /* In bb_get_river_points. They run downstream. */
    uint32_t point_count; /* At least 2. */
    uint32_t end;         /* BB_RIVER_END_*. */
    uint32_t end_index;   /* The river, lake or drain (a bb_lake) that it ends in, or BB_WATER_NONE. */
    uint32_t end_point;   /* At a junction, which of the other river's points; otherwise BB_WATER_NONE. */
    uint32_t source_lake; /* The lake that it leaves, or BB_WATER_NONE. */
    uint32_t reserved[6];
} bb_river;

enum {
    BB_LAKE_OPEN = 0,   /* It stands at its spill point, and a river leaves over that. */
    BB_LAKE_CLOSED = 1, /* It stands where evaporation matches its inflow, and has no outlet. */
    BB_LAKE_DRAIN = 2   /* A basin over a cave. It holds no water. */
};

/* Lengths are in world units. */
typedef struct bb_lake {
    bb_area bounds;
    double x; /* The deepest point, or the drain point. */
    double z;
    double spill_x; /* Where the basin overflows, or would if it were full. */
    double spill_z;
    double area;
    double volume;
    float level;       /* The water's height, or the ground's at a drain. */
    float spill_level; /* The ground's height at the spill point. */
    float depth;       /* The greatest. */
    float inflow;      /* In the unit of a river's flow. */
    uint32_t kind;     /* BB_LAKE_*. */
    uint32_t outflow;  /* The river that leaves it, or BB_WATER_NONE. */
    uint32_t reserved[6];
} bb_lake;

/* Each gives an array that lasts as long as the result, and its length in `count` unless that is NULL.
 * A NULL result has none. Threads: shared. */
BB_API const bb_river *bb_get_rivers(const bb_water *water, uint32_t *count);
/* Threads: shared. */
BB_API const bb_river_point *bb_get_river_points(const bb_water *water, uint32_t *count);
/* Threads: shared. */
BB_API const bb_lake *bb_get_lakes(const bb_water *water, uint32_t *count);

/* The grid that the result was computed on, with NULL heights. Threads: shared. */
BB_API bb_result bb_get_water_region(const bb_water *water, bb_height_grid *region, bb_error *error);

/* The spline at `position`, from 0 at the river's first point to point_count - 1. Threads: shared. */
BB_API bb_result bb_evaluate_river(const bb_water *water, uint32_t river, double position,
                                   bb_river_point *point, bb_error *error);

/* Arrays with a float for each sample. NULL leaves one out. */
typedef struct bb_carve_output {
    uint64_t capacity; /* The number of floats that each array has room for. */
    float *heights;    /* The carved ground. It may be the heights that are read. */
    float *depths;     /* Of river, lake or sea above that ground; 0 where it is dry. */
    float *flow_x;     /* The current, in world units a second. */
    float *flow_z;
    float *beds; /* How much of the ground is river or lake bed, 0 to 1. */
    void *reserved_pointers[3];
    uint64_t reserved[4];
} bb_carve_output;

/* Carves a host's own ground: any grid of uncarved heights, at any step, inside the region or not. Its
 * sea is ignored for the region's. Allocates nothing. Threads: shared. */
BB_API bb_result bb_carve_grid(const bb_water *water, const bb_height_grid *grid, const bb_carve_output *out,
                               bb_error *error);

/* The same, with the same bits, at points whose y is the uncarved ground. Threads: shared. */
BB_API bb_result bb_carve_points(const bb_water *water, const bb_points *points, const bb_carve_output *out,
                                 bb_error *error);

/* Flags of bb_water_mesh_desc, beside BB_MESH_REVERSE_WINDING. */
enum {
    BB_WATER_MESH_NO_RIVERS = 0x100,
    BB_WATER_MESH_NO_LAKES = 0x200,
    /* Enough vertices to carry the water's depth: nine across a river, and one a cell near shores. */
    BB_WATER_MESH_FINE = 0x400
};

/* Which surfaces to mesh. They reach a little way under the banks, so draw them with a depth test. */
typedef struct bb_water_mesh_desc {
    /* Areas that share an edge share no triangle and miss none; one's triangles may reach past it.
     * Default: everything. */
    bb_area area;
    double origin_x; /* Positions are relative to it. World units. */
    double origin_z;
    uint32_t flags; /* BB_WATER_MESH_* and BB_MESH_* bits. */
    uint32_t reserved[7];
} bb_water_mesh_desc;

/* The host's memory for one build. None of it needs alignment. */
typedef struct bb_water_mesh_buffers {
    uint64_t vertex_capacity;
    uint64_t index_capacity;
    bb_stream positions; /* x, y, z; FLOAT. */
    bb_stream flows;     /* The current's x and z in world units a second, zero on lakes; FLOAT. */
    bb_stream reserved_streams[2];
    void *indices;
    void *reserved_pointer;
    uint32_t index_format; /* BB_FORMAT_UINT16, or BB_FORMAT_UINT32 (the default). */
    uint32_t reserved[7];
} bb_water_mesh_buffers;

/* The exact counts, and no scratch. A NULL `desc` is all defaults. Threads: shared. */
BB_API bb_result bb_bound_water_mesh(const bb_water *water, const bb_water_mesh_desc *desc,
                                     bb_mesh_bound *bound, bb_error *error);

/* Allocates nothing. `info` may be NULL. Threads: shared. */
BB_API bb_result bb_build_water_mesh(const bb_water *water, const bb_water_mesh_desc *desc,
                                     const bb_water_mesh_buffers *out, bb_mesh_info *info, bb_error *error);

/* The bytes that saving takes, or 0 for NULL. Threads: shared. */
BB_API uint64_t bb_get_encoded_water_size(const bb_water *water);

/* Writes a versioned, checksummed form that is the same on every platform. Threads: shared. */
BB_API bb_result bb_encode_water(const bb_water *water, void *bytes, uint64_t capacity, bb_error *error);

/* The result carves to the same bits as the one that was saved. Threads: any. */
BB_API bb_result bb_decode_water(const void *bytes, uint64_t size, const bb_water_job *job, bb_water **water,
                                 bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
