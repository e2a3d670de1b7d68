/* From a mixed mesh's scratch records to the host's streams. */
#include "terrain/mesh/builder.h"

typedef struct vertex_loader {
    bb_block block;
    bb_copy_batch batch;
    const bb_mesh_builder *builder;
    const bb_target *targets;
    uint32_t count;
} vertex_loader;

/* Gathers four words of the shapes, the first of which is `member`, into these rows. */
static void gather(vertex_loader *loader, const float *member, uint32_t first_row, uint32_t last_row) {
    bb_block_row *rows = loader->block.rows;
    loader->builder->kernels->gather(
        member, sizeof(bb_shape_record), loader->batch.sources, loader->count,
        (float *const[]){rows[first_row], rows[first_row + 1], rows[first_row + 2], rows[last_row]});
}

static void load_geometry(vertex_loader *loader) {
    const bb_mesh_builder *builder = loader->builder;
    const bb_target *targets = loader->targets;
    _Static_assert(BB_ROW_NORMAL == BB_ROW_HEIGHT + 1, "the height and the normal are gathered together");
    if (targets[BB_POSITIONS].data || targets[BB_WATER_DEPTHS].data)
        gather(loader, builder->shapes->position, BB_ROW_POSITION, BB_ROW_WATER_DEPTH);
    if (targets[BB_HEIGHTS].data || targets[BB_NORMALS].data)
        gather(loader, builder->shapes->height, BB_ROW_HEIGHT, BB_ROW_NORMAL + 2);
    for (size_t i = 0; targets[BB_GRID_COORDS].data && i < loader->count; i++) {
        const uint32_t source = loader->batch.sources[i], row_length = builder->samples->grid.count_x;
        bb_put_integer(&loader->block.rows[BB_ROW_GRID_COORD][i], source % row_length);
        bb_put_integer(&loader->block.rows[BB_ROW_GRID_COORD + 1][i], source / row_length);
    }
}

static void load_surface(vertex_loader *loader) {
    const bb_target *targets = loader->targets;
    bb_block_row *rows = loader->block.rows;
    /* The weights then take the place of the word after the tint. */
    if (targets[BB_TINTS].data) gather(loader, loader->builder->shapes->tint, BB_ROW_TINT, BB_ROW_WEIGHT);
    loader->builder->kernels->fit(&loader->batch, loader->count, rows + BB_ROW_WEIGHT,
                                  targets[BB_TEXTURES].data ? rows + BB_ROW_TEXTURE : NULL,
                                  targets[BB_MATERIALS].data ? rows + BB_ROW_MATERIAL : NULL);
}

static void list_keys(const bb_catalog *catalog, uint32_t *keys) {
    for (const bb_owner *owner = catalog->owners; owner < catalog->owners + catalog->owner_count; owner++)
        for (uint32_t layer = 0; layer < BB_LAYER_COUNT; layer++) {
            const bb_material *material = &owner->shown->materials[layer];
            keys[owner->rank * BB_LAYER_COUNT + layer] =
                bb_slot_key(bb_material_index(material), material->texture);
        }
}

static void begin_batch(vertex_loader *loader, uint32_t first) {
    const bb_vertex_copy *copies = loader->builder->copies;
    const uint8_t *dropped = loader->builder->dropped;
    bb_copy_batch *batch = &loader->batch;
    const uint32_t count = loader->count, own = (uint32_t)loader->builder->counts.vertices;
    for (uint32_t i = 0; i < count; i++) batch->copies[i] = batch->sources[i] = first + i;
    if (first + count <= own) {
        for (size_t i = 0; i < count; i++) batch->dropped[i] = dropped[first + i];
    } else {
        for (size_t i = 0; i < count; i++)
            batch->dropped[i] = dropped[batch->sources[i] = copies[first + i].source];
    }
    bb_pad_indices(batch->copies, count);
    bb_pad_indices(batch->sources, count);
    bb_pad_indices(batch->dropped, count);
}

BB_NOINLINE void bb_write_vertex_copies(const bb_mesh_builder *builder) {
    const bb_state *state = builder->request.state;
    bb_writers writers;
    bb_make_writers(&builder->request.targets, &writers);
    vertex_loader loader;
    loader.builder = builder;
    loader.targets = builder->request.targets.of;
    loader.batch.all_copies = builder->copies;
    loader.batch.mixes = builder->mixes;
    loader.batch.keys = builder->keys;
    list_keys(&state->catalog, builder->keys);
    for (size_t first = 0; first < builder->vertex_count; first += BB_BLOCK_LENGTH) {
        const uint32_t count = loader.count =
            (uint32_t)BB_MIN(builder->vertex_count - first, BB_BLOCK_LENGTH);
        const bb_placement placement = {count, count, first, count};
        begin_batch(&loader, (uint32_t)first);
        load_geometry(&loader);
        state->kernels.streams->write(&writers.geometry, &loader.block, 0, count, &placement);
        load_surface(&loader);
        state->kernels.streams->write(&writers.surface, &loader.block, 0, count, &placement);
    }
}
