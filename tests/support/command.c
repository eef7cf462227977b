#include "support/command.h"

#include <check.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static const char wrapper[] = "cd \"$1\" && unset DISPLAY WAYLAND_DISPLAY && export SOURCE=$2 BUILD=$3 "
                              "PATH=$3:$PATH && { eval \"$4\"; } <.input >.out 2>.log";

static outcome run(game *g, const char *input, const char *format, va_list values) {
    char line[4096];
    ck_assert_uint_lt((size_t)vsnprintf(line, sizeof line, format, values), sizeof line);
    game_write_bytes(g, ".input", input, strlen(input));
    const char *words[] = {"bash",        "-c",         wrapper, "bash", game_path(g, ""),
                           SOURCE_FOLDER, BUILD_FOLDER, line,    NULL};
    pid_t child;
    int status;
    ck_assert_int_eq(posix_spawnp(&child, "bash", NULL, NULL, (char *const *)words, environ), 0);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    const outcome ended = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                           game_read(g, ".out"), game_read(g, ".log")};
    // A sanitizer exits with 1, as a refusal does.
    ck_assert_msg(!strstr(ended.log, "Sanitizer") && !strstr(ended.log, "runtime error:"), "%.1500s",
                  ended.log);
    return ended;
}

outcome run_shell(game *g, const char *input, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const outcome ended = run(g, input, format, values);
    va_end(values);
    return ended;
}

const char *must_run(game *g, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const outcome ended = run(g, "", format, values);
    va_end(values);
    ck_assert_msg(ended.status == 0, "`%s` ended with %d: %.700s%.700s", format, ended.status, ended.out,
                  ended.log);
    return ended.out;
}
