// The life of the save service, and its work in the background.
#include "front.h"

// Runs before each frame's ticks and before each tick, since a run may have many of one and few of the other.
static void tend(void *self, tn_scene scene, double dt) {
    saves *s = self;
    (void)scene;
    recall_kept(s);
    s->kept.rest -= dt;
    if (s->running && !s->running->done) return;
    await_job(s);
    job *j = s->kept.rest <= 0 ? kept_job(s) : NULL;
    if (j) start_job(s, j, false);
    else if (s->waiting.count > 0) request_next_autosave(s);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((saves *)self)->host = host;
    return true;
}

static void find_folder(void *self, const tn_schema *schema, const void *event) {
    saves *s = self;
    (void)schema, (void)event;
    tn_arena arena = {0};
    if (!s->folder) s->folder = tn_duplicate(tn_arena_format(&arena, "%s/saves", s->host->game->user_folder));
    tn_arena_free(&arena);
}

// Other modules may have stopped, so it is too late to capture the game.
static void stop(void *self) {
    saves *s = self;
    await_job(s);
    job *j = kept_job(s);
    if (j) start_job(s, j, false);
    await_job(s);
    while (s->waiting.count > 0) {
        char *name = s->waiting.items[--s->waiting.count];
        tn_log(s->host, TN_WARNING, "the game ended before its latest autosave in \"%s\" had begun", name);
        free(name);
    }
}

static void destroy(void *self) {
    saves *s = self;
    tn_clear(s->host, &kept_field, &s->kept.texts);
    free(s->waiting.items);
    free(s->folder);
}

static const tn_system systems[] = {
    {.name = "save-frame", .phase = TN_PHASE_POLL, .run = tend},
    {.name = "save-tick", .phase = TN_PHASE_INPUT, .run = tend},
    {0},
};

static const tn_need needs[] = {{TN_SAVE_BACKEND_ID, sizeof(tn_save_backend_api), offsetof(saves, writer)},
                                {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "save",
    .doc = "Saves and loads the whole game, and keeps data from run to run.",
    .self_size = sizeof(saves),
    .offers = (const tn_offer[]){{TN_SAVE_ID, &save_api}, {0}},
    .needs = needs,
    .systems = systems,
    .listeners = (const tn_listener[]){{"reloaded", find_folder}, {0}},
    .functions = functions,
    .create = create,
    .stop = stop,
    .destroy = destroy,
};
