// The quads of one pass: gathered in any order, and given back from back to front.
#pragma once

#include <tenon/render_backend.h>

// A quad's place in the order, as one number of two words.
typedef struct rank {
    uint64_t words[2]; // Its tie above its index in the list; then its depth, which counts for more.
} rank;

typedef TN_ARRAY(tn_pass) pass_list;

typedef struct draw_list {
    TN_ARRAY(tn_quad) quads, sorted;
    TN_ARRAY(rank) ranks, spare; // One for each of `quads`.
    TN_ARRAY(uint32_t) clips;    // The same, as far as the last that has one.
} draw_list;

// Returns the room for a quad. Among equals in depth and tie, the later is in front.
static inline tn_quad *draw_list_add(draw_list *list, uint64_t depth, uint32_t tie) {
    const uint32_t index = list->quads.count++;
    if (index == list->quads.capacity) {
        TN_RESERVE(&list->quads, index + 1);
        TN_RESERVE(&list->ranks, list->quads.capacity);
    }
    list->ranks.items[index] = (rank){{(uint64_t)tie << 32 | index, depth}};
    return &list->quads.items[index];
}

// Confines the quad that was added last.
void draw_list_clip(draw_list *list, uint32_t clip);

// Sorts the quads, and moves those of less than `ceiling` in depth to a pass for each run that shares a clip.
// They last until the next is added.
void draw_list_finish(draw_list *list, uint64_t ceiling, const tn_rect *clips, pass_list *passes);

void draw_list_free(draw_list *list);
