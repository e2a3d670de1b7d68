/* Casting a ray: march along it in batches, then narrow down the step that went underground. */
#include "base/error.h"
#include "terrain/query/ground.h"

#include <math.h>

enum { MOST_STEPS = 10000000, DEFAULT_STEPS = 10000, FIRST_BATCH = 16, NARROWING_BATCH = 16, NARROWINGS = 3 };

typedef struct march {
    bb_point_workspace workspace;
    bb_sampler sampler;
    double origin[3], direction[3];
    /* The last distance above the ground and the first at or below it, and the ray's clearance at each. */
    double distances[2], clearances[2];
} march;

/* Tests `count` distances, evenly spaced up to `end`. True if one is at or below the ground. */
static bool probe(march *ray, double end, uint32_t count) {
    double x[BB_PATCH_MAX_POINTS + BB_MAX_LANES], z[BB_PATCH_MAX_POINTS + BB_MAX_LANES];
    const double step = (end - ray->distances[0]) / count;
    for (uint32_t i = 0; i < count + BB_MAX_LANES; i++) {
        const double distance = end - step * (count - BB_MIN(i + 1, count));
        x[i] = ray->origin[0] + ray->direction[0] * distance;
        z[i] = ray->origin[2] + ray->direction[2] * distance;
    }
    const bb_patch patch = {x, z, count, 1, false, BB_MAX(fabs(x[0]), fabs(z[0])) + step * count};
    bb_evaluate_heights(&ray->sampler, &patch, ray->workspace.floats);
    for (uint32_t i = 0; i < count; i++) {
        const double distance = end - step * (count - 1 - i);
        const double clearance = ray->origin[1] + ray->direction[1] * distance - ray->workspace.floats[i];
        const bool is_below = clearance <= 0.0;
        ray->distances[is_below] = distance;
        ray->clearances[is_below] = clearance;
        if (is_below) return true;
    }
    return false;
}

/* Shortens `span` to the distances at which a coordinate lies from `low` to `high`. */
static void clip(double origin, double direction, double low, double high, double span[2]) {
    if (direction == 0.0) {
        if (origin < low || origin > high) span[1] = -1.0;
        return;
    }
    const double to_low = (low - origin) / direction, to_high = (high - origin) / direction;
    span[0] = BB_MAX(span[0], BB_MIN(to_low, to_high));
    span[1] = BB_MIN(span[1], BB_MAX(to_low, to_high));
}

/* `given` is resolved, with a direction of unit length. A negative distance is a miss. */
static double find_distance(march *ray, const bb_ray *given) {
    memcpy(ray->origin, given->origin, sizeof ray->origin);
    memcpy(ray->direction, given->direction, sizeof ray->direction);
    ray->distances[0] = 0.0;
    if (probe(ray, 0.0, 1)) return 0.0;

    float range[2];
    bb_state_height_range(ray->sampler.state, range);
    double span[2] = {0.0, given->max_distance};
    clip(ray->origin[0], ray->direction[0], -BB_MAX_COORDINATE, BB_MAX_COORDINATE, span);
    clip(ray->origin[1], ray->direction[1], range[0] - 1.0, range[1] + 1.0, span);
    clip(ray->origin[2], ray->direction[2], -BB_MAX_COORDINATE, BB_MAX_COORDINATE, span);
    const double speed = sqrt(ray->direction[0] * ray->direction[0] + ray->direction[2] * ray->direction[2]);
    const double stride = given->step / BB_MAX(speed, 1e-12);
    if (span[0] > span[1]) return -1.0;
    if (span[0] > 0.0 && probe(ray, span[0], 1)) return span[0];

    for (uint32_t count = FIRST_BATCH;; count = BB_MIN(2 * count, BB_PATCH_MAX_POINTS)) {
        const double end = BB_MIN(ray->distances[0] + stride * count, span[1]);
        if (probe(ray, end, count)) break;
        if (end == span[1]) return -1.0;
    }
    for (int i = 0; i < NARROWINGS; i++) probe(ray, ray->distances[1], NARROWING_BATCH);
    return ray->distances[0] + (ray->distances[1] - ray->distances[0]) * ray->clearances[0] /
                                   (ray->clearances[0] - ray->clearances[1]);
}

static BB_NOINLINE bb_result march_along(const bb_state *state, const bb_ray *given, double *distance,
                                         bb_error *error) {
    march ray;
    bb_sampler_init(&ray.sampler, state);
    *distance = find_distance(&ray, given);
    return bb_check_placer(&ray.sampler.placer, error);
}

static bb_result resolve_ray(bb_ray *ray, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(ray, "ray", error));
    double largest = 0.0, squared = 0.0;
    for (int i = 0; i < 3; i++) {
        BB_TRY_IN(bb_check_coordinate("", ray->origin[i], error), error, "ray.origin[%d]", i);
        BB_TRY_IN(bb_check_range("", ray->direction[i], -1e300, 1e300, error), error, "ray.direction[%d]", i);
        largest = BB_MAX(largest, fabs(ray->direction[i]));
    }
    if (largest < 1e-300) return BB_FAIL(error, BB_ERROR_INVALID, "ray.direction is zero");
    for (int i = 0; i < 3; i++) squared += (ray->direction[i] / largest) * (ray->direction[i] / largest);
    for (int i = 0; i < 3; i++) ray->direction[i] /= largest * sqrt(squared);
    if (ray->step == 0.0) ray->step = 1.0;
    BB_TRY(bb_check_range("ray.step", ray->step, 1e-3, 1e6, error));
    if (ray->max_distance == 0.0) ray->max_distance = DEFAULT_STEPS * ray->step;
    return bb_check_range("ray.max_distance", ray->max_distance, 0, MOST_STEPS * ray->step, error);
}

bb_result bb_cast_ray(const bb_context *context, const bb_ray *ray, bb_ray_hit *hit, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(ray, error);
    BB_REQUIRE(hit, error);
    bb_ray resolved = *ray;
    BB_TRY(resolve_ray(&resolved, error));
    double distance;
    BB_TRY(march_along(context->state, &resolved, &distance, error));
    bb_ray_hit result = {0};
    if (distance >= 0.0) {
        result = (bb_ray_hit){.distance = distance, .is_hit = 1};
        for (int i = 0; i < 3; i++)
            result.position[i] = resolved.origin[i] + resolved.direction[i] * distance;
        BB_TRY(bb_query_places(context->state, &result.position[0], &result.position[2], 1, &result.ground,
                               error));
    }
    *hit = result;
    return BB_OK;
}
