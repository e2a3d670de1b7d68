/* A game's session: a player walks on and on while the world is edited, and memory must not grow. */
#include "support/failures.h"

#include <stdio.h>
#include <sys/resource.h>

enum { CELLS = 8, STEP = 4, ROW = 10, CHUNKS_A_LAP = 10000, LIVE_STAMPS = 32 };

typedef struct session {
    test_heap heap;
    bb_context *context, *worker;
    uint64_t stamps[LIVE_STAMPS], edit_count;
    test_vertex vertices[1024];
    uint32_t indices[1024];
    uint8_t scratch[1 << 18];
} session;

/* Lays a stamp, a road or a raster ahead of the player, in place of the oldest. */
static void mark_ground(session *game, double x) {
    uint64_t *id = &game->stamps[game->edit_count % LIVE_STAMPS];
    if (*id) assert_ok(bb_remove_stamp(game->context, *id, NULL, &test_error));
    const bb_spline_point points[] = {{.x = x}, {.x = x + 9, .z = 100}};
    const bb_stamp stamp = {.center_x = x, .zone = "road", .size_x = 9, .size_z = 9, .fade = 9};
    const bb_spline road = {.points = points, .point_count = 2, .zone = "road", .width = 4, .leveling = 1};
    const bb_raster mound = {
        .origin_x = x, .values = (const float[]){3}, .count_x = 1, .count_z = 1, .mode = BB_RASTER_OFFSET};
    switch (game->edit_count++ % 3) {
    case 0: assert_ok(bb_add_stamp(game->context, &stamp, id, NULL, &test_error)); break;
    case 1: assert_ok(bb_add_spline(game->context, &road, id, NULL, &test_error)); break;
    default: assert_ok(bb_add_raster(game->context, &mound, id, NULL, &test_error));
    }
}

static void retint_and_reload(session *game) {
    bb_biome_def biome;
    assert_ok(bb_get_world_biome(game->context, "forest", &biome, &test_error));
    biome.layers[0].tint[0] = 1 - biome.layers[0].tint[0];
    assert_ok(bb_set_world_biome(game->context, &biome, &test_error));
    assert_ok(bb_register_biome(game->context, &biome, &test_error));
    assert_ok(bb_load_preset(game->context, "continent", &test_error));
}

static void stream_chunk(session *game, int64_t number) {
    const bb_chunk chunk = {.grid = {.first_x = number / ROW * CELLS,
                                     .first_z = number % ROW * CELLS,
                                     .step = STEP,
                                     .count_x = CELLS + 1,
                                     .count_z = CELLS + 1}};
    if (number % ROW == 0) mark_ground(game, (double)chunk.grid.first_x * STEP);
    if (number % 500 == 0) retint_and_reload(game);
    if (number % 50 == 0) {
        bb_context_destroy(game->worker);
        assert_ok(bb_context_clone(game->context, &game->worker, &test_error));
    }
    const bb_mesh_buffers out = {.vertices = test_vertex_streams(game->vertices, BB_COUNT_OF(game->vertices)),
                                 .indices = game->indices,
                                 .index_capacity = BB_COUNT_OF(game->indices),
                                 .scratch = game->scratch,
                                 .scratch_bytes = sizeof game->scratch};
    bb_mesh_info info;
    assert_ok(bb_build_chunk_mesh(game->worker, &chunk, &out, &info, &test_error));
    assert_int_equal(info.index_count, 6 * CELLS * CELLS);
}

/* In KiB. It also sees memory that does not come from the context's allocator. */
static long resident_peak(void) {
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss;
}

TEST(memory_stays_flat_across_100000_chunks) {
    static session game;
    game.context = test_context_on(&game.heap);
    assert_ok(bb_register_builtin_biomes(game.context, &test_error));
    assert_ok(bb_load_preset(game.context, "continent", &test_error));
    int64_t number = 0;
    while (number < CHUNKS_A_LAP) stream_chunk(&game, number++);
    const size_t heap_peak = game.heap.peak_bytes;
    const long resident = resident_peak();
    while (number < 10 * CHUNKS_A_LAP) stream_chunk(&game, number++);
    print_message("after 10,000 and 100,000 chunks: heap peak %zu and %zu bytes, resident %ld and %ld KiB\n",
                  heap_peak, game.heap.peak_bytes, resident, resident_peak());
    assert_true(game.heap.peak_bytes <= heap_peak + heap_peak / 20);
    assert_true(resident_peak() <= resident + 512);
    bb_context_destroy(game.worker);
    bb_context_destroy(game.context);
    assert_int_equal(game.heap.live, 0);
}

RUN_TESTS(cmocka_unit_test(memory_stays_flat_across_100000_chunks))
