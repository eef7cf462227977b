// The card of problems, at the top of the window: errors before warnings, the first few and a count.
#include "overlay.h"

enum { MAX_SHOWN = 4, MIN_WIDTH = 440, MAX_WIDTH = 760 };
enum { MARGIN = 16, PADDING = 16, INDENT = 14, GAP = 12, LEAD = 2 };

static const tn_color red = {255, 112, 112, 255};
static const tn_color amber = {245, 190, 80, 255};
static const tn_color bright = {236, 238, 244, 255};
static const tn_color dim = {150, 157, 174, 255};

typedef struct entry {
    char place[MAX_LINE_BYTES], message[MAX_LINE_BYTES];
    tn_color color;
    double place_height, height;
} entry;

typedef struct card {
    entry entries[MAX_SHOWN];
    uint32_t count;
    double wrap, width, height; // Of the entries.
} card;

static tn_label place_label(const card *c, const entry *e) {
    return (tn_label){.text = e->place, .size = 13, .wrap = c->wrap, .color = e->color, .bold = true};
}

static tn_label message_label(const card *c, const entry *e) {
    return (tn_label){.text = e->message, .size = 15, .wrap = c->wrap, .color = bright};
}

static void write_place(char line[MAX_LINE_BYTES], tn_place at) {
    if (at.column) snprintf(line, MAX_LINE_BYTES, "%s:%u:%u", tn_text(at.file), at.line, at.column);
    else if (at.line) snprintf(line, MAX_LINE_BYTES, "%s:%u", tn_text(at.file), at.line);
    else abridge(line, tn_text(at.file));
}

// Returns false if the card is full: it leaves the lower half of the window to the game.
static bool add_entry(const page *p, card *c, const tn_problem *problem) {
    if (c->count == MAX_SHOWN) return false;
    entry *e = &c->entries[c->count];
    write_place(e->place, problem->place);
    abridge(e->message, problem->message);
    e->color = problem->severity == TN_ERROR ? red : amber;
    const tn_vec2 place = measure_text(p, place_label(c, e));
    const tn_vec2 message = measure_text(p, message_label(c, e));
    e->place_height = place.y;
    e->height = place.y + LEAD + message.y;
    if (c->count && c->height + e->height > p->size.y / 2) return false;
    c->width = fmax(c->width, fmax(place.x, message.x));
    c->height += GAP + e->height;
    c->count++;
    return true;
}

static uint32_t count_errors(const tn_problem *problems, uint32_t count) {
    uint32_t errors = 0;
    for (uint32_t i = 0; i < count; i++) errors += problems[i].severity == TN_ERROR;
    return errors;
}

static void fill_card(const page *p, card *c, const tn_problem *problems, uint32_t count) {
    for (uint64_t severity = TN_ERROR; severity >= TN_WARNING; severity--) {
        for (uint32_t i = 0; i < count; i++) {
            if (problems[i].severity == severity && !add_entry(p, c, &problems[i])) return;
        }
    }
}

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

static void write_title(char title[MAX_LINE_BYTES], uint32_t errors, uint32_t warnings) {
    int length = errors ? snprintf(title, MAX_LINE_BYTES, "%u error%s", errors, plural(errors)) : 0;
    if (!warnings) return;
    snprintf(title + length, (size_t)(MAX_LINE_BYTES - length), "%s%u warning%s", errors ? " and " : "",
             warnings, plural(warnings));
}

void draw_problems(void *self) {
    overlay *o = self;
    o->problems_bottom = 0;
    uint32_t count;
    const tn_problem *problems = tn_problems(o->host, &count);
    if (!count) return;
    char title_text[MAX_LINE_BYTES];
    const uint32_t errors = count_errors(problems, count);
    write_title(title_text, errors, count - errors);

    const page p = open_page(o->render);
    const double widest = fmin(MAX_WIDTH, p.size.x - 2 * MARGIN);
    card c = {.wrap = fmax(widest - 2 * PADDING - INDENT, 1)};
    fill_card(&p, &c, problems, count);
    const double width = fmin(fmax(ceil(c.width) + 2 * PADDING + INDENT, MIN_WIDTH), widest);

    const tn_label title = {.text = title_text, .size = 15, .color = bright, .bold = true};
    const double title_height = measure_text(&p, title).y;
    tn_vec2 at = {floor((p.size.x - width) / 2), MARGIN};
    const double height = title_height + c.height + 2 * PADDING;
    draw_card(&p, at, (tn_vec2){width, height}, 10);
    o->problems_bottom = at.y + height;
    at = tn_vec2_add(at, (tn_vec2){PADDING, PADDING});
    draw_text(&p, at, title);
    if (count > c.count) {
        char more_text[32];
        snprintf(more_text, sizeof more_text, "%u more in the log", count - c.count);
        const tn_label more = {.text = more_text, .size = 13, .color = dim};
        const double room = width - 2 * PADDING - measure_text(&p, more).x;
        if (room > measure_text(&p, title).x + GAP) draw_text(&p, (tn_vec2){at.x + room, at.y + LEAD}, more);
    }

    at.y += title_height;
    for (const entry *e = c.entries; e < c.entries + c.count; e++) {
        at.y += GAP;
        draw_box(&p, at, (tn_rounded_box){.size = {4, e->height}, .corner = 2, .color = e->color});
        draw_text(&p, (tn_vec2){at.x + INDENT, at.y}, place_label(&c, e));
        draw_text(&p, (tn_vec2){at.x + INDENT, at.y + e->place_height + LEAD}, message_label(&c, e));
        at.y += e->height;
    }
}
