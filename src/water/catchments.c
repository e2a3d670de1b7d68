/* Sends every cell downhill, and finds the pit or outlet at which it arrives. */
#include "water/drainage.h"

#include <float.h>
#include <string.h>

/* Sides before corners, so that flats are crossed in straight lines where they can be. */
static const uint8_t flat_order[8] = {0, 2, 4, 6, 1, 3, 5, 7};

/* Added to the direction of a flat's rim cell until the whole rim is known. */
enum { PENDING = 16 };

enum { BAND_ROWS = 32 };

static bb_result allocate_cells(const bb_task *task, const bb_land *land, bb_drainage *drainage) {
    if (drainage->bytes) return BB_OK;
    const size_t margin = (size_t)land->count_x + 1, count = land->count;
    drainage->bytes = bb_allocate(&task->allocator, 2, count + margin + sizeof(uint64_t));
    drainage->labels = bb_allocate(&task->allocator, count, sizeof *drainage->labels);
    if (!drainage->bytes || !drainage->labels) return BB_OUT_OF_MEMORY(task->error);
    drainage->directions = drainage->bytes + margin;
    drainage->scratch = drainage->directions + count + margin;
    memset(drainage->bytes, BB_FLOW_OUTLET, margin);
    memset(drainage->directions + count, BB_FLOW_OUTLET, margin);
    /* The probes are read a word at a time. */
    memset(drainage->scratch + count, 0, sizeof(uint64_t));
    return BB_OK;
}

/* An outlet is a pass for every neighbour that is no higher. */
static void make_outlet(const bb_land *land, bb_drainage *drainage, uint32_t cell) {
    uint32_t probes = 0;
    for (uint32_t d = 0; d < 8; d++) {
        const uint32_t other = bb_neighbour(land, cell, d);
        if (other != BB_WATER_NONE && land->heights[other] <= land->heights[cell]) probes |= 1u << d;
    }
    drainage->directions[cell] = BB_FLOW_OUTLET;
    drainage->scratch[cell] = (uint8_t)probes;
}

static void descend(const bb_task *task, const bb_land *land, bb_drainage *drainage) {
    const uint32_t width = land->count_x;
    for (uint32_t z = 0, first = 0; z < land->count_z; z++, first += width) {
        if (z == 0 || z + 1 == land->count_z || width < 3) {
            for (uint32_t x = 0; x < width; x++) make_outlet(land, drainage, first + x);
            continue;
        }
        bb_grid_kernels_for(task->isa, width - 2)
            ->descend(land->heights + first + 1, width, width - 2, land->sea_level,
                      drainage->directions + first + 1, drainage->scratch + first + 1);
        make_outlet(land, drainage, first);
        make_outlet(land, drainage, first + width - 1);
    }
}

/* The first cell from `cell` on that has the direction, or `end`. */
static uint32_t next_with(const uint8_t *directions, uint32_t cell, uint32_t end, int direction) {
    if (directions[cell] == direction) return cell;
    const uint8_t *found = memchr(directions + cell, direction, end - cell);
    return found ? (uint32_t)(found - directions) : end;
}

/* Points the flat cells that the queue's cells reach back at them. Flat cells that touch are level. */
static void spread(const bb_land *land, uint8_t *directions, uint32_t *queue, uint32_t count) {
    uint32_t offsets[8];
    memcpy(offsets, land->offsets, sizeof offsets);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = queue[i];
        BB_UNROLL for (uint32_t k = 0; k < 8; k++) {
            const uint32_t other = cell + offsets[flat_order[k]];
            if (directions[other] != BB_FLOW_FLAT) continue;
            directions[other] = bb_opposite(flat_order[k]);
            queue[count++] = other;
        }
    }
}

/* Whether none of the eight cells from `at`, nor any beside them, has a way down. */
static bool is_inside_flat(const uint8_t *at, size_t pitch) {
    const uint64_t each = 0x0101010101010101u;
    uint64_t above_outlet = UINT64_MAX;
    BB_UNROLL for (size_t i = 0; i < 9; i++) {
        uint64_t directions;
        memcpy(&directions, at - pitch - 1 + i / 3 * pitch + i % 3, sizeof directions);
        above_outlet &= directions + (127 - BB_FLOW_OUTLET) * each;
    }
    return (above_outlet & 128 * each) == 128 * each;
}

