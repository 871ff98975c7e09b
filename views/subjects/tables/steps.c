/* The steps of hash tables: lookups, rehashing and SCAN. */
#include "subjects/stop_rules.h"
#include "subjects/tables/rehash.h"

static bool is_of_database(const Table *table) {
    return table_role(table) == DICT_KEYS || table_role(table) == DICT_EXPIRES;
}

/* A routine lookup is part of the keyspace. It is the tables' story only while they are moving. */
static Picture picture_of_lookup(const Moment *moment) {
    const Table *const table = event_table(moment->event);
    if (table_role(table) == DICT_ZSET) {
        return PICTURE_SORTED;
    }
    return is_of_database(table) && !table_is_rehashing(table) ? PICTURE_KEYSPACE : PICTURE_REHASH;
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
    return watching->pinned == PICTURE_REHASH
               ? stops_in_chosen_table(watching, table)
               : stops_a_few_times(watching) && is_the_story(watching->moment, table);
}

/* Cron moves one bucket much like another. */
static bool stops_at_move(const Watching *watching) {
    const Moment *const moment = watching->moment;
    return (moment->ordinal < A_FEW || moment_is_inside(moment, EVENT_COMMAND)) &&
           stops_in_table(watching);
}

static void name_table(Wording *w, const Moment *moment) {
    Bytes key = bytes_of("");
    event_key(moment->event, &key);
    w->first = table_title(w->language, table_role(event_table(moment->event)), key);
}

static void word_dict_find(Wording *w, const Moment *moment) {
    const struct dict_find_event *const e = &moment->event->dict_find;
    name_table(w, moment);
    if (table_is_rehashing(e->live)) {
        w->id = e->table == 0 ? MSG_FOUND_IN_OLD : MSG_FOUND_IN_NEW;
    }
    prefer(w, !e->found, table_is_rehashing(e->live) ? MSG_MISSED_IN_BOTH : MSG_DICT_MISS);
}

static void word_dict_add(Wording *w, const Moment *moment) {
    name_table(w, moment);
    prefer(w, table_is_rehashing(moment->event->dict_add.live), MSG_ADDED_TO_NEW);
}

static void word_rehash_start(Wording *w, const Moment *moment) {
    const struct rehash_start_event *const e = &moment->event->rehash_start;
    name_table(w, moment);
    prefer(w, e->used < e->from, MSG_REHASH_RESERVES);
    prefer(w, e->to < e->from, MSG_REHASH_SHRINKS);
}

static void word_rehash_step(Wording *w, const Moment *moment) {
    const Command *const command = moment->world->request.command;
    name_table(w, moment);
    w->second = text_of_string(command == NULL ? "" : command->name);
    prefer(w, !moment_is_inside(moment, EVENT_COMMAND), MSG_REHASH_BY_CRON);
    prefer(w, moment_is_inside(moment, EVENT_CYCLE_START), MSG_REHASH_BY_SWEEP);
    prefer(w, moment->event->rehash_step.moved == 0, MSG_REHASH_GIVES_UP);
}

static void word_scan_bucket(Wording *w, const Moment *moment) {
    const struct scan_bucket_event *const e = &moment->event->scan_bucket;
    prefer(w, e->rehashing, MSG_SCAN_BOTH);
    prefer(w, e->repeats > 0,
           moment->world->options.profile->scans_large_upward ? MSG_SCAN_REPEATS_OR_MISSES
                                                              : MSG_SCAN_REPEATS);
}

const Step STEP_DICT_FIND = {.picture_for = picture_of_lookup,
                             .key = key_of_table,
                             .trace = trace_entry,
                             .stops = stops_in_table,
                             .word = word_dict_find,
                             .code = {MSG_CODE_DICT, 6}};
const Step STEP_DICT_ADD = {.picture_for = picture_of_lookup,
                            .key = key_of_table,
                            .key_mark = marks_key_changed,
                            .trace = trace_entry,
                            .stops = stops_in_table,
                            .word = word_dict_add,
                            .code = {MSG_CODE_DICT, 7}};
const Step STEP_DICT_DELETE = {.picture_for = picture_of_lookup,
                               .key = key_of_table,
                               .key_mark = mark_at_delete,
                               .trace = trace_entry,
                               .stops = stops_in_table,
                               .word = name_table,
                               .code = {MSG_CODE_DICT, 6}};
const Step STEP_REHASH_START = {.picture = PICTURE_REHASH,
                                .key = key_of_table,
                                .stops = stops_in_table,
                                .word = word_rehash_start,
                                .code = {MSG_CODE_DICT, 5},
                                .news = 5};
const Step STEP_REHASH_STEP = {.picture = PICTURE_REHASH,
                               .key = key_of_table,
                               .stops = stops_at_move,
                               .word = word_rehash_step,
                               .code = {MSG_CODE_DICT, 2},
                               .news = 6};
const Step STEP_REHASH_DONE = {.picture = PICTURE_REHASH,
                               .key = key_of_table,
                               .stops = stops_in_table,
                               .word = name_table,
                               .code = {MSG_CODE_DICT, 3}};
const Step STEP_SCAN_BUCKET = {.picture = PICTURE_SCAN,
                               .stops = stops_many_times,
                               .word = word_scan_bucket,
                               .code = {MSG_CODE_SCAN, 2}};
const Step STEP_GROW_DEFER = {
    .picture = PICTURE_REHASH, .stops = stops_a_few_times, .code = {MSG_CODE_DICT, 4}};
