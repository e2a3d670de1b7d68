#include "viewer.h"

#include <math.h>

#define FIELD_OF_VIEW (50 * DEGREES)
/* World units that the eye keeps above the ground. */
#define CLEARANCE 1.2

void camera_orbit(camera *orbit, double yaw, double pitch) {
    orbit->yaw = remainder(orbit->yaw + yaw, 360);
    orbit->pitch = fmin(fmax(orbit->pitch + pitch, 0), 90);
}

void camera_pan(camera *orbit, double right, double down) {
    const double span = 2 * tan(FIELD_OF_VIEW / 2) * orbit->distance;
    const double across = -right * span, along = down * span / fmax(sin(orbit->pitch * DEGREES), 0.3);
    const double sine = sin(orbit->yaw * DEGREES), cosine = cos(orbit->yaw * DEGREES);
    orbit->target[0] += across * cosine + along * sine;
    orbit->target[2] += across * sine - along * cosine;
    for (size_t axis = 0; axis < 3; axis += 2)
        orbit->target[axis] = fmin(fmax(orbit->target[axis], -FURTHEST_TARGET), FURTHEST_TARGET);
}

void camera_zoom(camera *orbit, double factor) {
    orbit->distance = fmin(fmax(orbit->distance * factor, NEAREST_ZOOM), FURTHEST_ZOOM);
}

/* Of the ground, or of the water above it. */
static bb_result surface_height(const viewer *app, const double place[3], double *height, bb_error *error) {
    float ground, depth;
    const bb_points point = {
        .origin_x = place[0], .origin_z = place[2], .count = 1, .positions = (float[3]){0}};
    BB_TRY(bb_fill_points(app->context, &point,
                          &(bb_streams){.capacity = 1, .heights.data = &ground, .water_depths.data = &depth},
                          error));
    *height = ground + depth;
    return BB_OK;
}

bb_result camera_settle(viewer *app, bb_error *error) {
    camera *orbit = &app->camera;
    const double level = orbit->distance * cos(orbit->pitch * DEGREES);
    double under_eye;
    orbit->eye[0] = orbit->target[0] - level * sin(orbit->yaw * DEGREES);
    orbit->eye[2] = orbit->target[2] + level * cos(orbit->yaw * DEGREES);
    BB_TRY(surface_height(app, orbit->target, &orbit->target[1], error));
    BB_TRY(surface_height(app, orbit->eye, &under_eye, error));
    orbit->eye[1] =
        fmax(orbit->target[1] + orbit->distance * sin(orbit->pitch * DEGREES), under_eye + CLEARANCE);
    return BB_OK;
}

/* The directions right, up and backwards. */
static void find_axes(const camera *orbit, double axes[3][3]) {
    const double pitch =
        atan2(orbit->eye[1] - orbit->target[1], orbit->distance * cos(orbit->pitch * DEGREES));
    const double sine = sin(orbit->yaw * DEGREES), cosine = cos(orbit->yaw * DEGREES);
    const double found[3][3] = {{cosine, 0, sine},
                                {sine * sin(pitch), cos(pitch), -cosine * sin(pitch)},
                                {-sine * cos(pitch), sin(pitch), cosine * cos(pitch)}};
    for (size_t i = 0; i < 9; i++) axes[i / 3][i % 3] = found[i / 3][i % 3];
}

bb_gl_view camera_view(const viewer *app, double aspect) {
    const camera *orbit = &app->camera;
    const double near = fmax(0.1, 0.01 * orbit->distance), zoom = 1 / tan(FIELD_OF_VIEW / 2);
    const double far = 2 * (app->view_distance + orbit->distance);
    bb_gl_view view = {.eye = {orbit->eye[0], orbit->eye[1], orbit->eye[2]},
                       .time = app->time,
                       .projection = {[0] = (float)(zoom / aspect),
                                      [5] = (float)zoom,
                                      [10] = (float)((near + far) / (near - far)),
                                      [11] = -1,
                                      [14] = (float)(2 * near * far / (near - far))},
                       .flags = BB_GL_VIEW_CLEAR | BB_GL_VIEW_SKY};
    double axes[3][3];
    find_axes(orbit, axes);
    for (size_t i = 0; i < 9; i++) view.view[i % 3 * 4 + i / 3] = (float)axes[i / 3][i % 3];
    return view;
}

void camera_ray(const camera *orbit, double right, double down, double direction[3]) {
    const double span = 2 * tan(FIELD_OF_VIEW / 2), x = right * span, y = -down * span;
    double axes[3][3];
    find_axes(orbit, axes);
    for (size_t i = 0; i < 3; i++)
        direction[i] = (axes[0][i] * x + axes[1][i] * y - axes[2][i]) / sqrt(x * x + y * y + 1);
}
