#include "cli/textures.h"

#include "cli/progress.h"
#include "cli/report.h"

#include <stdlib.h>

typedef struct layer_work {
    bb_texture_set *set;
    bb_error *errors; /* One a layer, with a code of BB_OK where it was built. */
} layer_work;

/* A texture that fails does not stop the others, so that all are reported at once. */
static bb_result build_layer(void *data, uint32_t layer, bb_error *unused) {
    (void)unused;
    const layer_work *work = data;
    (void)bb_build_texture_layer(work->set, layer, &work->errors[layer]);
    return BB_OK;
}

static bool build_layers(bb_texture_set *set, bool takes_missing) {
    const uint32_t count = bb_get_texture_layer_count(set);
    layer_work work = {set, calloc(count, sizeof *work.errors)};
    if (!work.errors) return cli_fail("out of memory");
    bb_error interruption;
    cli_begin_progress("textures");
    (void)cli_run_steps(build_layer, &work, count, &interruption);
    cli_end_progress();

    bool is_whole = true;
    for (uint32_t i = 0; i < count; i++) {
        bb_error *error = &work.errors[i];
        if (error->code == BB_OK) continue;
        if (takes_missing) cli_warn("%s", error->message);
        is_whole &= cli_ok(
            takes_missing ? bb_set_texture_layer(set, i, &(bb_texture_maps){0}, error) : error->code, error);
    }
    free(work.errors);
    return is_whole;
}

bb_texture_set *cli_build_textures(const cli_source *source, uint32_t size, bool takes_missing) {
    const bb_texture_set_desc desc = {.asset_root = source->asset_root, .size = size};
    bb_texture_set *set = NULL;
    bb_error error;
    if (!cli_ok(bb_texture_set_create(source->context, &desc, &set, &error), &error)) return NULL;
    if (build_layers(set, takes_missing)) return set;
    bb_texture_set_destroy(set);
    return NULL;
}
