#include "host/calls.h"

#include "data/json.h"
#include "data/text.h"
#include "host/engine.h"

#define SPACES " \t\r\n"

static const listed_function *listed(const module *m, tn_name name, uint32_t caller) {
    for (uint32_t i = 0; i < m->listing.functions.count; i++) {
        const listed_function *f = &m->listing.functions.items[i];
        if (f->name == name && f->flags & caller) return f;
    }
    return NULL;
}

const tn_function *calls_find(engine *e, const char *name, uint32_t caller, tn_error *error) {
    const tn_name interned = name_find(&e->names, name);
    for (uint32_t i = 0; interned && i < e->modules.all.count; i++) {
        module *m = e->modules.all.items[i];
        if (!listed(m, interned, caller)) continue;
        if (!module_load(m, error)) return NULL;
        for (const tn_function *f = m->entry.functions; f && f->name; f++) {
            if (f->flags & caller && strcmp(f->name, name) == 0) return f;
        }
    }
    tn_fail(error, TN_ERROR_MISSING, "there is no %s \"%.80s\"",
            caller & TN_FOR_CONSOLE ? "command" : "function", name);
    return NULL;
}

static void *self_of(const engine *e, const tn_function *function) {
    for (uint32_t i = 0; i < e->modules.started.count; i++) {
        const module *m = e->modules.started.items[i];
        if (function >= m->entry.functions && function < m->entry.functions + m->listing.functions.count)
            return m->self;
    }
    return NULL;
}

static bool fail_usage(const tn_function *function, tn_error *error) {
    char usage[256] = "";
    for (const tn_field *field = function->arguments.fields; is_field(field); field++) {
        const size_t used = strlen(usage);
        snprintf(usage + used, sizeof usage - used, field->flags & TN_REQUIRED ? " %s" : " [%s]",
                 field->name);
    }
    return tn_fail(error, TN_ERROR_DATA, "%s takes%s%s", function->name, *usage ? ":" : " no arguments",
                   usage);
}

static bool read_arguments(engine *e, const tn_function *function, const tn_value *given, tn_context context,
                           void *arguments, tn_error *error) {
    live_context live = {e, context};
    decoder d = live_decoder(&live, error);
    d.partial = false;
    const uint32_t count = given ? given->count : 0;
    uint32_t i = 0;
    for (const tn_field *field = function->arguments.fields; is_field(field); field++, i++) {
        const bool absent = i >= count || (given->items[i].type == TN_VALUE_NULL && field->type != TN_ANY);
        if (absent && field->flags & TN_REQUIRED) return fail_usage(function, error);
        if (!absent && !decode(&d, field->name, field, tn_field_in(field, arguments), &given->items[i]))
            return false;
    }
    return i >= count || fail_usage(function, error);
}

// The arguments are written as they were understood, so that the line means the same from anyone.
static void defer(engine *e, const tn_function *function, const void *arguments, tn_arena *arena) {
    enum { MAX_WAITING = 32 }; // A script that asked to save in a loop would stall the game.
    if (e->game.modes & TN_MODE_REPLAYING) return;
    if (e->requests.count >= MAX_WAITING) {
        tn_error warning;
        tn_fail(&warning, TN_ERROR_LIMIT, "\"%s\" is dropped: %d requests are waiting", function->name,
                MAX_WAITING);
        engine_report(e, NULL, TN_WARNING, &warning);
        return;
    }
    const char *line = function->name;
    for (const tn_field *field = function->arguments.fields; is_field(field); field++) {
        const tn_value value = encode(field, tn_field_in(field, arguments), arena);
        line = tn_arena_format(arena, "%s %s", line, json_format(&value, (json_style){0}, arena));
    }
    requests_add(e, NULL, line, NULL);
}

const tn_value *calls_invoke(engine *e, const tn_function *function, const tn_value *arguments,
                             tn_context context, tn_arena *arena, tn_error *error) {
    void *taken = tn_arena_alloc(arena, function->arguments.size);
    field_init(&e->names, RECORD(&function->arguments), taken);
    const tn_invocation call = {taken, tn_arena_alloc(arena, function->results.size), context, arena, error};
    tn_value *results = NULL;
    if (read_arguments(e, function, arguments, context, taken, error)) {
        const bool must_wait = function->flags & TN_BETWEEN_TICKS && (e->in_tick || e->events.depth > 0);
        if (must_wait) defer(e, function, taken, arena);
        if (must_wait || function->run(self_of(e, function), &call)) {
            results = TN_ARENA_ARRAY(arena, tn_value, 1);
            *results = must_wait ? tn_object() : encode(RECORD(&function->results), call.results, arena);
        }
    }
    field_clear(RECORD(&function->arguments), taken);
    return results;
}

static bool takes_text(const tn_field *field) {
    const uint32_t type = field->type;
    return type == TN_STRING || type == TN_NAME || type == TN_REF || type == TN_ENTITY || type == TN_ENUM ||
           type == TN_COLOR;
}

