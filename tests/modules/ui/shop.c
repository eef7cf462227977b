#include "shop.h"

void write_screen(const char *members) { game_write(g, "game/ui/main.json", "{%s}", members); }

void write_manifest(uint32_t width, uint32_t height) {
    game_write(g, "game/mod.json",
               "{'id': 'demo', 'version': '1.0.0', 'modules': ['menus'],"
               " 'game': {'start': 'scenes/main', 'window': {'size': [%u, %u]}}}",
               width, height);
}

void open_shop(const char *members, const char *flags) {
    write_manifest(1280, 720);
    game_write(g, "game/input/controls.json", "{'actions': {'fire': {'controls': ['mouse_left', 'x']}}}");
    game_write(g, "game/components/stock.json",
               "{'script': 'scripts/stock.lua', 'fields': {"
               " 'coins': {'type': 'int', 'default': 7, 'min': 0, 'max': 10},"
               " 'share': {'type': 'float', 'default': 0.256}, 'open': {'type': 'bool'},"
               " 'mood': {'type': 'enum', 'choices': ['calm', 'very_busy', 'shut']},"
               " 'sign': {'type': 'string', 'default': '[b]Ale'}, 'log': {'type': 'string'},"
               " 'at': {'type': 'vec2', 'default': [3, -4.5]}, 'owner': {'type': 'entity'},"
               " 'wares': {'type': 'list', 'of': 'string', 'default': ['axe', 'bow', 'cap']},"
               " 'prices': {'type': 'map', 'of': {'type': 'int', 'min': 0, 'max': 9},"
               "            'default': {'a.b c': 2, 'rope': 5}}}}");
    game_write(g, "game/scripts/stock.lua",
               "local function note(self, text) self.stock.log = self.stock.log .. text .. ';' end\n"
               "return {\n"
               "    buy = function(self, what, count) note(self, what .. (count or '')) end,\n"
               "    roll = function(self) note(self, math.random(1000)) end,\n"
               "    browse = function(self) tenon.open_screen('ui/main', self) end,\n"
               "    tick = function(self) if tenon.was_pressed('fire') then note(self, 'bang') end end,\n"
               "}");
    write_entities("'shop': {'stock': {'owner': 'keeper'}, 'ui': {'screen': 'ui/main'}},"
                   "'keeper': {'transform': {'position': [12, 0]}}");
    write_screen(members);
    game_start(g, "--use input=fake %s", flags);
    game_frame(g);
}

const char counter[] =
    "'modal': true, 'children': {'counter': {'type': 'panel', 'width': 600, 'children': {"
    " 'buy': {'type': 'button', 'text': 'Buy', 'do': {'send': 'buy', 'with': ['ale', '{self.stock.coins}']}},"
    " 'shut': {'type': 'button', 'text': 'No', 'enabled': 'self.stock.open', 'do': {'send': 'roll'}},"
    " 'coins': {'type': 'slider', 'value': 'self.stock.coins', 'padding': [0, 8]},"
    " 'open': {'type': 'toggle', 'text': 'Open', 'value': 'self.stock.open'},"
    " 'mood': {'type': 'choice', 'value': 'self.stock.mood'},"
    " 'sign': {'type': 'field', 'value': 'self.stock.sign', 'limit': 40},"
    " 'wares': {'type': 'list', 'height': 120, 'each': 'self.stock.wares', 'children': {"
    "   'ware': {'type': 'button', 'text': '{item}', 'do': {'send': 'buy', 'with': ['{item}']}}}}}}}";
