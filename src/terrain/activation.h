/* Making a biome or a world active in a draft of the state. */
#ifndef BB_TERRAIN_ACTIVATION_H
#define BB_TERRAIN_ACTIVATION_H

#include "terrain/state.h"

/* The registered world of this id, or NULL. */
bb_world *bb_find_world(const bb_state *state, const char *id);

/* Refuses an id that is neither a biome's nor a world's, and lists those that are. */
bb_result bb_check_preset_id(const bb_state *state, const char *id, bb_error *error);

bb_result bb_register_world_in(bb_state *draft, const void *def, bb_error *error);

/* A bb_edit that takes a bb_zone_def. It is in biomes_api.c. */
bb_result bb_register_zone_in(bb_state *draft, const void *def, bb_error *error);

#endif
