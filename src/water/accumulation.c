/* Sums the rain downstream. */
#include "water/drainage.h"

#include <string.h>

/* A cell joins the queue once the sweep has passed it and all its donors are done. The queue follows the
 * sweep a generation a row, so that it works on nearby cells, and on many that are independent. */
void bb_accumulate(const bb_task *task, const bb_land *land, const bb_drainage *drainage,
                   const float *precipitation, uint32_t *order, double *flow) {
    const uint8_t *directions = drainage->directions;
    uint8_t *waiting = drainage->scratch;
    const uint32_t count = land->count, width = land->count_x;
    uint32_t offsets[BB_FLOW_OUTLET];
    memcpy(offsets, land->offsets, sizeof offsets);
    BB_KERNELS_FOR(bb_grid_kernels, task->isa)->count_donors(directions, width, count, waiting);

    for (uint32_t swept = 0, rained = 0, done = 0, queued = 0; done < count;) {
        const uint32_t row_end = BB_MIN(swept + width, count);
        for (const uint32_t end = BB_MIN(row_end + width, count); rained < end; rained++)
            flow[rained] = precipitation ? precipitation[rained] : 1.0;
        for (; swept < row_end; swept++) {
            order[queued] = swept;
            queued += --waiting[swept] == 0;
        }
        for (const uint32_t generation_end = queued; done < generation_end; done++) {
            const uint32_t cell = order[done], direction = directions[cell];
            if (direction == BB_FLOW_OUTLET) continue;
            const uint32_t receiver = cell + offsets[direction];
            flow[receiver] += flow[cell];
            order[queued] = receiver;
            queued += --waiting[receiver] == 0;
        }
    }
}
