#include "busy_game.h"

static const char hero_script[] =
    "local hero = {}\n"
    "function hero.start(self) self.state.sparks, self.state.signals = 0, {} end\n"
    "function hero.tick(self, dt)\n"
    "    local push = tenon.action('move')\n"
    "    self.transform.position = self.transform.position + push * 100 * dt\n"
    "    if tenon.was_pressed('fire') then\n"
    "        self.state.sparks = self.state.sparks + 1\n"
    "        self.state.newest = tenon.spawn('props/spark')\n"
    "    end\n"
    "    if tenon.was_pressed('chat') then tenon.talk('dialogs/chat', self) end\n"
    "end\n"
    "function hero.always()\n"
    "    if tenon.was_pressed('quicksave') then tenon.save('quick') end\n"
    "    if tenon.was_pressed('quickload') then tenon.load('quick') end\n"
    "    if tenon.was_pressed('restart') then tenon.restart() end\n"
    "end\n"
    "function hero.talk_signal(self, _, signal)\n"
    "    table.insert(self.state.signals, signal .. math.random(1 << 48))\n"
    "    if signal == 'rest' then tenon.save('quick') end\n"
    "    if signal == 'forget' then tenon.restart() end\n"
    "end\n"
    "return hero\n";

static const char friend_script[] =
    "return { tick = function(self)\n"
    "    self.transform.position = self.transform.position + tenon.action('move', 1)\n"
    "end }\n";

static const char spark_script[] = "return { tick = function(self)\n"
                                   "    self.transform.rotation = self.transform.rotation + math.random()\n"
                                   "    if math.random(40) == 1 then self:remove() end\n"
                                   "end }\n";

game *busy_game_create(void) {
    game *g = game_create();
    game_write(g, "game/scripts/hero.lua", "%s", hero_script);
    game_write(g, "game/scripts/spark.lua", "%s", spark_script);
    game_write(g, "game/scripts/friend.lua", "%s", friend_script);
    game_write(g, "game/props/spark.json", "{'transform': {}, 'script': {'file': 'scripts/spark.lua'}}");
    game_write(g, "game/scenes/main.json",
               "{'entities': {'hero': {'transform': {}, 'script': {'file': 'scripts/hero.lua'}}}}");
    game_write(g, "game/scenes/annex.json",
               "{'entities': {'friend': {'transform': {}, 'script': {'file': 'scripts/friend.lua'}}}}");
    game_write(g, "game/input/controls.json",
               "{'actions': {'move': {'kind': 'stick'}, 'fire': {}, 'chat': {}, 'quicksave': {},"
               "             'quickload': {}, 'restart': {}}}");
    game_write(g, "game/dialogs/chat.json",
               "{'variables': {'visits': 0, 'travels': false}, 'nodes': {'hub': {"
               "  'lines': [{'text': 'Visit {visits}.', 'set': {'visits': 'visits + 1'}}, 'Well?'],"
               "  'choices': [{'text': 'Again', 'signal': 'again', 'goto': 'hub'}, 'Bye',"
               "              {'text': 'Rest', 'if': 'travels', 'signal': 'rest'},"
               "              {'text': 'Forget', 'if': 'travels', 'signal': 'forget'}]}}}");
    return g;
}

// The first five change only the game in hand.
static const char *const buttons[] = {"fire",   "chat",      "confirm",   "down",
                                      "cancel", "quicksave", "quickload", "restart"};

static void make_request(game *g, dice *d, bool travels) {
    switch (roll(d, travels ? 9 : 6)) {
    case 0: game_do(g, "spawn demo:props/spark spark-%u", roll(d, 1000000000)); break;
    case 1: game_do(g, "set hero transform rotation %.17g", roll_between(d, -360, 360)); break;
    case 2: game_do(g, "set_story_variable visits %u", roll(d, 9)); break;
    case 3: game_do(g, "end_talk"); break;
    case 4: {
        game_do(g, "set_story_variable travels %s", travels ? "true" : "false");
        const tn_value *choices = tn_member(game_do(g, "talk demo:dialogs/chat hero"), "choices");
        game_do(g, "choose %u", 1 + roll(d, choices->count));
        break;
    }
    case 5: game_do(g, "scene demo:scenes/annex \"\" 1"); break;
    case 6: game_do(g, "save quick"); break;
    default: game_do(g, "load quick");
    }
}

void busy_game_play(game *g, dice *d, bool travels) {
    const uint32_t kind = roll(d, 10);
    if (kind < 4) {
        game_do(g, "step %u", 1 + roll(d, 14));
    } else if (kind < 7) {
        const char *button = buttons[roll(d, travels ? TN_COUNT(buttons) : 5)];
        game_do(g, "action %s %s", button, roll(d, 3) ? "true" : "false");
    } else if (kind < 8) {
        const double x = roll_between(d, -0.7, 0.7);
        const double y = roll(d, 3) ? roll_between(d, -0.7, 0.7) : 0;
        game_do(g, "action move [%.17g,%.17g] %u", x, y, roll(d, 2));
    } else {
        make_request(g, d, travels);
    }
}

void busy_game_start(game *g, const char *flags) {
    game_start(g, "--saves %s %s", game_path(g, "saves"), flags);
}

void busy_game_rest(game *g) {
    for (uint32_t i = 0; i < TN_COUNT(buttons); i++) game_do(g, "action %s false", buttons[i]);
    game_do(g, "action move null 0");
    game_do(g, "action move null 1");
}

bool busy_game_try(game *g, const char *function, const char *slot, tn_error *error) {
    const tn_host *host = game_host(g);
    tn_arena arena = {0};
    tn_value arguments = tn_array();
    tn_push(&arena, &arguments, tn_string(slot));
    const tn_function *found = tn_find_function(host, function, TN_FOR_CONSOLE, error);
    const bool worked = tn_call(host, found, &arguments, (tn_context){0}, &arena, error);
    tn_arena_free(&arena);
    game_do(g, "paused"); // Any line delivers the events that are waiting.
    return worked;
}
