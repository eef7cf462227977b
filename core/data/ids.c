// How ids and entities' names are spelt.
#include "data/codec.h"
#include "data/text.h"

static tn_name qualify(name_table *names, const char *name, tn_name package, tn_error *error) {
    tn_name full = NULL;
    if (!*name_rest(name) || name[0] == ':' || strchr(name_rest(name), ':')) {
        tn_fail(error, TN_ERROR_DATA, "\"%.80s\" is no name; write name or package:name", name);
    } else {
        if (strlen(name) < MAX_NAME)
            full = strchr(name, ':') ? name_intern(names, name) : name_join(names, package, name);
        if (!full)
            tn_fail(error, TN_ERROR_LIMIT, "\"%.80s...\" is longer than the limit of %d bytes", name,
                    MAX_NAME - 1);
    }
    return full;
}

tn_name resolve_id(name_table *names, const char *name, tn_name package, tn_error *error) {
    char folded[MAX_NAME + 1];
    while (starts_with(name, "./")) name += 2;
    const size_t length = strnlen(name, MAX_NAME);
    memcpy(folded, name, length);
    folded[length] = 0;
    if (ends_with(fold_path(folded), ".json")) folded[length - strlen(".json")] = 0;
    if (path_escapes(name_rest(folded))) {
        tn_fail(error, TN_ERROR_DATA, "\"%.80s\" leaves its package; write a path from the package's root",
                name);
        return NULL;
    }
    return qualify(names, folded, package, error);
}

tn_name resolve_entity_name(name_table *names, const char *name, tn_name package, tn_error *error) {
    char spelt[MAX_NAME + 1];
    snprintf(spelt, sizeof spelt, "%s", name);
    for (char *at = spelt; at < name_rest(spelt); at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at | ' ' : *at);
    if (name[0] != '#') return qualify(names, spelt, package, error);
    tn_fail(error, TN_ERROR_DATA, "\"%.80s\" is no name; # is for entities that have none", name);
    return NULL;
}
