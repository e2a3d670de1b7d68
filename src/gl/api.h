/* The part of OpenGL 3.3 and OpenGL ES 3.0 that is used, so that building needs no GL header or library. */
#ifndef BB_GL_API_H
#define BB_GL_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef unsigned int GLenum, GLuint, GLbitfield;
typedef int GLint, GLsizei;
typedef unsigned char GLboolean, GLubyte;
typedef float GLfloat;
typedef intptr_t GLintptr, GLsizeiptr;

enum {
    GL_ACTIVE_TEXTURE = 0x84e0,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ARRAY_BUFFER_BINDING = 0x8894,
    GL_BACK = 0x0405,
    GL_BLEND = 0x0be2,
    GL_BLEND_DST_ALPHA = 0x80ca,
    GL_BLEND_DST_RGB = 0x80c8,
    GL_BLEND_EQUATION_ALPHA = 0x883d,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_BLEND_SRC_ALPHA = 0x80cb,
    GL_BLEND_SRC_RGB = 0x80c9,
    GL_BYTE = 0x1400,
    GL_CCW = 0x0901,
    GL_CLAMP_TO_EDGE = 0x812f,
    GL_CLIP_DISTANCE0 = 0x3000,
    GL_COLOR = 0x1800,
    GL_COLOR_ATTACHMENT0 = 0x8ce0,
    GL_COLOR_BUFFER_BIT = 0x00004000,
    GL_COLOR_LOGIC_OP = 0x0bf2,
    GL_COLOR_WRITEMASK = 0x0c23,
    GL_COMPARE_REF_TO_TEXTURE = 0x884e,
    GL_COMPILE_STATUS = 0x8b81,
    GL_CULL_FACE = 0x0b44,
    GL_CULL_FACE_MODE = 0x0b45,
    GL_CURRENT_PROGRAM = 0x8b8d,
    GL_CW = 0x0900,
    GL_DEPTH = 0x1801,
    GL_DEPTH_ATTACHMENT = 0x8d00,
    GL_DEPTH_COMPONENT = 0x1902,
    GL_DEPTH_COMPONENT24 = 0x81a6,
    GL_DEPTH_FUNC = 0x0b74,
    GL_DEPTH_TEST = 0x0b71,
    GL_DEPTH_WRITEMASK = 0x0b72,
    GL_DITHER = 0x0bd0,
    GL_DRAW_FRAMEBUFFER = 0x8ca9,
    GL_DRAW_FRAMEBUFFER_BINDING = 0x8ca6,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_EXTENSIONS = 0x1f03,
    GL_FALSE = 0,
    GL_FILL = 0x1b02,
    GL_FLOAT = 0x1406,
    GL_FRAGMENT_SHADER = 0x8b30,
    GL_FRAMEBUFFER = 0x8d40,
    GL_FRAMEBUFFER_COMPLETE = 0x8cd5,
    GL_FRAMEBUFFER_SRGB = 0x8db9,
    GL_FRONT_AND_BACK = 0x0408,
    GL_FRONT_FACE = 0x0b46,
    GL_FUNC_ADD = 0x8006,
    GL_GEQUAL = 0x0206,
    GL_HALF_FLOAT = 0x140b,
    GL_LEQUAL = 0x0203,
    GL_LESS = 0x0201,
    GL_LINEAR = 0x2601,
    GL_LINEAR_MIPMAP_LINEAR = 0x2703,
    GL_LINK_STATUS = 0x8b82,
    GL_MAX_ARRAY_TEXTURE_LAYERS = 0x88ff,
    GL_MAX_RENDERBUFFER_SIZE = 0x84e8,
    GL_MAX_SAMPLES = 0x8d57,
    GL_MAX_TEXTURE_MAX_ANISOTROPY = 0x84ff,
    GL_MAX_TEXTURE_SIZE = 0x0d33,
    GL_NEAREST = 0x2600,
    GL_NONE = 0,
    GL_NO_ERROR = 0,
    GL_NUM_EXTENSIONS = 0x821d,
    GL_ONE = 1,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_OUT_OF_MEMORY = 0x0505,
    GL_PIXEL_UNPACK_BUFFER = 0x88ec,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88ef,
    GL_POLYGON_MODE = 0x0b40,
    GL_POLYGON_OFFSET_FILL = 0x8037,
    GL_POLYGON_SMOOTH = 0x0b41,
    GL_PRIMITIVE_RESTART = 0x8f9d,
    GL_RASTERIZER_DISCARD = 0x8c89,
    GL_READ_FRAMEBUFFER = 0x8ca8,
    GL_READ_FRAMEBUFFER_BINDING = 0x8caa,
    GL_RENDERBUFFER = 0x8d41,
    GL_RENDERBUFFER_BINDING = 0x8ca7,
    GL_RENDERER = 0x1f01,
    GL_REPEAT = 0x2901,
    GL_RG32UI = 0x823c,
    GL_RGBA = 0x1908,
    GL_RGBA16F = 0x881a,
    GL_RGBA32UI = 0x8d70,
    GL_RGBA8 = 0x8058,
    GL_RGBA_INTEGER = 0x8d99,
    GL_RG_INTEGER = 0x8228,
    GL_SAMPLER_BINDING = 0x8919,
    GL_SAMPLES = 0x80a9,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809e,
    GL_SAMPLE_COVERAGE = 0x80a0,
    GL_SAMPLE_MASK = 0x8e51,
    GL_SCISSOR_TEST = 0x0c11,
    GL_SHORT = 0x1402,
    GL_SRC_ALPHA = 0x0302,
    GL_SRGB8_ALPHA8 = 0x8c43,
    GL_STATIC_DRAW = 0x88e4,
    GL_STENCIL_TEST = 0x0b90,
    GL_STREAM_DRAW = 0x88e0,
    GL_TEXTURE0 = 0x84c0,
    GL_TEXTURE_2D = 0x0de1,
    GL_TEXTURE_2D_ARRAY = 0x8c1a,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_TEXTURE_BINDING_2D_ARRAY = 0x8c1d,
    GL_TEXTURE_COMPARE_MODE = 0x884c,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MAX_ANISOTROPY = 0x84fe,
    GL_TEXTURE_MAX_LEVEL = 0x813d,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_TRIANGLES = 0x0004,
    GL_TRIANGLE_STRIP = 0x0005,
    GL_TRUE = 1,
    GL_UNPACK_ALIGNMENT = 0x0cf5,
    GL_UNPACK_IMAGE_HEIGHT = 0x806e,
    GL_UNPACK_ROW_LENGTH = 0x0cf2,
    GL_UNPACK_SKIP_IMAGES = 0x806d,
    GL_UNPACK_SKIP_PIXELS = 0x0cf4,
    GL_UNPACK_SKIP_ROWS = 0x0cf3,
    GL_UNPACK_SWAP_BYTES = 0x0cf0,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_INT = 0x1405,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_VERSION = 0x1f02,
    GL_VERTEX_ARRAY_BINDING = 0x85b5,
    GL_VERTEX_SHADER = 0x8b31,
    GL_VIEWPORT = 0x0ba2,
    GL_ZERO = 0,
};

