/* The steps of hash fields that expire. */
#include "subjects/fields/hashes.h"
#include "subjects/stop_rules.h"
#include "text/problem_text.h"
#include "types/field_deadlines.h"

#include <string.h>

static const Context *context_of(const Moment *moment) {
    return &moment->world->engine.ctx;
}

/* Each field's event comes while its hash is still under its key. */
static const Object *hash_named(const Moment *moment, Bytes key) {
    const Engine *const engine = &moment->world->engine;
    return db_peek(&engine->ctx, &engine->dbs[engine->ctx.db], key);
}

static bool reads_free(const Moment *moment) {
    return context_of(moment)->profile->reads_free_fields;
}

/* `names` has a comma on each side of each. */
static bool command_is_among(const Moment *moment, const char *names) {
    const Command *const command = moment->world->request.command;
    return command != NULL && strstr(names, text_format(",%s,", command->name).s) != NULL;
}

static bool sets_deadlines(const Moment *moment) {
    return command_is_among(moment, ",HEXPIRE,HPEXPIRE,HEXPIREAT,HPEXPIREAT,");
}

/* The bytes of a listpackex show its deadlines too. */
static bool stops_at_field(const Watching *watching) {
    Bytes key;
    const Object *const hash =
        event_key(watching->moment->event, &key) ? hash_named(watching->moment, key) : NULL;
    return stops_a_few_times(watching) || (is_guest_in(watching, PICTURE_BYTES) && hash != NULL &&
                                           hash->encoding == ENCODING_LISTPACKEX);
}

static bool stops_if_bytes_are_chosen(const Watching *watching) {
    return is_guest_in(watching, PICTURE_BYTES);
}

/* Among the bytes the move has told it all, unless the field was dead. */
static bool stops_at_deadline_set(const Watching *watching) {
    return watching->moment->event->field_deadline_set.dead_ms > 0 ? stops_at_field(watching)
                                                                   : stops_a_few_times(watching);
}

/* Valkey has a round on every tick. One is worth a stop if it is among the first to free anything,
 * or, with the picture chosen, to leave some hashes unseen. */
static bool stops_at_round(const Watching *watching) {
    const Moment *const moment = watching->moment;
    const struct field_round_event *const e = &moment->event->field_round;
    const Engine *const engine = &moment->world->engine;
    const int64_t freed_before = world_seen(moment->world, EVENT_FIELD_EXPIRE) - (int64_t)e->freed;
    return (is_in_sight(watching) && e->freed > 0 && freed_before < A_FEW) ||
           (is_guest_in(watching, PICTURE_FIELDS) &&
            timed_hashes_count(&engine->dbs[engine->ctx.db].timed_hashes) > e->hashes);
}

/* From 1, in the order of deadline. */
static size_t place_of(const Object *hash, Bytes field) {
    size_t place = 1;
    for (DeadlineWalk walk = {.hash = hash};
         hash_next_deadline(&walk) && !bytes_equal(walk.field, field);) {
        place++;
    }
    return place;
}

static bool is_in_windows(const Object *hash) {
    return hash_volatile_set(hash) != NULL && volatile_is_tree(hash_volatile_set(hash));
}

static void word_deadline_set(Wording *w, const Moment *moment) {
    const struct field_deadline_set_event *const e = &moment->event->field_deadline_set;
    const Object *const hash = hash_named(moment, e->key);
    if (hash == NULL) {
        return;
    }
    if (hash->encoding == ENCODING_LISTPACKEX) {
        w->id = MSG_SET_IN_TRIPLES;
        w->first = text_of_count(place_of(hash, e->field));
        w->second = text_of_count(object_count(hash));
    }
    prefer(w, hash_ebuckets(hash) != NULL, MSG_SET_IN_EBUCKETS);
    prefer(w, hash_volatile_set(hash) != NULL,
           is_in_windows(hash) ? MSG_SET_IN_WINDOWS : MSG_SET_IN_ARRAY);
    prefer(w, e->dead_ms > 0, MSG_SET_REVIVES);
}

static void word_triple_move(Wording *w, const Moment *moment) {
    const struct triple_move_event *const e = &moment->event->triple_move;
    prefer(w, !e->timed, MSG_TRIPLE_TO_THE_END);
    prefer(w, e->from == e->to, MSG_TRIPLE_STAYS);
}

