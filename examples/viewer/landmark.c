/* A placeholder world tree at a world's landmark site. */
#include "tree.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

/* World units. */
#define SEARCH_REACH 1500.0

static struct {
    bb_gl_mesh mesh;
    uint64_t generation, context_number;
    bool is_shown;
} tree;

static bb_result prepare_mesh(viewer *app, bb_error *error) {
    BB_TRY(bb_register_zone(app->context, &tree_zone, error));
    bb_material material;
    for (uint32_t i = 0; bb_get_material(app->context, i, &material, NULL) == BB_OK; i += BB_LAYER_COUNT)
        if (material.flags & BB_MATERIAL_ZONE && strcmp(material.owner_id, tree_zone.id) == 0)
            tree.mesh = grow_tree((uint16_t)i);
    tree.context_number = app->context_number;
    viewer_note_edit(app, EDIT_MATERIALS);
    return BB_OK;
}

/* Turns the camera so that it looks across the lowest ground, towards the highest. */
static bb_result face_the_scenery(viewer *app, const bb_prop *site, bb_error *error) {
    enum { DIRECTIONS = 24, SAMPLES = 32 };
    float places[SAMPLES][3] = {{0}}, heights[SAMPLES];
    const bb_points line = {.origin_x = site->x, .origin_z = site->z, .count = SAMPLES, .positions = places};
    double best = -INFINITY;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const double yaw = 360.0 * direction / DIRECTIONS - 180;
        for (int i = 0; i < SAMPLES; i++) {
            const double ahead = app->camera.distance * (4.0 * i / SAMPLES - 1);
            places[i][0] = (float)(ahead * sin(yaw * DEGREES));
            places[i][2] = (float)(-ahead * cos(yaw * DEGREES));
        }
        BB_TRY(bb_fill_points(app->context, &line,
                              &(bb_streams){.capacity = SAMPLES, .heights.data = heights}, error));
        double score = 0;
        for (int i = 0; i < SAMPLES; i++) score += i < SAMPLES / 4 ? -40 * fmaxf(heights[i], -5) : heights[i];
        if (score > best) app->camera.yaw = yaw;
        best = fmax(best, score);
    }
    return BB_OK;
}

static bb_result plant(viewer *app, const bb_prop *site, bb_error *error) {
    if (tree.context_number != app->context_number) BB_TRY(prepare_mesh(app, error));
    memcpy(tree.mesh.origin, (double[]){site->x, site->ground.height, site->z}, sizeof tree.mesh.origin);
    BB_TRY(bb_gl_upload_mesh(app->renderer, CHUNK_KEY(KEYS_LANDMARK, 0), &tree.mesh, error));
    tree.is_shown = true;
    /* The viewer opens on the tree unless it is told where to look. */
    if (app->has_drawn || app->options.has_target) return BB_OK;
    app->camera.target[0] = site->x;
    app->camera.target[2] = site->z;
    return app->options.has_yaw ? BB_OK : face_the_scenery(app, site, error);
}

static bb_result update(viewer *app, bb_error *error) {
    static const bb_site_desc wanted = {.area = {-SEARCH_REACH, -SEARCH_REACH, SEARCH_REACH, SEARCH_REACH},
                                        .filter = {.texture_id = "grass_2", .max_slope = 25},
                                        .radius = 40,
                                        .height_bonus = -0.3f,
                                        .distance_penalty = 0.0005f};
    if (tree.generation == app->generation || viewer_is_being_edited(app)) return BB_OK;
    tree.generation = app->generation;
    if (tree.is_shown) BB_TRY(bb_gl_remove_chunk(app->renderer, CHUNK_KEY(KEYS_LANDMARK, 0), error));
    tree.is_shown = false;
    bb_world_def world;
    if (app->hides_ground || bb_get_active_world(app->context, &world, NULL, NULL) != BB_OK) return BB_OK;
    bb_prop site;
    bb_site_desc anywhere = wanted;
    anywhere.filter.texture_id = NULL;
    bb_result result = bb_find_site(app->context, &wanted, &site, error);
    if (result == BB_ERROR_NOT_FOUND) result = bb_find_site(app->context, &anywhere, &site, error);
    /* A world that is all sea or cliffs has no tree. */
    return result == BB_OK ? plant(app, &site, error) : result == BB_ERROR_NOT_FOUND ? BB_OK : result;
}

const feature landmark_feature = {.updates = update};
