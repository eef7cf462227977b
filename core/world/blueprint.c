#include "world/blueprint.h"

#include "host/engine.h"

blueprint blueprint_copy(const blueprint *original, tn_arena *arena) {
    if (!original) return (blueprint){0};
    blueprint copy = *original;
    copy.capacity = copy.count;
    copy.parts = TN_ARENA_ARRAY(arena, part, copy.count);
    for (uint32_t i = 0; i < copy.count; i++) {
        const component c = original->parts[i].component;
        copy.parts[i] = (part){c, tn_arena_alloc(arena, c.schema->size)};
        field_copy(RECORD(c.schema), copy.parts[i].data, original->parts[i].data);
    }
    return copy;
}

void blueprint_clear(blueprint *b) {
    for (uint32_t i = 0; i < b->count; i++)
        field_clear(RECORD(b->parts[i].component.schema), b->parts[i].data);
    b->count = 0;
}

part *blueprint_part(const blueprint *b, tn_component handle) {
    for (uint32_t i = 0; b && i < b->count; i++) {
        if (b->parts[i].component.handle.index == handle.index) return &b->parts[i];
    }
    return NULL;
}

void blueprint_drop(blueprint *b, tn_component handle) {
    part *dropped = blueprint_part(b, handle);
    if (!dropped) return;
    field_clear(RECORD(dropped->component.schema), dropped->data);
    b->count--;
    memmove(dropped, dropped + 1, (size_t)(b->parts + b->count - dropped) * sizeof *dropped);
}

part *blueprint_add(engine *e, blueprint *b, component c, tn_arena *arena) {
    part *found = blueprint_part(b, c.handle);
    if (found || b->count == MAX_PARTS) return found;
    if (b->count == b->capacity) {
        b->capacity = (uint16_t)(b->count * 2 + 6);
        part *parts = TN_ARENA_ARRAY(arena, part, b->capacity);
        if (b->count) memcpy(parts, b->parts, b->count * sizeof *parts);
        b->parts = parts;
    }
    part *added = &b->parts[b->count++];
    for (; added > b->parts && strcmp(added[-1].component.name, c.name) > 0; added--) added[0] = added[-1];
    *added = (part){c, tn_arena_alloc(arena, c.schema->size)};
    field_init(&e->names, RECORD(c.schema), added->data);
    return added;
}

void blueprint_complete(engine *e, blueprint *b, tn_arena *arena) {
    const uint32_t count = b->count;
    for (uint32_t i = 0; i < b->count; i++) {
        for (const char *const *name = b->parts[i].component.schema->implies; name && *name; name++) {
            const component implied = *component_named(e, *name);
            if (implied.schema) blueprint_add(e, b, implied, arena);
        }
    }
    if (b->count > count) blueprint_complete(e, b, arena);
}

bool blueprint_write(engine *e, blueprint *b, component c, const tn_value *fields, decoder *d,
                     tn_arena *arena) {
    if (c.schema->flags & TN_INTERNAL) {
        return tn_fail_at(d->error, TN_ERROR_DATA, fields->place, "%s is the engine's own to write", c.name);
    }
    if (fields->type == TN_VALUE_NULL) {
        blueprint_drop(b, c.handle);
        return true;
    }
    d->partial = blueprint_part(b, c.handle);
    const part *written = blueprint_add(e, b, c, arena);
    if (!written) {
        return tn_fail_at(d->error, TN_ERROR_LIMIT, fields->place, "an entity has at most %d components",
                          MAX_PARTS);
    }
    return decode(d, c.name, RECORD(c.schema), written->data, fields);
}
