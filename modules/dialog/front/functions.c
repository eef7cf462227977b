// What the dialog service offers to scripts and the console.
#include "front.h"

#include <inttypes.h>

enum { MAX_TRANSCRIPT_LINES = 1000 };

typedef struct transcript {
    TN_ARRAY(const char *) lines, speakers, choices;
    TN_ARRAY(tn_dialog_tags) tags;
} transcript;

static tn_dialog_tags plain_tags(tn_arena *arena, const char **tags, uint32_t count) {
    const tn_dialog_tags plain = {TN_ARENA_ARRAY(arena, const char *, count), count, count};
    for (uint32_t i = 0; i < count; i++) plain.items[i] = tn_plain_text(arena, tags[i]);
    return plain;
}

// Turns pages up to the next choice or the end, as a player would.
static bool transcribe(front *f, const tn_invocation *call) {
    transcript *out = call->results;
    out->lines.items = TN_ARENA_ARRAY(call->arena, const char *, MAX_TRANSCRIPT_LINES);
    out->speakers.items = TN_ARENA_ARRAY(call->arena, const char *, MAX_TRANSCRIPT_LINES);
    out->tags.items = TN_ARENA_ARRAY(call->arena, tn_dialog_tags, MAX_TRANSCRIPT_LINES);
    tn_dialog_page page;
    for (uint32_t turned = 0; turned < MAX_TRANSCRIPT_LINES && read_page(f, call->arena, &page); turned++) {
        if (page.text) {
            out->lines.items[out->lines.count++] = tn_plain_text(call->arena, page.text);
            out->speakers.items[out->speakers.count++] = tn_plain_text(call->arena, tn_text(page.speaker));
            out->tags.items[out->tags.count++] = plain_tags(call->arena, page.tags, page.tag_count);
        }
        out->choices.items = TN_ARENA_ARRAY(call->arena, const char *, page.choice_count);
        for (uint32_t i = 0; i < page.choice_count; i++)
            out->choices.items[i] = tn_plain_text(call->arena, page.choices[i]);
        out->choices.count = page.choice_count;
        if (page.choice_count) break;
        turn_one_page(f, 0);
    }
    return true;
}

typedef struct invitation {
    tn_talk_event talk;
    const char *at;
} invitation;

static bool talk_from_console(void *self, const tn_invocation *call) {
    const invitation *given = call->arguments;
    begin_talk(self, given->talk, given->at);
    return transcribe(self, call);
}

static bool talk_from_script(void *self, const tn_invocation *call) {
    const invitation *given = call->arguments;
    bool *began = call->results;
    *began = !is_talking(self);
    if (!*began) return true;
    begin_talk(self, given->talk, given->at);
    pass_idle_pages(self);
    return true;
}

static bool read_open_page(front *f, const tn_invocation *call, tn_dialog_page *page) {
    return read_page(f, call->arena, page) || tn_fail(call->error, TN_ERROR_STATE, "no conversation is open");
}

static bool turn_once(void *self, const tn_invocation *call) {
    const int64_t number = *(const int64_t *)call->arguments;
    tn_dialog_page page;
    const bool open = read_open_page(self, call, &page);
    if (number && !page.choice_count) {
        return tn_fail(call->error, TN_ERROR_STATE, "there is nothing to choose from just now");
    }
    if (page.choice_count && (number < 1 || number > page.choice_count)) {
        return tn_fail(call->error, TN_ERROR_DATA, "there is no choice %" PRId64 "; choose from 1 to %u",
                       number, page.choice_count);
    }
    if (open) turn_one_page(self, (uint32_t)number);
    return open;
}

static bool turn(void *self, const tn_invocation *call) {
    if (!turn_once(self, call)) return false;
    pass_idle_pages(self);
    return true;
}

static bool choose(void *self, const tn_invocation *call) {
    return turn_once(self, call) && transcribe(self, call);
}

