/* The built-in world. */
#ifndef BB_WORLD_PRESETS_H
#define BB_WORLD_PRESETS_H

#include <biomeblend/world.h>

extern const bb_world_def bb_continent;

#endif
