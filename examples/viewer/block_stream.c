#include "block_stream.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A stack shows at most this many chunks, counted from its top. */
enum { GRID = 2 * BLOCK_REACH + 2, STACK_HEIGHT = 32, BATCH_STACKS = 32 };

/* The chunks at one x and z. It has the slot of that place, modulo GRID. */
typedef struct stack {
    int64_t x, z;
    uint64_t quads, faces;
    uint32_t chunk_count;
    bool is_current;
} stack;

typedef struct stack_job {
    stack built;
    bb_gl_block_mesh meshes[STACK_HEIGHT];
    uint8_t tints[BLOCK_SIDE * BLOCK_SIDE][4];
} stack_job;

static struct {
    stack slots[GRID * GRID];
    uint32_t waiting;
    /* While the workers have a batch. */
    stack_job jobs[BATCH_STACKS];
    batch work;
    bb_context *clone;
    block_world world;
    uint32_t mesher;
} stream;

static stack *slot_of(int64_t x, int64_t z) {
    return &stream.slots[(uint64_t)z % GRID * GRID + (uint64_t)x % GRID];
}

static uint64_t key_of(const stack *slot, uint32_t chunk) {
    return CHUNK_KEY(KEYS_BLOCKS, (uint64_t)(slot - stream.slots) * STACK_HEIGHT + chunk);
}

/* Starts from a guess at the size, and takes the mesher's word if that is too small. */
static bb_result mesh_chunk(block_chunk *chunk, bb_gl_block_mesh *mesh, bb_error *error) {
    const bb_block_array blocks = block_chunk_array(chunk);
    *mesh = (bb_gl_block_mesh){.size = {BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE}};
    for (size_t axis = 0; axis < 3; axis++) mesh->first[axis] = chunk->place[axis] * BLOCK_SIDE;
    BB_TRY(bb_bound_block_mesh(stream.clone, &blocks, &mesh->counts, error));
    bb_block_mesh_buffers out = {.scratch = malloc(mesh->counts.scratch_bytes),
                                 .scratch_bytes = mesh->counts.scratch_bytes,
                                 .mesher = stream.mesher,
                                 .flags = BB_MESH_OCCLUSION};
    bb_result result = BB_ERROR_TOO_SMALL;
    for (mesh->counts.quad_count = 12000; result == BB_ERROR_TOO_SMALL;) {
        free(out.quads);
        out.quad_capacity = mesh->counts.quad_count;
        mesh->quads = out.quads = malloc(out.quad_capacity * sizeof(bb_quad));
        result = out.quads && out.scratch
                     ? bb_build_block_mesh(stream.clone, &blocks, &out, &mesh->counts, error)
                     : BB_OUT_OF_MEMORY(error);
    }
    free(out.scratch);
    return result;
}

static bb_result build_chunks(stack_job *job, block_chunk *chunk, bb_error *error) {
    stack *built = &job->built;
    memcpy(chunk->place, (int64_t[]){built->x, 0, built->z}, sizeof chunk->place);
    BB_TRY(fill_block_chunk(&stream.world, chunk, error));
    memcpy(job->tints, chunk->tints, sizeof job->tints);
    for (int64_t y = chunk->highest; y >= chunk->lowest && built->chunk_count < STACK_HEIGHT; y--) {
        if (chunk->place[1] != y) {
            chunk->place[1] = y;
            BB_TRY(fill_block_chunk(&stream.world, chunk, error));
        }
        bb_gl_block_mesh *mesh = &job->meshes[built->chunk_count++];
        BB_TRY(mesh_chunk(chunk, mesh, error));
        mesh->tints = job->tints;
        built->quads += mesh->counts.quad_count;
        const bb_quad *quads = mesh->quads;
        for (size_t i = 0; i < mesh->counts.quad_count; i++)
            built->faces += BB_QUAD_WIDTH(quads[i]) * BB_QUAD_HEIGHT(quads[i]);
    }
    return BB_OK;
}

static bb_result build_stack(void *jobs, uint32_t index, bb_error *error) {
    block_chunk *chunk = malloc(sizeof *chunk);
    const bb_result result =
        chunk ? build_chunks((stack_job *)jobs + index, chunk, error) : BB_OUT_OF_MEMORY(error);
    free(chunk);
    return result;
}

static bb_result drop_chunks(viewer *app, stack *slot, uint32_t kept, bb_error *error) {
    while (slot->chunk_count > kept)
        BB_TRY(bb_gl_remove_chunk(app->renderer, key_of(slot, --slot->chunk_count), error));
    return BB_OK;
}

