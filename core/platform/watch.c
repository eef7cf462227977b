#include "platform/watch.h"

#include <errno.h>
#include <sys/inotify.h>
#include <tenon/memory.h>
#include <unistd.h>

typedef struct watch {
    int descriptor;
    tn_name tag;
} watch;

struct watcher {
    int descriptor;
    TN_ARRAY(watch) watches;
    TN_ARRAY(tn_name) changed;
    bool overflowed; // Events were lost, so anything may have changed.
};

watcher *watcher_create(tn_error *error) {
    const int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (descriptor < 0) {
        tn_fail(error, TN_ERROR_SYSTEM, "cannot watch for changes: %s", strerror(errno));
        return NULL;
    }
    watcher *w = tn_alloc(sizeof *w);
    w->descriptor = descriptor;
    return w;
}

void watcher_destroy(watcher *w) {
    if (!w) return;
    close(w->descriptor);
    free(w->watches.items);
    free(w->changed.items);
    free(w);
}

bool watcher_add(watcher *w, const char *folder, tn_name tag, tn_error *error) {
    if (!w) return true;
    const uint32_t events =
        IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE_SELF;
    const int descriptor = inotify_add_watch(w->descriptor, folder, events);
    if (descriptor < 0) {
        const char *cause = errno == ENOSPC ? "raise fs.inotify.max_user_watches" : strerror(errno);
        return tn_fail(error, TN_ERROR_SYSTEM, "cannot watch %s for changes: %s", folder, cause);
    }
    for (uint32_t i = 0; i < w->watches.count; i++) {
        if (w->watches.items[i].descriptor == descriptor && w->watches.items[i].tag == tag) return true;
    }
    TN_APPEND(&w->watches, (watch){descriptor, tag});
    return true;
}

static void take_event(watcher *w, const struct inotify_event *event) {
    if (event->mask & IN_Q_OVERFLOW) w->overflowed = true;
    for (uint32_t i = w->watches.count; i-- > 0;) {
        const watch found = w->watches.items[i];
        if (found.descriptor != event->wd) continue;
        if (!watcher_saw(w, found.tag)) TN_APPEND(&w->changed, found.tag);
        if (event->mask & IN_IGNORED) w->watches.items[i] = w->watches.items[--w->watches.count];
    }
}

bool watcher_poll(watcher *w) {
    _Alignas(struct inotify_event) char buffer[4096];
    bool any = false;
    for (ssize_t length; w && (length = read(w->descriptor, buffer, sizeof buffer)) > 0; any = true) {
        for (const char *at = buffer; at < buffer + length;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            take_event(w, event);
            at += sizeof *event + event->len;
        }
    }
    return any;
}

bool watcher_saw(const watcher *w, tn_name tag) {
    for (uint32_t i = 0; w && i < w->changed.count; i++) {
        if (w->changed.items[i] == tag) return true;
    }
    return w && w->overflowed;
}

void watcher_forget(watcher *w) {
    if (!w) return;
    w->changed.count = 0;
    w->overflowed = false;
}
