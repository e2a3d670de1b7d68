/* From a mixed mesh's scratch records to the host's streams. */
#include "terrain/mesh/builder.h"

static void load_geometry(const bb_mesh_builder *builder, const bb_vertex_copy *copies, uint32_t count,
                          bb_block_row *rows) {
    const bb_target *targets = builder->request.targets.of;
    for (size_t i = 0; i < count; i++) {
        const bb_shape_record *shape = &builder->shapes[copies[i].source];
        rows[BB_ROW_HEIGHT][i] = shape->position[1];
        rows[BB_ROW_WATER_DEPTH][i] = shape->water_depth[0];
        for (size_t c = 0; c < 3; c++) {
            rows[BB_ROW_POSITION + c][i] = shape->position[c];
            rows[BB_ROW_NORMAL + c][i] = shape->normal[c];
        }
    }
    for (size_t i = 0; targets[BB_GRID_COORDS].data && i < count; i++) {
        bb_put_integer(&rows[BB_ROW_GRID_COORD][i], copies[i].source % builder->samples->grid.count_x);
        bb_put_integer(&rows[BB_ROW_GRID_COORD + 1][i], copies[i].source / builder->samples->grid.count_x);
    }
}

static void load_surface(const bb_mesh_builder *builder, const bb_vertex_copy *copies, uint32_t count,
                         bb_block_row *rows) {
    for (size_t i = 0; i < count; i++) {
        const bb_mix *mix = &builder->mixes[copies[i].source];
        const bb_palette palette = copies[i].palette.bits == BB_NO_PALETTE ? mix->palette : copies[i].palette;
        bb_mix fitted;
        if (mix->dropped || palette.bits != mix->palette.bits) {
            fitted = bb_fit_palette(&builder->request.state->catalog, mix, palette);
            mix = &fitted;
        }
        for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++) {
            rows[BB_ROW_WEIGHT + slot][i] = mix->weights[slot];
            bb_put_integer(&rows[BB_ROW_TEXTURE + slot][i], mix->textures[slot]);
            bb_put_integer(&rows[BB_ROW_MATERIAL + slot][i], mix->palette.materials[slot]);
        }
        for (size_t c = 0; c < 3; c++) rows[BB_ROW_TINT + c][i] = mix->tint[c];
    }
}

BB_NOINLINE void bb_write_vertex_copies(const bb_mesh_builder *builder) {
    const bb_stream_kernels *streams = builder->request.state->kernels.streams;
    const bb_writer geometry = bb_geometry_writer(&builder->request.targets);
    const bb_writer surface = bb_surface_writer(&builder->request.targets);
    bb_block block;
    for (size_t first = 0; first < builder->vertex_count; first += BB_BLOCK_LENGTH) {
        const uint32_t count = (uint32_t)BB_MIN(builder->vertex_count - first, BB_BLOCK_LENGTH);
        const bb_placement placement = {count, count, first, count};
        load_geometry(builder, builder->copies + first, count, block.rows);
        streams->write(&geometry, &block, 0, count, &placement);
        load_surface(builder, builder->copies + first, count, block.rows);
        streams->write(&surface, &block, 0, count, &placement);
    }
}