/* A flat drains to the nearest cell of its height that has a way down. One with none becomes a pit. */
static void resolve_flats(const bb_land *land, uint8_t *directions, uint32_t *queue) {
    uint32_t count = 0;
    for (uint32_t cell = 0; (cell = next_with(directions, cell, land->count, BB_FLOW_FLAT)) < land->count;
         cell++) {
        if (cell % 8 == 0 && is_inside_flat(directions + cell, land->count_x)) {
            cell += 7;
            continue;
        }
        for (uint32_t k = 0; k < 8; k++) {
            const uint32_t other = cell + land->offsets[flat_order[k]];
            if (directions[other] > BB_FLOW_OUTLET || land->heights[other] != land->heights[cell]) continue;
            directions[cell] = (uint8_t)(flat_order[k] + PENDING);
            queue[count++] = cell;
            break;
        }
    }
    for (uint32_t i = 0; i < count; i++) directions[queue[i]] -= PENDING;
    spread(land, directions, queue, count);

    for (uint32_t cell = 0; (cell = next_with(directions, cell, land->count, BB_FLOW_FLAT)) < land->count;
         cell++) {
        directions[cell] = BB_FLOW_PIT;
        queue[0] = cell;
        spread(land, directions, queue, 1);
    }
}

/* What the cell that `labels[cell]` points at holds, or the label itself once it is final. */
static uint32_t jump(const uint32_t *labels, uint32_t cell) {
    const uint32_t label = labels[cell], final = 0u - (label >> 31);
    return labels[(cell & final) | (label & ~final)];
}

/* Follows whatever the sweeps have left, and shortens the way for the next cell. */
static void follow_labels(uint32_t *labels, uint32_t count) {
    for (uint32_t cell = 0; cell < count; cell++) {
        uint32_t label = jump(labels, cell);
        if (label < BB_LABELLED) {
            while (label < BB_LABELLED) label = labels[label];
            for (uint32_t at = labels[cell], next; at < BB_LABELLED; at = next) {
                next = labels[at];
                labels[at] = label;
            }
        }
        labels[cell] = label;
    }
}

/* Points each of a run of cells at its receiver, and numbers its pits. */
static bb_result start_labels(const bb_task *task, const bb_land *land, bb_drainage *drainage, uint32_t first,
                              uint32_t end) {
    const uint8_t *directions = drainage->directions;
    uint32_t *labels = drainage->labels;
    uint32_t offsets[BB_FLOW_PIT + 1] = {0};
    memcpy(offsets, land->offsets, sizeof land->offsets);
    for (uint32_t cell = first; cell < end; cell++)
        labels[cell] = directions[cell] == BB_FLOW_OUTLET ? BB_LABELLED : cell + offsets[directions[cell]];
    for (uint32_t cell = first; (cell = next_with(directions, cell, end, BB_FLOW_PIT)) < end; cell++) {
        labels[cell] = BB_LABELLED | drainage->pits.count;
        BB_APPEND(task, drainage->pits, cell);
    }
    return BB_OK;
}

/* A sweep each way settles nearly every cell without a branch. They go band by band while it is in the cache,
 * and look less than three rows beyond it. */
static bb_result label_catchments(const bb_task *task, const bb_land *land, bb_drainage *drainage) {
    uint32_t *labels = drainage->labels;
    drainage->pits.count = 0;
    BB_APPEND(task, drainage->pits, BB_WATER_NONE);
    for (uint32_t first = 0, started = 0, end; first < land->count; first = end) {
        end = BB_MIN(first + BAND_ROWS * land->count_x, land->count);
        const uint32_t ahead = BB_MIN(end + 3 * land->count_x, land->count);
        BB_TRY(start_labels(task, land, drainage, started, ahead));
        started = ahead;
        for (uint32_t cell = first; cell < end; cell++) labels[cell] = jump(labels, cell);
        for (uint32_t cell = end; cell-- > first;) labels[cell] = jump(labels, cell);
    }
    follow_labels(labels, land->count);
    return BB_OK;
}

bb_result bb_find_catchments(const bb_task *task, const bb_land *land, const bb_outlets *outlets,
                             bb_drainage *drainage) {
    BB_TRY(allocate_cells(task, land, drainage));
    descend(task, land, drainage);
    for (uint32_t i = 0; i < outlets->lagoons.count; i++) {
        const uint32_t cell = outlets->lagoons.items[i];
        bb_grid_kernels_for(task->isa, 1)
            ->descend(land->heights + cell, land->count_x, 1, -FLT_MAX, drainage->directions + cell,
                      drainage->scratch + cell);
    }
    for (uint32_t i = 0; i < outlets->sinks.count; i++) make_outlet(land, drainage, outlets->sinks.items[i]);
    resolve_flats(land, drainage->directions, drainage->labels);
    BB_TRY(bb_report(task, 0.3f));
    return label_catchments(task, land, drainage);
}
