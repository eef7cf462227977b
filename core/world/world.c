#include "world/world.h"

#include "data/value.h"

static const tn_field action_fields[] = {
    {TN_FIELD(tn_action, name, TN_NAME)},
    {TN_FIELD(tn_action, value, TN_VEC2)},
    {TN_FIELD(tn_action, before, TN_VEC2)},
    {0},
};

static const tn_field player_fields[] = {
    {TN_FIELD(player, scene, TN_REF)},
    {TN_FIELD(player, trail, TN_LIST), .element = &(const tn_field){.type = TN_REF}},
    {TN_FIELD(player, actions, TN_LIST),
     .element = RECORD(&((const tn_schema){TN_STRUCT(tn_action, action_fields)}))},
    {0},
};

static const tn_field progress_fields[] = {
    {TN_FIELD(progress, tick, TN_INT), .flags = TN_MIN},
    {TN_FIELD(progress, random, TN_INT)},
    {TN_FIELD(progress, paused, TN_BOOL)},
    {TN_FIELD(progress, players, TN_LIST),
     .element = RECORD(&((const tn_schema){TN_STRUCT(player, player_fields)}))},
    {0},
};

const tn_schema progress_schema = {TN_STRUCT(progress, progress_fields)};

void world_init(world *w, bool keep_previous, uint64_t clock) {
    *w = (world){.keep_previous = keep_previous, .clock = clock};
    TN_APPEND(&w->slots, (slot){0});
    TN_APPEND(&w->tables, NULL);
    world_add_scene(w, NULL);
}

void world_copy(world *w, const world *original) {
    *w = *original;
    w->unsettled = w->unlinked = (entity_list){0};
    field_copy(RECORD(&progress_schema), &w->progress, &original->progress);
    UNSHARE_ARRAY(w->slots, w->slots.count);
    UNSHARE_ARRAY(w->tables, w->tables.count);
    UNSHARE_ARRAY(w->scenes, w->scenes.count);
    UNSHARE_ARRAY(w->scene_order, w->scene_order.count);
    UNSHARE_ARRAY(w->labels, w->labels.capacity);
    UNSHARE_ARRAY(w->first_named, w->first_named.capacity);
    for (scene *s = w->scenes.items; s < w->scenes.items + w->scenes.count; s++) {
        UNSHARE_ARRAY(s->gone, s->gone.count);
        UNSHARE_ARRAY(s->dormant, s->dormant.count);
        for (uint32_t i = 0; i < s->dormant.count; i++)
            s->dormant.items[i] = value_clone(s->dormant.items[i]);
        for (table **link = &s->tables; *link; link = &(*link)->next) {
            *link = table_copy(*link);
            w->tables.items[(*link)->index] = *link;
        }
    }
}

void world_free(world *w) {
    for (uint32_t i = 0; i < w->tables.count; i++) {
        if (w->tables.items[i]) table_destroy(w->tables.items[i]);
    }
    for (uint32_t i = 0; i < w->scenes.count; i++) {
        scene *s = &w->scenes.items[i];
        for (uint32_t j = 0; j < s->dormant.count; j++) free(s->dormant.items[j]);
        free(s->dormant.items);
        free(s->gone.items);
    }
    field_clear(RECORD(&progress_schema), &w->progress);
    void *arrays[] = {w->slots.items,  w->tables.items,      w->scenes.items,    w->scene_order.items,
                      w->labels.items, w->first_named.items, w->unsettled.items, w->unlinked.items};
    for (uint32_t i = 0; i < TN_COUNT(arrays); i++) free(arrays[i]);
    *w = (world){0};
}

void world_set_label(world *w, uint32_t index, tn_name name, bool placed) {
    const label old = world_label(w, index);
    if (old.name) {
        uint32_t *link = &w->first_named.items[name_index(old.name)];
        while (*link != index) link = &w->labels.items[*link].namesake;
        *link = old.namesake;
        w->labels.items[index] = (label){0};
    }
    if (!name) return;
    TN_RESERVE(&w->labels, index + 1);
    TN_RESERVE(&w->first_named, name_index(name) + 1);
    uint32_t *link = &w->first_named.items[name_index(name)];
    while (*link && *link < index) link = &w->labels.items[*link].namesake; // The same order after a load.
    w->labels.items[index] = (label){name, *link, placed};
    *link = index;
}

tn_entity world_named_in(const world *w, tn_name name, tn_scene where) {
    for (uint32_t index = world_first_named(w, name); index; index = world_label(w, index).namesake) {
        if (world_table(w, &w->slots.items[index])->scene.index == where.index)
            return world_entity_at(w, index);
    }
    return (tn_entity){0};
}

