/* Which of a vertex's materials the player sees. */
#ifndef BB_BIOME_DEPTH_BLEND_H
#define BB_BIOME_DEPTH_BLEND_H

#include "biome/catalog.h"

/* The slot with the greatest share under the depth blend's default constants, for textures whose height
 * is 0.5. */
uint32_t bb_visible_slot(const bb_catalog *catalog, const float weights[4], const uint16_t materials[4],
                         double x, double z);

#endif
