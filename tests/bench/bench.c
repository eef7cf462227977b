#include "bench/bench.h"

#include <check.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

void race(contender *contenders, uint32_t count, uint32_t repeats) {
    for (uint32_t i = 0; i < count; i++) contenders[i].best_ms = INFINITY;
    for (uint32_t round = 0; round < repeats; round++) {
        for (contender *c = contenders; c < contenders + count; c++) {
            if (c->prepare) c->prepare(c->context);
            const double start = now_ms();
            c->run(c->context);
            c->best_ms = fmin(c->best_ms, now_ms() - start);
        }
    }
}

void print_row(const char *name, const contender *contenders, uint32_t count, double target) {
    printf("%-52s %9.3f ms", name, contenders[0].best_ms);
    const contender *peer = NULL;
    for (uint32_t i = 1; i < count; i++) {
        if (!peer || contenders[i].best_ms < peer->best_ms) peer = &contenders[i];
    }
    if (peer) {
        const double ratio = peer->best_ms / contenders[0].best_ms;
        printf("  %-22s %9.3f ms %7.2fx", peer->name, peer->best_ms, ratio);
        if (target > 0) printf("  target %5.2fx  %s", target, ratio >= target ? "MET" : "MISSED");
    }
    putchar('\n');
    fflush(stdout);
}

static bench_options options = {.seed = 1, .repeats = 9};

START_TEST(benchmark) { run_benchmark(&options); }

// As a test, so that it can use all that tests do.
static bool run_under_check(void) {
    Suite *suite = suite_create("tenon");
    TCase *only = tcase_create("bench");
    tcase_set_timeout(only, 0);
    tcase_add_test(only, benchmark);
    suite_add_tcase(suite, only);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    const bool passed = srunner_ntests_failed(runner) == 0;
    if (!passed) srunner_print(runner, CK_NORMAL);
    srunner_free(runner);
    return passed;
}

int main(int argc, char **argv) {
    static const struct option flags[] = {
        {"seed", required_argument, NULL, 's'},
        {"size", required_argument, NULL, 'n'},
        {"repeats", required_argument, NULL, 'r'},
        {0},
    };
    for (int flag; (flag = getopt_long(argc, argv, "", flags, NULL)) != -1;) {
        if (flag == '?') return 2;
        const uint64_t number = strtoull(optarg, NULL, 10);
        if (flag == 's') options.seed = number;
        if (flag == 'n') options.size = (uint32_t)number;
        if (flag == 'r') options.repeats = (uint32_t)number;
    }
    return run_under_check() ? EXIT_SUCCESS : EXIT_FAILURE;
}
