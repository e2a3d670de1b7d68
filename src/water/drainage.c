/* Joins the catchments into a tree, and reads the depressions from it. */
#include "water/drainage.h"

#include "base/simd/bit_scan.h"
#include "water/sort.h"

#include <float.h>

/* A pass's site is its higher cell times 8, plus the direction of the lower one. */
typedef struct tree_pass {
    float height;
    uint32_t site;
    uint32_t high, low; /* The catchments of the two cells. */
} tree_pass;

typedef struct tree_node {
    uint32_t degree;
    uint32_t passes; /* The indices of its passes, combined by exclusive or: a leaf's is its only one. */
} tree_node;

typedef struct flood {
    BB_LIST(bb_sort_item) sites; /* Of every pass, by height. */
    tree_pass *passes;           /* Those that join the tree. */
    uint32_t *sets;              /* The disjoint sets, then the catchments from the leaves to the root. */
    tree_node *nodes;
} flood;

/* The probes of eight cells inside a flat, which point at the neighbours that come before them. */
#define FLAT_PROBES 0xf0f0f0f0f0f0f0f0u

/* Whether eight inner cells, and the neighbours that come before them, are all in one catchment. */
static bool is_one_catchment(const uint32_t *labels, size_t pitch) {
    const uint32_t *above = labels - pitch, label = labels[-1];
    uint32_t differences = (above[-1] ^ label) | (above[8] ^ label);
    for (size_t i = 0; i < 8; i++) differences |= (labels[i] ^ label) | (above[i] ^ label);
    return differences == 0;
}

static bb_result find_passes(const bb_task *task, const bb_land *land, const bb_drainage *drainage,
                             flood *work) {
    const uint32_t *labels = drainage->labels;
    work->sites.capacity = (size_t)drainage->pits.count * 4 + 64;
    work->sites.items = bb_allocate(&task->allocator, work->sites.capacity, sizeof *work->sites.items);
    if (!work->sites.items) return BB_OUT_OF_MEMORY(task->error);
    for (uint32_t first = 0; first < land->count; first += 8) {
        uint64_t probes;
        memcpy(&probes, drainage->scratch + first, sizeof probes);
        if (!probes || (probes == FLAT_PROBES && is_one_catchment(labels + first, land->count_x))) continue;
        BB_RESERVE(task, work->sites, 64);
        bb_sort_item *next = work->sites.items + work->sites.count;
        for (; probes; probes &= probes - 1) {
            const uint32_t site = first * 8 + trailing_zeros(probes), cell = site / 8;
            *next = (bb_sort_item){bb_sort_key(land->heights[cell]), site};
            next += labels[cell] != labels[cell + land->offsets[site % 8]];
        }
        work->sites.count = (uint32_t)(next - work->sites.items);
    }
    return BB_OK;
}

static uint32_t find_set(uint32_t *sets, uint32_t member) {
    while (sets[member] != member) member = sets[member] = sets[sets[member]];
    return member;
}

static tree_pass pass_at(const bb_land *land, const uint32_t *labels, bb_sort_item site) {
    const uint32_t cell = site.value / 8;
    return (tree_pass){bb_sorted_float(site.key), site.value, labels[cell] - BB_LABELLED,
                       labels[cell + land->offsets[site.value % 8]] - BB_LABELLED};
}

/* Keeps the lowest passes that connect everything. They lie all over the grid, so their labels are fetched a
 * batch at a time. */
static void join_catchments(const bb_land *land, const bb_drainage *drainage, flood *work) {
    enum { BATCH = 256 };
    for (uint32_t i = 0; i < drainage->pits.count; i++) work->sets[i] = i;
    for (uint32_t first = 0, kept = 0; first < work->sites.count; first += BATCH) {
        const uint32_t count = BB_MIN(work->sites.count - first, BATCH);
        tree_pass batch[BATCH];
        for (uint32_t i = 0; i < count; i++)
            batch[i] = pass_at(land, drainage->labels, work->sites.items[first + i]);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t a = find_set(work->sets, batch[i].high), b = find_set(work->sets, batch[i].low);
            work->sets[BB_MAX(a, b)] = BB_MIN(a, b);
            work->passes[kept] = batch[i];
            kept += a != b;
        }
    }
}

