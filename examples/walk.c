/* A game's loop without the drawing: chunks stream in around a walking player, and each step picks a sound
 * by the ground. Usage: walk FILE FROM_X FROM_Z TO_X TO_Z */
#include <biomeblend/io.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Cells along a chunk, and chunks along the square that is kept around the player. */
enum { CELLS = 64, WINDOW = 5 };

#define STRIDE 0.8 /* World units a step. */

typedef struct vertex {
    float position[3], normal[3];
    uint16_t weights[4], materials[4];
} vertex;

/* Chunk (x, z) has slot (x mod WINDOW, z mod WINDOW), so one that comes in replaces one that has gone out. */
typedef struct slot {
    int64_t x, z;
    bb_mesh_info mesh; /* A game keeps its GPU buffers here. */
} slot;

typedef struct streamer {
    bb_mesh_buffers buffers; /* One set serves every chunk. */
    slot slots[WINDOW][WINDOW];
    unsigned long chunks_built;
} streamer;

static bb_error error;

static void check(bb_result result) {
    if (result == BB_OK) return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static bb_context *load_world(const char *path) {
    bb_definitions *file;
    bb_context *context;
    check(bb_load_definitions(path, NULL, &file, &error));
    check(bb_context_create(&(bb_context_desc){.seed = file->seed ? *file->seed : 0}, &context, &error));
    check(bb_register_builtin_biomes(context, &error));
    check(bb_apply_definitions(context, file, &error));
    bb_definitions_destroy(file);
    return context;
}

static bb_chunk chunk_at(int64_t x, int64_t z) {
    return (bb_chunk){
        .grid = {.first_x = x * CELLS, .first_z = z * CELLS, .count_x = CELLS + 1, .count_z = CELLS + 1}};
}

/* Returns the one allocation that holds the buffers. */
static void *make_buffers(const bb_context *context, bb_mesh_buffers *buffers) {
    const bb_chunk chunk = chunk_at(0, 0);
    bb_mesh_bound bound;
    check(bb_bound_chunk_mesh(context, &chunk, &bound, &error));
    vertex *vertices = malloc(bound.vertex_count * sizeof(vertex) + bound.index_count * sizeof(uint16_t) +
                              bound.scratch_bytes);
    if (!vertices) abort();
    uint16_t *indices = (uint16_t *)(vertices + bound.vertex_count);
    *buffers =
        (bb_mesh_buffers){.vertices = {.capacity = bound.vertex_count,
                                       .positions = {.data = vertices->position, .stride = sizeof(vertex)},
                                       .normals = {.data = vertices->normal, .stride = sizeof(vertex)},
                                       .weights = {.data = vertices->weights,
                                                   .stride = sizeof(vertex),
                                                   .format = BB_FORMAT_UNORM16},
                                       .material_indices = {.data = vertices->materials,
                                                            .stride = sizeof(vertex),
                                                            .format = BB_FORMAT_UINT16}},
                          .indices = indices,
                          .index_capacity = bound.index_count,
                          .index_format = BB_FORMAT_UINT16,
                          .scratch = indices + bound.index_count,
                          .scratch_bytes = bound.scratch_bytes};
    return vertices;
}

static void stream_around(const bb_context *context, streamer *chunks, double player_x, double player_z) {
    const int64_t left = (int64_t)floor(player_x / CELLS) - WINDOW / 2,
                  top = (int64_t)floor(player_z / CELLS) - WINDOW / 2;
    for (int64_t z = top; z < top + WINDOW; z++)
        for (int64_t x = left; x < left + WINDOW; x++) {
            slot *place = &chunks->slots[(z % WINDOW + WINDOW) % WINDOW][(x % WINDOW + WINDOW) % WINDOW];
            if (place->mesh.vertex_count > 0 && place->x == x && place->z == z) continue;
            const bb_chunk chunk = chunk_at(x, z);
            check(bb_build_chunk_mesh(context, &chunk, &chunks->buffers, &place->mesh, &error));
            /* A game uploads the vertices and indices here, and draws them moved to (x, 0, z) * CELLS. */
            place->x = x;
            place->z = z;
            chunks->chunks_built++;
        }
}

static const char *footstep_on(const bb_ground *ground) {
    static const char *const sounds[][2] = {{"grass", "rustle"},  {"moss", "rustle"}, {"sand", "crunch"},
                                            {"gravel", "crunch"}, {"snow", "creak"},  {"rock", "clack"},
                                            {"stone", "clack"}};
    if (ground->water_depth > 0) return ground->water_depth > 1.2f ? "swim" : "splash";
    for (size_t i = 0; i < sizeof sounds / sizeof *sounds; i++)
        if (strstr(ground->texture_id, sounds[i][0])) return sounds[i][1];
    return "thud";
}

static void walk(const bb_context *context, const double from[2], const double to[2]) {
    streamer chunks = {0};
    void *memory = make_buffers(context, &chunks.buffers);
    const double distance = hypot(to[0] - from[0], to[1] - from[1]);
    const char *last_sound = "";
    for (uint64_t step = 0; (double)step * STRIDE < distance; step++) {
        const double part = (double)step * STRIDE / distance;
        const double x = from[0] + (to[0] - from[0]) * part, z = from[1] + (to[1] - from[1]) * part;
        bb_ground ground;
        check(bb_query_point(context, x, z, &ground, &error));
        stream_around(context, &chunks, x, z);
        const char *sound = footstep_on(&ground);
        if (strcmp(sound, last_sound) != 0)
            printf("%7.1f %7.1f %6.1f  %-6s on %s in %s\n", x, z, (double)ground.height, sound,
                   ground.texture_id, ground.biome_id);
        last_sound = sound;
    }
    printf("%lu chunks streamed\n", chunks.chunks_built);
    free(memory);
}

int main(int count, char **arguments) {
    double places[4];
    int found = 0;
    for (char *end; count == 6 && found < 4; found++) {
        places[found] = strtod(arguments[2 + found], &end);
        if (*end || !(fabs(places[found]) <= BB_MAX_COORDINATE)) break;
    }
    if (found < 4) {
        puts("usage: walk FILE FROM_X FROM_Z TO_X TO_Z");
        return 2;
    }
    bb_context *context = load_world(arguments[1]);
    walk(context, places, places + 2);
    bb_context_destroy(context);
}
