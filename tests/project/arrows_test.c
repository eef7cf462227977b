// What may depend on what. Each rule is tried on the checkout, and on a small tree that breaks it.
#include "support/fixture.h"

#define ARROWS "\"$SOURCE\"/tests/project/arrows.sh"
#define LIBRARY "cc -shared -fPIC -Wl,--no-as-needed -o build/modules/"

static const char *const rules[] = {"includes", "names", "libraries", "links", "exports"};

START_TEST(the_checkout_keeps_the_rule) {
    ck_assert_str_eq(must_run(g, ARROWS " %s \"$SOURCE\" \"$BUILD\"", rules[_i]), "");
}

static void write_sound_tree(void) {
    game_write(g, "sdk/include/tenon/base.h", "#include <stdint.h>\n");
    game_write(g, "core/host/engine.h", "#include <tenon/base.h>\n#include <zip.h>\n");
    game_write(g, "core/main.c", "#include \"host/engine.h\"\n");
    game_write(g, "modules/audio/front/front.h", "const tn_module tn_module_entry;\n");
    game_write(g, "modules/audio/null/null.c", "const tn_module tn_module_entry;\n");
    game_write(g, "modules/audio/front/voices/voices.c", "#include \"../front.h\"\n");
    game_write(g, "build/modules/index.json", "[{'backend':'glfw','components':['screen','transform']}]");
    game_write(g, "entry.c", "int tn_module_entry = 1;\n");
}

static const struct {
    const char *rule, *breach, *report;
} breaches[] = {
    {"includes", "echo '#include \"../modules/audio/front/front.h\"' >>core/main.c",
     "core/main.c includes modules/audio/front/front.h\n"},
    {"includes", "echo '# include <host/engine.h>' >>modules/audio/null/null.c",
     "modules/audio/null/null.c includes core/host/engine.h\n"},
    {"includes", "echo '#include \"../front/front.h\"' >>modules/audio/null/null.c",
     "modules/audio/null/null.c includes modules/audio/front/front.h\n"},
    {"includes", "touch modules/audio/both.h && echo '#include \"../both.h\"' >>modules/audio/null/null.c",
     "modules/audio/null/null.c includes modules/audio/both.h\n"},
    {"includes", "echo '#include \"host/engine.h\"' >>sdk/include/tenon/base.h",
     "sdk/include/tenon/base.h includes core/host/engine.h\n"},
    {"includes", "echo '#include <lua.h>' >>sdk/include/tenon/base.h",
     "sdk/include/tenon/base.h includes lua.h\n"},
    {"names", "echo 'find(\"transform\");' >>core/main.c", "core/main.c:2:\"transform\"\n"},
    {"names", "echo 'use(\"glfw\");' >>core/main.c", "core/main.c:2:\"glfw\"\n"},
    {"names", "echo '#include <tenon/transform.h>' >>core/main.c", "core/main.c:2:tenon/transform.h\n"},
    {"libraries", LIBRARY "../tenon entry.c -lz", "tenon needs libz.so.1\n"},
    {"links", LIBRARY "a.so entry.c && " LIBRARY "b.so entry.c build/modules/a.so", "b.so links a.so\n"},
    {"exports", "echo 'int helper = 1;' >>entry.c && " LIBRARY "a.so entry.c",
     "a.so exports helper tn_module_entry\n"},
};

START_TEST(a_breach_is_reported_and_nothing_else) {
    write_sound_tree();
    must_run(g, "%s", breaches[_i].breach);
    ck_assert_str_eq(must_run(g, ARROWS " %s . build", breaches[_i].rule), breaches[_i].report);
}

void add_tests(TCase *tests) {
    use_fixture(tests);
    tcase_add_loop_test(tests, the_checkout_keeps_the_rule, 0, TN_COUNT(rules));
    tcase_add_loop_test(tests, a_breach_is_reported_and_nothing_else, 0, TN_COUNT(breaches));
}
