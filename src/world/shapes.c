#include "world/shapes.h"

#include "base/angles.h"
#include "base/error.h"
#include "biome/validate.h"
#include "noise/field.h"

#include <math.h>

bb_mark bb_stamp_mark(const bb_stamp *stamp) {
    const float half_x = 0.5f * bb_flush_tiny(stamp->size_x), half_z = 0.5f * bb_flush_tiny(stamp->size_z);
    const float radius = stamp->shape == BB_SHAPE_ROUND ? BB_MIN(half_x, half_z) : 0.0f,
                height = bb_flush_tiny(stamp->height);
    return (bb_mark){.center_x = stamp->center_x,
                     .center_z = stamp->center_z,
                     .axis_x = bb_cosine(stamp->angle),
                     .axis_z = bb_sine(stamp->angle),
                     .half_x = half_x - radius,
                     .half_z = half_z - radius,
                     .radius = radius,
                     .fade = stamp->fade,
                     .leveling = bb_flush_tiny(stamp->leveling),
                     .height = height,
                     .lowest = height,
                     .highest = height};
}

bb_mark bb_raster_mark(const bb_raster *raster, bb_raster_data *data) {
    const double half_x = 0.5 * (data->count_x - 1) * data->cell_size,
                 half_z = 0.5 * (data->count_z - 1) * data->cell_size;
    return (bb_mark){.is_offset = raster->mode == BB_RASTER_OFFSET,
                     .center_x = data->origin_x + half_x,
                     .center_z = data->origin_z + half_z,
                     .axis_x = 1.0f,
                     .half_x = (float)half_x,
                     .half_z = (float)half_z,
                     /* Keeps the edge values inside, however the floats round. */
                     .radius = (float)(1e-6 * (half_x + half_z)),
                     .fade = raster->fade,
                     .leveling = raster->mode == BB_RASTER_PAINT ? 0.0f : 1.0f,
                     .lowest = data->lowest,
                     .highest = data->highest,
                     .raster = data};
}

static double distance(const bb_spline_point *a, const bb_spline_point *b) {
    return sqrt((b->x - a->x) * (b->x - a->x) + (b->z - a->z) * (b->z - a->z));
}

/* Pieces about as long as the spline is wide turn too little to show. */
static double pieces_between(const bb_spline *spline, uint32_t first) {
    const double length = distance(&spline->points[first], &spline->points[first + 1]);
    return length > 0.0 ? floor(length / BB_MAX(0.5 * ((double)spline->width + spline->fade), 1.0)) + 1.0
                        : 0.0;
}

/* A centripetal Catmull-Rom curve, which never loops. `gaps` are the square roots of the distances between
 * the four values. */
static double interpolate(const double values[4], const double gaps[3], double t) {
    const double chord = values[2] - values[1];
    const double start = gaps[0] > 0.0 ? chord + gaps[1] * ((values[1] - values[0]) / gaps[0] -
                                                            (values[2] - values[0]) / (gaps[0] + gaps[1]))
                                       : chord;
    const double end = gaps[2] > 0.0 ? chord + gaps[1] * ((values[3] - values[2]) / gaps[2] -
                                                          (values[3] - values[1]) / (gaps[1] + gaps[2]))
                                     : chord;
    return values[1] + t * (start + t * (3.0 * chord - 2.0 * start - end + t * (start + end - 2.0 * chord)));
}

/* Appends the ends of the pieces from one point to the next. */
static void trace_span(const bb_spline *spline, uint32_t first, bb_curve *curve) {
    const bb_spline_point *around[4];
    double x[4], z[4], heights[4], gaps[3];
    for (uint32_t k = 0; k < 4; k++) {
        around[k] = &spline->points[BB_MIN(BB_MAX(first + k, 1) - 1, spline->point_count - 1)];
        x[k] = around[k]->x;
        z[k] = around[k]->z;
        heights[k] = bb_flush_tiny(around[k]->height);
        if (k > 0) gaps[k - 1] = sqrt(distance(around[k - 1], around[k]));
    }
    const uint32_t pieces = (uint32_t)pieces_between(spline, first);
    for (uint32_t i = 1; i <= pieces; i++) {
        const double t = (double)i / pieces;
        curve->piece_count++;
        curve->x[curve->piece_count] = interpolate(x, gaps, t);
        curve->z[curve->piece_count] = interpolate(z, gaps, t);
        curve->heights[curve->piece_count] = (float)interpolate(heights, gaps, t);
    }
}

