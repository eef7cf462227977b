// Finds each tick's contacts: those among what has settled once, and only the rest afresh.
//
// The lists live in the game's own entity, with no copy, so saves and the hash have them as they are.
#include "front.h"

// NULL until something in the scene has touched.
static contact_list *stored_contacts(const front *self, tn_scene scene) {
    const scene_contacts *stored = tn_get(self->host, self->host->game->entity, self->contacts);
    const tn_name id = tn_scene_id(self->host, scene);
    return stored && id ? tn_map_get(scene_contacts_fields, &stored->scenes, id) : NULL;
}

static contact_list *begin_storing(const front *self, tn_scene scene) {
    scene_contacts *stored = tn_add(self->host, self->host->game->entity, self->contacts);
    return tn_map_put(self->host, scene_contacts_fields, &stored->scenes, tn_scene_id(self->host, scene));
}

const tn_contact *contacts_in(void *state, tn_scene scene, uint32_t *count) {
    const contact_list *contacts = stored_contacts(state, scene);
    *count = contacts ? contacts->count : 0;
    return contacts ? contacts->items : NULL;
}

static tn_contact lower_first(tn_contact c) {
    if (c.a.index < c.b.index) return c;
    return (tn_contact){c.b, c.a, tn_vec2_scale(c.normal, -1), c.depth, c.solid, c.b_hitbox, c.a_hitbox};
}

void add_contacts(void *state, tn_scene scene, const tn_contact *contacts, uint32_t count) {
    news *n = news_of(state, scene);
    for (uint32_t i = 0; i < count; i++) TN_APPEND(&n->added, lower_first(contacts[i]));
}

tn_vec2 any_direction(tn_entity entity) {
    const double golden_angle = 137.50776405003785;
    return tn_vec2_rotate((tn_vec2){1, 0}, entity.index * golden_angle);
}

enum { FETCH_AHEAD = 24 }; // The backend's pairs are read in no order, so they are sent for early.

static void fetch(const tn_contact *contact) {
    __builtin_prefetch(&contact->a);
    __builtin_prefetch(&contact->solid);
}

static void report_limit(const front *self, tn_scene scene, int limit, const char *what) {
    tn_error error;
    tn_fail(&error, TN_ERROR_LIMIT, "its colliders have more than %d %s", limit, what);
    error.place.file = tn_scene_id(self->host, scene);
    tn_report(self->host, TN_ERROR, &error);
}

// A problem stands until the scene is within both limits again.
static void check_limits(front *self, tn_scene scene, const view *v, bool heaped) {
    news *n = news_of(self, scene);
    if (heaped) report_limit(self, scene, TN_MAX_CONTACTS, "overlaps, so none is reported; spread them out");
    if (v->layers.overflowed) report_limit(self, scene, TN_MAX_LAYERS, "layers, so the rest count as one");
    const bool troubled = heaped || v->layers.overflowed;
    if (n->troubled && !troubled) tn_withdraw(self->host, tn_scene_id(self->host, scene));
    n->troubled = troubled;
}

typedef struct pair_array {
    const tn_contact *items;
    uint32_t count;
} pair_array;

static pair_array pairs_of(const front *self, const space *a, const space *b) {
    pair_array pairs = {0};
    if (a->shapes.count && b->shapes.count)
        pairs.items = backend_of(self)->pairs(self->backend->self, a->handle, b->handle, &pairs.count);
    return pairs;
}

static rank rank_of(const tn_contact *c, uint32_t item) {
    const uint64_t key = key_of(c);
    return (rank){(uint32_t)(key >> 32), (uint32_t)key, .item = item};
}

// Fills `contacts` from both arrays, in order. Of any that are alike it keeps the first.
static void put_in_order(front *self, pair_array pairs, const contact_list *more, contact_list *contacts) {
    const uint32_t count = pairs.count + more->count;
    rank *ranks = ranking_begin(&self->ranking, count);
    for (uint32_t i = 0; i < pairs.count; i++) {
        tn_read_ahead(&pairs.items[i]);
        ranks[i] = rank_of(&pairs.items[i], i);
    }
    for (uint32_t i = pairs.count; i < count; i++) ranks[i] = rank_of(&more->items[i - pairs.count], i);

    const rank *order = ranking_sort(&self->ranking, count);
    tn_contact *listed = TN_RESERVE(contacts, count);
    for (uint32_t i = 0; i < count; i++) {
        if (count - i > FETCH_AHEAD && order[i + FETCH_AHEAD].item < pairs.count)
            fetch(&pairs.items[order[i + FETCH_AHEAD].item]);
        if (i && order[i].minor == order[i - 1].minor && order[i].major == order[i - 1].major) continue;
        const uint32_t item = order[i].item;
        tn_read_ahead(listed);
        const tn_contact *c = item < pairs.count ? &pairs.items[item] : &more->items[item - pairs.count];
        *listed = *c;
        if (!is_direction(c->normal)) listed->normal = any_direction(c->b);
        listed++;
    }
    contacts->count = (uint32_t)(listed - contacts->items);
}

