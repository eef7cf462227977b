// The save and load menus: the slots, each with its time, picture and mods.
#include "menus.h"

#include <inttypes.h>
#include <time.h>

enum { MAX_PICTURES = 48 }; // Older slots go without, so that the menu opens at once.

static tn_name picture_id(const menus *m, uint32_t index) {
    char id[32];
    snprintf(id, sizeof id, "menus:slot-%" PRIu32, index);
    return tn_intern(m->host, id);
}

void forget_slots(menus *m) {
    tn_error unused;
    while (m->pictures) tn_render_set_picture(m->render, picture_id(m, --m->pictures), NULL, &unused);
    tn_arena_free(&m->arena);
    m->slots = tn_null();
}

static tn_name load_picture(menus *m, const char *slot) {
    tn_arena arena = {0};
    tn_bitmap bitmap;
    tn_error unused;
    const tn_name id = picture_id(m, m->pictures);
    const bool loaded = m->pictures < MAX_PICTURES &&
                        tn_saves_thumbnail(m->saves, slot, &arena, &bitmap, &unused) &&
                        tn_render_set_picture(m->render, id, &bitmap, &unused);
    tn_arena_free(&arena);
    m->pictures += loaded;
    return loaded ? id : NULL;
}

static const char *date_text(tn_arena *arena, int64_t seconds) {
    enum { SIZE = 64 };
    char *text = tn_arena_alloc(arena, SIZE);
    struct tm local;
    if (localtime_r(&(time_t){seconds}, &local)) strftime(text, SIZE, "%e %b %Y, %H:%M", &local);
    return text + (*text == ' ');
}

static const char *duration_text(tn_arena *arena, double seconds) {
    const int64_t whole = (int64_t)fmin(fmax(seconds, 0), 1e12);
    return tn_arena_format(arena, "%" PRId64 ":%02" PRId64 ":%02" PRId64, whole / 3600, whole / 60 % 60,
                           whole % 60);
}

static bool is_active(const tn_host *host, const char *id) {
    uint32_t count;
    const tn_package *packages = tn_packages(host, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!packages[i].reason && strcmp(tn_text(packages[i].id), tn_text(id)) == 0) return true;
    }
    return false;
}

static const char *mods_text(menus *m, const tn_save_slot *slot, bool active) {
    enum { MOST_NAMED = 6 };
    const char *text = "";
    uint32_t count = 0;
    for (const tn_save_mod *mod = slot->mods.items; mod != slot->mods.items + slot->mods.count; mod++) {
        if (is_active(m->host, mod->id) == active && count++ < MOST_NAMED)
            text = tn_arena_format(&m->arena, "%s%s%s", text, *text ? ", " : "", tn_text(mod->id));
    }
    return count > MOST_NAMED
               ? tn_arena_format(&m->arena, "%s and %" PRIu32 " more", text, count - MOST_NAMED)
               : text;
}

static tn_value describe(menus *m, const tn_save_slot *slot) {
    tn_arena *arena = &m->arena;
    const double played = (double)slot->ticks * m->host->game->tick_seconds;
    tn_value d = tn_object();
    tn_put(arena, &d, "date", tn_string(date_text(arena, slot->time)));
    tn_put(arena, &d, "played", tn_string(duration_text(arena, played)));
    tn_put(arena, &d, "mods", tn_string(mods_text(m, slot, true)));
    tn_put(arena, &d, "missing", tn_string(mods_text(m, slot, false)));
    tn_put(arena, &d, "problem", tn_string(slot->problem));
    tn_put(arena, &d, "picture", tn_string(load_picture(m, slot->name)));
    return d;
}

static const tn_value *current_slots(menus *m) {
    if (m->slots.type == TN_VALUE_OBJECT && m->revision == tn_saves_revision(m->saves)) return &m->slots;
    forget_slots(m);
    uint32_t count;
    const tn_save_slot *slots = tn_saves_list(m->saves, &m->arena, &count);
    m->revision = tn_saves_revision(m->saves);
    m->slots = tn_object();
    for (uint32_t i = 0; i < count; i++) tn_put(&m->arena, &m->slots, slots[i].name, describe(m, &slots[i]));
    return &m->slots;
}

static void suggest_name(const menus *m, char name[TN_MAX_SLOT_NAME + 1]) {
    uint32_t number = 0;
    do snprintf(name, TN_MAX_SLOT_NAME + 1, "Save %" PRIu32, ++number);
    while (tn_member(&m->slots, name));
}

bool read_for_loading(void *self, tn_arena *arena, tn_value *data) {
    tn_put(arena, data, "slots", *current_slots(self));
    return true;
}

bool read_for_saving(void *self, tn_arena *arena, tn_value *data) {
    char *name = tn_arena_alloc(arena, TN_MAX_SLOT_NAME + 1);
    read_for_loading(self, arena, data);
    suggest_name(self, name);
    tn_put(arena, data, "saving", tn_bool(true));
    tn_put(arena, data, "suggestion", tn_string(name));
    return true;
}

static void ask_about(menus *m, const char *slot, question q) {
    snprintf(q.slot, sizeof q.slot, "%s", slot);
    ask(m, q);
}

static void hear(menus *m, bool saving, const char *verb, const tn_value *with) {
    if (!with->count || with->items->type != TN_VALUE_STRING) return;
    char suggestion[TN_MAX_SLOT_NAME + 1];
    suggest_name(m, suggestion);
    const char *name = *with->items->string ? with->items->string : suggestion;
    const bool exists = tn_member(&m->slots, name);
    const bool picked = strcmp(verb, "pick") == 0;
    if (exists && picked && saving) {
        ask_about(
            m, name,
            (question){"Save over it?", "This game will take its place.", "Overwrite", .command = "save"});
    } else if (exists && strcmp(verb, "delete") == 0) {
        ask_about(m, name,
                  (question){"Delete this save?", "It cannot be brought back.", "Delete",
                             .command = "delete_slot"});
    } else if (picked) {
        tn_request_with(m->host, saving ? "save" : "load", (tn_value[]){tn_string(name)}, 1, NULL);
    }
}

void hear_saving(void *self, const char *verb, const tn_value *with) { hear(self, true, verb, with); }
void hear_loading(void *self, const char *verb, const tn_value *with) { hear(self, false, verb, with); }
