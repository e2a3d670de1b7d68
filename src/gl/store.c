/* Finding, adding, removing and sorting chunks. */
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "gl/renderer.h"

#include <string.h>

enum { FIRST_CAPACITY = 64, MOST_CHUNKS = 1 << 24 };

static uint32_t slot_mask(const bb_gl_store *store) { return 2 * store->capacity - 1; }

static uint32_t home_slot(const bb_gl_store *store, uint64_t key) {
    return (uint32_t)bb_hash_mix(key) & slot_mask(store);
}

/* The slot that holds the key, or the empty one where it would go. */
static uint32_t find_slot(const bb_gl_store *store, uint64_t key) {
    uint32_t slot = home_slot(store, key);
    while (store->slots[slot] && store->chunks[store->slots[slot] - 1].key != key)
        slot = (slot + 1) & slot_mask(store);
    return slot;
}

bb_gl_chunk *bb_gl_find_chunk(const bb_gl_store *store, uint64_t key) {
    const uint32_t entry = store->count > 0 ? store->slots[find_slot(store, key)] : 0;
    return entry ? &store->chunks[entry - 1] : NULL;
}

bb_result bb_gl_require_chunk(const bb_gl_store *store, uint64_t key, bb_gl_chunk **chunk, bb_error *error) {
    *chunk = bb_gl_find_chunk(store, key);
    if (*chunk) return BB_OK;
    return BB_FAIL(error, BB_ERROR_NOT_FOUND, "no chunk has the key %llu", (unsigned long long)key);
}

bb_result bb_gl_reserve_chunk(bb_gl_store *store, const bb_allocator *allocator, bb_error *error) {
    if (store->count < store->capacity) return BB_OK;
    if (store->count == MOST_CHUNKS)
        return BB_FAIL(error, BB_ERROR_LIMIT, "a renderer holds at most %d chunks", MOST_CHUNKS);
    const uint32_t capacity = BB_MAX(2 * store->capacity, FIRST_CAPACITY);
    bb_gl_chunk *chunks =
        bb_allocate(allocator, capacity, sizeof *chunks + sizeof *store->order + 2 * sizeof *store->slots);
    if (!chunks) return BB_OUT_OF_MEMORY(error);
    if (store->count > 0) memcpy(chunks, store->chunks, store->count * sizeof *chunks);
    bb_release(allocator, store->chunks);
    store->chunks = chunks;
    store->order = (uint64_t *)(chunks + capacity);
    store->slots = (uint32_t *)(store->order + capacity);
    store->capacity = capacity;
    memset(store->slots, 0, 2 * sizeof *store->slots * capacity);
    for (uint32_t i = 0; i < store->count; i++) store->slots[find_slot(store, chunks[i].key)] = i + 1;
    return BB_OK;
}

bb_gl_chunk *bb_gl_claim_chunk(bb_gl_store *store, uint64_t key) {
    uint32_t *entry = &store->slots[find_slot(store, key)];
    if (!*entry) {
        store->chunks[store->count] = (bb_gl_chunk){.key = key};
        *entry = ++store->count;
    }
    return &store->chunks[*entry - 1];
}

/* Moves later entries of the run back, so that no search stops early at the gap. */
static void empty_slot(bb_gl_store *store, uint32_t gap) {
    const uint32_t mask = slot_mask(store);
    for (uint32_t slot = (gap + 1) & mask; store->slots[slot]; slot = (slot + 1) & mask) {
        const uint32_t home = home_slot(store, store->chunks[store->slots[slot] - 1].key);
        if (((slot - home) & mask) < ((slot - gap) & mask)) continue;
        store->slots[gap] = store->slots[slot];
        gap = slot;
    }
    store->slots[gap] = 0;
}

