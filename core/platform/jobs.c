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

// Linux likes to wake a thread on the waker's processor, where one of the two would only wait its turn.
static bool other_processors(cpu_set_t *others) {
    if (sched_getaffinity(0, sizeof *others, others) != 0) return false;
    CPU_CLR((size_t)sched_getcpu(), others);
    return CPU_COUNT(others) > 0;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); // Signals are for the main thread.
    cpu_set_t others;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (other_processors(&others)) pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    const bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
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

static void keep_workers_apart(job_pool *pool) {
    cpu_set_t others;
    if (sched_getcpu() == pool->main_processor || !other_processors(&others)) return;
    pool->main_processor = sched_getcpu();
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
