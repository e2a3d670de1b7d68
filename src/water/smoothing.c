/* Turns a walker's path into a course that a channel can follow. */
#include "water/network.h"

#include <math.h>

enum { MOST_EASINGS = 32 };

/* Rounds off the walker's corners, the more so the wider the river. */
static void round_corners(bb_network *network, const bb_river *river) {
    bb_river_point *points = network->water->points.items + river->first_point;
    const uint32_t first = river->source_lake == BB_WATER_NONE ? 1 : BB_LAKE_POINTS;
    const float stride = (float)(network->desc.walker.step_length / network->land.step);
    for (uint32_t i = 0; i < river->point_count; i++)
        points[i].width = bb_width_for(network, points[i].flow) / stride;
    const float widest = points[river->point_count - 1].width;
    const uint32_t pass_count = 2 + (uint32_t)(widest * widest);
    for (uint32_t pass = 0; pass < pass_count; pass++) {
        bb_river_point before = points[first - 1];
        for (uint32_t i = first; i + 1 < river->point_count; i++) {
            const bb_river_point here = points[i];
            const double share = 0.25 * BB_MIN(BB_MAX(1.0 + here.width * here.width - pass, 0.0), 1.0);
            points[i].x += share * (before.x + points[i + 1].x - 2.0 * here.x);
            points[i].z += share * (before.z + points[i + 1].z - 2.0 * here.z);
            before = here;
        }
    }
}

/* Eases bends that are too tight to have an inner bank, where that takes no deep cut. True if any moved. */
static bool ease_bends(const bb_network *network, const bb_river *river) {
    bb_river_point *points = network->water->points.items + river->first_point;
    bool has_moved = false;
    for (uint32_t i = river->source_lake == BB_WATER_NONE ? 1 : BB_LAKE_POINTS; i + 1 < river->point_count;
         i++) {
        bb_river_point *point = &points[i];
        const double x = 0.5 * (point[-1].x + point[1].x), z = 0.5 * (point[-1].z + point[1].z);
        const double chord_x = point[1].x - point[-1].x, chord_z = point[1].z - point[-1].z;
        const double chord_squared = chord_x * chord_x + chord_z * chord_z;
        const double bulge = fabs((point->x - x) * chord_z - (point->z - z) * chord_x);
        /* An arc's radius is about its chord squared over eight times its height. */
        const double least_radius = 0.5 * bb_width_for(network, point->flow) + 1.1;
        const bool is_tight = 8.0 * bulge * least_radius > chord_squared * sqrt(chord_squared);
        /* A spline through points that are spaced unevenly overshoots. */
        const bool is_uneven =
            bb_distance_squared(bb_place_of_point(point), (bb_place){x, z}) > 0.03 * chord_squared;
        if (!(is_tight || is_uneven) || bb_ground_at(&network->land, (bb_place){x, z}) >
                                            point->surface + 1.5f * network->desc.channel.rim_cut)
            continue;
        point->x = x, point->z = z;
        has_moved = true;
    }
    return has_moved;
}

void bb_smooth_course(bb_network *network, const bb_river *river) {
    round_corners(network, river);
    for (uint32_t pass = 0; pass < MOST_EASINGS && ease_bends(network, river);) pass++;
}
