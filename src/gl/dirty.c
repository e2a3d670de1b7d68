/* Describing chunks, marking them dirty, and rebuilding them within a budget. */
#include "base/error.h"
#include "base/memory.h"
#include "gl/renderer.h"

#include <math.h>
#include <string.h>
#include <time.h>

/* Checks what marking and sorting rely on. The core checks the rest when the chunk is built. */
static bb_result write_recipe(const bb_chunk *chunk, bb_gl_recipe *recipe, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(chunk, "chunk", error));
    BB_TRY(BB_CHECK_RESERVED(&chunk->grid, "grid", error));
    memset(recipe, 0, sizeof *recipe);
    recipe->chunk = *chunk;
    bb_grid *grid = &recipe->chunk.grid;
    if (grid->step == 0) grid->step = 1;
    BB_TRY(bb_check_range("grid.step", grid->step, 1e-6, 1e6, error));
    BB_TRY(bb_check_range("grid.count_x", grid->count_x, 2, UINT16_MAX + 1, error));
    BB_TRY(bb_check_range("grid.count_z", grid->count_z, 2, UINT16_MAX + 1, error));
    for (size_t i = 0; i < BB_NEIGHBOUR_COUNT; i++)
        BB_TRY(bb_check_range("neighbour_levels", chunk->neighbour_levels[i], -BB_MAX_LEVEL_GAP,
                              BB_MAX_LEVEL_GAP, error));
    const size_t length = grid->zone ? strlen(grid->zone) : 0;
    BB_TRY(bb_check_range("the length of grid.zone", (double)length, 0, sizeof recipe->zone - 1, error));
    if (length > 0) memcpy(recipe->zone, grid->zone, length);
    grid->zone = NULL;
    return BB_OK;
}

static bool is_same_recipe(const bb_gl_recipe *a, const bb_gl_recipe *b) {
    const bb_grid *first = &a->chunk.grid, *second = &b->chunk.grid;
    return first->first_x == second->first_x && first->first_z == second->first_z &&
           first->step == second->step && first->normal_spacing == second->normal_spacing &&
           first->count_x == second->count_x && first->count_z == second->count_z &&
           memcmp(a->chunk.neighbour_levels, b->chunk.neighbour_levels, sizeof a->chunk.neighbour_levels) ==
               0 &&
           strcmp(a->zone, b->zone) == 0;
}

bb_result bb_gl_set_chunk(bb_gl_renderer *renderer, uint64_t key, const bb_chunk *chunk, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(chunk, error);
    bb_gl_recipe recipe;
    BB_TRY(write_recipe(chunk, &recipe, error));
    BB_TRY(bb_gl_reserve_chunk(&renderer->store, &renderer->allocator, error));
    const bb_gl_chunk *old = bb_gl_find_chunk(&renderer->store, key);
    bb_gl_recipe *kept = old ? old->recipe : NULL;
    if (kept && is_same_recipe(kept, &recipe)) return BB_OK;
    if (!kept) kept = bb_allocate(&renderer->allocator, 1, sizeof *kept);
    if (!kept) return BB_OUT_OF_MEMORY(error);
    *kept = recipe;
    kept->chunk.grid.zone = *kept->zone ? kept->zone : NULL;
    bb_gl_chunk *stored = bb_gl_claim_chunk(&renderer->store, key);
    stored->recipe = kept;
    stored->is_dirty = true;
    return BB_OK;
}

bb_result bb_gl_mark_dirty(bb_gl_renderer *renderer, uint64_t key, bb_error *error) {
    BB_REQUIRE(renderer, error);
    bb_gl_chunk *chunk;
    BB_TRY(bb_gl_require_chunk(&renderer->store, key, &chunk, error));
    chunk->is_dirty = true;
    return BB_OK;
}

/* Normals and palettes read a cell of the coarsest neighbour beyond the edge. Without a recipe, that
 * neighbour is taken to be as coarse as any can be. */
static double reach_of(const bb_gl_chunk *chunk) {
    if (!chunk->recipe) return ldexp(chunk->shape.step[0], BB_MAX_LEVEL_GAP);
    const bb_chunk *described = &chunk->recipe->chunk;
    int32_t coarsest = 0;
    for (size_t i = 0; i < BB_NEIGHBOUR_COUNT; i++)
        coarsest = BB_MAX(coarsest, described->neighbour_levels[i]);
    return fmax(ldexp(described->grid.step, coarsest), described->grid.normal_spacing);
}