static bool follow_link(void *self, const tn_invocation *call) {
    front *f = self;
    const uint32_t number = (uint32_t) * (const int64_t *)call->arguments;
    tn_dialog_page page;
    if (!read_open_page(f, call, &page)) return false;
    tn_talk_event event = find_state(f)->talk;
    event.link = tn_link_target(call->arena, tn_text(page.text), number);
    if (!event.link) return tn_fail(call->error, TN_ERROR_DATA, "the page has no link %u", number);
    tn_emit(f->host, &talk_events[EVENT_LINK], &event, 1);
    return true;
}

typedef struct page_report {
    const char *speaker, *text;
    TN_ARRAY(const char *) choices, tags;
    TN_ARRAY(tn_dialog_tags) choice_tags;
    tn_name portrait, panel;
} page_report;

static bool show_page(void *self, const tn_invocation *call) {
    tn_dialog_page page;
    if (!read_open_page(self, call, &page)) return false;
    *(page_report *)call->results = (page_report){
        .speaker = page.speaker,
        .text = page.text,
        .choices = {page.choices, .count = page.choice_count},
        .tags = {page.tags, .count = page.tag_count},
        .choice_tags = {page.choice_tags, .count = page.choice_tags ? page.choice_count : 0},
        .portrait = page.portrait,
        .panel = page.panel,
    };
    return true;
}

static bool talking(void *self, const tn_invocation *call) {
    *(bool *)call->results = is_talking(self);
    return true;
}

static bool end(void *self, const tn_invocation *call) {
    (void)call;
    end_talk(self);
    return true;
}

typedef struct variable {
    const char *name;
    const tn_value *value;
} variable;

static bool get(void *self, const tn_invocation *call) {
    const variable *asked = call->arguments;
    const tn_value **value = call->results;
    *value = get_variable(self, tn_text(asked->name), call->error);
    return *value;
}

static bool set(void *self, const tn_invocation *call) {
    const variable *given = call->arguments;
    return set_variable(self, tn_text(given->name), given->value, call->error);
}

static const tn_field talk_fields[] = {
    {TN_FIELD(tn_talk_event, story, TN_REF), .kind = "story", .flags = TN_REQUIRED, .doc = "What is told."},
    {TN_FIELD(tn_talk_event, speaker, TN_ENTITY), .doc = "Who tells it."},
    {TN_FIELD(tn_talk_event, listener, TN_ENTITY), .doc = "Who hears it."},
    {TN_FIELD(tn_talk_event, player, TN_INT), .flags = TN_MIN | TN_MAX, .max = TN_MAX_PLAYERS - 1,
     .doc = "Whose actions turn the pages."},
    {TN_FIELD(invitation, at, TN_STRING), .doc = "The part of the story to begin at."},
    {0},
};

static const tn_field text_element = {.type = TN_STRING};
static const tn_field tags_element = {.type = TN_LIST, .element = &text_element};

static const tn_field transcript_fields[] = {
    {TN_FIELD(transcript, lines, TN_LIST), .element = &text_element, .doc = "Up to a choice or the end."},
    {TN_FIELD(transcript, speakers, TN_LIST), .element = &text_element, .doc = "One for each line."},
    {TN_FIELD(transcript, choices, TN_LIST), .element = &text_element, .doc = "None at the end."},
    {TN_FIELD(transcript, tags, TN_LIST), .element = &tags_element, .doc = "Those of each line."},
    {0},
};

static const tn_field number_fields[] = {
    {.name = "number", .type = TN_INT, .flags = TN_REQUIRED, .doc = "Counts from 1."},
    {0},
};

static const tn_field choice_fields[] = {
    {.name = "choice", .type = TN_INT, .doc = "Counts from 1. Left out for a page that has none."},
    {0},
};

static const tn_field link_fields[] = {
    {.name = "link",
     .type = TN_INT,
     .flags = TN_REQUIRED | TN_MIN | TN_MAX,
     .min = 1,
     .max = UINT16_MAX,
     .doc = "Counts from 1."},
    {0},
};

