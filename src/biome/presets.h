/* The built-in biomes and zones. */
#ifndef BB_BIOME_PRESETS_H
#define BB_BIOME_PRESETS_H

#include <biomeblend/zones.h>
#include <stdbool.h>

#define BB_BED_ZONE "river-bed"

extern const bb_biome_def bb_builtin_biomes[];
extern const uint32_t bb_builtin_biome_count;

extern const bb_zone_def bb_builtin_zones[];
extern const uint32_t bb_builtin_zone_count;

bool bb_is_builtin(bool is_zone, const char *id);

/* Adds to the message that a built-in id is unknown. */
void bb_advise_builtins(bb_error *error);

#endif
