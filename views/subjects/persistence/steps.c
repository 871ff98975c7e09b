/* The steps of snapshots, the AOF, forks and crashes. */
#include "persistence/persistence.h"
#include "subjects/stop_rules.h"

static Picture picture_of_fork(const Moment *moment) {
    return moment->event->fork.job == JOB_REWRITE ? PICTURE_DISK : PICTURE_FORK;
}

static bool stops_at_new_file(const Watching *watching) {
    return stops_a_few_times(watching) || is_guest_in(watching, PICTURE_DISK);
}

static void word_fork(Wording *w, const Moment *moment) {
    const Engine *const engine = &moment->world->engine;
    w->first = text_number(engine->persistence.changes - engine->persistence.saved_changes);
    prefer(w,
           !moment_is_inside(moment, EVENT_COMMAND) &&
               persistence_next_save_ms(engine) <= clock_unix_ms(&engine->ctx.clock),
           MSG_FORK_AT_SAVE_POINT);
    prefer(w, moment->event->fork.job == JOB_REWRITE, MSG_FORK_TO_REWRITE);
}

static void word_aof_fsync(Wording *w, const Moment *moment) {
    static const Message SYNCS[] = {[FSYNC_EVERY_SECOND] = MSG_WHY_AOF_FSYNC,
                                    [FSYNC_ALWAYS] = MSG_FSYNC_ALWAYS,
                                    [FSYNC_NEVER] = MSG_FSYNC_BY_KERNEL};
    w->id = SYNCS[moment->event->aof_fsync.policy];
}

static void word_crash(Wording *w, const Moment *moment) {
    prefer(w, moment->world->engine.ctx.settings.of[SETTING_APPEND_ONLY] == 0,
           MSG_CRASH_WITH_NO_LOG);
}

static void word_restart(Wording *w, const Moment *moment) {
    static const Message SOURCES[] = {[SOURCE_NOTHING] = MSG_RESTART_EMPTY,
                                      [SOURCE_RDB] = MSG_WHY_RESTART,
                                      [SOURCE_AOF] = MSG_RESTART_FROM_AOF};
    w->id = SOURCES[moment->event->restart.source];
    prefer(w, moment->event->restart.aof_unread, MSG_RESTART_LEAVES_AOF);
    prefer(w, moment->event->restart.rdb_unread, MSG_RESTART_LEAVES_RDB);
}

static void word_aof_write(Wording *w, const Moment *moment) {
    const Persistence *const p = &moment->world->engine.persistence;
    prefer(w, p->put_off_writes == p->writes, MSG_WRITE_AFTER_ALL);
}

static void word_config_line(Wording *w, const Moment *moment) {
    const struct config_line_event *const e = &moment->event->config_line;
    w->first = text_cut(e->name, 40);
    w->second = text_name(e->text, 30);
    prefer(w, !e->known, MSG_CONFIG_UNKNOWN_HERE);
}

const Step STEP_SAVE = {.picture = PICTURE_DISK, .stops = stops_a_few_times};
const Step STEP_FORK = {
    .picture_for = picture_of_fork, .stops = stops_a_few_times, .word = word_fork};
const Step STEP_PAGE_COPY = {.picture = PICTURE_FORK, .stops = stops_a_few_times};
const Step STEP_SNAPSHOT_DONE = {.picture = PICTURE_FORK, .stops = stops_at_new_file};
const Step STEP_REWRITE_DONE = {.picture = PICTURE_DISK, .stops = stops_a_few_times};
const Step STEP_AOF_APPEND = {
    .picture = PICTURE_DISK, .stops = stops_a_few_times, .code = {MSG_CODE_LOOP, 4}};
const Step STEP_AOF_WRITE = {.word = word_aof_write,
                             .picture = PICTURE_DISK,
                             .stops = stops_a_few_times,
                             .code = {MSG_CODE_LOOP, 6}};
const Step STEP_AOF_FSYNC = {.picture = PICTURE_DISK,
                             .stops = stops_a_few_times,
                             .word = word_aof_fsync,
                             .code = {MSG_CODE_LOOP, 6}};
const Step STEP_CRASH = {
    .picture = PICTURE_DISK, .stops = stops_a_few_times, .hides_inside = true, .word = word_crash};
const Step STEP_RESTART = {.picture = PICTURE_DISK, .is_landmark = always, .word = word_restart};
const Step STEP_AOF_POSTPONE = {
    .picture = PICTURE_DISK, .stops = stops_a_few_times, .code = {MSG_CODE_LOOP, 6}};
const Step STEP_CONFIG_LINE = {.word = word_config_line};
