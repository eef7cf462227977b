// The manual's examples work, and its links lead somewhere. page.h lists the markers that pages use.
#include <glob.h>

#include "examples.h"
#include "support/fixture.h"

static glob_t pages;

// "LINE: CAUSE", or "".
static const char *fault_of(const char *path) {
    static char fault[600];
    page p;
    tn_error error;
    const bool sound = page_read(&p, path, &error) && try_page(g, &p, &error);
    page_free(&p);
    if (sound) return "";
    snprintf(fault, sizeof fault, "%u: %s", error.place.line, error.message);
    return fault;
}

START_TEST(a_page_is_true) {
    const char *fault = fault_of(pages.gl_pathv[_i]);
    ck_assert_msg(!*fault, "%s:%s", pages.gl_pathv[_i], fault);
}

#define SCENE(entity) \
    "<!-- file: game/scenes/main.json -->\n```json\n{\"entities\": {\"a\": " entity "}}\n```\n"
#define CONSOLE(lines) "<!-- console -->\n```\n" lines "\n```\n"

static const struct {
    const char *text, *fault;
} false_pages[] = {
    {"Text.\n```json\n{}\n```\n", "2: this json needs a marker"},
    {"- Item\n  ```lua\n  return {}\n  ```\n", "2: this lua needs a marker"},
    {"```sh\ntrue\n", "1: this block is never closed"},
    {"<!-- consol -->\n```\n```\n", "1: there is no marker"},
    {"<!-- run -->\n\n```sh\ntrue\n```\n", "1: no block follows"},
    {"[here](game/mod.json#id), [web](https://example.org), ![gone](a.png)", "1: a.png leads nowhere"},
    {"<img src=\"b.png\">", "1: b.png leads nowhere"},
    {"<!-- quote: LICENSE -->\n```\nAll wrongs reserved\n```\n", "2: this is not in LICENSE"},
    {SCENE("{}") SCENE("{}"), "6: game/scenes/main.json is written twice"},
    {SCENE("{\"sprite\": {\"image\": \"a.png\", \"layer\": \"top\"}}"), "sprite.layer must be"},
    {SCENE("{\"script\": {\"file\": \"a.lua\"}}") "<!-- file: game/a.lua -->\n```lua\n"
                                                  "return {tick = function() assert(tenon.tick() < 50) "
                                                  "end}\n```\n",
     "a.lua is stopped"},
    {CONSOLE("> step 2\n{\"ok\":true,\"tick\":2}") CONSOLE("> step 1\n{\"ok\":true,\"tick\":1}"),
     "7: `> step 1` gives {\"ok\":true,\"tick\":3}"},
    {CONSOLE("> step 1"), "2: `> step 1` is no command with a reply"},
    {"<!-- run -->\n```sh\ntest -d samples/outpost\ntenon run\ntrue\n```\n", "2: it ends with 2"},
};

START_TEST(a_false_page_is_caught) {
    game_write(g, "page.md", "%s", false_pages[_i].text);
    assert_contains(fault_of(game_path(g, "page.md")), false_pages[_i].fault);
}

void add_tests(TCase *tests) {
    if (glob(source_path("{README.md,docs/*.md}"), GLOB_BRACE, NULL, &pages) != 0) abort();
    use_fixture(tests);
    tcase_add_loop_test(tests, a_page_is_true, 0, (int)pages.gl_pathc);
    tcase_add_loop_test(tests, a_false_page_is_caught, 0, TN_COUNT(false_pages));
}
