#include "support/failures.h"

#include "base/hash.h"

void fail_each_allocation(test_attempt *attempt, const void *input) {
    for (long fail_at = 1;; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        const bb_allocator allocator = test_heap_allocator(&heap);
        const bb_result result = attempt(&allocator, input);
        assert_that(heap.live == 0, "failing allocation %ld leaks %ld blocks", fail_at, heap.live);
        if (heap.allocations < fail_at) {
            assert_ok(result);
            assert_that(fail_at > 1, "nothing came from the allocator");
            return;
        }
        assert_refused(result, BB_ERROR_NO_MEMORY, "out of memory");
    }
}

bb_context *test_context_on(test_heap *heap) {
    bb_context *context = NULL;
    assert_ok(
        bb_context_create(&(bb_context_desc){.allocator = test_heap_allocator(heap)}, &context, &test_error));
    return context;
}

long fail_each_allocation_of_change(const test_change *change) {
    test_heap *heap = change->heap;
    const uint64_t before = change->digest(change->object);
    for (long failing = 1;; failing++) {
        const long fail_at = heap->fail_at = heap->allocations + failing;
        const bb_result result = change->make(change->object, change->input);
        heap->fail_at = 0;
        if (heap->allocations < fail_at) {
            assert_ok(result);
            return failing - 1;
        }
        assert_refused(result, BB_ERROR_NO_MEMORY, "out of memory");
        assert_that(change->digest(change->object) == before, "failing allocation %ld has an effect",
                    failing);
    }
}

static uint64_t digest_of_edited(const void *context) { return digest_of_context(context); }

void fail_each_allocation_of_edit(bb_context *context, test_heap *heap,
                                  bb_result (*edit)(void *context, const void *input), const void *input) {
    const uint64_t before = digest_of_context(context);
    bb_context *clone = NULL;
    assert_ok(bb_context_clone(context, &clone, &test_error));
    assert_true(fail_each_allocation_of_change(&(test_change){heap, edit, digest_of_edited, clone, input}) >
                0);
    const uint64_t after = digest_of_context(clone);
    bb_context_destroy(clone);
    assert_true(after != before && digest_of_context(context) == before);
    fail_each_allocation_of_change(&(test_change){heap, edit, digest_of_edited, context, input});
    assert_true(digest_of_context(context) == after);
}

bb_result load_exactly(test_loader *load, const void *bytes, size_t size) {
    /* An empty file lies at the end of a block of one byte. */
    uint8_t *block = test_allocate(size, 1);
    const bb_result result = load(memcpy(block + (size == 0), bytes, size), size);
    free(block);
    return result;
}

void refuse_each_truncation(test_loader *load, const void *bytes, size_t size, const char *words) {
    for (size_t length = 0; length < size; length++) {
        const bb_result result = load_exactly(load, bytes, length);
        assert_that(result == BB_ERROR_FORMAT && strstr(test_error.message, words), "%zu of %zu bytes: %s",
                    length, size, result == BB_OK ? "accepted" : test_error.message);
    }
}

uint64_t digest_of_bytes(uint64_t digest, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const uint8_t *)bytes + at, BB_MIN(size - at, sizeof word));
        digest = bb_hash_mix(digest + word + 1);
    }
    return digest;
}

static uint64_t digest_of_text(uint64_t digest, const char *text) {
    return digest_of_bytes(digest, text ? text : "", text ? strlen(text) + 1 : 1);
}

uint64_t digest_of_struct(uint64_t digest, uint32_t structure, const void *value) {
    uint32_t count;
    const bb_field *fields = bb_get_fields(structure, &count);
    for (const bb_field *field = fields; field < fields + count; field++) {
        const char *items = (const char *)value + field->offset;
        size_t length = field->count;
        if (field->type == BB_FIELD_LIST) {
            items = *(const char *const *)items;
            length = *(const uint32_t *)((const char *)value + field->length_offset);
        }
        if (field->type == BB_FIELD_STRING)
            digest = digest_of_text(digest, *(const char *const *)items);
        else if (!field->members)
            digest = digest_of_bytes(digest, items, length * field->size);
        else
            for (size_t i = 0; i < length; i++)
                digest = digest_of_struct(digest, field->members, items + i * field->size);
    }
    return digest;
}

