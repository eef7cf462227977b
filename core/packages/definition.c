// A character, a prop or an entity of a scene, from its layers of JSON to a blueprint.
#include "data/value.h"
#include "host/engine.h"
#include "packages/builder.h"

// Gives each component its full name, which must happen before layers from different packages meet.
static bool name_components(builder *b, asset *a, const tn_value *layer, tn_value *named) {
    *named = (tn_value){.type = TN_VALUE_OBJECT, .place = layer->place};
    named->items = TN_ARENA_ARRAY(&a->arena, tn_value, layer->count);
    bool all_found = true;
    for (uint32_t i = 0; i < layer->count; i++) {
        tn_value member = layer->items[i];
        if (strcmp(member.key, "extends") == 0) continue;
        member.key = builder_component(b, a, &member).name;
        if (!member.key) all_found = false;
        else if (tn_member(named, member.key))
            all_found = builder_fail(b, member.place, "%s is given twice", member.key);
        else named->items[named->count++] = member;
    }
    return all_found;
}

static bool write_blueprint(builder *b, asset *a, const tn_value *finished, blueprint *out) {
    decoder d = builder_decoder(b, a);
    bool written = true;
    for (uint32_t i = 0; i < finished->count; i++) {
        const component c = builder_component_named(b, finished->items[i].key);
        if (!blueprint_write(b->engine, out, c, &finished->items[i], &d, &a->arena))
            written = builder_report(b);
    }
    blueprint_complete(b->engine, out, &a->arena);
    out->has_links = d.made_links;
    return written;
}

bool make_definition(builder *b, asset *a, const tn_value *layers) {
    tn_value *finished = TN_ARENA_ARRAY(&a->arena, tn_value, 1);
    blueprint *out = TN_ARENA_ARRAY(&a->arena, blueprint, 1);
    a->public.document = finished;
    a->public.data = out;
    for (uint32_t i = 0; i < layers->count; i++) {
        if (!builder_expect_object(b, &layers->items[i], "a character, a prop or an entity")) return false;
    }
    bool sound = builder_inherit(b, a, layers);
    if (a->parent) *finished = *a->parent->public.document;
    out->definition = a->kind == ASSET_PLACED && a->parent ? a->parent->public.id : a->public.id;
    const bool has_parent = sound;
    for (uint32_t i = 0; i < layers->count; i++) {
        tn_value named;
        sound &= name_components(b, a, &layers->items[i], &named);
        *finished = value_merge(finished, &named, &a->arena);
    }
    // The known components are checked even so, to report all of a file's problems at once.
    return has_parent && write_blueprint(b, a, finished, out) && sound;
}
