/* Fills a chunk of blocks, digs a shaft into it, and meshes it with both meshers. */
#include <biomeblend/biomeblend.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 32, PITCH = SIZE + 2 };

/* By y, z and x, with the border. */
static uint8_t ids[PITCH][PITCH][PITCH];
static bb_error error;

static void check(bb_result result) {
    if (result == BB_OK) return;
    puts(error.message);
    exit(1);
}

int main(void) {
    const bb_block_array blocks = {
        .capacity = sizeof ids, .ids = ids, .size = {SIZE, SIZE, SIZE}, .format = BB_FORMAT_UINT8};
    bb_context *context;
    check(bb_context_create(&(bb_context_desc){.seed = 42}, &context, &error));
    check(bb_register_builtin_biomes(context, &error));
    check(bb_register_builtin_blocks(context, &error));
    check(bb_load_preset(context, "blocks", &error));

    bb_block_fill_buffers fill = {0};
    check(bb_bound_block_fill(context, &blocks, &fill.scratch_bytes, &error));
    fill.scratch = malloc(fill.scratch_bytes);
    check(bb_fill_blocks(context, &(bb_block_chunk){.first = {64, 0, -32}}, &blocks, &fill, NULL, &error));
    for (int y = 2; y < PITCH; y++) ids[y][10][10] = BB_BLOCK_AIR;

    bb_block_mesh_size size;
    check(bb_bound_block_mesh(context, &blocks, &size, &error));
    bb_block_mesh_buffers mesh = {.quads = malloc(size.quad_count * sizeof(bb_quad)),
                                  .quad_capacity = size.quad_count,
                                  .scratch = malloc(size.scratch_bytes),
                                  .scratch_bytes = size.scratch_bytes,
                                  .flags = BB_MESH_OCCLUSION};
    for (mesh.mesher = BB_MESHER_GREEDY; mesh.mesher <= BB_MESHER_NAIVE; mesh.mesher++) {
        check(bb_build_block_mesh(context, &blocks, &mesh, &size, &error));
        printf("%s: %lu quads\n", mesh.mesher == BB_MESHER_GREEDY ? "greedy" : "naive",
               (unsigned long)size.quad_count);
    }
    free(mesh.quads);
    free(mesh.scratch);
    free(fill.scratch);
    bb_context_destroy(context);
}
