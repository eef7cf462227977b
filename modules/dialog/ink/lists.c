// What a story can do with lists.
#include "lists.h"

static uint32_t count_words(const run *r) {
    return (r->story->lists.item_count + r->story->lists.list_count + 63) / 64;
}

static uint64_t *empty_set(run *r) { return allocate(r, count_words(r) * sizeof(uint64_t)); }
static value as_list(const uint64_t *bits) { return (value){VALUE_LIST, .bits = bits}; }
static bool has_bit(const uint64_t *bits, uint32_t bit) { return bits[bit / 64] >> (bit % 64) & 1; }

static void add_bit(uint64_t *bits, uint32_t bit) {
    if (bit != NO_BIT) bits[bit / 64] |= UINT64_C(1) << (bit % 64);
}

static uint32_t bit_of(const run *r, const list_item *item) {
    return item ? (uint32_t)(item - r->story->lists.items) : NO_BIT;
}

// The set's lowest item above `previous`, which is NULL at first.
static const list_item *next_item(run *r, value list, const list_item *previous) {
    const list_table *t = &r->story->lists;
    for (uint32_t bit = previous ? bit_of(r, previous) + 1 : 0; bit < t->item_count; bit = (bit | 63) + 1) {
        const uint64_t rest = list.bits[bit / 64] >> (bit % 64);
        r->work++;
        if (!rest) continue;
        bit += (uint32_t)__builtin_ctzll(rest);
        return bit < t->item_count ? &t->items[bit] : NULL;
    }
    return NULL;
}

static const list_item *lowest(run *r, value list) { return next_item(r, list, NULL); }

static const list_item *highest(run *r, value list) {
    const list_item *best = NULL;
    for (const list_item *item = NULL; (item = next_item(r, list, item));) {
        if (!best || item->value > best->value) best = item;
    }
    return best;
}

static value only(run *r, const list_item *item) { return list_of_bits(r, &(uint32_t){bit_of(r, item)}, 1); }

// An empty set that belongs to the same lists.
static uint64_t *emptied(run *r, value list) {
    uint64_t *bits = empty_set(r);
    if (!lowest(r, list)) return memcpy(bits, list.bits, count_words(r) * sizeof *bits);
    for (const list_item *item = NULL; (item = next_item(r, list, item));)
        add_bit(bits, r->story->lists.item_count + item->list);
    return bits;
}

static const list_item *find_value(run *r, uint32_t list, int64_t number) {
    const list_table *t = &r->story->lists;
    uint32_t low = 0;
    for (uint32_t high = t->item_count; low < high; r->work++) {
        const uint32_t middle = (low + high) / 2;
        const list_item *item = &t->items[middle];
        if (item->value < number || (item->value == number && item->list < list)) low = middle + 1;
        else high = middle;
    }
    const list_item *item = &t->items[low];
    return low < t->item_count && item->value == number && item->list == list ? item : NULL;
}

value list_of_bits(run *r, const uint32_t *bits, uint32_t count) {
    uint64_t *set = empty_set(r);
    r->work += count;
    for (uint32_t i = 0; i < count; i++) add_bit(set, bits[i]);
    return as_list(set);
}

uint32_t count_items(run *r, value list) {
    uint32_t count = 0;
    for (const list_item *item = NULL; (item = next_item(r, list, item));) count++;
    return count;
}

value nth_item(run *r, value list, uint32_t index) {
    const list_item *item = lowest(r, list);
    for (; item && index; index--) item = next_item(r, list, item);
    return only(r, item);
}

value item_with_value(run *r, const char *list, int64_t number) {
    const uint32_t bit = find_list(&r->story->lists, list);
    if (bit == NO_BIT) return fail(r, TN_ERROR_MISSING, "there is no LIST \"%s\"", list);
    return only(r, find_value(r, bit - r->story->lists.item_count, number));
}

static int64_t bound_of(run *r, value bound, const list_item *(*end)(run *, value), int64_t otherwise) {
    if (bound.kind == VALUE_INT) return bound.integer;
    const list_item *item = bound.kind == VALUE_LIST ? end(r, bound) : NULL;
    return item ? item->value : otherwise;
}

value items_between(run *r, value list, value low, value high) {
    const int64_t least = bound_of(r, low, lowest, 0);
    const int64_t most = bound_of(r, high, highest, INT64_MAX);
    uint64_t *bits = emptied(r, list);
    for (const list_item *item = NULL; (item = next_item(r, list, item));) {
        if (item->value >= least && item->value <= most) add_bit(bits, bit_of(r, item));
    }
    return as_list(bits);
}

value inherit_lists(run *r, value list, value old) {
    return list.kind == VALUE_LIST && old.kind == VALUE_LIST && !lowest(r, list) ? as_list(emptied(r, old))
                                                                                 : list;
}

// Every item of the lists that a set belongs to, with or without its own.
static value kindred(run *r, value list, bool with_own) {
    const list_table *t = &r->story->lists;
    const uint64_t *lists = emptied(r, list);
    uint64_t *bits = empty_set(r);
    r->work += t->item_count / 8;
    for (uint32_t i = 0; i < t->item_count; i++) {
        if (has_bit(lists, t->item_count + t->items[i].list) && (with_own || !has_bit(list.bits, i)))
            add_bit(bits, i);
    }
    return as_list(bits);
}

