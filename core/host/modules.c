#include "host/modules.h"

#include "host/engine.h"
#include "platform/library.h"

static bool blame_module(const module *m, tn_error *error) {
    const tn_error cause = *error;
    return tn_fail(error, cause.code == TN_ERROR_STATE ? TN_ERROR_SYSTEM : cause.code,
                   "%s cannot be loaded: %s", m->path, cause.message);
}

static bool declare_components(module *m, tn_error *error) {
    for (const tn_schema *s = m->entry.components; s && s->name; s++) {
        if (component_named(m->engine, s->name)->schema)
            return tn_fail(error, TN_ERROR_DATA, "another module has the component \"%s\"", s->name);
        component_named(m->engine, s->name)->schema = s;
    }
    return true;
}

static bool meet_needs(module *m, tn_error *error) {
    engine *e = m->engine;
    for (const tn_need *need = m->entry.needs; need && need->id; need++) {
        const tn_slot *slot = services_connect(e, need->id, need->size, error);
        if (!slot) return false;
        memcpy((uint8_t *)m->self + need->offset, &slot, sizeof slot);
    }
    for (const tn_schema *s = m->entry.components; s && s->name; s++) {
        for (const char *const *name = s->implies; name && *name; name++) {
            if (!modules_load_component(e, *name, error)) return false;
        }
    }
    for (const tn_system *s = m->entry.systems; s && s->name; s++) {
        for (uint32_t i = 0; i < TN_MAX_TERMS && s->components[i]; i++) {
            // A package's component comes and goes with its package.
            if (!strchr(s->components[i], ':') && !modules_load_component(e, s->components[i], error))
                return false;
        }
    }
    return true;
}

// Takes back all that module_create has done, but for the module's own `create`.
static void forget(module *m) {
    for (const tn_schema *s = m->entry.components; s && s->name; s++) {
        if (component_named(m->engine, s->name)->schema == s)
            component_named(m->engine, s->name)->schema = NULL;
    }
    engine_withdraw(m->engine, m, NULL);
    free(m->self);
    // At the end of the run the code stays, so that a leak report can name its functions.
    if (!m->engine->ending) library_close(m->library);
    *m = (module){.host = m->host, .engine = m->engine, .listing = m->listing, .path = m->path};
}

bool module_create(module *m, tn_error *error) {
    m->library = module_file_open(m->path, &m->entry, error);
    if (!m->library) {
        m->entry = (tn_module){0};
        return blame_module(m, error);
    }
    library_keep_dependencies(m->library);
    m->state = MODULE_LOADING;
    m->self = tn_alloc(m->entry.self_size);
    const bool ready = declare_components(m, error) && meet_needs(m, error);
    if (ready && (!m->entry.create || m->entry.create(m->self, &m->host, error))) {
        m->state = MODULE_CREATED;
        return true;
    }
    forget(m);
    // What the system has denied another module, such as a window, is no fault of this one's.
    return (ready || error->code != TN_ERROR_SYSTEM) && blame_module(m, error);
}

bool module_start(module *m, tn_error *error) {
    if (m->entry.start && !m->entry.start(m->self, error)) return false;
    m->state = MODULE_STARTED;
    TN_APPEND(&m->engine->modules.started, m);
    services_offer(m);
    m->engine->systems.stale = true;
    return true;
}

void module_stop(module *m) {
    if (m->state != MODULE_STARTED) return;
    task_await(m->engine);
    if (m->entry.stop) m->entry.stop(m->self);
    m->state = MODULE_CREATED;
    module_list *started = &m->engine->modules.started;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < started->count; i++) {
        if (started->items[i] != m) started->items[kept++] = started->items[i];
    }
    started->count = kept;
    m->engine->systems.stale = true;
}

void module_destroy(module *m) {
    if (m->state != MODULE_CREATED || !m->library) return;
    if (m->entry.destroy) m->entry.destroy(m->self);
    forget(m);
}

bool module_load(module *m, tn_error *error) {
    if (m->state == MODULE_STARTED || m->state == MODULE_LOADING) return true;
    if (m->engine->in_tick) {
        return tn_fail(error, TN_ERROR_MISSING,
                       "the module \"%s\" is not loaded; add it to \"modules\" in mod.json", m->listing.name);
    }
    if (m->state == MODULE_LISTED && !module_create(m, error)) return false;
    if (!module_start(m, error)) {
        module_destroy(m);
        return false;
    }
    modules_greet(m->engine);
    return true;
}

bool modules_load_named(engine *e, const char *name, tn_error *error) {
    module *m = modules_named(e, tn_text(name));
    return m ? module_load(m, error)
             : tn_fail(error, TN_ERROR_MISSING, "no module \"%s\" is installed", tn_text(name));
}

bool modules_load_windowed(engine *e, tn_error *error) {
    for (uint32_t i = 0; !e->game.headless && i < e->modules.all.count; i++) {
        module *m = e->modules.all.items[i];
        if (m->listing.flags & TN_MODULE_WINDOWED && !module_load(m, error)) return false;
    }
    return true;
}

bool modules_load_component(engine *e, const char *name, tn_error *error) {
    module *m = modules_with_component(e, name);
    if (m && !module_load(m, error)) return false;
    return (m && component_named(e, name)->schema) ||
           tn_fail(error, TN_ERROR_MISSING, "there is no component \"%s\"", name);
}

const tn_file_type *modules_file_type(file_claim wanted, tn_error *error) {
    if (!module_load(wanted.module, error)) return NULL;
    for (const tn_file_type *t = wanted.module->entry.file_types; t && t->kind; t++) {
        if (strcmp(t->suffix, tn_text(wanted.claim->suffix)) == 0 &&
            strcmp(tn_text(t->folder), tn_text(wanted.claim->folder)) == 0)
            return t;
    }
    tn_fail(error, TN_ERROR_MISSING, "%s no longer reads such files", wanted.module->path);
    return NULL;
}

void modules_greet(engine *e) {
    for (uint32_t i = 0; e->content && !e->rebuilding && i < e->modules.started.count; i++) {
        module *m = e->modules.started.items[i];
        if (m->greeted) continue;
        m->greeted = true;
        for (const tn_listener *l = m->entry.listeners; l && l->event; l++) {
            if (strcmp(l->event, reloaded_event.name) == 0) l->hear(m->self, &reloaded_event, NULL);
        }
    }
}

// Backends go last, since a swap can leave one later in the list than the front that calls it.
void modules_stop_all(engine *e) {
    module_list *started = &e->modules.started;
    for (uint32_t i = started->count; i-- > 0;) {
        if (!started->items[i]->listing.service) module_stop(started->items[i]);
    }
    while (started->count) module_stop(started->items[started->count - 1]);
}

void modules_free(engine *e) {
    module_set *set = &e->modules;
    for (uint32_t i = 0; i < set->all.count; i++) module_destroy(set->all.items[i]);
    for (uint32_t i = 0; i < set->all.count; i++) {
        listing_free(&set->all.items[i]->listing);
        free(set->all.items[i]);
    }
    for (uint32_t i = 0; i < set->slots.count; i++) free(set->slots.items[i]);
    free(set->all.items);
    free(set->started.items);
    free(set->slots.items);
    free(set->choices.items);
}
