// Finds each tick's contacts, and tells what has begun and ended by comparing them with the last tick's.
//
// The lists live in the game's own entity, with no copy, so saves and the hash have them as they are.
#include "front.h"

static const tn_field contact_fields[] = {
    {TN_FIELD(tn_contact, a, TN_ENTITY)},    {TN_FIELD(tn_contact, b, TN_ENTITY)},
    {TN_FIELD(tn_contact, normal, TN_VEC2)}, {TN_FIELD(tn_contact, depth, TN_FLOAT)},
    {TN_FIELD(tn_contact, solid, TN_BOOL)},  {0},
};

static const tn_schema contact_schema = {.name = "contact", TN_STRUCT(tn_contact, contact_fields)};
static const tn_field one_contact = {.type = TN_RECORD, .schema = &contact_schema};
static const tn_field list_of_contacts = {.type = TN_LIST, .element = &one_contact};

const tn_field scene_contacts_fields[] = {
    {TN_FIELD(scene_contacts, scenes, TN_MAP), .element = &list_of_contacts, .doc = "By the scene's id."},
    {0},
};

static const tn_field touch_fields[] = {
    {TN_FIELD(tn_touch, a, TN_ENTITY), .doc = "One of the two."},
    {TN_FIELD(tn_touch, b, TN_ENTITY), .doc = "The other."},
    {0},
};

enum { TOUCH, PART };

const tn_schema contact_events[] = {
    [TOUCH] = {.name = "touch",
               .doc = "Two colliders have come into contact.",
               TN_STRUCT(tn_touch, touch_fields)},
    [PART] = {.name = "part",
              .doc = "Two colliders are in contact no more.",
              TN_STRUCT(tn_touch, touch_fields)},
    {0},
};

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

static news *news_of(front *self, tn_scene scene) {
    if (scene.index >= self->news.count) self->news.count = scene.index + 1;
    return &TN_RESERVE(&self->news, self->news.count)[scene.index];
}

void news_free(news *n) {
    free(n->added.items);
    free(n->touched.items);
    free(n->parted.items);
}

static tn_contact lower_first(tn_contact c) {
    if (c.a.index < c.b.index) return c;
    return (tn_contact){c.b, c.a, tn_vec2_scale(c.normal, -1), c.depth, c.solid};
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
static void check_limits(front *self, tn_scene scene, const space *s, uint32_t pair_count) {
    news *n = news_of(self, scene);
    const bool heaped = pair_count > TN_MAX_CONTACTS;
    if (heaped) report_limit(self, scene, TN_MAX_CONTACTS, "overlaps, so none is reported; spread them out");
    if (s->too_many_layers) report_limit(self, scene, TN_MAX_LAYERS, "layers, so the rest count as one");
    const bool troubled = heaped || s->too_many_layers;
    if (n->troubled && !troubled) tn_withdraw(self->host, tn_scene_id(self->host, scene));
    n->troubled = troubled;
}

// Fills `contacts` with the scene's overlaps and those added on the way, in order, and each pair once.
static void list_contacts(front *self, tn_scene scene, const contact_list *added, contact_list *contacts) {
    const space *s = current_space(self, scene, false);
    uint32_t pair_count;
    const tn_contact *pairs = backend_of(self)->pairs(self->backend->self, s->handle, &pair_count);
    check_limits(self, scene, s, pair_count);
    if (pair_count > TN_MAX_CONTACTS) pair_count = 0;

    rank *ranks = ranking_begin(&self->ranking, pair_count + added->count);
    uint32_t count = 0;
    for (; count < pair_count; count++) {
        tn_read_ahead(&pairs[count]);
        ranks[count] = (rank){pairs[count].a.index, pairs[count].b.index, .item = count};
    }
    for (uint32_t i = 0; i < added->count; i++) {
        const tn_contact *c = &added->items[i];
        if (both_remain(self, c)) ranks[count++] = (rank){c->a.index, c->b.index, .item = pair_count + i};
    }

    const rank *order = ranking_sort(&self->ranking, count);
    tn_contact *listed = TN_RESERVE(contacts, count);
    for (uint32_t i = 0; i < count; i++) {
        if (count - i > FETCH_AHEAD && order[i + FETCH_AHEAD].item < pair_count)
            fetch(&pairs[order[i + FETCH_AHEAD].item]);
        if (i && order[i].minor == order[i - 1].minor && order[i].major == order[i - 1].major) continue;
        const uint32_t item = order[i].item;
        tn_read_ahead(listed);
        *listed = item < pair_count ? pairs[item] : added->items[item - pair_count];
        listed->normal = usable_normal(listed->normal, listed->b);
        listed++;
    }
    contacts->count = (uint32_t)(listed - contacts->items);
}

static uint64_t indexes_of(const tn_contact *c) { return (uint64_t)c->a.index << 32 | c->b.index; }
static uint64_t generations_of(const tn_contact *c) {
    return (uint64_t)c->a.generation << 32 | c->b.generation;
}

// A merge of two sorted lists, in which each step writes both events and counts those that are true.
static void compare_contacts(news *n, const contact_list *before, const contact_list *now) {
    tn_touch *parted = TN_RESERVE(&n->parted, before->count);
    tn_touch *touched = TN_RESERVE(&n->touched, now->count);
    uint32_t i = 0;
    uint32_t k = 0;
    while (i < before->count && k < now->count) {
        const tn_contact *old = &before->items[i];
        const tn_contact *new = &now->items[k];
        tn_read_ahead(old);
        const uint32_t old_is_due = indexes_of(old) <= indexes_of(new);
        const uint32_t new_is_due = indexes_of(new) <= indexes_of(old);
        const uint32_t differ =
            ((indexes_of(old) ^ indexes_of(new)) | (generations_of(old) ^ generations_of(new))) != 0;
        *parted = (tn_touch){old->a, old->b};
        *touched = (tn_touch){new->a, new->b};
        parted += old_is_due & differ;
        touched += new_is_due & differ;
        i += old_is_due;
        k += new_is_due;
    }
    for (; i < before->count; i++) *parted++ = (tn_touch){before->items[i].a, before->items[i].b};
    for (; k < now->count; k++) *touched++ = (tn_touch){now->items[k].a, now->items[k].b};
    n->parted.count = (uint32_t)(parted - n->parted.items);
    n->touched.count = (uint32_t)(touched - n->touched.items);
}

void find_contacts(void *state, tn_scene scene, double dt) {
    (void)dt;
    front *self = state;
    self->era++;
    news *n = news_of(self, scene);
    list_contacts(self, scene, &n->added, &self->spare);
    n->added.count = n->parted.count = n->touched.count = 0;

    contact_list *stored = stored_contacts(self, scene);
    if (!stored && !self->spare.count) return;
    if (!stored) stored = begin_storing(self, scene);
    const contact_list before = *stored;
    *stored = self->spare;
    self->spare = before;
    compare_contacts(n, &before, stored);
}

void announce_contacts(void *state, tn_scene scene, double dt) {
    (void)dt;
    front *self = state;
    const news *n = news_of(self, scene);
    self->era++; // Listeners see the bodies where they have been pushed to.
    tn_emit(self->host, &contact_events[PART], n->parted.items, n->parted.count);
    tn_emit(self->host, &contact_events[TOUCH], n->touched.items, n->touched.count);
}
