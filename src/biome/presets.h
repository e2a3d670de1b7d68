/* The built-in biomes and zones. */
#ifndef BB_BIOME_PRESETS_H
#define BB_BIOME_PRESETS_H

#include <biomeblend/zones.h>

#define BB_BED_ZONE "river-bed"

extern const bb_biome_def bb_builtin_biomes[];
extern const uint32_t bb_builtin_biome_count;

extern const bb_zone_def bb_builtin_zones[];
extern const uint32_t bb_builtin_zone_count;

#endif
