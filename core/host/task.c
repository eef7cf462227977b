// The one task that may run beside the game, and the copy of the world that it captures.
#include "host/engine.h"

typedef struct task {
    tn_task *work;
    void *context;
    pthread_t thread;

    // All that a capture reads: a world and names of its own, and the content, which is kept as it is
    // until the task ends. With no content, no snapshot is wanted.
    engine copy;
} task;

static void *run(void *argument) {
    task *t = argument;
    tn_arena arena = {0};
    const tn_value *snapshot = t->copy.content ? world_capture(&t->copy, &arena) : NULL;
    if (snapshot) world_free(&t->copy.world);
    t->work(t->context, snapshot);
    name_table_free(&t->copy.names);
    tn_arena_free(&arena);
    return NULL;
}

static void copy_engine(engine *copy, engine *e) {
    world_gather(e);
    copy->content = e->content;
    world_copy(&copy->world, &e->world);
    copy->names = (name_table){.by_index = e->names.by_index, .bucket_count = e->names.bucket_count};
    copy->names.buckets = copy_block(e->names.buckets, e->names.bucket_count * sizeof(tn_name));
    UNSHARE_ARRAY(copy->names.by_index, e->names.by_index.count);
}

void task_start(engine *e, tn_task *work, void *context, bool with_snapshot) {
    task *t = tn_alloc(sizeof *t);
    t->work = work;
    t->context = context;
    if (with_snapshot) copy_engine(&t->copy, e);
    task_await(e);
    if (thread_start(&t->thread, run, t)) {
        e->task = t;
        return;
    }
    run(t);
    free(t);
}

void task_await(engine *e) {
    if (e->task) pthread_join(e->task->thread, NULL);
    free(e->task);
    e->task = NULL;
}
