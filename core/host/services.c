// Slots, which backend fills each, and swapping one for another.
#include "data/json.h"
#include "data/text.h"
#include "host/engine.h"
#include "packages/archive.h"
#include "platform/files.h"

static service_slot *slot_for(engine *e, tn_name id) {
    for (uint32_t i = 0; i < e->modules.slots.count; i++) {
        if (e->modules.slots.items[i]->id == id) return e->modules.slots.items[i];
    }
    service_slot *added = tn_alloc(sizeof *added);
    added->id = id;
    TN_APPEND(&e->modules.slots, added);
    return added;
}

static uint32_t api_size(const void *api) { return *(const uint32_t *)api; }

// A backend takes a slot over only by a swap, which empties it first.
void services_offer(module *m) {
    for (const tn_offer *offer = m->entry.offers; offer && offer->id; offer++) {
        service_slot *slot = slot_for(m->engine, name_intern(&m->engine->names, offer->id));
        if (slot->provider && slot->provider != m) continue;
        slot->provider = m;
        slot->public = (tn_slot){offer->api, m->self, slot->public.epoch + 1};
    }
}

module *services_backend(const engine *e, const char *service, const char *backend, tn_error *error) {
    char known[256] = "";
    for (uint32_t i = 0; i < e->modules.all.count; i++) {
        module *m = e->modules.all.items[i];
        if (!m->listing.service || strcmp(m->listing.service, service) != 0) continue;
        if (strcmp(m->listing.backend, backend) == 0) return m;
        text_list(known, sizeof known, m->listing.backend);
    }
    if (*known)
        tn_fail(error, TN_ERROR_MISSING, "no %s backend \"%s\" is installed; there is %s", service, backend,
                known);
    else tn_fail(error, TN_ERROR_MISSING, "there is no service \"%s\"", service);
    return NULL;
}

static module *flagged_backend(const engine *e, tn_name service, int64_t flag) {
    for (uint32_t i = 0; i < e->modules.all.count; i++) {
        module *m = e->modules.all.items[i];
        if (m->listing.service == service && m->listing.flags & flag) return m;
    }
    return NULL;
}

static tn_name chosen_backend(const engine *e, tn_name service) {
    for (uint32_t i = 0; i < e->modules.choices.count; i++) {
        if (e->modules.choices.items[i].service == service) return e->modules.choices.items[i].backend;
    }
    return NULL;
}

bool services_choose(engine *e, const char *service, const char *backend, tn_error *error) {
    const module *m = services_backend(e, service, backend, error);
    if (!m) return false;
    uint32_t at = 0;
    while (at < e->modules.choices.count && e->modules.choices.items[at].service != m->listing.service) at++;
    if (at == e->modules.choices.count) TN_APPEND(&e->modules.choices, (backend_choice){0});
    e->modules.choices.items[at] = (backend_choice){m->listing.service, m->listing.backend};
    return true;
}

// Whatever is wrong with the file is for the module that writes it to report.
static tn_name players_backend(engine *e, tn_name service) {
    tn_arena arena = {0};
    tn_error unused;
    size_t size;
    char *text = (char *)file_read(tn_text(e->game.settings_file), MAX_FILE_SIZE, &size, &unused);
    const tn_value *settings = text ? json_parse(text, size, (tn_place){0}, &arena, &unused) : NULL;
    const tn_value *name = tn_member(tn_member(settings, "services"), service);
    const module *m =
        tn_is(name, TN_VALUE_STRING) ? services_backend(e, service, name->string, &unused) : NULL;
    tn_arena_free(&arena);
    free(text);
    return m ? m->listing.backend : NULL;
}

static module *preferred_backend(engine *e, module *any, tn_error *error) {
    const tn_name service = any->listing.service;
    module *headless = e->game.headless ? flagged_backend(e, service, TN_MODULE_HEADLESS) : NULL;
    tn_name named = chosen_backend(e, service);
    if (!named && !headless) named = players_backend(e, service);
    if (!named && !headless && e->manifest) named = manifest_backend(e->manifest, service);
    if (named) return services_backend(e, service, named, error);
    module *usual = headless ? headless : flagged_backend(e, service, TN_MODULE_DEFAULT);
    return usual ? usual : any;
}

static bool claims(const module *m, const claim *wanted) {
    for (uint32_t i = 0; m && i < m->listing.claims.count; i++) {
        if (memcmp(&m->listing.claims.items[i], wanted, sizeof *wanted) == 0) return true;
    }
    return false;
}

