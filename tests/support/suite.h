// Each test program is one file of Check tests that defines add_tests. The rest is here.
#pragma once

#include <check.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

void add_tests(TCase *tests);

// Ends the running test, and counts it as skipped.
_Noreturn void skip_test(const char *reason);

// A path under the checkout, or under the public test files, skipping the test where those are absent.
const char *source_path(const char *path);
const char *corpus_path(const char *path);

// Whether a process has loaded a library with this in its path.
bool has_mapped(pid_t process, const char *library);

// Bytes, as AddressSanitizer counts them.
size_t heap_in_use(void);

// For property tests. Seed it with Check's loop index, `_i`, so that a failure names its seed.
typedef struct dice {
    uint64_t state;
} dice;

// How many seeds to try, given how many suit CI: `./dev soak` multiplies it.
int seeds(int usual);

uint32_t roll(dice *d, uint32_t sides); // From 0 to sides - 1.
double roll_between(dice *d, double low, double high);

#define assert_contains(text, part)                                                     \
    do {                                                                                \
        const char *whole_ = (text);                                                    \
        ck_assert_msg(strstr(whole_, part), "\"%s\" is not in: %.1500s", part, whole_); \
    } while (0)
