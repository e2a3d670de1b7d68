/* Evenly spaced props.
 *
 * The ground is cut into cells one spacing wide, in four phases such that no two cells of a phase touch.
 * Each cell throws darts, and keeps the first that is clear of its neighbours of earlier phases. So a
 * cell's prop depends only on cells within three of it, and any area can be worked out by itself. */
#include "base/error.h"
#include "base/hash.h"
#include "terrain/query/ground.h"

#include <math.h>

enum { PHASES = 4, MARGIN = PHASES - 1, BLOCK_CELLS = 24, SIDE = BLOCK_CELLS + 2 * MARGIN, DARTS = 8 };

/* A dart's place in its cell is in units of 1 / CELL_UNITS. */
enum { CELL_UNITS = 0x8000, NO_DART = 0xffff };

typedef struct dart {
    uint16_t x, z;
} dart;

typedef struct scatter {
    bb_scatter_desc desc;
    bb_filter filter;
    uint64_t seed;
    int64_t first[2], cells[2];
    bb_prop *props; /* NULL to count only. */
    uint64_t count;
    /* Places that wait for a query. */
    double x[BB_QUERY_BATCH], z[BB_QUERY_BATCH];
    uint64_t randoms[BB_QUERY_BATCH];
    uint32_t waiting;
} scatter;

static uint64_t cell_bits(const scatter *job, int64_t x, int64_t z) {
    return bb_hash_mix(bb_hash_mix(job->seed + (uint64_t)x * 0x9e3779b97f4a7c15u) + (uint64_t)z);
}

/* The darts around a cell, from its corner. */
typedef struct neighbours {
    int32_t x[9], z[9];
    size_t count;
} neighbours;

/* `cell` has neighbours all round, in rows of SIDE. It and those of later phases are still empty. */
static void list_neighbours(const dart *cell, neighbours *around) {
    size_t count = 0;
    BB_UNROLL for (int32_t k = 0; k < 9; k++) {
        const dart other = cell[(k / 3 - 1) * SIDE + k % 3 - 1];
        around->x[count] = other.x + (k % 3 - 1) * CELL_UNITS;
        around->z[count] = other.z + (k / 3 - 1) * CELL_UNITS;
        count += other.x != NO_DART;
    }
    around->count = count;
}

static bool is_clear(const neighbours *around, dart thrown) {
    int64_t nearest = INT64_MAX;
    for (size_t k = 0; k < around->count; k++) {
        const int64_t x = around->x[k] - thrown.x, z = around->z[k] - thrown.z;
        nearest = BB_MIN(nearest, x * x + z * z);
    }
    return nearest >= (int64_t)CELL_UNITS * CELL_UNITS;
}

static void throw_darts(const scatter *job, int64_t first_x, int64_t first_z, uint32_t width, uint32_t height,
                        dart darts[SIDE][SIDE]) {
    memset(darts, 0xff, height * sizeof *darts);
    for (uint32_t phase = 0; phase < PHASES; phase++)
        for (uint32_t j = phase + (((uint64_t)first_z + phase + phase / 2) & 1); j < height - phase; j += 2)
            for (uint32_t i = phase + (((uint64_t)first_x + phase + phase % 2) & 1); i < width - phase;
                 i += 2) {
                uint64_t bits = cell_bits(job, first_x + i, first_z + j);
                neighbours around;
                around.count = 0;
                if (phase > 0) list_neighbours(&darts[j][i], &around);
                for (int k = 0; k < DARTS && darts[j][i].x == NO_DART; k++) {
                    bits = bits * 0xd1342543de82ef95u + 1;
                    const dart thrown = {(uint16_t)(bits >> 49), (uint16_t)(bits >> 34 & (CELL_UNITS - 1))};
                    if (is_clear(&around, thrown)) darts[j][i] = thrown;
                }
            }
}

static BB_NOINLINE bb_result flush_places(scatter *job, bb_error *error) {
    bb_ground grounds[BB_QUERY_BATCH];
    BB_TRY(bb_query_places(job->filter.state, job->x, job->z, job->waiting, grounds, error));
    for (uint32_t i = 0; i < job->waiting; i++) {
        if (!bb_passes_filter(&job->filter, &grounds[i])) continue;
        if (job->props) job->props[job->count] = (bb_prop){job->x[i], job->z[i], job->randoms[i], grounds[i]};
        job->count++;
    }
    job->waiting = 0;
    return BB_OK;
}

