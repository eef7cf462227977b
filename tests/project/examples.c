#include "examples.h"

#include "data/text.h"
#include "platform/files.h"
#include "support/command.h"
#include "support/suite.h"

// What stands in for the pictures and sounds that examples name.
static const struct {
    const char *pattern, *file;
} stand_ins[] = {
    {"[\"']([-A-Za-z0-9_./]+\\.png)[\"']", "samples/outpost/sprites/settler.png"},
    {"[\"']([-A-Za-z0-9_./]+\\.ogg)[\"']", "samples/outpost/sounds/knock.ogg"},
};

static bool follow_links(page *p, tn_error *error) {
    for (uint32_t i = 0; i < p->links.count; i++) {
        const page_link *link = &p->links.items[i];
        if (strchr(link->target, ':')) continue;
        const char *path = tn_arena_format(&p->arena, "%s/%.*s", path_parent(p->path, &p->arena),
                                           (int)strcspn(link->target, "#"), link->target);
        if (file_examine(path).kind == FILE_ABSENT)
            return tn_fail_at(error, TN_ERROR_MISSING, link->place, "%s leads nowhere", link->target);
    }
    return true;
}

static bool find_quote(game *g, page *p, const block *b, tn_error *error) {
    const outcome source = run_shell(g, "", "cat \"$SOURCE\"/%s", b->path);
    const size_t length = strlen(b->text);
    // A quote may end before its line does.
    if (length > 1 && strstr(source.out, tn_arena_text(&p->arena, b->text, length - 1))) return true;
    return tn_fail_at(error, TN_ERROR_DATA, b->place, "this is not in %s", b->path);
}

static bool write_file(game *g, page *p, const block *b, tn_error *error) {
    for (const block *earlier = p->blocks.items; earlier != b; earlier++) {
        if (earlier->kind == BLOCK_FILE && strcmp(earlier->path, b->path) == 0)
            return tn_fail_at(error, TN_ERROR_DATA, b->place, "%s is written twice", b->path);
    }
    game_write_bytes(g, b->path, b->text, strlen(b->text));

    const char *package = next_match(&(const char *){b->path}, "^(game|mods/[^/]+)/", &p->arena);
    for (uint32_t i = 0; package && i < TN_COUNT(stand_ins); i++) {
        const char *rest = b->text;
        for (const char *name; (name = next_match(&rest, stand_ins[i].pattern, &p->arena));)
            must_run(g, "install -D \"$SOURCE\"/%s %s/%s", stand_ins[i].file, package, name);
    }
    return true;
}

static bool play(game *g, const page *p, tn_error *error) {
    const char *problems = game_check(g);
    if (!*problems) {
        game_start(g, "--ticks 60");
        problems = game_problems(g);
        game_stop(g);
    }
    return !*problems || tn_fail_at(error, TN_ERROR_DATA, (tn_place){.file = p->path}, "%s", problems);
}

static const char *next_line(const char **text, tn_arena *arena) {
    return next_match(text, "([^\n]+)\n", arena);
}

static const char *console_commands(page *p) {
    const char *commands = "";
    for (uint32_t i = 0; i < p->blocks.count; i++) {
        if (p->blocks.items[i].kind != BLOCK_CONSOLE) continue;
        const char *rest = p->blocks.items[i].text;
        for (const char *line; (line = next_line(&rest, &p->arena));) {
            if (starts_with(line, "> ")) commands = tn_arena_format(&p->arena, "%s%s\n", commands, line + 2);
        }
    }
    return commands;
}

static bool match_replies(page *p, const block *b, const char **replies, tn_error *error) {
    const char *rest = b->text;
    for (const char *command; (command = next_line(&rest, &p->arena));) {
        const char *shown = next_line(&rest, &p->arena);
        if (!starts_with(command, "> ") || !shown)
            return tn_fail_at(error, TN_ERROR_DATA, b->place, "`%s` is no command with a reply", command);
        const char *reply = next_line(replies, &p->arena);
        if (!reply || strcmp(reply, shown) != 0)
            return tn_fail_at(error, TN_ERROR_DATA, b->place, "`%s` gives %s", command,
                              reply ? reply : "nothing");
    }
    return true;
}

static bool replay_console(game *g, page *p, tn_error *error) {
    const char *commands = console_commands(p);
    const char *replies = *commands ? run_shell(g, commands, "tenon run game --headless --console").out : "";
    for (uint32_t i = 0; i < p->blocks.count; i++) {
        const block *b = &p->blocks.items[i];
        if (b->kind == BLOCK_CONSOLE && !match_replies(p, b, &replies, error)) return false;
    }
    return true;
}

static bool run_block(game *g, page *p, const block *b, tn_error *error) {
    const char *script = tn_arena_format(&p->arena, "line-%u.sh", b->place.line);
    game_write_bytes(g, script, b->text, strlen(b->text));
    const outcome run =
        run_shell(g, "", "ln -sf \"$SOURCE\"/{samples,sdk} . && bash -e -o pipefail %s", script);
    return run.status == 0 ||
           tn_fail_at(error, TN_ERROR_DATA, b->place, "it ends with %d: %s%s", run.status, run.log, run.out);
}

typedef bool block_trial(game *g, page *p, const block *b, tn_error *error);

static bool try_each(game *g, page *p, block_kind kind, block_trial *trial, tn_error *error) {
    for (uint32_t i = 0; i < p->blocks.count; i++) {
        if (p->blocks.items[i].kind == kind && !trial(g, p, &p->blocks.items[i], error)) return false;
    }
    return true;
}

bool try_page(game *g, page *p, tn_error *error) {
    return follow_links(p, error) && try_each(g, p, BLOCK_QUOTE, find_quote, error) &&
           try_each(g, p, BLOCK_FILE, write_file, error) && play(g, p, error) &&
           replay_console(g, p, error) && try_each(g, p, BLOCK_RUN, run_block, error);
}
