// Paths such as "knot.stitch.0.c-1": names and indices from the root, or after a dot from an instruction,
// where "^" is a step outwards.
#include "story.h"

static int by_name(const void *name, const void *named) {
    return strcmp(name, (*(const node *const *)named)->container->name);
}

static const node *find_part(const container *c, const char *part) {
    if (strcmp(part, "^") == 0) return c->self->parent ? c->self->parent->self : NULL;
    if (*part && !part[strspn(part, "0123456789")]) {
        const unsigned long long index = strtoull(part, NULL, 10);
        return index <= c->count ? &c->content[index] : NULL;
    }
    const node *const *found = bsearch(part, c->named, c->named_count, sizeof *c->named, by_name);
    return found ? *found : NULL;
}

const node *follow_path(const story *s, const container *from, const char *path) {
    const node *n = &s->root;
    if (from && strncmp(path, ".^", 2) == 0 && (!path[2] || path[2] == '.')) {
        n = from->self;
        if (!path[2]) return n;
        path += 3;
    }
    for (;; path++) {
        char part[MAX_NAME_BYTES + 1] = "";
        const size_t length = strcspn(path, ".");
        if (length > MAX_NAME_BYTES || n->operation != OP_ENTER) return NULL;
        n = find_part(n->container, memcpy(part, path, length));
        path += length;
        if (!n || !*path) return n;
    }
}

const char *path_of(const node *n, tn_arena *arena) {
    char path[(MAX_NAME_BYTES + 1) * TN_MAX_NESTING];
    char *const end = path + sizeof path;
    char *start = end;
    for (; n->parent; n = n->parent->self) {
        if (start != end) *--start = '.';
        if (n->operation == OP_ENTER && n->container->name) {
            const size_t length = strlen(n->container->name);
            start = memcpy(start - length, n->container->name, length);
            continue;
        }
        ptrdiff_t index = n - n->parent->content;
        do *--start = (char)('0' + index % 10);
        while (index /= 10);
    }
    return tn_arena_text(arena, start, (size_t)(end - start));
}

const container *knot_of(const node *n) {
    while (n->parent && n->parent->self->parent) n = n->parent->self;
    return n->parent && (is_inline(n) || n->operation != OP_ENTER) ? n->parent : n->container;
}
