/* Giving each triangle a palette, and each of its corners a vertex that has it.
 *
 * Along a border, which way a triangle or a corner goes is as good as random, so these loops avoid branching
 * on it. */
#include "terrain/mesh/builder.h"

static bb_palette chosen_palette(const bb_palette_batch *batch, size_t triangle) {
    return (bb_palette){.bits = batch->chosen[0][triangle] | (uint64_t)batch->chosen[1][triangle] << 32};
}

/* Gives vertices that no triangle has used their first palette. Lists the corners that need another, each as
 * four times its triangle plus its number. */
static size_t claim_vertices(bb_vertex_copy *copies, const bb_palette_batch *batch, size_t triangles,
                             uint16_t *displaced) {
    size_t count = 0;
    for (size_t i = 0; i < triangles; i++) {
        const uint64_t palette = chosen_palette(batch, i).bits;
        BB_UNROLL for (size_t corner = 0; corner < 3; corner++) {
            uint64_t *held = &copies[batch->corners[corner][i]].palette.bits;
            /* Only BB_NO_PALETTE has its top bit set, and it has all others too. */
            const uint64_t claimed = *held & (palette | ((*held >> 63) - 1));
            *held = claimed;
            displaced[count] = (uint16_t)(4 * i + corner);
            count += claimed != palette;
        }
    }
    return count;
}

/* The further copy of a vertex that has a palette, which is made if there is none. */
BB_INLINE uint32_t find_copy(bb_vertex_copy *copies, uint32_t *vertex_count, uint32_t source,
                             bb_palette palette) {
    uint32_t at = source;
    do {
        const uint32_t next = copies[at].next, is_new = next == 0;
        copies[*vertex_count] = (bb_vertex_copy){palette, source, 0};
        at = copies[at].next = next | (*vertex_count & (0u - is_new));
        *vertex_count += is_new;
    } while (copies[at].palette.bits != palette.bits);
    return at;
}

static void settle_batch(bb_mesh_builder *builder, bb_mixed_triangle *triangles, uint32_t count) {
    bb_palette_batch batch;
    for (size_t i = 0; i < count; i++)
        BB_UNROLL for (size_t corner = 0; corner < 3; corner++) batch.corners[corner][i] =
            triangles[i].corners[corner];
    for (size_t corner = 0; corner < 3; corner++) bb_pad_indices(batch.corners[corner], count);
    builder->kernels->choose(builder->mixes, &batch, count);

    uint8_t *const dropped = builder->dropped;
    for (size_t corner = 0; corner < 3; corner++)
        for (size_t i = 0; i < count; i++)
            dropped[batch.corners[corner][i]] |= (uint8_t)batch.missing[corner][i];

    /* The ring's triangles come last, and need no vertices. */
    while (count > 0 && triangles[count - 1].number >= builder->counts.triangles) count--;
    uint16_t displaced[3 * BB_BLOCK_LENGTH + 1];
    uint32_t vertex_count = (uint32_t)builder->vertex_count;
    for (size_t k = 0, end = claim_vertices(builder->copies, &batch, count, displaced); k < end; k++) {
        const size_t i = displaced[k] / 4, corner = displaced[k] % 4;
        triangles[i].corners[corner] =
            find_copy(builder->copies, &vertex_count, batch.corners[corner][i], chosen_palette(&batch, i));
    }
    builder->vertex_count = vertex_count;
}

BB_NOINLINE void bb_assign_copies(bb_mesh_builder *builder) {
    const uint32_t vertex_count = (uint32_t)builder->counts.vertices;
    const size_t count = builder->mixed_count;
    const bb_mix *const mixes = builder->mixes;
    const uint8_t *const plain_bits = builder->plain_bits;
    bb_vertex_copy *const copies = builder->copies;
    for (uint32_t i = 0; i < vertex_count; i++) {
        const uint64_t unless_plain = (uint64_t)(plain_bits[i / 8] >> i % 8 & 1) - 1;
        copies[i] = (bb_vertex_copy){{.bits = mixes[i].palette.bits | unless_plain}, i, 0};
    }
    memset(builder->dropped, 0, (size_t)(vertex_count + builder->counts.ring_vertices));
    for (size_t first = 0; first < count; first += BB_BLOCK_LENGTH)
        settle_batch(builder, builder->mixed_triangles + first,
                     (uint32_t)BB_MIN(count - first, BB_BLOCK_LENGTH));

    /* Vertices that coincide drop the same slots. A leader comes before those that it leads. */
    const uint32_t *leaders = builder->leaders;
    for (uint32_t i = 0; leaders && i < vertex_count; i++)
        builder->dropped[leaders[i]] |= builder->dropped[i];
    for (uint32_t i = 0; leaders && i < vertex_count; i++) builder->dropped[i] = builder->dropped[leaders[i]];
}
