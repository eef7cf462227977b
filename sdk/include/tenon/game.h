// The game as a whole: scenes, players and their actions, chance, and snapshots.
//
// A tick's only inputs are each player's actions and the requests applied before it. Given those, the
// same snapshot always leads to the same hash.
#pragma once

#include <tenon/engine.h>
#include <tenon/value.h>

enum { TN_MAX_PLAYERS = 64 };

// A scene is filled from its definition when first opened, and keeps its state from then on. It ticks
// while a player is in it. Its handle lasts until the whole game is restored. Returns zero on failure.
static inline tn_scene tn_open_scene(const tn_host *host, tn_name id, tn_error *error) {
    return host->open_scene(host, id, error);
}

// Handles count up from 1 and give NULL past the last. They differ after a load, so store the id.
static inline tn_name tn_scene_id(const tn_host *host, tn_scene scene) { return host->scene_id(host, scene); }

// Brings back those of the scene's own entities that were removed in play.
static inline void tn_refill_scene(const tn_host *host, tn_scene scene) { host->refill_scene(host, scene); }

// The `data` of an asset of the kind "scene" begins with this.
typedef struct tn_scene_look {
    tn_color background;
} tn_scene_look;

// Players count from 0, and player 0 is there from the start. Zero for one who has not joined.
static inline tn_scene tn_player_scene(const tn_host *host, uint32_t player) {
    return host->player_scene(host, player);
}

// Joins or moves a player; the zero scene makes them leave. Entities follow on the "player_moved" event.
static inline void tn_send_player(const tn_host *host, uint32_t player, tn_scene scene) {
    host->send_player(host, player, scene);
}

// A button is 0 or 1 in x, an axis is in x, and a stick or a pointer uses both.
struct tn_action {
    tn_name name;
    tn_vec2 value;  // In this tick.
    tn_vec2 before; // In the one before.
};

// A player's actions, by name. Those at rest in both ticks may be left out.
static inline const tn_action *tn_actions(const tn_host *host, uint32_t player, uint32_t *count) {
    return host->actions(host, player, count);
}

static inline tn_action tn_action_of(const tn_host *host, uint32_t player, tn_name name) {
    uint32_t count;
    const tn_action *actions = tn_actions(host, player, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (actions[i].name == name) return actions[i];
    }
    return (tn_action){.name = name};
}

static inline bool tn_is_down(tn_vec2 value) { return value.x != 0 || value.y != 0; }
static inline bool tn_was_pressed(tn_action action) {
    return tn_is_down(action.value) && !tn_is_down(action.before);
}

// For TN_PHASE_INPUT, at whose start every action is at rest.
static inline void tn_set_action(const tn_host *host, uint32_t player, tn_name name, tn_vec2 value) {
    host->set_action(host, player, name, value);
}

// 64 bits from the game's seeded, saved generator. For the simulation only.
static inline uint64_t tn_random(const tn_host *host) { return host->random(host); }

// From 0 up to, but not including, 1.
static inline double tn_random_fraction(const tn_host *host) {
    return (double)(tn_random(host) >> 11) / (double)(UINT64_C(1) << 53);
}

// Of all that a snapshot would bring back. Between ticks only, like the two below.
static inline uint64_t tn_hash(const tn_host *host) { return host->hash(host); }

// The whole simulation as a document with its own format version. Fields that equal their definition are
// left out, so that they follow it. The tree is a copy, and lasts as long as the arena.
static inline const tn_value *tn_capture(const tn_host *host, tn_arena *arena) {
    return host->capture(host, arena);
}

// Runs `task` on another thread while the game goes on. For a snapshot, which is between ticks only, the
// world is copied now and captured there. A task may call tn_encode, tn_format_json without TN_JSON_NAMES,
// and what is marked [any thread]. The next task, a reload and the stopping of any module all wait for it.
static inline void tn_start_task(const tn_host *host, tn_task *task, void *context, bool with_snapshot) {
    host->start_task(host, task, context, with_snapshot);
}

static inline void tn_await_task(const tn_host *host) { host->await_task(host); }

// Replaces the simulation. What belongs to an absent mod lies dormant. On failure nothing has changed.
static inline bool tn_restore(const tn_host *host, const tn_value *snapshot, tn_error *error) {
    return host->restore(host, snapshot, error);
}
