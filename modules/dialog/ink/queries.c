// Ink's questions about the past, and its lots.
//
// A lot is a hash of the story's seed and a count. Looking ahead therefore draws just what the story will
// draw when it gets there, and a shuffle keeps its order without being stored.
#include "lists.h"

enum { MAX_SHUFFLED = 10000 };

static uint64_t seed_of(run *r) { return (uint64_t)get_tally(r, TALLY_SEED, NULL); }
static uint64_t draw(run *r) { return mix(seed_of(r), (uint64_t)raise_tally(r, TALLY_DRAWS, NULL)); }

void seed_story(run *r, uint64_t seed) {
    set_tally(r, TALLY_SEED, NULL, (int64_t)(mix(0, seed) >> 12) + 1);
    set_tally(r, TALLY_DRAWS, NULL, 0);
}

static value random_between(run *r) {
    const int64_t most = pop_kind(r, VALUE_INT, "RANDOM").integer;
    const int64_t least = pop_kind(r, VALUE_INT, "RANDOM").integer;
    const uint64_t range = (uint64_t)most - (uint64_t)least + 1;
    if (most < least || !range) {
        return fail(r, TN_ERROR_DATA, "RANDOM cannot draw from %lld to %lld", (long long)least,
                    (long long)most);
    }
    return whole((int64_t)((uint64_t)least + draw(r) % range));
}

// Deals the cards in a new order for each round of visits.
static value shuffle(run *r, const node *n) {
    const int64_t count = pop_kind(r, VALUE_INT, "a shuffle").integer;
    const int64_t visits = pop_kind(r, VALUE_INT, "a shuffle").integer;
    if (count < 1 || count > MAX_SHUFFLED || visits < 0)
        return fail(r, TN_ERROR_LIMIT, "a shuffle must have from 1 to %d parts", MAX_SHUFFLED);
    const char *path = print_path(r, n->parent->self);
    const uint64_t round = mix(mix_text(seed_of(r), path), (uint64_t)(visits / count));
    int64_t *deck = allocate(r, (size_t)count * sizeof *deck);
    for (int64_t i = 0; i < count; i++) {
        const uint64_t other = mix(round, (uint64_t)i) % (uint64_t)(i + 1);
        deck[i] = deck[other];
        deck[other] = i;
    }
    r->work += (uint64_t)count;
    return whole(deck[visits % count]);
}

static value random_item(run *r) {
    const value list = pop_kind(r, VALUE_LIST, "LIST_RANDOM");
    const uint32_t count = list.kind ? count_items(r, list) : 0;
    return count ? nth_item(r, list, (uint32_t)(draw(r) % count)) : list;
}

static value item_from_number(run *r) {
    const int64_t number = pop_kind(r, VALUE_INT, "a list's name").integer;
    return item_with_value(r, print_value(r, pop_kind(r, VALUE_TEXT, "\"listInt\"")), number);
}

static value range_of_list(run *r) {
    const value high = pop(r);
    const value low = pop(r);
    const value list = pop_kind(r, VALUE_LIST, "LIST_RANGE");
    return list.kind ? items_between(r, list, low, high) : list;
}

static value look_back(run *r, const node *target, tally which) {
    const uint32_t needed = which == TALLY_VISITS ? COUNTS_VISITS : COUNTS_TURNS;
    if (!target) return (value){0};
    if (target->operation != OP_ENTER || !(target->container->flags & needed)) {
        return fail(r, TN_ERROR_DATA, "the story was exported without counting the visits to \"%s\"",
                    path_of(target, r->arena));
    }
    const int64_t count = get_tally(r, which, target->container);
    if (which == TALLY_VISITS) return whole(count);
    return whole(count ? get_tally(r, TALLY_TURNS, NULL) - (count - 1) : -1);
}

static value answer(run *r, const node *n) {
    switch (n->operation) {
    case OP_COUNT_OF: return look_back(r, n->target, TALLY_VISITS);
    case OP_READ_COUNT: return look_back(r, pop_kind(r, VALUE_TARGET, "READ_COUNT").target, TALLY_VISITS);
    case OP_TURNS_SINCE:
        return look_back(r, pop_kind(r, VALUE_TARGET, "TURNS_SINCE").target, TALLY_LAST_TURN);
    case OP_VISIT_INDEX: return whole(get_tally(r, TALLY_VISITS, n->parent) - 1);
    case OP_TURNS: return whole(get_tally(r, TALLY_TURNS, NULL));
    case OP_CHOICE_COUNT: return whole(r->flow.choices.count);
    case OP_RANDOM: return random_between(r);
    case OP_SEED_RANDOM:
        seed_story(r, (uint64_t)pop_kind(r, VALUE_INT, "SEED_RANDOM").integer);
        return (value){0};
    case OP_SHUFFLE: return shuffle(r, n);
    case OP_LIST_RANDOM: return random_item(r);
    case OP_LIST_FROM_NUMBER: return item_from_number(r);
    default: return range_of_list(r);
    }
}

void run_query(run *r, const node *n) { push(r, answer(r, n)); }