static const tn_field page_fields[] = {
    {TN_FIELD(page_report, speaker, TN_STRING), .doc = "Markup. Empty for narration."},
    {TN_FIELD(page_report, text, TN_STRING), .doc = "Markup. Empty if there are only choices."},
    {TN_FIELD(page_report, choices, TN_LIST), .element = &text_element, .doc = "Markup."},
    {TN_FIELD(page_report, tags, TN_LIST), .element = &text_element,
     .doc = "The writer's notes on the line."},
    {TN_FIELD(page_report, choice_tags, TN_LIST), .element = &tags_element,
     .doc = "Those of each choice, in a story whose choices can have any."},
    {TN_FIELD(page_report, portrait, TN_REF), .doc = "An image of the speaker."},
    {TN_FIELD(page_report, panel, TN_REF), .doc = "An image behind the words."},
    {0},
};

static const tn_field began_fields[] = {
    {.name = "began", .type = TN_BOOL, .doc = "False if a conversation was open already."},
    {0},
};

static const tn_field open_fields[] = {{.name = "open", .type = TN_BOOL, .doc = "True if one is."}, {0}};

static const tn_field name_fields[] = {
    {TN_FIELD(variable, name, TN_STRING), .flags = TN_REQUIRED, .doc = "As a story declares it."},
    {0},
};

static const tn_field value_fields[] = {{.name = "value", .type = TN_ANY, .doc = "As it is now."}, {0}};

static const tn_field variable_fields[] = {
    {TN_FIELD(variable, name, TN_STRING), .flags = TN_REQUIRED, .doc = "As a story declares it."},
    {TN_FIELD(variable, value, TN_ANY), .flags = TN_REQUIRED,
     .doc = "Of the type that it was declared with."},
    {0},
};

const tn_function dialog_functions[] = {
    {.name = "talk",
     .doc = "Opens a conversation, unless one is open.",
     .flags = TN_FOR_SCRIPTS,
     .arguments = {TN_STRUCT(invitation, talk_fields)},
     .results = {TN_STRUCT(bool, began_fields)},
     .run = talk_from_script},
    {.name = "talk",
     .doc = "Opens a conversation in place of any other, and runs it up to a choice.",
     .flags = TN_FOR_CONSOLE | TN_RECORDED,
     .arguments = {TN_STRUCT(invitation, talk_fields)},
     .results = {TN_STRUCT(transcript, transcript_fields)},
     .run = talk_from_console},
    {.name = "choose",
     .doc = "Takes a choice in the open conversation, and runs it up to the next.",
     .flags = TN_FOR_CONSOLE | TN_RECORDED,
     .arguments = {TN_STRUCT(int64_t, number_fields)},
     .results = {TN_STRUCT(transcript, transcript_fields)},
     .run = choose},
    {.name = "talk_page",
     .doc = "Tells what the open page shows.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
     .results = {TN_STRUCT(page_report, page_fields)},
     .run = show_page},
    {.name = "turn_page",
     .doc = "Goes on by one page, taking a choice if it has any.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_RECORDED,
     .arguments = {TN_STRUCT(int64_t, choice_fields)},
     .run = turn},
    {.name = "follow_link",
     .doc = "Follows a link in the open page's text.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_RECORDED,
     .arguments = {TN_STRUCT(int64_t, link_fields)},
     .run = follow_link},
    {.name = "talking",
     .doc = "Tells whether a conversation is open.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
     .results = {TN_STRUCT(bool, open_fields)},
     .run = talking},
    {.name = "end_talk",
     .doc = "Ends the open conversation.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_RECORDED,
     .run = end},
    {.name = "story_variable",
     .doc = "Reads a variable that stories share.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
     .arguments = {TN_STRUCT(variable, name_fields)},
     .results = {TN_STRUCT(tn_value *, value_fields)},
     .run = get},
    {.name = "set_story_variable",
     .doc = "Sets a variable that stories share.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_RECORDED,
     .arguments = {TN_STRUCT(variable, variable_fields)},
     .run = set},
    {0},
};
