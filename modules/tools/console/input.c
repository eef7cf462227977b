// --console: a line of standard input at a time, and a line of JSON in reply to each.
#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "console.h"

enum { READ_SIZE = 4096, MAX_LINE = 16 << 20 };

bool listen_to_input(void *self, const tn_invocation *call) {
    console *c = self;
    (void)call;
    c->listening = true;
    tn_set_mode(c->host, TN_MODE_STEPPED, true);
    return true;
}

static void print_reply(void *self, const tn_value *reply) {
    tn_arena arena = {0};
    puts(tn_format_json(((const console *)self)->host, reply, TN_JSON_NAMES, &arena));
    fflush(stdout);
    tn_arena_free(&arena);
}

// Returns the length of the first line with its end, or 0 if a whole one has not come yet.
static uint32_t await_line(console *c) {
    for (uint32_t searched = 0;;) {
        TN_RESERVE(&c->input, c->input.count + READ_SIZE + 1);
        const char *end = memchr(c->input.items + searched, '\n', c->input.count - searched);
        if (end) return (uint32_t)(end + 1 - c->input.items);
        if (c->at_end) return c->input.count;
        searched = c->input.count;

        // A window must go on drawing, so only a headless run waits.
        if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1,
                 c->host->game->headless ? -1 : 0) <= 0)
            return 0;
        const ssize_t got = read(STDIN_FILENO, c->input.items + c->input.count, READ_SIZE);
        if (got < 0 && errno == EINTR) return 0;
        c->at_end = got <= 0;
        if (got > 0) c->input.count += (uint32_t)got;
        if (c->input.count > MAX_LINE) {
            tn_log(c->host, TN_ERROR, "a console line is longer than the limit of %d MB", MAX_LINE >> 20);
            c->input.count = searched = 0;
            c->at_end = true;
        }
    }
}

void read_input(void *self, tn_scene scene, double dt) {
    console *c = self;
    (void)scene, (void)dt;
    if (!c->listening) return;
    const uint32_t length = await_line(c);
    if (length == 0) {
        if (c->at_end) tn_request(c->host, "quit", NULL);
        return;
    }
    char *line = c->input.items;
    line[line[length - 1] == '\n' ? length - 1 : length] = 0;
    if (strncmp(line, "\xef\xbb\xbf", 3) == 0) line += 3;
    tn_request(c->host, line, print_reply);
    c->input.count -= length;
    memmove(c->input.items, c->input.items + length, c->input.count);
}
