/* Picks the wording that fits an event. The wordings are in text/messages/steps/. */
#include "narration/sentence.h"

#include "keyspace/access.h"
#include "narration/loaded.h"
#include "narration/outcome.h"
#include "pictures/towers.h"

/* A message, and what it needs beyond the event's own fields. */
typedef struct {
    Message id;
    Text first, second;
} Wording;

static Message usual_message(EventKind kind) {
    static const Message MESSAGES[] = {
#define EVENT(KIND, member, name, nesting, fields) MSG_WHY_##KIND,
#include "events/events.def"
#undef EVENT
    };
    return MESSAGES[kind];
}

static void prefer(Wording *wording, bool when, Message id) {
    wording->id = when ? id : wording->id;
}

static void word_choice(Wording *w, const struct encoding_choose_event *choice, Language language) {
    w->first = reason_text(language, choice->reason, choice->amount, choice->limit);
    prefer(w, choice->encoding == ENCODING_INT, MSG_CHOSE_INT);
    prefer(w, choice->encoding == ENCODING_EMBSTR, MSG_CHOSE_EMBSTR);
    prefer(w, choice->encoding == ENCODING_RAW, MSG_CHOSE_RAW);
    prefer(w, choice->reason == REASON_EDITED, MSG_CHOSE_EDITED);
    prefer(w, choice->encoding == ENCODING_INTSET, MSG_CHOSE_INTSET);
    prefer(w, object_table(choice->value) != NULL, MSG_CHOSE_LARGE);
    prefer(w, choice->encoding == ENCODING_QUICKLIST, MSG_CHOSE_QUICKLIST);
}

static void word_value(Wording *w, const Event *e, Language language) {
    switch (e->kind) {
    case EVENT_ENCODING_CHOOSE:
        word_choice(w, &e->encoding_choose, language);
        break;
    case EVENT_ENCODING_LIMIT:
        w->first = reason_text(language, e->encoding_limit.reason, e->encoding_limit.amount,
                               e->encoding_limit.limit);
        prefer(w, e->encoding_limit.reason == REASON_SHRUNK, MSG_ENCODING_SHRINKS);
        break;
    case EVENT_ENCODING_CONVERT:
        w->first = reason_text(language, e->encoding_convert.reason, e->encoding_convert.amount,
                               e->encoding_convert.limit);
        break;
    case EVENT_PACK_FIND:
        prefer(w, !e->pack_find.found, MSG_PACK_MISS);
        break;
    case EVENT_PACK_REPLACE:
        prefer(w, e->pack_replace.bytes == e->pack_replace.old_bytes, MSG_PACK_SAME_SIZE);
        break;
    case EVENT_PACK_INSERT:
        prefer(w, e->pack_insert.shifted == 0, MSG_PACK_APPENDS);
        break;
    case EVENT_LIST_SEEK:
        prefer(w, e->list_seek.in_blocks, MSG_QUICK_SEEK);
        break;
    case EVENT_SCAN_BUCKET:
        prefer(w, e->scan_bucket.rehashing, MSG_SCAN_BOTH);
        prefer(w, e->scan_bucket.repeats > 0, MSG_SCAN_REPEATS);
        break;
    case EVENT_INTSET_INSERT:
        prefer(w, e->intset_insert.shifted == 0, MSG_INTSET_APPENDS);
        break;
    case EVENT_INTSET_FIND:
        prefer(w, !e->intset_find.found, MSG_INTSET_MISS);
        break;
    default:
        break;
    }
}

