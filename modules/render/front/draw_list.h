// The quads of one space: gathered in any order, and given back from back to front.
#pragma once

#include <tenon/render_backend.h>

// Quads that were added one after another, and share a depth and a clip. Most frames have few.
typedef struct run {
    uint64_t depth;
    uint32_t clip;
    uint32_t first;
} run;

// A quad's place in the order, as one number of two words.
typedef struct rank {
    uint64_t words[2]; // Its tie above its index in the list; then its depth, which counts for more.
} rank;

typedef struct draw_list {
    TN_ARRAY(tn_quad) quads, sorted;
    TN_ARRAY(uint32_t) ties; // One for each of `quads`.
    TN_ARRAY(run) runs;
    run last; // Of `runs`. With none, its depth is that of no quad.

    // For sorting.
    TN_ARRAY(rank) ranks, spare;
    TN_ARRAY(uint32_t) clips;
} draw_list;

// Empties it. This also comes before its first use.
void draw_list_clear(draw_list *list);

__attribute__((noinline)) void draw_list_grow(draw_list *list, uint32_t room);

// Returns the room for a quad. Among equals in depth and tie, the later is in front.
static inline tn_quad *draw_list_add(draw_list *list, uint64_t depth, uint32_t tie, uint32_t clip) {
    const uint32_t index = list->quads.count++;
    if (__builtin_expect(index == list->quads.capacity, false)) draw_list_grow(list, index + 1);
    if (__builtin_expect(depth != list->last.depth || clip != list->last.clip, false)) {
        list->last = (run){depth, clip, index};
        list->runs.items[list->runs.count++] = list->last;
    }
    list->ties.items[index] = tie;
    return &list->quads.items[index];
}

typedef TN_ARRAY(tn_pass) pass_list;
typedef TN_ARRAY(tn_rect) clip_list;

// Both ends are included.
typedef struct layers {
    int32_t lowest, highest;
} layers;

static inline uint64_t depth_of_layer(int32_t layer) { return (uint64_t)((uint32_t)layer ^ 1u << 31) << 32; }

// Sorts the quads, and appends a pass for each stretch of the shown layers that shares a clip. Clip 0, and
// any that the list lacks, is `whole`. The passes point into the list until it is cleared.
void draw_list_finish(draw_list *list, layers shown, tn_rect whole, const clip_list *clips,
                      pass_list *passes);

void draw_list_free(draw_list *list);