// Up to the first space that is outside quotes and brackets.
static size_t json_length(const char *text) {
    const char *at = text;
    bool quoted = false;
    for (int32_t depth = 0; *at && (quoted || depth > 0 || !strchr(SPACES, *at)); at++) {
        if (quoted && *at == '\\' && at[1]) at++;
        else if (*at == '"') quoted = !quoted;
        else if (!quoted) depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    }
    return (size_t)(at - text);
}

// Text needs no quotes, and as the last argument takes the rest of the line, as a path with spaces must.
static const char *read_word(const char *at, const tn_field *field, tn_value *word, tn_arena *arena,
                             tn_error *error) {
    const bool is_skipped = !(field->flags & TN_REQUIRED) && starts_with(at, "null") && strchr(SPACES, at[4]);
    const bool is_json =
        is_skipped || !takes_text(field) || *at == '"' || (field->type == TN_ENTITY && *at == '{');
    size_t length = is_json ? json_length(at) : strcspn(at, SPACES);
    if (!is_json && !is_field(field + 1)) {
        for (length = strlen(at); strchr(SPACES, at[length - 1]);) length--;
    }
    const tn_value *parsed = is_json ? json_parse(at, length, (tn_place){0}, arena, error) : NULL;
    if (is_json && !parsed) {
        const tn_error cause = *error;
        tn_fail(error, TN_ERROR_DATA, "%s must be JSON: %s", field->name, cause.message);
        return NULL;
    }
    *word = parsed ? *parsed : tn_string(tn_arena_text(arena, at, length));
    return at + length;
}

static tn_context console_context(const engine *e) { return (tn_context){.scene = player_scene(e, 0)}; }

static const tn_value *run_line(engine *e, const char *line, tn_arena *arena, tn_error *error) {
    const char *at = line + strspn(line, SPACES);
    const char *name = tn_arena_text(arena, at, strcspn(at, SPACES));
    const tn_function *function = calls_find(e, name, TN_FOR_CONSOLE | TN_BETWEEN_TICKS, error);
    if (!function) return NULL;

    tn_value words = tn_array();
    at += strlen(name);
    for (const tn_field *field = function->arguments.fields; *(at += strspn(at, SPACES)); field++) {
        tn_value word;
        if (!is_field(field)) fail_usage(function, error);
        at = is_field(field) ? read_word(at, field, &word, arena, error) : NULL;
        if (!at) return NULL;
        tn_push(arena, &words, word);
    }
    const bool recorded = function->flags & TN_RECORDED;
    const tn_value *results = calls_invoke(e, function, &words, console_context(e), arena, error);
    if (results && recorded) events_emit(e, &requested_event, &(tn_text_event){(char *)line}, 1);
    return results;
}

tn_value calls_obey(engine *e, const char *line, tn_arena *arena) {
    tn_error error;
    const tn_value *results = run_line(e, line, arena, &error);
    events_deliver(e);
    tn_value reply = tn_object();
    tn_put(arena, &reply, "ok", tn_bool(results));
    for (uint32_t i = 0; results && i < results->count; i++) tn_push(arena, &reply, results->items[i]);
    if (!results)
        tn_put(arena, &reply, "error",
               tn_string(tn_arena_format(arena, "%s%s", place_prefix(error.place, arena), error.message)));
    return reply;
}

bool calls_flag(engine *e, const char *name, const char *argument, tn_error *error) {
    const tn_function *function = calls_find(e, name, TN_FLAG_AT_START | TN_FLAG_AT_END, error);
    if (!function) return false;
    tn_arena arena = {0};
    tn_value word = tn_string(argument);
    const tn_field *field = function->arguments.fields;
    const tn_value words = {.type = TN_VALUE_ARRAY, .count = argument != NULL, .items = &word};
    const bool called =
        (!argument || takes_text(field) || read_word(argument, field, &word, &arena, error)) &&
        calls_invoke(e, function, &words, console_context(e), &arena, error);
    events_deliver(e);
    tn_arena_free(&arena);
    return called;
}

void requests_add(engine *e, module *asker, const char *line, tn_reply *reply) {
    if (e->in_tick && e->game.modes & TN_MODE_REPLAYING) return;
    TN_APPEND(&e->requests, (request){tn_duplicate(line), asker, reply});
}

void requests_serve(engine *e) {
    request_queue *queue = &e->requests;
    while (queue->count > 0 && !e->quit) {
        const request r = queue->items[0];
        memmove(queue->items, queue->items + 1, --queue->count * sizeof r);
        tn_arena arena = {0};
        const tn_value reply = calls_obey(e, r.line, &arena);
        const tn_value *error = tn_member(&reply, "error");
        if (r.reply && r.asker->state == MODULE_STARTED) r.reply(r.asker->self, &reply);
        else if (error) engine_log(e, TN_NOTICE, "%s", error->string);
        events_deliver(e);
        tn_arena_free(&arena);
        free(r.line);
    }
}

void requests_free(request_queue *queue) {
    for (uint32_t i = 0; i < queue->count; i++) free(queue->items[i].line);
    free(queue->items);
}