static void word_dict(Wording *w, const Moment *moment, const Table *table, Language language) {
    const Event *const e = moment->event;
    const Command *const command = moment->world->request.command;
    Bytes key = bytes_of("");
    event_key(e, &key);
    w->first = dict_title(language, table_role(table), key);
    if (e->kind == EVENT_DICT_FIND && table_is_rehashing(table)) {
        w->id = e->dict_find.table == 0 ? MSG_FOUND_IN_OLD : MSG_FOUND_IN_NEW;
        prefer(w, !e->dict_find.found, MSG_MISSED_IN_BOTH);
    } else if (e->kind == EVENT_DICT_FIND) {
        prefer(w, !e->dict_find.found, MSG_DICT_MISS);
    } else if (e->kind == EVENT_DICT_ADD) {
        prefer(w, table_is_rehashing(table), MSG_ADDED_TO_NEW);
    } else if (e->kind == EVENT_REHASH_START) {
        prefer(w, e->rehash_start.used < e->rehash_start.from, MSG_REHASH_RESERVES);
        prefer(w, e->rehash_start.to < e->rehash_start.from, MSG_REHASH_SHRINKS);
    } else if (e->kind == EVENT_REHASH_STEP) {
        w->second = text_of_string(command == NULL ? "" : command->name);
        prefer(w, !moment_is_inside(moment, EVENT_COMMAND), MSG_REHASH_BY_CRON);
        prefer(w, moment_is_inside(moment, EVENT_CYCLE_START), MSG_REHASH_BY_SWEEP);
        prefer(w, e->rehash_step.moved == 0, MSG_REHASH_GIVES_UP);
    }
}

static Text target_of(const Bound *bound, Language language) {
    switch (bound->kind) {
    case BY_SCORE_AND_MEMBER:
        return SAY(language, MSG_TARGET_MEMBER, text_name(bound->member, 20),
                   text_score(bound->score));
    case BY_SCORE:
        return SAY(language, MSG_TARGET_SCORE, text_score(bound->score));
    case BY_RANK:
        return SAY(language, MSG_TARGET_RANK, bound->rank);
    default:
        return text_name(bound->member, 20);
    }
}

static bool meets_target(const struct skiplist_compare_event *compare, const Bound *bound) {
    if (bound->kind == BY_RANK) {
        return compare->rank + (compare->forward ? 0 : compare->span) == bound->rank;
    }
    return bound->kind == BY_SCORE_AND_MEMBER && bytes_equal(compare->member, bound->member);
}

static void word_skiplist(Wording *w, const Event *e, const SkiplistSearch *search,
                          Language language) {
    w->first = target_of(&search->bound, language);
    switch (e->kind) {
    case EVENT_SKIPLIST_SEARCH:
        prefer(w, search->goal == GOAL_INSERT, MSG_SEARCH_TO_INSERT);
        break;
    case EVENT_SKIPLIST_COMPARE:
        prefer(w, !e->skiplist_compare.forward, MSG_COMPARE_STAYS);
        prefer(w, meets_target(&e->skiplist_compare, &search->bound),
               e->skiplist_compare.forward ? MSG_COMPARE_ARRIVES : MSG_COMPARE_STOPS_SHORT);
        break;
    case EVENT_SKIPLIST_DROP:
        prefer(w, e->skiplist_drop.at_end, MSG_DROP_AT_END);
        break;
    case EVENT_SKIPLIST_ROLL:
        w->second = roll_text(e->skiplist_roll.roll);
        prefer(w, !e->skiplist_roll.up, MSG_ROLL_STOPS);
        break;
    case EVENT_SKIPLIST_LEVEL:
        prefer(w, e->skiplist_level.forced, MSG_LEVEL_FORCED);
        break;
    case EVENT_SKIPLIST_LINK:
        prefer(w, search->node->levels[e->skiplist_link.level - 1].forward == NULL,
               MSG_LINK_AT_END);
        break;
    case EVENT_SKIPLIST_DONE:
        prefer(w, search->goal == GOAL_INSERT, MSG_DONE_INSERT);
        prefer(w, search->goal == GOAL_DELETE, MSG_DONE_DELETE);
        prefer(w, search->goal == GOAL_RESCORE,
               search->node == NULL ? MSG_DONE_IN_PLACE : MSG_DONE_MUST_MOVE);
        prefer(w, search->goal == GOAL_RANK, MSG_DONE_RANK);
        break;
    default:
        break;
    }
}

