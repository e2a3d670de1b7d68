/* Water in a context: computed from the active terrain, and then seen by every fill, mesh and query. */
#ifndef BIOMEBLEND_WORLD_WATER_H
#define BIOMEBLEND_WORLD_WATER_H

#include <biomeblend/water.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Computes water over `region` of the active world or biome, from its heights with all stamps but no
 * earlier water, its moisture and its sea. The region's step is the cell size; 4 suits ground that is
 * walked on. A NULL `desc` is the defaults with the context's seed, and a job without an allocator uses
 * the context's. The context is not changed. Threads: shared. */
BB_API bb_result bb_compute_water(const bb_context *context, const bb_grid *region, const bb_water_desc *desc,
                                  const bb_water_job *job, bb_water **water, bb_error *error);

/* Attaches a result in place of any other, or detaches it if `water` is NULL. The context takes its own
 * share. Water is carved after all stamps, and stays whichever biome or world is active, so compute it
 * anew when the ground changes. `bed_zone` is the zone that covers river and lake beds: NULL for the
 * built-in "river-bed", or "" for none. Threads: exclusive. */
BB_API bb_result bb_set_water(bb_context *context, const bb_water *water, const char *bed_zone,
                              bb_error *error);

/* The attached result, valid until the context's next edit, or NULL. Threads: shared. */
BB_API const bb_water *bb_get_water(const bb_context *context);

#ifdef __cplusplus
}
#endif

#endif
