/* The event loop: when cron runs, and how each kind of input plays out. */
#include "world/runner.h"

#include "events/fields.h"
#include "host/host_memory.h"
#include "script/read.h"
#include "sim/fingerprint.h"
#include "sim/random_script.h"
#include "sim/reading.h"
#include "strings/cli_reply.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

/* A script that has been played to its end, and what a listener wrote down meanwhile. */
typedef struct {
    Script *script;
    Runner runner;
    const World *world;
    const char *kind; /* the events to write down, by the start of their names */
    FILE *out;
    char *log;
    size_t log_length;
} Played;

typedef bool Hear(void *played, const Moment *moment);

static Played *play(const char *source, EventDetail detail, Hear *hear, const char *kind) {
    Played *const p = must(calloc(1, sizeof *p));
    p->script = read_valid(source, FORMAT_SCRIPT);
    p->kind = kind;
    p->out = must(open_memstream(&p->log, &p->log_length));
    RunOptions options = run_options(p->script->profile, p->script->seed);
    options.world.detail = detail;
    runner_open(&p->runner, options);
    for (size_t i = 0; i < p->script->count; i++) {
        assert_int_equal(runner_play(&p->runner, &p->script->inputs[i], NOT_CUT,
                                     (Listener){.hear = hear, .user = p}),
                         RUN_FINISHED);
    }
    fclose(p->out);
    p->world = p->runner.world;
    return p;
}

static Played *play_silently(const char *source) {
    return play(source, EVENTS_ALL, NULL, NULL);
}

static void discard(Played *p) {
    runner_close(&p->runner);
    script_free(p->script);
    free(p->log);
    free(p);
}

static bool log_reply(void *played, const Moment *moment) {
    if (moment_prints_reply(moment)) {
        cli_reply_print(((Played *)played)->out, moment->event->reply.resp, CLI_EXACT);
    }
    return true;
}

/* Writes the millisecond and the first two fields. */
static bool log_event(void *played, const Moment *moment) {
    const Played *const p = played;
    if (strncmp(event_name(moment->event->kind), p->kind, strlen(p->kind)) == 0) {
        const Fields fields = event_fields(moment->event);
        fprintf(p->out, "%lld:", (long long)world_ms(moment->world));
        for (size_t i = 0; i < fields.count && i < 2; i++) {
            Digits digits;
            const Bytes text = field_text(&fields.at[i], &digits);
            fprintf(p->out, " %.*s", (int)text.length, text.data);
        }
        fputc('\n', p->out);
    }
    return true;
}

static bool log_nesting(void *played, const Moment *moment) {
    fprintf(((Played *)played)->out, "%*s%s %lld%s\n", (int)moment->depth, "",
            event_name(moment->event->kind), (long long)moment->ordinal,
            moment_is_inside(moment, EVENT_REPEAT_START) ? " repeated" : "");
    return true;
}

static void assert_log(const char *source, Hear *hear, const char *kind, const char *expected) {
    Played *const p = play(source, EVENTS_ALL, hear, kind);
    assert_string_equal(p->log, expected);
    discard(p);
}

static void assert_replies(const char *source, const char *expected) {
    assert_log(source, log_reply, NULL, expected);
}

static void assert_events(const char *source, const char *kind, const char *expected) {
    assert_log(source, log_event, kind, expected);
}

TEST(cron_runs_hz_times_a_second) {
    assert_events("SET k v EX 9\n@wait 300ms", "expire.sample",
                  "100: k false\n200: k false\n300: k false\n");
    /* As in Redis, the tick that is already planned keeps its time. */
    assert_events("CONFIG SET hz 50\nSET k v EX 9\n@wait 159ms", "expire.sample",
                  "100: k false\n120: k false\n140: k false\n");
}

TEST(cron_keeps_its_beat_through_idle_time) {
    assert_events("@wait 1h\n@wait 30ms\nSET k v EX 9\n@wait 100ms", "expire.sample",
                  "3600100: k false\n");
}

TEST(cron_comes_between_commands_when_work_has_taken_long_enough) {
    assert_events("SET k v EX 9\n@wait 99ms\n@repeat 1500 PING", "expire.sample", "100: k false\n");
}

TEST(cron_finishes_a_rehash_that_commands_left) {
    assert_events("@repeat 5 SET k{i} v\n@wait 1s", "rehash.done", "100: keys \n");
}

TEST(a_key_lives_through_its_last_millisecond) {
    assert_replies("SET k v PX 50\n@wait 50ms\nPTTL k\n@wait 1ms\nDBSIZE\nGET k\nDBSIZE",
                   "OK\n(integer) 0\n(integer) 1\n(nil)\n(integer) 0\n");
}

TEST(timers_fire_at_their_own_times_during_a_wait) {
    assert_events("SET k v PX 250\n@wait 1s", "timer.fire",
                  "250: heap k\n300: wheel k\n300: tiered k\n");
    assert_events("@wait 1.5s\n@wait 0ms", "wait.", "0: 1500\n1500: 1500\n1500: 0\n1500: 0\n");
}