static void link_nodes(flood *work, uint32_t count) {
    memset(work->nodes, 0, count * sizeof *work->nodes);
    for (uint32_t i = 0; i + 1 < count; i++) {
        tree_node *high = &work->nodes[work->passes[i].high], *low = &work->nodes[work->passes[i].low];
        high->degree++, high->passes ^= i;
        low->degree++, low->passes ^= i;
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
        const uint32_t pass = work->nodes[order[i]].passes;
        const uint32_t parent = work->passes[pass].high ^ work->passes[pass].low ^ order[i];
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
static uint32_t exit_of(const bb_land *land, uint32_t catchment, const tree_pass *pass) {
    const uint32_t site = pass->site;
    return site / 8 + (pass->high == catchment ? 0 : land->offsets[site % 8]);
}

/* The parent is done. A catchment whose pass lies under its parent's water shares that depression. */
static void flood_catchment(const bb_land *land, bb_drainage *drainage, uint32_t catchment,
                            const tree_pass *pass) {
    const uint32_t parent = pass->high ^ pass->low ^ catchment;
    const float height = pass->height;
    const bool is_new = height >= drainage->levels[parent];
    drainage->levels[catchment] = is_new ? height : drainage->levels[parent];
    drainage->depression_of[catchment] =
        is_new ? drainage->depressions.count : drainage->depression_of[parent];
    if (!is_new) return;
    const bb_depression depression = {height, pass->site / 8, drainage->pits.items[catchment],
                                      exit_of(land, catchment, pass), drainage->depression_of[parent]};
    drainage->depressions.items[drainage->depressions.count++] = depression;
}

/* In the order of the pits, which walks the grid from top to bottom where the tree's would jump about. */
static void open_catchments(const bb_land *land, bb_drainage *drainage, const flood *work) {
    for (uint32_t catchment = 1; catchment < drainage->pits.count; catchment++) {
        const tree_pass *pass = &work->passes[work->nodes[catchment].passes];
        const uint32_t across = pass->site % 8, pit = drainage->pits.items[catchment];
        open_catchment(land, drainage->directions, exit_of(land, catchment, pass),
                       pass->high == catchment ? (uint8_t)across : bb_opposite(across));
        uint32_t *lowest = &drainage->depressions.items[drainage->depression_of[catchment]].lowest_cell;
        *lowest = land->heights[pit] < land->heights[*lowest] ? pit : *lowest;
    }
}

/* Each array goes as soon as it is done with, since ground that is all pits makes them large. */
static bb_result build_tree(const bb_task *task, const bb_land *land, const bb_drainage *drainage,
                            flood *work) {
    const bb_allocator *allocator = &task->allocator;
    const uint32_t count = drainage->pits.count;
    BB_TRY(find_passes(task, land, drainage, work));
    BB_TRY(bb_report(task, 0.7f));
    BB_TRY(bb_sort(task, work->sites.items, work->sites.count));
    work->sets = bb_allocate(allocator, count, sizeof *work->sets);
    work->passes = bb_allocate(allocator, count, sizeof *work->passes);
    if (!work->sets || !work->passes) return BB_OUT_OF_MEMORY(task->error);
    join_catchments(land, drainage, work);
    bb_release(allocator, work->sites.items);
    work->sites.items = NULL;
    work->nodes = bb_allocate(allocator, count, sizeof *work->nodes);
    if (!work->nodes) return BB_OUT_OF_MEMORY(task->error);
    link_nodes(work, count);
    orient_tree(work, count);
    return bb_report(task, 0.9f);
}

static bb_result flood_catchments(const bb_task *task, const bb_land *land, bb_drainage *drainage,
                                  flood *work) {
    const uint32_t count = drainage->pits.count;
    BB_TRY(build_tree(task, land, drainage, work));
    drainage->levels = bb_allocate(&task->allocator, count, sizeof *drainage->levels);
    drainage->depression_of = bb_allocate(&task->allocator, count, sizeof *drainage->depression_of);
    if (!drainage->levels || !drainage->depression_of) return BB_OUT_OF_MEMORY(task->error);
    BB_RESERVE(task, drainage->depressions, count);
    drainage->levels[0] = -FLT_MAX;
    drainage->depression_of[0] = BB_WATER_NONE;
    for (uint32_t i = count - 1; i-- > 0;) {
        const uint32_t catchment = work->sets[i];
        flood_catchment(land, drainage, catchment, &work->passes[work->nodes[catchment].passes]);
    }
    if (!drainage->is_for_levels) open_catchments(land, drainage, work);
    return bb_report(task, 1.0f);
}

void bb_drop_catchments(const bb_allocator *allocator, bb_drainage *drainage) {
    bb_release(allocator, drainage->pits.items);
    bb_release(allocator, drainage->levels);
    bb_release(allocator, drainage->depression_of);
    *drainage = (bb_drainage){drainage->bytes,
                              drainage->directions,
                              drainage->scratch,
                              drainage->labels,
                              .depressions = drainage->depressions,
                              .is_for_levels = drainage->is_for_levels};
}

static void drop_results(const bb_allocator *allocator, bb_drainage *drainage) {
    bb_drop_catchments(allocator, drainage);
    bb_release(allocator, drainage->depressions.items);
    memset(&drainage->depressions, 0, sizeof drainage->depressions);
}

bb_result bb_drain(const bb_task *task, const bb_land *land, const bb_outlets *outlets,
                   bb_drainage *drainage) {
    BB_TRY(bb_report(task, 0.0f));
    drop_results(&task->allocator, drainage);
    const bb_task first_half = bb_task_part(task, 0.0f, 0.5f);
    BB_TRY(bb_find_catchments(&first_half, land, outlets, drainage));
    BB_TRY(bb_report(task, 0.5f));
    flood work = {0};
    const bb_result result = flood_catchments(task, land, drainage, &work);
    void *const parts[] = {work.sites.items, work.passes, work.sets, work.nodes};
    for (size_t i = 0; i < BB_COUNT_OF(parts); i++) bb_release(&task->allocator, parts[i]);
    return result;
}

void bb_drainage_free(const bb_allocator *allocator, bb_drainage *drainage) {
    bb_release(allocator, drainage->bytes);
    bb_release(allocator, drainage->labels);
    drop_results(allocator, drainage);
    *drainage = (bb_drainage){0};
}

void bb_label_depressions(const bb_land *land, const bb_drainage *drainage, uint32_t *out) {
    for (uint32_t cell = 0, count = land->count; cell < count; cell++) {
        const uint32_t catchment = drainage->labels[cell] - BB_LABELLED;
        const uint32_t dry = 0u - (land->heights[cell] >= drainage->levels[catchment]);
        out[cell] = drainage->depression_of[catchment] | dry;
    }
}
