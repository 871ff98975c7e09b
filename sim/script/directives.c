/* Everything about a line is checked here, so that running it later cannot fail. */
#include "script/directives.h"

#include "clients/session.h"
#include "commands/table.h"
#include "context.h"
#include "events/fields.h"
#include "script/config_line.h"
#include "script/duration.h"
#include "script/shown.h"
#include "script/template.h"
#include "script/traffic_plan.h"
#include "strings/lines.h"
#include "structures/skiplist.h"

#include <string.h>

enum {
    DELAY_MAX_MS = 60000
};

#define NEEDS_SYNTAX "--load|--config file [mark]"

const char *const PICTURE_NAMES[PICTURE_COUNT] = {
    "auto",
#define PICTURE(NAME, name) #name,
#include "script/pictures.def"
#undef PICTURE
};

bool seed_parse(Bytes text, int64_t *seed) {
    return integer_parse(text, seed) && *seed >= 0;
}

static bool read_profile(Words *words, Input *input, Problem *problem) {
    input->profile = profile_named(words->at[0]);
    return input->profile != NULL || problem_set(problem, PROBLEM_PROFILE, words->at[0]);
}

static bool read_seed(Words *words, Input *input, Problem *problem) {
    return seed_parse(words->at[0], &input->seed) ||
           problem_set(problem, PROBLEM_SEED, words->at[0]);
}

static bool read_wait(Words *words, Input *input, Problem *problem) {
    if (words->count == 1 && bytes_is(words->at[0], "timeouts")) {
        input->kind = INPUT_TIMEOUTS;
        input->patience = PATIENCE_ASKED_FOR;
        return true;
    }
    return duration_parse(input->operand, &input->wait_ms) ||
           problem_set(problem, PROBLEM_DURATION, input->operand);
}

static bool read_repeat(Words *words, Input *input, Problem *problem) {
    const Bytes count = line_take_word(&input->operand);
    if (!integer_parse(count, &input->times) || input->times < 0 || input->times > REPEAT_MAX) {
        return problem_set(problem, PROBLEM_REPEAT_COUNT, count);
    }
    Buffer trial = {.pool = words->pool};
    const bool ok = template_fill(input->operand, 1, &(Random){0}, &trial, problem);
    buffer_release(&trial);
    return ok;
}

static bool read_quiet(Words *words, Input *input, Problem *problem) {
    (void)words;
    (void)problem;
    input->hush =
        bytes_is(bytes_slice(input->text, 0, strlen("@setup")), "@setup") ? HUSH_ALL : HUSH_INSIDE;
    input->text = input->operand;
    return true;
}

static bool read_show(Words *words, Input *input, Problem *problem) {
    Shown shown;
    const bool is_read = shown_read(words, &shown, problem);
    input->picture = shown.picture;
    return is_read;
}

static bool read_levels(Words *words, Input *input, Problem *problem) {
    (void)input;
    for (size_t i = 0; i < words->count; i++) {
        int64_t level = 0;
        if (!integer_parse(words->at[i], &level) || level < 1 || level > SKIPLIST_MAX_LEVEL) {
            return problem_set(problem, PROBLEM_LEVEL, words->at[i]);
        }
    }
    return true;
}

static bool read_clock(Words *words, Input *input, Problem *problem) {
    return (integer_parse(words->at[0], &input->wall_start_ms) && input->wall_start_ms > 0 &&
            input->wall_start_ms <= CLOCK_LATEST_MS) ||
           problem_set(problem, PROBLEM_CLOCK, words->at[0]);
}

static bool read_client(Words *words, Input *input, Problem *problem) {
    input->delay_ms = -1;
    for (const Bytes *word = words->at + 1; word < words->at + words->count; word++) {
        int64_t db = 0;
        if (line_starts_with(*word, "db=")) {
            if (!integer_parse(bytes_slice(*word, strlen("db="), word->length), &db) || db < 0 ||
                db >= DB_COUNT) {
                return problem_set(problem, PROBLEM_DATABASE, *word);
            }
            input->names_db = true;
            input->db = (uint8_t)db;
        } else if (!duration_parse(*word, &input->delay_ms) || input->delay_ms > DELAY_MAX_MS) {
            return problem_set(problem, PROBLEM_DELAY, *word);
        }
    }
    return true;
}

static bool read_needs(Words *words, Input *input, Problem *problem) {
    (void)input;
    problem->context = bytes_of(NEEDS_SYNTAX);
    return bytes_is(words->at[0], "--load") || bytes_is(words->at[0], "--config") ||
           problem_set(problem, PROBLEM_DIRECTIVE_USAGE, bytes_of("@needs"));
}

