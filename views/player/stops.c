/* A step is judged by itself, never by the route that led to it, so going back meets the same
 * stops as going forward. */
#include "player/stops.h"

#include "pictures/pictures.h"
#include "pictures/towers.h"
#include "strings/cli_reply.h"

enum {
    A_FEW = 3,
    MANY = 24,
    LINKS_MAX = 12
};

static bool is_silent(const Moment *moment, const Input *command) {
    return command->hush == HUSH_ALL && moment->event->kind == EVENT_REPLY &&
           !resp_is_error(moment->event->reply.resp);
}

bool is_landmark(const Moment *moment) {
    const EventKind kind = moment->event->kind;
    const Input *const origin = moment->world->request.input;
    return kind == EVENT_NOTE || kind == EVENT_WORLD_START || kind == EVENT_LOAD_DONE ||
           kind == EVENT_REPEAT_END || (kind == EVENT_WAIT_END && !moment->input->is_served) ||
           kind == EVENT_TOGETHER_END || kind == EVENT_RESTART ||
           (kind == EVENT_HOLD && moment->event->hold.blocked) ||
           ((kind == EVENT_REPLY || kind == EVENT_BLOCKED) &&
            (origin == NULL || (origin->kind == INPUT_COMMAND && !is_silent(moment, origin))) &&
            moment->ordinal <= LINKS_MAX);
}

static bool only_reads(const Moment *moment) {
    const Command *const command = moment->world->request.command;
    return command != NULL && !command_writes(command);
}

static bool holds_dead_keys(const World *world) {
    return shadow_score(&world->shadow, RIVAL_SWEEP, world_ms(world)).dead_held > 0;
}

static bool stops_by_rule(const Moment *moment, bool is_pinned) {
    static const StopRule RULES[EVENT_KIND_COUNT] = {
#define MESSAGE(id, english, chinese)
#define STEP(KIND, picture, stops, ...) [EVENT_##KIND] = STOPS_##stops,
#include "text/messages/steps.def"
#undef STEP
#undef MESSAGE
    };
    switch (RULES[moment->event->kind]) {
    case STOPS_FEW:
        return moment->ordinal <= A_FEW;
    case STOPS_MANY:
        return moment->ordinal <= MANY;
    case STOPS_READING:
        return moment->ordinal <= A_FEW && only_reads(moment);
    case STOPS_READING_MANY:
        return moment->ordinal <= MANY && (is_pinned || only_reads(moment));
    case STOPS_CHOSEN:
        return is_pinned;
    default:
        return false;
    }
}

static bool stops_in_dict(const Moment *moment, const Table *table, Picture wanted,
                          bool is_pinned) {
    const EventKind kind = moment->event->kind;
    if (kind == EVENT_REHASH_STEP && moment->ordinal >= A_FEW &&
        !moment_is_inside(moment, EVENT_COMMAND)) {
        return false; /* cron moves one bucket much like another */
    }
    if (is_pinned) {
        const Scene scene = scene_at(moment, &(const Trace){.length = 0}, NULL, ENGLISH, wanted);
        return table == rehash_subject(&scene) && moment->ordinal <= LINKS_MAX / 2 &&
               (kind != EVENT_DICT_FIND || only_reads(moment) || table_is_rehashing(table));
    }
    if (moment->ordinal > A_FEW || moment_is_inside(moment, EVENT_CYCLE_START)) {
        return false;
    }
    if (table_role(table) == DICT_EXPIRES) {
        return false; /* its story is the sweep's */
    }
    if (table_role(table) == DICT_ZSET) { /* a write's story is the skiplist's */
        return kind == EVENT_DICT_FIND && only_reads(moment);
    }
    return (kind != EVENT_DICT_FIND || only_reads(moment)) &&
           (table_role(table) != DICT_KEYS || table_is_rehashing(table));
}

static bool stops_in_skiplist(const Moment *moment) {
    const EventKind kind = moment->event->kind;
    const bool relinks = kind == EVENT_SKIPLIST_UNLINK || kind == EVENT_SKIPLIST_SPAN;
    if (kind == EVENT_SKIPLIST_SPAN) {
        const size_t level = moment->event->skiplist_span.level - 1;
        if (event_search(moment->event)->last[level]->levels[level].forward == NULL) {
            return false; /* a link to nil is drawn with no span */
        }
    }
    return world_seen(moment->world, EVENT_SKIPLIST_SEARCH) <= A_FEW &&
           (!relinks || moment->ordinal <= LINKS_MAX);
}