value apply_to_list(run *r, operation op, value list) {
    switch (op) {
    case OP_NOT: return whole(!lowest(r, list));
    case OP_LIST_MIN: return only(r, lowest(r, list));
    case OP_LIST_MAX: return only(r, highest(r, list));
    case OP_LIST_ALL: return kindred(r, list, true);
    case OP_LIST_INVERT: return kindred(r, list, false);
    case OP_LIST_COUNT: return whole(count_items(r, list));
    case OP_LIST_VALUE: return whole(bound_of(r, list, highest, 0));
    default: return (value){0};
    }
}

// Each item gives way to the one so many further on in its list, if there is one.
static value shifted(run *r, value list, uint64_t steps) {
    uint64_t *bits = empty_set(r);
    for (const list_item *item = NULL; (item = next_item(r, list, item));)
        add_bit(bits, bit_of(r, find_value(r, item->list, (int64_t)((uint64_t)item->value + steps))));
    return as_list(bits);
}

static value combined(run *r, operation op, value left, value right) {
    uint64_t *bits = op == OP_INTERSECT ? empty_set(r) : emptied(r, left);
    for (const list_item *item = NULL; (item = next_item(r, left, item));) {
        const bool in_both = has_bit(right.bits, bit_of(r, item));
        if (op == OP_ADD || in_both == (op == OP_INTERSECT)) add_bit(bits, bit_of(r, item));
    }
    for (const list_item *item = NULL; op == OP_ADD && (item = next_item(r, right, item));)
        add_bit(bits, bit_of(r, item));
    return as_list(bits);
}

static bool is_within(run *r, value part, value list) {
    return !lowest(r, combined(r, OP_SUBTRACT, part, list));
}

// An empty set is below every other, and is not even level with another empty one.
static bool is_above(run *r, value upper, value lower, bool or_level) {
    if (!lowest(r, upper) || !lowest(r, lower)) return lowest(r, upper);
    if (!or_level) return lowest(r, upper)->value > highest(r, lower)->value;
    return lowest(r, upper)->value >= lowest(r, lower)->value &&
           highest(r, upper)->value >= highest(r, lower)->value;
}

value apply_to_lists(run *r, operation op, value left, value right) {
    if (left.kind == VALUE_LIST && right.kind == VALUE_INT && (op == OP_ADD || op == OP_SUBTRACT))
        return shifted(r, left, op == OP_ADD ? (uint64_t)right.integer : -(uint64_t)right.integer);
    if (left.kind != VALUE_LIST || right.kind != VALUE_LIST) return (value){0};
    switch (op) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_INTERSECT: return combined(r, op, left, right);
    case OP_HAS:
    case OP_HAS_NOT: return truth((lowest(r, right) && is_within(r, right, left)) == (op == OP_HAS));
    case OP_EQUAL:
    case OP_UNEQUAL:
        return truth((is_within(r, left, right) && is_within(r, right, left)) == (op == OP_EQUAL));
    case OP_GREATER:
    case OP_GREATER_OR_EQUAL: return truth(is_above(r, left, right, op != OP_GREATER));
    case OP_LESS:
    case OP_LESS_OR_EQUAL: return truth(is_above(r, right, left, op != OP_LESS));
    default: return (value){0};
    }
}

const char *print_list(run *r, value list) {
    text_list names = {0};
    for (const list_item *item = NULL; (item = next_item(r, list, item));) PUSH(r, &names, item->name);
    return join(r, names, ", ");
}

tn_value export_list(run *r, value list) {
    const list_table *t = &r->story->lists;
    const uint64_t *lists = emptied(r, list);
    uint32_t *members = allocate(r, t->list_count * sizeof *members);
    tn_value object = tn_object();
    for (uint32_t i = 0; i < t->list_count; i++) {
        members[i] = object.count;
        if (has_bit(lists, t->item_count + i)) tn_put(r->arena, &object, t->lists[i]->key, tn_array());
    }
    for (const list_item *item = NULL; (item = next_item(r, list, item));) {
        spend_bytes(r, sizeof(tn_value) * 2 + strlen(item->name));
        tn_push(r->arena, &object.items[members[item->list]], tn_string(item->name));
    }
    spend_bytes(r, object.count * (sizeof(tn_value) * 2 + MAX_NAME_BYTES));
    return object;
}

value import_list(run *r, const tn_value *object) {
    uint64_t *bits = empty_set(r);
    for (uint32_t i = 0; i < object->count; i++) {
        const tn_value *names = &object->items[i];
        if (names->type != TN_VALUE_ARRAY && (names->type != TN_VALUE_OBJECT || names->count))
            return (value){0};
        add_bit(bits, find_list(&r->story->lists, names->key));
        r->work += names->count + 1;
        for (uint32_t j = 0; j < names->count; j++) {
            if (names->items[j].type != TN_VALUE_STRING) return (value){0};
            add_bit(bits, find_item(&r->story->lists, names->key, names->items[j].string));
        }
    }
    return as_list(bits);
}