static uint64_t digest_of_definitions(uint64_t digest, const bb_context *context) {
    bb_biome_def biome;
    bb_zone_def zone;
    bb_world_def world;
    for (uint32_t i = 0; i < bb_get_biome_count(context); i++) {
        assert_ok(bb_get_biome(context, bb_get_biome_id(context, i), &biome, &test_error));
        digest = digest_of_struct(digest, BB_STRUCT_BIOME, &biome);
    }
    for (uint32_t i = 0; i < bb_get_zone_count(context); i++) {
        assert_ok(bb_get_zone(context, bb_get_zone_id(context, i), &zone, &test_error));
        digest = digest_of_struct(digest, BB_STRUCT_ZONE, &zone);
    }
    for (uint32_t i = 0; i < bb_get_world_count(context); i++) {
        assert_ok(bb_get_world(context, bb_get_world_id(context, i), &world, &test_error));
        digest = digest_of_struct(digest, BB_STRUCT_WORLD, &world);
    }
    if (bb_get_active_biome(context, &biome, NULL) == BB_OK)
        digest = digest_of_struct(digest, BB_STRUCT_BIOME, &biome);
    if (bb_get_active_world(context, &world, NULL, NULL) == BB_OK)
        digest = digest_of_struct(digest, BB_STRUCT_WORLD, &world);
    return digest;
}

static uint64_t digest_of_tables(uint64_t digest, const bb_context *context) {
    for (uint32_t i = 0; i < bb_get_texture_count(context); i++) {
        bb_texture texture;
        assert_ok(bb_get_texture(context, i, &texture, &test_error));
        digest = digest_of_text(digest_of_text(digest, texture.id), texture.path);
    }
    for (uint32_t i = 0; i < bb_get_material_count(context); i++) {
        bb_material material;
        assert_ok(bb_get_material(context, i, &material, &test_error));
        digest = digest_of_text(digest_of_text(digest, material.owner_id), material.texture_id);
        digest = digest_of_bytes(digest, &material.owner_index,
                                 offsetof(bb_material, reserved) - offsetof(bb_material, owner_index));
    }
    for (uint32_t i = 0; i < bb_get_tier_count(context); i++) {
        bb_tier tier;
        assert_ok(bb_get_tier(context, i, &tier, &test_error));
        const int32_t levels[] = {tier.first_level, tier.last_level};
        digest = digest_of_bytes(digest_of_text(digest, tier.biome_id), levels, sizeof levels);
    }
    return digest;
}

static uint64_t digest_of_blocks(uint64_t digest, const bb_context *context) {
    bb_block_def block;
    for (uint32_t id = 1; id <= bb_get_last_block_id(context); id++)
        if (bb_get_block(context, id, &block, NULL) == BB_OK)
            digest = digest_of_bytes(digest_of_text(digest, block.name), &block.id,
                                     offsetof(bb_block_def, reserved) - offsetof(bb_block_def, id));
    return digest;
}

uint64_t digest_of_context(const bb_context *context) {
    enum { SIDE = 7 };
    const bb_grid grid = {.first_x = -3, .first_z = -3, .step = 3, .count_x = SIDE, .count_z = SIDE};
    struct {
        float heights[2];
        test_vertex vertices[SIDE * SIDE];
    } ground = {0};
    const bb_streams out = test_vertex_streams(ground.vertices, SIDE * SIDE);
    /* With nothing active, these leave their output zero. */
    (void)bb_get_height_range(context, &ground.heights[0], &ground.heights[1], NULL);
    (void)bb_fill_grid(context, &grid, &out, NULL);
    uint64_t digest = digest_of_bytes(bb_get_revision(context), &ground, sizeof ground);
    digest = digest_of_blocks(digest + bb_get_encoded_water_size(bb_get_water(context)), context);
    return digest_of_tables(digest_of_definitions(digest, context), context);
}
