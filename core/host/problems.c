#include "host/problems.h"

#include <tenon/value.h>

// Repeats come from a file's heirs, and so soon after the first. Looking no further keeps adding cheap.
enum { REPEAT_WINDOW = 256 };

static const char *severity_name(uint64_t severity) { return severity == TN_ERROR ? "error" : "warning"; }

const char *place_prefix(tn_place place, tn_arena *arena) {
    if (!place.file) return "";
    if (!place.line) return tn_arena_format(arena, "%s: ", place.file);
    if (!place.column) return tn_arena_format(arena, "%s:%u: ", place.file, place.line);
    return tn_arena_format(arena, "%s:%u:%u: ", place.file, place.line, place.column);
}

const tn_problem *problems_find(const problem_list *list, const char *line) {
    for (uint32_t i = list->count; i-- > 0 && list->count - i <= REPEAT_WINDOW;) {
        if (strcmp(list->items[i].line, line) == 0) return &list->items[i];
    }
    return NULL;
}

void problems_copy(problem_list *list, const tn_problem *problem) {
    if (problems_find(list, problem->line)) return;
    const char *line = tn_duplicate(problem->line);
    TN_APPEND(list, (tn_problem){problem->place, line + strlen(line) - strlen(problem->message), line,
                                 problem->severity});
}

void problems_add(problem_list *list, tn_severity severity, const tn_error *error) {
    tn_arena arena = {0};
    char *line = tn_arena_format(&arena, "%s%s: %s", place_prefix(error->place, &arena),
                                 severity_name(severity), error->message);
    for (char *at = line; *at; at++) {
        if ((uint8_t)*at < ' ')
            *at = ' '; // A name from a file must not break the line, or steer the terminal.
    }
    problems_copy(list, &(tn_problem){error->place, error->message, line, severity});
    tn_arena_free(&arena);
}

bool problems_have_error(const problem_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].severity == TN_ERROR) return true;
    }
    return false;
}

void problems_remove(problem_list *list, uint32_t index) {
    free((char *)list->items[index].line);
    list->count--;
    memmove(&list->items[index], &list->items[index + 1], (list->count - index) * sizeof(tn_problem));
}

void problems_clear(problem_list *list) {
    while (list->count) problems_remove(list, list->count - 1);
}

void problems_free(problem_list *list) {
    problems_clear(list);
    free(list->items);
    *list = (problem_list){0};
}

tn_value problems_encode(const problem_list *list, tn_arena *arena) {
    tn_value all = tn_array();
    for (uint32_t i = 0; i < list->count; i++) {
        const tn_problem *p = &list->items[i];
        tn_value one = tn_object();
        tn_put(arena, &one, "severity", tn_string(severity_name(p->severity)));
        tn_put(arena, &one, "file", tn_string(p->place.file ? p->place.file : ""));
        tn_put(arena, &one, "line", tn_int(p->place.line));
        tn_put(arena, &one, "column", tn_int(p->place.column));
        tn_put(arena, &one, "message", tn_string(p->message));
        tn_push(arena, &all, one);
    }
    return all;
}
