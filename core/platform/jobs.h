// The threads behind tn_parallel. They start at the first call that can use them.
#pragma once

#include <pthread.h>
#include <tenon/host.h>

enum { MAX_THREADS = 64 };

typedef struct job_pool job_pool;

uint32_t processor_count(void); // That this process may use, up to MAX_THREADS.

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

job_pool *job_pool_create(uint32_t threads); // Counting the caller's.
void job_pool_destroy(job_pool *pool);
void job_pool_run(job_pool *pool, tn_job *job, void *context, uint32_t count);
