/* A job system. The main thread keeps editing the terrain, and hands each job a clone of it as it then is.
 * Workers need no lock around the library, and each chunk is checked against the state that it was asked of.
 */
#include <biomeblend/biomeblend.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORKERS = 8, EDITS = 12, JOBS_AN_EDIT = 8, JOBS = EDITS * JOBS_AN_EDIT, SIDE = 33 };

typedef struct vertex {
    float position[3], normal[3];
    uint16_t weights[4], materials[4];
} vertex;

typedef struct job {
    bb_context *terrain; /* The job's own clone. */
    bb_grid grid;
    vertex chunk[SIDE * SIDE], expected[SIDE * SIDE];
} job;

static job jobs[JOBS];
static int submitted, taken;
static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t queue_changed = PTHREAD_COND_INITIALIZER;
static _Thread_local bb_error error;

static void check(bb_result result) {
    if (result == BB_OK) return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static void fill(const bb_context *terrain, const bb_grid *grid, vertex *chunk) {
    const bb_streams out = {
        .capacity = SIDE * SIDE,
        .positions = {.data = chunk->position, .stride = sizeof(vertex)},
        .normals = {.data = chunk->normal, .stride = sizeof(vertex)},
        .weights = {.data = chunk->weights, .stride = sizeof(vertex), .format = BB_FORMAT_UNORM16},
        .material_indices = {.data = chunk->materials, .stride = sizeof(vertex), .format = BB_FORMAT_UINT16},
    };
    check(bb_fill_grid(terrain, grid, &out, &error));
}

/* Waits for a job. NULL when all are taken. */
static job *take_job(void) {
    pthread_mutex_lock(&queue_lock);
    while (taken == submitted && taken < JOBS) pthread_cond_wait(&queue_changed, &queue_lock);
    job *next = taken < JOBS ? &jobs[taken++] : NULL;
    pthread_mutex_unlock(&queue_lock);
    return next;
}

static void *work(void *unused) {
    for (job *next = take_job(); next; next = take_job()) {
        fill(next->terrain, &next->grid, next->chunk);
        bb_context_destroy(next->terrain);
    }
    return unused;
}

static void submit_chunks(const bb_context *terrain) {
    for (int i = 0; i < JOBS_AN_EDIT; i++) {
        job *next = &jobs[submitted + i];
        next->grid = (bb_grid){.first_x = i * (SIDE - 1), .count_x = SIDE, .count_z = SIDE, .step = 4};
        check(bb_context_clone(terrain, &next->terrain, &error));
        fill(terrain, &next->grid, next->expected);
    }
    pthread_mutex_lock(&queue_lock);
    submitted += JOBS_AN_EDIT;
    pthread_cond_broadcast(&queue_changed);
    pthread_mutex_unlock(&queue_lock);
}

/* Moves a road, and now and then changes to another world or retunes a biome. */
static void edit(bb_context *terrain, int turn, uint64_t *road) {
    const bb_stamp stamp = {
        .zone = "road", .center_z = turn * 10, .size_x = 4000, .size_z = 8, .leveling = 1};
    if (turn > 0) check(bb_remove_stamp(terrain, *road, NULL, &error));
    check(bb_add_stamp(terrain, &stamp, road, NULL, &error));
    if (turn % 3 == 0) check(bb_load_preset(terrain, turn % 2 ? "forest" : "continent", &error));
    bb_biome_def biome;
    if (bb_get_active_biome(terrain, &biome, NULL) != BB_OK) return;
    biome.base_height += 5;
    check(bb_set_active_biome(terrain, &biome, &error));
}

int main(void) {
    bb_context *terrain;
    check(bb_context_create(&(bb_context_desc){.seed = 42}, &terrain, &error));
    check(bb_register_builtin_biomes(terrain, &error));
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        if (pthread_create(&workers[i], NULL, work, NULL) != 0) return 1;

    uint64_t road = 0;
    for (int turn = 0; turn < EDITS; turn++) {
        edit(terrain, turn, &road);
        submit_chunks(terrain);
    }
    bb_context_destroy(terrain); /* The clones outlive it. */
    for (int i = 0; i < WORKERS; i++) pthread_join(workers[i], NULL);

    int matches = 0;
    for (const job *done = jobs; done < jobs + JOBS; done++)
        matches += memcmp((const void *)done->chunk, (const void *)done->expected, sizeof done->chunk) == 0;
    printf("%d of %d chunks match the terrain as it was when they were asked for\n", matches, JOBS);
    return matches != JOBS;
}