static bool stops_in_sweep(const Moment *moment, bool is_pinned) {
    const Event *const event = moment->event;
    const SweepRound *const round = &moment->world->engine.sweep.round;
    const bool is_last = !sweep_repeats_after(&moment->world->engine.ctx, round);
    /* When every key is dead, one round says it all. */
    const bool is_fresh =
        round->expired > 0 && round->number <= (round->expired == round->sampled ? 1 : A_FEW);
    const bool missed_some = is_pinned && holds_dead_keys(moment->world);
    switch (event->kind) {
    case EVENT_CYCLE_START:
        return event->cycle_start.fast && world_seen(moment->world, EVENT_CYCLE_END) < A_FEW;
    case EVENT_EXPIRE_DELETE:
        return moment->ordinal < A_FEW;
    case EVENT_EXPIRE_ROUND: /* a stop of its own, so that a class can predict what follows */
        return is_last && round->sampled > 0
                   ? round->number > 1 || round->expired > 0 || missed_some
                   : is_fresh;
    case EVENT_EXPIRE_REPEAT:
        return is_fresh;
    case EVENT_CYCLE_END:
        return event->cycle_end.expired > 0 || missed_some;
    default:
        return false;
    }
}

/* The first key's fate in each structure, then one stop a tick while there is a score to watch. */
static bool stops_in_race(const Moment *moment) {
    const Event *const event = moment->event;
    if (event->kind == EVENT_CYCLE_END) {
        return event->cycle_end.expired > 0 || holds_dead_keys(moment->world);
    }
    return (event->kind == EVENT_TIMER_FIRE &&
            moment->world->shadow.scores[event->timer_fire.timer].released == 1) ||
           (event->kind == EVENT_EXPIRE_DELETE && moment->ordinal == 1);
}

/* Bulk work, whose inside is not what anybody came to see. */
static bool is_passed_over(const Moment *moment) {
    return (moment->input->kind == INPUT_COMMAND && moment->input->hush != HUSH_NONE) ||
           moment->world->traffic.is_running || moment_is_inside(moment, EVENT_ENCODING_LIMIT) ||
           moment_is_inside(moment, EVENT_CRASH);
}

/* The steps that a picture shows though they are not its own. */
static bool stops_as_guest(const Moment *moment, Picture pinned) {
    const EventKind kind = moment->event->kind;
    return moment->ordinal <= A_FEW &&
           ((pinned == PICTURE_KEYSPACE &&
             (kind == EVENT_EXPIRE_DELETE || kind == EVENT_EVICT_KEY)) ||
            (pinned == PICTURE_POLLERS && kind == EVENT_LOOP_POLL) ||
            (pinned == PICTURE_DISK && kind == EVENT_SNAPSHOT_DONE) ||
            (pinned == PICTURE_CASCADE && kind == EVENT_PACK_INSERT) ||
            (pinned == PICTURE_LIST && picture_of_event(moment) == PICTURE_BYTES));
}

bool is_stop(const Moment *moment, Picture wanted) {
    const EventKind kind = moment->event->kind;
    const Picture pinned = wanted != PICTURE_AUTO ? wanted : picture_staged(moment);
    const bool is_pinned = pinned != PICTURE_AUTO;
    const Picture own = picture_of_event(moment);
    if (moment->prediction != NULL || is_landmark(moment)) {
        return true;
    }
    if (own == PICTURE_AUTO || is_passed_over(moment)) {
        return false;
    }
    if (kind == EVENT_EVICT_START && moment->event->evict_start.policy == POLICY_NO_EVICTION) {
        return false; /* if the command is refused, its reply says why */
    }
    if (kind == EVENT_CACHE_SECOND) {
        return moment->event->cache_second.turned;
    }
    if (moment->input->kind == INPUT_REPEAT) {
        return (kind == EVENT_ENCODING_LIMIT || kind == EVENT_ENCODING_CONVERT) &&
               moment->ordinal == 1 && (!is_pinned || pinned == own);
    }
    if (pinned == PICTURE_RACE) {
        return stops_in_race(moment);
    }
    const Table *const table = event_table(moment->event);
    if (table != NULL && pinned != own) {
        return (!is_pinned || pinned == PICTURE_REHASH) &&
               stops_in_dict(moment, table, wanted, is_pinned);
    }
    if (table != NULL) {
        return stops_in_dict(moment, table, wanted, own == PICTURE_REHASH);
    }
    if (is_pinned && pinned != own) {
        return stops_as_guest(moment, pinned);
    }
    switch (own) {
    case PICTURE_SKIPLIST:
        return stops_in_skiplist(moment);
    case PICTURE_SWEEP:
        return stops_in_sweep(moment, is_pinned);
    default:
        return stops_by_rule(moment, is_pinned);
    }
}
