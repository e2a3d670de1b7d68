/* Finding the sites around each sample of a patch. */
#ifndef BB_WORLD_SURROUNDINGS_H
#define BB_WORLD_SURROUNDINGS_H

#include "world/sites.h"

/* Takes its planes from `*unused`, and spoils the workspace after them. */
void bb_find_surroundings(bb_placer *placer, const bb_patch *patch, float **unused, bb_surroundings *around);

/* Raises `*member` to the first from there on that is present. False if there is none. */
bool bb_find_present(const bb_world *world, const bb_surroundings *around, uint32_t *member);

#endif
