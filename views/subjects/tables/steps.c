/* The steps of hash tables: lookups, rehashing and SCAN. A table of cache lines takes the same
 * steps and a few more, and has its own words for them in subjects/cacheline. */
#include "subjects/cacheline/wording.h"
#include "subjects/stop_rules.h"
#include "subjects/tables/rehash.h"

static bool is_of_database(const Table *table) {
    return role_is_of_database(table_role(table));
}

/* A routine lookup is part of the keyspace. It is the tables' story only while they are moving. */
static Picture picture_of_lookup(const Moment *moment) {
    const Table *const table = event_table(moment->event);
    if (table_role(table) == DICT_ZSET) {
        return PICTURE_SORTED;
    }
    const bool is_routine = is_of_database(table) && !table_is_rehashing(table);
    /* The keyspace has no room for the tags and slots that a cache line's sentences speak of. */
    return is_routine && table_lines(table) == NULL ? PICTURE_KEYSPACE : PICTURE_REHASH;
}

/* In a database's own tables, the entry is the key. */
static bool key_of_table(const Event *event, Bytes *key) {
    return event_text(event, is_of_database(event_table(event)) ? "entry" : "key", key);
}

static Mark mark_at_delete(const Moment *moment) {
    return moment->event->dict_delete.dict == DICT_KEYS ? MARK_LEAVING : MARK_VISITED;
}

static void trace_entry(Trace *trace, const Event *event) {
    Bytes entry;
    if (!is_of_database(event_table(event)) && event_text(event, "entry", &entry)) {
        const Mark change = event->kind == EVENT_DICT_ADD ? MARK_CHANGED : MARK_LEAVING;
        trace_touch(trace, entry, event->kind == EVENT_DICT_FIND ? MARK_VISITED : change);
    }
}

/* With the rehash picture chosen: what happens to the one table that it draws. */
static bool stops_in_chosen_table(const Watching *watching, const Table *table) {
    const Moment *const moment = watching->moment;
    const Scene scene =
        scene_at(moment, &(const Trace){.length = 0}, NULL, ENGLISH, watching->wanted);
    return table == rehash_subject(&scene) && moment->ordinal <= A_DOZEN / 2 &&
           (moment->event->kind != EVENT_DICT_FIND || only_reads(moment) ||
            table_is_rehashing(table));
}

/* Otherwise: only where the table is the story. */
static bool is_the_story(const Moment *moment, const Table *table) {
    const bool is_find = moment->event->kind == EVENT_DICT_FIND;
    if (table_role(table) == DICT_EXPIRES || moment_is_inside(moment, EVENT_CYCLE_START)) {
        return false; /* that is the sweep's */
    }
    if (table_role(table) == DICT_ZSET) { /* and a write here is the skiplist's */
        return is_find && only_reads(moment);
    }
    return (!is_find || only_reads(moment)) &&
           (table_role(table) != DICT_KEYS || table_is_rehashing(table));
}

static bool stops_in_table(const Watching *watching) {
    const Table *const table = event_table(watching->moment->event);
    return is_picture_of_table(watching->pinned)
               ? stops_in_chosen_table(watching, table)
               : stops_a_few_times(watching) && is_the_story(watching->moment, table);
}

static bool stops_at_deferral(const Watching *watching) {
    return stops_a_few_times(watching) || is_guest_in(watching, PICTURE_CACHELINE);
}

/* Cron moves one bucket much like another. */
static bool stops_at_move(const Watching *watching) {
    const Moment *const moment = watching->moment;
    return (moment->ordinal < A_FEW || moment_is_inside(moment, EVENT_COMMAND)) &&
           stops_in_table(watching);
}

static void word_dict_find(Wording *w, const struct dict_find_event *e) {
    if (table_is_rehashing(e->live)) {
        w->id = e->table == 0 ? MSG_FOUND_IN_OLD : MSG_FOUND_IN_NEW;
    }
    prefer(w, !e->found, table_is_rehashing(e->live) ? MSG_MISSED_IN_BOTH : MSG_DICT_MISS);
}

static void word_dict_add(Wording *w, const Profile *profile, const struct dict_add_event *e) {
    const bool is_alone = bucket_rest(table_bucket(e->live, e->table, e->bucket)).entry == NULL;
    prefer(w, is_alone, MSG_ADDED_ALONE);
    if (profile->keeps_no_values) {
        w->id = is_alone ? MSG_ADDED_BARE : MSG_ADDED_WITH_ENTRY;
    }
    prefer(w, table_is_rehashing(e->live), MSG_ADDED_TO_NEW);
}

static void word_rehash_start(Wording *w, const Moment *moment) {
    const struct rehash_start_event *const e = &moment->event->rehash_start;
    const Context *const ctx = &moment->world->engine.ctx;
    prefer(w, e->used < e->from, MSG_REHASH_RESERVES);
    prefer(w, e->to < e->from, MSG_REHASH_SHRINKS);
    prefer(w, e->to < e->from && ctx->profile->resizes_by_halves,
           ctx->has_child ? MSG_SHRINKS_DESPITE_CHILD : MSG_SHRINKS_AT_AN_EIGHTH);
}

