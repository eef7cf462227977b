#include "support/display.h"

#include <check.h>
#include <sanitizer/lsan_interface.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static bool has_had_display;

// Closing a window unloads Mesa's driver, which leaks.
int __lsan_is_turned_off(void) { return has_had_display; }

static pid_t launch(const char *program, const char *words) {
    const pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child) return child;

    char *arguments[64] = {strdup(program)};
    char *rest = strdup(words);
    for (size_t i = 1; rest && i < 63; i++) arguments[i] = strsep(&rest, " ");
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execvp(program, arguments);
    perror(program);
    _exit(127);
}

pid_t start_display(void) {
    has_had_display = true;
    int ready[2];
    ck_assert_int_eq(pipe(ready), 0);
    char words[128];
    snprintf(words, sizeof words, "-displayfd %d -noreset -nolisten tcp -screen 0 1280x720x24", ready[1]);
    const pid_t server = launch("Xvfb", words);
    close(ready[1]);

    FILE *answer = fdopen(ready[0], "r");
    char name[16] = ":";
    ck_assert_msg(fgets(name + 1, sizeof name - 1, answer), "Xvfb did not start");
    fclose(answer);
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, 1);
    return server;
}

pid_t start_manager(const char *settings) {
    char words[512];
    snprintf(words, sizeof words, "-f %s", settings);
    return launch("jwm", words);
}

void stop_display(pid_t server) {
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
}

void xdotool(const char *words) {
    int status = -1;
    waitpid(launch("xdotool", words), &status, 0);
    ck_assert_msg(status == 0, "xdotool %s failed", words);
}