/* clang-format off */
#define BB_GL_FUNCTIONS(X) \
    X(void, ActiveTexture, (GLenum)) \
    X(void, AttachShader, (GLuint, GLuint)) \
    X(void, BindBuffer, (GLenum, GLuint)) \
    X(void, BindFramebuffer, (GLenum, GLuint)) \
    X(void, BindRenderbuffer, (GLenum, GLuint)) \
    X(void, BindSampler, (GLuint, GLuint)) \
    X(void, BindTexture, (GLenum, GLuint)) \
    X(void, BindVertexArray, (GLuint)) \
    X(void, BlendEquationSeparate, (GLenum, GLenum)) \
    X(void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum)) \
    X(void, BlitFramebuffer, (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum)) \
    X(void, BufferData, (GLenum, GLsizeiptr, const void *, GLenum)) \
    X(void, BufferSubData, (GLenum, GLintptr, GLsizeiptr, const void *)) \
    X(GLenum, CheckFramebufferStatus, (GLenum)) \
    X(void, ClearBufferfv, (GLenum, GLint, const GLfloat *)) \
    X(void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean)) \
    X(void, CompileShader, (GLuint)) \
    X(GLuint, CreateProgram, (void)) \
    X(GLuint, CreateShader, (GLenum)) \
    X(void, CullFace, (GLenum)) \
    X(void, DeleteBuffers, (GLsizei, const GLuint *)) \
    X(void, DeleteFramebuffers, (GLsizei, const GLuint *)) \
    X(void, DeleteProgram, (GLuint)) \
    X(void, DeleteRenderbuffers, (GLsizei, const GLuint *)) \
    X(void, DeleteShader, (GLuint)) \
    X(void, DeleteTextures, (GLsizei, const GLuint *)) \
    X(void, DeleteVertexArrays, (GLsizei, const GLuint *)) \
    X(void, DepthFunc, (GLenum)) \
    X(void, DepthMask, (GLboolean)) \
    X(void, Disable, (GLenum)) \
    X(void, DisableVertexAttribArray, (GLuint)) \
    X(void, DrawArrays, (GLenum, GLint, GLsizei)) \
    X(void, DrawArraysInstanced, (GLenum, GLint, GLsizei, GLsizei)) \
    X(void, DrawBuffers, (GLsizei, const GLenum *)) \
    X(void, DrawElements, (GLenum, GLsizei, GLenum, const void *)) \
    X(void, Enable, (GLenum)) \
    X(void, EnableVertexAttribArray, (GLuint)) \
    X(void, FramebufferRenderbuffer, (GLenum, GLenum, GLenum, GLuint)) \
    X(void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint)) \
    X(void, FramebufferTextureLayer, (GLenum, GLenum, GLuint, GLint, GLint)) \
    X(void, FrontFace, (GLenum)) \
    X(void, GenBuffers, (GLsizei, GLuint *)) \
    X(void, GenFramebuffers, (GLsizei, GLuint *)) \
    X(void, GenRenderbuffers, (GLsizei, GLuint *)) \
    X(void, GenTextures, (GLsizei, GLuint *)) \
    X(void, GenVertexArrays, (GLsizei, GLuint *)) \
    X(void, GenerateMipmap, (GLenum)) \
    X(GLenum, GetError, (void)) \
    X(void, GetIntegerv, (GLenum, GLint *)) \
    X(void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, char *)) \
    X(void, GetProgramiv, (GLuint, GLenum, GLint *)) \
    X(void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, char *)) \
    X(void, GetShaderiv, (GLuint, GLenum, GLint *)) \
    X(const GLubyte *, GetString, (GLenum)) \
    X(const GLubyte *, GetStringi, (GLenum, GLuint)) \
    X(GLint, GetUniformLocation, (GLuint, const char *)) \
    X(GLboolean, IsEnabled, (GLenum)) \
    X(GLboolean, IsProgram, (GLuint)) \
    X(void, LinkProgram, (GLuint)) \
    X(void, PixelStorei, (GLenum, GLint)) \
    X(void, ReadBuffer, (GLenum)) \
    X(void, ReadPixels, (GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)) \
    X(void, RenderbufferStorageMultisample, (GLenum, GLsizei, GLenum, GLsizei, GLsizei)) \
    X(void, ShaderSource, (GLuint, GLsizei, const char *const *, const GLint *)) \
    X(void, TexImage2D, (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)) \
    X(void, TexImage3D, (GLenum, GLint, GLint, GLsizei, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)) \
    X(void, TexParameterf, (GLenum, GLenum, GLfloat)) \
    X(void, TexParameteri, (GLenum, GLenum, GLint)) \
    X(void, TexSubImage2D, (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *)) \
    X(void, Uniform1i, (GLint, GLint)) \
    X(void, Uniform3fv, (GLint, GLsizei, const GLfloat *)) \
    X(void, Uniform4fv, (GLint, GLsizei, const GLfloat *)) \
    X(void, UniformMatrix4fv, (GLint, GLsizei, GLboolean, const GLfloat *)) \
    X(void, UseProgram, (GLuint)) \
    X(void, VertexAttribDivisor, (GLuint, GLuint)) \
    X(void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)) \
    X(void, Viewport, (GLint, GLint, GLsizei, GLsizei))

/* Each is in only one of the two. */
#define BB_GL_OPTIONAL_FUNCTIONS(X) \
    X(void, GetInternalformativ, (GLenum, GLenum, GLenum, GLsizei, GLint *)) \
    X(void, PolygonMode, (GLenum, GLenum))
/* clang-format on */

#ifdef _WIN32
#define BB_GL_CALL __stdcall
#else
#define BB_GL_CALL
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations. */
typedef struct bb_gl_api {
#define X(result, name, parameters) result(BB_GL_CALL *name) parameters;
    BB_GL_FUNCTIONS(X)
    BB_GL_OPTIONAL_FUNCTIONS(X)
#undef X
} bb_gl_api;

/* Returns the name of a required function that is missing, or NULL. */
static inline const char *bb_gl_load_api(bb_gl_api *api, void (*(*find)(const char *))(void)) {
#define X(result, name, parameters) api->name = (result(BB_GL_CALL *) parameters)find("gl" #name);
    BB_GL_FUNCTIONS(X)
    BB_GL_OPTIONAL_FUNCTIONS(X)
#undef X
#define X(result, name, parameters)                                                                          \
    if (!api->name) return "gl" #name;
    BB_GL_FUNCTIONS(X)
#undef X
    return NULL;
}
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
