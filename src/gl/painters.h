/* A painter is one way to draw chunks: shaders, and the raster state that they want. Each chunk names
 * the painters that draw it. */
#ifndef BB_GL_PAINTERS_H
#define BB_GL_PAINTERS_H

#include "gl/program.h"
#include "gl/store.h"

/* In the order of drawing, within the opaque ones and within the translucent ones. */
typedef enum bb_gl_painter_id {
    BB_PAINTER_GROUND,
    BB_PAINTER_PLAIN_GROUND,
    BB_PAINTER_RIVER_DEPTH,
    BB_PAINTER_RIVER,
    BB_PAINTER_SEA,
    BB_PAINTER_OPAQUE_BLOCKS, /* These three follow BB_OPACITY_*. */
    BB_PAINTER_CUTOUT_BLOCKS,
    BB_PAINTER_TRANSLUCENT_BLOCKS,
    BB_PAINTER_RIVER_LINE,
    BB_PAINTER_COUNT
} bb_gl_painter_id;

typedef struct bb_gl_painter {
    bb_gl_shaders shaders;
    /* Drawn after the sky, far to near, blended by premultiplied alpha, and without writing depth. */
    bool is_translucent;
    bool casts_shadows;
    const char *shadow_fragment; /* Optional: for a shadow with holes. */
    /* Optional: whether to draw the chunk. It may change the box to cull by, which is in world units. */
    bool (*selects)(const bb_gl_settings *settings, const bb_gl_chunk *chunk, double min[3], double max[3]);
    /* Optional: sets further state once the program is in use. Only GL_CULL_FACE, the depth test and
     * blending are reset for the next painter. */
    void (*begins)(const bb_gl_renderer *renderer, const bb_gl_program *program, const bb_gl_scene *scene);
    /* Optional: draws the bound chunk, if not as indexed triangles, and returns the number of triangles. */
    uint32_t (*draws)(const bb_gl_api *gl, const bb_gl_shape *shape);
} bb_gl_painter;

extern const bb_gl_painter bb_gl_ground_painter, bb_gl_plain_ground_painter, bb_gl_sea_painter;
extern const bb_gl_painter bb_gl_block_painters[BB_OPACITY_COUNT];
extern const bb_gl_painter bb_gl_river_depth_painter, bb_gl_river_painter, bb_gl_river_line_painter;

/* Compiles whichever of these painters' programs are missing. */
bb_result bb_gl_need_painters(bb_gl_renderer *renderer, uint32_t mask, bb_error *error);

typedef enum bb_gl_pass { BB_PASS_SHADOW, BB_PASS_OPAQUE, BB_PASS_TRANSLUCENT } bb_gl_pass;

/* Draws the chunks, which are sorted, that the scene's view_projection can see. */
void bb_gl_paint(bb_gl_renderer *renderer, bb_gl_pass pass, const bb_gl_scene *scene);

#endif
