#include "kit.h"

static const suite *const suites[] = {
    &audio_suite, &dialog_suite, &collision_suite, &render_suite, &save_suite, &input_suite, NULL,
};

bool expect(trial *t, bool holds, const char *format, ...) {
    if (holds || t->failure) return holds;
    char found[512];
    va_list values;
    va_start(values, format);
    vsnprintf(found, sizeof found, format, values);
    va_end(values);
    t->failure = tn_arena_format(t->arena, "%s", found);
    return false;
}

double chance(uint64_t *seed) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*seed >> 11) / (double)(UINT64_C(1) << 53);
}

typedef struct question {
    tn_name service;
} question;

typedef struct verdict {
    int64_t kept;
    tn_value *broken;
} verdict;

static bool run_suite(const tn_host *host, const suite *s, const tn_invocation *call) {
    const tn_slot *backend =
        s->interface ? tn_connect(host, s->interface, s->interface_size, call->error) : NULL;
    if (s->interface && !backend) return false;
    verdict *v = call->results;
    v->broken = TN_ARENA_ARRAY(call->arena, tn_value, 1);
    *v->broken = tn_object();
    for (const rule *r = s->rules; r->says; r++) {
        trial t = {host, backend, .arena = call->arena};
        if (s->surround) s->surround(&t, r);
        else r->attempt(&t);
        if (t.failure) tn_put(call->arena, v->broken, r->says, tn_string(t.failure));
        else v->kept++;
    }
    return true;
}

static bool conform(void *self, const tn_invocation *call) {
    const char *service = tn_text(((const question *)call->arguments)->service);
    for (const suite *const *s = suites; *s; s++) {
        if (strcmp((*s)->service, service) == 0) return run_suite(*(const tn_host **)self, *s, call);
    }
    return tn_fail(call->error, TN_ERROR_MISSING, "there is no suite for a service \"%s\"", service);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    *(const tn_host **)self = host;
    return true;
}

static const tn_field question_fields[] = {{TN_FIELD(question, service, TN_NAME), .flags = TN_REQUIRED}, {0}};

static const tn_field verdict_fields[] = {
    {TN_FIELD(verdict, kept, TN_INT), .doc = "How many rules it keeps."},
    {TN_FIELD(verdict, broken, TN_ANY), .doc = "The others, each with what was found."},
    {0},
};

static const tn_function functions[] = {
    {
        .name = "conform",
        .doc = "Tries a service's backend against its rules. Use a game that is doing nothing else.",
        .flags = TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(question, question_fields)},
        .results = {TN_STRUCT(verdict, verdict_fields)},
        .run = conform,
    },
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "conformance",
    .doc = "The rules that each service's backends must keep.",
    .self_size = sizeof(const tn_host *),
    .functions = functions,
    .create = create,
};
