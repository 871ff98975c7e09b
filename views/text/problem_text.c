/* Each problem has a message, in which {1} is the culprit and {2} what would have been right. */
#include "text/problem_text.h"

#include "loop/pollers.h"
#include "loop/traffic.h"
#include "origin/origin.h"
#include "script/directives.h"
#include "script/duration.h"
#include "script/script.h"
#include "strings/lines.h"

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
    [PROBLEM_WHEEL_PART] = MSG_BAD_WHEEL_PART,
    [PROBLEM_WHEEL_SLOTS] = MSG_BAD_WHEEL_SLOTS,
    [PROBLEM_WHEEL_TICK] = MSG_BAD_WHEEL_TICK,
    [PROBLEM_WHEEL_LEVELS] = MSG_BAD_WHEEL_LEVELS,
    [PROBLEM_CRASH] = MSG_BAD_CRASH,
    [PROBLEM_UNENDED] = MSG_BAD_UNENDED,
    [PROBLEM_DATABASE] = MSG_BAD_DATABASE,
    [PROBLEM_MONITOR_LINE] = MSG_BAD_MONITOR_LINE,
    [PROBLEM_IS_DATA] = MSG_BAD_IS_DATA,
    [PROBLEM_NEEDS_FILE] = MSG_BAD_NEEDS_FILE,
    [PROBLEM_UNREADABLE] = MSG_BAD_UNREADABLE,
    [PROBLEM_EMPTY_FOLDER] = MSG_BAD_EMPTY_FOLDER,
    [PROBLEM_MANIFEST] = MSG_BAD_MANIFEST,
    [PROBLEM_DATA_TOO_BIG] = MSG_BAD_DATA_SIZE,
    [PROBLEM_DATA_MEMORY] = MSG_BAD_DATA_MEMORY,
    [PROBLEM_CONFIG_LINE] = MSG_BAD_CONFIG_LINE,
    [PROBLEM_CONFIG_WORDS] = MSG_BAD_CONFIG_WORDS,
    [PROBLEM_NO_SUCH_SETTING] = MSG_BAD_SETTING,
    [PROBLEM_SETTING_NOT_SIMULATED] = MSG_BAD_SETTING_UNSIMULATED,
    [PROBLEM_CONFIG_VALUE] = MSG_BAD_CONFIG_VALUE,
    [PROBLEM_MEMORY_LIMIT] = MSG_BAD_MEMORY,
    [PROBLEM_CLIENT_LIMIT] = MSG_BAD_CROWD,
    [PROBLEM_INTERRUPTED] = MSG_BAD_INTERRUPTED,
};

void append_sentence(Text *text, Language language, const char *sentence) {
    text_append(text, language == ENGLISH && text->s[0] != '\0' && sentence[0] != '\0' ? " " : "");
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

static Text values_of(const SettingRule *rule) {
    Text values = {""};
    switch (rule->form) {
    case SETTING_IS_CHOICE:
        for (int64_t i = 0; i <= rule->highest; i++) {
            append_item(&values, rule->words[i]);
        }
        return values;
    case SETTING_IS_SWITCH:
        return text_of_string("yes, no");
    case SETTING_IS_MEMORY:
        return text_of_string("0, 64, 512kb, 100mb, 2gb, …");
    case SETTING_IS_NOTICE_CLASSES:
        return text_of_string("\"\", Ex, KEA, K$lg, …");
    case SETTING_IS_SAVE_POINTS:
        return text_of_string("\"\", 3600 1, 3600 1 300 100, …");
    default:
        return text_format("%s … %s", text_number(rule->lowest).s, text_number(rule->highest).s);
    }
}

static Text flaw_text(Language language, const Flaw *flaw) {
    static const Message CAUSES[FLAW_KIND_COUNT] = {
        [FLAW_CUT] = MSG_FLAW_CUT,
        [FLAW_NOT_REDIS] = MSG_FLAW_NOT_REDIS,
        [FLAW_NEWER] = MSG_FLAW_NEWER,
        [FLAW_UNKNOWN_RECORD] = MSG_FLAW_UNKNOWN_RECORD,
        [FLAW_BAD_RECORD] = MSG_FLAW_BAD_RECORD,
        [FLAW_BAD_VALUE] = MSG_FLAW_BAD_VALUE,
        [FLAW_TWICE] = MSG_FLAW_TWICE,
        [FLAW_DATABASE] = MSG_FLAW_DATABASE,
        [FLAW_CHECKSUM] = MSG_FLAW_CHECKSUM,
        [FLAW_NOT_A_COMMAND] = MSG_FLAW_NOT_A_COMMAND,
        [FLAW_UNKNOWN_COMMAND] = MSG_FLAW_UNKNOWN_COMMAND,
        [FLAW_OPEN_TRANSACTION] = MSG_FLAW_OPEN_TRANSACTION};
    return SAY(language, MSG_BAD_DATA, text_format("%zu", flaw->offset),
               SAY(language, CAUSES[flaw->kind], text_name(label_bytes(&flaw->subject), 40),
                   (int64_t)DUMP_VERSION_REDIS));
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
    case PROBLEM_DATA_TOO_BIG:
        return text_number(DATA_MAX_MIB);
    case PROBLEM_UNREADABLE:
        return text_of_string(strerror(problem->error));
    case PROBLEM_NEEDS_FILE:
        return text_cut(problem->context, 200);
    case PROBLEM_NO_SUCH_SETTING:
        for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
            suggestion_offer(suggestion, setting_rule(setting)->name);
        }
        break;
    case PROBLEM_CONFIG_VALUE:
        return values_of(setting_rule(setting_named(problem->culprit)));
    case PROBLEM_CLIENT_LIMIT:
    case PROBLEM_IDLE:
        return text_number(CLIENTS_MAX);
    case PROBLEM_WHEEL_SLOTS:
        return text_format("%d … %d", SHAPE_SLOTS_MIN, SHAPE_SLOTS_MAX);
    case PROBLEM_WHEEL_TICK:
        return text_number(SHAPE_TICK_MAX_MS / 1000);
    case PROBLEM_WHEEL_LEVELS:
        return text_number(SHAPE_LEVELS_MAX);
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
    if (problem->kind == PROBLEM_DATA_FLAW) {
        return flaw_text(language, &problem->flaw);
    }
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
        [REMARK_SYNOPSIS] = MSG_REMARK_SYNOPSIS,
        [REMARK_PROMPT_DATABASE] = MSG_REMARK_DATABASE,
        [REMARK_UNREADABLE] = MSG_REMARK_UNREADABLE};
    Bytes rest = remark->text;
    Bytes line = rest;
    lines_next(&rest, &line);
    return SAY(language, REMARKS[remark->kind], text_cut(line, 30),
               remark->kind == REMARK_UNREADABLE ? problem_text(language, &remark->problem)
                                                 : text_of_string(""));
}
