// What the benchmarks share: options, timing side by side, and the rows of the table.
//
// Each benchmark is one program that defines run_benchmark. It reaches Tenon through support/game.h, so
// through the loaded modules and the world, and fails if the two sides' answers differ.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct bench_options {
    uint64_t seed;    // --seed N
    uint32_t size;    // --size N. Zero: the benchmark's usual sizes.
    uint32_t repeats; // --repeats N
} bench_options;

void run_benchmark(const bench_options *options);

typedef struct contender {
    const char *name;
    void (*prepare)(void *context); // Before each run, and not timed. Optional.
    void (*run)(void *context);
    void *context;
    double best_ms; // Set by race.
} contender;

// Runs the contenders in turn, `repeats` times over, and keeps each one's best time.
void race(contender *contenders, uint32_t count, uint32_t repeats);

// Prints a row for Tenon, the first contender, against the fastest of the others. `target` is the ratio
// of the peer's time to Tenon's that counts as met, or zero for a row that is only for information.
void print_row(const char *name, const contender *contenders, uint32_t count, double target);

double now_ms(void);
