// Reads text into letters, each with its style, face, script and direction, and finds where lines may break.
#include "typesetter.h"

#include <linebreak.h>

static bool is_control(uint32_t c) {
    return c < ' ' || (c >= 0x7f && c < 0xa0) || c == 0x2028 || c == 0x2029;
}

// Marks and joiners stay in the face of the letter that they belong to.
static bool clings(uint32_t character) {
    switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), character)) {
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT: return true;
    default: return false;
    }
}

// Spaces, digits and punctuation belong to no script, and join the run before them.
static bool is_neutral(hb_script_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
}

// Of the characters that can be either, those that are followed by U+FE0F are pictures.
static bool is_emoji(const typesetter *t, uint32_t index) {
    const uint32_t character = t->characters.items[index];
    const uint32_t next = index + 1 < t->characters.count ? t->characters.items[index + 1] : 0;
    return next == 0xfe0f || (character >= 0x1f1e6 && character < 0x1fb00 && next != 0xfe0e);
}

static void decode(typesetter *t, const tn_span *span) {
    hb_buffer_clear_contents(t->buffer);
    hb_buffer_add_utf8(t->buffer, span->text, (int)span->length, 0, -1); // Bad bytes become U+FFFD.
    uint32_t count;
    const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(t->buffer, &count);
    for (uint32_t i = 0; i < count; i++) {
        TN_APPEND(&t->characters, decoded[i].codepoint);
        TN_APPEND(&t->letters,
                  (letter){.byte = (uint16_t)(t->length + decoded[i].cluster),
                           .link = (uint16_t)span->link,
                           .style = span->style | emphasis_of(&t->style) | (span->link ? TN_UNDERLINED : 0),
                           .color = span->color});
    }
    t->length += span->length;
}

static void decode_markup(typesetter *t, const char *text, size_t length) {
    memcpy(TN_RESERVE(&t->source, (uint32_t)length + 1), text, length);
    t->source.items[length] = '\0';
    tn_markup markup = {.at = t->source.items};
    for (tn_span span; tn_next_span(&markup, &span);) decode(t, &span);
}

static void choose_faces(typesetter *t) {
    face *mains[EMPHASES + 1] = {0};
    letter last = {.script = HB_SCRIPT_COMMON};
    for (uint32_t i = 0; i < t->letters.count; i++) {
        letter *l = &t->letters.items[i];
        const uint32_t character = t->characters.items[i];
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
        l->script = is_neutral(script) ? last.script : script;

        const uint32_t emphasis = l->style & EMPHASES;
        if (!mains[emphasis]) mains[emphasis] = main_face(t->faces, t->style.font, emphasis);
        face *main = mains[emphasis];
        if (last.face && clings(character)) l->face = last.face;
        else if (is_emoji(t, i)) l->face = face_with_emoji(t->faces, main, character);
        else l->face = face_with(t->faces, main, emphasis, character);
        last = *l;
    }
}

// libunibreak 1.1 aborts on the letters of flags and on U+FFFF, so it is shown an ideograph in their place.
static void find_breaks(typesetter *t) {
    const uint32_t count = t->characters.count;
    uint32_t *shown = TN_RESERVE(&t->stand_ins, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t c = t->characters.items[i];
        shown[i] = c == 0xffff || (c >= 0x1f1e6 && c <= 0x1f1ff) ? 0x4e00 : c;
    }
    set_linebreaks_utf32(shown, count, NULL, TN_RESERVE(&t->breaks, count));
}

// Each paragraph runs the way that its first letter does.
static void find_directions(typesetter *t) {
    const FriBidiStrIndex count = (FriBidiStrIndex)t->letters.count;
    FriBidiCharType *types = TN_RESERVE(&t->types, t->letters.count);
    FriBidiBracketType *brackets = TN_RESERVE(&t->brackets, t->letters.count);
    FriBidiLevel *levels = TN_RESERVE(&t->levels, t->letters.count);
    fribidi_get_bidi_types(t->characters.items, count, types);
    fribidi_get_bracket_types(t->characters.items, count, types, brackets);
    for (FriBidiStrIndex start = 0, end = 1; end <= count; end++) {
        if (end < count && t->breaks.items[end - 1] != LINEBREAK_MUSTBREAK) continue;
        FriBidiParType direction = FRIBIDI_PAR_ON;
        const bool found = fribidi_get_par_embedding_levels_ex(types + start, brackets + start, end - start,
                                                               &direction, levels + start);
        if (!found) memset(levels + start, 0, (size_t)(end - start));
        start = end;
    }
}

void read_letters(typesetter *t, const char *text, size_t length) {
    t->length = t->characters.count = t->letters.count = 0;
    if (t->style.markup) decode_markup(t, text, length);
    else decode(t, &(tn_span){text, .length = (uint32_t)length});
    const uint32_t count = t->letters.count;
    if (!count) return;

    find_breaks(t);
    for (uint32_t i = 0; i < count; i++) {
        if (is_control(t->characters.items[i])) t->characters.items[i] = ' ';
    }
    choose_faces(t);
    find_directions(t);
}
