// The thread that times calls into Lua, and the signal with which it interrupts one.
#include "watchdog.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { SECOND_NS = 1000000000, LIMIT_NS = SECOND_NS / 4, LOOK_EVERY_NS = SECOND_NS / 40 };

static void raise_error(lua_State *lua, lua_Debug *event) {
    (void)event;
    lua_pushnil(lua);
    lua_error(lua);
}

static void on_signal(int signal, siginfo_t *info, void *context) {
    (void)signal, (void)context;
    if (info->si_code != SI_QUEUE || info->si_pid != getpid()) return;
    watchdog *dog = info->si_value.sival_ptr;
    if (dog->call != dog->late_call) return;
    dog->overdue = true;
    lua_sethook(dog->running, raise_error, LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT, 1);
}

// SIGURG is ignored by default and by debuggers, and the handler removes itself, so nothing is left to undo.
static void interrupt(watchdog *dog, uint64_t call) {
    const struct sigaction once = {.sa_sigaction = on_signal,
                                   .sa_flags = (int)(SA_SIGINFO | SA_RESTART | SA_RESETHAND)};
    dog->late_call = call;
    sigaction(SIGURG, &once, NULL);
    pthread_sigqueue(dog->watched, SIGURG, (union sigval){.sival_ptr = dog});
}

static int64_t read_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * SECOND_NS + now.tv_nsec;
}

// Returns false when it is time to quit.
static bool doze(watchdog *dog) {
    const int64_t until = read_ns(CLOCK_MONOTONIC) + LOOK_EVERY_NS;
    const struct timespec deadline = {until / SECOND_NS, until % SECOND_NS};
    return sem_clockwait(&dog->quit, CLOCK_MONOTONIC, &deadline) != 0;
}

static void *watch(void *context) {
    watchdog *dog = context;
    uint64_t seen = 0;
    int64_t seen_at = 0;
    int64_t now = read_ns(dog->clock);
    while (doze(dog)) {
        const uint64_t call = dog->call;
        const int64_t before = now;
        now = read_ns(dog->clock);
        if (call % 2 == 0) continue;
        dog->sampled_ns += now - before;
        if (call != seen) {
            seen = call;
            seen_at = now;
        } else if (now - seen_at >= LIMIT_NS) {
            interrupt(dog, call);
        }
    }
    return NULL;
}

bool watchdog_start(watchdog *dog, tn_error *error) {
    dog->watched = pthread_self();
    pthread_getcpuclockid(dog->watched, &dog->clock);
    sem_init(&dog->quit, 0, 0);
    const int failure = pthread_create(&dog->watcher, NULL, watch, dog);
    if (!failure) return true;
    sem_destroy(&dog->quit);
    return tn_fail(error, TN_ERROR_SYSTEM, "cannot start the thread that times scripts: %s",
                   strerror(failure));
}

void watchdog_stop(watchdog *dog) {
    sem_post(&dog->quit);
    pthread_join(dog->watcher, NULL);
    sem_destroy(&dog->quit);
}
