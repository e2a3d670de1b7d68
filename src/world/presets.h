/* The built-in world, and the biomes that exist for its sake. */
#ifndef BB_WORLD_PRESETS_H
#define BB_WORLD_PRESETS_H

#include <biomeblend/world.h>

extern const bb_biome_def bb_continent_biomes[];
extern const uint32_t bb_continent_biome_count;

extern const bb_world_def bb_continent;

#endif
