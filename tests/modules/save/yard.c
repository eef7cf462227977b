#include "yard.h"

#include <inttypes.h>

void yard_start(const char *store, uint32_t crates) {
    game_write(g, "game/props/crate.json", "{'transform': {}}");
    write_entities("'post': {'transform': {}}");
    game_start(g, "--saves %s --use save=%s", game_path(g, "saves"), store);
    for (uint32_t i = 0; i < crates; i++)
        game_do(g, "spawn demo:props/crate crate-%u {'transform': {'position': [%u.1, 0.3]}}", i, i);
}

void set_mark(int64_t mark) { game_do(g, "set post transform position [%" PRId64 ",0]", mark); }

int64_t mark_now(void) { return (int64_t)game_vec2(g, "post transform position").x; }

void save_mark(const char *slot, int64_t mark) {
    set_mark(mark);
    game_do(g, "save %s", slot);
}

int64_t load_mark(const char *slot) {
    set_mark(-1);
    game_do(g, "load %s", slot);
    return mark_now();
}

const char *saved_files(void) { return must_run(g, "LC_ALL=C ls -A saves | paste -sd ' ' | tr -d '\\n'"); }
