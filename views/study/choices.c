/* The choices must not hint at the answer, so they depend on what was asked, and not on it. */
#include "study/choices.h"

#include "base/resp.h"
#include "strings/lines.h"
#include "study/typed.h"
#include "subjects/step.h"

static void offer(Asked *asked, const char *choice) {
    if (asked->choice_count < CHOICES_MAX) {
        asked->choices[asked->choice_count++] = text_of_string(choice);
    }
}

/* "- plum", "1. plum" or "A. plum" */
static Bytes without_marker(Bytes line) {
    Bytes rest = line;
    const Bytes marker = line_take_word(&rest);
    const bool is_marker =
        bytes_is(marker, "-") || (marker.length == 2 && strchr(".)", marker.data[1]) != NULL);
    return is_marker && rest.length > 0 ? rest : line;
}

/* They are its choices only if just one of them is the engine's answer. */
static bool offer_authors(Asked *asked) {
    Bytes rest = bytes_of(asked->question.s);
    Bytes wording = rest;
    size_t right = 0;
    size_t count = 0;
    lines_next(&rest, &wording);
    for (Bytes line; lines_next(&rest, &line); count++) {
        offer(asked, text_cut(without_marker(line), 60).s);
        right += key_accepts(&asked->key, without_marker(line)) ? 1 : 0;
    }
    if (right != 1 || count < 2 || count > CHOICES_MAX) {
        asked->choice_count = 0;
        return false;
    }
    asked->question.s[wording.length] = '\0';
    return true;
}

static bool can_have(const Profile *profile, ValueType type, Encoding encoding) {
    switch (encoding) {
    case ENCODING_INTSET:
        return type == TYPE_SET;
    case ENCODING_HASHTABLE:
        return type == TYPE_SET || type == TYPE_HASH;
    case ENCODING_SKIPLIST:
        return type == TYPE_ZSET;
    case ENCODING_LISTPACKEX:
        return type == TYPE_HASH && profile->field_expiry == FIELDS_IN_EBUCKETS;
    case ENCODING_LINKEDLIST:
    case ENCODING_QUICKLIST:
        return type == TYPE_LIST &&
               (profile->lists == LISTS_PACKED_THEN_LINKED) == (encoding == ENCODING_LINKEDLIST);
    default:
        return encoding == profile->pack;
    }
}

/* Of the encodings, only those that this key's type has in this version. */
static bool is_possible(const Term *term, const Moment *moment) {
    const World *const world = moment->world;
    const Words *const words = &world->request.words;
    Bytes key = words->count > 2 ? words->at[2] : bytes_of(""); /* as in OBJECT ENCODING */
    if (moment->event->kind != EVENT_REPLY) {
        event_key(moment->event, &key);
    }
    const Object *const value = db_peek(&world->engine.ctx, world_db(world), key);
    for (size_t i = 0; i < ENCODING_COUNT && term->family == TERMS_ENCODING; i++) {
        if (strcmp(term->word, ENCODING_NAMES[i]) == 0) {
            return value != NULL && can_have(world->engine.ctx.profile, value->type, (Encoding)i);
        }
    }
    return true;
}

static TermFamily family_asked(const AnswerKey *key, const Moment *moment) {
    const Command *const command = moment->world->request.command;
    Bytes right = {key->bytes, key->length};
    if (key->form == KEY_REPLY && command != NULL && command->handler == command_set &&
        key->bytes[0] != '$') {
        return TERMS_OUTCOME;
    }
    right = key->form == KEY_REPLY && key->is_termed ? resp_take_piece(&right).text : right;
    const Term *const term = key->form == KEY_TERM || key->is_termed ? term_named(right) : NULL;
    return term == NULL ? TERMS_ALONE : term->family;
}

void choices_offer(Asked *asked, const Moment *moment, Language language) {
    if (offer_authors(asked)) {
        return;
    }
    if (asked->key.form == KEY_YES_OR_NO) {
        offer(asked, message(language, MSG_YES));
        offer(asked, message(language, MSG_NO));
        return;
    }
    const TermFamily family = family_asked(&asked->key, moment);
    bool has_answer = false;
    for (const Term *term = TERMS; term < TERMS + TERM_COUNT && family != TERMS_ALONE; term++) {
        if (term->family == family && is_possible(term, moment)) {
            offer(asked, term->shown[language]);
            has_answer = has_answer || key_accepts(&asked->key, bytes_of(term->shown[language]));
        }
    }
    asked->choice_count = has_answer && asked->choice_count > 1 ? asked->choice_count : 0;
}

/* "B", "b)" or "B listpack". Where a choice is itself a letter, the letter means that choice. */
const char *choice_meant(const Asked *asked, const char *given) {
    const Text tidied = typed_tidied(bytes_of(given));
    Bytes text = typed_unwrapped(bytes_of(tidied.s));
    typed_take(&text, "选");
    for (size_t i = 0; i < asked->choice_count; i++) {
        if (bytes_is(text, asked->choices[i].s)) {
            return asked->choices[i].s;
        }
    }
    for (size_t i = 0; i < asked->choice_count; i++) {
        Bytes rest = text;
        if (typed_take(&rest, (const char[]){(char)('A' + i), '\0'})) {
            typed_take(&rest, ")|.|:");
            return rest.length == 0 || bytes_is(rest, asked->choices[i].s) ? asked->choices[i].s
                                                                           : given;
        }
    }
    return given;
}
