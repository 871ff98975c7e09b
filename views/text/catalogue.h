/* The message catalogue: every word that keystep shows, in English and Chinese, side by side in
 * messages/. It is compiled in, because gettext silently stays English wherever the zh_CN locale
 * has not been generated.
 *
 * In a message, {1} is the first argument and {moved} a field of the event being narrated.
 * {moved|key|keys} adds the noun that agrees with the number. {late_ms:span} is a length of time,
 * {due_ms:at} a time since the start, {at_ms:date} a time of day and {bytes:size} an amount of
 * memory. {found?this|that} picks by whether a field is set or above zero, and either side may hold
 * placeholders. Any other braces are just text. */
#pragma once

#include "events/fields.h"
#include "text/text.h"

typedef enum {
    ENGLISH,
    CHINESE,
    LANGUAGE_COUNT
} Language;

typedef enum {
#define MESSAGE(id, english, chinese) MSG_##id,
#include "text/messages/all.def"
#undef MESSAGE
    MESSAGE_COUNT
} Message;

extern const Text NO_TEXT;

/* The message as written. */
const char *message(Language language, Message id);

/* `fields` may be NULL. */
Text message_fill(Language language, Message id, const Fields *fields, const char *const *arguments,
                  size_t count);

/* SAY(language, MSG_X, ...) fills in one to four arguments: each a Text, a C string or an integer.
 */
#define SAY(language, id, ...) SAY_ABOUT(language, id, NULL, __VA_ARGS__)
#define SAY_ABOUT(language, id, fields, ...)                                                       \
    message_fill(                                                                                  \
        language, id, fields,                                                                      \
        (const char *const[]){FIRST_FOUR(__VA_ARGS__, NO_TEXT, NO_TEXT, NO_TEXT, NO_TEXT)}, 4)

#define FIRST_FOUR(a, b, c, d, ...) ARGUMENT(a), ARGUMENT(b), ARGUMENT(c), ARGUMENT(d)
// clang-format off
#define ARGUMENT(x) _Generic((x), Text: (x), default: AS_TEXT(x)).s /* so a Text is not copied */
#define AS_TEXT(x) _Generic((x), Text: text_as_is, char *: text_of_string, const char *: text_of_string, \
                            unsigned long: text_of_count, unsigned long long: text_of_count, \
                            default: text_number)(x)
// clang-format on

static inline Text text_as_is(Text text) {
    return text;
}

static inline Text text_of_count(uint64_t count) {
    return text_number((int64_t)count);
}
