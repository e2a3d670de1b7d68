#include "cli/jobs.h"

#include <stdbool.h>

typedef struct queue {
    bb_job *job;
    void *data;
    uint32_t next, count;
} queue;

static void drain(queue *jobs) {
    for (;;) {
        cli_lock();
        const uint32_t index = jobs->next;
        if (index < jobs->count) jobs->next++;
        cli_unlock();
        if (index == jobs->count) return;
        jobs->job(jobs->data, index);
    }
}

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE thread;
static SRWLOCK lock = SRWLOCK_INIT;

void cli_lock(void) { AcquireSRWLockExclusive(&lock); }
void cli_unlock(void) { ReleaseSRWLockExclusive(&lock); }

static DWORD WINAPI work(void *jobs) {
    drain(jobs);
    return 0;
}

static bool start_thread(thread *worker, queue *jobs) {
    *worker = CreateThread(NULL, 0, work, jobs, 0, NULL);
    return *worker != NULL;
}

static void join_thread(thread worker) {
    WaitForSingleObject(worker, INFINITE);
    CloseHandle(worker);
}

static long count_cores(void) { return (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS); }

#else
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef pthread_t thread;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void cli_lock(void) { pthread_mutex_lock(&lock); }
void cli_unlock(void) { pthread_mutex_unlock(&lock); }

static void *work(void *jobs) {
    drain(jobs);
    return NULL;
}

static bool start_thread(thread *worker, queue *jobs) {
    return pthread_create(worker, NULL, work, jobs) == 0;
}

static void join_thread(thread worker) { pthread_join(worker, NULL); }

static long count_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

#endif

/* The calling thread works too, so the jobs get done even if no other thread starts. */
void cli_run_jobs(void *unused, bb_job *job, void *data, uint32_t count) {
    (void)unused;
    queue jobs = {job, data, 0, count};
    thread workers[CLI_MAX_THREADS];
    const long cores = count_cores();
    long started = 0;
    while (started + 1 < cores && (uint32_t)started + 1 < count && started + 1 < CLI_MAX_THREADS &&
           start_thread(&workers[started], &jobs))
        started++;
    drain(&jobs);
    while (started > 0) join_thread(workers[--started]);
}
