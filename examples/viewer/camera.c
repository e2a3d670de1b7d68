#include "viewer.h"

#include <math.h>

#define FIELD_OF_VIEW (50 * DEGREES)
/* World units that the eye keeps above the ground, and how much that grows for each unit from the target. */
#define CLEARANCE 1.2
#define CLEAR_SLOPE 0.03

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

bb_result camera_approach(viewer *app, bb_error *error) {
    bb_biome_def biome;
    float lowest, highest;
    if (bb_get_active_biome(app->context, &biome, NULL) != BB_OK) return BB_OK;
    BB_TRY(bb_get_height_range(app->context, &lowest, &highest, error));
    app->camera.distance = fmin(100 + 1.5 * (highest - lowest), app->camera.distance);
    return BB_OK;
}

/* Samples from the target, which is the first, to the ground under the eye. */
enum { SAMPLES = 33 };
/* A hill nearer to the target than this share of the way may hide it, or the view would turn straight down.
 */
#define NEAREST_OBSTACLE 0.4

bb_result camera_settle(viewer *app, bb_error *error) {
    camera *orbit = &app->camera;
    const double level = orbit->distance * cos(orbit->pitch * DEGREES);
    const double back[2] = {-level * sin(orbit->yaw * DEGREES), level * cos(orbit->yaw * DEGREES)};
    double shares[SAMPLES] = {0};
    float places[SAMPLES][3] = {{0}}, heights[SAMPLES], depths[SAMPLES];
    for (int i = 1; i < SAMPLES; i++) {
        shares[i] = NEAREST_OBSTACLE + (1 - NEAREST_OBSTACLE) * i / (SAMPLES - 1);
        places[i][0] = (float)(shares[i] * back[0]);
        places[i][2] = (float)(shares[i] * back[1]);
    }
    const bb_points line = {
        .origin_x = orbit->target[0], .origin_z = orbit->target[2], .count = SAMPLES, .positions = places};
    BB_TRY(bb_fill_points(
        app->context, &line,
        &(bb_streams){.capacity = SAMPLES, .heights.data = heights, .water_depths.data = depths}, error));
    orbit->target[1] = heights[0] + depths[0];
    double rise = orbit->distance * sin(orbit->pitch * DEGREES);
    for (int i = 1; i < SAMPLES; i++)
        rise = fmax(rise, (heights[i] + depths[i] - orbit->target[1]) / shares[i] + CLEARANCE +
                              CLEAR_SLOPE * level);
    orbit->eye[0] = orbit->target[0] + back[0];
    orbit->eye[1] = orbit->target[1] + rise;
    orbit->eye[2] = orbit->target[2] + back[1];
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

bb_gl_view camera_view(const viewer *app) {
    const camera *orbit = &app->camera;
    const double near = fmax(0.1, 0.01 * orbit->distance), zoom = 1 / tan(FIELD_OF_VIEW / 2);
    const double far = 2 * (app->view_distance + orbit->distance);
    bb_gl_view view = {.eye = {orbit->eye[0], orbit->eye[1], orbit->eye[2]},
                       .time = app->time,
                       .projection = {[0] = (float)(zoom / orbit->aspect),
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

bool camera_may_see(const camera *orbit, const double centre[3], double radius) {
    double axes[3][3], seen[3] = {0};
    find_axes(orbit, axes);
    for (size_t i = 0; i < 9; i++) seen[i / 3] += axes[i / 3][i % 3] * (centre[i % 3] - orbit->eye[i % 3]);
    const double up = tan(FIELD_OF_VIEW / 2), across = up * orbit->aspect;
    return fabs(seen[0]) + across * seen[2] <= radius * hypot(1, across) &&
           fabs(seen[1]) + up * seen[2] <= radius * hypot(1, up);
}

void camera_ray(const camera *orbit, double right, double down, double direction[3]) {
    const double span = 2 * tan(FIELD_OF_VIEW / 2), x = right * span, y = -down * span;
    double axes[3][3];
    find_axes(orbit, axes);
    for (size_t i = 0; i < 3; i++)
        direction[i] = (axes[0][i] * x + axes[1][i] * y - axes[2][i]) / sqrt(x * x + y * y + 1);
}
