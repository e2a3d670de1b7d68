/* Running an export. A tile is made in stripes, so that its pixels need never all be in memory: each is
 * filled and then added to every file, both by the host's jobs. */
#include "base/error.h"
#include "io/export/map_plan.h"

/* About the pixels in a stripe: few enough for the cache, with blocks enough for many cores. */
enum { STRIPE_SIZE = 1 << 18 };

typedef struct outcome {
    bb_result result;
    bb_error error;
    bb_map_output file;
} outcome;

typedef struct tile_work {
    bb_map_tile tile;
    bb_map_stripe stripe;
    uint32_t stripe_rows, file_count;
    outcome *outcomes; /* One a job. */
    /* Progress is `progress_start + jobs_started * progress_step`. */
    double progress_start, progress_step;
    bb_refcount jobs_started;
} tile_work;

typedef struct destination {
    bb_file_sink *sink;
    void *user;
} destination;

static bb_result start_job(tile_work *work, bb_error *error) {
    const bb_maps_desc *desc = &work->tile.plan->desc;
    if (!desc->progress) return BB_OK;
    const double jobs = (double)bb_ref_add(&work->jobs_started, 1);
    if (desc->progress(desc->progress_user, work->progress_start + jobs * work->progress_step) == 0)
        return BB_OK;
    return BB_FAIL(error, BB_ERROR_CANCELLED, "cancelled");
}

static void fill_job(void *data, uint32_t index) {
    tile_work *work = data;
    outcome *out = &work->outcomes[index];
    out->result = start_job(work, &out->error);
    if (out->result == BB_OK) out->result = bb_fill_block(&work->stripe, index, &out->error);
}

static void encode_job(void *data, uint32_t index) {
    tile_work *work = data;
    outcome *out = &work->outcomes[index];
    out->result = start_job(work, &out->error);
    if (out->result == BB_OK)
        out->result =
            bb_add_stripe(&work->stripe, bb_get_map_file(work->tile.plan, index), &out->file, &out->error);
}

static bb_result run_jobs(tile_work *work, bb_job *job, uint32_t count, bb_error *error) {
    const bb_jobs *jobs = &work->tile.plan->desc.jobs;
    jobs->run(jobs->user, job, work, count);
    for (const outcome *out = work->outcomes; out < work->outcomes + count; out++)
        if (out->result != BB_OK) return BB_FAIL(error, out->result, "%s", out->error.message);
    return BB_OK;
}

static bb_result write_tile(tile_work *work, destination to, bb_error *error) {
    const bb_map_plan *plan = work->tile.plan;
    const bb_grid *grid = &work->tile.grid;
    for (bb_map_stripe *stripe = &work->stripe; stripe->top < grid->count_z; stripe->top += stripe->rows) {
        stripe->rows = BB_MIN(grid->count_z - stripe->top, work->stripe_rows);
        BB_TRY(run_jobs(work, fill_job, bb_count_blocks(grid->count_x, stripe->rows), error));
        BB_TRY(run_jobs(work, encode_job, work->file_count, error));
    }
    const bb_map_name suffix = bb_tile_suffix(&work->tile);
    for (uint32_t i = 0; i < work->file_count; i++) {
        const bb_map_name name = bb_name_map_file(plan, bb_get_map_file(plan, i), suffix.text);
        const bb_bytes *file = &work->outcomes[i].file.bytes;
        BB_TRY(to.sink(to.user, name.text, file->data, file->size, error));
    }
    return BB_OK;
}

/* Gives the stripe its planes in one allocation, which is returned. */
static uint8_t *allocate_planes(bb_map_stripe *stripe, size_t pixels) {
    const bb_map_plan *plan = stripe->tile->plan;
    const uint32_t kinds = plan->desc.kinds;
    const size_t heights = kinds & (BB_MAPS_HEIGHT | BB_MAPS_RAW) ? 2 : 0,
                 water = kinds & BB_MAPS_WATER ? 2 : 0;
    const size_t splats = kinds & (BB_MAPS_SPLAT | BB_MAPS_MASKS) ? 4 * plan->splat_count : 0;
    const size_t tints = kinds & BB_MAPS_TINT ? 3 : 0, preview = kinds & BB_MAPS_PREVIEW ? 3 : 0;
    uint8_t *planes = bb_allocate(&plan->desc.allocator, pixels, heights + water + splats + tints + preview);
    if (!planes) return NULL;
    if (heights) stripe->heights = (uint16_t *)planes;
    if (water) stripe->water = (uint16_t *)(planes + pixels * heights);
    if (splats) stripe->splats = planes + pixels * (heights + water);
    if (tints) stripe->tints = planes + pixels * (heights + water + splats);
    if (preview) stripe->preview = planes + pixels * (heights + water + splats + tints);
    return planes;
}

