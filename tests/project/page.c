#include "page.h"

#include <check.h>
#include <regex.h>

#include "data/text.h"
#include "platform/files.h"

typedef struct reader {
    page *into;
    char *rest;
    tn_place place;
} reader;

static const char *const markers[] = {
    [BLOCK_FILE] = "^ *<!-- file: ([^ ]+) -->$",  [BLOCK_CONSOLE] = "^ *<!-- console() -->$",
    [BLOCK_RUN] = "^ *<!-- run() -->$",           [BLOCK_QUOTE] = "^ *<!-- quote: ([^ ]+) -->$",
    [BLOCK_FRAGMENT] = "^ *<!-- fragment() -->$",
};

const char *next_match(const char **text, const char *pattern, tn_arena *arena) {
    regex_t expression;
    regmatch_t groups[2];
    ck_assert_int_eq(regcomp(&expression, pattern, REG_EXTENDED), 0);
    const bool found = regexec(&expression, *text, TN_COUNT(groups), groups, 0) == 0;
    regfree(&expression);
    if (!found) return NULL;
    const char *start = *text + groups[1].rm_so;
    *text += groups[0].rm_eo;
    return tn_arena_text(arena, start, (size_t)(groups[1].rm_eo - groups[1].rm_so));
}

static const char *next_line(reader *r) {
    r->place.line++;
    return strsep(&r->rest, "\n");
}

static size_t indent_of(const char *line) { return strspn(line, " "); }

static bool is_fence(const char *line) { return line && starts_with(line + indent_of(line), "```"); }

static bool read_block(reader *r, const char *fence, block b, tn_error *error) {
    const size_t indent = indent_of(fence);
    const char *language = fence + indent + strlen("```");
    b.place = r->place;
    if (b.kind == BLOCK_UNMARKED && (starts_with(language, "json") || starts_with(language, "lua")))
        return tn_fail_at(error, TN_ERROR_DATA, b.place, "this %s needs a marker", language);
    b.text = "";
    for (const char *line; !is_fence(line = next_line(r));) {
        if (!line) return tn_fail_at(error, TN_ERROR_DATA, b.place, "this block is never closed");
        b.text = tn_arena_format(&r->into->arena, "%s%s\n", b.text, line + strnlen(line, indent));
    }
    TN_APPEND(&r->into->blocks, b);
    return true;
}

static bool read_marked_block(reader *r, const char *marker, tn_error *error) {
    const tn_place place = r->place;
    for (block_kind kind = BLOCK_FILE; kind < TN_COUNT(markers); kind++) {
        const char *path = next_match(&marker, markers[kind], &r->into->arena);
        if (!path) continue;
        const char *fence = next_line(r);
        if (!is_fence(fence)) return tn_fail_at(error, TN_ERROR_DATA, place, "no block follows this marker");
        return read_block(r, fence, (block){.kind = kind, .path = path}, error);
    }
    return tn_fail_at(error, TN_ERROR_DATA, place, "there is no marker %s", marker);
}

// Inline links and images, HTML's, and the definitions of reference links.
static void read_links(reader *r, const char *line) {
    static const char *const forms[] = {"\\]\\(([^) ]+)", " src=\"([^\"]+)", " href=\"([^\"]+)",
                                        "^\\[[^]]+\\]: ([^ ]+)$"};
    for (uint32_t i = 0; i < TN_COUNT(forms); i++) {
        const char *rest = line;
        for (const char *target; (target = next_match(&rest, forms[i], &r->into->arena));)
            TN_APPEND(&r->into->links, (page_link){target, r->place});
    }
}

bool page_read(page *p, const char *path, tn_error *error) {
    *p = (page){.path = path};
    size_t size;
    char *text = (char *)file_read(path, SIZE_MAX, &size, error);
    reader r = {p, text, {.file = path}};
    bool sound = text != NULL;
    for (const char *line; sound && (line = next_line(&r));) {
        if (starts_with(line + indent_of(line), "<!--")) sound = read_marked_block(&r, line, error);
        else if (is_fence(line)) sound = read_block(&r, line, (block){0}, error);
        else read_links(&r, line);
    }
    free(text);
    return sound;
}

void page_free(page *p) {
    free(p->blocks.items);
    free(p->links.items);
    tn_arena_free(&p->arena);
}
