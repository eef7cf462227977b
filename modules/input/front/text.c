#include "text.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// The length of the well-formed character at `at`, or zero.
static size_t character_length(const uint8_t *at) {
    if (*at < 0x80) return 1;
    const size_t length = *at < 0xc2 || *at > 0xf4 ? 0 : 2U + (*at >= 0xe0) + (*at >= 0xf0);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) return 0;
    }
    const bool overlong = (*at == 0xe0 && at[1] < 0xa0) || (*at == 0xf0 && at[1] < 0x90);
    const bool unassigned = (*at == 0xed && at[1] >= 0xa0) || (*at == 0xf4 && at[1] >= 0x90);
    return overlong || unassigned ? 0 : length;
}

char *copy_clean(char *to, size_t room, const char *text) {
    size_t used = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        const size_t length = character_length(at);
        if (used + length >= room) break;
        if (*at >= ' ' && *at != 0x7f) {
            memcpy(to + used, at, length);
            used += length;
        } else if (*at == '\n' || *at == '\t') {
            to[used++] = ' ';
        }
        at += length ? length : 1;
    }
    to[used] = 0;
    return to;
}
