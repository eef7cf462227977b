#include "support/game.h"

#include <check.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/json.h"
#include "data/text.h"
#include "host/engine.h"
#include "platform/files.h"

enum { MAX_WORDS = 64 };

struct game {
    tn_arena arena;
    const char *folder;
    const char *package; // What `tenon run` is given.
    engine *engine;
};

// Benchmarks use this file too, outside Check.
#define expect(condition, ...)                  \
    do {                                        \
        if (!(condition)) give_up(__VA_ARGS__); \
    } while (0)

TN_PRINTF(1) _Noreturn static void give_up(const char *format, ...) {
    char message[2000];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    fprintf(stderr, "%s\n", message);
    if (tcase_name()) ck_abort_msg("%s", message);
    _exit(EXIT_FAILURE);
}

static char *swap(char *text, char from, char to) {
    for (char *at = text; (at = strchr(at, from));) *at = to;
    return text;
}

static char *expand(game *g, const char *format, va_list values) {
    char *text;
    expect(vasprintf(&text, format, values) >= 0, "out of memory");
    char *kept = tn_arena_text(&g->arena, text, strlen(text));
    free(text);
    return kept;
}

#define EXPAND(g, format, text)           \
    do {                                  \
        va_list values;                   \
        va_start(values, format);         \
        text = expand(g, format, values); \
        va_end(values);                   \
    } while (0)

game *game_create(void) {
    game *g = tn_alloc(sizeof *g);
    g->folder = mkdtemp(tn_arena_format(&g->arena, "/tmp/tenon-test-XXXXXX"));
    expect(g->folder, "cannot make a temporary folder");
    g->package = game_path(g, "game");
    setenv("XDG_DATA_HOME", game_path(g, "home"), true);
    setenv("XDG_CONFIG_HOME", game_path(g, "home"), true);
    mkdir(game_path(g, "mods"), 0777);
    game_write(g, "game/mod.json", "{'id': 'demo', 'version': '1.0.0', 'game': {'start': 'scenes/main'}}");
    game_write(g, "game/scenes/main.json", "{}");
    return g;
}

void game_free(game *g) {
    game_stop(g);
    game_delete(g, "");
    tn_arena_free(&g->arena);
    free(g);
}

void game_use_package(game *g, const char *path) {
    g->package = tn_arena_text(&g->arena, path, strlen(path));
}

const char *game_path(game *g, const char *path) {
    return tn_arena_format(&g->arena, "%s/%s", g->folder, path);
}

void game_write_bytes(game *g, const char *path, const void *bytes, size_t size) {
    char *full = (char *)game_path(g, path);
    for (char *slash = full + strlen(g->folder); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(full, 0777);
    }
    FILE *out = fopen(full, "wb");
    expect(out && fwrite(bytes, 1, size, out) == size && fclose(out) == 0, "cannot write %s", full);
}

void game_write(game *g, const char *path, const char *format, ...) {
    char *text;
    EXPAND(g, format, text);
    if (ends_with(path, ".json")) swap(text, '\'', '"');
    game_write_bytes(g, path, text, strlen(text));
}

void game_set_window(game *g, uint32_t width, uint32_t height) {
    game_write(
        g, "game/mod.json",
        "{'id': 'demo', 'version': '1.0.0', 'game': {'start': 'scenes/main', 'window': {'size': [%u, %u]}}}",
        width, height);
}

const char *game_read(game *g, const char *path) {
    tn_error error;
    size_t size;
    char *bytes = (char *)file_read(game_path(g, path), SIZE_MAX, &size, &error);
    expect(bytes, "%s %s", path, error.message);
    const char *kept = tn_arena_text(&g->arena, bytes, size);
    free(bytes);
    return kept;
}

