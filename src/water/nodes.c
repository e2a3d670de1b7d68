/* Turns splines into polylines, and gives those their currents. */
#include "water/result.h"

#include <math.h>

enum { NODES_PER_SPAN = 2, SLOWING_NODES = 8 };

static uint32_t node_count(const bb_river *river) { return (river->point_count - 1) * NODES_PER_SPAN + 1; }

static bb_river_node node_at(const bb_land *land, const bb_river_point *point) {
    return (bb_river_node){.x = (point->x - land->origin_x) / land->step,
                           .z = (point->z - land->origin_z) / land->step,
                           .surface = point->surface,
                           .depth = point->depth,
                           .bank_height = point->bank_height,
                           .half_width = (float)(0.5 * point->width / land->step) + BB_SHORE_WANDER,
                           .bank_width = (float)(point->bank_width / land->step)};
}

/* The speed follows Chezy's law, with a floor so that level reaches still move. It dies away in a lake or the
 * sea. */
static void set_currents(const bb_land *land, const bb_river *river, bb_river_node *nodes, uint32_t count) {
    const bool ends_still = river->end == BB_RIVER_END_SEA || river->end == BB_RIVER_END_LAKE;
    for (uint32_t i = 0; i < count; i++) {
        const bb_river_node *before = &nodes[i - (i > 0)], *after = &nodes[i + (i + 1 < count)];
        const double dx = after->x - before->x, dz = after->z - before->z;
        const double length = sqrt(dx * dx + dz * dz) + 1e-9;
        const double slope = ((double)before->surface - after->surface) / (length * land->step);
        const uint32_t from_still = BB_MIN(river->source_lake != BB_WATER_NONE ? 2 * i : SLOWING_NODES,
                                           ends_still ? count - 1 - i : SLOWING_NODES);
        const double share = (BB_MIN(from_still, SLOWING_NODES) + 0.1) / (SLOWING_NODES + 0.1);
        const double speed = share * (0.6 + 5.0 * sqrt(nodes[i].depth * BB_MIN(BB_MAX(slope, 0.0), 1.0)));
        nodes[i].gravel = river->end == BB_RIVER_END_SEA
                              ? (float)BB_MIN(count - 1 - i, SLOWING_NODES + 2) / (SLOWING_NODES + 2)
                              : 1.0f;
        nodes[i].across_x = (float)(-dz / length);
        nodes[i].across_z = (float)(dx / length);
        nodes[i].flow_x = (float)(dx / length * speed);
        nodes[i].flow_z = (float)(dz / length * speed);
    }
}

bb_result bb_make_nodes(const bb_task *task, bb_water *water, uint32_t *total) {
    bb_river_node *nodes = water->nodes =
        bb_allocate(&task->allocator, water->points.count, NODES_PER_SPAN * sizeof *nodes);
    if (!nodes) return BB_OUT_OF_MEMORY(task->error);
    for (uint32_t r = 0; r < water->rivers.count; r++) {
        const bb_river *river = &water->rivers.items[r];
        const uint32_t count = node_count(river);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t span = BB_MIN(i / NODES_PER_SPAN, river->point_count - 2);
            const bb_river_point point =
                bb_spline_at(water->points.items + river->first_point, river->point_count, span,
                             (double)(i - span * NODES_PER_SPAN) / NODES_PER_SPAN);
            nodes[i] = node_at(&water->land, &point);
        }
        set_currents(&water->land, river, nodes, count);
        nodes[0].is_first = nodes[count - 1].is_last = true;
        nodes[count - 1].is_open_end = river->end != BB_RIVER_END_RIVER && river->end != BB_RIVER_END_EDGE;
        nodes += count;
    }
    *total = (uint32_t)(nodes - water->nodes);
    return BB_OK;
}
