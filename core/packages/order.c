// Which packages can run together, and in what order.
#include "host/engine.h"
#include "packages/shelf.h"
#include "packages/version.h"
#include "platform/files.h"

typedef struct resolver {
    engine *engine;
    source *game;
    source_list mods; // By id, with one for each.
    problem_list *problems;
    source *retreating;
} resolver;

static const manifest *manifest_of(const source *s) { return &s->trial->manifest; }

TN_PRINTF(4) static void refuse(resolver *r, source *s, tn_place place, const char *format, ...) {
    if (r->retreating || s->reason) return;
    tn_error error;
    va_list values;
    va_start(values, format);
    tn_set_error(&error, TN_ERROR_MISSING, place, format, values);
    va_end(values);
    problems_add(r->problems, TN_ERROR, &error);
    s->reason = tn_arena_format(&r->engine->shelf.arena, "%s", error.message);
    if (s->good && s->good != s->trial) r->retreating = s;
}

static int compare_id_to_source(const void *id, const void *s) {
    return strcmp(id, manifest_of(*(source *const *)s)->id);
}

// The mod may have been refused.
static source *find(const resolver *r, tn_name id) {
    if (manifest_of(r->game)->id == id) return r->game;
    source *const *found =
        r->mods.count ? bsearch(id, r->mods.items, r->mods.count, sizeof *found, compare_id_to_source) : NULL;
    return found ? *found : NULL;
}

// By id, then the newest first, then as they were found.
static int compare_sources(const void *a, const void *b) {
    const source *first = *(source *const *)a;
    const source *second = *(source *const *)b;
    int order = strcmp(manifest_of(first)->id, manifest_of(second)->id);
    if (order == 0) order = version_compare(manifest_of(second)->version, manifest_of(first)->version);
    return order ? order : (first > second) - (first < second);
}

// A copy whose id was not changed would be passed over in silence, however its author edits it.
static void warn_of_twin(resolver *r, const source *s, const source *used) {
    tn_error error;
    tn_fail_at(&error, TN_ERROR_DATA, tn_member(manifest_of(s)->document, "id")->place,
               "is left out, as %s has the same id; change this one's, or remove one", used->path);
    problems_add(r->problems, TN_WARNING, &error);
}

static void gather(resolver *r) {
    shelf *all = &r->engine->shelf;
    const tn_name game = manifest_of(r->game)->id;
    for (source *s = all->sources.items; s < all->sources.items + all->sources.count; s++) {
        if (!s->trial) continue;
        s->reason = NULL;
        const name_list *games = &manifest_of(s)->games;
        if (s == r->game) continue;
        if (!manifest_is_for(manifest_of(s), game))
            s->reason =
                tn_arena_format(&all->arena, "it is for %s, not for %s", tn_text(games->items[0]), game);
        else if (manifest_of(s)->id == game) s->reason = "it has the same id as the game";
        else TN_APPEND(&r->mods, s);
        if (manifest_of(s)->id == game) warn_of_twin(r, s, r->game);
    }
    if (r->mods.count) qsort(r->mods.items, r->mods.count, sizeof(source *), compare_sources);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < r->mods.count; i++) {
        source *s = r->mods.items[i];
        const source *rival = kept ? r->mods.items[kept - 1] : NULL;
        if (!rival || manifest_of(rival)->id != manifest_of(s)->id) {
            r->mods.items[kept++] = s;
            continue;
        }
        s->reason = tn_arena_format(&all->arena, "version %s, in %s, is used instead",
                                    manifest_of(rival)->version, path_name(rival->path));
        if (version_compare(manifest_of(rival)->version, manifest_of(s)->version) == 0)
            warn_of_twin(r, s, rival);
    }
    r->mods.count = kept;
}

static const char *why_absent(const resolver *r, tn_name id) {
    const shelf *all = &r->engine->shelf;
    for (const source *s = all->sources.items; s < all->sources.items + all->sources.count; s++) {
        if (s->latest->manifest.id == id && s->reason)
            return tn_arena_format(&r->engine->shelf.arena, "left out: %s", s->reason);
    }
    return "not installed";
}

static void check_requirement(resolver *r, source *s, const requirement *wanted) {
    const source *other = find(r, wanted->id);
    const tn_name version = other && !other->reason ? manifest_of(other)->version : NULL;
    const bool in_range = version && range_holds(wanted->range, version);
    if (wanted->relation == CONFLICTS) {
        if (in_range && other != s) refuse(r, s, wanted->place, "conflicts with %s %s", wanted->id, version);
    } else if (!version) {
        if (wanted->relation == DEPENDS)
            refuse(r, s, wanted->place, "needs %s, which is %s", wanted->id, why_absent(r, wanted->id));
    } else if (!in_range && wanted->relation == DEPENDS) {
        refuse(r, s, wanted->place, "needs %s %s, but %s is installed", wanted->id, wanted->range, version);
    } else if (!in_range) {
        tn_error error;
        tn_fail_at(&error, TN_ERROR_DATA, wanted->place, "is meant for %s %s, but %s is installed",
                   wanted->id, wanted->range, version);
        problems_add(r->problems, TN_WARNING, &error);
    }
}

