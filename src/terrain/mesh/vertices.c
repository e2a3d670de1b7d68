/* From a mixed mesh's scratch records to the host's streams. */
#include "terrain/mesh/builder.h"

/* The words of gathered records. */
typedef struct record_rows {
    _Alignas(64) bb_block_row rows[BB_MAX_LANES];
} record_rows;

static void copy_rows(bb_block_row *to, const record_rows *from, size_t offset, size_t count) {
    memcpy(to, from->rows + offset / sizeof(float), count * sizeof *to);
}

static void load_geometry(const bb_mesh_builder *builder, const bb_vertex_copy *copies, uint32_t count,
                          record_rows *shapes, bb_block_row *rows) {
    const bb_target *targets = builder->request.targets.of;
    builder->kernels->gather(builder->shapes, sizeof *builder->shapes, copies, count, shapes->rows);
    if (targets[BB_POSITIONS].data)
        copy_rows(rows + BB_ROW_POSITION, shapes, offsetof(bb_shape_record, position), 3);
    if (targets[BB_HEIGHTS].data)
        copy_rows(rows + BB_ROW_HEIGHT, shapes, offsetof(bb_shape_record, position[1]), 1);
    if (targets[BB_NORMALS].data)
        copy_rows(rows + BB_ROW_NORMAL, shapes, offsetof(bb_shape_record, normal), 3);
    if (targets[BB_WATER_DEPTHS].data)
        copy_rows(rows + BB_ROW_WATER_DEPTH, shapes, offsetof(bb_shape_record, water_depth), 1);
    for (size_t i = 0; targets[BB_GRID_COORDS].data && i < count; i++) {
        bb_put_integer(&rows[BB_ROW_GRID_COORD][i], copies[i].source % builder->samples->grid.count_x);
        bb_put_integer(&rows[BB_ROW_GRID_COORD + 1][i], copies[i].source / builder->samples->grid.count_x);
    }
}

static void load_surface(const bb_mesh_builder *builder, const bb_vertex_copy *copies, uint32_t count,
                         record_rows *mixes, bb_block_row *rows) {
    const bb_catalog *catalog = &builder->request.state->catalog;
    const bool has_textures = builder->request.targets.of[BB_TEXTURES].data != NULL;
    for (size_t i = 0; i < count; i++) {
        const bb_palette own = builder->mixes[copies[i].source].palette;
        const bb_palette palette = copies[i].palette.bits == BB_NO_PALETTE ? own : copies[i].palette;
        for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++)
            bb_put_integer(&rows[BB_ROW_MATERIAL + slot][i], palette.materials[slot]);
        if (!has_textures || palette.bits == own.bits) continue;
        for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++)
            bb_put_integer(&rows[BB_ROW_TEXTURE + slot][i],
                           bb_catalog_material(catalog, palette.materials[slot])->texture);
    }
    builder->kernels->gather(builder->mixes, sizeof *builder->mixes, copies, count, mixes->rows);
    builder->kernels->fit(mixes->rows, count, rows + BB_ROW_WEIGHT, rows + BB_ROW_TEXTURE,
                          rows + BB_ROW_MATERIAL);
    copy_rows(rows + BB_ROW_TINT, mixes, offsetof(bb_mix, tint), 3);
}

BB_NOINLINE void bb_write_vertex_copies(const bb_mesh_builder *builder) {
    const bb_stream_kernels *streams = builder->request.state->kernels.streams;
    const bb_writer geometry = bb_geometry_writer(&builder->request.targets);
    const bb_writer surface = bb_surface_writer(&builder->request.targets);
    bb_block block;
    record_rows records;
    for (size_t first = 0; first < builder->vertex_count; first += BB_BLOCK_LENGTH) {
        const uint32_t count = (uint32_t)BB_MIN(builder->vertex_count - first, BB_BLOCK_LENGTH);
        const bb_placement placement = {count, count, first, count};
        load_geometry(builder, builder->copies + first, count, &records, block.rows);
        streams->write(&geometry, &block, 0, count, &placement);
        load_surface(builder, builder->copies + first, count, &records, block.rows);
        streams->write(&surface, &block, 0, count, &placement);
    }
}