static void measure_heights(bb_curve *curve) {
    curve->lowest = curve->highest = curve->heights[0];
    for (uint32_t i = 1; i <= curve->piece_count; i++) {
        curve->lowest = BB_MIN(curve->lowest, curve->heights[i]);
        curve->highest = BB_MAX(curve->highest, curve->heights[i]);
    }
}

bb_result bb_trace_spline(const bb_allocator *allocator, const bb_spline *spline, uint32_t most_pieces,
                          bb_curve *curve, bb_error *error) {
    double pieces = 0.0;
    for (uint32_t i = 0; i < spline->point_count; i++) {
        bb_spline_point point = spline->points[i];
        BB_TRY_IN(bb_resolve_struct(BB_STRUCT_SPLINE_POINT, &point, sizeof point, "", error), error,
                  "spline.points[%lu].", (unsigned long)i);
        if (i > 0) pieces += pieces_between(spline, i - 1);
    }
    if (pieces == 0.0) return BB_FAIL(error, BB_ERROR_INVALID, "spline.points all lie at one place");
    if (pieces > most_pieces)
        return BB_FAIL(error, BB_ERROR_LIMIT, "the spline's %.0f pieces would pass the limit of %d stamps",
                       pieces, BB_MAX_STAMPS);
    const size_t count = (size_t)pieces + 1;
    double *memory = bb_allocate(allocator, count, 2 * sizeof(double) + 2 * sizeof(float));
    if (!memory) return BB_OUT_OF_MEMORY(error);
    *curve = (bb_curve){.x = memory, .z = memory + count, .heights = (float *)(memory + 2 * count)};
    curve->ground = curve->heights + count;
    curve->x[0] = spline->points[0].x;
    curve->z[0] = spline->points[0].z;
    curve->heights[0] = bb_flush_tiny(spline->points[0].height);
    for (uint32_t i = 0; i + 1 < spline->point_count; i++) trace_span(spline, i, curve);
    measure_heights(curve);
    return BB_OK;
}

void bb_lay_curve_on_ground(bb_curve *curve) {
    /* Irons out bumps up to about eight pieces long. The ends stay on the ground. */
    enum { PASSES = 12 };
    float *ground = curve->ground;
    for (int pass = 0; pass < PASSES; pass++) {
        float before = ground[0];
        for (uint32_t i = 1; i < curve->piece_count; i++) {
            const float here = ground[i];
            ground[i] = 0.5f * here + 0.25f * (before + ground[i + 1]);
            before = here;
        }
    }
    for (uint32_t i = 0; i <= curve->piece_count; i++) curve->heights[i] += ground[i];
    measure_heights(curve);
}

bb_mark bb_curve_mark(const bb_spline *spline, const bb_curve *curve, uint32_t piece) {
    const double x = curve->x[piece + 1] - curve->x[piece], z = curve->z[piece + 1] - curve->z[piece];
    const double length = sqrt(x * x + z * z),
                 rise = (double)curve->heights[piece + 1] - curve->heights[piece];
    const bool has_direction = length > 1e-6;
    return (bb_mark){.is_spline = true,
                     .center_x = curve->x[piece] + 0.5 * x,
                     .center_z = curve->z[piece] + 0.5 * z,
                     .axis_x = has_direction ? bb_flush_tiny((float)(x / length)) : 1.0f,
                     .axis_z = has_direction ? bb_flush_tiny((float)(z / length)) : 0.0f,
                     .half_x = (float)(0.5 * length),
                     .radius = 0.5f * spline->width,
                     .fade = spline->fade,
                     .leveling = bb_flush_tiny(spline->leveling),
                     .height = (float)(curve->heights[piece] + 0.5 * rise),
                     .grade = has_direction ? bb_flush_tiny((float)(rise / length)) : 0.0f,
                     .lowest = curve->lowest,
                     .highest = curve->highest};
}
