/* clang-format off */
#include <biomeblend/biomeblend.h>
#include <stdio.h>

typedef struct { float weights[4], tint[3]; uint8_t textures[4]; } Vertex;
static Vertex chunk[65 * 65];

int main(void) {
    bb_context *ctx = NULL;
    bb_error error;
    bb_grid grid = {.first_x = 64, .first_z = -128, .count_x = 65, .count_z = 65, .step = 1.0};
    bb_streams out = {
        .capacity = 65 * 65,
        .weights = {.data = chunk->weights, .stride = sizeof(Vertex)},
        .tints = {.data = chunk->tint, .stride = sizeof(Vertex)},
        .texture_indices = {.data = chunk->textures, .stride = sizeof(Vertex)},
    };
    if (bb_context_create(&(bb_context_desc){.seed = 42}, &ctx, &error) != BB_OK ||
        bb_register_builtin_biomes(ctx, &error) != BB_OK ||
        bb_load_preset(ctx, "grassland", &error) != BB_OK ||
        bb_fill_grid(ctx, &grid, &out, &error) != BB_OK)
        puts(error.message);
    bb_context_destroy(ctx);
}