static Text micro_span(int64_t us) {
    return text_format("%.3g ms", (double)us / 1000);
}

static void word_expiry(Wording *w, const Event *e) {
    static const Message ENDINGS[] = {MSG_WHY_CYCLE_END, MSG_CYCLE_OUT_OF_TIME, MSG_CYCLE_EMPTIED,
                                      MSG_CYCLE_TOO_SPARSE};
    switch (e->kind) {
    case EVENT_DEADLINE_SET:
        w->first = text_span(e->deadline_set.in_ms);
        break;
    case EVENT_EXPIRE_HIDE:
        w->first = text_span(e->expire_hide.late_ms);
        break;
    case EVENT_EXPIRE_DELETE:
        w->first = text_span(e->expire_delete.late_ms);
        prefer(w, e->expire_delete.by == EXPIRED_ACTIVE, MSG_SWEPT);
        break;
    case EVENT_CYCLE_START:
        w->first = micro_span(e->cycle_start.budget_us);
        prefer(w, e->cycle_start.fast, MSG_FAST_CYCLE);
        break;
    case EVENT_EXPIRE_SAMPLE:
        prefer(w, e->expire_sample.dead, MSG_SAMPLE_DEAD);
        break;
    case EVENT_EXPIRE_REPEAT:
        prefer(w, e->expire_repeat.sampled == 0, MSG_ROUND_SAW_NOTHING);
        break;
    case EVENT_CYCLE_END:
        w->first = micro_span(e->cycle_end.spent_us);
        w->id = ENDINGS[e->cycle_end.reason];
        break;
    default:
        break;
    }
}

static void word_server(Wording *w, const Event *e) {
    static const Message SYNCS[] = {[FSYNC_EVERY_SECOND] = MSG_WHY_AOF_FSYNC,
                                    [FSYNC_ALWAYS] = MSG_FSYNC_ALWAYS,
                                    [FSYNC_NEVER] = MSG_FSYNC_BY_KERNEL};
    static const Message WAKES[] = {[WAKE_SERVED] = MSG_WHY_BLOCK_WAKE,
                                    [WAKE_TIMEOUT] = MSG_WAKE_TIMEOUT,
                                    [WAKE_UNBLOCKED] = MSG_WAKE_UNBLOCKED};
    static const Message SOURCES[] = {[SOURCE_NOTHING] = MSG_RESTART_EMPTY,
                                      [SOURCE_RDB] = MSG_WHY_RESTART,
                                      [SOURCE_AOF] = MSG_RESTART_FROM_AOF};
    switch (e->kind) {
    case EVENT_AOF_FSYNC:
        w->id = SYNCS[e->aof_fsync.policy];
        break;
    case EVENT_BLOCK_WAKE:
        w->id = WAKES[e->block_wake.reason];
        break;
    case EVENT_RESTART:
        w->id = SOURCES[e->restart.source];
        break;
    case EVENT_FORK:
        prefer(w, e->fork.job == JOB_REWRITE, MSG_FORK_TO_REWRITE);
        break;
    case EVENT_EVICT_START:
        prefer(w, e->evict_start.policy == POLICY_NO_EVICTION, MSG_EVICT_FORBIDDEN);
        break;
    case EVENT_EVICT_KEY:
        prefer(w, policy_is_lfu(e->evict_key.policy), MSG_EVICT_LFU);
        prefer(w, e->evict_key.policy == POLICY_VOLATILE_TTL, MSG_EVICT_TTL);
        prefer(w, e->evict_key.at_random, MSG_EVICT_RANDOM);
        break;
    case EVENT_LFU_COUNT:
        prefer(w, e->lfu_count.decayed < e->lfu_count.stored, MSG_LFU_DECAYS);
        break;
    case EVENT_LOOP_POLL:
        prefer(w, e->loop_poll.waited_us >= 1000, MSG_POLL_LATE);
        break;
    default:
        break;
    }
}

