// A reload is a transaction. It tries the newest version of every package. Each error is put down to one
// package, which steps back to its last good version or is left out, and the rest are tried again.
#include "host/engine.h"
#include "packages/shelf.h"
#include "platform/files.h"

typedef struct transaction {
    engine *engine;
    source_list order;
    package_list packages;          // The trials of `order`.
    problem_list settled;           // Of the versions that have been given up.
    problem_list refusals, attempt; // Of the order, and of the catalog, that were tried last.
} transaction;

static bool can_step_back(const source *s) { return s->good && s->good != s->trial; }

static void step_back(transaction *t, source *s, const tn_problem *cause) {
    s->trial = can_step_back(s) ? s->good : NULL;
    s->reason = s->trial ? NULL : tn_arena_format(&t->engine->shelf.arena, "%s", cause->line);
}

static void give_up(transaction *t, source *s, const tn_error *cause) {
    problems_add(&t->settled, TN_ERROR, cause);
    step_back(t, s, &t->settled.items[t->settled.count - 1]);
}

static void begin_trials(transaction *t) {
    shelf *all = &t->engine->shelf;
    tn_arena_reset(&all->arena);
    const tn_name game_id =
        t->engine->game.id ? t->engine->game.id : all->sources.items[0].latest->manifest.id;
    for (source *s = all->sources.items; s < all->sources.items + all->sources.count; s++) {
        s->trial = s->latest;
        s->reason = NULL;
        const bool wanted = s == all->sources.items || manifest_is_for(&s->trial->manifest, game_id);
        if (s->trial->fault && wanted) give_up(t, s, s->trial->fault);
    }
    source *game = &all->sources.items[0];
    const manifest *m = game->trial ? &game->trial->manifest : NULL;
    tn_error error;
    if (m && !m->game.start) {
        tn_fail_at(&error, TN_ERROR_DATA, m->document->place,
                   "a game needs \"game\": {\"start\": \"scenes/...\"}; run a mod by putting it in mods/");
        give_up(t, game, &error);
    } else if (m && game->good && m->id != game->good->manifest.id) {
        tn_fail_at(&error, TN_ERROR_STATE, m->document->place,
                   "a running game cannot change its id; start it again");
        give_up(t, game, &error);
    }
}

// Where in the load order the package is in whose files a problem lies. The game answers for the rest.
static uint32_t holder_of(const transaction *t, const tn_problem *problem) {
    for (uint32_t i = 1; i < t->packages.count; i++) {
        if (t->packages.items[i]->manifest.id == problem->place.package) return i;
    }
    return 0;
}

// Those of the attempt's errors that are still there when only the first packages' patches apply.
static problem_list errors_with_patches_of(const transaction *t, uint32_t patching) {
    uint32_t last_patcher = t->packages.count;
    while (last_patcher > 0 && !t->packages.items[last_patcher - 1]->patched.count) last_patcher--;
    problem_list found = {0};
    problem_list errors = {0};
    if (patching < last_patcher) catalog_free(catalog_build(t->engine, &t->packages, patching, &found));
    for (const tn_problem *p = t->attempt.items; p < t->attempt.items + t->attempt.count; p++) {
        const bool stays = patching >= last_patcher || problems_find(&found, p->line);
        if (stays && p->severity == TN_ERROR) problems_copy(&errors, p);
    }
    problems_free(&found);
    return errors;
}

static bool is_on_trial(const transaction *t, uint32_t index) {
    return t->order.items[index]->trial == t->packages.items[index];
}

// An edit to one package can break those that build on it, so edits are undone before anything is left out.
static void blame_holders(transaction *t, const problem_list *errors) {
    uint32_t only = UINT32_MAX;
    for (uint32_t i = 0; i < errors->count; i++) {
        const uint32_t holder = holder_of(t, &errors->items[i]);
        if (holder < only && (holder == 0 || can_step_back(t->order.items[holder]))) only = holder;
    }
    for (uint32_t i = 0; i < errors->count; i++) {
        const uint32_t holder = holder_of(t, &errors->items[i]);
        if ((only == UINT32_MAX || holder == only) && is_on_trial(t, holder))
            step_back(t, t->order.items[holder], &errors->items[i]);
    }
    for (const tn_problem *p = t->attempt.items; p < t->attempt.items + t->attempt.count; p++) {
        if (!is_on_trial(t, holder_of(t, p))) problems_copy(&t->settled, p);
    }
}

// Finds the first package whose patches bring on an error. Of it and the package that holds the error, the
// one that has just changed must give way, or else the one that loads later.
static void blame_patcher(transaction *t) {
    uint32_t sound = 0;
    for (uint32_t broken = t->packages.count; sound + 1 < broken;) {
        const uint32_t middle = (sound + broken) / 2;
        problem_list errors = errors_with_patches_of(t, middle);
        *(errors.count ? &broken : &sound) = middle;
        problems_free(&errors);
    }
    problem_list errors = errors_with_patches_of(t, sound + 1);
    const uint32_t holder = holder_of(t, &errors.items[0]);
    source *patcher = t->order.items[sound];
    source *other = t->order.items[holder];
    const bool patcher_is_new = patcher->good != patcher->trial;
    const bool other_is_new = other->good != other->trial;
    const bool spare_other =
        holder == 0 || (patcher_is_new == other_is_new ? sound > holder : patcher_is_new);
    for (uint32_t i = 0; i < errors.count; i++) {
        const tn_problem *p = &errors.items[i];
        const bool is_elsewhere = holder_of(t, p) != sound;
        tn_error error;
        tn_fail_at(&error, TN_ERROR_DATA, p->place, "%s%s%s", p->message,
                   is_elsewhere ? ", with the patches of " : "",
                   is_elsewhere ? t->packages.items[sound]->manifest.id : "");
        if (i == 0) give_up(t, spare_other ? patcher : other, &error);
        else problems_add(&t->settled, TN_ERROR, &error);
    }
    problems_free(&errors);
}