TEST(an_idle_wait_takes_two_turns_however_long) {
    Played *const brief = play_silently("SET k v PX 10\n@wait 2h\n@wait 1ms");
    Played *const lengthy = play_silently("SET k v PX 10\n@wait 2h\n@wait 1000h");
    assert_int_equal(world_ms(lengthy->world), 3607200000);
    assert_in_range(brief->world->progress.work, 1, 100); /* though a save point fell within it */
    assert_int_equal(lengthy->world->progress.work, brief->world->progress.work);
    discard(brief);
    discard(lengthy);
}

TEST(waiting_stops_at_the_end_of_time_rather_than_overflow) {
    static const char WAIT[] = "@wait 1000h\n";
    static const char END[] = "SET k v PX 50\n@wait 1s\nGET k";
    const size_t waits = 2600; /* 297 years */
    char *const source = must(malloc(waits * strlen(WAIT) + sizeof END));
    for (size_t i = 0; i < waits; i++) {
        memcpy(source + i * strlen(WAIT), WAIT, sizeof WAIT);
    }
    memcpy(source + waits * strlen(WAIT), END, sizeof END);
    Played *const p = play(source, EVENTS_ALL, log_event, "wait.end");
    assert_int_equal(world_ms(p->world), INT64_C(7200000000000));
    assert_contains(p->log, "\n7200000000000: 3600000000\n7200000000000: 0\n");
    discard(p);
    free(source);
}

TEST(a_repeat_counts_from_one_and_prints_only_its_first_error) {
    assert_replies("@repeat 3 INCRBY n {i}\n@repeat 0 INCR n\nGET n", "\"6\"\n");
    static const char FAILING[] = "MSET k2 x k3 x\n@repeat 4 INCR k{i}\nGET k4";
    assert_replies(FAILING, "OK\n(error) ERR value is not an integer or out of range\n\"1\"\n");
    assert_events(FAILING, "repeat.end", "0: 4 2\n");
}

TEST(events_nest_and_are_counted_within_their_input) {
    assert_log("@repeat 2 PING\nPING", log_nesting, NULL,
               "world.start 1\n"
               "repeat.start 1\n"
               " command.start 1 repeated\n"
               " command.reply 1 repeated\n"
               " command.start 2 repeated\n"
               " command.reply 2 repeated\n"
               "repeat.end 1\n"
               "command.start 1\n"
               "command.reply 1\n");
}

static bool same_replies(const char *a, const char *b) {
    Played *const first = play(a, EVENTS_ALL, log_reply, NULL);
    Played *const second = play(b, EVENTS_ALL, log_reply, NULL);
    const bool same = strcmp(first->log, second->log) == 0;
    discard(first);
    discard(second);
    return same;
}

#define DRAW "@repeat 1 SET r {rand 1 1000000}\nGET r\n"
#define PICK "@repeat 9 SADD s {i}\nSRANDMEMBER s -20\n"

TEST(the_seed_decides_every_draw) {
    assert_true(same_replies("@seed 1\n" DRAW PICK, DRAW PICK));
    assert_false(same_replies("@seed 2\n" DRAW, DRAW));
    assert_false(same_replies("@seed 2\n" PICK, PICK));
    /* The script's draws and the engine's do not shift each other. */
    assert_true(same_replies("@repeat 5 GET {rand 1 9}\n" PICK, PICK));
    assert_true(same_replies("@repeat 9 SADD t {i}\n@repeat 5 SPOP t\n" DRAW, DRAW));
}

TEST(a_later_seed_starts_a_fresh_world) {
    Played *const fresh = play_silently("@seed 7\n");
    Played *const restarted =
        play_silently("CONFIG SET hz 1\n@client a\n@levels 3\n@repeat 200 ZADD z {rand 1 9} m{i}\n"
                      "@repeat 50 SET k{i} v EX 9\n@wait 2s\n@seed 7\n");
    const World *const world = restarted->world;
    assert_int_equal(fingerprint_engine(world), fingerprint_engine(fresh->world));
    assert_int_equal(world->next_cron_ms, 100);
    assert_int_equal(shadow_alarm_ms(&world->shadow), NEVER);
    assert_bytes(buffer_bytes(&world->clients.name), "main");
    /* Pictures must not stay on a command that this world never had. */
    assert_null(world->request.command);
    assert_int_equal(world->request.words.count, 0);
    assert_bytes(buffer_bytes(&world->request.line), "");
    assert_bytes(buffer_bytes(&world->stage.last_key), "");
    assert_false(world->stage.waited);
    discard(fresh);
    discard(restarted);
    assert_events("@seed 7\nPING\n@wait 1s\n@profile 7.2", "world.start", "0: 7.2 7\n0: 7.2 7\n");
}

#define FILL_AND_RESTART "@repeat 200 SET k{i} v EX 9\n@repeat 200 ZADD z {i} m{i}\n@seed 1\n"

