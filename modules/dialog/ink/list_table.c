// The LISTs that a story defines, and the names of their items.
#include "lists.h"

static int order(int64_t a, int64_t b) { return (a > b) - (a < b); }

static int by_key(const void *a, const void *b) {
    return strcmp((*(const tn_value *const *)a)->key, (*(const tn_value *const *)b)->key);
}

static int by_value(const void *first, const void *second) {
    const list_item *a = first;
    const list_item *b = second;
    if (a->value != b->value) return order(a->value, b->value);
    return a->list != b->list ? order(a->list, b->list) : strcmp(a->name, b->name);
}

// NO_BIT for a list matches any.
static int by_name(const void *first, const void *second) {
    const list_item *a = *(const list_item *const *)first;
    const list_item *b = *(const list_item *const *)second;
    const int names = strcmp(a->name, b->name);
    return names || a->list == NO_BIT ? names : order(a->list, b->list);
}

static bool check_definition(const tn_value *list, tn_error *error) {
    bool sound = list->type == TN_VALUE_OBJECT && strlen(list->key) <= MAX_NAME_BYTES;
    for (uint32_t i = 0; sound && i < list->count; i++)
        sound = list->items[i].type == TN_VALUE_INT && strlen(list->items[i].key) <= MAX_NAME_BYTES;
    return sound || tn_fail_at(error, TN_ERROR_DATA, list->place,
                               "a LIST must be an object of whole numbers, with names of at most %d bytes",
                               MAX_NAME_BYTES);
}

static void index_items(list_table *t, tn_arena *arena) {
    t->items = TN_ARENA_ARRAY(arena, list_item, t->item_count);
    t->named = TN_ARENA_ARRAY(arena, const list_item *, t->item_count);
    qsort(t->lists, t->list_count, sizeof *t->lists, by_key);
    uint32_t next = 0;
    for (uint32_t list = 0; list < t->list_count; list++) {
        for (uint32_t i = 0; i < t->lists[list]->count; i++, next++) {
            const tn_value *item = &t->lists[list]->items[i];
            t->items[next] = (list_item){item->key, item->integer, list};
            t->named[next] = &t->items[next];
        }
    }
    qsort(t->items, t->item_count, sizeof *t->items, by_value);
    qsort(t->named, t->item_count, sizeof *t->named, by_name);
}

bool compile_list_table(story *s, const tn_value *definitions, tn_error *error) {
    if (definitions && definitions->type != TN_VALUE_OBJECT)
        return tn_fail_at(error, TN_ERROR_DATA, definitions->place, "\"listDefs\" must be an object");
    list_table *t = &s->lists;
    t->list_count = definitions ? definitions->count : 0;
    t->lists = TN_ARENA_ARRAY(&s->arena, const tn_value *, t->list_count);
    for (uint32_t i = 0; i < t->list_count; i++) {
        t->lists[i] = &definitions->items[i];
        if (!check_definition(t->lists[i], error)) return false;
        t->item_count += t->lists[i]->count;
        if (t->item_count + t->list_count > MAX_LIST_ITEMS) {
            return tn_fail_at(error, TN_ERROR_LIMIT, t->lists[i]->place,
                              "there are more lists and items than the limit of %d", MAX_LIST_ITEMS);
        }
    }
    index_items(t, &s->arena);
    return true;
}

uint32_t find_list(const list_table *table, const char *list) {
    const tn_value *wanted = &(tn_value){.key = list};
    const tn_value **found = bsearch(&wanted, table->lists, table->list_count, sizeof wanted, by_key);
    return found ? table->item_count + (uint32_t)(found - table->lists) : NO_BIT;
}

uint32_t find_item(const list_table *table, const char *list, const char *item) {
    const uint32_t bit = list ? find_list(table, list) : NO_BIT;
    if (list && bit == NO_BIT) return NO_BIT;
    const list_item *wanted = &(list_item){item, .list = list ? bit - table->item_count : NO_BIT};
    const list_item **found = bsearch(&wanted, table->named, table->item_count, sizeof wanted, by_name);
    return found ? (uint32_t)(*found - table->items) : NO_BIT;
}

static uint32_t find_written_item(story *s, const char *name) {
    const char *dot = strchr(name, '.');
    if (!dot) return find_item(&s->lists, NULL, name);
    return find_item(&s->lists, tn_arena_text(&s->arena, name, (size_t)(dot - name)), dot + 1);
}

void link_list_item(story *s, node *n) {
    const uint32_t bit = find_written_item(s, n->text);
    if (bit == NO_BIT) return;
    n->operation = OP_LIST;
    n->number = 1;
    n->bits = memcpy(tn_arena_alloc(&s->arena, sizeof bit), &bit, sizeof bit);
}

// {"list": {"Colours.red": 1}}, or with no items {"list": {}, "origins": ["Colours"]}.
bool compile_list(story *s, node *n, tn_error *error) {
    const tn_value *items = tn_member(n->source, "list");
    const tn_value *origins = tn_member(n->source, "origins");
    if (items->type != TN_VALUE_OBJECT || (origins && origins->type != TN_VALUE_ARRAY)) {
        return tn_fail_at(error, TN_ERROR_DATA, n->source->place,
                          "\"list\" must be an object, and \"origins\" an array");
    }
    const tn_value *names = items->count || !origins ? items : origins;
    uint32_t *bits = TN_ARENA_ARRAY(&s->arena, uint32_t, names->count);
    for (uint32_t i = 0; i < names->count; i++) {
        const tn_value *named = &names->items[i];
        const char *name = named->key ? named->key : named->type == TN_VALUE_STRING ? named->string : "";
        bits[i] = named->key ? find_written_item(s, name) : find_list(&s->lists, name);
        if (bits[i] == NO_BIT)
            return tn_fail_at(error, TN_ERROR_MISSING, named->place, "no LIST defines \"%s\"", name);
    }
    n->operation = OP_LIST;
    n->number = names->count;
    n->bits = bits;
    return true;
}