static void word_placing(Wording *w, const Shadow *shadow, TimerKind timer, size_t level) {
    prefer(w, timer == TIMER_WHEEL, MSG_WHEEL_PLACES);
    prefer(w, timer == TIMER_TIERED,
           level > shadow->tiered.level_count ? MSG_TIERED_BEYOND : MSG_TIERED_PLACES);
}

static void word_timer(Wording *w, const Moment *moment, const Fields *fields) {
    const Event *const e = moment->event;
    const Field *const due = fields_find(fields, bytes_of("due_ms"));
    if (due != NULL) {
        w->first = text_instant(due->integer);
    }
    switch (e->kind) {
    case EVENT_TIMER_ADD:
        word_placing(w, &moment->world->shadow, e->timer_add.timer, e->timer_add.level);
        break;
    case EVENT_TIMER_MOVE:
        word_placing(w, &moment->world->shadow, e->timer_move.timer, e->timer_move.level);
        break;
    case EVENT_TIMER_CANCEL:
        prefer(w, e->timer_cancel.timer == TIMER_HEAP, MSG_HEAP_CANCELS);
        break;
    case EVENT_TIMER_FIRE:
        prefer(w, e->timer_fire.timer == TIMER_WHEEL, MSG_WHEEL_FIRES);
        prefer(w, e->timer_fire.timer == TIMER_TIERED, MSG_TIERED_FIRES);
        break;
    case EVENT_HEAP_SWAP:
        w->second = text_instant(e->heap_swap.other_ms);
        prefer(w, e->heap_swap.to > e->heap_swap.from, MSG_HEAP_SINKS);
        break;
    case EVENT_HEAP_SLEEP:
        prefer(w, e->heap_sleep.woken, MSG_HEAP_WOKEN);
        break;
    default:
        break;
    }
}

static void word_input(Wording *w, const Moment *moment, Language language) {
    const Event *const e = moment->event;
    prefer(w, e->kind == EVENT_WORLD_START && moment->input->kind == INPUT_PROFILE,
           MSG_WORLD_RESTART);
    if (e->kind == EVENT_NOTE) {
        w->first = text_format("%.*s", (int)e->note.text.length, e->note.text.data);
    } else if (e->kind == EVENT_LOAD_DONE) {
        w->first = time_source_text(moment->world, language);
    } else if (e->kind == EVENT_COMMAND) {
        w->first = text_cut(e->command.command, 60);
    } else if (e->kind == EVENT_WAIT_START || e->kind == EVENT_WAIT_END) {
        w->first = text_span(e->kind == EVENT_WAIT_END ? e->wait_end.ms : e->wait_start.ms);
        w->second = text_number(moment->world->engine.ctx.settings.of[SETTING_HZ]);
    }
}

Text narrate(const Moment *moment, Language language) {
    const Event *const event = moment->event;
    const Fields fields = event_fields(event);
    Wording wording = {usual_message(event->kind), {""}, {""}};
    if (event_table(event) != NULL) {
        word_dict(&wording, moment, event_table(event), language);
    } else if (event_search(event) != NULL) {
        word_skiplist(&wording, event, event_search(event), language);
    } else { /* each leaves alone the kinds that are not its own */
        word_input(&wording, moment, language);
        word_value(&wording, event, language);
        word_expiry(&wording, event);
        word_server(&wording, event);
        prefer(&wording,
               event->kind == EVENT_EXPIRE_DELETE && event->expire_delete.by == EXPIRED_ACTIVE &&
                   moment->world->engine.ctx.profile->sweep == SWEEP_AT_RANDOM,
               MSG_SWEPT_AT_RANDOM);
        word_timer(&wording, moment, &fields);
    }
    Text sentence = SAY_ABOUT(language, wording.id, &fields, wording.first, wording.second);
    add_outcome(&sentence, moment, language);
    return sentence;
}
