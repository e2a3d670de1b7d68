/* Any bytes are refused with a message, or make water that saves, carves and meshes. */
#include "fuzz/checks.h"
#include "water/lands.h"

#include <math.h>

enum { SIDE = 16, CELLS = SIDE * SIDE, STEP = 4 };

/* A slope with two hollows in it, which runs down to a sea. */
size_t write_sample(uint8_t *data, size_t capacity, unsigned number) {
    float heights[CELLS];
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            heights[z * SIDE + x] = (float)(x + abs(z - 8) - (abs(z - 8) < 2 && x % 6 > 3 ? 6 : 0));
    const bb_height_grid grid = {.step = STEP,
                                 .heights = heights,
                                 .count_x = SIDE,
                                 .count_z = SIDE,
                                 .sea_level = 1,
                                 .flags = number % 2};
    bb_water_desc desc;
    bb_water_defaults(STEP, &desc);
    desc.walker.min_length = desc.edge_fade = STEP;
    desc.erosion.steps = number / 2 % 2;
    bb_water *water = water_of(&grid, &desc);
    size_t size;
    uint8_t *bytes = saved_water(water, &size);
    memcpy(data, bytes, BB_MIN(size, capacity));
    free(bytes);
    bb_water_destroy(water);
    return BB_MIN(size, capacity);
}

static void check_carving(const bb_water *water) {
    static const float ground[CELLS];
    float planes[5][CELLS];
    bb_height_grid grid;
    assert_ok(bb_get_water_region(water, &grid, &test_error));
    grid.heights = ground;
    grid.count_x = BB_MIN(grid.count_x, SIDE);
    grid.count_z = BB_MIN(grid.count_z, SIDE);
    const bb_carve_output out = {.capacity = CELLS,
                                 .heights = planes[0],
                                 .depths = planes[1],
                                 .flow_x = planes[2],
                                 .flow_z = planes[3],
                                 .beds = planes[4]};
    assert_ok(bb_carve_grid(water, &grid, &out, &test_error));
    for (size_t plane = 0; plane < BB_COUNT_OF(planes); plane++)
        for (size_t i = 0; i < grid.count_x * grid.count_z; i++)
            assert_that(isfinite(planes[plane][i]), "plane %zu is not finite", plane);
}

static void check_meshing(const bb_water *water) {
    bb_mesh_bound bound;
    assert_ok(bb_bound_water_mesh(water, NULL, &bound, &test_error));
    float *positions = test_allocate(bound.vertex_count, 3 * sizeof *positions);
    uint32_t *indices = test_allocate(bound.index_count, sizeof *indices);
    const bb_water_mesh_buffers out = {.vertex_capacity = bound.vertex_count,
                                       .index_capacity = bound.index_count,
                                       .positions.data = positions,
                                       .indices = indices};
    assert_ok(bb_build_water_mesh(water, NULL, &out, NULL, &test_error));
    for (size_t i = 0; i < 3 * bound.vertex_count; i++) assert_true(isfinite(positions[i]));
    for (size_t i = 0; i < bound.index_count; i++) assert_true(indices[i] < bound.vertex_count);
    free(positions);
    free(indices);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* No mutation would get past the checksum. */
    uint8_t *bytes = memcpy(test_allocate(size, 1), data, size);
    if (size >= 8 && size % 4 == 0) repair_checksum(bytes, size);
    bb_water *water = NULL;
    if (succeeded(bb_decode_water(bytes, size, NULL, &water, &test_error))) {
        size_t saved_size;
        uint8_t *saved = saved_water(water, &saved_size);
        assert_int_equal(saved_size, size);
        check_carving(water);
        check_meshing(water);
        free(saved);
        bb_water_destroy(water);
    }
    free(bytes);
    return 0;
}
