/* Each problem has a message, in which {1} is the culprit and {2} what would have been right. */
#include "text/problem_text.h"

#include "loop/pollers.h"
#include "loop/traffic.h"
#include "script/directives.h"
#include "script/script.h"
#include "support/lines.h"

#include <string.h>
#include <unistr.h>

static const Message MESSAGES[] = {
    [PROBLEM_NOT_UTF8] = MSG_BAD_ENCODING,
    [PROBLEM_TOO_BIG] = MSG_BAD_SIZE,
    [PROBLEM_OPEN_QUOTE] = MSG_BAD_OPEN_QUOTE,
    [PROBLEM_AFTER_QUOTE] = MSG_BAD_AFTER_QUOTE,
    [PROBLEM_CURLY_QUOTE] = MSG_BAD_CURLY_QUOTE,
    [PROBLEM_ODD_SPACE] = MSG_BAD_SPACE,
    [PROBLEM_STRAY_TEXT] = MSG_BAD_STRAY_TEXT,
    [PROBLEM_UNKNOWN_DIRECTIVE] = MSG_BAD_DIRECTIVE,
    [PROBLEM_DIRECTIVE_USAGE] = MSG_BAD_USAGE,
    [PROBLEM_PROFILE] = MSG_BAD_PROFILE,
    [PROBLEM_SEED] = MSG_BAD_SEED,
    [PROBLEM_DURATION] = MSG_BAD_DURATION,
    [PROBLEM_REPEAT_COUNT] = MSG_BAD_REPEAT_COUNT,
    [PROBLEM_COMMAND_COUNT] = MSG_BAD_COMMAND_COUNT,
    [PROBLEM_BINARY] = MSG_BAD_BINARY,
    [PROBLEM_RAND] = MSG_BAD_RAND,
    [PROBLEM_PICTURE] = MSG_BAD_PICTURE,
    [PROBLEM_LEVEL] = MSG_BAD_LEVEL,
    [PROBLEM_EVENT_KIND] = MSG_BAD_EVENT_KIND,
    [PROBLEM_EVENT_FIELD] = MSG_BAD_EVENT_FIELD,
    [PROBLEM_CLOCK] = MSG_BAD_CLOCK,
    [PROBLEM_DELAY] = MSG_BAD_DELAY,
    [PROBLEM_IDLE] = MSG_BAD_IDLE,
    [PROBLEM_TRAFFIC] = MSG_BAD_TRAFFIC,
    [PROBLEM_CRASH] = MSG_BAD_CRASH,
    [PROBLEM_UNENDED] = MSG_BAD_UNENDED,
    [PROBLEM_MEMORY_LIMIT] = MSG_BAD_MEMORY,
    [PROBLEM_CLIENT_LIMIT] = MSG_BAD_CROWD,
    [PROBLEM_INTERRUPTED] = MSG_BAD_INTERRUPTED,
};

void append_sentence(Text *text, Language language, const char *sentence) {
    text_append(text, language == ENGLISH && text->s[0] != '\0' ? " " : "");
    text_append(text, sentence);
}

void append_suggestion(Text *text, Language language, const Suggestion *suggestion) {
    if (suggestion->best != NULL) {
        append_sentence(text, language, SAY(language, MSG_DID_YOU_MEAN, suggestion->best).s);
    }
}

void append_item(Text *list, const char *item) {
    text_append(list, list->s[0] == '\0' ? "" : ", ");
    text_append(list, item);
}

static Text field_names(Bytes kind) {
    Event blank;
    memset(&blank, 0, sizeof blank);
    event_kind_named(kind, &blank.kind);
    const Fields fields = event_fields(&blank);
    Text names = {""};
    for (size_t i = 0; i < fields.count; i++) {
        append_item(&names, fields.at[i].name);
    }
    return names;
}

static Text what_is_allowed(const Problem *problem, Suggestion *suggestion) {
    Text allowed = {""};
    ucs4_t character = 0;
    switch (problem->kind) {
    case PROBLEM_TOO_BIG:
        return text_number(SCRIPT_MAX_MIB);
    case PROBLEM_DURATION:
        return text_number(WAIT_MAX_HOURS);
    case PROBLEM_REPEAT_COUNT:
    case PROBLEM_COMMAND_COUNT:
        return text_number(REPEAT_MAX);
    case PROBLEM_DIRECTIVE_USAGE:
        return text_cut(problem->context, 60);
    case PROBLEM_EVENT_FIELD:
        return field_names(problem->context);
    case PROBLEM_ODD_SPACE:
        u8_mbtouc(&character, (const uint8_t *)problem->culprit.data, problem->culprit.length);
        return text_format("U+%04X", character);
    case PROBLEM_UNKNOWN_DIRECTIVE:
        for (size_t i = 0; i < directive_count(); i++) {
            append_item(&allowed, directive_help(i).name);
            suggestion_offer(suggestion, directive_help(i).name);
        }
        break;
    case PROBLEM_IDLE:
        return text_number(IDLE_MAX);
    case PROBLEM_TRAFFIC:
        for (TrafficKnob knob = TRAFFIC_RATE; knob < TRAFFIC_KNOBS; knob++) {
            append_item(&allowed, traffic_knob_name(knob));
        }
        break;
    case PROBLEM_PROFILE:
        for (size_t i = 0; i < profile_count(); i++) {
            append_item(&allowed, profile_at(i)->name);
        }
        break;
    case PROBLEM_PICTURE:
        for (size_t i = 0; i < PICTURE_COUNT; i++) {
            append_item(&allowed, PICTURE_NAMES[i]);
        }
        break;
    case PROBLEM_EVENT_KIND:
        for (size_t i = 0; i < EVENT_KIND_COUNT; i++) {
            suggestion_offer(suggestion, event_name((EventKind)i));
        }
        break;
    default:
        break;
    }
    return allowed;
}

Text problem_text(Language language, const Problem *problem) {
    Suggestion suggestion = {.typed = problem->culprit};
    const Text allowed = what_is_allowed(problem, &suggestion);
    const bool one_will_do = problem->kind == PROBLEM_UNKNOWN_DIRECTIVE && suggestion.best != NULL;
    Text text = SAY(language, one_will_do ? MSG_BAD_DIRECTIVE_NAME : MESSAGES[problem->kind],
                    text_name(problem->culprit, 30), allowed);
    append_suggestion(&text, language, &suggestion);
    return text;
}

Text remark_text(Language language, const Remark *remark) {
    static const Message REMARKS[REMARK_KIND_COUNT] = {
        [REMARK_TAKEN_AS_COMMAND] = MSG_REMARK_COMMAND,
        [REMARK_TAKEN_AS_PROSE] = MSG_REMARK_PROSE,
        [REMARK_MARK_IS_DATA] = MSG_REMARK_MARK,
        [REMARK_SHELL_LINE] = MSG_REMARK_SHELL,
        [REMARK_CLI_WORD] = MSG_REMARK_CLI_WORD,
        [REMARK_UNPROMPTED_BLOCK] = MSG_REMARK_BLOCK,
        [REMARK_UNREADABLE] = MSG_REMARK_UNREADABLE};
    Bytes rest = remark->text;
    Bytes line = rest;
    lines_next(&rest, &line);
    return SAY(language, REMARKS[remark->kind], text_cut(line, 30),
               remark->kind == REMARK_UNREADABLE ? problem_text(language, &remark->problem)
                                                 : text_of_string(""));
}
