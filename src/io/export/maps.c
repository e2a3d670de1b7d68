/* Running an export: for each tile, the fill and then the files, both spread over the host's jobs. */
#include "base/error.h"
#include "io/export/map_plan.h"

typedef struct outcome {
    bb_result result;
    bb_error error;
    bb_bytes file;
} outcome;

typedef struct tile_work {
    bb_map_tile tile;
    outcome *outcomes; /* One a job. */
} tile_work;

typedef struct destination {
    bb_file_sink *sink;
    void *user;
} destination;

bool bb_finish_band(bb_map_tile *tile) {
    const bb_maps_desc *desc = &tile->plan->desc;
    if (!desc->progress) return true;
    const double bands = (double)bb_ref_add(&tile->bands_done, 1);
    return desc->progress(desc->progress_user, tile->progress_start + bands * tile->progress_step) == 0;
}

static void fill_job(void *data, uint32_t index) {
    tile_work *work = data;
    outcome *out = &work->outcomes[index];
    out->result = bb_fill_band(&work->tile, index, &out->error);
}

static void encode_job(void *data, uint32_t index) {
    tile_work *work = data;
    outcome *out = &work->outcomes[index];
    out->result =
        bb_encode_map_file(&work->tile, bb_get_map_file(work->tile.plan, index), &out->file, &out->error);
}

static bb_result run_jobs(tile_work *work, bb_job *job, uint32_t count, bb_error *error) {
    const bb_jobs *jobs = &work->tile.plan->desc.jobs;
    jobs->run(jobs->user, job, work, count);
    for (const outcome *out = work->outcomes; out < work->outcomes + count; out++)
        if (out->result != BB_OK) return BB_FAIL(error, out->result, "%s", out->error.message);
    return BB_OK;
}

static uint32_t count_bands(const bb_map_tile *tile) { return (tile->grid.count_z - 1) / BB_BAND_ROWS + 1; }

static bb_result write_tile(tile_work *work, destination to, bb_error *error) {
    const bb_map_plan *plan = work->tile.plan;
    const uint32_t file_count = bb_count_map_files(plan);
    BB_TRY(run_jobs(work, fill_job, count_bands(&work->tile), error));
    BB_TRY(run_jobs(work, encode_job, file_count, error));
    const bb_map_name suffix = bb_tile_suffix(&work->tile);
    for (uint32_t i = 0; i < file_count; i++) {
        const bb_map_name name = bb_name_map_file(plan, bb_get_map_file(plan, i), suffix.text);
        BB_TRY(to.sink(to.user, name.text, work->outcomes[i].file.data, work->outcomes[i].file.size, error));
    }
    return BB_OK;
}

/* Gives the tile its planes in one allocation, which is returned. */
static uint8_t *allocate_planes(bb_map_tile *tile) {
    const bb_map_plan *plan = tile->plan;
    const uint32_t kinds = plan->desc.kinds;
    const size_t pixels = (size_t)tile->grid.count_x * tile->grid.count_z;
    const size_t heights = kinds & (BB_MAPS_HEIGHT | BB_MAPS_RAW) ? 2 : 0;
    const size_t weights = kinds & (BB_MAPS_SPLAT | BB_MAPS_MASKS) ? plan->channel_count : 0;
    const size_t tints = kinds & BB_MAPS_TINT ? 3 : 0, preview = kinds & BB_MAPS_PREVIEW ? 3 : 0;
    uint8_t *planes = bb_allocate(&plan->desc.allocator, pixels, heights + weights + tints + preview);
    if (!planes) return NULL;
    if (heights) tile->heights = (uint16_t *)planes;
    if (weights) tile->weights = planes + pixels * heights;
    if (tints) tile->tints = planes + pixels * (heights + weights);
    if (preview) tile->preview = planes + pixels * (heights + weights + tints);
    return planes;
}

/* The tile takes progress from `start` to `start + share`. */
static bb_result export_tile(const bb_map_plan *plan, uint32_t index, double start, double share,
                             destination to, bb_error *error) {
    const bb_allocator *allocator = &plan->desc.allocator;
    tile_work work = {.tile = bb_place_tile(plan, index)};
    const uint32_t band_count = count_bands(&work.tile), file_count = bb_count_map_files(plan);
    const uint32_t png_count = file_count - (plan->desc.kinds & BB_MAPS_RAW ? 1 : 0);
    work.tile.progress_start = start;
    work.tile.progress_step = share / ((double)band_count * (1 + png_count));

    const uint32_t job_count = BB_MAX(band_count, file_count);
    work.outcomes = bb_allocate(allocator, job_count, sizeof *work.outcomes);
    if (!work.outcomes) return BB_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < job_count; i++) work.outcomes[i] = (outcome){0};
    uint8_t *planes = allocate_planes(&work.tile);
    const bb_result result = planes ? write_tile(&work, to, error) : BB_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < job_count; i++) bb_bytes_release(&work.outcomes[i].file);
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