static void assign_blame(transaction *t) {
    problem_list unpatched = errors_with_patches_of(t, 0);
    if (unpatched.count) blame_holders(t, &unpatched);
    else blame_patcher(t);
    problems_free(&unpatched);
}

static void adopt_settings(engine *e, const manifest *game) {
    e->manifest = game;
    e->game.id = game->id;
    e->game.title = game->name;
    e->game.version = game->version;
    e->game.window_size = game->game.window.size;
    e->game.tick_seconds = 1 / (double)game->game.tick_rate;
}

// The window comes before the content, or its absence would be put down to every file that draws.
static bool prepare_first_load(transaction *t) {
    tn_error error;
    adopt_settings(t->engine, &t->packages.items[0]->manifest); // Modules that load now will ask.
    if (modules_load_windowed(t->engine, &error)) return true;
    give_up(t, t->order.items[0], &error);
    return false;
}

// Returns NULL if some package had to step back.
static catalog *attempt(transaction *t) {
    engine *e = t->engine;
    problems_clear(&t->refusals);
    problems_clear(&t->attempt);
    source *retreating = resolve_order(e, &t->order, &t->refusals);
    if (!retreating && t->order.items[0]->reason) retreating = t->order.items[0];
    if (retreating) {
        const tn_problem *cause = &t->refusals.items[t->refusals.count - 1];
        problems_copy(&t->settled, cause);
        step_back(t, retreating, cause);
        return NULL;
    }
    t->packages.count = 0;
    for (uint32_t i = 0; i < t->order.count; i++) TN_APPEND(&t->packages, t->order.items[i]->trial);
    if (!e->content && !prepare_first_load(t)) return NULL;

    catalog *built = catalog_build(e, &t->packages, t->packages.count, &t->attempt);
    if (!problems_have_error(&t->attempt)) return built;
    catalog_free(built);
    assign_blame(t);
    return NULL;
}

static void list_package(shelf *all, const source *s, name_table *names) {
    const manifest *m = s->trial ? &s->trial->manifest : &s->latest->manifest;
    const tn_name id = m->id ? m->id : name_intern(names, path_name(s->path));
    TN_APPEND(&all->listing, (tn_package){id, m->name ? m->name : id, m->version, s->reason});
}

static void list_packages(const transaction *t) {
    shelf *all = &t->engine->shelf;
    all->listing.count = 0;
    for (uint32_t i = 0; i < t->order.count; i++) list_package(all, t->order.items[i], &t->engine->names);
    for (const source *s = all->sources.items; s < all->sources.items + all->sources.count; s++) {
        if (s->reason) list_package(all, s, &t->engine->names);
    }
}

static void announce(engine *e, const catalog *before, const catalog *after) {
    for (uint32_t i = 0; i < after->packages.count; i++) {
        const package *p = after->packages.items[i];
        if (i < before->packages.count && before->packages.items[i] == p) continue;
        const package *was = catalog_package(before, p->manifest.id);
        if (was != p)
            engine_log(e, TN_NOTICE, "%s %s %s", was ? "Reloaded" : "Added", p->manifest.name,
                       p->manifest.version);
    }
    for (uint32_t i = 0; i < before->packages.count; i++) {
        const manifest *m = &before->packages.items[i]->manifest;
        if (i < after->packages.count && after->packages.items[i]->manifest.id == m->id) continue;
        if (!catalog_package(after, m->id)) engine_log(e, TN_NOTICE, "Removed %s", m->name);
    }
}

static void commit(transaction *t, catalog *next) {
    engine *e = t->engine;
    for (uint32_t i = 0; i < t->order.count; i++) {
        source *s = t->order.items[i];
        package_retain(s->trial);
        package_release(s->good);
        s->good = s->trial;
    }
    list_packages(t);
    catalog *old = e->content;
    adopt_settings(e, &next->packages.items[0]->manifest);
    if (old) announce(e, old, next);
    world_follow(e, next);
    e->rebuilding = false;
    events_deliver(e);
    catalog_free(old); // Only now has every module let go of it.
}

void transaction_run(engine *e) {
    transaction t = {.engine = e};
    task_await(e);
    e->rebuilding = true;
    begin_trials(&t);
    catalog *next = NULL;
    while (!next && e->shelf.sources.items[0].trial) next = attempt(&t);

    for (uint32_t i = 0; i < t.refusals.count; i++) problems_copy(&t.settled, &t.refusals.items[i]);
    for (uint32_t i = 0; i < t.attempt.count; i++) problems_copy(&t.settled, &t.attempt.items[i]);
    engine_set_content_problems(e, &t.settled);
    if (next) commit(&t, next);
    e->rebuilding = false;
    modules_greet(e);
    problems_free(&t.refusals);
    problems_free(&t.attempt);
    free(t.order.items);
    free(t.packages.items);
}
