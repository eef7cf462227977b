// A slot's name is any text. Its key is that text escaped as a URL would, so that it is never a path.
#include "front.h"

const char *slot_key(const char *name, tn_arena *arena, tn_error *error) {
    const size_t length = strlen(name);
    if (length < 1 || length > TN_MAX_SLOT_NAME) {
        tn_fail(error, TN_ERROR_LIMIT, "a slot's name has 1 to %d bytes, not %zu", TN_MAX_SLOT_NAME, length);
        return NULL;
    }
    char *key = tn_arena_alloc(arena, 3 * length + 1);
    for (char *end = key; *name; name++) {
        const uint8_t c = (uint8_t)(*name >= 'A' && *name <= 'Z' ? *name | 0x20 : *name);
        const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c >= 0x80 || strchr("-_ ", c);
        end += sprintf(end, plain ? "%c" : "%%%02x", c);
    }
    return key;
}

const char *slot_name(const char *key, tn_arena *arena) {
    char *name = tn_arena_alloc(arena, strlen(key) + 1);
    char *end = name;
    for (const char *at = key; *at; at++) {
        const bool escaped = at[0] == '%' && at[1] && at[2];
        *end++ = (char)(escaped ? strtol((const char[]){at[1], at[2], 0}, NULL, 16) : *at);
        at += escaped ? 2 : 0;
    }
    const char *again = slot_key(name, arena, &(tn_error){0});
    return again && strcmp(again, key) == 0 ? name : NULL;
}
