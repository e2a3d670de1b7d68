/* The coverage report. */
#include "base/error.h"
#include "terrain/state.h"
#include "terrain/tiles.h"

enum { DEFAULT_SIDE = 256 };

typedef struct survey {
    bb_workspace workspace;
    bb_noise_field layers[BB_LAYER_COUNT];
    uint32_t strongest_layer;
    const bb_kernels *kernels;
    uint64_t wins[BB_LAYER_COUNT], muddy;
    double weight_sums[BB_LAYER_COUNT];
} survey;

static void survey_part(void *user, const bb_tile *tile) {
    survey *job = user;
    const uint32_t count = bb_patch_count(&tile->patch);
    float *unused = job->workspace.floats, *weights[BB_LAYER_COUNT];
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        job->kernels->noise->evaluate(&job->layers[k], &tile->patch,
                                      weights[k] = bb_take_plane(&unused, &tile->patch));
    job->kernels->weights->normalise((const float *const *)weights, job->strongest_layer, count, weights);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t winner = 0;
        for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
            job->weight_sums[k] += weights[k][i];
            if (weights[k][i] > weights[winner][i]) winner = k;
        }
        job->wins[winner]++;
        job->muddy += weights[winner][i] < 0.5f;
    }
}

static void survey_tile(void *job, const bb_tile *tile) {
    bb_visit_parts(tile, (bb_part_limits){BB_TILE_WIDTH, BB_LAYER_COUNT, 0, BB_GRID_WORKSPACE_FLOATS},
                   survey_part, job);
}

/* Samples most of a wavelength apart, by a ratio that keeps them out of step with the lattice. */
static bb_samples default_samples(const bb_biome_def *def) {
    float frequency = def->layers[0].noise.frequency;
    for (uint32_t k = 1; k < BB_LAYER_COUNT; k++)
        frequency = BB_MIN(frequency, def->layers[k].noise.frequency);
    return bb_grid_samples(-DEFAULT_SIDE / 2, -DEFAULT_SIDE / 2, DEFAULT_SIDE, DEFAULT_SIDE,
                           0.6180339887 / frequency);
}

bb_result bb_measure_coverage(const bb_context *context, const bb_biome_def *def, const bb_grid *grid,
                              bb_coverage *coverage, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(coverage, error);
    bb_biome_def biome;
    BB_TRY(bb_resolve_biome(def, &biome, error));
    bb_samples samples = default_samples(&biome);
    if (grid) BB_TRY(bb_check_grid(grid, &samples, error));
    if (samples.count == 0) return BB_FAIL(error, BB_ERROR_INVALID, "grid has no vertices to measure");

    survey job = {.strongest_layer = bb_strongest_layer(&biome), .kernels = &context->state->kernels};
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        bb_compile_layer(&job.layers[k], &biome, k, context->state->seed);
    bb_visit_tiles(&samples, survey_tile, &job);

    const double count = (double)samples.count;
    *coverage = (bb_coverage){.muddy = (float)((double)job.muddy / count)};
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
        coverage->wins[k] = (float)((double)job.wins[k] / count);
        coverage->mean_weight[k] = (float)(job.weight_sums[k] / count);
    }
    return BB_OK;
}
