/* Any sequence of calls, with allocations failing among them. A twin of the context runs plain C kernels
 * and makes only the edits that succeeded, so the two differ if a failed call changed anything or if an
 * instruction set gives other bits. */
#include "fuzz/calls.h"

enum { MAX_CALLS = 24 };

typedef struct session {
    test_heap heap;
    bb_context *context, *twin;
    bb_context *clone; /* Of an earlier state, which it must keep. */
    uint64_t clone_digest;
} session;

static void edit(session *run, script *in) {
    const uint32_t failing = take_choice(in, 64);
    script again = *in;
    run->heap.fail_at = failing < 48 ? 0 : run->heap.allocations + failing - 47;
    const bb_result result = take_edit(in, run->context);
    run->heap.fail_at = 0;
    if (succeeded(result)) assert_ok(take_edit(&again, run->twin));
}

static void read_both(const session *run, script *in) {
    const long allocations = run->heap.allocations;
    script again = *in;
    uint64_t digest = 0, twin_digest = 0;
    const bool has_read = succeeded(take_reading(in, run->context, &digest));
    assert_true(succeeded(take_reading(&again, run->twin, &twin_digest)) == has_read);
    assert_that(digest == twin_digest, "the twin reads other bits");
    assert_int_equal(run->heap.allocations, allocations);
}

static void drop_clone(session *run) {
    assert_true(!run->clone || digest_of_context(run->clone) == run->clone_digest);
    bb_context_destroy(run->clone);
    run->clone = NULL;
}

static void toggle_clone(session *run) {
    if (run->clone) {
        drop_clone(run);
        return;
    }
    assert_ok(bb_context_clone(run->context, &run->clone, &test_error));
    run->clone_digest = digest_of_context(run->clone);
}

/* Registering the built-in biomes takes longer than most scripts, so they start from clones. */
static void begin(session *run, script *in) {
    static bb_context *originals[2][TEST_ISA_COUNT];
    const uint32_t is_empty = take_choice(in, 8) == 7, isa = 1 + take_choice(in, TEST_ISA_COUNT - 1);
    for (uint32_t i = 0; i < TEST_ISA_COUNT && !originals[is_empty][TEST_ISA_COUNT - 1]; i++) {
        const bb_context_desc desc = {.max_isa = test_isas[i],
                                      .allocator =
                                          i > 0 ? test_heap_allocator(&run->heap) : (bb_allocator){0}};
        assert_ok(bb_context_create(&desc, &originals[is_empty][i], &test_error));
        if (is_empty) continue;
        assert_ok(bb_register_builtin_biomes(originals[0][i], &test_error));
        assert_ok(bb_register_builtin_blocks(originals[0][i], &test_error));
        assert_ok(bb_load_preset(originals[0][i], "grassland", &test_error));
    }
    assert_ok(bb_context_clone(originals[is_empty][0], &run->twin, &test_error));
    assert_ok(bb_context_clone(originals[is_empty][isa], &run->context, &test_error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static session run = {.heap.largest_block = FUZZ_LARGEST_BLOCK};
    script in = {data, data + size};
    begin(&run, &in);
    const long blocks_of_originals = run.heap.live - 1;
    for (int call = 0; call < MAX_CALLS && in.next < in.end; call++) {
        const uint32_t kind = take_choice(&in, 16);
        if (kind < 10)
            edit(&run, &in);
        else if (kind < 15)
            read_both(&run, &in);
        else
            toggle_clone(&run);
    }
    read_both(&run, &in);
    assert_that(digest_of_context(run.context) == digest_of_context(run.twin), "the twin has another state");
    bb_context_destroy(run.context);
    bb_context_destroy(run.twin);
    drop_clone(&run);
    assert_int_equal(run.heap.live, blocks_of_originals);
    return 0;
}
