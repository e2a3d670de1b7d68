#include "biome/tiers.h"

#include "base/error.h"
#include "biome/validate.h"

#include <string.h>

static const bb_tier default_tiers[] = {
    {.biome_id = "hollows", .first_level = 1, .last_level = 10},
    {.biome_id = "verdant-deep", .first_level = 11, .last_level = 20},
};

static bb_result check_tier(const bb_tier *tiers, uint32_t index, bb_error *error) {
    const bb_tier *tier = &tiers[index];

    BB_TRY(BB_CHECK_RESERVED(tier, "the tier", error));
    BB_TRY(bb_check_id("biome_id", tier->biome_id, error));
    BB_TRY(bb_check_range("last_level", tier->last_level, tier->first_level, INT32_MAX, error));
    for (uint32_t i = 0; i < index; i++)
        if (tiers[i].first_level <= tier->last_level && tier->first_level <= tiers[i].last_level)
            return BB_FAIL(error, BB_ERROR_INVALID, "its levels overlap those of tiers[%lu]",
                           (unsigned long)i);
    return BB_OK;
}

bb_result bb_make_tiers(const bb_allocator *allocator, const bb_tier *tiers, uint32_t count,
                        bb_tier_table **table, bb_error *error) {
    BB_REQUIRE(tiers, error);
    BB_TRY(bb_check_range("count", count, 1, BB_MAX_TIERS, error));
    size_t size = sizeof(bb_tier_table) + count * sizeof *tiers;
    for (uint32_t i = 0; i < count; i++) {
        BB_TRY_IN(check_tier(tiers, i, error), error, "tiers[%lu]: ", (unsigned long)i);
        size += strlen(tiers[i].biome_id) + 1;
    }
    bb_tier_table *made = bb_allocate(allocator, 1, size);
    if (!made) return BB_OUT_OF_MEMORY(error);
    bb_ref_init(&made->references);
    made->count = count;
    char *strings = (char *)(made->tiers + count);
    for (uint32_t i = 0; i < count; i++) {
        const size_t id_size = strlen(tiers[i].biome_id) + 1;
        made->tiers[i] = tiers[i];
        made->tiers[i].biome_id = memcpy(strings, tiers[i].biome_id, id_size);
        strings += id_size;
    }
    *table = made;
    return BB_OK;
}

void bb_release_tiers(const bb_allocator *allocator, bb_tier_table *table) {
    if (table && bb_ref_drop(&table->references)) bb_release(allocator, table);
}

const bb_tier *bb_list_tiers(const bb_tier_table *table, uint32_t *count) {
    *count = table ? table->count : BB_COUNT_OF(default_tiers);
    return table ? table->tiers : default_tiers;
}
