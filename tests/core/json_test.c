// Reading and writing JSON, and merge patches.
#include <math.h>

#include "data/json.h"
#include "data/value.h"
#include "platform/files.h"
#include "support/suite.h"

static tn_arena arena;
static tn_error error;

static void free_arena(void) { tn_arena_free(&arena); }

static const tn_value *parse(const char *text) {
    return json_parse(text, strlen(text), (tn_place){.file = "a.json"}, &arena, &error);
}

static const char *tidy(const char *text) {
    const tn_value *value = parse(text);
    ck_assert_msg(value, "%s: %s", text, error.message);
    return json_format(value, (json_style){0}, &arena);
}

START_TEST(takes_json_as_people_write_it) {
    ck_assert_str_eq(tidy("\xef\xbb\xbf// note\r\n{\"a\": [1, 2,], /* } */ \"b\": \"// kept\",}\r\n"),
                     "{\"a\":[1,2],\"b\":\"// kept\"}");
    ck_assert_str_eq(tidy("[1, /* , */ ] // end"), "[1]");
    ck_assert_str_eq(tidy("\"\\ud83d\\ude00\\u00e9\\t\""), "\"😀é\\u0009\"");
}

START_TEST(keeps_integers_and_floats_apart_and_exact) {
    ck_assert_str_eq(tidy("[1, 1.0, 9007199254740993, -9223372036854775808, 0.1, 1e2, -0.0]"),
                     "[1,1.0,9007199254740993,-9223372036854775808,0.1,100.0,-0.0]");
}

START_TEST(values_know_their_line_and_column) {
    const tn_value *value = parse("\xef\xbb\xbf{\r\n  /* é */ \"é\": [\r\n\t7]}");
    ck_assert_uint_eq(value->place.column, 1);
    ck_assert_uint_eq(value->items[0].place.line, 2);
    ck_assert_uint_eq(value->items[0].place.column, 16);
    ck_assert_uint_eq(value->items[0].items[0].place.line, 3);
    ck_assert_uint_eq(value->items[0].items[0].place.column, 2);
}

static const struct {
    const char *text;
    uint32_t line, column;
    const char *cause;
} faults[] = {
    {"", 1, 1, "nothing here"},
    {"{\n\"a\": 1\n\"b\": 2}", 3, 1, "comma is missing"},
    {"{\"a\" 1}", 1, 6, "colon is missing"},
    {"{a: 1}", 1, 2, "double quotes"},
    {"{\"a\": 'b'}", 1, 7, "double quotes"},
    {"[NaN, 1]", 1, 2, "null, [ or {; not NaN"},
    {"{“a”: 1}", 1, 2, "not the character \"“\", which is not plain ASCII"},
    {"{\"a\":\u00a01}", 1, 6, "not plain ASCII"},
    {"[\x93x\x94]", 1, 2, "not UTF-8"},
    {"{\"a\": }", 1, 7, "no value"},
    {"[1,,2]", 1, 4, "value is missing"},
    {"[,]", 1, 2, "value is missing"},
    {"[1}", 1, 3, "expected ]"},
    {"{\"a\": [\n1,", 1, 7, "never closed"},
    {"[\"a\n]", 1, 2, "no closing"},
    {"[1] /* x", 1, 5, "never closed"},
    {"{} {}", 1, 4, "more after the end"},
    {"[.5]", 1, 2, "not a number"},
    {"[01]", 1, 2, "not a number"},
    {"[1e999]", 1, 2, "too large"},
    {"[\"sprites\\hero\"]", 1, 10, "use / in paths"},
    {"[\"\\u0000\"]", 1, 3, "cannot hold"},
    {"[\"\\ud83d\"]", 1, 2, "escape"},
    {"[\"caf\xe9\"]", 1, 6, "not UTF-8"},
    {"{\"a\": 1,\n \"a\": 2}", 2, 7, "given twice; the first is on line 1"},
};

START_TEST(a_fault_has_a_place_and_a_cause) {
    ck_assert_ptr_null(parse(faults[_i].text));
    assert_contains(error.message, faults[_i].cause);
    ck_assert_str_eq(error.place.file, "a.json");
    ck_assert_uint_eq(error.place.line, faults[_i].line);
    ck_assert_uint_eq(error.place.column, faults[_i].column);
}

START_TEST(utf16_is_named) {
    ck_assert_ptr_null(json_parse("\xff\xfe{\0}\0", 6, (tn_place){0}, &arena, &error));
    assert_contains(error.message, "UTF-16");
}

START_TEST(nesting_has_a_limit) {
    char text[2 * (TN_MAX_NESTING + 1) + 1] = "";
    memset(text, '[', TN_MAX_NESTING + 1);
    memset(text + TN_MAX_NESTING + 1, ']', TN_MAX_NESTING + 1);
    ck_assert_ptr_null(parse(text));
    ck_assert_uint_eq(error.code, TN_ERROR_LIMIT);
    text[sizeof text - 2] = 0;
    ck_assert_ptr_nonnull(parse(text + 1));
}

static uint64_t any_bits(dice *d) { return (uint64_t)roll(d, UINT32_MAX) << 32 | roll(d, UINT32_MAX); }