static bool has_stirred(const view *v, tn_entity entity) {
    return entity.index < v->stirred.capacity && v->stirred.items[entity.index];
}

// Returns whether they may have changed. If there are too many, `paired` stays false.
static bool update_still_contacts(front *self, view *v) {
    const bool changed = !v->paired || v->any_stirred;
    if (!v->paired) {
        const pair_array pairs = pairs_of(self, &v->settled, &v->settled);
        v->paired = pairs.count <= TN_MAX_CONTACTS;
        put_in_order(self, v->paired ? pairs : (pair_array){0}, &(contact_list){0}, &v->still);
    } else if (v->any_stirred) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < v->still.count; i++) {
            const tn_contact c = v->still.items[i];
            if (!has_stirred(v, c.a) && !has_stirred(v, c.b)) v->still.items[kept++] = c;
        }
        v->still.count = kept;
    }
    v->any_stirred = false;
    return changed;
}

static void append_contacts(contact_list *list, const tn_contact *contacts, uint32_t count) {
    if (count)
        memcpy(TN_RESERVE(list, list->count + count) + list->count, contacts, count * sizeof *contacts);
    list->count += count;
}

// How many of the sorted contacts come before any of this one's two entities.
static uint32_t contacts_below(const contact_list *sorted, const tn_contact *c) {
    uint32_t low = 0;
    for (uint32_t left = sorted->count; left > 0;) {
        const uint32_t half = left / 2;
        low += indexes_of(&sorted->items[low + half]) < indexes_of(c) ? left - half : 0;
        left = half;
    }
    return low;
}

static bool lie_still_together(const view *v, const tn_contact *c) {
    const uint32_t at = contacts_below(&v->still, c);
    return at < v->still.count && indexes_of(&v->still.items[at]) == indexes_of(c);
}

// Lists the overlaps of restless shapes, and the contacts that were added on the way. If there are too many
// overlaps, it forgets the still ones too.
static bool list_changing_contacts(front *self, view *v, const contact_list *added, contact_list *contacts) {
    self->gathered.count = 0;
    const pair_array across = pairs_of(self, &v->restless, &v->settled);
    append_contacts(&self->gathered, across.items, across.count);
    pair_array within = pairs_of(self, &v->restless, &v->restless);
    const bool heaped = !v->paired || v->still.count + across.count + within.count > TN_MAX_CONTACTS;
    if (heaped) {
        v->still.count = self->gathered.count = within.count = 0;
        v->paired = false;
    }
    for (uint32_t i = 0; i < added->count; i++) {
        const tn_contact *c = &added->items[i];
        if (both_remain(self, c) && !lie_still_together(v, c)) TN_APPEND(&self->gathered, *c);
    }
    put_in_order(self, within, &self->gathered, contacts);
    return !heaped;
}

static void merge_contacts(contact_list *merged, const contact_list *still, const contact_list *changing) {
    merged->count = still->count + changing->count;
    tn_contact *out = TN_RESERVE(merged, merged->count);
    const tn_contact *next = still->items;
    const tn_contact *end = next + still->count;
    for (const tn_contact *c = changing->items; c < changing->items + changing->count; c++) {
        for (const uint64_t indexes = indexes_of(c); next < end && indexes_of(next) < indexes;)
            *out++ = *next++;
        *out++ = *c;
    }
    memcpy(out, next, (size_t)(end - next) * sizeof *next);
}

static void exchange(contact_list *a, contact_list *b) {
    const contact_list first = *a;
    *a = *b;
    *b = first;
}

void find_contacts(void *state, tn_scene scene, double dt) {
    (void)dt;
    front *self = state;
    self->era++;
    news *n = news_of(self, scene);
    view *v = current_view(self, scene, false);
    const bool still_changed = update_still_contacts(self, v);
    check_limits(self, scene, v, !list_changing_contacts(self, v, &n->added, &self->spare));
    n->added.count = 0;

    contact_list *stored = stored_contacts(self, scene);
    if (!stored && self->spare.count + v->still.count) stored = begin_storing(self, scene);
    if (!v->still.count) {
        compare_contacts(self, n, stored ? stored : &self->spare, &self->spare);
        if (stored) exchange(stored, &self->spare);
    } else if (still_changed || !n->split) {
        exchange(&n->changing, &self->spare);
        merge_contacts(&self->spare, &v->still, &n->changing);
        compare_contacts(self, n, stored, &self->spare);
        exchange(stored, &self->spare);
    } else {
        compare_contacts(self, n, &n->changing, &self->spare);
        exchange(&n->changing, &self->spare);
        merge_contacts(stored, &v->still, &n->changing);
    }
    n->split = v->still.count > 0;
}
