#include "io/textures/builtin/cells.h"

#include <string.h>

static void load_sites(bb_cell_finder *finder) {
    const bb_cell_pattern *pattern = &finder->pattern;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t column = finder->column + i % 3 - 1, row = finder->row + i / 3 - 1;
        const int32_t wrapped_row = (row + 2 * pattern->rows) % pattern->rows;
        const int32_t wrapped_column = (column + 2 * pattern->columns) % pattern->columns;
        const uint32_t key =
            bb_subkey(pattern->key, (uint32_t)(wrapped_row * pattern->columns + wrapped_column));
        const float stagger = wrapped_row % 2 ? 0.75f : 0.25f, reach = 0.5f * pattern->jitter;
        finder->sites[i] = (bb_site){{(float)column + stagger + bb_pick(key - 1, -reach, reach),
                                      (float)row + 0.5f + bb_pick(key - 2, -reach, reach)},
                                     key};
    }
}

static float distance_of(int32_t rank) {
    float squared;
    memcpy(&squared, &rank, sizeof squared);
    return sqrtf(squared);
}

void bb_search_cells(bb_cell_finder *finder, bb_vec2 at) {
    const int32_t column = bb_floor(at.x), row = bb_floor(at.y);
    if (column != finder->column || row != finder->row || finder->distances[0] == 0) {
        finder->column = column;
        finder->row = row;
        load_sites(finder);
    }
    /* A rank is the bits of a squared distance, with the site's number in the lowest four. */
    int32_t ranks[4] = {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX};
    BB_UNROLL
    for (int32_t i = 0; i < 9; i++) {
        const bb_vec2 offset = bb_step(at, finder->sites[i].at, -1);
        const float squared = offset.x * offset.x + offset.y * offset.y;
        int32_t rank;
        memcpy(&rank, &squared, sizeof rank);
        rank = (rank & ~15) | i;
        BB_UNROLL
        for (int place = 0; place < 4; place++) {
            const int32_t held = ranks[place];
            ranks[place] = BB_MIN(held, rank);
            rank = BB_MAX(held, rank);
        }
    }
    float gap = 1;
    for (int place = 0; place < 3; place++) {
        const float to_next = distance_of(ranks[place + 1]) - distance_of(ranks[place]);
        gap = BB_MIN(gap, to_next);
        finder->nearest[place] = finder->sites[ranks[place] & 15];
    }
    finder->searched_at = at;
    finder->safe_distance_squared = 0.25f * gap * gap;
    for (int i = 0; i < 2; i++) {
        const bb_vec2 inward = bb_step(finder->nearest[0].at, finder->nearest[i + 1].at, -1);
        const float length = sqrtf(inward.x * inward.x + inward.y * inward.y);
        finder->normals[i] = (bb_vec2){inward.x / length, inward.y / length};
        finder->distances[i] = 0.5f * length;
    }
}
