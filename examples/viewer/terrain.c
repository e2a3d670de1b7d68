/* Streams endless ground as a quadtree of chunks around the eye.
 *
 * A chunk's edges depend on its neighbours' levels. So workers build everything that a new plan changes,
 * and only then does it replace the old plan, all in one frame. No crack ever shows. */
#include "viewer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROOT_LEVEL = 8, MOST_TILES = 2048 };

/* World units across a chunk of level 0. */
#define SMALLEST_SIZE 16.0

typedef struct tile {
    uint64_t key;
    bb_chunk chunk;
    bb_gl_mesh mesh;
    void *memory; /* Under the mesh, while it waits to be uploaded. */
} tile;

typedef struct plan {
    tile tiles[MOST_TILES]; /* Sorted by key. */
    uint32_t count, mode;
    uint64_t generation;
} plan;

typedef struct viewpoint {
    double x, z, height, reach;
    /* A node splits within this many of its widths. From 1 up, neighbours differ by one level. */
    double detail;
    uint32_t cells;
} viewpoint;

static struct {
    plan plans[2], *shown, *next;
    tile *changed[MOST_TILES];
    bb_context *context; /* The workers' clone, while they have a batch. */
    batch jobs;
} stream = {.shown = &stream.plans[0], .next = &stream.plans[1]};

static double size_at(int level) { return ldexp(SMALLEST_SIZE, level); }

static double gap_along(double place, int64_t node, int level) {
    return fmax(fabs(place - ((double)node + 0.5) * size_at(level)) - 0.5 * size_at(level), 0);
}

static bool splits(const viewpoint *from, int level, int64_t x, int64_t z) {
    const double gap = fmax(fmax(gap_along(from->x, x, level), gap_along(from->z, z, level)), from->height);
    return level > 0 && gap < from->detail * size_at(level);
}

static int64_t node_at(double place, int level) { return (int64_t)floor(place / size_at(level)); }

static int level_at(const viewpoint *from, double x, double z) {
    int level = ROOT_LEVEL;
    while (splits(from, level, node_at(x, level), node_at(z, level))) level--;
    return level;
}

