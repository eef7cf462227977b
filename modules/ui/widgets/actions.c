// Carries out what the player does. Whatever would change the game becomes a request, which a recording
// keeps.
#include "ui.h"

static bool is_replaying(const ui *u) { return u->host->game->modes & TN_MODE_REPLAYING; }

// A recording that is being watched has its own requests.
static void ask(ui *u, const char *command, const tn_value *arguments, uint32_t count) {
    if (is_replaying(u)) return;
    tn_request_with(u->host, command, arguments, count, NULL);
    u->asked = true;
}

static tn_value words_of(ui *u, const trail *t) {
    tn_value words = t->before ? words_of(u, t->before) : tn_array();
    tn_push(&u->frame, &words, tn_string(t->word));
    return words;
}

// Returns false if the datum is not one that can be changed.
static bool store(ui *u, const datum *d, tn_value value, tn_name package) {
    if (!d->trail || (d->home == HOME_LOCAL && !d->data)) return false;
    if (d->home == HOME_WORLD) {
        ask(u, "ui_set",
            (tn_value[]){tn_entity_value(d->entity), words_of(u, d->trail), value, tn_string(package)}, 4);
    } else if (d->home == HOME_SETTINGS) {
        ask(u, "setting", (tn_value[]){tn_string(join_trail(u, d->trail)), value}, 2);
    } else {
        // Nodes may still point into the old value.
        tn_error error;
        TN_APPEND(&u->retired, *(tn_value **)d->data);
        *(tn_value **)d->data = NULL;
        if (!tn_decode(u->host, d->field, d->data, &value, (tn_context){0}, &error))
            tn_report(u->host, TN_WARNING, &error);
    }
    return true;
}

static void open_from(ui *u, const sheet *s, phrase name) {
    tn_error error;
    const showing wanted = {name_screen(u, name.text, name.place.package, &error), s->showing.owner,
                            .player = s->showing.player};
    if (!wanted.name || !open_screen(u, wanted, &error))
        tn_warn_at(u->host, name.place, "open: %s", error.message);
}

static void send(asker a, const action *act, tn_value with) {
    const datum to = act->to.text ? follow_phrase(a, act->to) : follow(a, span_of("self"), NULL);
    const tn_value entity = value_of(a.ui, &to);
    if (entity.type == TN_VALUE_ENTITY)
        ask(a.ui, "send", (tn_value[]){entity, tn_string(act->send.text), with}, 3);
    else tn_warn_at(a.ui->host, act->send.place, "send: there is no entity to hear \"%s\"", act->send.text);
}

void perform(ui *u, sheet *s, const scope *within, const action *act, const tn_value *value) {
    const asker a = {u, s, within, value};
    tn_value with = tn_array();
    for (uint32_t i = 0; act->with && i < act->with->count; i++)
        tn_push(&u->frame, &with, evaluate(a, &act->with->items[i]));

    if (act->send.text) send(a, act, with);
    if (act->call.text) {
        const tn_value owner = tn_entity_value(s->showing.owner);
        ask(u, "ui_call",
            (tn_value[]){tn_string(act->call.text), with, tn_string(act->call.place.package), owner}, 4);
    }
    if (act->close && s->showing.opened) close_screen(u, s->showing.name);
    if (act->tell.text && s->stock && s->stock->offer.hear && !is_replaying(u)) {
        s->stock->offer.hear(s->stock->offer.self, act->tell.text, &with);
        u->asked = true;
    }
    const datum target = follow_phrase(a, act->set);
    if (act->set.text && !store(u, &target, evaluate(a, act->value), act->set.place.package))
        tn_warn_at(u->host, act->set.place, "set: %s is not a field, a setting or a local", act->set.text);
    if (act->open.text) open_from(u, s, act->open);
}

void change(ui *u, const node *n, tn_value value) {
    const widget *w = n->widget;
    if (!store(u, &n->bound, value, w->value.place.package) && !w->action.place.file)
        tn_warn_at(u->host, w->value.place, "value: %s is not a field, a setting or a local", w->value.text);
    perform(u, n->sheet, n->scope, &w->action, &value);
}

void play(const ui *u, const sheet *s, bool pressed) {
    const theme *own = s->wardrobe.own;
    const tn_name sound = own ? (pressed ? own->press_sound : own->move_sound) : NULL;
    if (!sound) return;
    tn_arena arena = {0};
    tn_error error;
    tn_value options = tn_object();
    tn_put(&arena, &options, "volume", tn_float(own->volume));
    tn_value given[] = {tn_string(sound), options};
    const tn_function *function = tn_find_function(u->host, "play_sound", TN_FOR_SCRIPTS, &error);
    const tn_value arguments = {.type = TN_VALUE_ARRAY, .count = TN_COUNT(given), .items = given};
    const tn_context context = {.scene = tn_player_scene(u->host, 0)};
    if (!function || !tn_call(u->host, function, &arguments, context, &arena, &error))
        tn_report(u->host, TN_WARNING, &error);
    tn_arena_free(&arena);
}

// The game knows that a menu is why it is paused, so a save from a menu goes on once it is loaded.
void hold_pause(ui *u) {
    bool wanted = false;
    for (uint32_t i = 0; i < u->sheets.count; i++) wanted |= u->sheets.items[i]->screen->pauses;
    const bool held = tn_get(u->host, u->host->game->entity, u->pause_component);
    if (wanted != held) ask(u, "ui_pause", (tn_value[]){tn_bool(wanted)}, 1);
}
