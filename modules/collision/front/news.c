// Tells what has begun and ended, by comparing a tick's contacts with the last tick's.
#include "front.h"

news *news_of(front *self, tn_scene scene) {
    if (scene.index >= self->news.count) self->news.count = scene.index + 1;
    return &TN_RESERVE(&self->news, self->news.count)[scene.index];
}

static uint64_t generations_of(const tn_contact *c) {
    return (uint64_t)c->a.generation << 32 | c->b.generation;
}
static uint32_t has_hitbox(const tn_contact *c) { return c->a_hitbox | c->b_hitbox; }

// One list's side of a merge. Two entities' contacts lie together, and only the first makes an event.
typedef struct side {
    const tn_contact *next, *end;
    tn_touch *event;
    uint64_t last_indexes;
    uint32_t hitboxes;
} side;

static side side_of(const contact_list *contacts, touch_list *events) {
    tn_touch *room = TN_RESERVE(events, contacts->count);
    return (side){contacts->items, contacts->count ? contacts->items + contacts->count : contacts->items,
                  .event = room};
}

// Writes the event whether or not it is true, and keeps it by adding one or nothing.
static inline void advance(side *s, uint32_t due, uint32_t differs) {
    const uint64_t indexes = indexes_of(s->next);
    *s->event = (tn_touch){s->next->a, s->next->b};
    s->event += due & differs & (indexes != s->last_indexes);
    s->hitboxes |= has_hitbox(s->next);
    s->last_indexes ^= (s->last_indexes ^ indexes) & -(uint64_t)due;
    s->next += due;
}

// Returns whether it came upon any hitbox.
static bool compare_entities(news *n, const contact_list *before, const contact_list *now) {
    side old = side_of(before, &n->parted);
    side new = side_of(now, &n->touched);
    while (old.next != old.end && new.next != new.end) {
        tn_read_ahead(old.next);
        const uint64_t was = indexes_of(old.next);
        const uint64_t is = indexes_of(new.next);
        const uint32_t differs = ((was ^ is) | (generations_of(old.next) ^ generations_of(new.next))) != 0;
        advance(&old, was <= is, differs);
        advance(&new, is <= was, differs);
    }
    while (old.next != old.end) advance(&old, 1, 1);
    while (new.next != new.end) advance(&new, 1, 1);
    n->parted.count = (uint32_t)(old.event - n->parted.items);
    n->touched.count = (uint32_t)(new.event - n->touched.items);
    return old.hitboxes | new.hitboxes;
}

// Lists the contacts of hitboxes that `others` lacks.
static void list_missing(const front *self, const contact_list *contacts, const contact_list *others,
                         hitbox_touch_list *events) {
    for (uint32_t i = 0, k = 0; i < contacts->count; i++) {
        const tn_contact *c = &contacts->items[i];
        if (!has_hitbox(c)) continue;
        while (k < others->count && key_of(&others->items[k]) < key_of(c)) k++;
        if (k < others->count && key_of(&others->items[k]) == key_of(c) &&
            generations_of(&others->items[k]) == generations_of(c))
            continue;
        TN_APPEND(events, (tn_hitbox_touch){c->a, c->b, name_of_hitbox(self, c->a, c->a_hitbox),
                                            name_of_hitbox(self, c->b, c->b_hitbox)});
    }
}

void compare_contacts(const front *self, news *n, const contact_list *before, const contact_list *now) {
    n->hitboxes_parted.count = n->hitboxes_touched.count = 0;
    if (!compare_entities(n, before, now)) return;
    list_missing(self, before, now, &n->hitboxes_parted);
    list_missing(self, now, before, &n->hitboxes_touched);
}

void announce_contacts(void *state, tn_scene scene, double dt) {
    (void)dt;
    front *self = state;
    const news *n = news_of(self, scene);
    self->era++; // Listeners see the bodies where they have been pushed to.
    tn_emit(self->host, &collision_events[HITBOX_PART], n->hitboxes_parted.items, n->hitboxes_parted.count);
    tn_emit(self->host, &collision_events[PART], n->parted.items, n->parted.count);
    tn_emit(self->host, &collision_events[TOUCH], n->touched.items, n->touched.count);
    tn_emit(self->host, &collision_events[HITBOX_TOUCH], n->hitboxes_touched.items,
            n->hitboxes_touched.count);
}

void news_free(news *n) {
    free(n->added.items);
    free(n->changing.items);
    free(n->touched.items);
    free(n->parted.items);
    free(n->hitboxes_touched.items);
    free(n->hitboxes_parted.items);
}
