/* --voxels: the ground as blocks that a click removes or places. */
#include "block_stream.h"
#include "ui.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const mesher_names[] = {"greedy", "naive", NULL};

static struct {
    bool is_on;
    const char *atlas, *tile_list;
    uint32_t tile_size, mesher, held_block;
    block_world world;
    bb_texture_set *tiles;
    uint64_t generation, context_number;
} voxels = {.tile_size = BB_BLOCK_ATLAS_TILES, .held_block = BB_BLOCK_PLANKS};

static bb_result prepare_context(viewer *app, bb_error *error) {
    bb_texture_arrays arrays;
    if (!voxels.tiles)
        BB_TRY(bb_load_block_tiles(voxels.atlas, &(bb_atlas_desc){.tile_size = voxels.tile_size},
                                   &voxels.tiles, error));
    BB_TRY(bb_get_texture_arrays(voxels.tiles, &arrays, error));
    BB_TRY(bb_gl_set_block_tiles(app->renderer, &arrays, error));
    BB_TRY(bb_register_builtin_blocks(app->context, error));
    if (voxels.tile_list) BB_TRY(bb_assign_block_tiles(app->context, voxels.tile_list, error));
    BB_TRY(bb_untint_colored_tiles(app->context, &arrays, error));
    voxels.context_number = app->context_number;
    return bb_gl_load_blocks(app->renderer, app->context, error);
}

static bb_result update(viewer *app, bb_error *error) {
    static const double radii[] = {
        [QUALITY_LOW] = 5, [QUALITY_MEDIUM] = 10, [QUALITY_HIGH] = BLOCK_REACH - 1};
    if (!voxels.is_on) return BB_OK;
    if (voxels.context_number != app->context_number) BB_TRY(prepare_context(app, error));
    if (voxels.generation != app->generation) block_stream_invalidate(NULL);
    voxels.generation = app->generation;
    voxels.world.context = app->context;
    const double radius = radii[app->options.quality] * BLOCK_SIDE;
    /* Fog is measured from the eye, and must close in before the blocks beside the target end. */
    app->view_distance =
        hypot(radius - 0.5 * BLOCK_SIDE, app->camera.distance * cos(app->camera.pitch * DEGREES));
    return block_stream_update(app, &voxels.world, voxels.mesher, radius, error);
}

static bb_result take_click(viewer *app, int button, const double direction[3], bb_error *error) {
    if (!voxels.is_on || button > 1) return BB_OK;
    block_world *world = &voxels.world;
    block_edit removal = {.id = BB_BLOCK_AIR}, placing = {.id = voxels.held_block};
    world->context = app->context;
    BB_TRY(pick_block(world, app->camera.eye, direction, app->view_distance + app->camera.distance,
                      removal.at, placing.at, error));
    block_edit *edits = realloc(world->edits, (world->edit_count + 1) * sizeof *edits);
    if (!edits) return BB_OUT_OF_MEMORY(error);
    const block_edit edit = button == 0 ? removal : placing;
    world->edits = edits;
    edits[world->edit_count++] = edit;
    block_stream_invalidate(edit.at);
    viewer_tell(app, "%s a block at %lld, %lld, %lld", button == 0 ? "Removed" : "Placed",
                (long long)edit.at[0], (long long)edit.at[1], (long long)edit.at[2]);
    return BB_OK;
}

static void step_mesher(viewer *app, int step) {
    if (!step) return;
    voxels.mesher = ui_cycle(voxels.mesher, step, 2);
    block_stream_invalidate(NULL);
    viewer_tell(app, "Using the %s mesher", mesher_names[voxels.mesher]);
}

static void step_wireframe(viewer *app, int step) {
    if (step)
        app->settings.show = app->settings.show == BB_GL_SHOW_DETAIL ? BB_GL_SHOW_LIT : BB_GL_SHOW_DETAIL;
}

static void step_block(int step) {
    voxels.held_block = 1 + ui_cycle(voxels.held_block - 1, step, BB_BLOCK_WATER);
}

static bb_result fill_panel(viewer *app, bb_error *error) {
    if (!voxels.is_on) return BB_OK;
    bb_block_def held;
    BB_TRY(bb_get_block(app->context, voxels.held_block, &held, error));
    const block_totals totals = block_stream_totals();
    step_mesher(app, ui_stepper("Mesher (G)", "%s", mesher_names[voxels.mesher]));
    step_wireframe(app,
                   ui_stepper("Wireframe (F)", "%s", app->settings.show == BB_GL_SHOW_DETAIL ? "on" : "off"));
    step_block(ui_stepper("Block (K)", "%s", held.name));
    ui_text("%llu quads for %llu faces%s", (unsigned long long)totals.quads, (unsigned long long)totals.faces,
            totals.waiting ? " ..." : "");
    ui_text("Left click: remove   Right: place");
    return BB_OK;
}

static bb_result take_key(viewer *app, char key, bb_error *error) {
    (void)error;
    if (!voxels.is_on) return BB_OK;
    step_mesher(app, key == 'g');
    step_wireframe(app, key == 'f');
    step_block(key == 'k');
    return BB_OK;
}

/* Each of these options turns blocks on. */
static bb_result take_option(viewer *app, char *const *arguments, int *taken, bb_error *error) {
    const char *name = arguments[0];
    *taken = strcmp(name, "--voxels") == 0 || strcmp(name, "--caves") == 0 ? 1 : 2;
    if (strcmp(name, "--caves") == 0)
        bb_cave_defaults(&voxels.world.caves);
    else if (strcmp(name, "--mesher") == 0)
        BB_TRY(parse_choice(arguments, mesher_names, &voxels.mesher, error));
    else if (strcmp(name, "--atlas") == 0)
        BB_TRY(parse_text(arguments, &voxels.atlas, error));
    else if (strcmp(name, "--tiles") == 0)
        BB_TRY(parse_text(arguments, &voxels.tile_list, error));
    else if (strcmp(name, "--tile-size") == 0)
        BB_TRY(parse_count(arguments, 1, BB_MAX_TEXTURE_SIZE, &voxels.tile_size, error));
    else if (*taken == 2)
        *taken = 0;
    if (*taken) voxels.is_on = app->hides_ground = true;
    return BB_OK;
}

static void stop(viewer *app) {
    block_stream_stop(app);
    bb_texture_set_destroy(voxels.tiles);
    free(voxels.world.edits);
}

const feature voxels_feature = {
    .usage = "  --voxels                Show the ground as blocks. The next five imply it\n"
             "  --caves                 Hollow caves out of them\n"
             "  --mesher NAME           greedy or naive\n"
             "  --atlas FILE            An image of tiles, in place of the generated ones\n"
             "  --tile-size N           Pixels a side of its tiles (default 16)\n"
             "  --tiles LIST            Other tiles for blocks, as in stone=7,grass=0/1/2",
    .takes_option = take_option,
    .updates = update,
    .fills_panel = fill_panel,
    .takes_key = take_key,
    .takes_click = take_click,
    .stops = stop};