static tile describe_tile(const viewpoint *from, int level, int64_t x, int64_t z) {
    static const int directions[BB_NEIGHBOUR_COUNT][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                                          {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const double size = size_at(level), outside = 0.5 * size + 1;
    const uint64_t place = ((uint64_t)x & 0xffffff) << 24 | ((uint64_t)z & 0xffffff);
    tile made = {.key = CHUNK_KEY(KEYS_TERRAIN, (uint64_t)level << 48 | place),
                 .chunk.grid = {.first_x = x * from->cells,
                                .first_z = z * from->cells,
                                .step = size / from->cells,
                                .count_x = from->cells + 1,
                                .count_z = from->cells + 1}};
    for (size_t i = 0; i < BB_NEIGHBOUR_COUNT; i++)
        made.chunk.neighbour_levels[i] = level_at(from, ((double)x + 0.5) * size + directions[i][0] * outside,
                                                  ((double)z + 0.5) * size + directions[i][1] * outside) -
                                         level;
    return made;
}

static void add_node(plan *tiles, const viewpoint *from, int level, int64_t x, int64_t z) {
    if (hypot(gap_along(from->x, x, level), gap_along(from->z, z, level)) > from->reach) return;
    if (splits(from, level, x, z))
        for (int i = 0; i < 4; i++) add_node(tiles, from, level - 1, 2 * x + i % 2, 2 * z + i / 2);
    else if (tiles->count < MOST_TILES)
        tiles->tiles[tiles->count++] = describe_tile(from, level, x, z);
}

static int compare_keys(const void *first, const void *second) {
    const uint64_t a = ((const tile *)first)->key, b = ((const tile *)second)->key;
    return (a > b) - (a < b);
}

static const tile *find_tile(const plan *tiles, const tile *like) {
    return bsearch(like, tiles->tiles, tiles->count, sizeof *like, compare_keys);
}

static void make_plan(const viewer *app, plan *tiles) {
    const camera *orbit = &app->camera;
    const viewpoint from = {.x = orbit->eye[0],
                            .z = orbit->eye[2],
                            .height = 0.7 * fabs(orbit->eye[1] - orbit->target[1]),
                            .reach = app->view_distance,
                            .detail = app->options.quality == QUALITY_HIGH ? 2 : 1.25,
                            .cells = app->options.quality == QUALITY_LOW ? 32 : 64};
    tiles->count = 0;
    tiles->mode = app->settings.mode;
    tiles->generation = app->generation;
    if (app->hides_ground) return;
    for (int64_t z = node_at(from.z - from.reach, ROOT_LEVEL); z <= node_at(from.z + from.reach, ROOT_LEVEL);
         z++)
        for (int64_t x = node_at(from.x - from.reach, ROOT_LEVEL);
             x <= node_at(from.x + from.reach, ROOT_LEVEL); x++)
            add_node(tiles, &from, ROOT_LEVEL, x, z);
    qsort(tiles->tiles, tiles->count, sizeof *tiles->tiles, compare_keys);
}

/* Copies the mesh out of the memory that it was built in, which is several times as large. */
static bb_result keep_mesh(tile *built, bb_error *error) {
    bb_gl_mesh *mesh = &built->mesh;
    bb_streams *vertices = &mesh->vertices;
    const uint8_t *first = vertices->grid_coords.data;
    const size_t vertex_bytes = mesh->info.vertex_count * vertices->grid_coords.stride,
                 index_bytes = mesh->info.index_count * (mesh->index_format == BB_FORMAT_UINT16 ? 2 : 4);
    uint8_t *kept = malloc(vertex_bytes + index_bytes);
    if (!kept) return BB_OUT_OF_MEMORY(error);
    built->memory = memcpy(kept, first, vertex_bytes);
    mesh->indices = memcpy(kept + vertex_bytes, mesh->indices, index_bytes);
    bb_stream *const streams[] = {&vertices->grid_coords,     &vertices->heights,         &vertices->normals,
                                  &vertices->weights,         &vertices->texture_indices, &vertices->tints,
                                  &vertices->material_indices};
    for (size_t i = 0; i < BB_COUNT_OF(streams); i++)
        if (streams[i]->data) streams[i]->data = kept + ((const uint8_t *)streams[i]->data - first);
    return BB_OK;
}

static bb_result build_tile(void *data, uint32_t job, bb_error *error) {
    tile *built = ((tile **)data)[job];
    uint64_t bytes;
    BB_TRY(bb_gl_bound_chunk(stream.context, &built->chunk, stream.next->mode, &bytes, error));
    void *memory = malloc(bytes);
    if (!memory) return BB_OUT_OF_MEMORY(error);
    bb_result result = bb_gl_build_chunk(stream.context, &built->chunk, stream.next->mode, memory, bytes,
                                         &built->mesh, error);
    if (result == BB_OK) result = keep_mesh(built, error);
    free(memory);
    return result;
}

static bb_result start_plan(viewer *app, bb_error *error) {
    make_plan(app, stream.next);
    const bool is_stale =
        stream.next->generation != stream.shown->generation || stream.next->mode != stream.shown->mode;
    stream.jobs = (batch){.run = build_tile, .data = stream.changed};
    for (tile *wanted = stream.next->tiles; wanted < stream.next->tiles + stream.next->count; wanted++) {
        const tile *old = is_stale ? NULL : find_tile(stream.shown, wanted);
        if (!old || memcmp(old->chunk.neighbour_levels, wanted->chunk.neighbour_levels,
                           sizeof old->chunk.neighbour_levels) != 0)
            stream.changed[stream.jobs.count++] = wanted;
    }
    BB_TRY(bb_context_clone(app->context, &stream.context, error));
    workers_start(app->workers, &stream.jobs);
    return BB_OK;
}

static bb_result show_plan(viewer *app, bb_error *error) {
    plan *old = stream.shown;
    stream.shown = stream.next;
    stream.next = old;
    for (const tile *gone = old->tiles; gone < old->tiles + old->count; gone++)
        if (!find_tile(stream.shown, gone)) BB_TRY(bb_gl_remove_chunk(app->renderer, gone->key, error));
    for (uint32_t i = 0; i < stream.jobs.count; i++)
        BB_TRY(bb_gl_upload_mesh(app->renderer, stream.changed[i]->key, &stream.changed[i]->mesh, error));
    return BB_OK;
}

static bb_result finish_plan(viewer *app, bool shows, bb_error *error) {
    if (!stream.context) return BB_OK;
    bb_result result = workers_finish(app->workers, &stream.jobs, error);
    if (result == BB_OK && shows) result = show_plan(app, error);
    for (uint32_t i = 0; i < stream.jobs.count; i++) free(stream.changed[i]->memory);
    bb_context_destroy(stream.context);
    stream.context = NULL;
    return result;
}

static bb_result update(viewer *app, bb_error *error) {
    if (stream.context && !app->must_settle && !workers_are_done(app->workers, &stream.jobs)) return BB_OK;
    BB_TRY(finish_plan(app, !app->must_settle, error));
    return start_plan(app, error);
}

static bb_result upload(viewer *app, bb_error *error) {
    return app->must_settle ? finish_plan(app, true, error) : BB_OK;
}

static void stop(viewer *app) { finish_plan(app, false, NULL); }

const feature terrain_feature = {.updates = update, .uploads = upload, .stops = stop};
