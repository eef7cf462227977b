// Interrupts a call into Lua that has used a quarter of a second of processor time.
//
// A count hook that is always on would slow every script. Instead a thread looks now and then at which
// call is running. Only when one is late does it signal the main thread, whose handler sets the hook:
// Lua allows that from a signal, and not from another thread.
#pragma once

#include <lua.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <tenon/base.h>
#include <time.h>

typedef struct watchdog {
    _Atomic(lua_State *) running;
    _Atomic uint64_t call; // Rises as a call begins and as it ends, so it is odd in between.
    _Atomic uint64_t late_call;
    _Atomic int64_t sampled_ns; // Time put down to calls, and not yet collected.
    atomic_bool overdue;        // Hooks do not fire inside C, so its long loops poll this.
    pthread_t watcher, watched;
    clockid_t clock;
    sem_t quit;
} watchdog;

// Watches the calling thread.
bool watchdog_start(watchdog *dog, tn_error *error);
void watchdog_stop(watchdog *dog);

static inline void watchdog_count(watchdog *dog) {
    const uint64_t call = atomic_load_explicit(&dog->call, memory_order_relaxed);
    atomic_store_explicit(&dog->call, call + 1, memory_order_release);
}

static inline void watchdog_begin(watchdog *dog, lua_State *lua) {
    atomic_store_explicit(&dog->running, lua, memory_order_relaxed);
    watchdog_count(dog);
}

// Returns false if the call was late, and so has been left with a hook that raises errors.
static inline bool watchdog_end(watchdog *dog) {
    watchdog_count(dog);
    atomic_signal_fence(memory_order_seq_cst);
    if (!dog->overdue) return true;
    dog->overdue = false;
    return false;
}

// Mostly zero, and now and then much more than the last call took. Over many calls it adds up to their time.
static inline int64_t watchdog_collect(watchdog *dog) {
    return dog->sampled_ns ? atomic_exchange(&dog->sampled_ns, 0) : 0;
}
