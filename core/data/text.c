#include "data/text.h"

void text_append(text_buffer *buffer, const char *text, size_t length) {
    TN_RESERVE(buffer, buffer->count + (uint32_t)length + 1);
    memcpy(buffer->items + buffer->count, text, length);
    buffer->count += (uint32_t)length;
    buffer->items[buffer->count] = 0;
}

void text_list(char *list, size_t size, const char *item) {
    const size_t used = strlen(list);
    snprintf(list + used, size - used, "%s%s", used ? ", " : "", item);
}

uint32_t utf8_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) return 1;
    const uint32_t length = (uint32_t)__builtin_clz(~((uint32_t)bytes[0] << 24));
    if (length < 2 || length > 4) return 0;
    uint32_t code = bytes[0] & (0x7fu >> length);
    for (uint32_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    return code >= smallest[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

bool utf8_valid(const char *text) {
    for (uint32_t length; *text; text += length) {
        length = utf8_length(text);
        if (length == 0) return false;
    }
    return true;
}

bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

bool ends_with(const char *text, const char *suffix) {
    const size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

char *fold_path(char *text) {
    for (char *at = text; *at; at++) {
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
        if (*at == '\\') *at = '/';
    }
    return text;
}

bool path_escapes(const char *path) {
    return path[0] == '/' || strcmp(path, "..") == 0 || starts_with(path, "../") || strstr(path, "/../") ||
           ends_with(path, "/..");
}
