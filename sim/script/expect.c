/* Comparing an event with the fields that a directive names. */
#include "script/expect.h"

#include "events/fields.h"
#include "script/words.h"

#include <string.h>

bool expect_matches(const Input *expect, const Event *event) {
    if (event->kind != expect->expected_kind) {
        return false;
    }
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Words words = {.pool = &(Pool){.arena = &arena}};
    words_split(&words, expect->operand, &(Problem){0});
    const Fields fields = event_fields(event);
    bool matches = true;
    for (size_t i = expect->kind == INPUT_PREDICT ? 2 : 1; i < words.count && matches; i++) {
        const Bytes word = words.at[i];
        const size_t equals =
            (size_t)((const char *)memchr(word.data, '=', word.length) - word.data);
        const Field *const field = fields_find(&fields, bytes_slice(word, 0, equals));
        const Bytes wanted = bytes_slice(word, equals + 1, word.length);
        Digits digits;
        const Bytes actual = field_text(field, &digits);
        /* Only the user's own text is case sensitive. The rest are C strings of ours. */
        matches =
            field->type == FIELD_TEXT ? bytes_equal(wanted, actual) : bytes_is(wanted, actual.data);
    }
    arena_reset(&arena);
    return matches;
}

Field predicted_field(const Input *predict, const Event *event) {
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Words words = {.pool = &(Pool){.arena = &arena}};
    words_split(&words, predict->operand, &(Problem){0});
    const Fields fields = event_fields(event);
    const Field field = *fields_find(&fields, words.at[1]);
    arena_reset(&arena);
    return field;
}
