#include "platform/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t signalled;
static int log_while_hushed = -1;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void sleep_until(double seconds) {
    const time_t whole = (time_t)seconds;
    const struct timespec moment = {whole, (long)((seconds - (double)whole) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &moment, NULL);
}

static void note_signal(int number) { signalled = number; }

void catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupted(void) { return signalled != 0; }

void hush(bool on) {
    if (on == (log_while_hushed >= 0)) return;
    const int next = on ? open("/dev/null", O_WRONLY | O_CLOEXEC) : log_while_hushed;
    log_while_hushed = on ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0) : -1;
    if (!on || log_while_hushed >= 0) dup2(next, STDERR_FILENO);
    close(next);
}