tn_scene world_find_scene(const world *w, tn_name id) {
    for (uint32_t i = 1; i < w->scenes.count; i++) {
        if (w->scenes.items[i].id == id) return (tn_scene){i};
    }
    return (tn_scene){0};
}

tn_scene world_add_scene(world *w, tn_name id) {
    const tn_scene added = {w->scenes.count};
    TN_APPEND(&w->scenes, (scene){.id = id});
    TN_APPEND(&w->scene_order, added);
    tn_scene *order = w->scene_order.items;
    for (uint32_t i = added.index; i > 1 && strcmp(w->scenes.items[order[i - 1].index].id, id) > 0; i--) {
        order[i] = order[i - 1];
        order[i - 1] = added;
    }
    return added;
}

table *world_table_for(world *w, tn_scene where, const blueprint *shape) {
    table **link = &w->scenes.items[where.index].tables;
    for (; *link; link = &(*link)->next) {
        const int order = table_compare(*link, shape);
        if (order == 0) return *link;
        if (order > 0) break;
    }
    table *t = table_create(shape, w->keep_previous);
    t->scene = where;
    t->next = *link;
    *link = t;
    for (t->index = 1; t->index < w->tables.count && w->tables.items[t->index];) t->index++;
    if (t->index == w->tables.count) TN_APPEND(&w->tables, NULL);
    return w->tables.items[t->index] = t;
}

void world_drop_table(world *w, table *t) {
    table **link = &w->scenes.items[t->scene.index].tables;
    while (*link != t) link = &(*link)->next;
    *link = t->next;
    w->tables.items[t->index] = NULL;
    table_destroy(t);
}

// Gives each of `count` rows a slot like `first`: the free ones, and then new ones.
static void take_slots(world *w, slot first, tn_entity *entities, tn_entity *copies, uint32_t count) {
    const uint32_t reused = count < w->free_count ? count : w->free_count;
    slot *slots = w->slots.items;
    uint32_t next_free = w->first_free;
    for (uint32_t i = 0; i < reused; i++) {
        const tn_entity taken = {next_free, slots[next_free].generation};
        next_free = slots[taken.index].row;
        slots[taken.index] = (slot){taken.generation, first.table, first.row + i, first.origin};
        entities[i] = copies[i] = taken;
    }
    for (uint32_t i = reused, index = w->slots.count; i < count; i++, index++) {
        slots[index] = (slot){1, first.table, first.row + i, first.origin};
        entities[i] = copies[i] = (tn_entity){index, 1};
    }
    w->first_free = next_free;
    w->free_count -= reused;
    w->slots.count += count - reused;
}

table *world_create(world *w, tn_scene where, const blueprint *b, tn_name origin, tn_entity *made,
                    uint32_t count) {
    table *t = world_table_for(w, where, b);
    if (count > w->free_count) TN_RESERVE(&w->slots, w->slots.count + count - w->free_count);
    for (uint32_t row = table_grow(t, count), run; row < t->rows; row += run) {
        const spot at = table_spot(t, row);
        run = spot_run(at, t->rows - row);
        table_fill(t, at, run, b);
        world_stamp(w, t, NULL, row, run);
        tn_entity *entities = spot_entity(at);
        take_slots(w, (slot){.table = t->index, row, name_index(origin)}, entities, made ? made : entities,
                   run);
        if (made) made += run;
        for (uint32_t i = 0; b->has_links && i < run; i++) TN_APPEND(&w->unlinked, entities[i]);
    }
    return t;
}

void world_place(world *w, tn_entity entity, tn_scene where, const blueprint *b, tn_name origin) {
    table *t = world_table_for(w, where, b);
    const slot *s = &w->slots.items[entity.index];
    if (s->table == t->index) table_clear_row(t, s->row);
    else world_lift(w, entity);
    const uint32_t row = s->table ? s->row : table_grow(t, 1);
    table_fill(t, table_spot(t, row), 1, b);
    world_stamp(w, t, NULL, row, 1);
    *table_entity(t, row) = entity;
    w->slots.items[entity.index] = (slot){entity.generation, t->index, row, name_index(origin)};
    if (b->has_links) TN_APPEND(&w->unlinked, entity);
}

// Moves the table's last row into one that has been emptied.
static void close_gap(world *w, table *t, uint32_t row) {
    if (row == --t->rows) return;
    table_move_row(t, row, t, t->rows);
    world_stamp(w, t, NULL, row, 1);
    w->slots.items[table_entity(t, row)->index].row = row;
}