static bb_result offer_place(scatter *job, int64_t cell_x, int64_t cell_z, dart thrown, bb_error *error) {
    const bb_area *area = &job->desc.area;
    const double x = ((double)cell_x + (double)thrown.x / CELL_UNITS) * job->desc.spacing;
    const double z = ((double)cell_z + (double)thrown.z / CELL_UNITS) * job->desc.spacing;
    const uint64_t bits = cell_bits(job, cell_x, cell_z);
    if (x < area->min_x || x >= area->max_x || z < area->min_z || z >= area->max_z ||
        (float)(bits >> 40) * 0x1p-24f >= job->desc.density)
        return BB_OK;
    job->x[job->waiting] = x;
    job->z[job->waiting] = z;
    job->randoms[job->waiting++] = bb_hash_mix(bits);
    return job->waiting == BB_QUERY_BATCH ? flush_places(job, error) : BB_OK;
}

static bb_result list_props(scatter *job, bb_prop *props, bb_error *error) {
    job->props = props;
    job->count = 0;
    for (int64_t row = 0; row < job->cells[1]; row += BLOCK_CELLS)
        for (int64_t column = 0; column < job->cells[0]; column += BLOCK_CELLS) {
            const uint32_t width = (uint32_t)BB_MIN(job->cells[0] - column, BLOCK_CELLS),
                           height = (uint32_t)BB_MIN(job->cells[1] - row, BLOCK_CELLS);
            const int64_t first_x = job->first[0] + column - MARGIN, first_z = job->first[1] + row - MARGIN;
            dart darts[SIDE][SIDE];
            throw_darts(job, first_x, first_z, width + 2 * MARGIN, height + 2 * MARGIN, darts);
            for (uint32_t j = MARGIN; j < height + MARGIN; j++)
                for (uint32_t i = MARGIN; i < width + MARGIN; i++)
                    if (darts[j][i].x != NO_DART)
                        BB_TRY(offer_place(job, first_x + i, first_z + j, darts[j][i], error));
        }
    return flush_places(job, error);
}

static bb_result plan_scatter(const bb_state *state, scatter *job, bb_error *error) {
    bb_scatter_desc *desc = &job->desc;
    BB_TRY(BB_CHECK_RESERVED(desc, "desc", error));
    BB_TRY(bb_check_zero(&desc->reserved_pointer, sizeof(void *), "desc", error));
    if (desc->spacing == 0.0) desc->spacing = 1.0;
    if (desc->density == 0.0f) desc->density = 1.0f;
    BB_TRY(bb_check_area(&desc->area, error));
    BB_TRY(bb_check_range("spacing", desc->spacing, 0.01, 1e6, error));
    BB_TRY(bb_check_range("density", desc->density, 1e-7, 1, error));
    BB_TRY(bb_check_filter(state, &desc->filter, &job->filter, error));
    job->seed = bb_hash_combine(~state->seed, bb_hash_text(desc->name ? desc->name : ""));
    const double low[2] = {desc->area.min_x, desc->area.min_z},
                 high[2] = {desc->area.max_x, desc->area.max_z};
    for (size_t axis = 0; axis < 2; axis++) {
        /* A little more, for rounding in the division. */
        job->first[axis] = (int64_t)floor(low[axis] / desc->spacing - 1e-3);
        job->cells[axis] = (int64_t)floor(high[axis] / desc->spacing + 1e-3) - job->first[axis] + 1;
    }
    const double cells = (double)job->cells[0] * (double)job->cells[1];
    if (cells <= BB_MAX_SCATTER_CELLS) return BB_OK;
    return BB_FAIL(error, BB_ERROR_LIMIT, "area covers %.0f squares of one spacing, must be at most %d",
                   cells, BB_MAX_SCATTER_CELLS);
}

bb_result bb_scatter(const bb_context *context, const bb_scatter_desc *desc, bb_prop *props,
                     uint64_t capacity, uint64_t *count, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(desc, error);
    BB_REQUIRE(count, error);
    scatter job = {.desc = *desc};
    BB_TRY(plan_scatter(context->state, &job, error));
    job.count = (uint64_t)(job.cells[0] * job.cells[1]);
    /* Whatever could fail halfway is found by a run that writes nothing. */
    if (props && (capacity < job.count || bb_has_callback(context->state))) {
        BB_TRY(list_props(&job, NULL, error));
        BB_TRY(bb_check_capacity("capacity", capacity, job.count, error));
    }
    if (props) BB_TRY(list_props(&job, props, error));
    *count = job.count;
    return BB_OK;
}