static bool read_idle(Words *words, Input *input, Problem *problem) {
    return (integer_parse(words->at[0], &input->times) && input->times >= 0 &&
            input->times <= CLIENTS_MAX) ||
           problem_set(problem, PROBLEM_IDLE, words->at[0]);
}

static bool read_traffic(Words *words, Input *input, Problem *problem) {
    (void)input;
    return traffic_plan_read(words, &(TrafficPlan){{0}}, problem);
}

static bool read_wheel_part(Bytes word, WheelShape *shape, Problem *problem) {
    int64_t number = 0;
    const size_t equals = line_find(word, "=");
    const Bytes name = bytes_slice(word, 0, equals);
    const Bytes value = bytes_slice(word, equals < word.length ? equals + 1 : equals, word.length);
    if (bytes_is(name, "slots")) {
        const bool fits =
            integer_parse(value, &number) && number >= SHAPE_SLOTS_MIN && number <= SHAPE_SLOTS_MAX;
        shape->slots = (int16_t)(fits ? number : 0);
        return fits || problem_set(problem, PROBLEM_WHEEL_SLOTS, word);
    }
    if (bytes_is(name, "tick")) {
        const bool fits =
            duration_parse(value, &number) && number >= 1 && number <= SHAPE_TICK_MAX_MS;
        shape->tick_ms = (int32_t)(fits ? number : 0);
        return fits || problem_set(problem, PROBLEM_WHEEL_TICK, word);
    }
    if (bytes_is(name, "levels")) {
        const bool fits =
            integer_parse(value, &number) && number >= 1 && number <= SHAPE_LEVELS_MAX;
        shape->levels = (int16_t)(fits ? number : 0);
        return fits || problem_set(problem, PROBLEM_WHEEL_LEVELS, word);
    }
    return problem_set(problem, PROBLEM_WHEEL_PART, word);
}

static bool read_timers(Words *words, Input *input, Problem *problem) {
    input->shape = (WheelShape){.slots = 0};
    for (size_t i = 0; i < words->count; i++) {
        if (!read_wheel_part(words->at[i], &input->shape, problem)) {
            return false;
        }
    }
    return true;
}

static bool read_config(Words *words, Input *input, Problem *problem) {
    (void)input;
    return config_line_read(words, &(Settings){.of = {0}}, &(Setting){0}, problem);
}

static bool read_crash(Words *words, Input *input, Problem *problem) {
    (void)input;
    return words->count == 0 || bytes_is(words->at[0], "process") ||
           problem_set(problem, PROBLEM_CRASH, words->at[0]);
}

/* A @predict is written the same, but that its first field has no value: that is the question. */
static bool read_expect(Words *words, Input *input, Problem *problem) {
    if (!event_kind_named(words->at[0], &input->expected_kind)) {
        return problem_set(problem, PROBLEM_EVENT_KIND, words->at[0]);
    }
    Event blank;
    memset(&blank, 0, sizeof blank);
    blank.kind = input->expected_kind;
    const Fields fields = event_fields(&blank);
    for (size_t i = 1; i < words->count; i++) {
        const Bytes word = words->at[i];
        const char *const equals = memchr(word.data, '=', word.length);
        const Bytes name = equals == NULL ? word : (Bytes){word.data, (size_t)(equals - word.data)};
        if ((equals == NULL) != (input->kind == INPUT_PREDICT && i == 1) ||
            fields_find(&fields, name) == NULL) {
            problem->context = bytes_of(event_name(input->expected_kind));
            return problem_set(problem, PROBLEM_EVENT_FIELD, word);
        }
    }
    return true;
}

