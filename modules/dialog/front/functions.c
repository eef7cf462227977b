// What the dialog service offers to scripts and the console.
#include "front.h"

#include <inttypes.h>

enum { MAX_TRANSCRIPT_LINES = 1000 };

typedef struct transcript {
    TN_ARRAY(const char *) lines, speakers, choices;
} transcript;

// Turns pages up to the next choice or the end, as a player would.
static bool transcribe(front *f, const tn_invocation *call) {
    transcript *out = call->results;
    out->lines.items = TN_ARENA_ARRAY(call->arena, const char *, MAX_TRANSCRIPT_LINES);
    out->speakers.items = TN_ARENA_ARRAY(call->arena, const char *, MAX_TRANSCRIPT_LINES);
    for (tn_dialog_page page; out->lines.count < MAX_TRANSCRIPT_LINES && read_page(f, call->arena, &page);) {
        if (page.text) {
            out->lines.items[out->lines.count++] = tn_arena_format(call->arena, "%s", page.text);
            out->speakers.items[out->speakers.count++] =
                tn_arena_format(call->arena, "%s", tn_text(page.speaker));
        }
        out->choices.items = page.choices;
        out->choices.count = page.choice_count;
        if (page.choice_count) break;
        turn_page(f, 0);
    }
    return true;
}

static bool talk_from_console(void *self, const tn_invocation *call) {
    begin_talk(self, *(const tn_talk_event *)call->arguments);
    return transcribe(self, call);
}

static bool talk_from_script(void *self, const tn_invocation *call) {
    bool *began = call->results;
    *began = !is_talking(self);
    if (*began) begin_talk(self, *(const tn_talk_event *)call->arguments);
    return true;
}

static bool choose(void *self, const tn_invocation *call) {
    const int64_t number = *(const int64_t *)call->arguments;
    tn_dialog_page page;
    if (!read_page(self, call->arena, &page) || !page.choice_count) {
        return tn_fail(call->error, TN_ERROR_STATE, "there is nothing to choose from just now");
    }
    if (number < 1 || number > page.choice_count) {
        return tn_fail(call->error, TN_ERROR_DATA, "there is no choice %" PRId64 "; choose from 1 to %u",
                       number, page.choice_count);
    }
    turn_page(self, (uint32_t)number);
    return transcribe(self, call);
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
    {0},
};

static const tn_field text_element = {.type = TN_STRING};

static const tn_field transcript_fields[] = {
    {TN_FIELD(transcript, lines, TN_LIST), .element = &text_element, .doc = "Up to a choice or the end."},
    {TN_FIELD(transcript, speakers, TN_LIST), .element = &text_element, .doc = "One for each line."},
    {TN_FIELD(transcript, choices, TN_LIST), .element = &text_element, .doc = "None at the end."},
    {0},
};

static const tn_field number_fields[] = {
    {.name = "number", .type = TN_INT, .flags = TN_REQUIRED, .doc = "Counts from 1."},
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
     .arguments = {TN_STRUCT(tn_talk_event, talk_fields)},
     .results = {TN_STRUCT(bool, began_fields)},
     .run = talk_from_script},
    {.name = "talk",
     .doc = "Opens a conversation in place of any other, and runs it up to a choice.",
     .flags = TN_FOR_CONSOLE | TN_RECORDED,
     .arguments = {TN_STRUCT(tn_talk_event, talk_fields)},
     .results = {TN_STRUCT(transcript, transcript_fields)},
     .run = talk_from_console},
    {.name = "choose",
     .doc = "Takes a choice in the open conversation, and runs it up to the next.",
     .flags = TN_FOR_CONSOLE | TN_RECORDED,
     .arguments = {TN_STRUCT(int64_t, number_fields)},
     .results = {TN_STRUCT(transcript, transcript_fields)},
     .run = choose},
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