/* It is reported beforehand, so the deadline is still there to read. */
static void word_deadline_clear(Wording *w, const Moment *moment) {
    const struct field_deadline_clear_event *const e = &moment->event->field_deadline_clear;
    const Object *const hash = hash_named(moment, e->key);
    const int64_t now_ms = clock_unix_ms(&context_of(moment)->clock);
    const int64_t old_ms =
        hash == NULL ? NO_DEADLINE : hash_peek_deadline(context_of(moment), hash, e->field);
    const bool is_dead = deadline_has_passed(old_ms, now_ms);
    w->first = text_span(is_dead ? now_ms - old_ms : old_ms - now_ms);
    prefer(w, command_is_among(moment, ",HPERSIST,"), MSG_CLEAR_BY_PERSIST);
    prefer(w, command_is_among(moment, ",HSET,HMSET,"),
           is_dead ? MSG_CLEAR_DEAD_BY_WRITE : MSG_CLEAR_BY_WRITE);
    prefer(w, command_is_among(moment, ",HDEL,HGETDEL,"),
           is_dead ? MSG_CLEAR_DEAD_BY_DELETE : MSG_CLEAR_BY_DELETE);
    prefer(w, sets_deadlines(moment), MSG_CLEAR_BY_PAST);
}

static void word_hide(Wording *w, const Moment *moment) {
    if (!reads_free(moment)) {
        w->id = only_reads(moment) ? MSG_HIDE_FROM_READ : MSG_HIDE_IN_PASSING;
        prefer(w, sets_deadlines(moment) || command_is_among(moment, ",HDEL,HPERSIST,"),
               MSG_HIDE_FROM_WRITE);
    }
}

static void word_expire(Wording *w, const Moment *moment) {
    const struct field_expire_event *const e = &moment->event->field_expire;
    const Object *const hash = hash_named(moment, e->key);
    if (e->by == EXPIRED_LAZY || hash == NULL) {
        prefer(w, !reads_free(moment), MSG_EXPIRE_BY_WRITE);
    } else if (files_hashes(context_of(moment))) {
        const int64_t misfiled_ms = object_timers(hash)->filed.deadline_ms -
                                    hash_peek_deadline(context_of(moment), hash, e->field);
        w->first = text_span(misfiled_ms);
        w->id = misfiled_ms > 0 ? MSG_EXPIRE_FILED_LATE : MSG_EXPIRE_AT_FRONT;
    } else {
        w->id = is_in_windows(hash) ? MSG_EXPIRE_WITH_WINDOW : MSG_EXPIRE_SAMPLED;
    }
}

static void add_last_field(Text *sentence, const Moment *moment, Language language) {
    const struct field_expire_event *const e = &moment->event->field_expire;
    const Object *const hash = hash_named(moment, e->key);
    if (hash != NULL && object_count(hash) == 1 &&
        (e->by == EXPIRED_ACTIVE || only_reads(moment))) {
        append_sentence(sentence, language, message(language, MSG_EXPIRE_TAKES_KEY));
    }
}

static void word_stay(Wording *w, const Moment *moment) {
    prefer(w, moment->event->hash_stay.late, MSG_STAY_LATE);
}

static void word_turn(Wording *w, const Moment *moment) {
    const Engine *const engine = &moment->world->engine;
    const Expiring *const front =
        ebuckets_first(&engine->dbs[engine->ctx.db].timed_hashes.by_deadline);
    if (front != NULL) {
        w->id = moment->event->field_turn.behind ? MSG_TURN_BEHIND : MSG_TURN_STOPS;
        w->first = text_name(sds_bytes(front->name), 20);
        w->second = text_span(front->deadline_ms - clock_unix_ms(&engine->ctx.clock));
    }
}

static void word_round(Wording *w, const Moment *moment) {
    const struct field_round_event *const e = &moment->event->field_round;
    const Engine *const engine = &moment->world->engine;
    prefer(w, e->percent > e->limit, MSG_FIELD_ROUND_OUT_OF_TIME);
    prefer(w, timed_hashes_count(&engine->dbs[engine->ctx.db].timed_hashes) == 0,
           MSG_FIELD_ROUND_EMPTIED);
    prefer(w, e->again, e->hashes == 0 ? MSG_ROUND_SAW_NOTHING : MSG_FIELD_ROUND_AGAIN);
}

