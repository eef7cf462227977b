// The `tenon` command.
#include "data/json.h"
#include "host/engine.h"
#include "platform/files.h"
#include "platform/process.h"

enum { EXIT_WRONG_CALL = 2 };

static const char usage[] =
    "Usage: tenon run GAME [FLAGS]      plays a game: a folder or a zip\n"
    "       tenon check GAME [FLAGS]    lists every problem in it and its mods\n"
    "       tenon index DIR             notes what DIR's modules offer, to start faster\n"
    "       tenon --version\n";

static int run(engine *e) {
    tn_error error;
    catch_interrupts();
    if (!engine_load(e)) return EXIT_FAILURE;
    if (!engine_begin(e, &error)) {
        engine_log_error(e, &error);
        return EXIT_FAILURE;
    }
    engine_run(e);
    return engine_finish(e) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int check(engine *e) {
    engine_check(e);
    if (e->options.json) {
        tn_value report = tn_object();
        tn_put(&e->spare, &report, "problems", problems_encode(&e->problems, &e->spare));
        puts(json_format(&report, (json_style){0}, &e->spare));
    }
    for (uint32_t i = 0; !e->options.json && i < e->problems.count; i++) puts(e->problems.items[i].line);
    return problems_have_error(&e->problems) ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int print_help(const engine *e) {
    printf("%s\nFlags:\n", usage);
    options_print_flags(e, stdout);
    return EXIT_SUCCESS;
}

static int write_index(engine *e, const char *folder) {
    tn_error error;
    if (modules_write_index(e, folder, &error)) return EXIT_SUCCESS;
    engine_log_error(e, &error);
    return EXIT_FAILURE;
}

static int obey(engine *e, int argc, char *const *argv) {
    const char *command = argc > 1 ? argv[1] : "";
    const bool is_help = strcmp(command, "--help") == 0 || strcmp(command, "help") == 0;
    if (strcmp(command, "--version") == 0) return puts("tenon " TENON_VERSION) < 0;
    if (strcmp(command, "index") == 0 && argc == 3) return write_index(e, argv[2]);
    if (strcmp(command, "run") != 0 && strcmp(command, "check") != 0 && !is_help) {
        fputs(usage, stderr);
        return EXIT_WRONG_CALL;
    }
    tn_error error;
    e->options.help = is_help;
    if (!options_read(e, argc - 1, argv + 1, &error)) {
        engine_log_error(e, &error);
        return EXIT_WRONG_CALL;
    }
    if (e->options.help) return print_help(e);
    return strcmp(command, "run") == 0 ? run(e) : check(e);
}

int main(int argc, char **argv) {
    tn_arena arena = {0};
    engine *e = engine_create(program_folder(&arena));
    tn_arena_free(&arena);
    const int status = obey(e, argc, argv);
    engine_destroy(e);
    return status;
}
