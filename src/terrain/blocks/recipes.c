#include "terrain/blocks/recipes.h"

#include "terrain/blocks/registry.h"

enum { SLOTS = BB_COLUMN_SLOTS };

void bb_begin_recipes(bb_recipes *recipes, const bb_state *state, uint32_t id_bytes) {
    *recipes = (bb_recipes){.state = state, .id_bytes = id_bytes};
}

bb_result bb_check_ground_block(const bb_recipes *recipes, uint32_t id, bb_error *error) {
    if (bb_opacity_of(bb_block_table_of(recipes->state->blocks), id) == BB_OPACITY_UNKNOWN)
        return BB_FAIL(error, BB_ERROR_NOT_FOUND,
                       "the ground needs block %lu, which is not registered; bb_register_builtin_blocks has "
                       "the default ones",
                       (unsigned long)id);
    if (recipes->id_bytes > 1 || id <= UINT8_MAX) return BB_OK;
    return BB_FAIL(error, BB_ERROR_TOO_SMALL,
                   "the ground needs block %lu, but a blocks.format of BB_FORMAT_UINT8 holds at most 255",
                   (unsigned long)id);
}

static bb_recipe look_up_recipe(const bb_state *state, uint32_t index) {
    const bb_material *material = bb_catalog_material(&state->catalog, index);
    const bb_column_def *column = bb_find_column(state->blocks, material->texture_id);
    if (!column) column = &bb_default_column;
    return (bb_recipe){.material_plus_1 = index + 1,
                       .blocks = {(uint16_t)column->surface, (uint16_t)column->soil, (uint16_t)column->stone,
                                  (uint16_t)column->soil_depth},
                       .tint = {material->tint[0], material->tint[1], material->tint[2], 1}};
}

/* It lasts until the next call. */
static bb_recipe *recipe_of(bb_recipes *recipes, uint32_t material) {
    bb_recipe *cached = &recipes->cached[material % BB_CACHED_RECIPES];
    if (cached->material_plus_1 != material + 1) *cached = look_up_recipe(recipes->state, material);
    return cached;
}

static BB_NOINLINE bb_result prepare_slot(bb_recipes *recipes, uint32_t winner, bb_error *error) {
    bb_recipe *own = recipe_of(recipes, recipes->materials[winner]);
    const bb_column_blocks blocks = recipes->blocks[winner] = own->blocks;
    if (!own->is_checked) {
        BB_TRY(bb_check_ground_block(recipes, blocks.surface, error));
        BB_TRY(bb_check_ground_block(recipes, blocks.soil, error));
        BB_TRY(bb_check_ground_block(recipes, blocks.stone, error));
        own->is_checked = true;
    }
    for (size_t slot = 0; slot < SLOTS; slot++) {
        const bb_recipe other = *recipe_of(recipes, recipes->materials[slot]);
        for (size_t c = 0; c < 4; c++)
            recipes->tints[winner][slot][c] = other.tint[c] * (float)(other.blocks.surface == blocks.surface);
    }
    recipes->ready_slots |= 1u << winner;
    return BB_OK;
}

BB_INLINE void blend_tint(const float *tints, float weights[SLOTS]) {
    float sums[4];
    for (size_t c = 0; c < 4; c++)
        sums[c] = weights[0] * tints[c] + weights[1] * tints[4 + c] + weights[2] * tints[8 + c] +
                  weights[3] * tints[12 + c];
    memcpy(weights, sums, sizeof sums);
}

bb_result bb_choose_blocks(bb_recipes *recipes, const bb_column_ground *ground, size_t first, size_t count,
                           bb_column_blocks *blocks, bb_error *error) {
    float(*weights)[SLOTS] = ground->weights + first;
    uint16_t(*materials)[SLOTS] = ground->materials + first;
    uint32_t winners[BB_COLUMN_ROW];
    BB_KERNELS_FOR(bb_column_kernels, recipes->state->isa)
        ->find_winners((const float *)weights, count, winners);
    for (size_t i = 0; i < count; i++) {
        const uint32_t winner = winners[i];
        if (memcmp(recipes->materials, materials[i], sizeof *materials) != 0) {
            memcpy(recipes->materials, materials[i], sizeof *materials);
            recipes->ready_slots = 0;
        }
        if (!(recipes->ready_slots >> winner & 1)) BB_TRY(prepare_slot(recipes, winner, error));
        blocks[i] = recipes->blocks[winner];
        blend_tint((const float *)recipes->tints[winner], weights[i]);
    }
    return BB_OK;
}
