/* The ground's textures, which workers build while the rest of the first frame is prepared. */
#include "viewer.h"

static struct {
    bb_texture_set *shown, *next;
    batch jobs; /* Builds `next`, while there is one. */
} textures;

static bb_result build_layer(void *set, uint32_t layer, bb_error *error) {
    bb_texture_layer info;
    BB_TRY(bb_get_texture_layer(set, layer, &info, error));
    return info.is_built ? BB_OK : bb_build_texture_layer(set, layer, error);
}

bb_result textures_start(viewer *app, const bb_context *context, const char *folder, bb_error *error) {
    if (app->hides_ground) return BB_OK;
    const options *given = &app->options;
    const uint32_t usual_size = given->quality == QUALITY_HIGH ? 1024 : 512;
    const bb_texture_set_desc desc = {.asset_root = given->assets ? given->assets : folder,
                                      .reuse = textures.shown,
                                      .size = given->texture_size ? given->texture_size : usual_size};
    BB_TRY(bb_texture_set_create(context, &desc, &textures.next, error));
    textures.jobs = (batch){
        .run = build_layer, .data = textures.next, .count = bb_get_texture_layer_count(textures.next)};
    workers_start(app->workers, &textures.jobs);
    return BB_OK;
}

bb_result textures_finish(viewer *app, bb_error *error) {
    bb_texture_set *set = textures.next;
    if (!set) return BB_OK;
    textures.next = NULL;
    bb_texture_arrays arrays;
    bb_result result = workers_finish(app->workers, &textures.jobs, error);
    if (result == BB_OK) result = bb_get_texture_arrays(set, &arrays, error);
    if (result == BB_OK) result = bb_gl_set_textures(app->renderer, &arrays, error);
    bb_texture_set_destroy(result == BB_OK ? textures.shown : set);
    if (result == BB_OK) textures.shown = set;
    return result;
}

static void stop(viewer *app) {
    if (textures.next) workers_finish(app->workers, &textures.jobs, NULL);
    bb_texture_set_destroy(textures.next);
    bb_texture_set_destroy(textures.shown);
}

const feature textures_feature = {.uploads = textures_finish, .stops = stop};