static int delete_one(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void game_delete(game *g, const char *path) {
    expect(nftw(game_path(g, path), delete_one, 16, FTW_DEPTH | FTW_PHYS) == 0, "cannot delete %s", path);
}

static const char *problem_lines(game *g, const engine *e) {
    text_buffer lines = {0};
    text_append(&lines, "", 0);
    for (uint32_t i = 0; i < e->problems.count; i++) {
        text_append(&lines, e->problems.items[i].line, strlen(e->problems.items[i].line));
        text_append(&lines, "\n", 1);
    }
    const char *kept = tn_arena_text(&g->arena, lines.items, lines.count);
    free(lines.items);
    return kept;
}

static engine *configure(game *g, char *flags) {
    const char *test_modules = BUILD_FOLDER "/tests";
    const char *words[MAX_WORDS] = {"run",       g->package,  "--mods", game_path(g, "mods"),
                                    "--modules", test_modules};
    int count = 6;
    for (char *word = strtok(flags, " "); word && count < MAX_WORDS - 1; word = strtok(NULL, " "))
        words[count++] = word;
    engine *e = engine_create(BUILD_FOLDER);
    tn_error error;
    expect(options_read(e, count, (char *const *)words, &error), "%s", error.message);
    return e;
}

static void start(game *g, char *flags, bool headless) {
    game_stop(g);
    g->engine = configure(g, flags);
    g->engine->game.headless = headless;
    tn_error error;
    expect(engine_load(g->engine), "the game does not load: %s", game_problems(g));
    expect(engine_begin(g->engine, &error), "the game does not begin: %s%s",
           place_prefix(error.place, &g->arena), error.message);
    if (g->engine->options.has_ticks) engine_run(g->engine);
    else engine_poll(g->engine);
}

void game_start(game *g, const char *flags, ...) {
    char *text;
    EXPAND(g, flags, text);
    start(g, text, true);
}

void game_start_windowed(game *g, const char *flags, ...) {
    char *text;
    EXPAND(g, flags, text);
    start(g, text, false);
}

void game_stop(game *g) {
    if (!g->engine) return;
    expect(engine_finish(g->engine), "the run did not end well");
    engine_destroy(g->engine);
    g->engine = NULL;
}

const char *game_check(game *g) {
    engine *e = configure(g, (char[]){""});
    engine_check(e);
    const char *lines = problem_lines(g, e);
    engine_destroy(e);
    return lines;
}

// The reply goes through JSON, as a user would get it.
static const tn_value *obey(game *g, char *line) {
    expect(g->engine, "no game is running");
    tn_arena arena = {0};
    const tn_value reply = calls_obey(g->engine, swap(line, '\'', '"'), &arena);
    const char *json = tn_format_json(game_host(g), &reply, TN_JSON_NAMES, &arena);
    tn_error error;
    const tn_value *parsed = json_parse(json, strlen(json), (tn_place){0}, &g->arena, &error);
    expect(parsed, "the reply to `%s` is not JSON: %s", line, error.message);
    tn_arena_free(&arena);
    requests_serve(g->engine);
    return parsed;
}

static const tn_value *succeed(game *g, char *line) {
    const tn_value *reply = obey(g, line);
    expect(tn_member(reply, "ok")->boolean, "`%s` failed: %s", line, tn_member(reply, "error")->string);
    return reply;
}

const tn_value *game_do(game *g, const char *format, ...) {
    char *line;
    EXPAND(g, format, line);
    return succeed(g, line);
}

const char *game_refuse(game *g, const char *format, ...) {
    char *line;
    EXPAND(g, format, line);
    const tn_value *error = tn_member(obey(g, line), "error");
    expect(error, "`%s` should have failed", line);
    return error->string;
}

const char *game_json(game *g, const char *member, const char *format, ...) {
    char *line;
    EXPAND(g, format, line);
    const tn_value *value = tn_member(succeed(g, line), member);
    expect(value, "the reply to `%s` has no \"%s\"", line, member);
    return swap(json_format(value, (json_style){0}, &g->arena), '"', '\'');
}

const char *game_get(game *g, const char *field) { return game_json(g, "value", "get %s", field); }

double game_number(game *g, const char *field) {
    const tn_value *value = tn_member(game_do(g, "get %s", field), "value");
    expect(tn_is_number(value), "%s is no number", field);
    return tn_number(value);
}

tn_vec2 game_vec2(game *g, const char *field) {
    const tn_value *value = tn_member(game_do(g, "get %s", field), "value");
    expect(tn_is(value, TN_VALUE_ARRAY) && value->count == 2, "%s is no vector", field);
    return (tn_vec2){tn_number(&value->items[0]), tn_number(&value->items[1])};
}

const char *game_problems(game *g) { return problem_lines(g, g->engine); }

const tn_host *game_host(game *g) { return &modules_named(g->engine, core_module.name)->host; }

const tn_slot *game_connect(game *g, const char *id, uint32_t size) {
    tn_error error;
    const tn_slot *slot = tn_connect(game_host(g), id, size, &error);
    expect(slot, "%s", error.message);
    return slot;
}

void game_frame(game *g) {
    engine_poll(g->engine);
    engine_present(g->engine);
}

void game_frame_after(game *g, double seconds) {
    g->engine->game.frame_seconds = seconds;
    game_frame(g);
    g->engine->game.frame_seconds = 0;
}

bool game_has_loaded(game *g, const char *module_name) {
    const module *m = modules_named(g->engine, module_name);
    return m && m->state == MODULE_STARTED;
}
