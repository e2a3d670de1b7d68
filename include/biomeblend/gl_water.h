/* Rivers and lakes for biomeblend::gl to draw. Each upload is a chunk under a key of the host's choosing,
 * which bb_gl_remove_chunk takes. gl.h explains "Threads: GL". */
#ifndef BIOMEBLEND_GL_WATER_H
#define BIOMEBLEND_GL_WATER_H

#include <biomeblend/gl_chunks.h>
#include <biomeblend/water.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Meshes the surfaces of the context's attached water within `area`, as bb_water_mesh_desc takes it, or
 * all of them for NULL. They are shaded as the sea is, move with the current, and write depth. Areas a few
 * hundred units across cull best. Threads: GL. */
BB_API bb_result bb_gl_upload_water(bb_gl_renderer *renderer, uint64_t key, const bb_context *context,
                                    const bb_area *area, bb_error *error);

/* Lines along every river's spline, over everything else, coloured by why it ends: sea blue, lake cyan,
 * river green, drain purple, edge yellow, stagnation orange and boxed in red. Threads: GL. */
BB_API bb_result bb_gl_upload_river_lines(bb_gl_renderer *renderer, uint64_t key, const bb_water *water,
                                          bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
