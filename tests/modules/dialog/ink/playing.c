#include "playing.h"

void start_story_at(const char *path) {
    must_run(g, "cat '%s' > game/story.ink.json", path);
    game_start(g, "");
}

void write_story(const char *root, const char *knots) {
    game_write(g, "game/story.ink.json", "{'inkVersion': 21, 'root': [%s, %s]}", root, knots);
}

const char *hear(const char *format, ...) {
    static char heard[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(heard, sizeof heard, format, values);
    va_end(values);
    const tn_value *reply = game_do(g, "%s", heard);
    const tn_value *lines = tn_member(reply, "lines");
    const tn_value *choices = tn_member(reply, "choices");

    heard[0] = heard[1] = '\0';
    FILE *out = fmemopen(heard, sizeof heard, "w");
    for (uint32_t i = 0; i < lines->count; i++) fprintf(out, "|%s", lines->items[i].string);
    for (uint32_t i = 0; i < choices->count; i++) fprintf(out, "|* %s", choices->items[i].string);
    fclose(out);
    return heard + 1;
}
