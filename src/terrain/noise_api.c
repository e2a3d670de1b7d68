/* The public calls that sample one field of noise. */
#include "base/error.h"
#include "base/hash.h"
#include "biome/validate.h"
#include "terrain/state.h"
#include "terrain/tiles.h"

#include <string.h>

typedef struct noise_job {
    bb_workspace workspace;
    const bb_noise_field *field;
    const bb_noise_kernels *kernels;
    float *values;
} noise_job;

static void sample_tile(void *user, const bb_tile *tile) {
    noise_job *job = user;
    const bb_patch *patch = &tile->patch;
    job->kernels->evaluate(job->field, patch, job->workspace.floats);
    const bool is_one_run = tile->placement.element_pitch == patch->width;
    const size_t run = is_one_run ? bb_patch_count(patch) : patch->width;
    for (size_t j = 0; j < (is_one_run ? 1 : patch->height); j++)
        memcpy(job->values + tile->placement.first_element + j * tile->placement.element_pitch,
               job->workspace.floats + j * run, run * sizeof(float));
}

static bb_result sample_field(const bb_context *context, const bb_noise_field *field,
                              const bb_samples *samples, float *values, bb_error *error) {
    if (samples->count > 0) BB_REQUIRE(values, error);
    noise_job job;
    job.field = field;
    job.kernels = context->state->kernels.noise;
    job.values = values;
    bb_visit_tiles(samples, sample_tile, &job);
    return BB_OK;
}

static bb_result sample_noise(const bb_context *context, const bb_noise_def *noise, const char *name,
                              const bb_samples *samples, float *values, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(noise, error);
    bb_noise_def resolved = *noise;
    BB_TRY(bb_resolve_struct(BB_STRUCT_NOISE, &resolved, sizeof resolved, "noise.", error));
    bb_noise_field field;
    bb_compile_noise(&field, &resolved, bb_hash_combine(context->state->seed, bb_hash_text(name ? name : "")),
                     -1.0f, 2.0f);
    return sample_field(context, &field, samples, values, error);
}

bb_result bb_noise_grid(const bb_context *context, const bb_noise_def *noise, const char *name,
                        const bb_grid *grid, float *values, uint64_t capacity, bb_error *error) {
    bb_samples samples;
    BB_TRY(bb_check_grid(grid, &samples, error));
    BB_TRY(bb_check_capacity("capacity", capacity, samples.count, error));
    return sample_noise(context, noise, name, &samples, values, error);
}

bb_result bb_noise_points(const bb_context *context, const bb_noise_def *noise, const char *name,
                          const bb_points *points, float *values, uint64_t capacity, bb_error *error) {
    BB_REQUIRE(points, error);
    BB_TRY(bb_check_capacity("capacity", capacity, points->count, error));
    bb_samples samples;
    BB_TRY(bb_check_points(points, &samples, error));
    return sample_noise(context, noise, name, &samples, values, error);
}

bb_result bb_climate_grid(const bb_context *context, uint32_t climate, const bb_grid *grid, float *values,
                          uint64_t capacity, bb_error *error) {
    BB_TRY(bb_require_world(context, error));
    BB_TRY(bb_check_range("climate", climate, BB_CLIMATE_TEMPERATURE, BB_CLIMATE_CONTINENT, error));
    bb_samples samples;
    BB_TRY(bb_check_grid(grid, &samples, error));
    BB_TRY(bb_check_capacity("capacity", capacity, samples.count, error));
    return sample_field(context, &context->state->world->climate[climate], &samples, values, error);
}