static bool is_contested(const engine *e, file_claim wanted) {
    for (uint32_t i = 0; i < e->modules.all.count; i++) {
        const module *m = e->modules.all.items[i];
        if (m != wanted.module && claims(m, wanted.claim)) return true;
    }
    return false;
}

// This is asked for each file, and finding the preferred backend reads the player's settings.
module *services_reader(engine *e, file_claim wanted) {
    if (!wanted.module->listing.service || !is_contested(e, wanted)) return wanted.module;
    tn_error unknown;
    module *m = preferred_backend(e, wanted.module, &unknown);
    if (!claims(m, wanted.claim)) m = flagged_backend(e, wanted.module->listing.service, TN_MODULE_DEFAULT);
    return claims(m, wanted.claim) ? m : wanted.module;
}

static bool load_backend(engine *e, module *any, tn_error *error) {
    module *m = preferred_backend(e, any, error);
    // A backend that the player has named must at least be sound. A missing device is another matter.
    const bool insisted = chosen_backend(e, any->listing.service);
    if (insisted && m->state == MODULE_LISTED && !e->in_tick && !module_create(m, error)) return false;
    if (m && module_load(m, error)) return true;

    module *fallback = flagged_backend(e, any->listing.service, TN_MODULE_FALLBACK);
    if (!fallback || fallback == m || e->in_tick) return false;
    if (!module_load(fallback, &(tn_error){0})) return false; // The first cause is the one to tell.
    engine_log(e, TN_WARNING, "%s; %s goes on with \"%s\"", error->message, any->listing.service,
               fallback->listing.backend);
    return true;
}

static bool load_provider(engine *e, tn_name id, tn_error *error) {
    for (uint32_t i = 0; i < e->modules.all.count; i++) {
        module *m = e->modules.all.items[i];
        if (name_listed(&m->listing.interfaces, id))
            return m->listing.service ? load_backend(e, m, error) : module_load(m, error);
    }
    return tn_fail(error, TN_ERROR_MISSING, "no installed module offers the interface %s", id);
}

static bool too_old(const char *id, const module *m, tn_error *error) {
    return tn_fail(error, TN_ERROR_DATA, "the interface %s in %s is older than is needed; build it again", id,
                   m->path);
}

const tn_slot *services_connect(engine *e, const char *id, uint32_t size, tn_error *error) {
    service_slot *slot = slot_for(e, name_intern(&e->names, id));
    if (!slot->provider && !load_provider(e, slot->id, error)) return NULL;
    if (!slot->provider) {
        tn_fail(error, TN_ERROR_MISSING,
                "the interface %s is not offered by the chosen backend, or needs itself", id);
    } else if (api_size(slot->public.api) < size) {
        too_old(id, slot->provider, error);
    } else {
        if (slot->needed < size) slot->needed = size;
        return &slot->public;
    }
    return NULL;
}

static const tn_offer *offer_of(const module *m, const char *id) {
    for (const tn_offer *offer = m->entry.offers; offer && offer->id; offer++) {
        if (strcmp(offer->id, id) == 0) return offer;
    }
    return NULL;
}

bool services_borrow(engine *e, const char *id, const char *backend, uint32_t size, tn_slot *borrowed,
                     tn_error *error) {
    module *m = slot_for(e, name_intern(&e->names, id))->provider;
    if (m && backend && !(m = services_backend(e, tn_text(m->listing.service), backend, error))) return false;
    if (m && !module_load(m, error)) return false;
    const tn_offer *offer = m ? offer_of(m, id) : NULL;
    if (!offer) return tn_fail(error, TN_ERROR_MISSING, "the interface %s is not on offer", id);
    *borrowed = (tn_slot){.api = offer->api, .self = m->self};
    return api_size(offer->api) >= size || too_old(id, m, error);
}

static module *running_backend(const engine *e, tn_name service) {
    for (uint32_t i = 0; i < e->modules.slots.count; i++) {
        module *m = e->modules.slots.items[i]->provider;
        if (m && m->listing.service == service) return m;
    }
    return NULL;
}

bool services_next(const engine *e, uint32_t *cursor, tn_backend *backend) {
    while (*cursor < e->modules.all.count) {
        const module *m = e->modules.all.items[(*cursor)++];
        if (!m->listing.service) continue;
        const module *running = running_backend(e, m->listing.service);
        const tn_name chosen = chosen_backend(e, m->listing.service);
        const bool stands = m->state == MODULE_STARTED && (!chosen || chosen == m->listing.backend);
        *backend = (tn_backend){m->listing.service, m->listing.backend, running ? running == m : stands};
        return true;
    }
    return false;
}

