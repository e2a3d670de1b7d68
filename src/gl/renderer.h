/* The renderer, and what its parts ask of each other. */
#ifndef BB_GL_RENDERER_H
#define BB_GL_RENDERER_H

#include "gl/painters.h"

/* No eye or origin lies further out than this, in world units. */
#define BB_GL_REACH 1e10

enum { BB_BLOOM_LEVELS = 6 };

typedef struct bb_gl_target {
    GLuint framebuffer, texture;
    GLsizei width, height;
} bb_gl_target;

typedef struct bb_gl_hdr {
    bb_gl_hdr_desc desc;
    bb_gl_target scene;
    GLuint multisampled;     /* The framebuffer that is drawn to in place of the scene's, or 0. */
    GLuint renderbuffers[2]; /* Depth, and multisampled colour. */
    bb_gl_target bloom[BB_BLOOM_LEVELS][2]; /* A ping-pong pair at each half size. */
} bb_gl_hdr;

typedef struct bb_gl_materials {
    struct bb_gl_material_entry *entries;
    struct bb_gl_material_source *sources; /* In the same allocation. */
    uint32_t count;
    double anchor[3]; /* A place near the eye, from which the entries' origins are measured. */
} bb_gl_materials;

typedef enum bb_gl_screen_program {
    BB_PROGRAM_SKY,
    BB_PROGRAM_BRIGHT,
    BB_PROGRAM_BLUR,
    BB_PROGRAM_PRESENT,
    BB_PROGRAM_COUNT
} bb_gl_screen_program;

struct bb_gl_renderer {
    bb_gl_device device;
    bb_allocator allocator;
    bb_gl_settings settings;
    bb_gl_store store;
    bb_gl_materials materials;
    bb_gl_hdr hdr;
    GLuint textures[BB_UNIT_COUNT]; /* Bound to their units for every frame. */
    GLuint shadow_framebuffer;
    GLuint empty_vertex_array;
    bb_gl_program painter_programs[BB_PAINTER_COUNT], shadow_programs[BB_PAINTER_COUNT];
    bb_gl_program screen_programs[BB_PROGRAM_COUNT];
    void *build_memory; /* For bb_gl_rebuild. */
    size_t build_bytes;
    double eye[3]; /* The last view's. */
    uint64_t drawn_triangles;
    uint32_t draw_calls;
};

/* Takes a new texture for the unit, or deletes it if `result` is a failure. Returns `result`. */
bb_result bb_gl_adopt_texture(bb_gl_renderer *renderer, bb_gl_unit unit, GLuint texture, bb_result result);

bb_result bb_gl_make_detail_noise(bb_gl_renderer *renderer, bb_error *error);

/* Anchors the material table near the eye, and writes the splat's parameters. Textures are borrowed. */
void bb_gl_aim_splat(bb_gl_renderer *renderer, const double eye[3], float params[BB_GL_SPLAT_PARAMS][4]);

/* The scene's parameters that do not depend on a view. */
bb_gl_scene bb_gl_describe_scene(const bb_gl_settings *settings, uint32_t target);

/* One triangle over the whole viewport. */
void bb_gl_cover_screen(const bb_gl_renderer *renderer);

/* For a size of 0, one texel that is never read, since a sampler needs a texture of its kind. */
bb_result bb_gl_resize_shadows(bb_gl_renderer *renderer, uint32_t size, bb_error *error);

/* Draws the shadow maps, and tells the scene of them. All state is borrowed. */
void bb_gl_draw_shadows(bb_gl_renderer *renderer, const bb_gl_view *view, bb_gl_scene *scene);

void bb_gl_free_hdr(const bb_gl_api *gl, bb_gl_hdr *hdr);

#endif