void bb_gl_replace_texture(bb_gl_renderer *renderer, bb_gl_chunk *chunk, bb_gl_chunk_texture texture) {
    if (chunk->texture.name) renderer->device.api.DeleteTextures(1, &chunk->texture.name);
    renderer->store.buffer_bytes += (uint64_t)texture.bytes - chunk->texture.bytes;
    chunk->texture = texture;
}

static void remove_chunk(bb_gl_renderer *renderer, bb_gl_chunk *chunk) {
    bb_gl_store *store = &renderer->store;
    bb_gl_retire_buffers(store, &renderer->device.api, &chunk->buffers);
    bb_gl_replace_texture(renderer, chunk, (bb_gl_chunk_texture){0});
    bb_release(&renderer->allocator, chunk->recipe);
    empty_slot(store, find_slot(store, chunk->key));
    const bb_gl_chunk *last = &store->chunks[--store->count];
    if (chunk == last) return;
    store->slots[find_slot(store, last->key)] = (uint32_t)(chunk - store->chunks) + 1;
    *chunk = *last;
}

bb_result bb_gl_remove_chunk(bb_gl_renderer *renderer, uint64_t key, bb_error *error) {
    BB_REQUIRE(renderer, error);
    bb_gl_chunk *chunk;
    BB_TRY(bb_gl_require_chunk(&renderer->store, key, &chunk, error));
    remove_chunk(renderer, chunk);
    return BB_OK;
}

void bb_gl_remove_all_chunks(bb_gl_renderer *renderer) {
    while (renderer && renderer->store.count > 0)
        remove_chunk(renderer, &renderer->store.chunks[renderer->store.count - 1]);
}

void bb_gl_free_store(bb_gl_renderer *renderer) {
    bb_gl_store *store = &renderer->store;
    bb_gl_remove_all_chunks(renderer);
    for (uint32_t i = 0; i < store->spare_count; i++)
        bb_gl_delete_buffers(store, &renderer->device.api, &store->spares[i]);
    bb_release(&renderer->allocator, store->chunks);
}

bb_area bb_gl_chunk_area(const bb_gl_chunk *chunk) {
    if (!chunk->recipe) {
        const bb_gl_shape *shape = &chunk->shape;
        return (bb_area){shape->origin[0] + shape->min[0], shape->origin[2] + shape->min[2],
                         shape->origin[0] + shape->max[0], shape->origin[2] + shape->max[2]};
    }
    const bb_grid *grid = &chunk->recipe->chunk.grid;
    const double x = (double)grid->first_x, z = (double)grid->first_z;
    return (bb_area){x * grid->step, z * grid->step, (x + grid->count_x - 1) * grid->step,
                     (z + grid->count_z - 1) * grid->step};
}

/* Shell sort, because qsort may allocate. */
static void sort_ascending(uint64_t *values, uint32_t count) {
    for (uint32_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap * 5 / 11;
        for (uint32_t i = gap; i < count; i++) {
            const uint64_t value = values[i];
            uint32_t at = i;
            for (; at >= gap && values[at - gap] > value; at -= gap) values[at] = values[at - gap];
            values[at] = value;
        }
    }
}

uint32_t bb_gl_sort_chunks(bb_gl_store *store, const double eye[3], bool only_dirty) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < store->count; i++) {
        const bb_gl_chunk *chunk = &store->chunks[i];
        if (only_dirty && !chunk->is_dirty) continue;
        const bb_gl_shape *shape = &chunk->shape;
        const bb_area area = bb_gl_chunk_area(chunk);
        const double x = 0.5 * (area.min_x + area.max_x) - eye[0],
                     z = 0.5 * (area.min_z + area.max_z) - eye[2];
        const double y = only_dirty ? 0 : shape->origin[1] + 0.5 * (shape->min[1] + shape->max[1]) - eye[1];
        const float squared = (float)(x * x + y * y + z * z);
        uint32_t bits;
        memcpy(&bits, &squared, sizeof bits);
        store->order[count++] = (uint64_t)bits << 32 | i;
    }
    sort_ascending(store->order, count);
    return count;
}
