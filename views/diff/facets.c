/* Comparing the facts of two outcomes, and putting one side's into a few words. */
#include "diff/facets.h"

#include <string.h>

bool replies_are_reordered(const Outcome *left, const Outcome *right) {
    return left->reply != NULL && right->reply != NULL && strcmp(left->reply, right->reply) != 0 &&
           replies_read_alike(bytes_of(left->reply), bytes_of(right->reply), left->leeway);
}

/* Order is mostly luck, and no difference. But a listpackex has one that a deadline changes. */
static bool replies_differ(const Outcome *left, const Outcome *right) {
    if (left->reply == NULL || right->reply == NULL) {
        return left->reply != right->reply;
    }
    const bool shows_order =
        left->held.encoding == ENCODING_LISTPACKEX || right->held.encoding == ENCODING_LISTPACKEX;
    return strcmp(left->reply, right->reply) != 0 &&
           (shows_order || !replies_are_reordered(left, right));
}

static bool forms_differ(const Form *a, const Form *b) {
    return a->is_set != b->is_set || a->is_conversion != b->is_conversion || a->from != b->from ||
           a->to != b->to;
}

bool facet_differs(const Outcome *left, const Outcome *right, Facet facet) {
    switch (facet) {
    case FACET_REPLY:
        return replies_differ(left, right);
    case FACET_LACK:
        return (left->lack.kind == LACKS_NOTHING) != (right->lack.kind == LACKS_NOTHING);
    case FACET_ENCODING:
        return forms_differ(&left->form, &right->form) &&
               (are_of_one_key(left, right) || left->form.is_set != right->form.is_set ||
                left->form.is_conversion || right->form.is_conversion);
    case FACET_CASCADE:
        return left->cascaded != right->cascaded;
    case FACET_TABLE:
        return left->resize.from != right->resize.from || left->resize.to != right->resize.to;
    case FACET_KEYS:
        return left->keys_after + right->keys_before != right->keys_after + left->keys_before;
    case FACET_FIELDS:
        return left->fields.expired != right->fields.expired;
    default:
        return left->freed_lazily != right->freed_lazily;
    }
}

Likeness likeness_of(const Outcome *left, const Outcome *right) {
    for (Facet facet = FACET_REPLY; facet < FACET_COUNT; facet++) {
        if (facet_differs(left, right, facet)) {
            return LIKENESS_DIFFERENT;
        }
    }
    if (migrations_differ(left, right)) {
        return LIKENESS_OTHER_INSIDE;
    }
    const Held *const a = &left->held;
    const Held *const b = &right->held;
    return a->exists && b->exists && are_of_one_key(left, right) &&
                   (a->encoding != b->encoding || a->bytes != b->bytes)
               ? LIKENESS_OTHER_INSIDE
               : LIKENESS_SAME;
}

const char *facet_name(Facet facet, Language language) {
    static const Message NAMES[FACET_COUNT] = {
        [FACET_REPLY] = MSG_REPLY_TITLE,      [FACET_LACK] = MSG_FACET_LACK,
        [FACET_ENCODING] = MSG_HEAD_ENCODING, [FACET_CASCADE] = MSG_FACET_CASCADE,
        [FACET_TABLE] = MSG_FACET_TABLE,      [FACET_KEYS] = MSG_FACET_KEYS,
        [FACET_FIELDS] = MSG_FACET_FIELDS,    [FACET_FREEING] = MSG_FACET_FREEING};
    return message(language, NAMES[facet]);
}

static Text form_text(const Outcome *outcome, Language language) {
    const Form *const form = &outcome->form;
    const Text key = text_name(label_bytes(&outcome->key), 20);
    if (!form->is_set) {
        return text_of_string(message(language, MSG_DIFF_UNCHANGED));
    }
    return SAY(language, form->is_conversion ? MSG_DIFF_CONVERTS : MSG_DIFF_STARTS_AS, key,
               ENCODING_NAMES[form->from], ENCODING_NAMES[form->to]);
}

static Text facet_words(const Outcome *outcome, Facet facet, Language language) {
    const Text none = text_of_string(message(language, MSG_DIFF_NONE));
    switch (facet) {
    case FACET_REPLY:
        return none;
    case FACET_LACK:
        return outcome->lack.kind == LACKS_NOTHING ? none : text_of_string(outcome->lack.what);
    case FACET_ENCODING:
        return form_text(outcome, language);
    case FACET_CASCADE:
        return outcome->cascaded == 0 ? none : SAY(language, MSG_DIFF_CASCADES, outcome->cascaded);
    case FACET_TABLE:
        return SAY(language, outcome->resize.is_set ? MSG_DIFF_RESIZES : MSG_DIFF_UNCHANGED,
                   outcome->resize.from, outcome->resize.to);
    case FACET_KEYS:
        return SAY(language, MSG_DIFF_KEYS, outcome->keys_before, outcome->keys_after);
    case FACET_FIELDS:
        return text_of_count(outcome->fields.expired);
    default:
        return SAY(language, outcome->freed_lazily == 0 ? MSG_DIFF_NONE : MSG_DIFF_VALUES,
                   outcome->freed_lazily);
    }
}

const char *facet_text(const Outcome *outcome, Facet facet, Language language, Text *room) {
    if (facet == FACET_REPLY && outcome->reply != NULL) {
        return outcome->reply;
    }
    *room = facet_words(outcome, facet, language);
    return room->s;
}
