/* A thread for each core, running batches of numbered jobs. */
#ifndef VIEWER_WORKERS_H
#define VIEWER_WORKERS_H

#include <biomeblend/base.h>
#include <stdbool.h>

typedef struct workers workers;

/* It stays where it is until it is done. Set the first three members. */
typedef struct batch {
    bb_result (*run)(void *data, uint32_t job, bb_error *error);
    void *data;
    uint32_t count;
    uint32_t started, finished;
    bb_error error; /* Of a job that failed; its code is BB_OK if none did. */
    struct batch *next;
} batch;

bb_result workers_create(workers **pool, bb_error *error);

/* Finishes every batch first. Accepts NULL. */
void workers_destroy(workers *pool);

void workers_start(workers *pool, batch *jobs);

bool workers_are_done(workers *pool, const batch *jobs);

/* Waits for the batch, and gives its error. */
bb_result workers_finish(workers *pool, const batch *jobs, bb_error *error);

#endif
