/* Runs the deepest calls on a painted stack, and measures how much paint is gone. */
#include "support/meshes.h"

#include <pthread.h>

enum { STACK_SIZE = 1 << 20, PAINT = 0x5a };

typedef struct stack_job {
    const bb_context *context;
    uintptr_t top;
} stack_job;

static void call_blocks(const bb_context *context) {
    static uint16_t ids[64 * 64 * 64];
    static uint8_t scratch[1 << 20], mask[70 * 20];
    static float positions[1 << 17][3];
    const bb_block_array blocks = {.capacity = BB_COUNT_OF(ids), .ids = ids, .size = {62, 62, 62}};
    const bb_block_chunk chunk = {.first = {0, -30, 0}, .caves = {.width = 0.1f}};
    const bb_block_fill_buffers fill = {.scratch = scratch, .scratch_bytes = sizeof scratch};
    const bb_block_mesh_buffers mesh = {
        .vertices = {BB_COUNT_OF(positions), .positions = {.data = positions}},
        .scratch = scratch,
        .scratch_bytes = sizeof scratch};
    assert_ok(bb_fill_blocks(context, &chunk, &blocks, &fill, NULL, &test_error));
    assert_ok(bb_build_block_mesh(context, &blocks, &mesh, &(bb_block_mesh_size){0}, &test_error));
    assert_ok(bb_fill_cave_mask(context, &chunk.caves, 1, &(bb_grid){.count_x = 70, .count_z = 20}, mask,
                                sizeof mask, &test_error));
}

static void *call_everything(void *argument) {
    stack_job *job = argument;
    job->top = (uintptr_t)&job;
    for (int i = 0; i < 2; i++) {
        const bb_chunk chunk = {
            .grid = {.count_x = 65, .count_z = 65, .step = i ? 8 : 300, .normal_spacing = i},
            .neighbour_levels = {1}};
        test_mesh mesh = test_chunk_mesh(job->context, &chunk);
        test_mesh again =
            test_triangle_mesh(job->context, &(bb_triangles){.points = {.positions = mesh.vertices,
                                                                        .stride = sizeof(test_vertex),
                                                                        .count = mesh.info.vertex_count},
                                                             .indices = mesh.indices,
                                                             .index_count = mesh.info.index_count});
        free_meshes(&mesh, 1);
        free_meshes(&again, 1);
    }
    call_blocks(job->context);
    static bb_prop props[1000];
    uint64_t count;
    assert_ok(bb_scatter(job->context, &(bb_scatter_desc){.area = {0, 0, 9000, 9000}, .spacing = 400}, props,
                         1000, &count, &test_error));
    assert_ok(bb_find_site(
        job->context, &(bb_site_desc){.area = {0, 0, 90000, 90000}, .radius = 2000, .distance_penalty = 1},
        props, &test_error));
    static bb_biome_def biome;
    assert_ok(bb_get_biome(job->context, "forest", &biome, &test_error));
    biome.layers[0].noise.warp_strength = 1;
    assert_ok(bb_measure_coverage(job->context, &biome, NULL, &(bb_coverage){0}, &test_error));
    return NULL;
}

static size_t stack_used(const bb_context *context) {
    uint8_t *stack = aligned_alloc(4096, STACK_SIZE);
    assert_that(stack, "out of memory");
    memset(stack, PAINT, STACK_SIZE);
    pthread_attr_t attributes;
    pthread_t thread;
    stack_job job = {.context = context};
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_SIZE), 0);
    assert_int_equal(pthread_create(&thread, &attributes, call_everything, &job), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    size_t untouched = 0;
    while (stack[untouched] == PAINT) untouched++;
    const size_t used = job.top - (uintptr_t)(stack + untouched);
    free(stack);
    return used;
}

TEST(no_call_passes_the_documented_stack_bound) {
    for (size_t i = 0; i < TEST_ISA_COUNT; i++) {
        bb_context *context = test_context(1, test_isas[i], "continent");
        assert_ok(bb_add_stamp(context, &(bb_stamp){.zone = "road", .fade = 200, .leveling = 0.1f}, NULL,
                               NULL, &test_error));
        bb_water *water;
        assert_ok(bb_compute_water(context, &(bb_grid){.step = 8, .count_x = 200, .count_z = 200}, NULL, NULL,
                                   &water, &test_error));
        assert_ok(bb_set_water(context, water, NULL, &test_error));
        bb_water_destroy(water);
        assert_ok(bb_register_builtin_blocks(context, &test_error));
        assert_in_range(stack_used(context), 1000, BB_MAX_STACK);
        bb_context_destroy(context);
    }
}

RUN_TESTS(cmocka_unit_test(no_call_passes_the_documented_stack_bound))
