#include "workers.h"

#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_THREADS = 16 };

struct workers {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t threads[MOST_THREADS];
    long thread_count;
    batch *queue; /* Batches with jobs that have not started. The newest goes first. */
    bool is_stopping;
};

static void *work(void *argument) {
    workers *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (pool->queue || !pool->is_stopping) {
        batch *jobs = pool->queue;
        if (!jobs) {
            pthread_cond_wait(&pool->changed, &pool->lock);
            continue;
        }
        const uint32_t job = jobs->started++;
        if (jobs->started == jobs->count) pool->queue = jobs->next;
        pthread_mutex_unlock(&pool->lock);
        bb_error error;
        const bb_result result = jobs->run(jobs->data, job, &error);
        pthread_mutex_lock(&pool->lock);
        if (result != BB_OK) jobs->error = error;
        if (++jobs->finished == jobs->count) pthread_cond_broadcast(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

bb_result workers_create(workers **pool, bb_error *error) {
    workers *made = calloc(1, sizeof *made);
    if (!made) return BB_OUT_OF_MEMORY(error);
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->changed, NULL);
    const long cores = sysconf(_SC_NPROCESSORS_ONLN), wanted = BB_MIN(BB_MAX(cores, 1), MOST_THREADS);
    while (made->thread_count < wanted &&
           pthread_create(&made->threads[made->thread_count], NULL, work, made) == 0)
        made->thread_count++;
    *pool = made;
    return made->thread_count > 0 ? BB_OK : BB_FAIL(error, BB_ERROR_LIMIT, "cannot start a worker thread");
}

void workers_destroy(workers *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->is_stopping = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (long i = 0; i < pool->thread_count; i++) pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void workers_start(workers *pool, batch *jobs) {
    *jobs = (batch){.run = jobs->run, .data = jobs->data, .count = jobs->count};
    if (jobs->count == 0) return;
    pthread_mutex_lock(&pool->lock);
    jobs->next = pool->queue;
    pool->queue = jobs;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

bool workers_are_done(workers *pool, const batch *jobs) {
    pthread_mutex_lock(&pool->lock);
    const bool is_done = jobs->finished == jobs->count;
    pthread_mutex_unlock(&pool->lock);
    return is_done;
}

bb_result workers_finish(workers *pool, const batch *jobs, bb_error *error) {
    pthread_mutex_lock(&pool->lock);
    while (jobs->finished < jobs->count) pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    if (error && jobs->error.code != BB_OK) *error = jobs->error;
    return jobs->error.code;
}
