/* The window, the mouse and the keyboard. */
#include "ui.h"
#include "viewer.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Screen units that the pointer may move in a click. */
#define CLICK_SLACK 4

static struct {
    viewer *app;
    double pointer[2], dragged;
    int button;        /* That is dragging the camera, or -1. */
    float panel_scale; /* Screen units to a panel unit. */
    bool wants_picture;
} input = {.button = -1, .panel_scale = 1};

static void on_move(GLFWwindow *window, double x, double y) {
    int height;
    glfwGetWindowSize(window, NULL, &height);
    const double right = x - input.pointer[0], down = y - input.pointer[1];
    input.pointer[0] = x;
    input.pointer[1] = y;
    input.dragged += hypot(right, down);
    ui_move((float)x / input.panel_scale);
    if (input.button < 0 || height == 0) return;
    if (input.button == GLFW_MOUSE_BUTTON_LEFT && glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) != GLFW_PRESS)
        camera_orbit(&input.app->camera, 180 * right / height, 120 * down / height);
    else
        camera_pan(&input.app->camera, right / height, down / height);
}

static void click(GLFWwindow *window, int button) {
    int width, height;
    double direction[3];
    bb_error error;
    glfwGetWindowSize(window, &width, &height);
    if (height == 0) return;
    camera_ray(&input.app->camera, (input.pointer[0] - 0.5 * width) / height, input.pointer[1] / height - 0.5,
               direction);
    for (const feature *const *part = features; *part; part++)
        if ((*part)->takes_click)
            viewer_report(input.app, (*part)->takes_click(input.app, button, direction, &error), &error);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (action == GLFW_RELEASE) {
        if (button == input.button && input.dragged < CLICK_SLACK) click(window, button);
        input.button = -1;
        ui_release();
    } else if (button != GLFW_MOUSE_BUTTON_LEFT || !ui_press((float)input.pointer[0] / input.panel_scale,
                                                             (float)input.pointer[1] / input.panel_scale)) {
        input.button = button;
        input.dragged = 0;
    }
}

static void on_scroll(GLFWwindow *window, double sideways, double up) {
    (void)window, (void)sideways;
    camera_zoom(&input.app->camera, pow(0.85, up));
}

static void on_character(GLFWwindow *window, unsigned character) {
    (void)window;
    if (character > 127) return;
    viewer *app = input.app;
    const camera *orbit = &app->camera;
    const char key = (char)tolower((int)character);
    bb_error error;
    if (key == 'c')
        viewer_tell(app, "--at %.1f,%.1f --distance %.1f --yaw %.1f --pitch %.1f", orbit->target[0],
                    orbit->target[2], orbit->distance, orbit->yaw, orbit->pitch);
    for (const feature *const *part = features; *part; part++)
        if ((*part)->takes_key) viewer_report(app, (*part)->takes_key(app, key, &error), &error);
}

static void on_key(GLFWwindow *window, int key, int code, int action, int modifiers) {
    (void)code, (void)modifiers;
    if (action != GLFW_PRESS) return;
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
    input.app->shows_panel ^= key == GLFW_KEY_TAB;
    input.wants_picture |= key == GLFW_KEY_F12;
}

static bb_result save_picture(viewer *app, uint32_t width, uint32_t height, bb_error *error) {
    char path[4200];
    BB_TRY(name_new_file("", source_name(app), "png", path, sizeof path, error));
    BB_TRY(viewer_save_picture(app, width, height, path, error));
    viewer_tell(app, "Saved %s", path);
    return BB_OK;
}

static bb_result draw_frame(viewer *app, GLFWwindow *window, bb_error *error) {
    int width, height, window_height;
    glfwGetFramebufferSize(window, &width, &height);
    glfwGetWindowSize(window, NULL, &window_height);
    if (width == 0 || height == 0 || window_height == 0) {
        glfwWaitEvents();
        return BB_OK;
    }
    const float scale = fmaxf(floorf((float)height / 540), 1);
    const bool takes_picture = input.wants_picture;
    input.wants_picture = false;
    input.panel_scale = scale * (float)window_height / (float)height;
    app->must_settle |= takes_picture;
    BB_TRY(viewer_draw(app, 0, (uint32_t)width, (uint32_t)height, scale, error));
    if (takes_picture) viewer_report(app, save_picture(app, (uint32_t)width, (uint32_t)height, error), error);
    glfwSwapBuffers(window);
    return BB_OK;
}

static bb_result run(viewer *app, GLFWwindow *window, bb_error *error) {
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    BB_TRY(viewer_start(app, glfwGetProcAddress, error));
    if (!app->options.has_distance) BB_TRY(camera_approach(app, error));
    input.app = app;
    app->shows_panel = true;
    glfwGetCursorPos(window, &input.pointer[0], &input.pointer[1]);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetCharCallback(window, on_character);
    glfwSetKeyCallback(window, on_key);
    BB_TRY(draw_frame(app, window, error));
    viewer_tell(app, "Showing %s", source_name(app));
    glfwSetTime(app->time);
    for (glfwPollEvents(); !glfwWindowShouldClose(window); glfwPollEvents()) {
        app->frame_time = glfwGetTime() - app->time;
        app->time += app->frame_time;
        BB_TRY(draw_frame(app, window, error));
    }
    return BB_OK;
}

static GLFWwindow *open_window(const options *given) {
    if (!glfwInit()) return NULL;
    glfwWindowHint(GLFW_CLIENT_API, given->uses_es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, given->uses_es ? 0 : 3);
    if (!given->uses_es) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    }
    return glfwCreateWindow((int)given->width, (int)given->height, "biomeblend-viewer", NULL, NULL);
}

bb_result run_window(viewer *app, bb_error *error) {
    GLFWwindow *window = open_window(&app->options);
    const char *reason = NULL;
    if (!window) glfwGetError(&reason);
    const bb_result result = window ? run(app, window, error)
                                    : BB_FAIL(error, BB_ERROR_GRAPHICS,
                                              "cannot open a window (%s); --screenshot FILE.png needs none",
                                              reason ? reason : "no reason given");
    viewer_stop(app);
    glfwTerminate();
    return result;
}
