/* biomeblend::gl draws terrain with OpenGL 3.3 core or OpenGL ES 3.0. This header has the renderer, its
 * textures and its drawing; gl_settings.h has the look, and gl_chunks.h what there is to draw.
 *
 * "Threads: GL" means exclusive, with the renderer's GL context current. Such a call leaves GL's state as
 * it found it, even when it fails. One that allocates GL memory clears GL's error flags to check it. */
#ifndef BIOMEBLEND_GL_H
#define BIOMEBLEND_GL_H

#include <biomeblend/biomeblend.h>
#include <biomeblend/gl_blocks.h>
#include <biomeblend/gl_chunks.h>
#include <biomeblend/gl_settings.h>
#include <biomeblend/gl_water.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BB_GL_MAX_MATERIALS 65536

typedef void (*bb_gl_proc)(void);

typedef struct bb_gl_desc {
    /* Required, such as glfwGetProcAddress. It must also find the functions of OpenGL 1.1. */
    bb_gl_proc (*get_proc_address)(const char *name);
    void *reserved_pointer;
    bb_allocator allocator; /* Default: malloc and free. */
    /* Of the textures' filter, 1 to 16, as far as the driver allows. Default 8, or 1 on llvmpipe. */
    uint32_t anisotropy;
    uint32_t reserved[15];
} bb_gl_desc;

/* Until it is given textures and materials, a renderer draws white ground. Threads: GL. */
BB_API bb_result bb_gl_create(const bb_gl_desc *desc, bb_gl_renderer **renderer, bb_error *error);

/* Accepts NULL. Threads: GL. */
BB_API void bb_gl_destroy(bb_gl_renderer *renderer);

/* Replaces every texture. Given one mip level, GL makes the rest. `normal_roughness` may be NULL for
 * flat, rough surfaces. Every driver takes 256 layers of 2048 texels a side. Threads: GL. */
BB_API bb_result bb_gl_set_textures(bb_gl_renderer *renderer, const bb_texture_arrays *arrays,
                                    bb_error *error);

/* Copies the context's material table. A new tint, scale or glow needs only this. Threads: GL. */
BB_API bb_result bb_gl_load_materials(bb_gl_renderer *renderer, const bb_context *context, bb_error *error);

/* The same for a host's own table of 1 to BB_GL_MAX_MATERIALS entries. Threads: GL. */
BB_API bb_result bb_gl_set_materials(bb_gl_renderer *renderer, const bb_material *materials, uint32_t count,
                                     bb_error *error);

/* What the bound framebuffer expects. */
enum {
    BB_GL_TARGET_DISPLAY = 0, /* Tone-mapped and sRGB-encoded: an ordinary window or RGBA8 texture. */
    BB_GL_TARGET_SRGB = 1,    /* Tone-mapped, for an sRGB framebuffer to encode. */
    BB_GL_TARGET_LINEAR = 2   /* Linear light without a ceiling: the HDR framebuffer, or a host's. */
};

enum {
    BB_GL_VIEW_CLEAR = 1,         /* Clears colour to black, and depth to far, first. */
    BB_GL_VIEW_SKY = 2,           /* Fills whatever is at the far depth with the sky. */
    BB_GL_VIEW_REVERSED_DEPTH = 4 /* Near is 1 and far is 0, under glClipControl's GL_ZERO_TO_ONE. */
};

/* Matrices are column-major, as GL takes them. */
typedef struct bb_gl_view {
    double eye[3];  /* World units, -1e10 to 1e10. */
    double time;    /* Seconds, -1e12 to 1e12. It moves waves and clouds. */
    float view[16]; /* World to eye space. Its translation is ignored, since `eye` is more exact. */
    float projection[16];
    uint32_t target; /* BB_GL_TARGET_*. */
    uint32_t flags;  /* BB_GL_VIEW_* bits. */
    uint32_t reserved[14];
} bb_gl_view;

/* Draws the chunks in view into the bound framebuffer, within its viewport and scissor box. Allocates
 * nothing. Threads: GL. */
BB_API bb_result bb_gl_draw(bb_gl_renderer *renderer, const bb_gl_view *view, bb_error *error);

typedef struct bb_gl_stats {
    uint64_t buffer_bytes;    /* Of vertices and indices in GL's memory, spare buffers included. */
    uint64_t buffers_created; /* Uploads so far that found no buffers to reuse. */
    uint64_t drawn_triangles; /* By the last bb_gl_draw, without shadows. */
    uint32_t draw_calls;      /* Likewise, for chunks. */
    uint32_t chunk_count;
    uint32_t dirty_count;
    uint32_t reserved[15];
} bb_gl_stats;

/* Threads: shared. */
BB_API bb_result bb_gl_get_stats(const bb_gl_renderer *renderer, bb_gl_stats *stats, bb_error *error);

typedef struct bb_gl_hdr_desc {
    uint32_t width;   /* Pixels, from 1 to the driver's limit, which is at least 2048. */
    uint32_t height;  /* Likewise. */
    uint32_t samples; /* Of multisampling, 1 to 16, as far as the driver allows. Default 1. */
    uint32_t reserved[13];
} bb_gl_hdr_desc;

/* Makes or resizes the floating-point framebuffer, and gives its GL name. Bind it, draw with
 * BB_GL_TARGET_LINEAR, and add whatever else the scene has. A NULL `desc` frees it. Gives
 * BB_ERROR_GRAPHICS on an OpenGL ES that cannot render to floats. Threads: GL. */
BB_API bb_result bb_gl_set_hdr(bb_gl_renderer *renderer, const bb_gl_hdr_desc *desc, uint32_t *framebuffer,
                               bb_error *error);

/* Adds bloom to the HDR framebuffer's picture, exposes and tone-maps it, and fills the bound framebuffer's
 * viewport with it. `target` is a BB_GL_TARGET_* value. Allocates nothing. Threads: GL. */
BB_API bb_result bb_gl_present_hdr(bb_gl_renderer *renderer, uint32_t target, bb_error *error);

/* GLSL for a host's own fragment shader, to follow its #version line. It is valid for good, compiles as
 * 330 core and as 300 es, and defines bb_splat and bb_depth_blend (docs/rendering.md). Threads: any. */
BB_API const char *bb_gl_splat_source(void);

#define BB_GL_SPLAT_PARAMS 8

/* Values for that source's uniforms, which are named bb_ and then as here. The first four are GL names. */
typedef struct bb_gl_splat_inputs {
    uint32_t albedo_height;    /* GL_TEXTURE_2D_ARRAY */
    uint32_t normal_roughness; /* GL_TEXTURE_2D_ARRAY */
    uint32_t material_table;   /* GL_TEXTURE_2D */
    uint32_t detail_noise;     /* GL_TEXTURE_2D */
    float splat_params[BB_GL_SPLAT_PARAMS][4];
    uint32_t reserved[12];
} bb_gl_splat_inputs;

/* The inputs for positions relative to `eye` (x, y, z in world units). They hold until the next call
 * that takes the renderer. Allocates nothing. Threads: GL. */
BB_API bb_result bb_gl_prepare_splat(bb_gl_renderer *renderer, const double *eye, bb_gl_splat_inputs *inputs,
                                     bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
