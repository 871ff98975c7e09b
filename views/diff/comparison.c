/* Each side is replayed once, and what every input did is put into words; then the words are
 * compared. */
#include "diff/comparison.h"

#include "host/host_memory.h"
#include "pictures/scene.h"
#include "strings/cli_reply.h"
#include "world/alike.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Outcome outcome;
    Leeway leeway;
    int64_t keys_gained;
} InputRecord;

typedef struct {
    const Timeline *timeline;
    Language language;
    InputRecord *records; /* by input */
    int64_t keys_before;
    bool has_converted; /* in the current input */
} Recorder;

static void say(Outcome *outcome, Facet facet, const char *words) {
    free(outcome->facets[facet]);
    outcome->facets[facet] = must(strdup(words));
}

static int64_t keys_held(const World *world) {
    size_t keys = 0;
    for (size_t db = 0; db < DB_COUNT; db++) {
        keys += table_count(&world->engine.dbs[db].keys);
    }
    return (int64_t)keys;
}

/* The first conversion tells the story. Failing that, the latest choice does. */
static void record_encoding(Recorder *recorder, Outcome *outcome, const Moment *moment) {
    const Event *const event = moment->event;
    const Fields fields = event_fields(event);
    if (event->kind == EVENT_ENCODING_CONVERT) {
        const struct encoding_convert_event *const convert = &event->encoding_convert;
        const Text why =
            reason_text(recorder->language, convert->reason, convert->amount, convert->limit);
        say(outcome, FACET_ENCODING,
            SAY_ABOUT(recorder->language, MSG_DIFF_CONVERTS, &fields, why).s);
        recorder->has_converted = true;
        outcome->step = moment->step;
    } else {
        say(outcome, FACET_ENCODING,
            SAY_ABOUT(recorder->language, MSG_DIFF_STARTS_AS, &fields, "").s);
    }
}

static void record_lack(const Recorder *recorder, Outcome *outcome, Lack lack) {
    static const Message WORDS[] = {[LACKS_UNTIL] = MSG_DIFF_CAME,
                                    [LACKS_BY] = MSG_DIFF_CAME_BY,
                                    [LACKS_SINCE] = MSG_DIFF_WENT};
    if (lack.kind != LACKS_NOTHING) {
        say(outcome, FACET_LACK,
            SAY(recorder->language, WORDS[lack.kind], lack.what, version_text(lack.version)).s);
    }
}

static bool record(void *user, const Moment *moment) {
    Recorder *const recorder = user;
    const size_t index = timeline_index(recorder->timeline, moment);
    InputRecord *const current = &recorder->records[index];
    Outcome *const outcome = &current->outcome;
    const EventKind kind = moment->event->kind;
    if (moment_prints_reply(moment)) {
        const Command *const command = moment->world->request.command;
        current->leeway = leeway_of(command, moment->world->request.words.count);
        free(outcome->facets[FACET_REPLY]);
        outcome->facets[FACET_REPLY] =
            cli_reply_text(moment_printed(moment), CLI_READABLE, SIZE_MAX);
        record_lack(recorder, outcome, moment->world->engine.lacked);
    } else if ((kind == EVENT_ENCODING_CONVERT || kind == EVENT_ENCODING_CHOOSE) &&
               !recorder->has_converted) {
        record_encoding(recorder, outcome, moment);
    } else if (kind == EVENT_ZIPLIST_SETTLE) {
        say(outcome, FACET_CASCADE,
            SAY(recorder->language, MSG_DIFF_CASCADES, moment->event->ziplist_settle.resized).s);
        outcome->step = moment->step;
    }
    if (moment->step == recorder->timeline->entries[index].last_step) {
        const int64_t keys = keys_held(moment->world);
        current->keys_gained = keys - recorder->keys_before;
        say(outcome, FACET_KEYS,
            SAY(recorder->language, MSG_DIFF_KEYS, recorder->keys_before, keys).s);
        outcome->step = outcome->step == 0 ? moment->step : outcome->step;
        recorder->keys_before = keys;
        recorder->has_converted = false;
    }
    return true;
}

static InputRecord *record_side(Playback *playback, Language language) {
    Recorder recorder = {.timeline = &playback->timeline,
                         .language = language,
                         .records = must(calloc(playback->timeline.count, sizeof(InputRecord)))};
    timeline_scan(&playback->timeline, 1, INT64_MAX, record, &recorder);
    return recorder.records;
}

