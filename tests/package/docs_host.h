/* What the manual's C blocks take from the host program around them. */
#ifndef DOCS_HOST_H
#define DOCS_HOST_H

#include <biomeblend/biomeblend.h>
#include <biomeblend/gl.h>
#include <biomeblend/io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern bb_context *context;
extern bb_error error;

extern bb_gl_renderer *renderer;
extern bb_gl_view view;
extern bb_texture_arrays arrays, tile_arrays;
extern float your_view[16], your_projection[16];
extern uint32_t width, height;

extern bb_block_mesh_buffers mesh;
extern bb_block_mesh_size size;
extern const uint8_t *tints;
extern uint64_t key;

/* As GLFW and OpenGL declare them. */
enum { GL_FRAMEBUFFER = 0x8d40 };
void (*glfwGetProcAddress(const char *name))(void);
void glBindFramebuffer(unsigned target, unsigned framebuffer);

#endif
