#include "mods.h"

#include <zip.h>

#include "support/suite.h"

static const char stats[] =
    "{'fields': {'title': {'type': 'string'}, 'health': {'type': 'int', 'min': 1, 'default': 1},"
    " 'armour': {'type': 'float'}, 'drops': {'type': 'ref', 'kind': 'definition'}}}";

// About 400 bytes. Each ten are a family, whose first the others extend.
static const char *prop(uint32_t number, uint32_t rgb, dice *d, tn_arena *arena) {
    const uint32_t parent = number - number % 10;
    return tn_arena_format(arena,
                           "{\n"
                           "  \"extends\": \"%s\",\n"
                           "  \"shape\": { \"size\": [%u, 8], \"color\": \"#%06x\", \"layer\": %d },\n"
                           "  \"collider\": { \"shape\": \"circle\", \"radius\": %.2f, \"sensor\": true },\n"
                           "  \"motion\": { \"drag\": %.3f, \"mass\": %.1f },\n"
                           "  \"tags\": { \"names\": [\"family-%u\", \"prop\"] },\n"
                           "  \"stats\": { \"title\": \"Prop number %u\", \"health\": %u, \"armour\": %.2f,"
                           " \"drops\": \"props/p%u\" }\n"
                           "}\n",
                           number == parent ? "demo:props/base" : tn_arena_format(arena, "props/p%u", parent),
                           8 + roll(d, 8), rgb, number == 0, roll_between(d, 2, 6), roll_between(d, 0, 2),
                           roll_between(d, 1, 9), parent, number, 1 + roll(d, 500), roll_between(d, 0, 1),
                           roll(d, DEFINITIONS_EACH));
}

static void add_file(zip_t *zip, const char *path, const char *text) {
    ck_assert_int_ge(zip_file_add(zip, path, zip_source_buffer(zip, text, strlen(text), 0), 0), 0);
}

static void write_zip(game *g, uint32_t mod, uint32_t first_rgb, uint64_t seed) {
    tn_arena arena = {0};
    dice d = {seed + mod};
    zip_t *zip = zip_open(game_path(g, "scratch.zip"), ZIP_CREATE | ZIP_TRUNCATE, NULL);
    add_file(zip, "mod.json", tn_arena_format(&arena, "{\"id\": \"m%u\", \"version\": \"1.0.0\"}", mod));
    for (uint32_t i = 0; i < DEFINITIONS_EACH; i++) {
        const uint32_t rgb = i ? roll(&d, 1 << 24) : first_rgb;
        add_file(zip, tn_arena_format(&arena, "props/p%u.json", i), prop(i, rgb, &d, &arena));
    }
    ck_assert_int_eq(zip_close(zip), 0);
    const char *path = game_path(g, tn_arena_format(&arena, "mods/m%u.zip", mod));
    ck_assert_int_eq(rename(game_path(g, "scratch.zip"), path), 0);
    tn_arena_free(&arena);
}

void recolor_watched(game *g, uint32_t rgb, uint64_t seed) { write_zip(g, 0, rgb, seed); }

static void write_scene(game *g, uint32_t mod_count, uint64_t seed) {
    dice d = {seed};
    FILE *scene = fopen(game_path(g, "game/scenes/main.json"), "w");
    fputs("{\"entities\": {\"watched\": {\"extends\": \"m0:props/p0\"}", scene);
    for (uint32_t i = 1; i < LIVE_ENTITIES; i++) {
        const uint32_t mod = roll(&d, mod_count);
        const uint32_t number = roll(&d, DEFINITIONS_EACH);
        fprintf(scene,
                ",\n\"e%u\": {\"extends\": \"m%u:props/p%u\", \"transform\": {\"position\": [%u, %u]}}", i,
                mod, number, 40 + i % 100 * 24, 40 + i / 100 * 24);
    }
    fputs("}}", scene);
    ck_assert_int_eq(fclose(scene), 0);
}

void write_workload(game *g, uint32_t mod_count, uint64_t seed) {
    game_write(g, "game/components/stats.json", "%s", stats);
    game_write(g, "game/props/base.json", "{'transform': {}}");
    for (uint32_t mod = 0; mod < mod_count; mod++) write_zip(g, mod, 0xffffff, seed);
    write_scene(g, mod_count, seed);
}