static bool can_replace(const module *old, const module *next, tn_error *error) {
    const module_set *set = &old->engine->modules;
    for (uint32_t i = 0; i < set->slots.count; i++) {
        const service_slot *slot = set->slots.items[i];
        if (slot->provider != old || slot->needed == 0) continue;
        const tn_offer *offer = offer_of(next, slot->id);
        if (!offer)
            return tn_fail(error, TN_ERROR_DATA, "%s does not offer the interface %s", next->path, slot->id);
        if (api_size(offer->api) < slot->needed) return too_old(slot->id, next, error);
    }
    return true;
}

// Backends that hold something of the old one's, as a renderer holds a window's context.
static void stop_dependants(engine *e, const module *old, module_list *stopped) {
    for (uint32_t i = e->modules.started.count; i-- > 0;) {
        module *m = e->modules.started.items[i];
        for (const tn_need *need = m->entry.needs; m->listing.service && need && need->id; need++) {
            if (m->state != MODULE_STARTED || slot_for(e, name_intern(&e->names, need->id))->provider != old)
                continue;
            module_stop(m);
            TN_APPEND(stopped, m);
        }
    }
}

static void vacate(const module *m) {
    for (uint32_t i = 0; i < m->engine->modules.slots.count; i++) {
        service_slot *slot = m->engine->modules.slots.items[i];
        if (slot->provider == m) slot->provider = NULL;
    }
}

// Starts a backend again, or failing that its service's fallback. With neither the game cannot go on.
static void restart(module *m) {
    engine *e = m->engine;
    tn_error error;
    if (module_start(m, &error)) return;
    engine_log(e, TN_ERROR, "%s would not start again: %s", m->listing.name, error.message);
    vacate(m);
    module *fallback = flagged_backend(e, m->listing.service, TN_MODULE_FALLBACK);
    if (!fallback || fallback == m || !module_load(fallback, &error)) e->quit = e->failed = true;
}

// Assets and entities point into a module that declares their types, so such a module has to stay.
static bool is_pinned(const module *m) { return m->listing.claims.count || m->listing.components.count; }

static bool replace(module *old, module *next, tn_error *error) {
    module_list dependants = {0};
    stop_dependants(old->engine, old, &dependants);
    if (!is_pinned(old)) module_stop(old);
    vacate(old);

    const bool started = next->state == MODULE_STARTED || module_start(next, error);
    module *winner = started ? next : old;
    if (winner->state == MODULE_STARTED) services_offer(winner);
    else restart(winner);

    while (dependants.count) restart(dependants.items[--dependants.count]);
    free(dependants.items);
    if (started) module_destroy(old);
    return started;
}

static bool readers_stand(engine *e) {
    for (uint32_t i = 0; e->content && i < e->content->entries.count; i++) {
        if (!asset_reader_stands(e, e->content->entries.items[i].asset)) return false;
    }
    return true;
}

// Backends that read files run side by side. The chosen one takes over those that it claims too, if it can
// read them all.
static bool prefer_reader(engine *e, module *next, tn_error *error) {
    const module *old = preferred_backend(e, next, error);
    if (!module_load(next, error) || !services_choose(e, next->listing.service, next->listing.backend, error))
        return false;
    if (readers_stand(e)) return true;
    problem_list found = {0};
    catalog_free(catalog_build(e, &e->content->packages, e->content->packages.count, &found));
    const bool readable = !problems_have_error(&found);
    for (uint32_t i = found.count; i-- > 0;) {
        if (found.items[i].severity == TN_ERROR) tn_fail(error, TN_ERROR_DATA, "%s", found.items[i].line);
    }
    problems_free(&found);
    if (readable) transaction_run(e);
    else if (old) services_choose(e, old->listing.service, old->listing.backend, error);
    return readable;
}

bool services_swap(engine *e, const char *service, const char *backend, tn_error *error) {
    module *next = services_backend(e, service, backend, error);
    if (!next) return false;
    module *old = running_backend(e, next->listing.service);
    if (!old && next->listing.claims.count) return prefer_reader(e, next, error);
    if (!old || old == next) return module_load(next, error) && services_choose(e, service, backend, error);

    if (next->state == MODULE_LISTED && !module_create(next, error)) return false;
    if (!can_replace(old, next, error) || !replace(old, next, error)) {
        module_destroy(next);
        return false;
    }
    modules_greet(e);
    return services_choose(e, service, backend, error);
}
