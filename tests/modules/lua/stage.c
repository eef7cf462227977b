#include "stage.h"

void write_script(game *g, const char *path, const char *callbacks) {
    game_write(g, path,
               "local s = {} local function note(e, ...) for i = 1, select('#', ...) do "
               "e.diary.text = e.diary.text .. tostring((select(i, ...))) .. ' ' end end "
               "local function fails(part, ...) local ok, why = pcall(...) "
               "if ok or not why:find(part, 1, true) then error('got: ' .. tostring(why), 2) end end\n"
               "%s\nreturn s\n",
               callbacks);
}

game *stage_create(const char *callbacks) {
    game *g = game_create();
    game_write(g, "game/components/diary.json", "{'fields': {'text': {'type': 'string'}}}");
    game_write(g, "game/props/prop.json", "{'probe': {}, 'diary': {}}");
    game_write(g, "game/props/actor.json",
               "{'extends': 'props/prop', 'script': {'file': 'scripts/actor.lua'}}");
    game_write(g, "game/scenes/main.json",
               "{'entities': {'actor': {'extends': 'props/actor'}, 'prop': {'extends': 'props/prop'}}}");
    write_script(g, "game/scripts/actor.lua", callbacks);
    return g;
}

game *stage_start(const char *callbacks) {
    game *g = stage_create(callbacks);
    game_start(g, "--seed 1");
    return g;
}

game *stage_run(const char *body) {
    tn_arena arena = {0};
    game *g = stage_start(tn_arena_format(&arena, "function s.start(self) %s\nnote(self, 'done') end", body));
    tn_arena_free(&arena);
    game_do(g, "step 1");
    return g;
}

void assert_runs(const char *body) {
    game *g = stage_run(body);
    ck_assert_str_eq(game_problems(g), "");
    assert_diary(g, "actor", "done ");
    game_free(g);
}

void assert_diary(game *g, const char *entity, const char *text) {
    ck_assert_str_eq(tn_member(game_do(g, "get %s diary text", entity), "value")->string, text);
}

uint64_t hash_of(game *g) { return tn_hash(game_host(g)); }
