#include "platform/jobs.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

#include "platform/process.h"

// A frame's calls come in quick succession, and waking a sleeping thread takes about this long.
static const double spin_seconds = 100e-6;

typedef struct worker {
    job_pool *pool;
    pthread_t thread;
    uint32_t number;
} worker;

struct job_pool {
    // Read only by a thread that has claimed a job, and so cannot change under it.
    tn_job *job;
    void *context;
    uint32_t count;

    atomic_uint unclaimed, unfinished;
    atomic_bool closing;
    pthread_mutex_t lock;
    pthread_cond_t wake;

    cpu_set_t processors;
    int main_processor;
    uint32_t wanted, started;
    worker workers[MAX_THREADS];
};

uint32_t processor_count(void) {
    cpu_set_t processors;
    if (sched_getaffinity(0, sizeof processors, &processors) != 0) return 1;
    return CPU_COUNT(&processors) < MAX_THREADS ? (uint32_t)CPU_COUNT(&processors) : MAX_THREADS;
}

static void run_jobs(job_pool *pool, uint32_t thread) {
    for (unsigned left = pool->unclaimed; left > 0;) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
        pool->job(pool->context, pool->count - left, thread);
        pool->unfinished--;
        left = pool->unclaimed;
    }
}

static void *work(void *argument) {
    const worker *self = argument;
    job_pool *pool = self->pool;
    while (!pool->closing) {
        run_jobs(pool, self->number);
        const double deadline = clock_seconds() + spin_seconds;
        while (!pool->unclaimed && clock_seconds() < deadline) continue;
        pthread_mutex_lock(&pool->lock);
        while (!pool->unclaimed && !pool->closing) pthread_cond_wait(&pool->wake, &pool->lock);
        pthread_mutex_unlock(&pool->lock);
    }
    return NULL;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); // Signals are for the main thread.
    const bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void start_workers(job_pool *pool) {
    for (; pool->started < pool->wanted; pool->started++) {
        worker *next = &pool->workers[pool->started];
        *next = (worker){.pool = pool, .number = pool->started + 1};
        if (!thread_start(&next->thread, work, next)) break;
    }
    pool->wanted = pool->started;
}

// Linux likes to wake a thread on the waker's processor, where it would only wait its turn.
static void keep_workers_apart(job_pool *pool) {
    const int processor = sched_getcpu();
    if (processor == pool->main_processor || processor < 0 || CPU_COUNT(&pool->processors) < 2) return;
    pool->main_processor = processor;
    cpu_set_t others = pool->processors;
    CPU_CLR((size_t)processor, &others);
    for (uint32_t i = 0; i < pool->started; i++) {
        pthread_setaffinity_np(pool->workers[i].thread, sizeof others, &others);
    }
}

static void wake_workers(job_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

job_pool *job_pool_create(uint32_t threads) {
    job_pool *pool = tn_alloc(sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    sched_getaffinity(0, sizeof pool->processors, &pool->processors);
    pool->main_processor = -1;
    pool->wanted = threads - 1;
    return pool;
}

void job_pool_destroy(job_pool *pool) {
    if (!pool) return;
    pool->closing = true;
    wake_workers(pool);
    for (uint32_t i = 0; i < pool->started; i++) pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void job_pool_run(job_pool *pool, tn_job *job, void *context, uint32_t count) {
    pool->job = job;
    pool->context = context;
    pool->count = count;
    pool->unfinished = count;
    pool->unclaimed = count;
    if (count > 1 && pool->wanted > 0) {
        if (pool->started < pool->wanted) start_workers(pool);
        keep_workers_apart(pool);
        wake_workers(pool);
    }
    run_jobs(pool, 0);
    while (pool->unfinished) sched_yield();
}