static void trace_deadline_set(Trace *trace, const Event *event) {
    trace_touch(trace, event->field_deadline_set.field, MARK_CHANGED);
}

static void trace_deadline_clear(Trace *trace, const Event *event) {
    trace_touch(trace, event->field_deadline_clear.field, MARK_CHANGED);
}

static void trace_triple_lift(Trace *trace, const Event *event) {
    trace_touch(trace, event->triple_lift.field, MARK_VISITED);
}

static void trace_triple_move(Trace *trace, const Event *event) {
    trace_touch(trace, event->triple_move.field, MARK_CHANGED);
    trace->moved_from = event->triple_move.from;
    trace->moved_to = event->triple_move.to;
}

static void trace_hide(Trace *trace, const Event *event) {
    trace_touch(trace, event->field_hide.field, MARK_VISITED);
}

static void trace_expire(Trace *trace, const Event *event) {
    trace_touch(trace, event->field_expire.field, MARK_LEAVING);
}

static CodeLine code_of_expire(const Event *event) {
    return event->field_expire.by == EXPIRED_LAZY ? (CodeLine){MSG_CODE_DEAD_FIELD, 4}
                                                  : (CodeLine){MSG_CODE_FIELD_VISIT, 3};
}

static CodeLine code_of_turn(const Event *event) {
    return (CodeLine){MSG_CODE_FIELD_TURN, event->field_turn.behind ? 5 : 6};
}

static CodeLine code_of_round(const Event *event) {
    return (CodeLine){MSG_CODE_FIELD_ROUND, event->field_round.again ? 5 : 6};
}

const Step STEP_FIELD_DEADLINE_SET = {.picture = PICTURE_FIELDS,
                                      .trace = trace_deadline_set,
                                      .stops = stops_at_deadline_set,
                                      .word = word_deadline_set,
                                      .code = {MSG_CODE_FIELD_DEADLINE, 3}};
const Step STEP_FIELD_DEADLINE_CLEAR = {.picture = PICTURE_FIELDS,
                                        .trace = trace_deadline_clear,
                                        .stops = stops_at_field,
                                        .word = word_deadline_clear};
const Step STEP_TRIPLE_LIFT = {.picture = PICTURE_BYTES,
                               .trace = trace_triple_lift,
                               .stops = stops_if_bytes_are_chosen,
                               .hides_inside = true};
const Step STEP_TRIPLE_MOVE = {.picture = PICTURE_BYTES,
                               .trace = trace_triple_move,
                               .stops = stops_a_few_times,
                               .word = word_triple_move};
const Step STEP_FIELD_HIDE = {.picture = PICTURE_FIELDS,
                              .trace = trace_hide,
                              .stops = stops_at_field,
                              .word = word_hide,
                              .code = {MSG_CODE_DEAD_FIELD, 5},
                              .news = 9};
const Step STEP_FIELD_EXPIRE = {.picture = PICTURE_FIELDS,
                                .trace = trace_expire,
                                .stops = stops_at_field,
                                .word = word_expire,
                                .add_outcome = add_last_field,
                                .code_for = code_of_expire,
                                .news = 8};
const Step STEP_FIELDS_ARRIVE = {.picture = PICTURE_FIELDS, .stops = stops_if_chosen};
const Step STEP_FIELDS_LEAVE = {.picture = PICTURE_FIELDS, .stops = stops_if_chosen};
const Step STEP_HASH_STAY = {.picture = PICTURE_FIELDS,
                             .stops = stops_a_few_times,
                             .word = word_stay,
                             .code = {MSG_CODE_FIELD_DEADLINE, 6}};
const Step STEP_FIELD_TURN = {.picture = PICTURE_FIELDS,
                              .trace = trace_unmark,
                              .stops = stops_a_few_times,
                              .word = word_turn,
                              .code_for = code_of_turn};
const Step STEP_FIELD_ROUND = {.picture = PICTURE_FIELDS,
                               .trace = trace_unmark,
                               .stops = stops_at_round,
                               .word = word_round,
                               .code_for = code_of_round};
