// Makes one asset, or finds that the running catalog's still stands.
#include "packages/builder.h"

#include "data/value.h"
#include "host/engine.h"

enum { MAX_INHERITANCE = 32 };

static const char *const kind_names[] = {
    [ASSET_DEFINITION] = "definition",
    [ASSET_SCENE] = "scene",
    [ASSET_COMPONENT] = "component",
    [ASSET_DATA] = "data",
};

bool builder_report(builder *b) {
    problems_add(b->problems, TN_ERROR, &b->error);
    return false;
}

bool builder_fail(builder *b, tn_place place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    tn_set_error(&b->error, TN_ERROR_DATA, place, format, values);
    va_end(values);
    return builder_report(b);
}

bool builder_expect_object(builder *b, const tn_value *value, const char *what) {
    return value->type == TN_VALUE_OBJECT ||
           builder_fail(b, value->place, "%s must be an object, not %s", what, value_describe(value).text);
}

// Files come package by package, so remembering one answer for each name saves nearly every search.
static component look_up(builder *b, tn_name written, tn_name package) {
    TN_RESERVE(&b->components, name_index(written) + 1);
    remembered_component *memory = &b->components.items[name_index(written)];
    if (memory->known && memory->package == package) return memory->component;
    const component found = component_find(b->engine, b->catalog, tn_text(written), package, &b->error);
    if (!found.schema) return found;
    *memory = (remembered_component){true, package, found};
    return found;
}

component builder_component_named(builder *b, tn_name full_name) {
    component c = *component_named(b->engine, full_name);
    const tn_schema **known = &TN_RESERVE(&b->schemas, c.handle.index + 1)[c.handle.index];
    if (!*known) *known = component_schema_in(b->engine, b->catalog, c);
    c.schema = *known;
    return c;
}

component builder_component(builder *b, asset *a, const tn_value *member) {
    const component_use use = {.written = name_intern(&b->engine->names, member->key),
                               .package = member->place.package};
    const component found = look_up(b, use.written, use.package);
    if (!found.schema) {
        b->error.place = member->place;
        if (b->error.code != TN_ERROR_STATE) builder_report(b);
        return found;
    }
    for (uint32_t i = 0; i < a->uses.count; i++) {
        if (a->uses.items[i].written == use.written && a->uses.items[i].package == use.package) return found;
    }
    TN_APPEND(&a->uses, (component_use){use.written, use.package, found.schema});
    return found;
}

static bool note_reference(decoder *d, const tn_field *field, tn_name id, tn_name in_scene, tn_error *error) {
    asset *a = d->context;
    const reference *last = a->wants.count ? &a->wants.items[a->wants.count - 1] : NULL;
    if (last && last->id == id && memcmp(&last->place, &error->place, sizeof last->place) == 0) return true;
    TN_APPEND(&a->wants, (reference){id, field->kind, in_scene, error->place,
                                     tn_arena_text(&a->arena, error->message, strlen(error->message))});
    return true;
}

decoder builder_decoder(builder *b, asset *a) {
    return (decoder){.names = &b->engine->names,
                     .package = a->public.package,
                     .refer = note_reference,
                     .context = a,
                     .error = &b->error};
}

bool builder_inherit(builder *b, asset *a, const tn_value *layers) {
    const tn_value *extends = NULL;
    for (uint32_t i = layers->count; i-- > 0 && !extends;) extends = tn_member(&layers->items[i], "extends");
    if (!extends || extends->type == TN_VALUE_NULL) return true;
    if (extends->type != TN_VALUE_STRING)
        return builder_fail(b, extends->place, "extends must be an id, not %s", value_describe(extends).text);

    const tn_name id = resolve_id(&b->engine->names, extends->string, extends->place.package, &b->error);
    if (!id || !catalog_check_reference(b->catalog, (reference){.id = id, .kind = "*"}, &b->error)) {
        const tn_error cause = b->error;
        return builder_fail(b, extends->place, "extends: %s", cause.message);
    }
    entry *found = catalog_entry(b->catalog, id);
    const file like = a->kind == ASSET_PLACED ? (file){.kind = ASSET_DEFINITION} : *a->files[0];
    if (found->file->kind != like.kind || found->file->claim.claim != like.claim.claim) {
        return builder_fail(b, extends->place, "extends: %s is another kind of file than this", id);
    }
    if (found->state == ENTRY_BUILDING)
        return builder_fail(b, extends->place, "extends: %s leads back to %s", id, a->public.id);
    a->parent = b->depth <= MAX_INHERITANCE ? builder_get(b, found) : NULL;
    a->depth = a->parent ? a->parent->depth + 1 : 0;
    if (b->depth > MAX_INHERITANCE || a->depth > MAX_INHERITANCE)
        return builder_fail(b, extends->place, "inheritance is deeper than the limit of %d", MAX_INHERITANCE);
    return a->parent;
}

