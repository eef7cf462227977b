// What the story has written since the last page: glue, white space, strings and tags.
#include "run.h"

#define SPACES " \t"

static bool is_blank(piece p) { return p.kind == PIECE_SPACE || p.kind == PIECE_NEWLINE; }

// Where the white space at the end of the output begins, looking no further back than `first`.
static uint32_t find_blank_end(run *r, uint32_t first) {
    if (first < TOP(r->drafts)->first_piece) first = TOP(r->drafts)->first_piece;
    uint32_t at = r->pieces.count;
    for (; at > first && is_blank(r->pieces.items[at - 1]); at--) r->work++;
    return at;
}

static uint32_t find_last_newline(run *r) {
    uint32_t at = find_blank_end(r, 0);
    while (at < r->pieces.count && r->pieces.items[at].kind != PIECE_NEWLINE) at++;
    return at;
}

// A function's output does not begin with a newline, unless it is inside a string of the function's own.
static bool is_in_silent_function(const run *r) {
    return r->flow.threads.count && this_frame(r)->is_silent && this_frame(r)->draft_count >= r->drafts.count;
}

static void write_newline(run *r) {
    if (TOP(r->drafts)->glued || is_in_silent_function(r)) return;
    if (r->pieces.count && find_last_newline(r) == r->pieces.count)
        PUSH(r, &r->pieces, (piece){PIECE_NEWLINE, true, "\n"});
}

static void break_silence(run *r) {
    if (!is_in_silent_function(r)) return;
    const thread *t = this_thread(r);
    for (uint32_t i = t->frames.count; i-- > 0 && t->frames.items[i].is_silent;)
        t->frames.items[i].is_silent = false;
}

static void write_piece(run *r, const char *text, bool is_markup) {
    const bool has_words = text[strspn(text, SPACES)];
    PUSH(r, &r->pieces, (piece){has_words ? PIECE_WORDS : PIECE_SPACE, is_markup, text});
    if (!has_words) return;
    TOP(r->drafts)->glued = false;
    break_silence(r);
}

// Newlines at either end of the text end lines as the story's own do. Those within it stay in the line.
void write_text(run *r, const char *text, bool is_markup) {
    const size_t length = strlen(text);
    spend_bytes(r, length);
    size_t first = 0;
    for (size_t i = 0; i < length && strchr(SPACES "\n", text[i]); i++) {
        if (text[i] == '\n') first = i + 1;
    }
    size_t end = length;
    for (size_t i = length; i > first && strchr(SPACES "\n", text[i - 1]); i--) {
        if (text[i - 1] == '\n') end = i - 1;
    }
    if (first) write_newline(r);
    if (end > first || !length)
        write_piece(r, end < length ? tn_arena_text(r->arena, text + first, end - first) : text + first,
                    is_markup);
    if (end < length) write_newline(r);
}

void write_glue(run *r) {
    r->pieces.count = find_last_newline(r);
    TOP(r->drafts)->glued = true;
}

void trim_function_output(run *r) {
    const frame *f = this_frame(r);
    r->pieces.count = find_blank_end(r, f->is_silent ? f->first_piece : 0);
}

const char *trim(run *r, const char *text) {
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length && strchr(SPACES, text[length - 1])) length--;
    return memcpy(allocate(r, length + 1), text, length);
}

// Leaves one space between words, and none at the ends of a line.
static const char *tidy(run *r, const char *text) {
    char *tidied = allocate(r, strlen(text) + 1);
    char *end = tidied;
    for (const char *at = text; *at; at++) {
        const bool starts_line = end == tidied || end[-1] == '\n';
        if (!strchr(SPACES, *at)) *end++ = *at;
        else if (!starts_line && !strchr(SPACES "\n", at[1])) *end++ = ' '; // strchr finds the NUL too.
    }
    while (end > tidied && end[-1] == '\n') *--end = '\0';
    return tidied;
}

// The text with its last bracket made harmless, if that one opens a tag.
static const char *disarm(run *r, const char *markup) {
    const char *open = strrchr(markup, '[');
    if (!open || strchr(open, ']')) return markup;
    return tn_arena_format(r->arena, "%.*s[lb]%s", (int)(open - markup), markup, open + 1);
}

// A variable's text is escaped, and cannot complete a tag that the writer opened either, as in "[{name}]".
static const char *join_as_markup(run *r, const piece *pieces, uint32_t count) {
    text_list parts = {allocate(r, count * sizeof *parts.items), count, count};
    bool value_follows = true; // A choice is joined from two strings.
    for (uint32_t i = count; i-- > 0;) {
        const piece *p = &pieces[i];
        parts.items[i] = p->kind == PIECE_TAG ? "" : p->text;
        if (!p->is_markup) parts.items[i] = tn_escape_markup(r->arena, p->text);
        else if (value_follows) parts.items[i] = disarm(r, parts.items[i]);
        value_follows = !p->is_markup || (value_follows && !strpbrk(parts.items[i], "[]"));
    }
    return join(r, parts, "");
}

// Takes the last draft's pieces out of the output, and returns their text as it is.
static const char *take_pieces(run *r, caption *taken) {
    const uint32_t first = TOP(r->drafts)->first_piece;
    text_list texts = {0};
    for (uint32_t i = first; i < r->pieces.count; i++)
        PUSH(r, r->pieces.items[i].kind == PIECE_TAG ? &taken->tags : &texts, r->pieces.items[i].text);
    const char *text = join(r, texts, "");
    const bool any = texts.count && !r->failed;
    taken->markup = any ? join_as_markup(r, &r->pieces.items[first], r->pieces.count - first) : "";
    r->pieces.count = first;
    return text;
}

void end_tag(run *r) {
    if (!TOP(r->drafts)->is_tag) return;
    caption taken = {0};
    take_pieces(r, &taken);
    const char *tag = tidy(r, taken.markup);
    r->drafts.count--;
    if (!*tag) return;
    PUSH(r, &r->pieces, (piece){PIECE_TAG, true, tag});
    break_silence(r);
}

void begin_draft(run *r, bool is_tag) {
    if (is_tag) end_tag(r);
    PUSH(r, &r->drafts, (draft){r->pieces.count, is_tag, false});
}

value end_string(run *r) {
    end_tag(r);
    if (r->drafts.count == 1) return fail(r, TN_ERROR_DATA, "a string ends that never began");
    caption *shown = allocate(r, sizeof *shown);
    const char *text = take_pieces(r, shown);
    r->drafts.count--;
    return (value){VALUE_TEXT, .text = text, .caption = shown};
}

bool has_ended_line(const run *r) {
    return r->drafts.count == 1 && r->pieces.count && TOP(r->pieces)->kind == PIECE_NEWLINE;
}

bool has_written_since(run *r, uint32_t piece_count) {
    return r->drafts.count == 1 && find_blank_end(r, piece_count) > piece_count;
}

caption take_line(run *r) {
    const bool is_ended = has_ended_line(r);
    end_tag(r);
    r->drafts.count = 1;
    caption line = {0};
    take_pieces(r, &line);
    line.markup = tidy(r, line.markup);
    if (!is_ended && !*line.markup) line.markup = NULL;
    return line;
}
