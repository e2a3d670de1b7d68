/* Fills each built-in preset chunk by chunk, and writes it to FOLDER/<id>.png, lit and seen from above. */
#include <biomeblend/biomeblend.h>
#include <math.h>
#include <stdio.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

enum { CHUNK = 64, CHUNKS = 12, SIDE = CHUNK * CHUNKS };

typedef struct vertex {
    float normal[3], weights[4];
    uint16_t materials[4];
} vertex;

static vertex chunk[CHUNK * CHUNK];
static uint8_t pixels[SIDE][SIDE][3];

/* Only the strongest materials show, as in a depth-blending shader. */
static void shade(const bb_context *context, const vertex *ground, uint8_t pixel[3]) {
    const float *w = ground->weights, *n = ground->normal;
    const float threshold = fmaxf(fmaxf(w[0], w[1]), fmaxf(w[2], w[3])) - 0.15f;
    const float light = 0.08f + 1.1f * fmaxf(0.0f, -0.65f * n[0] + 0.4f * n[1] - 0.65f * n[2]);
    float color[3] = {0}, total = 0.0f;
    for (int slot = 0; slot < 4; slot++) {
        bb_material material;
        const float share = w[slot] - threshold;
        if (share <= 0.0f || bb_get_material(context, ground->materials[slot], &material, NULL) != BB_OK)
            continue;
        for (int c = 0; c < 3; c++) color[c] += share * material.tint[c] * (light + 0.15f * material.glow);
        total += share;
    }
    for (int c = 0; c < 3; c++)
        pixel[c] = (uint8_t)(255.0f * powf(fminf(color[c] / total, 1.0f), 1.0f / 2.2f));
}

static bb_result draw(const bb_context *context, bb_error *error) {
    const bb_streams out = {
        .capacity = CHUNK * CHUNK,
        .normals = {.data = chunk->normal, .stride = sizeof(vertex)},
        .weights = {.data = chunk->weights, .stride = sizeof(vertex)},
        .material_indices = {.data = chunk->materials, .stride = sizeof(vertex), .format = BB_FORMAT_UINT16},
    };
    for (int z = 0; z < SIDE; z += CHUNK)
        for (int x = 0; x < SIDE; x += CHUNK) {
            const bb_grid grid = {
                .first_x = x, .first_z = z, .count_x = CHUNK, .count_z = CHUNK, .step = 0.75};
            const bb_result result = bb_fill_grid(context, &grid, &out, error);
            if (result != BB_OK) return result;
            for (int i = 0; i < CHUNK * CHUNK; i++)
                shade(context, &chunk[i], pixels[z + i / CHUNK][x + i % CHUNK]);
        }
    return BB_OK;
}

int main(int count, char **arguments) {
    const char *folder = count > 1 ? arguments[1] : ".";
    const bb_stamp road = {
        .zone = "road", .center_x = 288, .center_z = 400, .size_x = 600, .size_z = 8, .fade = 8};
    bb_context *context = NULL;
    bb_error error;
    int failed = bb_context_create(&(bb_context_desc){.seed = 42}, &context, &error) != BB_OK ||
                 bb_register_builtin_biomes(context, &error) != BB_OK ||
                 bb_add_stamp(context, &road, NULL, NULL, &error) != BB_OK;
    for (uint32_t i = 0; !failed && i < bb_get_biome_count(context); i++) {
        char path[400];
        (void)snprintf(path, sizeof path, "%s/%s.png", folder, bb_get_biome_id(context, i));
        failed = bb_load_preset(context, bb_get_biome_id(context, i), &error) != BB_OK ||
                 draw(context, &error) != BB_OK;
        if (failed) break;
        failed = !stbi_write_png(path, SIDE, SIDE, 3, pixels, 0);
        if (failed)
            (void)snprintf(error.message, sizeof error.message, "cannot write %s", path);
        else
            printf("Wrote %s\n", path);
    }
    if (failed) (void)fprintf(stderr, "%s\n", error.message);
    bb_context_destroy(context);
    return failed;
}