// For the kinds whose keys need no interpreting.
static bool merge_layers(builder *b, asset *a, const tn_value *layers) {
    const bool inherits = a->kind != ASSET_DATA;
    if (inherits && !builder_inherit(b, a, layers)) return false;
    const tn_value *document = a->parent ? a->parent->public.document : NULL;
    for (uint32_t i = 0; i < layers->count; i++) {
        tn_value *merged = TN_ARENA_ARRAY(&a->arena, tn_value, 1);
        *merged = inherits ? value_without(&layers->items[i], "extends", &a->arena) : layers->items[i];
        if (document) *merged = value_merge(document, merged, &a->arena);
        document = merged;
    }
    a->public.document = document;
    return true;
}

static bool make_from_json(builder *b, asset *a) {
    tn_value layers = tn_array();
    for (uint32_t i = 0; i < a->file_count; i++) {
        const tn_value *document = a->files[i]->document;
        if (i > 0 && document->type != TN_VALUE_OBJECT) {
            return builder_fail(b, document->place,
                                "a patch must be an object that holds the changes, not %s",
                                value_describe(document).text);
        }
        tn_push(&a->arena, &layers, value_without(document, "$schema", &a->arena));
    }
    switch (a->kind) {
    case ASSET_DEFINITION: return make_definition(b, a, &layers);
    case ASSET_SCENE: return make_scene(b, a, &layers);
    case ASSET_COMPONENT: return merge_layers(b, a, &layers) && make_component(b, a);
    case ASSET_CLAIMED: return merge_layers(b, a, &layers) && make_claimed(b, a);
    default: return merge_layers(b, a, &layers);
    }
}

static bool make(builder *b, asset *a) {
    bool readable = true;
    for (uint32_t i = 0; i < a->file_count; i++) {
        if (!a->files[i]->fault) continue;
        problems_add(b->problems, TN_ERROR, a->files[i]->fault);
        readable = false;
    }
    if (!readable) return false;
    if (a->files[0]->document) return make_from_json(b, a);
    const file *last = a->files[a->file_count - 1];
    a->public.place = last->place;
    a->public.bytes = last->bytes;
    a->public.size = last->size;
    return make_claimed(b, a);
}

static asset *begin_asset(builder *b, const entry *source) {
    const file *own = source->file;
    asset *a = tn_alloc(sizeof *a);
    *a = (asset){.kind = own->kind, .references = 1, .file_count = 1};
    a->public = (tn_asset){
        .id = own->id,
        .kind = own->kind == ASSET_CLAIMED ? own->claim.claim->kind
                                           : name_intern(&b->engine->names, kind_names[own->kind]),
        .package = own->place.package,
        .place = own->place,
        .revision = ++b->engine->revisions,
    };
    for (const patch *p = source->patches; p; p = p->earlier) a->file_count++;
    a->files = TN_ARENA_ARRAY(&a->arena, const file *, a->file_count);
    a->files[0] = own;
    uint32_t at = a->file_count;
    for (const patch *p = source->patches; p; p = p->earlier) a->files[--at] = p->file;
    return a;
}

