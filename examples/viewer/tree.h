/* The mesh of the placeholder world tree. */
#ifndef VIEWER_TREE_H
#define VIEWER_TREE_H

#include <biomeblend/gl.h>
#include <biomeblend/zones.h>

/* Covers no ground. Its layers are the tree's materials. */
extern const bb_zone_def tree_zone;

/* With its foot at the origin. `first_material` is the zone's. The memory is static. */
bb_gl_mesh grow_tree(uint16_t first_material);

#endif