static bool facet_differs(const InputRecord *left, const InputRecord *right, Facet facet) {
    const char *const a = left->outcome.facets[facet];
    const char *const b = right->outcome.facets[facet];
    if (facet == FACET_KEYS) {
        return left->keys_gained != right->keys_gained;
    }
    if (a == NULL || b == NULL) {
        return a != b;
    }
    return facet == FACET_REPLY ? !replies_read_alike(bytes_of(a), bytes_of(b), left->leeway)
                                : strcmp(a, b) != 0;
}

static void release_outcome(const Outcome *outcome) {
    for (size_t facet = 0; facet < FACET_COUNT; facet++) {
        free(outcome->facets[facet]);
    }
}

static void show_input(Comparison *comparison, size_t index) {
    comparison->at = index;
    const Difference *const difference = comparison_difference(comparison);
    for (size_t side = 0; side < 2; side++) {
        Playback *const playback = comparison->sides[side];
        playback_go_to(playback, difference != NULL ? difference->sides[side].step
                                                    : playback->timeline.entries[index].last_step);
    }
}

Comparison *comparison_open(Playback *left, Playback *right, Language language) {
    Comparison *const comparison = must(calloc(1, sizeof *comparison));
    comparison->sides[0] = left;
    comparison->sides[1] = right;
    InputRecord *const records[2] = {record_side(left, language), record_side(right, language)};
    for (size_t i = 0; i < left->timeline.count; i++) {
        Difference difference = {.input = i,
                                 .sides = {records[0][i].outcome, records[1][i].outcome}};
        bool any = false;
        for (Facet facet = FACET_REPLY;
             facet < FACET_COUNT && input_acts(comparison_input(comparison, i)); facet++) {
            difference.differs[facet] = facet_differs(&records[0][i], &records[1][i], facet);
            any |= difference.differs[facet];
        }
        if (any) {
            comparison->differences = array_with_room(comparison->differences, comparison->count,
                                                      &comparison->capacity, sizeof difference);
            comparison->differences[comparison->count++] = difference;
        } else {
            release_outcome(&difference.sides[0]);
            release_outcome(&difference.sides[1]);
        }
    }
    free(records[0]);
    free(records[1]);
    show_input(comparison, comparison->count > 0 ? comparison->differences[0].input : 0);
    return comparison;
}

void comparison_close(Comparison *comparison) {
    if (comparison == NULL) {
        return;
    }
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < comparison->count; i++) {
            release_outcome(&comparison->differences[i].sides[side]);
        }
        playback_close(comparison->sides[side]);
    }
    free(comparison->differences);
    free(comparison);
}

const Input *comparison_input(const Comparison *comparison, size_t index) {
    return comparison->sides[0]->timeline.entries[index].input;
}

const Profile *comparison_profile(const Comparison *comparison, size_t side) {
    return comparison->sides[side]->timeline.runner.options.world.profile;
}

static int compare_to_input(const void *index, const void *difference) {
    const size_t a = *(const size_t *)index;
    const size_t b = ((const Difference *)difference)->input;
    return (a > b) - (a < b);
}

static const Difference *difference_at(const Comparison *comparison, size_t index) {
    return comparison->count == 0 ? NULL
                                  : bsearch(&index, comparison->differences, comparison->count,
                                            sizeof(Difference), compare_to_input);
}

const Difference *comparison_difference(const Comparison *comparison) {
    return difference_at(comparison, comparison->at);
}

void comparison_move(Comparison *comparison, Direction direction, bool to_difference) {
    const size_t step = (size_t)direction; /* going back past 0 wraps round, which ends the loop */
    for (size_t i = comparison->at + step; i < comparison->sides[0]->timeline.count; i += step) {
        if (to_difference ? difference_at(comparison, i) != NULL
                          : input_acts(comparison_input(comparison, i))) {
            show_input(comparison, i);
            return;
        }
    }
}

const char *facet_name(Facet facet, Language language) {
    static const Message NAMES[FACET_COUNT] = {MSG_REPLY_TITLE, MSG_FACET_LACK, MSG_HEAD_ENCODING,
                                               MSG_FACET_CASCADE, MSG_FACET_KEYS};
    return message(language, NAMES[facet]);
}

const char *facet_text(const Outcome *outcome, Facet facet, Language language) {
    const Message nothing = facet == FACET_ENCODING ? MSG_DIFF_UNCHANGED : MSG_DIFF_NONE;
    return outcome->facets[facet] != NULL ? outcome->facets[facet] : message(language, nothing);
}
