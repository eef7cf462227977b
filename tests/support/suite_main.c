// Runs a suite, each test in a process of its own, and prints the results as TAP.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/suite.h"

enum { TIMEOUT_SECONDS = 240 };

// Prints a result's line, and returns whether it is a failure.
static int print_result(int number, TestResult *result) {
    const char *message = tr_msg(result);
    const int skipped = strstr(message, "Early exit with return value 77") != NULL;
    const int failed = tr_rtype(result) != CK_PASS && !skipped;
    printf("%s %d%s\n", failed ? "not ok" : "ok", number, skipped ? " # SKIP" : "");
    return failed;
}

// Only Check knows a test's name and seed, and it prints them to standard output alone.
static void print_failures(SRunner *runner) {
    const int output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    srunner_print(runner, CK_NORMAL);
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
}

int main(void) {
    Suite *suite = suite_create("tenon");
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, seeds(TIMEOUT_SECONDS));
    add_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    print_failures(runner);
    const int count = srunner_ntests_run(runner);
    TestResult **results = srunner_results(runner);
    int failures = 0;
    printf("1..%d\n", count);
    for (int i = 0; i < count; i++) failures += print_result(i + 1, results[i]);
    free(results);
    srunner_free(runner);
    return failures > 0 || count == 0;
}