static const struct {
    DirectiveHelp help;
    InputKind kind;
    size_t fewest, most; /* words after the name */
    bool (*read)(Words *words, Input *input, Problem *problem);
} DIRECTIVES[] = {
    {{"@wait", "1500ms|2s|5m|1h|timeouts"}, INPUT_WAIT, 1, 2, read_wait},
    {{"@repeat", "count command"}, INPUT_REPEAT, 2, SIZE_MAX, read_repeat},
    {{"@show", SHOW_SYNTAX}, INPUT_SHOW, 1, 2 + RIVALS_SHOWN_MAX, read_show},
    {{"@seed", "number"}, INPUT_SEED, 1, 1, read_seed},
    {{"@profile", "version"}, INPUT_PROFILE, 1, 1, read_profile},
    {{"@clock", "unix-ms"}, INPUT_CLOCK, 1, 1, read_clock},
    {{"@client", "name [delay] [db=N]"}, INPUT_CLIENT, 1, 3, read_client},
    {{"@together", ""}, INPUT_TOGETHER, 0, 0, NULL},
    {{"@pipeline", ""}, INPUT_PIPELINE, 0, 0, NULL},
    {{"@end", ""}, INPUT_END, 0, 0, NULL},
    {{"@idle", "connections"}, INPUT_IDLE, 1, 1, read_idle},
    {{"@traffic", "[name=value ...]|off"}, INPUT_TRAFFIC, 0, SIZE_MAX, read_traffic},
    {{"@config", "name value"}, INPUT_CONFIG, 2, SIZE_MAX, read_config},
    {{"@crash", "[process]"}, INPUT_CRASH, 0, 1, read_crash},
    {{"@predict", "kind field [field=value ...]"}, INPUT_PREDICT, 2, SIZE_MAX, read_expect},
    {{"@disconnect", ""}, INPUT_DISCONNECT, 0, 0, NULL},
    {{"@quiet", "command"}, INPUT_COMMAND, 1, SIZE_MAX, read_quiet},
    {{"@setup", "command"}, INPUT_COMMAND, 1, SIZE_MAX, read_quiet},
    {{"@levels", "level [level ...]"}, INPUT_LEVELS, 1, FORCED_LEVELS_MAX, read_levels},
    {{"@timers", "[slots=N] [tick=DURATION] [levels=N]"}, INPUT_TIMERS, 0, 3, read_timers},
    {{"@needs", NEEDS_SYNTAX}, INPUT_NEEDS, 2, 3, read_needs},
    {{"@expect", "kind [field=value ...]"}, INPUT_EXPECT, 1, SIZE_MAX, read_expect},
};

size_t directive_count(void) {
    return COUNT_OF(DIRECTIVES);
}

DirectiveHelp directive_help(size_t index) {
    return DIRECTIVES[index].help;
}

/* redis-cli repeats a command that follows a count. */
static bool read_command(Words *words, Input *input, Problem *problem) {
    static const char *const LISTENING[] = {"SUBSCRIBE", "PSUBSCRIBE", "MONITOR"};
    int64_t times = 0;
    input->is_counted = words->count > 1 && integer_parse(words->at[0], &times);
    const size_t first = input->is_counted ? 1 : 0;
    if (input->is_counted) {
        input->kind = INPUT_REPEAT;
        input->times = times;
        line_take_word(&input->operand);
    }
    const Command *const command = /* every blocking command's name starts with a B */
        words->at[first].length > 0 && ascii_lower(words->at[first].data[0]) == 'b'
            ? command_find(words->at + first, words->count - first)
            : NULL;
    input->may_block = (command != NULL && command->family == FAMILY_BLOCKING) ||
                       bytes_is_any(words->at[first], LISTENING, COUNT_OF(LISTENING));
    return !input->is_counted || (times >= 1 && times <= REPEAT_MAX) ||
           problem_set(problem, PROBLEM_COMMAND_COUNT, words->at[0]);
}

/* Takes the "@setup" off a wait or a repeat. */
static bool take_staging(Bytes *line) {
    static const char *const STAGED[] = {"@wait", "@repeat"};
    Bytes rest = *line;
    if (line->data[0] != '@' || !bytes_is(line_take_word(&rest), "@setup")) {
        return false;
    }
    const Bytes directive = rest;
    const bool is_staged = bytes_is_any(line_take_word(&rest), STAGED, COUNT_OF(STAGED));
    *line = is_staged ? directive : *line;
    return is_staged;
}

bool input_read(Bytes line, Words *words, Input *input, Problem *problem) {
    const bool is_staging = take_staging(&line);
    *input =
        (Input){.kind = INPUT_COMMAND, .is_staging = is_staging, .text = line, .operand = line};
    if (!words_split(words, line, problem)) {
        return false;
    }
    if (line.data[0] != '@') {
        return read_command(words, input, problem);
    }
    const Bytes name = line_take_word(&input->operand);
    for (size_t i = 0; i < COUNT_OF(DIRECTIVES); i++) {
        if (!bytes_is(name, DIRECTIVES[i].help.name)) {
            continue;
        }
        input->kind = DIRECTIVES[i].kind;
        words_split(words, input->operand, problem);
        const bool wraps_command = input->kind == INPUT_REPEAT || input->kind == INPUT_COMMAND;
        if (words->count < DIRECTIVES[i].fewest || words->count > DIRECTIVES[i].most ||
            (wraps_command && line_starts_with(words->at[DIRECTIVES[i].fewest - 1], "@"))) {
            problem->context = bytes_of(DIRECTIVES[i].help.syntax);
            return problem_set(problem, PROBLEM_DIRECTIVE_USAGE, name);
        }
        return DIRECTIVES[i].read == NULL || DIRECTIVES[i].read(words, input, problem);
    }
    return problem_set(problem, PROBLEM_UNKNOWN_DIRECTIVE, name);
}