/* The tile takes progress from `start` to `start + share`. */
static bb_result export_tile(const bb_map_plan *plan, uint32_t index, double start, double share,
                             destination to, bb_error *error) {
    const bb_allocator *allocator = &plan->desc.allocator;
    tile_work work = {
        .tile = bb_place_tile(plan, index), .file_count = bb_count_map_files(plan), .progress_start = start};
    const uint32_t width = work.tile.grid.count_x, height = work.tile.grid.count_z;
    work.stripe.tile = &work.tile;
    work.stripe_rows = BB_MIN(BB_ROUND_UP(STRIPE_SIZE / (width - 1) + 1, BB_BLOCK_ROWS), height);
    const uint32_t stripe_count = (height - 1) / work.stripe_rows + 1;
    work.progress_step = share / (bb_count_blocks(width, height) + (double)stripe_count * work.file_count);

    const uint32_t job_count = BB_MAX(bb_count_blocks(width, work.stripe_rows), work.file_count);
    work.outcomes = bb_allocate(allocator, job_count, sizeof *work.outcomes);
    if (!work.outcomes) return BB_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < job_count; i++) work.outcomes[i] = (outcome){0};
    uint8_t *planes = allocate_planes(&work.stripe, (size_t)width * work.stripe_rows);
    const bb_result result = planes ? write_tile(&work, to, error) : BB_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < job_count; i++) {
        bb_png_destroy(work.outcomes[i].file.png);
        bb_bytes_release(&work.outcomes[i].file.bytes);
    }
    bb_release(allocator, planes);
    bb_release(allocator, work.outcomes);
    return result;
}

static bb_result export_all(const bb_map_plan *plan, destination to, bb_error *error) {
    const bb_maps_desc *desc = &plan->desc;
    const uint32_t tile_count = plan->columns * plan->rows;
    const uint32_t own_count =
        desc->part < tile_count ? (tile_count - 1 - desc->part) / desc->part_count + 1 : 0;
    for (uint32_t i = 0; i < own_count; i++)
        BB_TRY(export_tile(plan, desc->part + i * desc->part_count, (double)i / own_count, 1.0 / own_count,
                           to, error));
    bb_bytes manifest;
    BB_TRY(bb_format_manifest(plan, &manifest, error));
    const bb_result result = to.sink(to.user, "manifest.json", manifest.data, manifest.size, error);
    bb_bytes_release(&manifest);
    return result;
}

bb_result bb_export_maps(const bb_context *context, const bb_maps_desc *desc, bb_file_sink *sink, void *user,
                         bb_error *error) {
    BB_REQUIRE(sink, error);
    bb_map_plan *plan;
    BB_TRY(bb_plan_maps(context, desc, &plan, error));
    const bb_result result = export_all(plan, (destination){sink, user}, error);
    bb_map_plan_destroy(plan);
    return result;
}

static bb_result add_to_folder(void *folder, const char *name, const void *data, uint64_t size,
                               bb_error *error) {
    return bb_folder_add(folder, name, data, size, error);
}

bb_result bb_save_maps(const bb_context *context, const bb_maps_desc *desc, const char *folder,
                       bb_error *error) {
    bb_map_plan *plan;
    BB_TRY(bb_plan_maps(context, desc, &plan, error));
    bb_folder *files = NULL;
    bb_result result = bb_folder_open(folder, &desc->allocator, &files, error);
    if (result == BB_OK) result = export_all(plan, (destination){add_to_folder, files}, error);
    if (result == BB_OK) result = bb_folder_commit(files, error);
    bb_folder_close(files);
    bb_map_plan_destroy(plan);
    return result;
}
