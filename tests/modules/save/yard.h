// A plain game in `g`, whose states are told apart by one number: its mark.
#pragma once

#include "support/fixture.h"

static const char *const stores[] = {"json", "sqlite"};

// With that many crates, and its saves in saves/.
void yard_start(const char *store, uint32_t crates);

void set_mark(int64_t mark);
int64_t mark_now(void);

void save_mark(const char *slot, int64_t mark);
int64_t load_mark(const char *slot);

// What saves/ holds, hidden files too, as "a.json b.json".
const char *saved_files(void);
