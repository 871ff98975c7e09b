/* Both answers are boiled down to their letters and digits before they are compared. */
#include "study/answers.h"

#include "strings/cli_reply.h"
#include "strings/lines.h"

#include <stdlib.h>
#include <string.h>

static Text question_at(const Moment *moment, Language language) {
    const Input *const predict = moment->prediction;
    if (predict->text.length > 0) {
        return text_format("%.*s", (int)predict->text.length, predict->text.data);
    }
    return SAY(language, MSG_ASK_ABOUT, event_name(moment->event->kind),
               predicted_field(predict, moment->event).name);
}

static Text reply_on_one_line(Bytes resp) {
    char *const printed = cli_reply_text(resp, CLI_READABLE, sizeof(Text));
    Text text = {""};
    Bytes rest = bytes_of(printed);
    for (Bytes line; lines_next(&rest, &line);) {
        const char *const item =
            resp.data[0] == '*' && !resp_is_nil(resp) ? memchr(line.data, ')', line.length) : NULL;
        line = item == NULL || line_starts_with(line, "(empty")
                   ? line
                   : bytes_slice(line, (size_t)(item - line.data) + 1, line.length);
        text_append(
            &text,
            text_format(text.s[0] == '\0' ? "%s" : " %s", text_cut(line_trim(line), 120).s).s);
    }
    free(printed);
    return text;
}

static Text answer_at(const Moment *moment, Language language) {
    const Field field = predicted_field(moment->prediction, moment->event);
    Digits digits;
    if (field.type == FIELD_FLAG) {
        return text_of_string(message(language, field.flag ? MSG_YES : MSG_NO));
    }
    return strcmp(field.name, "resp") == 0 && moment->event->kind == EVENT_REPLY
               ? reply_on_one_line(field.text)
               : text_name(field_text(&field, &digits), 60);
}

Asked asked_at(const Moment *moment, Language language) {
    return (Asked){.question = question_at(moment, language),
                   .answer = answer_at(moment, language)};
}

static Text essence(const char *text) {
    static const char *const SAME[][2] = {{"y", "yes"},    {"true", "yes"},  {"是", "yes"},
                                          {"会", "yes"},   {"n", "no"},      {"false", "no"},
                                          {"否", "no"},    {"不会", "no"},   {"不", "no"},
                                          {"null", "nil"}, {"错误", "error"}};
    Text kept = {""};
    for (size_t length = 0; *text != '\0' && length + 1 < sizeof kept.s; text++) {
        if (strncmp(text, "(integer)", strlen("(integer)")) == 0) {
            text += strlen("(integer)") - 1;
        } else if (strchr("\"'(), ", *text) == NULL) {
            kept.s[length++] = ascii_lower(*text);
        }
    }
    for (size_t i = 0; i < COUNT_OF(SAME); i++) {
        kept = strcmp(kept.s, SAME[i][0]) == 0 ? text_of_string(SAME[i][1]) : kept;
    }
    return kept;
}

/* For an error it is enough to say "error", or to start on its words. */
bool answer_is_right(const Asked *asked, const char *given) {
    const char *const answer = asked->answer.s;
    const Text right = essence(answer);
    const Text said = essence(given);
    const size_t length = strlen(said.s);
    const bool is_error = line_starts_with(bytes_of(answer), "(error)");
    return strcmp(right.s, said.s) == 0 ||
           (is_error && length >= 3 &&
            (strncmp(right.s, said.s, length) == 0 ||
             strncmp(right.s + strlen("error"), said.s, length) == 0));
}

Text verdict_on(const Asked *asked, const char *given, Language language) {
    const Message judged = answer_is_right(asked, given) ? MSG_ANSWER_RIGHT : MSG_ANSWER_WRONG;
    return SAY(language, given[0] == '\0' ? MSG_ANSWER_SKIPPED : judged,
               text_cut(bytes_of(asked->answer.s), 50), text_cut(bytes_of(given), 16));
}
