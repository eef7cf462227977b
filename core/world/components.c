#include "world/components.h"

#include "data/text.h"
#include "host/engine.h"

#define COMPONENT_FOLDER "components/"

component *component_named(engine *e, const char *name) {
    component_table *table = &e->components;
    const tn_name interned = name_intern(&e->names, name);
    if (table->by_handle.count == 0) TN_APPEND(&table->by_handle, (component){0});
    TN_RESERVE(&table->by_name, name_index(interned) + 1);
    tn_component *handle = &table->by_name.items[name_index(interned)];
    if (!handle->index && interned) {
        handle->index = table->by_handle.count;
        TN_APPEND(&table->by_handle, (component){*handle, interned, NULL});
    }
    return &table->by_handle.items[handle->index];
}

component component_at(const engine *e, tn_component handle) {
    return handle.index < e->components.by_handle.count ? e->components.by_handle.items[handle.index]
                                                        : (component){0};
}

void component_table_free(component_table *table) {
    free(table->by_handle.items);
    free(table->by_name.items);
}

// The id of the file in which `package` declares a component, or NULL if it has none.
static tn_name declaration(engine *e, const catalog *content, tn_name package, const char *name) {
    char path[MAX_NAME];
    snprintf(path, sizeof path, COMPONENT_FOLDER "%s", name);
    const tn_name id = package ? name_find_joined(&e->names, package, fold_path(path)) : NULL;
    return catalog_has(content, id) ? id : NULL;
}

const tn_schema *component_schema_in(engine *e, const catalog *content, component c) {
    if (!c.name || !strchr(c.name, ':')) return c.schema;
    const tn_name id = declaration(e, content, name_package(&e->names, c.name), name_rest(c.name));
    const asset *declared = catalog_find(content, id);
    return declared ? declared->public.data : NULL;
}

static component declared_in(engine *e, const catalog *content, tn_name id, tn_error *error) {
    const asset *declared = catalog_find(content, id);
    if (!declared) {
        tn_fail(error, TN_ERROR_STATE, "%s has an error", id);
        return (component){0};
    }
    const tn_schema *schema = declared->public.data;
    return (component){component_named(e, schema->name)->handle, schema->name, schema};
}

static component from_module(engine *e, const char *name, tn_error *error) {
    return modules_load_component(e, name, error) ? *component_named(e, name) : (component){0};
}

// Among the game and what `user` depends on; for no user, among all packages.
static component find_shared(engine *e, const catalog *content, const char *name, const package *user,
                             tn_error *error) {
    tn_name found = NULL;
    const uint32_t others = user ? user->manifest.requirements.count : content->packages.count - 1;
    for (uint32_t i = 0; i <= others; i++) {
        const requirement *wanted = user && i > 0 ? &user->manifest.requirements.items[i - 1] : NULL;
        if (wanted && wanted->relation != DEPENDS) continue;
        const tn_name other = wanted ? wanted->id : content->packages.items[i]->manifest.id;
        const tn_name id = declaration(e, content, other, name);
        if (id && found && id != found) {
            tn_fail(error, TN_ERROR_DATA, "\"%s\" could be %s:%s or %s:%s; write the full name", name,
                    name_package(&e->names, found), name, other, name);
            return (component){0};
        }
        if (id) found = id;
    }
    return found ? declared_in(e, content, found, error) : from_module(e, name, error);
}

component component_find(engine *e, const catalog *content, const char *name, tn_name package,
                         tn_error *error) {
    const bool is_full = strchr(name, ':');
    char folded[MAX_NAME];
    snprintf(folded, sizeof folded, "%s", name);
    const tn_name owner = is_full ? name_package(&e->names, fold_path(folded)) : package;
    const tn_name own = declaration(e, content, owner, name_rest(name));
    if (own) return declared_in(e, content, own, error);

    // Output gives a module's component its bare name, so for no package that reading comes first.
    if (is_full || (!package && modules_with_component(e, name))) return from_module(e, name, error);
    return find_shared(e, content, name, catalog_package(content, package), error);
}
