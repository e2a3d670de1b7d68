/* The search for a landmark's site. */
#include "base/angles.h"
#include "base/error.h"
#include "base/hash.h"
#include "terrain/query/ground.h"

#include <float.h>
#include <math.h>

enum {
    COARSE_SIDE = 64,
    ROW_PIECE = 64,
    FINE_SIDE = 6,
    FINE_ROUNDS = 3,
    RIM_SAMPLES = 16,
    DISC_SAMPLES = 64,
    FOOTPRINT_SAMPLES = RIM_SAMPLES + DISC_SAMPLES
};

typedef struct search {
    const bb_site_desc *desc;
    bb_filter filter;
    double footprint[2]
                    [FOOTPRINT_SAMPLES]; /* Offsets: round the rim, then in a spiral that fills the disc. */
    double best_score;
    bb_prop best;
} search;

static bb_result consider(search *job, double x, double z, const bb_ground *center, bb_error *error) {
    const bb_site_desc *desc = job->desc;
    const double from_x = x - 0.5 * (desc->area.min_x + desc->area.max_x),
                 from_z = z - 0.5 * (desc->area.min_z + desc->area.max_z);
    double score = (double)desc->height_bonus * center->height -
                   desc->distance_penalty * sqrt(from_x * from_x + from_z * from_z);
    if (score <= job->best_score || !bb_passes_filter(&job->filter, center)) return BB_OK;

    /* Most places lose on the rim alone. */
    float range[2] = {center->height, center->height};
    for (uint32_t first = 0, count = RIM_SAMPLES; first < FOOTPRINT_SAMPLES;
         first += count, count = DISC_SAMPLES) {
        double around[2][DISC_SAMPLES];
        bb_ground grounds[DISC_SAMPLES];
        for (size_t i = 0; i < count; i++) {
            around[0][i] = x + job->footprint[0][first + i];
            around[1][i] = z + job->footprint[1][first + i];
        }
        BB_TRY(bb_query_for_filter(&job->filter, around[0], around[1], count, grounds, error));
        for (size_t i = 0; i < count; i++) {
            if (!bb_passes_filter(&job->filter, &grounds[i])) return BB_OK;
            range[0] = BB_MIN(range[0], grounds[i].height);
            range[1] = BB_MAX(range[1], grounds[i].height);
        }
        if (score - (range[1] - range[0]) <= job->best_score) return BB_OK;
    }
    score -= range[1] - range[0];
    job->best_score = score;
    job->best = (bb_prop){.x = x, .z = z};
    return BB_OK;
}

/* Considers the middle of each cell of a grid over an area. */
static bb_result search_area(search *job, bb_area area, uint32_t side, bb_error *error) {
    for (uint32_t first = 0; first < side * side; first += ROW_PIECE) {
        const uint32_t count = BB_MIN(side * side - first, ROW_PIECE);
        double x[ROW_PIECE], z[ROW_PIECE];
        bb_ground grounds[ROW_PIECE];
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t column = (first + i) % side, row = (first + i) / side;
            x[i] = area.min_x + (area.max_x - area.min_x) * (column + 0.5) / side;
            z[i] = area.min_z + (area.max_z - area.min_z) * (row + 0.5) / side;
        }
        BB_TRY(bb_query_for_filter(&job->filter, x, z, count, grounds, error));
        for (uint32_t i = 0; i < count; i++) BB_TRY(consider(job, x[i], z[i], &grounds[i], error));
    }
    return BB_OK;
}

bb_result bb_find_site(const bb_context *context, const bb_site_desc *desc, bb_prop *site, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(desc, error);
    BB_REQUIRE(site, error);
    BB_TRY(BB_CHECK_RESERVED(desc, "desc", error));
    BB_TRY(bb_check_area(&desc->area, error));
    BB_TRY(bb_check_range("radius", desc->radius, 0, 1e5, error));
    BB_TRY(bb_check_range("height_bonus", desc->height_bonus, -1000, 1000, error));
    BB_TRY(bb_check_range("distance_penalty", desc->distance_penalty, 0, 1000, error));
    search job = {.desc = desc, .best_score = -DBL_MAX};
    BB_TRY(bb_check_filter(context->state, &desc->filter, &job.filter, error));
    for (int i = 0; i < FOOTPRINT_SAMPLES; i++) {
        const double angle = i < RIM_SAMPLES ? 360.0 / RIM_SAMPLES * i : 137.50776 * i;
        const double reach =
            desc->radius * (i < RIM_SAMPLES ? 1.0 : sqrt((i - RIM_SAMPLES + 0.5) / DISC_SAMPLES));
        job.footprint[0][i] = reach * bb_cosine(angle);
        job.footprint[1][i] = reach * bb_sine(angle);
    }

    const bb_area *whole = &desc->area;
    BB_TRY(search_area(&job, *whole, COARSE_SIDE, error));
    if (job.best_score == -DBL_MAX)
        return BB_FAIL(error, BB_ERROR_NOT_FOUND, "no place in the area passes the filter");
    double reach_x = (whole->max_x - whole->min_x) / COARSE_SIDE,
           reach_z = (whole->max_z - whole->min_z) / COARSE_SIDE;
    for (int round = 0; round < FINE_ROUNDS; round++) {
        const bb_area near_best = {
            BB_MAX(job.best.x - reach_x, whole->min_x), BB_MAX(job.best.z - reach_z, whole->min_z),
            BB_MIN(job.best.x + reach_x, whole->max_x), BB_MIN(job.best.z + reach_z, whole->max_z)};
        BB_TRY(search_area(&job, near_best, FINE_SIDE, error));
        reach_x *= 2.0 / FINE_SIDE;
        reach_z *= 2.0 / FINE_SIDE;
    }
    BB_TRY(bb_query_places(context->state, &job.best.x, &job.best.z, 1, &job.best.ground, error));
    *site = job.best;
    site->random = bb_hash_combine(bb_hash_combine(context->state->seed, (uint64_t)(int64_t)site->x),
                                   (uint64_t)(int64_t)site->z);
    return BB_OK;
}