static bool is_reached(const bb_gl_chunk *chunk, const bb_area *area) {
    const bb_area own = bb_gl_chunk_area(chunk);
    const double reach = reach_of(chunk);
    return area->min_x <= own.max_x + reach && area->max_x >= own.min_x - reach &&
           area->min_z <= own.max_z + reach && area->max_z >= own.min_z - reach;
}

bb_result bb_gl_mark_area_dirty(bb_gl_renderer *renderer, const bb_area *area, bb_error *error) {
    BB_REQUIRE(renderer, error);
    if (area && !(area->min_x <= area->max_x && area->min_z <= area->max_z))
        return BB_FAIL(error, BB_ERROR_INVALID, "area's min_x and min_z must be at most its max_x and max_z");
    for (uint32_t i = 0; i < renderer->store.count; i++) {
        bb_gl_chunk *chunk = &renderer->store.chunks[i];
        chunk->is_dirty |= !area || is_reached(chunk, area);
    }
    return BB_OK;
}

uint32_t bb_gl_take_dirty(bb_gl_renderer *renderer, uint64_t *keys, uint32_t capacity) {
    if (!renderer || !keys) return 0;
    const uint32_t dirty = bb_gl_sort_chunks(&renderer->store, renderer->eye, true),
                   count = BB_MIN(dirty, capacity);
    for (uint32_t i = 0; i < count; i++) {
        bb_gl_chunk *chunk = bb_gl_sorted_chunk(&renderer->store, i);
        keys[i] = chunk->key;
        chunk->is_dirty = false;
    }
    return count;
}

static bb_result rebuild_chunk(bb_gl_renderer *renderer, const bb_context *context, bb_gl_chunk *chunk,
                               bb_error *error) {
    const bb_chunk *described = &chunk->recipe->chunk;
    const uint32_t mode = renderer->settings.mode;
    uint64_t bytes;
    BB_TRY(bb_gl_bound_chunk(context, described, mode, &bytes, error));
    void *memory = bytes > PTRDIFF_MAX ? NULL
                                       : bb_grow(&renderer->allocator, renderer->build_memory, 0,
                                                 &renderer->build_bytes, (size_t)bytes, 1);
    if (!memory) return BB_OUT_OF_MEMORY(error);
    renderer->build_memory = memory;
    bb_gl_mesh mesh;
    BB_TRY(bb_gl_build_chunk(context, described, mode, memory, bytes, &mesh, error));
    BB_TRY(bb_gl_upload_mesh(renderer, chunk->key, &mesh, error));
    chunk->is_dirty = false;
    return BB_OK;
}

static double now(void) {
    struct timespec time = {0};
    (void)timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

bb_result bb_gl_rebuild(bb_gl_renderer *renderer, const bb_context *context, const bb_gl_budget *budget,
                        uint32_t *left, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(context, error);
    const bb_gl_budget limits = budget ? *budget : (bb_gl_budget){0};
    BB_TRY(BB_CHECK_RESERVED(&limits, "budget", error));
    BB_TRY(bb_check_range("budget.seconds", limits.seconds, 0, 1e6, error));

    const double start = now();
    const uint32_t dirty = bb_gl_sort_chunks(&renderer->store, renderer->eye, true);
    uint32_t built = 0, waiting = 0;
    for (uint32_t i = 0; i < dirty; i++) {
        bb_gl_chunk *chunk = bb_gl_sorted_chunk(&renderer->store, i);
        if (!chunk->recipe) continue;
        if (waiting > 0 || (built > 0 && (built == limits.chunks ||
                                          (limits.seconds > 0 && now() - start >= limits.seconds)))) {
            waiting++;
            continue;
        }
        const bb_result result = rebuild_chunk(renderer, context, chunk, error);
        if (result != BB_OK) {
            bb_error_prefix(error, "chunk %llu: ", (unsigned long long)chunk->key);
            return result;
        }
        built++;
    }
    if (left) *left = waiting;
    return BB_OK;
}