static bb_result show_stack(viewer *app, const stack_job *job, bb_error *error) {
    stack *slot = slot_of(job->built.x, job->built.z);
    BB_TRY(drop_chunks(app, slot, job->built.chunk_count, error));
    for (uint32_t i = 0; i < job->built.chunk_count; i++) {
        BB_TRY(bb_gl_upload_blocks(app->renderer, key_of(slot, i), &job->meshes[i], error));
        slot->chunk_count = BB_MAX(slot->chunk_count, i + 1);
    }
    slot->quads = job->built.quads;
    slot->faces = job->built.faces;
    return BB_OK;
}

static bb_result finish_batch(viewer *app, bool shows, bb_error *error) {
    if (!stream.clone) return BB_OK;
    bb_result result = workers_finish(app->workers, &stream.work, error);
    for (const stack_job *job = stream.jobs; job < stream.jobs + stream.work.count; job++) {
        if (result == BB_OK && shows) result = show_stack(app, job, error);
        for (uint32_t i = 0; i < job->built.chunk_count; i++) free((void *)job->meshes[i].quads);
    }
    bb_context_destroy(stream.clone);
    stream.clone = NULL;
    free(stream.world.edits);
    return result;
}

static double distance_to(const viewer *app, const stack *slot) {
    return hypot(((double)slot->x + 0.5) * BLOCK_SIDE - app->camera.target[0],
                 ((double)slot->z + 0.5) * BLOCK_SIDE - app->camera.target[2]);
}

/* Gives each slot its place near the camera, and empties those that have moved or lie too far out. */
static bb_result move_slots(viewer *app, double radius, bb_error *error) {
    const int64_t left = chunk_place_of(llround(app->camera.target[0])) - BLOCK_REACH;
    const int64_t top = chunk_place_of(llround(app->camera.target[2])) - BLOCK_REACH;
    stream.waiting = 0;
    for (int64_t i = 0; i < GRID * GRID; i++) {
        const stack empty = {.x = left + i % GRID, .z = top + i / GRID};
        stack *slot = slot_of(empty.x, empty.z);
        const double distance = distance_to(app, &empty);
        if (slot->x != empty.x || slot->z != empty.z ||
            distance > radius + (slot->is_current ? BLOCK_SIDE : 0)) {
            BB_TRY(drop_chunks(app, slot, 0, error));
            *slot = empty;
        }
        stream.waiting += !slot->is_current && distance <= radius;
    }
    return BB_OK;
}

static stack *nearest_stale_slot(const viewer *app) {
    stack *nearest = NULL;
    for (stack *slot = stream.slots; slot < stream.slots + GRID * GRID; slot++)
        if (!slot->is_current && (!nearest || distance_to(app, slot) < distance_to(app, nearest)))
            nearest = slot;
    return nearest;
}

static bb_result start_batch(viewer *app, const block_world *world, uint32_t mesher, bb_error *error) {
    block_edit *edits = malloc((world->edit_count + 1) * sizeof *edits);
    if (!edits) return BB_OUT_OF_MEMORY(error);
    if (world->edit_count) memcpy(edits, world->edits, world->edit_count * sizeof *edits);
    const bb_result result = bb_context_clone(world->context, &stream.clone, error);
    if (result != BB_OK) free(edits);
    BB_TRY(result);
    stream.world = (block_world){stream.clone, world->caves, edits, world->edit_count};
    stream.mesher = mesher;
    stream.work =
        (batch){.run = build_stack, .data = stream.jobs, .count = BB_MIN(stream.waiting, BATCH_STACKS)};
    for (uint32_t i = 0; i < stream.work.count; i++) {
        stack *slot = nearest_stale_slot(app);
        slot->is_current = true;
        stream.jobs[i].built = (stack){.x = slot->x, .z = slot->z};
    }
    workers_start(app->workers, &stream.work);
    return BB_OK;
}

bb_result block_stream_update(viewer *app, const block_world *world, uint32_t mesher, double radius,
                              bb_error *error) {
    do {
        if (stream.clone && !app->must_settle && !workers_are_done(app->workers, &stream.work)) return BB_OK;
        BB_TRY(finish_batch(app, true, error));
        BB_TRY(move_slots(app, radius, error));
        if (stream.waiting > 0) BB_TRY(start_batch(app, world, mesher, error));
    } while (app->must_settle && stream.waiting > 0);
    return BB_OK;
}

void block_stream_invalidate(const int64_t at[3]) {
    for (size_t i = 0; !at && i < GRID * GRID; i++) stream.slots[i].is_current = false;
    for (int corner = 0; at && corner < 4; corner++)
        slot_of(chunk_place_of(at[0] + corner % 2 * 2 - 1), chunk_place_of(at[2] + corner / 2 * 2 - 1))
            ->is_current = false;
}

block_totals block_stream_totals(void) {
    block_totals totals = {.waiting = stream.waiting};
    for (size_t i = 0; i < GRID * GRID; i++) {
        totals.quads += stream.slots[i].quads;
        totals.faces += stream.slots[i].faces;
    }
    return totals;
}

void block_stream_stop(viewer *app) { finish_batch(app, false, NULL); }
