// A reload is a transaction. It tries the newest version of every package. Each error is put down to one
// package, which steps back to its last good version or is left out, and the rest are tried again.
#include "host/engine.h"
#include "packages/shelf.h"
#include "platform/files.h"

typedef struct transaction {
    engine *engine;
    source_list order;
    package_list packages; // The trials of `order`.
    problem_list settled;  // Of the versions that have been given up.
    problem_list attempt;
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
    for (source *s = all->sources.items; s < all->sources.items + all->sources.count; s++) {
        s->trial = s->latest;
        s->reason = NULL;
        if (s->trial->fault) give_up(t, s, s->trial->fault);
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

static const tn_problem *first_error_of(const problem_list *problems, const source *s) {
    for (uint32_t i = 0; i < problems->count; i++) {
        const tn_problem *p = &problems->items[i];
        if (p->severity == TN_ERROR && p->place.package == s->trial->manifest.id) return p;
    }
    return NULL;
}

// Steps `s` back, for the errors that lie in the files of `holder`.
static void blame(transaction *t, source *s, const source *holder, const problem_list *problems) {
    const tn_problem *first = first_error_of(problems, holder);
    for (uint32_t i = 0; i < problems->count; i++) {
        if (problems->items[i].place.package == holder->trial->manifest.id)
            problems_copy(&t->settled, &problems->items[i]);
    }
    step_back(t, s, first);
}

// An error in the game's files can be the doing of a mod's patch. Adding the mods one by one tells.
static void blame_for_game(transaction *t) {
    source *game = t->order.items[0];
    problem_list problems = {0};
    uint32_t count = 1;
    for (; count < t->order.count; count++) {
        if (count > 1 && t->packages.items[count - 1]->patched.count == 0) continue;
        catalog_free(catalog_build(t->engine, t->packages.items, count, &problems));
        if (first_error_of(&problems, game)) break;
        problems_clear(&problems);
    }
    blame(t, t->order.items[count - 1], game, count < t->order.count ? &problems : &t->attempt);
    problems_free(&problems);
}

static void assign_blame(transaction *t) {
    if (first_error_of(&t->attempt, t->order.items[0])) {
        blame_for_game(t);
        return;
    }
    // An edit to one mod can break those that build on it, so edits are undone before anything is left out.
    for (uint32_t i = 1; i < t->order.count; i++) {
        source *s = t->order.items[i];
        if (!can_step_back(s) || !first_error_of(&t->attempt, s)) continue;
        blame(t, s, s, &t->attempt);
        return;
    }
    for (uint32_t i = 1; i < t->order.count; i++) {
        source *s = t->order.items[i];
        if (first_error_of(&t->attempt, s)) blame(t, s, s, &t->attempt);
    }
}

static bool has_blame(const transaction *t) {
    for (uint32_t i = 0; problems_have_error(&t->attempt) && i < t->order.count; i++) {
        if (first_error_of(&t->attempt, t->order.items[i])) return true;
    }
    return false;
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
    problems_clear(&t->attempt);
    source *retreating = resolve_order(e, &t->order, &t->attempt);
    if (!retreating && t->order.items[0]->reason) retreating = t->order.items[0];
    if (retreating) {
        problems_copy(&t->settled, &t->attempt.items[t->attempt.count - 1]);
        step_back(t, retreating, &t->attempt.items[t->attempt.count - 1]);
        return NULL;
    }
    t->packages.count = 0;
    for (uint32_t i = 0; i < t->order.count; i++) TN_APPEND(&t->packages, t->order.items[i]->trial);
    if (!e->content && !prepare_first_load(t)) return NULL;

    catalog *built = catalog_build(e, t->packages.items, t->packages.count, &t->attempt);
    if (!has_blame(t)) return built;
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
    e->rebuilding = true;
    begin_trials(&t);
    catalog *next = NULL;
    while (!next && e->shelf.sources.items[0].trial) next = attempt(&t);

    for (uint32_t i = 0; i < t.attempt.count; i++) problems_copy(&t.settled, &t.attempt.items[i]);
    engine_set_content_problems(e, &t.settled);
    if (next) commit(&t, next);
    e->rebuilding = false;
    modules_greet(e);
    problems_free(&t.attempt);
    free(t.order.items);
    free(t.packages.items);
}
