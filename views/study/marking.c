/* Each form of key has its own test. None looks for the answer inside what was typed: all of that
 * must be accounted for. */
#include "study/marking.h"

#include "base/numbers.h"
#include "base/resp.h"
#include "strings/lines.h"
#include "study/typed.h"

#include <ctype.h>

enum {
    ITEMS_MAX = sizeof(Text) / 4, /* the shortest in RESP is ":1\r\n" */
    ERROR_WORDS_MIN = 8           /* bytes of an error's words that tell it from another */
};

AnswerKey answer_key(KeyForm form, Bytes value) {
    AnswerKey key = {.form = KEY_TOO_LONG};
    if (value.length < sizeof key.bytes) {
        key = (AnswerKey){.form = form, .length = value.length};
        memcpy(key.bytes, value.data, value.length);
    }
    return key;
}

/* It may go on, as in "不需要扩容" and "yes, it must", but not turn round. */
static bool says_yes_or_no(Bytes text, bool is_yes) {
    static const char *const DOUBTS[] = {"不", "没", "否", "吗", "或", "?", " or ", "/"};
    if (typed_is(text, is_yes ? "y|true|t|对|真|有|要|能" : "n|false|f|不|否|错|假|不对|不了")) {
        return true;
    }
    if (!typed_take(&text, is_yes
                               ? "yes|yeah|yep|是|对的|会|需要|可以|必须"
                               : "no|nope|不是|不会|不需要|不用|不必|不要|不能|不可以|没有|无需")) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(DOUBTS); i++) {
        if (line_has(text, DOUBTS[i])) {
            return false;
        }
    }
    const bool has_pause = typed_take(&text, ",");
    if (text.length > 0 && isalpha((unsigned char)text.data[0])) {
        return has_pause &&
               (is_yes ? !line_has(text, "no") && !line_has(text, "n't") : !line_has(text, "yes"));
    }
    return true;
}

/* Redis tells "Ann" from "ann". But a phone or a word processor starts any answer with a capital.
 */
