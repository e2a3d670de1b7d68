/* A placeholder world tree at a world's landmark site. It is a host's own mesh, drawn as ground is. */
#include "base/hash.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

enum {
    AROUND = 20,
    ALONG = 12,
    PATCH_VERTICES = (AROUND + 1) * (ALONG + 1),
    PATCH_INDICES = AROUND * ALONG * 6
};
enum { BOUGHS = 9, TUFTS = 6, PATCHES = 1 + BOUGHS * (1 + TUFTS) };

#define ZONE "world-tree"
#define TURN (360 * DEGREES)
/* World units. */
#define TRUNK_HEIGHT 34.0
#define SEARCH_REACH 1500.0

typedef struct vertex {
    float position[3], normal[3];
    uint8_t weights[4];
    uint16_t materials[4];
} vertex;

/* A surface of revolution around the line from one point to another. */
typedef struct limb {
    double from[3], to[3], radius;
    bool is_foliage;
} limb;

static struct {
    vertex vertices[PATCHES * PATCH_VERTICES];
    uint16_t indices[PATCHES * PATCH_INDICES];
    bb_mesh_info info;
    uint16_t bark; /* The material. The leaves' is the next. */
    uint64_t generation, context_number;
    bool is_shown;
} tree;

static double random_share(uint64_t *state) {
    *state = bb_hash_combine(*state, 0);
    return (double)(*state >> 11) * 0x1p-53;
}

/* Foliage is a lumpy ball, and wood tapers from a foot of buttresses. */
static void find_point(const limb *part, double angle, double along, double point[3]) {
    const double foot = pow(1 - fmin(along, 1), 5),
                 lumps = sin(5 * angle + part->from[0]) * sin(13 * along + part->from[2]);
    const double radius =
        part->radius * (part->is_foliage ? sin(TURN / 2 * along) * (1 + 0.16 * lumps)
                                         : 1 - 0.5 * along + foot * (1.1 + 0.5 * cos(5 * angle)));
    const double rise = part->is_foliage ? 0.5 - 0.5 * cos(TURN / 2 * along) : along;
    for (size_t i = 0; i < 3; i++) point[i] = part->from[i] + rise * (part->to[i] - part->from[i]);
    point[0] += radius * cos(angle);
    point[2] += radius * sin(angle);
}

static void add_vertex(const limb *part, double angle, double along) {
    const double small = 1e-3, inside = fmin(fmax(along, small), 1 - 2 * small);
    double point[3], around[3], above[3];
    find_point(part, angle, inside, point);
    find_point(part, angle + small, inside, around);
    find_point(part, angle, inside + small, above);
    vertex *made = &tree.vertices[tree.info.vertex_count++];
    *made = (vertex){.weights = {255}, .materials = {(uint16_t)(tree.bark + part->is_foliage)}};
    for (size_t i = 0; i < 3; i++) {
        const size_t j = (i + 1) % 3, k = (i + 2) % 3;
        made->position[i] = (float)point[i];
        made->normal[i] = (float)((above[j] - point[j]) * (around[k] - point[k]) -
                                  (above[k] - point[k]) * (around[j] - point[j]));
        tree.info.min[i] = fminf(tree.info.min[i], made->position[i]);
        tree.info.max[i] = fmaxf(tree.info.max[i], made->position[i]);
    }
}

static void add_limb(const limb *part) {
    static const unsigned corners[6] = {0, AROUND + 1, AROUND + 2, 0, AROUND + 2, 1};
    for (int j = 0; j <= ALONG; j++)
        for (int i = 0; i <= AROUND; i++) {
            for (size_t k = 0; k < 6 && i < AROUND && j < ALONG; k++)
                tree.indices[tree.info.index_count++] = (uint16_t)(tree.info.vertex_count + corners[k]);
            add_vertex(part, TURN * i / AROUND, (double)j / ALONG);
        }
}

static void grow_tree(void) {
    uint64_t random = 1;
    tree.info = (bb_mesh_info){0};
    add_limb(&(limb){{0, -3, 0}, {0, TRUNK_HEIGHT, 0}, 4.5, false});
    for (int bough = 0; bough < BOUGHS; bough++) {
        const double angle = 2.4 * bough, reach = 26 * sqrt((double)bough / (BOUGHS - 1));
        const double tip[3] = {reach * cos(angle), TRUNK_HEIGHT + 20 - 0.025 * reach * reach,
                               reach * sin(angle)};
        add_limb(&(limb){{0, TRUNK_HEIGHT - 5 - 0.4 * reach, 0}, {tip[0], tip[1], tip[2]}, 1.5, false});
        for (int tuft = 0; tuft < TUFTS; tuft++) {
            const double x = tip[0] + 7 * cos(TURN * tuft / TUFTS + angle),
                         z = tip[2] + 7 * sin(TURN * tuft / TUFTS + angle);
            const double y = tip[1] + 6 * random_share(&random) - 2, radius = 5 + 3 * random_share(&random);
            add_limb(&(limb){{x, y - 0.55 * radius, z}, {x, y + 0.75 * radius, z}, radius, true});
        }
    }
}

/* A zone that covers no ground gives the tree its materials. */
static bb_result register_materials(viewer *app, bb_error *error) {
    static const bb_zone_def zone = {
        .id = ZONE,
        .layers = {{.texture_id = "rock_1", .tint = {0.34f, 0.22f, 0.13f}, .scale = 10},
                   {.texture_id = "moss_1", .tint = {0.5f, 0.66f, 0.1f}, .scale = 14}}};
    BB_TRY(bb_register_zone(app->context, &zone, error));
    bb_material material;
    for (uint32_t i = 0; bb_get_material(app->context, i, &material, NULL) == BB_OK; i += BB_LAYER_COUNT)
        if (material.flags & BB_MATERIAL_ZONE && strcmp(material.owner_id, ZONE) == 0)
            tree.bark = (uint16_t)i;
    grow_tree();
    tree.context_number = app->context_number;
    return bb_gl_load_materials(app->renderer, app->context, error);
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
    if (tree.context_number != app->context_number) BB_TRY(register_materials(app, error));
    vertex *first = tree.vertices;
    const bb_gl_mesh mesh = {
        .origin = {site->x, site->ground.height, site->z},
        .vertices = {.capacity = BB_COUNT_OF(tree.vertices),
                     .positions = {.data = first->position, .stride = sizeof *first},
                     .normals = {.data = first->normal, .stride = sizeof *first},
                     .weights = {.data = first->weights, .stride = sizeof *first, .format = BB_FORMAT_UNORM8},
                     .material_indices = {.data = first->materials,
                                          .stride = sizeof *first,
                                          .format = BB_FORMAT_UINT16}},
        .info = tree.info,
        .indices = tree.indices,
        .index_format = BB_FORMAT_UINT16};
    BB_TRY(bb_gl_upload_mesh(app->renderer, CHUNK_KEY(KEYS_LANDMARK, 0), &mesh, error));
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
    if (tree.generation == app->generation) return BB_OK;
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
