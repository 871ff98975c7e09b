/* The sort of answer comes from the event, and its unit from the name of the field or command. */
#include "study/answers.h"

#include "strings/cli_reply.h"
#include "strings/lines.h"
#include "study/choices.h"
#include "world/alike.h"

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
        line = item != NULL && line_starts_with(line_trim(line), "(error)") ? bytes_of("(error)")
                                                                            : line;
        text_append(
            &text,
            text_format(text.s[0] == '\0' ? "%s" : " %s", text_cut(line_trim(line), 120).s).s);
    }
    free(printed);
    return text;
}

static Unit unit_of_command(Bytes name) {
    static const char *const IN_SECONDS[] = {"TTL", "HTTL", "EXPIRETIME", "HEXPIRETIME"};
    static const char *const IN_MS[] = {"PTTL", "HPTTL", "PEXPIRETIME", "HPEXPIRETIME"};
    static const char *const IN_BYTES[] = {"STRLEN", "HSTRLEN", "APPEND", "SETRANGE", "MEMORY"};
    if (bytes_is_any(name, IN_SECONDS, COUNT_OF(IN_SECONDS))) {
        return UNIT_SECONDS;
    }
    if (bytes_is_any(name, IN_MS, COUNT_OF(IN_MS))) {
        return UNIT_MILLISECONDS;
    }
    return bytes_is_any(name, IN_BYTES, COUNT_OF(IN_BYTES)) ? UNIT_BYTES : UNIT_COUNT;
}

/* Where a name does not tell, as "to" does not, the question's own words may. */
static Unit unit_named(Bytes words) {
    static const struct {
        const char *part;
        Unit unit;
    } PARTS[] = {
        {"_ms", UNIT_MILLISECONDS}, {"_us", UNIT_MICROSECONDS},     {"odds", UNIT_ODDS},
        {"percent", UNIT_PERCENT},  {"byte", UNIT_BYTES},           {"字节", UNIT_BYTES},
        {"bits", UNIT_BITS},        {"many seconds", UNIT_SECONDS}, {"多少秒", UNIT_SECONDS}};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (line_has(words, PARTS[i].part)) {
            return PARTS[i].unit;
        }
    }
    return UNIT_COUNT;
}

Asked asked_of_reply(const Moment *moment) {
    const Request *const request = &moment->world->request;
    const Command *const command = request->command;
    const Bytes resp = moment->event->reply.resp;
    const Leeway leeway = leeway_of(command, request->words.count);
    Asked asked = {.answer = reply_on_one_line(resp), .key = answer_key(KEY_REPLY, resp)};
    asked.key.loose = leeway.fixed == 0 ? leeway.run : 0;
    asked.key.unit = request->words.count > 0 ? unit_of_command(request->words.at[0]) : UNIT_COUNT;
    asked.key.is_termed = command != NULL && (command->handler == command_object_encoding ||
                                              command->handler == command_type);
    if (resp_is_error(resp)) { /* its words are on the screen already */
        char *const after_code = strchr(asked.answer.s + strlen("(error) "), ' ');
        *(after_code == NULL ? asked.answer.s + strlen(asked.answer.s) : after_code) = '\0';
    }
    return asked;
}

static Asked asked_of_field(const Field *field, Language language) {
    static const KeyForm FORMS[] = {[FIELD_TEXT] = KEY_TEXT,
                                    [FIELD_WORD] = KEY_TERM,
                                    [FIELD_INT] = KEY_NUMBER,
                                    [FIELD_REAL] = KEY_NUMBER,
                                    [FIELD_FLAG] = KEY_YES_OR_NO};
    Digits digits;
    const bool is_table = strcmp(field->name, "table") == 0;
    const Bytes value = is_table ? bytes_of(field->integer == 0 ? "table 0" : "table 1")
                                 : field_text(field, &digits);
    Asked asked = {.answer = text_name(value, 60),
                   .key = answer_key(is_table ? KEY_TERM : FORMS[field->type], value)};
    const Term *const term = asked.key.form == KEY_TERM ? term_named(value) : NULL;
    asked.key.unit = unit_named(bytes_of(field->name));
    if (field->type == FIELD_FLAG) {
        asked.answer = text_of_string(message(language, field->flag ? MSG_YES : MSG_NO));
    } else if (term != NULL) {
        asked.answer = text_of_string(term->shown[language]);
    }
    return asked;
}

Asked asked_at(const Moment *moment, Language language) {
    const Field field = predicted_field(moment->prediction, moment->event);
    Asked asked = strcmp(field.name, "resp") == 0 && moment->event->kind == EVENT_REPLY
                      ? asked_of_reply(moment)
                      : asked_of_field(&field, language);
    asked.question = question_at(moment, language);
    const Bytes words = bytes_of(asked.question.s);
    asked.key.unit = asked.key.unit == UNIT_COUNT ? unit_named(words) : asked.key.unit;
    asked.key.loose = line_has(words, "order") || line_has(words, "顺序") ? 0 : asked.key.loose;
    choices_offer(&asked, moment, language);
    return asked;
}

bool answer_is_right(const Asked *asked, const char *given) {
    return key_accepts(&asked->key, bytes_of(choice_meant(asked, given)));
}

Text verdict_on(const Asked *asked, const char *given, Language language) {
    const Message judged = answer_is_right(asked, given) ? MSG_ANSWER_RIGHT : MSG_ANSWER_WRONG;
    return SAY(language, given[0] == '\0' ? MSG_ANSWER_SKIPPED : judged,
               text_cut(bytes_of(asked->answer.s), 50),
               text_cut(bytes_of(choice_meant(asked, given)), 20));
}
