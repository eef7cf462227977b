// The log, and the problems that stand while the game runs.
#include "host/engine.h"

// A script can fail on every entity in every tick, each time in new words.
enum { MAX_REPORTS = 200 };

void engine_log(engine *e, tn_severity severity, const char *format, ...) {
    static const char *const prefixes[] = {[TN_WARNING] = "warning: ", [TN_ERROR] = "error: "};
    if (e->checking && severity == TN_INFO) return;
    char line[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    fprintf(stderr, "tenon: %s%s\n", tn_text(prefixes[severity]), line);
    if (severity == TN_NOTICE && !e->ending) events_emit(e, &notice_event, &(tn_text_event){line}, 1);
}

void engine_log_error(engine *e, const tn_error *error) {
    engine_log(e, TN_ERROR, "%s%s", place_prefix(error->place, &e->spare), error->message);
}

static uint32_t first_report(const engine *e) { return e->problems.count - e->reporters.count; }

void engine_report(engine *e, const module *reporter, tn_severity severity, const tn_error *error) {
    const uint32_t before = e->problems.count;
    if (e->reporters.count < MAX_REPORTS) problems_add(&e->problems, severity, error);
    if (e->problems.count == before) return;
    TN_APPEND(&e->reporters, reporter);
    if (!e->checking) fprintf(stderr, "%s\n", e->problems.items[before].line);
}

void engine_withdraw(engine *e, const module *reporter, tn_name about) {
    for (uint32_t i = e->reporters.count; i-- > 0;) {
        const uint32_t index = first_report(e) + i;
        if (e->reporters.items[i] != reporter || (about && e->problems.items[index].place.file != about))
            continue;
        problems_remove(&e->problems, index);
        e->reporters.count--;
        memmove(&e->reporters.items[i], &e->reporters.items[i + 1],
                (e->reporters.count - i) * sizeof reporter);
    }
}

void engine_set_content_problems(engine *e, problem_list *problems) {
    for (uint32_t i = 0; !e->checking && i < problems->count; i++) {
        if (!problems_find(&e->problems, problems->items[i].line))
            fprintf(stderr, "%s\n", problems->items[i].line);
    }
    const uint32_t first = first_report(e);
    for (uint32_t i = first; i < e->problems.count; i++) TN_APPEND(problems, e->problems.items[i]);
    e->problems.count = first;
    problems_free(&e->problems);
    e->problems = *problems;
}
