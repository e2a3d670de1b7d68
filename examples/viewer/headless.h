/* A GL context without a display, through EGL. */
#ifndef VIEWER_HEADLESS_H
#define VIEWER_HEADLESS_H

#include <biomeblend/gl.h>
#include <stdbool.h>

/* Makes an OpenGL 3.3 core or OpenGL ES 3.0 context current. It has no default framebuffer. */
bb_result headless_open(bool is_es, bb_error *error);

void headless_close(void);

bb_gl_proc headless_get_proc_address(const char *name);

#endif
