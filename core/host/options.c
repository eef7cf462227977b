#include "host/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>

#include "host/engine.h"
#include "platform/files.h"

// What getopt_long returns: 1 is a word that is no flag, and modules' flags count up from the last.
enum {
    WORD = 1,
    MODS = 256,
    MODULES,
    USE,
    SCENE,
    SEED,
    HEADLESS,
    TICKS,
    THREADS,
    JSON,
    HELP,
    FIRST_MODULE_FLAG
};

typedef struct core_flag {
    const char *name, *argument, *doc;
} core_flag;

static const core_flag core_flags[] = {
    {"mods", "DIR", "Where mods are; may repeat. By default ./mods, and the player's own folder."},
    {"modules", "DIR", "Searched before the installed modules; may repeat."},
    {"use", "SERVICE=BACKEND", "Picks a backend; may repeat."},
    {"scene", "ID", "Starts in this scene."},
    {"seed", "N", "Seeds the game's random numbers."},
    {"headless", NULL, "No window and no sound device."},
    {"ticks", "N", "Runs N ticks as fast as they go, then quits."},
    {"threads", "N", "Uses this many threads. By default, one for each processor."},
    {"json", NULL, "For check: prints the problems as JSON."},
    {"help", NULL, "Prints this."},
};

typedef struct flag_table {
    TN_ARRAY(struct option) getopt;
    TN_ARRAY(const listed_function *) functions;
} flag_table;

static void add_flag(flag_table *table, const char *name, bool has_argument) {
    const int code = MODS + (int)table->getopt.count;
    TN_APPEND(&table->getopt,
              (struct option){name, has_argument ? required_argument : no_argument, NULL, code});
}

static flag_table list_flags(const engine *e) {
    flag_table table = {0};
    for (uint32_t i = 0; i < TN_COUNT(core_flags); i++)
        add_flag(&table, core_flags[i].name, core_flags[i].argument);
    for (uint32_t i = 0; i < e->modules.all.count; i++) {
        const listing *l = &e->modules.all.items[i]->listing;
        for (uint32_t j = 0; j < l->functions.count; j++) {
            const listed_function *f = &l->functions.items[j];
            if (!f->name || !(f->flags & (TN_FLAG_AT_START | TN_FLAG_AT_END))) continue;
            add_flag(&table, f->name, f->argument);
            TN_APPEND(&table.functions, f);
        }
    }
    TN_APPEND(&table.getopt, (struct option){0});
    return table;
}

static void free_flags(flag_table *table) {
    free(table->getopt.items);
    free(table->functions.items);
}

static void print_flag(FILE *out, const char *name, const char *argument, const char *doc) {
    char usage[80];
    const int length = snprintf(usage, sizeof usage, "--%s %s", name, tn_text(argument));
    for (int i = (int)strlen(name) + 2; i < length && i < (int)sizeof usage; i++)
        usage[i] = (char)toupper(usage[i]);
    fprintf(out, "  %-22s %s\n", usage, tn_text(doc));
}

void options_print_flags(const engine *e, FILE *out) {
    flag_table table = list_flags(e);
    for (uint32_t i = 0; i < table.functions.count; i++) {
        print_flag(out, table.functions.items[i]->name, table.functions.items[i]->argument,
                   table.functions.items[i]->doc);
    }
    for (uint32_t i = 0; i < TN_COUNT(core_flags); i++)
        print_flag(out, core_flags[i].name, core_flags[i].argument, core_flags[i].doc);
    free_flags(&table);
}

static bool read_number(int code, uint64_t low, uint64_t high, uint64_t *number, tn_error *error) {
    char *end;
    errno = 0;
    *number = strtoull(optarg, &end, 10);
    if (isdigit((unsigned char)optarg[0]) && !*end && errno == 0 && *number >= low && *number <= high)
        return true;
    return tn_fail(error, TN_ERROR_DATA, "--%s takes a whole number from %llu to %llu, not \"%s\"",
                   core_flags[code - MODS].name, (unsigned long long)low, (unsigned long long)high, optarg);
}

static bool read_use(engine *e, tn_error *error) {
    const char *equals = strchr(optarg, '=');
    if (!equals)
        return tn_fail(error, TN_ERROR_DATA, "--use takes SERVICE=BACKEND, such as render=soft, not \"%s\"",
                       optarg);
    return services_choose(e, tn_arena_text(&e->spare, optarg, (size_t)(equals - optarg)), equals + 1, error);
}

static bool read_flag(engine *e, const flag_table *table, int code, const char *written, tn_error *error) {
    options *o = &e->options;
    switch (code) {
    case WORD:
        if (o->game)
            return tn_fail(error, TN_ERROR_DATA, "name one game, not both \"%s\" and \"%s\"", o->game,
                           optarg);
        o->game = optarg;
        break;
    case MODS:
        if (file_examine(optarg).kind != FILE_FOLDER)
            engine_log(e, TN_WARNING, "there is no folder %s for mods yet", optarg);
        TN_APPEND(&o->mod_folders, optarg);
        break;
    case MODULES: break;
    case USE: return read_use(e, error);
    case SCENE: o->scene = optarg; break;
    case SEED: return read_number(code, 0, UINT64_MAX, &o->seed, error);
    case HEADLESS: e->game.headless = true; break;
    case TICKS: o->has_ticks = true; return read_number(code, 0, INT64_MAX, &o->ticks, error);
    case THREADS: return read_number(code, 1, MAX_THREADS, &o->threads, error);
    case JSON: o->json = true; break;
    case HELP: o->help = true; break;
    case ':': return tn_fail(error, TN_ERROR_DATA, "%s needs a value", written);
    case '?': return tn_fail(error, TN_ERROR_DATA, "there is no flag %s; see --help", written);
    default: {
        const listed_function *f = table->functions.items[code - FIRST_MODULE_FLAG];
        if (f->flags & TN_FLAG_AT_START) TN_APPEND(&o->calls, (flag_call){f->name, optarg, false});
        if (f->flags & TN_FLAG_AT_END) TN_APPEND(&o->calls, (flag_call){f->name, optarg, true});
    }
    }
    return true;
}

static int next_flag(const flag_table *table, int argc, char *const *argv) {
    return getopt_long(argc, argv, "-:", table->getopt.items, NULL);
}

bool options_read(engine *e, int argc, char *const *argv, tn_error *error) {
    flag_table table = list_flags(e);
    optind = 0;
    for (int code; (code = next_flag(&table, argc, argv)) != -1;) {
        if (code == MODULES) modules_discover(e, optarg);
    }
    modules_discover(e, tn_arena_format(&e->spare, "%s/modules", e->home));
    free_flags(&table);

    table = list_flags(e);
    bool read = true;
    optind = 0;
    for (int code; read && (code = next_flag(&table, argc, argv)) != -1;)
        read = read_flag(e, &table, code, argv[optind - 1], error);
    free_flags(&table);
    if (!e->options.game && optind < argc) e->options.game = argv[optind]; // After "--".
    return read && (e->options.game || e->options.help ||
                    tn_fail(error, TN_ERROR_DATA, "name a game: a folder or a zip"));
}

void options_free(options *o) {
    free(o->mod_folders.items);
    free(o->calls.items);
}