// Returns whether this has refused it.
static bool check(resolver *r, source *s, relation up_to) {
    if (s->reason) return false;
    const manifest *m = manifest_of(s);
    const char *running = r->engine->game.engine_version;
    if (m->engine && !range_holds(m->engine, running)) {
        refuse(r, s, tn_member(m->document, "engine")->place, "needs Tenon %s, but this is %s", m->engine,
               running);
    }
    for (uint32_t i = 0; i < m->requirements.count; i++) {
        if (m->requirements.items[i].relation <= up_to) check_requirement(r, s, &m->requirements.items[i]);
    }
    return s->reason;
}

// One refusal can bring on another, so this goes round until there are none.
static void check_all(resolver *r, relation up_to) {
    for (bool again = true; again;) {
        again = check(r, r->game, up_to);
        for (uint32_t i = 0; i < r->mods.count; i++) again |= check(r, r->mods.items[i], up_to);
    }
}

static bool is_waiting(const source *s) { return s && !s->reason && !s->ordered; }

// The first of its dependencies that has no place yet.
static const requirement *blocker(const resolver *r, const source *s, relation up_to) {
    const manifest *m = manifest_of(s);
    for (uint32_t i = 0; i < m->requirements.count; i++) {
        const requirement *wanted = &m->requirements.items[i];
        if (wanted->relation <= up_to && is_waiting(find(r, wanted->id))) return wanted;
    }
    return NULL;
}

static bool patches_waiting(const resolver *r, const source *s) {
    for (uint32_t i = 0; i < s->trial->patched.count; i++) {
        const source *target = find(r, s->trial->patched.items[i]);
        if (target != s && is_waiting(target)) return true;
    }
    return false;
}

// Optional dependencies and patches only order, so they give way when nothing else can go next.
static source *next_ready(const resolver *r, uint32_t from) {
    source *fallback = NULL;
    for (uint32_t i = from; i < r->mods.count; i++) {
        source *s = r->mods.items[i];
        if (!is_waiting(s) || blocker(r, s, DEPENDS)) continue;
        if (!blocker(r, s, OPTIONAL) && !patches_waiting(r, s)) return s;
        if (!fallback) fallback = s;
    }
    return fallback;
}

// Every mod that is waiting has a blocker, so following them from any one leads into a cycle.
static void refuse_cycle(resolver *r, source *s) {
    for (uint32_t i = 0; i < r->mods.count; i++) s = find(r, blocker(r, s, DEPENDS)->id);
    source *first = s;
    for (source *at = s; (at = find(r, blocker(r, at, DEPENDS)->id)) != s;) {
        if (strcmp(manifest_of(at)->id, manifest_of(first)->id) < 0) first = at;
    }
    const char *chain = manifest_of(first)->id;
    s = first;
    do {
        s = find(r, blocker(r, s, DEPENDS)->id);
        chain = tn_arena_format(&r->engine->shelf.arena, "%.300s -> %s", chain, manifest_of(s)->id);
    } while (s != first);
    refuse(r, first, blocker(r, first, DEPENDS)->place, "its dependencies go round in a circle: %s", chain);
    check_all(r, DEPENDS);
}

source *resolve_order(engine *e, source_list *order, problem_list *problems) {
    resolver r = {.engine = e, .game = &e->shelf.sources.items[0], .problems = problems};
    gather(&r);
    for (uint32_t i = 0; i < r.mods.count; i++) r.mods.items[i]->ordered = false;
    check_all(&r, DEPENDS); // First, so that nothing conflicts with a mod that cannot run anyway.
    check_all(&r, CONFLICTS);

    order->count = 0;
    TN_APPEND(order, r.game);
    r.game->ordered = true;
    for (uint32_t first = 0; first < r.mods.count && !r.retreating;) {
        if (!is_waiting(r.mods.items[first])) {
            first++;
            continue;
        }
        source *next = next_ready(&r, first);
        if (!next) {
            refuse_cycle(&r, r.mods.items[first]);
            continue;
        }
        next->ordered = true;
        TN_APPEND(order, next);
    }
    free(r.mods.items);
    return r.retreating;
}
