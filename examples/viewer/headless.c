#include "headless.h"

#include "base/error.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

bb_result headless_open(bool is_es, bb_error *error) {
    static const EGLint desktop[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     3,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
    static const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL))
        return BB_FAIL(error, BB_ERROR_GRAPHICS,
                       "EGL has no surfaceless display (error 0x%04x); on Debian, install libegl-mesa0 and "
                       "libgl1-mesa-dri",
                       (unsigned)eglGetError());
    eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, is_es ? embedded : desktop);
    if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return BB_OK;
    return BB_FAIL(error, BB_ERROR_GRAPHICS, "EGL cannot make an %s context (error 0x%04x)",
                   is_es ? "OpenGL ES 3.0" : "OpenGL 3.3", (unsigned)eglGetError());
}

/* The display stays initialised, as ending it would unload the driver and all that it has cached. */
void headless_close(void) {
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}

bb_gl_proc headless_get_proc_address(const char *name) { return eglGetProcAddress(name); }
