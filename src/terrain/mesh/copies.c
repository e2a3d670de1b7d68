/* Giving each triangle a palette, and each of its corners a vertex that has it. */
#include "terrain/mesh/builder.h"

static bb_mix *deciding_mix(const bb_mesh_builder *builder, uint32_t vertex) {
    return &builder->mixes[builder->leaders ? builder->leaders[vertex] : vertex];
}

/* Most triangles have one palette at all three corners, and keep those vertices. Lists the others. */
static size_t list_mixed_triangles(const bb_mesh_builder *builder, size_t total) {
    const bb_mix *const mixes = builder->mixes;
    bb_vertex_copy *const copies = builder->copies;
    const uint32_t *corners = builder->corners;
    const size_t own = (size_t)builder->counts.triangles;
    size_t count = 0;
    for (uint32_t i = 0; i < total; i++, corners += 3) {
        const uint32_t a = corners[0], b = corners[1], c = corners[2];
        const bb_palette palette = mixes[a].palette;
        if ((palette.bits ^ mixes[b].palette.bits) | (palette.bits ^ mixes[c].palette.bits))
            builder->mixed_triangles[count++] = i;
        else if (i < own)
            copies[a].palette = copies[b].palette = copies[c].palette = palette;
    }
    return count;
}

/* The output vertex that has this source and this palette. */
static uint32_t find_copy(bb_mesh_builder *builder, uint32_t source, bb_palette palette) {
    bb_vertex_copy *copies = builder->copies;
    if (copies[source].palette.bits == BB_NO_PALETTE) copies[source].palette = palette;
    uint32_t at = source;
    while (copies[at].palette.bits != palette.bits) {
        if (copies[at].next == 0) {
            copies[at].next = (uint32_t)builder->vertex_count++;
            copies[copies[at].next] = (bb_vertex_copy){palette, source, 0};
        }
        at = copies[at].next;
    }
    return at;
}

static void settle_batch(bb_mesh_builder *builder, const uint32_t *triangles, uint32_t count) {
    bb_palette_batch batch;
    for (size_t corner = 0; corner < 3; corner++) {
        uint32_t sources[BB_BLOCK_LENGTH];
        for (size_t i = 0; i < count; i++) sources[i] = builder->corners[3 * (size_t)triangles[i] + corner];
        builder->kernels->gather(builder->mixes, sizeof(bb_mix), offsetof(bb_mix, textures), sources, count,
                                 &batch.corners[corner]);
    }
    builder->kernels->choose(&batch, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t *corners = builder->corners + 3 * (size_t)triangles[i];
        const bb_palette palette = {.bits = batch.chosen[0][i] | (uint64_t)batch.chosen[1][i] << 32};
        for (size_t corner = 0; corner < 3; corner++) {
            deciding_mix(builder, corners[corner])->dropped |= batch.missing[corner][i];
            if (triangles[i] < builder->counts.triangles)
                corners[corner] = find_copy(builder, corners[corner], palette);
        }
    }
}

/* Neighbouring vertices mostly have the same palette. */
static void convert_to_orders(const bb_mesh_builder *builder) {
    const bb_owner *owners = builder->request.state->catalog.owners;
    bb_palette indices = {.bits = BB_NO_PALETTE}, orders = indices;
    for (bb_mix *mix = builder->mixes, *end = mix + builder->counts.vertices + builder->counts.ring_vertices;
         mix < end; mix++) {
        if (mix->palette.bits != indices.bits) {
            indices = mix->palette;
            orders.bits = 0;
            for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++) {
                const uint32_t material = indices.materials[slot];
                orders.bits |= ((uint64_t)owners[material / BB_LAYER_COUNT].rank * BB_LAYER_COUNT +
                                material % BB_LAYER_COUNT)
                               << 16 * slot;
            }
        }
        mix->palette = orders;
        mix->dropped = 0;
    }
}

BB_NOINLINE void bb_assign_copies(bb_mesh_builder *builder, uint64_t ring_triangle_count) {
    const uint32_t vertex_count = (uint32_t)builder->counts.vertices;
    convert_to_orders(builder);
    for (uint32_t i = 0; i < vertex_count; i++)
        builder->copies[i] = (bb_vertex_copy){{.bits = BB_NO_PALETTE}, i, 0};

    const size_t count =
        list_mixed_triangles(builder, (size_t)(builder->counts.triangles + ring_triangle_count));
    for (size_t first = 0; first < count; first += BB_BLOCK_LENGTH)
        settle_batch(builder, builder->mixed_triangles + first,
                     (uint32_t)BB_MIN(count - first, BB_BLOCK_LENGTH));
    for (uint32_t i = 0; builder->leaders && i < vertex_count; i++)
        builder->mixes[i].dropped = deciding_mix(builder, i)->dropped;
}