static bool is_same_text(Bytes text, Bytes right) {
    const Text tidied = typed_tidied(right);
    for (int unwrapped = 0; unwrapped < 2; unwrapped++, text = typed_unwrapped(text)) {
        const Bytes forms[] = {right, bytes_of(tidied.s)};
        for (size_t i = 0; i < COUNT_OF(forms) && text.length > 0; i++) {
            if (text.length == forms[i].length &&
                (text.data[0] == forms[i].data[0] ||
                 ascii_lower(text.data[0]) == forms[i].data[0]) &&
                memcmp(text.data + 1, forms[i].data + 1, text.length - 1) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool is_term(Bytes text, Bytes word) {
    const Term *const term = term_named(word);
    const Text name = text_format("%.*s", (int)word.length, word.data);
    return term != NULL ? term_is(term, text) : bytes_is(typed_unwrapped(text), name.s);
}

static bool starts_words(Bytes words, Bytes start, size_t shortest) {
    return start.length >= shortest && start.length <= words.length &&
           bytes_is(bytes_slice(words, 0, start.length),
                    text_format("%.*s", (int)start.length, start.data).s);
}

/* It is enough to say "error", or its code, or to start on its words. Another error's will not do.
 */
static bool is_that_error(Bytes text, Bytes message) {
    Bytes words = message;
    const Bytes code = line_take_word(&words);
    if (is_term(text, bytes_of("(error)"))) {
        return true;
    }
    typed_take(&text, "(error)|error:|error|an|a|-|报错:|报错");
    Bytes rest = text;
    return starts_words(message, text, code.length) || starts_words(words, text, ERROR_WORDS_MIN) ||
           (typed_take(&rest, text_format("%.*s", (int)code.length, code.data).s) &&
            typed_is(rest, "error|错误"));
}

/* As Redis would print it: "007" and "1.50" are only text. */
static bool is_plain_number(Bytes text) {
    Digits digits;
    double score = 0;
    return integer_parse(text, &(int64_t){0}) ||
           (score_parse(text, &score) && bytes_equal(score_text(score, &digits), text));
}

static bool is_that_item(const AnswerKey *key, RespPiece piece, Bytes text) {
    if (resp_is_nil(piece.whole) || resp_is_aggregate(piece.type)) {
        return is_term(text, bytes_of(resp_is_nil(piece.whole) ? "(nil)" : "(empty array)"));
    }
    if (piece.type == '-') {
        return is_that_error(text, piece.text);
    }
    if (piece.type == '+' || key->is_termed || piece.text.length == 0) {
        return is_term(text, piece.text.length == 0 ? bytes_of("\"\"") : piece.text);
    }
    if (piece.type == ':') {
        typed_take(&text, "(integer)|integer|:");
    }
    return is_same_text(text, piece.text) ||
           (is_plain_number(piece.text) &&
            quantity_is(typed_unwrapped(text), piece.text, key->unit));
}

/* Up to a space or a comma, outside quotes. Numbering and "(integer)" are passed over. */
static bool take_item(Bytes *text, Bytes *item) {
    while (typed_take(text, ",|;|(integer)|and|和") || line_numbering_length(*text) > 0) {
        *text = line_trim(bytes_slice(*text, line_numbering_length(*text), text->length));
    }
    const char *const ends = line_starts_with(*text, "\"") ? "\"" : " ,;";
    size_t length = text->length > 0 ? 1 : 0;
    while (length < text->length && strchr(ends, text->data[length]) == NULL) {
        length++;
    }
    length += ends[0] == '"' && length < text->length ? 1 : 0;
    *item = bytes_slice(*text, 0, length);
    *text = line_trim(bytes_slice(*text, length, text->length));
    return length > 0;
}

static bool is_that_run(const AnswerKey *key, const RespPiece *pieces, const Bytes *items,
                        size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (!is_that_item(key, pieces[i], items[i])) {
            return false;
        }
    }
    return true;
}

static bool is_that_list(const AnswerKey *key, const RespPiece *pieces, size_t count, Bytes text) {
    Bytes items[ITEMS_MAX + 1] = {{NULL, 0}};
    bool is_used[ITEMS_MAX] = {false};
    size_t said = 0;
    text = line_starts_with(text, "[") ? line_trim(typed_unwrapped(text)) : text;
    while (said <= count && take_item(&text, &items[said])) {
        said++;
    }
    const size_t run = key->loose > 0 && count % key->loose == 0 ? key->loose : count;
    for (size_t at = 0; at < count && said == count; at += run) {
        size_t found = 0;
        while (found < count &&
               (is_used[found] || !is_that_run(key, pieces + found, items + at, run))) {
            found += run;
        }
        if (found == count) {
            return false;
        }
        is_used[found] = true;
    }
    return said == count;
}

/* An array inside an array counts as its items. */
static bool is_that_reply(const AnswerKey *key, Bytes text) {
    RespPiece pieces[ITEMS_MAX] = {{0}};
    size_t count = 0;
    for (Bytes rest = {key->bytes, key->length}; rest.length > 0 && count < ITEMS_MAX;) {
        pieces[count] = resp_take_piece(&rest);
        count += resp_is_aggregate(pieces[count].type) && pieces[count].count > 0 ? 0 : 1;
    }
    return (count == 1 && is_that_item(key, pieces[0], text)) ||
           (count > 0 && resp_is_aggregate(key->bytes[0]) &&
            is_that_list(key, pieces, count, text));
}

bool key_accepts(const AnswerKey *key, Bytes typed) {
    const Text tidied = typed_tidied(typed);
    const Bytes text = bytes_of(tidied.s);
    const Bytes right = {key->bytes, key->length};
    switch (typed.length < sizeof tidied.s ? key->form : KEY_TOO_LONG) {
    case KEY_YES_OR_NO:
        return says_yes_or_no(typed_unwrapped(text), bytes_is(right, "true"));
    case KEY_NUMBER:
        return bytes_equal(text, right) || quantity_is(typed_unwrapped(text), right, key->unit);
    case KEY_TERM:
        return is_term(text, right);
    case KEY_TEXT:
        return is_same_text(text, right);
    case KEY_REPLY:
        return is_that_reply(key, text);
    case KEY_TOO_LONG:
        break;
    }
    return false;
}