void world_lift(world *w, tn_entity entity) {
    slot *s = world_slot(w, entity);
    if (!s) return;
    table *t = world_table(w, s);
    table_clear_row(t, s->row);
    close_gap(w, t, s->row);
    world_set_label(w, entity.index, NULL, false);
    s->table = 0;
}

static slot freed(const slot *s, uint32_t next_free) {
    return (slot){.generation = s->generation < LINK_GENERATION - 1 ? s->generation + 1 : 1,
                  .row = next_free};
}

void world_free_slot(world *w, uint32_t index) {
    w->slots.items[index] = freed(&w->slots.items[index], w->first_free);
    w->first_free = index;
    w->free_count++;
}

// Fills `count` holes with the table's last rows. A hole has no index, and the next one's row for a
// generation.
static void close_holes(world *w, table *t, uint32_t hole, uint32_t count) {
    const uint32_t survivors = t->rows - count;
    for (; survivors && count > 0; count--) {
        const uint32_t row = hole;
        hole = table_entity(t, row)->generation;
        if (row >= survivors) continue;
        while (!table_entity(t, t->rows - 1)->index) t->rows--;
        close_gap(w, t, row);
    }
    t->rows = survivors;
}

// Destroys entities for as long as they are in the table, and returns how many. It empties all of their rows
// before it fills any, so that only survivors are moved.
static uint32_t destroy_run(world *w, table *t, const tn_entity *entities, uint32_t count) {
    uint32_t next_free = w->first_free;
    uint32_t hole = 0;
    uint32_t done = 0;
    for (slot *s; done < count && (s = world_slot(w, entities[done])) && s->table == t->index; done++) {
        const uint32_t index = entities[done].index;
        const uint32_t row = s->row;
        if (!t->plain) table_clear_row(t, row);
        if (world_label(w, index).name) world_set_label(w, index, NULL, false);
        *table_entity(t, row) = (tn_entity){.generation = hole};
        *s = freed(s, next_free);
        hole = row;
        next_free = index;
    }
    w->first_free = next_free;
    w->free_count += done;
    close_holes(w, t, hole, done);
    return done;
}

void world_destroy(world *w, const tn_entity *entities, uint32_t count) {
    for (uint32_t i = 0; i < count;) {
        const slot *s = entities[i].index == game_entity.index ? NULL : world_slot(w, entities[i]);
        i += s ? destroy_run(w, world_table(w, s), entities + i, count - i) : 1;
    }
}

void world_transfer(world *w, slot *s, table *to) {
    table *from = world_table(w, s);
    const uint32_t row = table_grow(to, 1);
    table_move_row(to, row, from, s->row);
    world_stamp(w, to, NULL, row, 1);
    close_gap(w, from, s->row);
    s->table = to->index;
    s->row = row;
}

static bool has_all(const table *t, const tn_component *wanted) {
    for (uint32_t i = 0; i < TN_MAX_TERMS && wanted[i].index; i++) {
        if (!table_column(t, wanted[i])) return false;
    }
    return true;
}

bool world_next(const world *w, tn_batch *batch) {
    table *t = batch->table;
    uint32_t row = (uint32_t)batch->row + batch->count;
    if (!t || row >= t->rows) {
        if (batch->scene.index >= w->scenes.count) return false;
        t = t ? t->next : w->scenes.items[batch->scene.index].tables;
        while (t && (t->rows == 0 || !has_all(t, batch->components))) t = t->next;
        if (!t) return false;
        row = 0;
    }
    const spot at = table_spot(t, row);
    batch->table = t;
    batch->row = row;
    batch->count = spot_run(at, t->rows - row);
    if (batch->watching && batch->count > PAGE_ROWS) batch->count = PAGE_ROWS;
    batch->entities = spot_entity(at);
    uint64_t latest = *table_stamp(t, NULL, page_of(row));
    for (uint32_t i = 0; i < TN_MAX_TERMS && batch->components[i].index; i++) {
        const column *c = table_column(t, batch->components[i]);
        batch->columns[i] = spot_cell(at, c->present, c->size);
        batch->previous[i] = spot_cell(at, c->previous, c->size);
        if (!batch->watching) world_stamp(w, t, c, row, batch->count);
        if (latest < *table_stamp(t, c, page_of(row))) latest = *table_stamp(t, c, page_of(row));
    }
    batch->version = batch->watching && latest < w->clock ? latest : 0;
    return true;
}
