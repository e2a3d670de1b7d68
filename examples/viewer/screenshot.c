/* One picture, without a display. */
#include "headless.h"
#include "viewer.h"

#ifdef VIEWER_HAS_EGL

static bb_result make_framebuffer(const viewer *app, GLuint *framebuffer, bb_error *error) {
    static const GLenum parts[2][2] = {{GL_COLOR_ATTACHMENT0, GL_RGBA8},
                                       {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24}};
    const bb_gl_api *gl = &app->gl;
    gl->GenFramebuffers(1, framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, *framebuffer);
    for (size_t i = 0; i < 2; i++) {
        GLuint renderbuffer;
        gl->GenRenderbuffers(1, &renderbuffer);
        gl->BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, 0, parts[i][1], (GLsizei)app->options.width,
                                           (GLsizei)app->options.height);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, parts[i][0], GL_RENDERBUFFER, renderbuffer);
    }
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return BB_OK;
    return BB_FAIL(error, BB_ERROR_GRAPHICS, "the GL driver cannot draw %ux%u pixels", app->options.width,
                   app->options.height);
}

static bb_result take_picture(viewer *app, bb_error *error) {
    const options *given = &app->options;
    GLuint framebuffer;
    BB_TRY(viewer_start(app, headless_get_proc_address, error));
    BB_TRY(make_framebuffer(app, &framebuffer, error));
    BB_TRY(viewer_draw(app, framebuffer, given->width, given->height, 1, error));
    return viewer_save_picture(app, given->width, given->height, given->screenshot, error);
}

bb_result run_screenshot(viewer *app, bb_error *error) {
    BB_TRY(headless_open(app->options.uses_es, error));
    const bb_result result = take_picture(app, error);
    viewer_stop(app);
    headless_close();
    return result;
}

#else

bb_result run_screenshot(viewer *app, bb_error *error) {
    (void)app;
    return BB_FAIL(error, BB_ERROR_GRAPHICS,
                   "--screenshot needs EGL, which this viewer was built without; "
                   "press F12 in the window instead");
}

#endif