bool builder_inputs_stand(builder *b, const asset *old) {
    for (uint32_t i = 0; !b->same_outline && i < old->uses.count; i++) {
        const component_use *use = &old->uses.items[i];
        if (look_up(b, use->written, use->package).schema != use->schema) return false;
    }
    if (!old->parent) return true;
    entry *parent = catalog_entry(b->catalog, old->parent->public.id);
    return parent && parent->state != ENTRY_BUILDING && builder_get(b, parent) == old->parent;
}

bool asset_reader_stands(engine *e, const asset *a) {
    return !a->reader || a->reader == services_reader(e, a->files[0]->claim);
}

static bool still_stands(builder *b, const asset *old) {
    const scene_plan *plan = old->kind == ASSET_SCENE ? old->public.data : NULL;
    for (uint32_t i = 0; plan && i < plan->count; i++) {
        if (!builder_inputs_stand(b, plan->entities[i].asset)) return false;
    }
    return asset_reader_stands(b->engine, old) && builder_inputs_stand(b, old);
}

bool same_files(const entry *a, const entry *b) {
    const patch *mine = a->patches;
    const patch *theirs = b->patches;
    for (; mine && theirs && mine->file == theirs->file; mine = mine->earlier) theirs = theirs->earlier;
    return a->file == b->file && !mine && !theirs;
}

const entry *builder_same_entry(const builder *b, const entry *wanted) {
    const catalog *running = b->engine->content;
    const entry *old = b->same_outline ? &running->entries.items[wanted - b->catalog->entries.items]
                                       : catalog_entry(running, wanted->file->id);
    return old && same_files(old, wanted) ? old : NULL;
}

asset *builder_get(builder *b, entry *wanted) {
    if (wanted->state == ENTRY_DONE) return wanted->asset;
    wanted->state = ENTRY_BUILDING;
    b->depth++;
    const entry *old = builder_same_entry(b, wanted);
    asset *a = old ? old->asset : NULL;
    if (a && still_stands(b, a)) {
        a->references++;
    } else {
        a = begin_asset(b, wanted);
        if (!make(b, a)) {
            asset_discard(a);
            a = NULL;
        }
    }
    b->depth--;
    wanted->state = ENTRY_DONE;
    return wanted->asset = a;
}

bool make_claimed(builder *b, asset *a) {
    a->reader = services_reader(b->engine, a->files[0]->claim);
    const file_claim claim = {a->reader, a->files[0]->claim.claim};
    const tn_file_type *type = modules_file_type(claim, &b->error);
    if (type && type->schema) {
        a->public.data = tn_arena_alloc(&a->arena, type->schema->size);
        field_init(&b->engine->names, RECORD(type->schema), a->public.data);
        TN_APPEND(&a->records, (owned_record){type->schema, a->public.data});
        decoder d = builder_decoder(b, a);
        if (!decode(&d, "", RECORD(type->schema), a->public.data, a->public.document))
            return builder_report(b);
    }
    if (type && (!type->load || type->load(claim.module->self, &a->public, &b->error))) {
        a->type = type;
        return true;
    }
    if (!b->error.place.file) b->error.place.file = a->public.place.file;
    if (!b->error.place.package) b->error.place.package = a->public.place.package;
    return builder_report(b);
}

void asset_release_data(asset *a) {
    void *data = a->public.data;
    if (a->type && a->type->unload) a->type->unload(a->reader->self, data);
    for (uint32_t i = 0; i < a->records.count; i++)
        field_clear(RECORD(a->records.items[i].schema), a->records.items[i].data);
    if ((a->kind == ASSET_DEFINITION || a->kind == ASSET_PLACED) && data) blueprint_clear(data);
    if (a->kind != ASSET_SCENE || !data) return;
    const scene_plan *plan = data;
    for (uint32_t i = 0; i < plan->count; i++) {
        asset *entity = plan->entities[i].asset;
        if (entity && --entity->references == 0) asset_discard(entity);
    }
    free(plan->withheld.items);
}

void asset_free(asset *a) {
    free(a->uses.items);
    free(a->wants.items);
    free(a->records.items);
    tn_arena_free(&a->arena);
    free(a);
}

void asset_discard(asset *a) {
    asset_release_data(a);
    asset_free(a);
}