static void word_rehash_step(Wording *w, const Moment *moment) {
    const struct rehash_step_event *const e = &moment->event->rehash_step;
    const Command *const command = moment->world->request.command;
    w->second = text_of_string(command == NULL ? "" : command->name);
    prefer(w, moment->world->options.profile->moves_sought_bucket, MSG_REHASH_AT_INDEX);
    prefer(w, !moment_is_inside(moment, EVENT_COMMAND), MSG_REHASH_BY_CRON);
    prefer(w, moment_is_inside(moment, EVENT_CYCLE_START), MSG_REHASH_BY_SWEEP);
    prefer(w, e->sought, MSG_REHASH_SOUGHT);
    prefer(w, e->moved == 0, e->skipped > 1 ? MSG_REHASH_GIVES_UP : MSG_REHASH_MEETS_EMPTY);
}

/* {1} is the table's name. */
static void word_in_table(Wording *w, const Moment *moment) {
    const Event *const event = moment->event;
    Bytes key = bytes_of("");
    event_key(event, &key);
    w->first = table_name(w->language, event_table(event), key);
    if (table_lines(event_table(event)) != NULL) {
        word_for_lines(w, moment);
    } else if (event->kind == EVENT_DICT_FIND) {
        word_dict_find(w, &event->dict_find);
    } else if (event->kind == EVENT_DICT_ADD) {
        word_dict_add(w, moment->world->options.profile, &event->dict_add);
    } else if (event->kind == EVENT_REHASH_START) {
        word_rehash_start(w, moment);
    }
    if (event->kind == EVENT_REHASH_STEP) {
        word_rehash_step(w, moment);
    }
}

static CodeLine code_in_table(const Event *event) {
    static const int LINES[EVENT_KIND_COUNT] = {
        [EVENT_REHASH_STEP] = 2, [EVENT_REHASH_DONE] = 3, [EVENT_REHASH_START] = 5,
        [EVENT_DICT_FIND] = 6,   [EVENT_DICT_DELETE] = 6, [EVENT_DICT_ADD] = 7};
    if (table_lines(event_table(event)) != NULL) {
        return code_for_lines(event);
    }
    if (event->kind == EVENT_REHASH_STEP && event->rehash_step.sought) {
        return (CodeLine){MSG_CODE_SOUGHT, 3};
    }
    if (event->kind == EVENT_REHASH_START && event->rehash_start.to < event->rehash_start.from) {
        return (CodeLine){MSG_CODE_SHRINK, 2};
    }
    return (CodeLine){MSG_CODE_DICT, LINES[event->kind]};
}

static void word_grow_defer(Wording *w, const Moment *moment) {
    prefer(w, moment->world->options.profile->has_cache_lines, MSG_LINES_DEFER);
}

static void word_scan_bucket(Wording *w, const Moment *moment) {
    const struct scan_bucket_event *const e = &moment->event->scan_bucket;
    prefer(w, table_lines(e->live) != NULL, MSG_LINES_SCAN);
    prefer(w, e->rehashing, MSG_SCAN_BOTH);
    prefer(w, e->repeats > 0,
           moment->world->options.profile->scans_large_upward ? MSG_SCAN_REPEATS_OR_MISSES
                                                              : MSG_SCAN_REPEATS);
}

const Step STEP_DICT_FIND = {.picture_for = picture_of_lookup,
                             .key = key_of_table,
                             .trace = trace_entry,
                             .stops = stops_in_table,
                             .word = word_in_table,
                             .code_for = code_in_table};
const Step STEP_DICT_ADD = {.picture_for = picture_of_lookup,
                            .key = key_of_table,
                            .key_mark = marks_key_changed,
                            .trace = trace_entry,
                            .stops = stops_in_table,
                            .word = word_in_table,
                            .code_for = code_in_table};
const Step STEP_DICT_DELETE = {.picture_for = picture_of_lookup,
                               .key = key_of_table,
                               .key_mark = mark_at_delete,
                               .trace = trace_entry,
                               .stops = stops_in_table,
                               .word = word_in_table,
                               .code_for = code_in_table};
const Step STEP_REHASH_START = {.picture = PICTURE_REHASH,
                                .key = key_of_table,
                                .stops = stops_in_table,
                                .word = word_in_table,
                                .code_for = code_in_table,
                                .news = 5};
const Step STEP_REHASH_STEP = {.picture = PICTURE_REHASH,
                               .key = key_of_table,
                               .stops = stops_at_move,
                               .word = word_in_table,
                               .code_for = code_in_table,
                               .news = 6};
const Step STEP_REHASH_DONE = {.picture = PICTURE_REHASH,
                               .key = key_of_table,
                               .stops = stops_in_table,
                               .word = word_in_table,
                               .code_for = code_in_table};
const Step STEP_LINE_CHILD = {.picture = PICTURE_REHASH,
                              .key = key_of_table,
                              .stops = stops_in_table,
                              .word = word_in_table,
                              .code_for = code_in_table};
const Step STEP_LINE_FILL = {.picture = PICTURE_REHASH,
                             .key = key_of_table,
                             .stops = stops_in_table,
                             .word = word_in_table,
                             .code_for = code_in_table};
const Step STEP_LINE_FREE = {.picture = PICTURE_REHASH,
                             .key = key_of_table,
                             .stops = stops_in_table,
                             .word = word_in_table,
                             .code_for = code_in_table};
const Step STEP_SCAN_BUCKET = {.picture = PICTURE_SCAN,
                               .stops = stops_many_times,
                               .word = word_scan_bucket,
                               .code = {MSG_CODE_SCAN, 2}};
const Step STEP_GROW_DEFER = {.picture = PICTURE_REHASH,
                              .stops = stops_at_deferral,
                              .word = word_grow_defer,
                              .code = {MSG_CODE_DEFER, 3}};