static const char *any_text(dice *d) {
    static const char *const pieces[] = {"a", "\"", "\\", "\n", "\x01", "é", "😀", "//", "/*", ",]", " "};
    const char *text = "";
    for (uint32_t n = roll(d, 5); n > 0; n--)
        text = tn_arena_format(&arena, "%s%s", text, pieces[roll(d, TN_COUNT(pieces))]);
    return text;
}

static tn_value any_value(dice *d, uint32_t depth) {
    const uint64_t bits = any_bits(d);
    double number;
    memcpy(&number, &bits, sizeof number);
    tn_value items = bits & 1 ? tn_array() : tn_object();
    switch (roll(d, depth < 4 ? 9 : 6)) {
    case 0: return bits & 2 ? tn_null() : tn_bool(bits & 1);
    case 1: return tn_int((int64_t)bits);
    case 2: return tn_float(number);
    case 3: return tn_float(bits & 1 ? NAN : -INFINITY);
    case 4: return tn_string(any_text(d));
    case 5: return tn_entity_value((tn_entity){roll(d, 99), 1 + roll(d, 99)});
    default:
        for (uint32_t n = roll(d, 6); n > 0; n--)
            tn_put(&arena, &items, tn_arena_format(&arena, "%s%u", any_text(d), n), any_value(d, depth + 1));
        return items;
    }
}

START_TEST(any_value_comes_back_exactly) {
    dice d = {(uint64_t)_i};
    for (uint32_t round = 0; round < 200; round++) {
        const tn_value value = any_value(&d, 0);
        const char *text = json_format(&value, (json_style){.indented = round & 1}, &arena);
        const tn_value *read = parse(text);
        ck_assert_msg(read && value_equal(&value, read), "%.1500s", text);
    }
}

START_TEST(damaged_text_is_read_or_refused_with_a_place) {
    dice d = {(uint64_t)_i};
    for (uint32_t round = 0; round < 500; round++) {
        const tn_value value = any_value(&d, 0);
        char *text = json_format(&value, (json_style){.indented = true}, &arena);
        for (uint32_t n = 1 + roll(&d, 3); n > 0 && *text; n--)
            text[roll(&d, (uint32_t)strlen(text))] = "{}[],:\"\\/*-.e0 \n\xff"[roll(&d, 18)];
        ck_assert(parse(text) || (error.place.line > 0 && error.place.column > 0));
    }
}

// Members in any order.
static bool same_document(const tn_value *a, const tn_value *b) {
    if (!tn_is(a, TN_VALUE_OBJECT) || !tn_is(b, TN_VALUE_OBJECT)) return b && value_equal(a, b);
    for (uint32_t i = 0; i < a->count; i++) {
        if (!same_document(&a->items[i], tn_member(b, a->items[i].key))) return false;
    }
    return a->count == b->count;
}

START_TEST(merge_patches_follow_the_rfc) {
    size_t size;
    char *text = (char *)file_read(corpus_path("json-patch/merge_patch_tests.json"), SIZE_MAX, &size, &error);
    const tn_value *cases = parse(text);
    free(text);
    ck_assert_uint_ge(cases->count, 15);
    for (const tn_value *c = cases->items; c < cases->items + cases->count; c++) {
        const tn_value merged = value_merge(tn_member(c, "doc"), tn_member(c, "patch"), &arena);
        ck_assert_msg(same_document(&merged, tn_member(c, "expected")), "%s",
                      tn_member(c, "comment")->string);
    }
}

// Keys from `first` down, each with its own number times `factor`.
static tn_value large_object(uint32_t first, uint32_t count, int64_t factor) {
    tn_value object = tn_object();
    for (uint32_t key = first; key > first - count; key--)
        tn_put(&arena, &object, tn_arena_format(&arena, "k%u", key), tn_int(key * factor));
    return object;
}

START_TEST(large_objects_merge_and_are_checked_for_repeats) {
    const tn_value target = large_object(30000, 20000, 1);
    tn_value patch = large_object(20000, 20000, -1);
    const tn_value merged = value_merge(&target, &patch, &arena);
    ck_assert_uint_eq(merged.count, 30000);
    ck_assert_int_eq(tn_member(&merged, "k20001")->integer, 20001);
    ck_assert_int_eq(tn_member(&merged, "k20000")->integer, -20000);
    ck_assert_int_eq(tn_member(&merged, "k1")->integer, -1);

    tn_put(&arena, &patch, "k19999", tn_null());
    ck_assert_ptr_null(parse(json_format(&patch, (json_style){.indented = true}, &arena)));
    assert_contains(error.message, "\"k19999\" is given twice; the first is on line 3");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, free_arena);
    tcase_add_test(tests, takes_json_as_people_write_it);
    tcase_add_test(tests, keeps_integers_and_floats_apart_and_exact);
    tcase_add_test(tests, values_know_their_line_and_column);
    tcase_add_loop_test(tests, a_fault_has_a_place_and_a_cause, 0, TN_COUNT(faults));
    tcase_add_test(tests, utf16_is_named);
    tcase_add_test(tests, nesting_has_a_limit);
    tcase_add_loop_test(tests, any_value_comes_back_exactly, 0, seeds(4));
    tcase_add_loop_test(tests, damaged_text_is_read_or_refused_with_a_place, 0, seeds(4));
    tcase_add_test(tests, merge_patches_follow_the_rfc);
    tcase_add_test(tests, large_objects_merge_and_are_checked_for_repeats);
}
