// Tags such as "portrait: faces/mara.png", which mean the same in every story format.
#include "front.h"

// What follows "key:" in a tag, or NULL if it is another tag.
static const char *value_of(const char *tag, const char *key, tn_arena *arena) {
    tag += strspn(tag, " \t");
    if (strncmp(tag, key, strlen(key)) != 0) return NULL;
    tag += strlen(key);
    tag += strspn(tag, " \t");
    if (*tag++ != ':') return NULL;
    tag += strspn(tag, " \t");
    size_t length = strlen(tag);
    while (length && strchr(" \t", tag[length - 1])) length--;
    return tn_arena_text(arena, tag, length);
}

// Of several, the last counts.
static const char *find_tag(const front *f, const tn_dialog_page *page, const char *key) {
    const char *value = NULL;
    for (uint32_t i = page->tag_count; i-- > 0 && !value;)
        value = value_of(page->tags[i], key, f->stage.arena);
    return value;
}

static tn_name find_image(const front *f, const char *name, tn_name package, tn_error *error) {
    const tn_name id = tn_resolve_id(f->host, name, package, error);
    const tn_asset *asset = tn_find_asset(f->host, id);
    if (asset && strcmp(asset->kind, "image") == 0) return id;
    if (id) tn_fail(error, TN_ERROR_MISSING, "there is no image %s", id);
    return NULL;
}

static void take_image(const front *f, const tn_dialog_page *page, const char *key, tn_name *image) {
    const char *name = find_tag(f, page, key);
    if (!name) return;
    tn_error reported_at_load;
    const tn_name package = tn_find_asset(f->host, find_state(f)->talk.story)->package;
    *image = *name ? find_image(f, name, package, &reported_at_load) : NULL;
}

void apply_tags(const front *f, tn_dialog_page *page) {
    const dialog_state *state = find_state(f);
    const char *speaker = find_tag(f, page, "speaker");
    if (speaker) page->speaker = *speaker ? speaker : NULL;
    const tn_name *portrait =
        tn_map_get(&state_fields[FIELD_PORTRAITS], &state->portraits, tn_text(page->speaker));
    if (!page->portrait && portrait) page->portrait = *portrait;
    if (!page->panel) page->panel = state->panel;
    take_image(f, page, "portrait", &page->portrait);
    take_image(f, page, "panel", &page->panel);
}

void obey_tags(front *f, const tn_dialog_page *page) {
    dialog_state *state = find_state(f);
    if (find_tag(f, page, "panel")) state->panel = page->panel;
    if (find_tag(f, page, "portrait")) {
        tn_name *portrait =
            tn_map_put(f->host, &state_fields[FIELD_PORTRAITS], &state->portraits, tn_text(page->speaker));
        *portrait = page->portrait;
    }
    for (uint32_t i = 0; i < page->tag_count; i++) {
        const char *signal = value_of(page->tags[i], "signal", f->stage.arena);
        if (signal && *signal) signal_for_story(&f->stage, signal, NULL);
    }
}

static void check_image(front *f, const char *name, tn_name package, tn_place place) {
    tn_error error;
    if (!name || !*name || find_image(f, name, package, &error)) return;
    error.place = place;
    report(f, TN_ERROR, &error);
}

void check_images(front *f) {
    uint32_t cursor = 0;
    for (const tn_asset *asset; (asset = tn_next_asset(f->host, "story", &cursor));) {
        const tn_story *story = asset->data;
        for (uint32_t i = 0; story->images && i < story->images->count; i++) {
            const tn_value *image = &story->images->items[i];
            check_image(f, image->string, asset->package, image->place);
        }
        for (uint32_t i = 0; story->tags && i < story->tags->count; i++) {
            const tn_value *tag = &story->tags->items[i];
            check_image(f, value_of(tag->string, "portrait", &f->scratch), asset->package, tag->place);
            check_image(f, value_of(tag->string, "panel", &f->scratch), asset->package, tag->place);
        }
    }
}
