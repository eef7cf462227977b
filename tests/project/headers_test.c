// A module's author may include any one header of the SDK, from C or from C++.
#include "support/fixture.h"

static const char *const compilers[] = {"cc -x c -std=c17 -Wpedantic", "c++ -x c++ -std=c++17"};

START_TEST(each_header_compiles_alone) {
    must_run(g, "for header in \"$SOURCE\"/sdk/include/tenon/*.h; do "
                "echo \"#include <tenon/${header##*/}>\" >\"${header##*/}.c\"; done");
    must_run(g, "%s -Wall -Wextra -Werror -fsyntax-only -I\"$SOURCE\"/sdk/include *.h.c", compilers[_i]);
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, each_header_compiles_alone, 0, TN_COUNT(compilers));
}
