/* Joins the catchments into a tree, and reads the depressions and the flow from it. */
#include "water/drainage.h"

#include "water/sort.h"

#include <float.h>

/* The values of a pass, whose key is its height. Its site is the higher cell times 8, plus the direction
 * of the lower one. */
enum { HIGH_SIDE, LOW_SIDE, SITE };

typedef struct tree_node {
    uint32_t degree;
    uint32_t passes; /* The indices of its passes, combined by exclusive or: a leaf's is its only one. */
} tree_node;

typedef struct flood {
    BB_LIST(bb_sort_item) passes;
    uint32_t *sets; /* The disjoint sets, then the catchments from the leaves to the root. */
    tree_node *nodes;
} flood;

static uint32_t lowest_bit(uint64_t bits) {
    static const uint8_t positions[64] = {0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,
                                          62, 55, 59, 36, 53, 51, 43, 22, 45, 39, 33, 30, 24, 18, 12, 5,
                                          63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21, 44, 32, 23, 11,
                                          46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return positions[(bits & (0 - bits)) * 0x03f79d71b4cb0a89u >> 58];
}

static bb_result find_passes(const bb_task *task, const bb_land *land, const bb_drainage *drainage,
                             flood *work) {
    const uint32_t *labels = drainage->labels;
    work->passes.capacity = (size_t)drainage->pits.count * 4 + 64;
    work->passes.items = bb_allocate(&task->allocator, work->passes.capacity, sizeof *work->passes.items);
    if (!work->passes.items) return BB_OUT_OF_MEMORY(task->error);
    for (uint32_t first = 0; first < land->count; first += 8) {
        uint64_t probes;
        memcpy(&probes, drainage->scratch + first, sizeof probes);
        if (!probes) continue;
        if (work->passes.count + 64 > work->passes.capacity) {

            bb_sort_item *grown =
                bb_grow(&task->allocator, work->passes.items, work->passes.count, &work->passes.capacity,
                        (size_t)work->passes.count + 64, sizeof *grown);
            if (!grown) return BB_OUT_OF_MEMORY(task->error);
            work->passes.items = grown;
        }
        bb_sort_item *next = work->passes.items + work->passes.count;
        for (; probes; probes &= probes - 1) {
            const uint32_t site = first * 8 + lowest_bit(probes), cell = site / 8;
            const uint32_t high = labels[cell] - BB_LABELLED;
            const uint32_t low = labels[cell + land->offsets[site % 8]] - BB_LABELLED;
            *next = (bb_sort_item){bb_sort_key(land->heights[cell]), {high, low, site}};
            next += high != low;
        }
        work->passes.count = (uint32_t)(next - work->passes.items);
    }
    return BB_OK;
}

static uint32_t find_set(uint32_t *sets, uint32_t member) {
    while (sets[member] != member) member = sets[member] = sets[sets[member]];
    return member;
}

/* Keeps the lowest passes that connect everything. */
static void join_catchments(flood *work, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) work->sets[i] = i;
    memset(work->nodes, 0, count * sizeof *work->nodes);
    for (uint32_t i = 0; i < work->passes.count; i++) {
        const uint32_t *sides = work->passes.items[i].values;
        const uint32_t a = find_set(work->sets, sides[HIGH_SIDE]), b = find_set(work->sets, sides[LOW_SIDE]);
        if (a == b) continue;
        work->sets[BB_MAX(a, b)] = BB_MIN(a, b);
        for (uint32_t side = HIGH_SIDE; side <= LOW_SIDE; side++) {
            work->nodes[sides[side]].degree++;
            work->nodes[sides[side]].passes ^= i;
        }
    }
}

/* Plucks leaves until only the root is left, which leaves each node the pass to its parent. */
static void orient_tree(flood *work, uint32_t count) {
    uint32_t *order = work->sets, plucked = 0;
    for (uint32_t i = 1; i < count; i++) {
        order[plucked] = i;
        plucked += work->nodes[i].degree == 1;
    }
    for (uint32_t i = 0; i < plucked; i++) {
        const uint32_t pass = work->nodes[order[i]].passes, *sides = work->passes.items[pass].values;
        const uint32_t parent = sides[HIGH_SIDE] ^ sides[LOW_SIDE] ^ order[i];
        work->nodes[parent].passes ^= pass;
        order[plucked] = parent;
        plucked += (--work->nodes[parent].degree == 1) & (parent != 0);
    }
}

/* Lets a catchment out at `cell`, by turning round the path from there to its pit. */
static void open_catchment(const bb_land *land, uint8_t *directions, uint32_t cell, uint8_t direction) {
    for (;;) {
        const uint8_t down = directions[cell];
        directions[cell] = direction;
        if (down == BB_FLOW_PIT) return;
        cell += land->offsets[down];
        direction = bb_opposite(down);
    }
}

/* The catchment's own cell at its pass. */
static uint32_t exit_of(const bb_land *land, uint32_t catchment, const bb_sort_item *pass) {
    const uint32_t site = pass->values[SITE];
    return site / 8 + (pass->values[HIGH_SIDE] == catchment ? 0 : land->offsets[site % 8]);
}

