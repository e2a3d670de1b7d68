/* A game level of 10 by 10 chunks: its tier's biome, with a road that winds from one side to the other. */
#include "base/hash.h"
#include "ui.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

enum { SIDE = 10, LAST_LEVEL = 1000000 };

/* World units across a chunk. */
#define CHUNK_SIZE 9.0f

static struct {
    uint32_t number; /* 0 for none. */
    uint32_t laid_number;
    uint64_t laid_context;
    double centre[2];
    uint8_t road[SIDE * SIDE]; /* Chunks as x + SIDE * z, in the order of walking. */
    uint64_t stamps[SIDE * SIDE];
    uint32_t length, visited;
} level;

/* Goes along -z, and turns left or right on every third row, so that the road never touches itself. */
static void plan_road(uint64_t seed) {
    uint64_t random = bb_hash_combine(seed, level.number);
    int x = SIDE / 2;
    level.length = 0;
    for (int z = SIDE - 1; z >= 0; z--) {
        random = bb_hash_combine(random, 0);
        const int turn = z % 3 == 1 ? (int)(random % 9) - 4 : 0, end = BB_MIN(BB_MAX(x + turn, 0), SIDE - 1);
        for (; x != end; x += end > x ? 1 : -1) level.road[level.length++] = (uint8_t)(x + SIDE * z);
        level.road[level.length++] = (uint8_t)(x + SIDE * z);
    }
}

static double chunk_middle(uint32_t step, size_t axis) {
    const int index = axis == 0 ? level.road[step] % SIDE : level.road[step] / SIDE;
    return level.centre[axis] + (index + 0.5 - 0.5 * SIDE) * CHUNK_SIZE;
}

static bb_result lay_road(viewer *app, bb_error *error) {
    plan_road(bb_get_seed(app->context));
    level.visited = 0;
    for (uint32_t i = 0; i < level.length; i++) {
        /* From the middle of each road chunk to the next one's. It is half faded at the chunks' edges. */
        const uint32_t next = BB_MIN(i + 1, level.length - 1);
        const double x[2] = {chunk_middle(i, 0), chunk_middle(next, 0)};
        const double z[2] = {chunk_middle(i, 1), chunk_middle(next, 1)};
        const bb_stamp stamp = {.center_x = 0.5 * (x[0] + x[1]),
                                .center_z = 0.5 * (z[0] + z[1]),
                                .size_x = (float)fabs(x[1] - x[0]),
                                .size_z = (float)fabs(z[1] - z[0]),
                                .fade = CHUNK_SIZE,
                                .zone = "road"};
        BB_TRY(bb_add_stamp(app->context, &stamp, &level.stamps[i], NULL, error));
    }
    return BB_OK;
}

static bb_result update(viewer *app, bb_error *error) {
    const bool is_same_context = level.laid_context == app->context_number;
    if (level.number == level.laid_number && (is_same_context || level.number == 0)) return BB_OK;
    for (uint32_t i = 0; is_same_context && i < level.length; i++)
        BB_TRY(bb_remove_stamp(app->context, level.stamps[i], NULL, error));
    level.length = 0;
    if (level.laid_number == 0) {
        level.centre[0] = app->camera.target[0];
        level.centre[1] = app->camera.target[2];
    }
    /* A source that was asked for by name, or has just been reloaded, keeps its place. */
    const bool follows_tier =
        level.number != level.laid_number && (app->has_drawn || !app->options.has_source);
    if (level.number > 0) BB_TRY(lay_road(app, error));
    if (level.number > 0 && follows_tier)
        BB_TRY(bb_load_preset(app->context, bb_get_level_biome(app->context, (int32_t)level.number), error));
    if (level.number > 0 && app->has_drawn) viewer_tell(app, "Level %u: %s", level.number, source_name(app));
    level.laid_number = level.number;
    level.laid_context = app->context_number;
    viewer_note_edit(app, EDIT_SHAPE);
    return BB_OK;
}

static void step_level(int step) {
    level.number = (uint32_t)BB_MIN(BB_MAX((int)level.number + step, 0), LAST_LEVEL);
}

/* The tier that holds the level, or the count of tiers. */
static uint32_t find_tier(const viewer *app, bb_tier *tier) {
    uint32_t index = 0;
    for (; bb_get_tier(app->context, index, tier, NULL) == BB_OK; index++)
        if ((int32_t)level.number >= tier->first_level && (int32_t)level.number <= tier->last_level) break;
    return index;
}

static bb_result step_tier(viewer *app, int step, bb_error *error) {
    bb_tier tier;
    const uint32_t count = bb_get_tier_count(app->context), index = find_tier(app, &tier);
    BB_TRY(bb_get_tier(app->context, index < count ? ui_cycle(index, step, count) : 0, &tier, error));
    level.number = (uint32_t)BB_MIN(BB_MAX(tier.first_level, 1), LAST_LEVEL);
    return BB_OK;
}

static void walk(viewer *app, int step) {
    if (level.length == 0) return;
    level.visited = ui_cycle(level.visited, step, level.length);
    app->camera.target[0] = chunk_middle(level.visited, 0);
    app->camera.target[2] = chunk_middle(level.visited, 1);
}

static bb_result fill_panel(viewer *app, bb_error *error) {
    bb_tier tier;
    const bool has_tier = find_tier(app, &tier) < bb_get_tier_count(app->context);
    const int tier_step = ui_stepper("Tier (T)", "%s", has_tier ? tier.biome_id : "none");
    step_level(level.number ? ui_stepper("Level ([ ])", "%u", level.number)
                            : ui_stepper("Level ([ ])", "none"));
    const int walk_step =
        level.length ? ui_stepper("Road chunk (N)", "%u of %u", level.visited + 1, level.length) : 0;
    if (walk_step) walk(app, walk_step);
    return tier_step ? step_tier(app, tier_step, error) : BB_OK;
}

static bb_result take_key(viewer *app, char key, bb_error *error) {
    if (key == '[' || key == ']') step_level(key == ']' ? 1 : -1);
    if (key == 'n') walk(app, 1);
    return key == 't' ? step_tier(app, 1, error) : BB_OK;
}

static bb_result take_option(viewer *app, char *const *arguments, int *taken, bb_error *error) {
    (void)app;
    if (strcmp(arguments[0], "--level") != 0) return BB_OK;
    *taken = 2;
    return parse_count(arguments, 1, LAST_LEVEL, &level.number, error);
}

const feature level_feature = {
    .usage = "  --level N               Lay that level's road, on its tier's biome unless SOURCE is given",
    .takes_option = take_option,
    .starts = update,
    .updates = update,
    .fills_panel = fill_panel,
    .takes_key = take_key};