TEST(a_fresh_world_reuses_the_memory_of_the_old) {
    Played *const twice = play_silently(FILL_AND_RESTART FILL_AND_RESTART);
    Played *const thrice = play_silently(FILL_AND_RESTART FILL_AND_RESTART FILL_AND_RESTART);
    assert_int_equal(thrice->runner.arena->used, twice->runner.arena->used);
    discard(twice);
    discard(thrice);
}

TEST(commands_come_from_the_chosen_client) {
    assert_events("PING\n@client \"小 明\"\nPING", "command.start",
                  "0: main PING\n0: 小 明 PING\n");
}

TEST(forced_levels_are_used_in_order) {
    assert_events("CONFIG SET zset-max-listpack-entries 0\n@levels 9\n@levels 3 1\nZADD z 1 a 2 b\n"
                  "ZREM z a",
                  "skiplist.unlink", "0: z a\n0: z a\n0: z a\n");
}

TEST(the_stage_remembers_what_to_show) {
    Played *p = play_silently("@show bytes \"a b\"\nGET k\nPING\n@wait 1ms");
    assert_int_equal(p->world->stage.picture, PICTURE_BYTES);
    assert_bytes(buffer_bytes(&p->world->stage.shown_key), "a b");
    assert_bytes(buffer_bytes(&p->world->stage.last_key), "k");
    assert_true(p->world->stage.waited);
    discard(p);
    p = play_silently("@show bytes a\n@wait 1ms\n@show auto\nOBJECT ENCODING z\nGET\n\"\"");
    assert_bytes(buffer_bytes(&p->world->stage.shown_key), "");
    assert_bytes(buffer_bytes(&p->world->stage.last_key), "z");
    assert_false(p->world->stage.waited);
    discard(p);
}

/* Writes down the engine as it is at each reply. */
static bool log_engine(void *played, const Moment *moment) {
    if (moment->event->kind == EVENT_REPLY) {
        fprintf(((Played *)played)->out, "%llx\n",
                (unsigned long long)fingerprint_engine(moment->world));
    }
    return true;
}

static void assert_listening_changes_nothing(const char *source) {
    Played *const all = play(source, EVENTS_ALL, log_engine, NULL);
    Played *const few = play(source, EVENTS_OF_INPUTS, log_engine, NULL);
    Played *const none = play_silently(source);
    assert_string_equal(few->log, all->log);
    assert_true(few->world->progress.steps < all->world->progress.steps);
    assert_int_equal(fingerprint_engine(few->world), fingerprint_engine(all->world));
    assert_int_equal(fingerprint_engine(none->world), fingerprint_engine(all->world));
    discard(all);
    discard(few);
    discard(none);
}

TEST(listening_changes_nothing) {
    for (uint64_t seed = 1; seed <= 100; seed++) {
        char *const source = random_script(seed, 200);
        assert_listening_changes_nothing(source);
        free(source);
    }
}

/* With so many keys dying at once, cycles run out of time and fast ones follow. */
TEST(listening_changes_nothing_while_the_sweep_is_behind) {
    char source[200 + 1500 * sizeof "k1500 "];
    size_t used = (size_t)snprintf(source, sizeof source, "CONFIG SET hz 500\nMSET");
    for (int i = 0; i < 750; i++) {
        used += (size_t)snprintf(source + used, sizeof source - used, " k%d v", i + 1);
    }
    (void)snprintf(source + used, sizeof source - used,
                   "\n@repeat 750 PEXPIREAT k{i} 1767225600150\n@wait 152ms\n"
                   "@repeat 2000 DBSIZE\n@wait 1s\nDBSIZE");
    Played *const p = play(source, EVENTS_ALL, log_event, "expire.cycle_start");
    assert_contains(p->log, ": true 1000\n");
    discard(p);
    assert_listening_changes_nothing(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cron_runs_hz_times_a_second),
        cmocka_unit_test(cron_keeps_its_beat_through_idle_time),
        cmocka_unit_test(cron_comes_between_commands_when_work_has_taken_long_enough),
        cmocka_unit_test(cron_finishes_a_rehash_that_commands_left),
        cmocka_unit_test(a_key_lives_through_its_last_millisecond),
        cmocka_unit_test(timers_fire_at_their_own_times_during_a_wait),
        cmocka_unit_test(an_idle_wait_takes_two_turns_however_long),
        cmocka_unit_test(waiting_stops_at_the_end_of_time_rather_than_overflow),
        cmocka_unit_test(a_repeat_counts_from_one_and_prints_only_its_first_error),
        cmocka_unit_test(events_nest_and_are_counted_within_their_input),
        cmocka_unit_test(the_seed_decides_every_draw),
        cmocka_unit_test(a_later_seed_starts_a_fresh_world),
        cmocka_unit_test(a_fresh_world_reuses_the_memory_of_the_old),
        cmocka_unit_test(commands_come_from_the_chosen_client),
        cmocka_unit_test(forced_levels_are_used_in_order),
        cmocka_unit_test(the_stage_remembers_what_to_show),
        cmocka_unit_test(listening_changes_nothing),
        cmocka_unit_test(listening_changes_nothing_while_the_sweep_is_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
