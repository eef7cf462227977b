// Resolves paths and names once, so that a broken divert is found by `check` and not by a player.
#include "lists.h"

static int by_key(const void *a, const void *b) {
    return strcmp(((const tn_value *)a)->key, ((const tn_value *)b)->key);
}

static bool declare_globals(story *s, tn_error *error) {
    s->globals = tn_object();
    const node *found = follow_path(s, NULL, DECLARATIONS);
    if (!found) return true;
    for (const node *n = found->container->content; n->operation != OP_LEAVE; n++) {
        if (n->operation != OP_SET || n->flags & DECLARES) continue;
        if (s->globals.count == MAX_GLOBALS) {
            return tn_fail_at(error, TN_ERROR_LIMIT, n->source->place,
                              "there are more variables than the limit of %d", MAX_GLOBALS);
        }
        tn_put(&s->arena, &s->globals, n->text, (tn_value){.place = n->source->place});
    }
    tn_value *all = s->globals.items;
    if (all) qsort(all, s->globals.count, sizeof *all, by_key);
    for (uint32_t i = 1; i < s->globals.count; i++) {
        if (by_key(&all[i - 1], &all[i]) == 0)
            return tn_fail_at(error, TN_ERROR_DATA, all[i].place, "\"%s\" is declared twice", all[i].key);
    }
    return true;
}

const tn_value *find_global(const story *s, const char *name) {
    const tn_value *all = s->globals.items;
    return all ? bsearch(&(tn_value){.key = name}, all, s->globals.count, sizeof *all, by_key) : NULL;
}

// A name is a global's, or a list item's, or else left to be looked for among the temporary variables.
static bool link_variable(story *s, node *n, tn_error *error) {
    if (strlen(n->text) > MAX_NAME_BYTES) {
        return tn_fail_at(error, TN_ERROR_LIMIT, n->source->place,
                          "this name is longer than the limit of %d bytes", MAX_NAME_BYTES);
    }
    if (n->flags & DECLARES) return true;
    const tn_value *global = find_global(s, n->text);
    if (global) {
        n->flags |= IS_GLOBAL;
        n->number = (uint32_t)(global - s->globals.items);
    } else if (n->operation == OP_GET) {
        link_list_item(s, n);
    }
    return true;
}

static bool link_path(const story *s, node *n, tn_error *error) {
    n->target = follow_path(s, n->parent, n->text);
    const bool needs_container = n->operation == OP_CHOICE || n->operation == OP_COUNT_OF;
    if (n->target && (!needs_container || n->target->operation == OP_ENTER)) return true;
    return tn_fail_at(error, TN_ERROR_MISSING, n->source->place, "the path \"%s\" leads nowhere", n->text);
}

static void list_tag(story *s, const node *n) {
    tn_value tag = tn_string(n->text);
    tag.place = n->source->place;
    tn_push(&s->arena, &s->tags, tag);
}

static bool link_node(story *s, node *n, tn_error *error) {
    switch (n->operation) {
    case OP_ENTER:
        for (uint32_t i = 0; i < n->container->total; i++) {
            if (!link_node(s, &n->container->content[i], error)) return false;
        }
        return true;
    case OP_DIVERT:
    case OP_CALL:
    case OP_TUNNEL: return n->flags & BY_VARIABLE ? link_variable(s, n, error) : link_path(s, n, error);
    case OP_CONSTANT: return !n->text || link_path(s, n, error);
    case OP_CHOICE:
    case OP_COUNT_OF: return link_path(s, n, error);
    case OP_GET:
    case OP_SET:
    case OP_REFER: return link_variable(s, n, error);
    case OP_EXTERNAL: n->target = follow_path(s, NULL, n->text); return true; // Its fallback, if it has one.
    case OP_WHOLE_TAG: list_tag(s, n); return true;
    case OP_BEGIN_TAG:
        if (n[1].operation == OP_TEXT && n[2].operation == OP_END_TAG) list_tag(s, &n[1]);
        return true;
    case OP_THREAD:
        return n[1].operation == OP_DIVERT ||
               tn_fail_at(error, TN_ERROR_DATA, n->source->place, "a divert must follow \"thread\"");
    default: return true;
    }
}

bool link_story(story *s, tn_error *error) {
    s->tags = tn_array();
    return declare_globals(s, error) && link_node(s, &s->root, error);
}
