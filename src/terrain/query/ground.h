/* The ground at exact places, and filters on it: what queries, scatter and the site search share. */
#ifndef BB_TERRAIN_QUERY_GROUND_H
#define BB_TERRAIN_QUERY_GROUND_H

#include "terrain/pipeline.h"

#include <biomeblend/query.h>

/* Places in one batch. */
#define BB_QUERY_BATCH BB_PATCH_MAX_POINTS

/* Places with a normal spacing of 1. */
bb_result bb_query_places(const bb_state *state, const double *x, const double *z, uint32_t count,
                          bb_ground *grounds, bb_error *error);

/* A bb_ground_filter, checked and with its ids looked up. */
typedef struct bb_filter {
    const bb_state *state;
    const bb_ground_filter *given;
    uint32_t biome, texture; /* UINT32_MAX for any. */
    float least_up, most_up; /* Of the normal. */
} bb_filter;

bb_result bb_check_filter(const bb_state *state, const bb_ground_filter *given, bb_filter *filter,
                          bb_error *error);

/* As bb_query_places, but gives only the heights and what the filter reads. */
bb_result bb_query_for_filter(const bb_filter *filter, const double *x, const double *z, uint32_t count,
                              bb_ground *grounds, bb_error *error);

bool bb_passes_filter(const bb_filter *filter, const bb_ground *ground);

bb_result bb_check_area(const bb_area *area, bb_error *error);

#endif
