/* From a mixed mesh's scratch records to the host's streams. */
#include "terrain/mesh/builder.h"

typedef struct vertex_loader {
    bb_block block;
    bb_record_rows records;
    const bb_mesh_builder *builder;
    const bb_target *targets;
    const bb_vertex_copy *copies; /* Of this block. */
    uint32_t count;
    uint32_t sources[BB_BLOCK_LENGTH];
    uint16_t owner_by_rank[BB_MAX_DEFINITIONS];
} vertex_loader;

static void copy_rows(vertex_loader *loader, uint32_t target, uint32_t row, size_t offset) {
    if (loader->targets[target].data)
        memcpy(loader->block.rows + row, loader->records.rows + offset / sizeof(float),
               loader->targets[target].components * sizeof(bb_block_row));
}

static void load_geometry(vertex_loader *loader) {
    const bb_mesh_builder *builder = loader->builder;
    bb_block_row *rows = loader->block.rows;
    builder->kernels->gather(builder->shapes, sizeof *builder->shapes, sizeof *builder->shapes,
                             loader->sources, loader->count, &loader->records);
    copy_rows(loader, BB_POSITIONS, BB_ROW_POSITION, offsetof(bb_shape_record, position));
    copy_rows(loader, BB_HEIGHTS, BB_ROW_HEIGHT, offsetof(bb_shape_record, position) + sizeof(float));
    copy_rows(loader, BB_NORMALS, BB_ROW_NORMAL, offsetof(bb_shape_record, normal));
    copy_rows(loader, BB_WATER_DEPTHS, BB_ROW_WATER_DEPTH, offsetof(bb_shape_record, water_depth));
    for (size_t i = 0; loader->targets[BB_GRID_COORDS].data && i < loader->count; i++) {
        bb_put_integer(&rows[BB_ROW_GRID_COORD][i], loader->sources[i] % builder->samples->grid.count_x);
        bb_put_integer(&rows[BB_ROW_GRID_COORD + 1][i], loader->sources[i] / builder->samples->grid.count_x);
    }
}

static uint32_t material_of(const vertex_loader *loader, uint32_t order) {
    return loader->owner_by_rank[order / BB_LAYER_COUNT] * (uint32_t)BB_LAYER_COUNT + order % BB_LAYER_COUNT;
}

static void load_surface(vertex_loader *loader) {
    const bb_mesh_builder *builder = loader->builder;
    const bb_catalog *catalog = &builder->request.state->catalog;
    const bool has_textures = loader->targets[BB_TEXTURES].data != NULL;
    const size_t count = loader->count;
    bb_block_row *rows = loader->block.rows;
    for (size_t i = 0; i < count; i++) {
        const bb_palette own = builder->mixes[loader->sources[i]].palette;
        const bb_palette palette =
            loader->copies[i].palette.bits == BB_NO_PALETTE ? own : loader->copies[i].palette;
        for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++)
            bb_put_integer(&rows[BB_ROW_MATERIAL + slot][i], palette.materials[slot]);
        if (!has_textures || palette.bits == own.bits) continue;
        for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++)
            bb_put_integer(
                &rows[BB_ROW_TEXTURE + slot][i],
                bb_catalog_material(catalog, material_of(loader, palette.materials[slot]))->texture);
    }
    builder->kernels->gather(builder->mixes, sizeof(bb_mix), sizeof(bb_mix), loader->sources, loader->count,
                             &loader->records);
    builder->kernels->fit(&loader->records, loader->count, rows + BB_ROW_WEIGHT, rows + BB_ROW_TEXTURE,
                          rows + BB_ROW_MATERIAL);
    copy_rows(loader, BB_TINTS, BB_ROW_TINT, offsetof(bb_mix, tint));
    for (size_t slot = 0; loader->targets[BB_MATERIALS].data && slot < BB_SLOT_COUNT; slot++)
        for (float *order = rows[BB_ROW_MATERIAL + slot], *end = order + count; order < end; order++)
            bb_put_integer(order, material_of(loader, bb_get_integer(order)));
}

BB_NOINLINE void bb_write_vertex_copies(const bb_mesh_builder *builder) {
    const bb_state *state = builder->request.state;
    const bb_writer geometry = bb_geometry_writer(&builder->request.targets);
    const bb_writer surface = bb_surface_writer(&builder->request.targets);
    vertex_loader loader;
    loader.builder = builder;
    loader.targets = builder->request.targets.of;
    for (uint32_t i = 0; i < state->catalog.owner_count; i++)
        loader.owner_by_rank[state->catalog.owners[i].rank] = (uint16_t)i;
    for (size_t first = 0; first < builder->vertex_count; first += BB_BLOCK_LENGTH) {
        const uint32_t count = loader.count =
            (uint32_t)BB_MIN(builder->vertex_count - first, BB_BLOCK_LENGTH);
        const bb_placement placement = {count, count, first, count};
        loader.copies = builder->copies + first;
        for (size_t i = 0; i < count; i++) loader.sources[i] = loader.copies[i].source;
        load_geometry(&loader);
        state->kernels.streams->write(&geometry, &loader.block, 0, count, &placement);
        load_surface(&loader);
        state->kernels.streams->write(&surface, &loader.block, 0, count, &placement);
    }
}
