#include "keys.h"

enum { MAX_NAME_BYTES = 200 };

enum {
    ANY = 0, // Leaves the check to whatever reads it.
    TRUTH = 1 << TN_VALUE_BOOL,
    TEXT = 1 << TN_VALUE_STRING,
    OBJECT = 1 << TN_VALUE_OBJECT,
    ARRAY = 1 << TN_VALUE_ARRAY,
};

typedef struct form {
    uint32_t types, item_types;
    const char *described;
} form;

static const form anything = {ANY, ANY, "anything"};
static const form truth = {TRUTH, ANY, "true or false"};
static const form text = {TEXT, ANY, "text"};
static const form texts = {ARRAY, TEXT, "an array of texts"};
static const form wordings = {TEXT | ARRAY, TEXT, "text, or an array of texts"};
static const form object = {OBJECT, ANY, "an object"};
static const form images = {OBJECT, TEXT, "an object of images' names"};
static const form entries = {OBJECT | ARRAY, ANY, "an object or an array"};

enum { STORY = 1 << PART_STORY, NODE = 1 << PART_NODE, LINE = 1 << PART_LINE, CHOICE = 1 << PART_CHOICE };

static const struct {
    const char *name;
    const form *form;
    uint32_t parts;
} keys[] = {
    {"nodes", &object, STORY},
    {"start", &text, STORY},
    {"variables", &object, STORY},
    {"portraits", &images, STORY},
    {"lines", &entries, NODE},
    {"choices", &entries, NODE},
    {"text", &wordings, LINE},
    {"text", &text, CHOICE},
    {"speaker", &text, STORY | NODE | LINE},
    {"portrait", &text, NODE | LINE},
    {"panel", &text, STORY | NODE | LINE},
    {"tags", &texts, LINE},
    {"if", &anything, LINE | CHOICE},
    {"once", &truth, LINE | CHOICE},
    {"set", &object, LINE | CHOICE},
    {"signal", &text, LINE | CHOICE},
    {"goto", &text, NODE | LINE | CHOICE},
    {"before", &text, LINE | CHOICE},
    {"doc", &text, STORY | NODE},
};

static const char *const part_names[] = {"a story", "a node", "a line", "a choice"};

static bool has_type(const tn_value *value, uint32_t types) { return !types || types & 1U << value->type; }

static bool check_form(const tn_value *member, const form *wanted, tn_error *error) {
    const tn_value *wrong = has_type(member, wanted->types) ? NULL : member;
    const uint32_t count = has_type(member, OBJECT | ARRAY) ? member->count : 0;
    for (uint32_t i = 0; i < count && !wrong; i++) {
        const tn_value *item = &member->items[i];
        if (!has_type(item, wanted->item_types)) wrong = item;
        if (member->type == TN_VALUE_OBJECT && strlen(item->key) > MAX_NAME_BYTES) {
            return tn_fail_at(error, TN_ERROR_LIMIT, item->place, "a name may have at most %d bytes",
                              MAX_NAME_BYTES);
        }
    }
    return !wrong || tn_fail_at(error, TN_ERROR_DATA, wrong->place, "\"%s\" must be %s", member->key,
                                wanted->described);
}

static bool check_member(const tn_value *member, part p, tn_error *error) {
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) {
        if (keys[i].parts & 1U << p && strcmp(keys[i].name, member->key) == 0)
            return check_form(member, keys[i].form, error);
    }
    char known[256] = "";
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) {
        const size_t used = strlen(known);
        if (keys[i].parts & 1U << p)
            snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", keys[i].name);
    }
    return tn_fail_at(error, TN_ERROR_DATA, member->place, "%s has no key \"%s\"; it may have %s",
                      part_names[p], member->key, known);
}

bool check_keys(const tn_value *source, part p, tn_error *error) {
    if (!tn_is(source, TN_VALUE_OBJECT)) {
        return tn_fail_at(error, TN_ERROR_DATA, source->place, "%s must be %san object", part_names[p],
                          p == PART_LINE || p == PART_CHOICE ? "text or " : "");
    }
    for (uint32_t i = 0; i < source->count; i++) {
        if (!check_member(&source->items[i], p, error)) return false;
    }
    return true;
}