/* The parent is done. A catchment whose pass lies under its parent's water shares that depression. */
static bb_result flood_catchment(const bb_task *task, const bb_land *land, bb_drainage *drainage,
                                 uint32_t catchment, const bb_sort_item *pass) {
    const uint32_t parent = pass->values[HIGH_SIDE] ^ pass->values[LOW_SIDE] ^ catchment;
    const float height = bb_sorted_float(pass->key);
    const bool is_new = height >= drainage->levels[parent];
    drainage->levels[catchment] = is_new ? height : drainage->levels[parent];
    drainage->depression_of[catchment] =
        is_new ? drainage->depressions.count : drainage->depression_of[parent];
    if (!is_new) return BB_OK;
    const bb_depression depression = {height, pass->values[SITE] / 8, drainage->pits.items[catchment],
                                      exit_of(land, catchment, pass), drainage->depression_of[parent]};
    BB_APPEND(task, drainage->depressions, depression);
    return BB_OK;
}

/* In the order of the pits, which walks the grid from top to bottom where the tree's would jump about. */
static void open_catchments(const bb_land *land, bb_drainage *drainage, const flood *work) {
    for (uint32_t catchment = 1; catchment < drainage->pits.count; catchment++) {
        const bb_sort_item *pass = &work->passes.items[work->nodes[catchment].passes];
        const uint32_t across = pass->values[SITE] % 8, pit = drainage->pits.items[catchment];
        open_catchment(land, drainage->directions, exit_of(land, catchment, pass),
                       pass->values[HIGH_SIDE] == catchment ? (uint8_t)across : bb_opposite(across));
        uint32_t *lowest = &drainage->depressions.items[drainage->depression_of[catchment]].lowest_cell;
        *lowest = land->heights[pit] < land->heights[*lowest] ? pit : *lowest;
    }
}

static bb_result flood_catchments(const bb_task *task, const bb_land *land, bb_drainage *drainage,
                                  flood *work) {
    const bb_allocator *allocator = &task->allocator;
    const uint32_t count = drainage->pits.count;
    BB_TRY(find_passes(task, land, drainage, work));
    BB_TRY(bb_report(task, 0.7f));
    BB_TRY(bb_sort(task, work->passes.items, work->passes.count));

    bb_release(allocator, drainage->levels);
    bb_release(allocator, drainage->depression_of);
    drainage->levels = bb_allocate(allocator, count, sizeof *drainage->levels);
    drainage->depression_of = bb_allocate(allocator, count, sizeof *drainage->depression_of);
    work->sets = bb_allocate(allocator, count, sizeof *work->sets);
    work->nodes = bb_allocate(allocator, count, sizeof *work->nodes);
    if (!drainage->levels || !drainage->depression_of || !work->sets || !work->nodes)
        return BB_OUT_OF_MEMORY(task->error);
    join_catchments(work, count);
    orient_tree(work, count);
    BB_TRY(bb_report(task, 0.9f));

    drainage->levels[0] = -FLT_MAX;
    drainage->depression_of[0] = BB_WATER_NONE;
    drainage->depressions.count = 0;
    for (uint32_t i = count - 1; i-- > 0;) {
        const uint32_t catchment = work->sets[i];
        BB_TRY(flood_catchment(task, land, drainage, catchment,
                               &work->passes.items[work->nodes[catchment].passes]));
    }
    if (!drainage->is_for_levels) open_catchments(land, drainage, work);
    return bb_report(task, 1.0f);
}

bb_result bb_drain(const bb_task *task, const bb_land *land, const bb_outlets *outlets,
                   bb_drainage *drainage) {
    BB_TRY(bb_report(task, 0.0f));
    const bb_task first_half = bb_task_part(task, 0.0f, 0.5f);
    BB_TRY(bb_find_catchments(&first_half, land, outlets, drainage));
    BB_TRY(bb_report(task, 0.5f));
    flood work = {0};
    const bb_result result = flood_catchments(task, land, drainage, &work);
    bb_release(&task->allocator, work.passes.items);
    bb_release(&task->allocator, work.sets);
    bb_release(&task->allocator, work.nodes);
    return result;
}

void bb_drop_catchments(const bb_allocator *allocator, bb_drainage *drainage) {
    bb_release(allocator, drainage->pits.items);
    bb_release(allocator, drainage->levels);
    bb_release(allocator, drainage->depression_of);
    *drainage = (bb_drainage){drainage->bytes, drainage->directions, drainage->scratch, drainage->labels,
                              .depressions = drainage->depressions};
}

void bb_drainage_free(const bb_allocator *allocator, bb_drainage *drainage) {
    bb_release(allocator, drainage->bytes);
    bb_release(allocator, drainage->labels);
    bb_drop_catchments(allocator, drainage);
    bb_release(allocator, drainage->depressions.items);
    *drainage = (bb_drainage){0};
}

void bb_label_depressions(const bb_land *land, const bb_drainage *drainage, uint32_t *out) {
    for (uint32_t cell = 0, count = land->count; cell < count; cell++) {
        const uint32_t catchment = drainage->labels[cell] - BB_LABELLED;
        const uint32_t dry = 0u - (land->heights[cell] >= drainage->levels[catchment]);
        out[cell] = drainage->depression_of[catchment] | dry;
    }
}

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
