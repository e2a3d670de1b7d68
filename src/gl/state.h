/* Borrowing the host's GL state and giving it back, and checking what was allocated meanwhile. */
#ifndef BB_GL_STATE_H
#define BB_GL_STATE_H

#include "gl/api.h"

#include <biomeblend/base.h>

typedef struct bb_gl_device {
    bb_gl_api api;
    bool is_es;
    bool has_float_targets;
    GLint max_size, max_layers;
    float anisotropy; /* 1 where the driver has none. */
} bb_gl_device;

/* Texture units. Each has one target and one name in every shader. */
typedef enum bb_gl_unit {
    BB_UNIT_ALBEDO,
    BB_UNIT_NORMALS,
    BB_UNIT_MATERIALS,
    BB_UNIT_NOISE,
    BB_UNIT_SHADOWS,
    BB_UNIT_SOURCE,
    BB_UNIT_GLOW,
    BB_UNIT_TILES,
    BB_UNIT_BLOCKS,
    BB_UNIT_CHUNK,
    BB_UNIT_COUNT
} bb_gl_unit;

typedef struct bb_gl_unit_info {
    const char *sampler;
    GLenum target;
} bb_gl_unit_info;

extern const bb_gl_unit_info bb_gl_units[BB_UNIT_COUNT];

/* Groups of state, so that a call pays only for those that it touches. */
enum {
    BB_STATE_BUFFERS = 1,  /* The vertex array and the array buffer. */
    BB_STATE_TEXTURES = 2, /* The units above, and how pixels are unpacked. */
    BB_STATE_PROGRAM = 4,
    BB_STATE_TARGETS = 8, /* Framebuffers, the renderbuffer, the viewport and the scissor test. */
    BB_STATE_RASTER = 16, /* Other tests, masks and blending. */
    BB_STATE_ALL = 31
};

enum { BB_UNPACK_SETTINGS = 7, BB_RASTER_SWITCHES = 22 };

typedef struct bb_gl_state {
    uint32_t groups;
    GLint vertex_array, array_buffer;
    GLint active_unit, textures[BB_UNIT_COUNT], samplers[BB_UNIT_COUNT];
    GLint unpack_buffer, unpack[BB_UNPACK_SETTINGS];
    GLint program;
    GLint draw_framebuffer, read_framebuffer, renderbuffer, viewport[4];
    GLboolean has_scissor;
    GLboolean switches[BB_RASTER_SWITCHES];
    GLint depth_function, depth_mask, color_mask[4], blend_factors[4], blend_equations[2], polygon_mode[2];
    GLint cull_face, front_face;
} bb_gl_state;

/* Saves the groups. Then textures unpack tightly from client memory and have no sampler objects, and
 * the raster state is a new context's, but without dithering. */
void bb_gl_borrow(const bb_gl_device *device, uint32_t groups, bb_gl_state *saved);

void bb_gl_give_back(const bb_gl_device *device, const bb_gl_state *saved);

/* Goes back to the host's framebuffer, viewport and scissor test, for a BB_GL_TARGET_* value. */
void bb_gl_use_host_target(const bb_gl_device *device, const bb_gl_state *saved, uint32_t target);

/* Also makes the unit active. */
void bb_gl_bind_texture(const bb_gl_api *gl, bb_gl_unit unit, GLuint texture);

/* A new texture, bound to the unit. */
GLuint bb_gl_new_texture(const bb_gl_api *gl, bb_gl_unit unit, GLint min_filter, GLint wrap);

/* Call it before allocating, so that bb_gl_check_errors does not report the host's. */
void bb_gl_clear_errors(const bb_gl_api *gl);

bb_result bb_gl_check_errors(const bb_gl_api *gl, const char *what, bb_error *error);

/* Checks the framebuffer that is bound for drawing, and whatever was allocated for it. */
bb_result bb_gl_check_framebuffer(const bb_gl_api *gl, const char *what, bb_error *error);

#endif
