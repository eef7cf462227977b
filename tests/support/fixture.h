// For suites in which every test has one game, `g`, and short ways to write its usual files.
#pragma once

#include "support/command.h"
#include "support/suite.h"

extern game *g;

// Gives each test a fresh `g`, and frees it afterwards.
void use_fixture(TCase *tests);

// Writes the start scene. `entities` is what goes between the braces.
void write_entities(const char *entities);

// Writes mods/ID/mod.json at version 1.0.0. `more` is further members, or "".
void write_mod(const char *id, const char *more);

// Whether the console can find an entity.
bool exists(const char *entity);

const char *hash_now(void);

#define assert_field(field, json) ck_assert_str_eq(game_get(g, field), json)
#define assert_no_problems() ck_assert_str_eq(game_problems(g), "")
