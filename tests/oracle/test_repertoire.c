/* What each server has at all, how it names itself, and the commands that only some have. Where a
 * server lacks one, its refusal is compared instead. */
#include "oracle/duel.h"
#include "oracle/replies.h"
#include "oracle/versions.h"

#include "commands/call.h"
#include "history/other_commands.h"
#include "history/other_settings.h"
#include "strings/lines.h"

static Duel *start(void **state) {
    Opponent *const opponent = *state;
    return duel_new(&opponent->server, opponent->profile, oracle_seed());
}

static void ask(Duel *duel, const char *notation) {
    phrase_read(&duel->command, notation);
    duel_ask(duel, duel->command.argv, duel->command.argc);
}

/* `name` is as COMMAND LIST spells it. A group is known if any of its subcommands is. */
static bool is_accounted_for(const Profile *profile, Bytes name) {
    const size_t bar = line_find(name, "|");
    const Bytes words[] = {bytes_slice(name, 0, bar),
                           bytes_slice(name, bar + (bar < name.length ? 1 : 0), name.length)};
    const size_t count = bar < name.length ? 2 : 1;
    const Command *const command = command_find(words, count);
    const NotSimulated other = command_not_simulated(words, count);
    if (command != NULL) {
        return command_is_in(profile, command);
    }
    return other.words > 0 ? profile_has(profile, other.since, other.name)
                           : count == 1 && command_is_group(name);
}

TEST(no_command_of_the_server_is_called_unknown) {
    if (((const Opponent *)*state)->profile->version < V7_0) {
        skip(); /* it has no COMMAND LIST */
    }
    Duel *const duel = start(state);
    ask(duel, "COMMAND LIST");
    const Items names = items_of(duel->theirs);
    size_t unknown = 0;
    for (const Bytes *name = names.at; name < names.at + names.count; name++) {
        if (!is_accounted_for(duel->rig->ctx->profile, *name)) {
            print_error("ERROR: %.*s is unknown\n", QUOTED(*name));
            unknown++;
        }
    }
    assert_true(names.count > 200);
    assert_int_equal(unknown, 0);
    items_free(names);
    duel_finish(duel);
}

TEST(the_server_has_each_command_just_if_the_profile_does) {
    Duel *const duel = start(state);
    for (size_t i = 0; i < command_count(); i++) {
        const Command *const command = command_at(i);
        /* HELP is redis-cli's, and the Bloom filter a module's. */
        if (strchr(command->name, ' ') == NULL && command->handler != command_help &&
            command->family != FAMILY_BLOOM) {
            duel_ask(
                duel,
                (const Bytes[]){bytes_of("COMMAND"), bytes_of("INFO"), bytes_of(command->name)}, 3);
            const bool is_there = !line_starts_with(duel->theirs, "*1\r\n$-1");
            duel_require(duel,
                         is_there == command_is_in(duel->rig->ctx->profile, command) ||
                             (duel->is_older && command->handler == command_quit),
                         command->name);
        }
    }
    duel_finish(duel);
}

TEST(no_setting_of_the_server_is_called_unknown) {
    Duel *const duel = start(state);
    const Profile *const profile = duel->rig->ctx->profile;
    ask(duel, "CONFIG GET *");
    const Items pairs = items_of(duel->theirs);
    assert_true(pairs.count > 200);
    for (size_t i = 0; i < pairs.count; i += 2) {
        const Setting setting = setting_named(pairs.at[i]);
        const Lack lack = setting == SETTING_COUNT ? other_setting_in(profile, pairs.at[i])
                                                   : setting_lack(profile, setting, pairs.at[i]);
        /* Later servers still take the two settings of 3.0's lists, and do nothing with them. */
        if (lack.what == NULL || (lack.kind != LACKS_NOTHING && lack.version != V3_2)) {
            fail_msg("%.*s is unknown", QUOTED(pairs.at[i]));
        }
    }
    items_free(pairs);
    duel_finish(duel);
}

static Bytes from_word(Bytes text, const char *word) {
    return bytes_slice(text, line_find(text, word), text.length);
}

TEST(it_names_itself_alike) {
    Duel *const duel = start(state);
    ask(duel, "HELLO 2");
    /* A server may be a later release of its line, and each side has its own id for the client. */
    duel_require(duel,
                 bytes_equal(bytes_slice(duel->ours, 0, line_find(duel->ours, "version")),
                             bytes_slice(duel->theirs, 0, line_find(duel->theirs, "version"))) &&
                     bytes_equal(from_word(duel->ours, "mode"), from_word(duel->theirs, "mode")),
                 "HELLO");
    ask(duel, "INFO server");
    Bytes ours = bytes_slice(duel->ours, 0, line_find(duel->ours, "simulated_by"));
    ours = from_word(ours, "redis_version");
    assert_true(ours.length > 0);
    for (Bytes line; lines_next(&ours, &line);) {
        char start[64]; /* all of it, but for the last part of a version */
        (void)snprintf(start, sizeof start, "%.*s",
                       (int)(line_has(line, ".") ? line_find(line, ".") + 2 : line.length),
                       line.data);
        duel_require(duel, line_has(duel->theirs, start), start);
    }
    duel_finish(duel);
}

TEST(settings_take_the_same_values) {
    static const char *const COMMANDS[] = {"CONFIG SET maxmemory-policy none",
                                           "CONFIG SET maxmemory-policy volatile-lrm",
                                           "CONFIG GET maxmemory-policy",
                                           "CONFIG SET maxmemory-samples 65",
                                           "CONFIG SET maxmemory-samples 0",
                                           "CONFIG GET maxmemory-samples",
                                           "CONFIG SET dynamic-hz no",
                                           "CONFIG GET dynamic-hz",
                                           "CONFIG GET io-threads-do-reads",
                                           "CONFIG SET notify-keyspace-events Q",
                                           "CONFIG SET notify-keyspace-events Ea",
                                           "CONFIG GET notify-keyspace-events",
                                           "CONFIG SET notify-keyspace-events Eg$lshzxetd",
                                           "CONFIG GET notify-keyspace-events"};
    Duel *const duel = start(state);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        duel_play(duel, COMMANDS[i]);
    }
    duel_finish(duel);
}

/* RESTORE makes a key that has long been idle, so that nothing need be waited for. */
TEST(the_same_commands_stamp_a_key_under_lrm) {
    static const char *const COMMANDS[] = {"GET k",        "TOUCH k",    "SETNX k 2",
                                           "SET k 2",      "SET k 2 NX", "APPEND k 0",
                                           "INCR k",       "LPUSH k a",  "EXPIREAT k 4102444800",
                                           "PERSIST k",    "GETEX k",    "COPY k c",
                                           "SETBIT k 7 1", "RENAME k c"};
    Duel *const duel = start(state);
    duel_play(duel, "CONFIG SET maxmemory-policy allkeys-lru"); /* for those that have no LRM */
    duel_play(duel, "CONFIG SET maxmemory-policy allkeys-lrm");
    duel_play(duel, "SET model 1");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        duel_play(duel, "RESTORE k 0 model REPLACE IDLETIME 5000");
        ask(duel, COMMANDS[i]);
        ask(duel, i + 1 < COUNT_OF(COMMANDS) ? "OBJECT IDLETIME k" : "OBJECT IDLETIME c");
        duel_require(duel, (reply_number(duel->ours) > 4000) == (reply_number(duel->theirs) > 4000),
                     COMMANDS[i]);
    }
    ask(duel, "FLUSHALL");
    duel_finish(duel);
}

/* Among all commands these come too seldom to meet their own results. */
TEST(conditions_counters_and_polygons_agree_in_long_runs) {
    static const char *const COMMANDS[] = {"SET str1 v<below:3> $test $set-option*",
                                           "SET str1 v<below:3>",
                                           "DELEX str1 $test",
                                           "DELIFEQ str1 v<below:3>",
                                           "INCREX $increx",
                                           "INCREX $increx",
                                           "INCREX $increx",
                                           "SET count $value",
                                           "MSETEX $msetex",
                                           "DIGEST count",
                                           "GEOADD geo1 <times:9> $near g<below:60>",
                                           "GEOSEARCH geo1 BYPOLYGON $outline $geo-option*"};
    Duel *const duel = start(state);
    for (uint64_t left = oracle_commands() / 5; left > 0; left--) {
        duel_play(duel, COMMANDS[random_below(&duel->command.random, COUNT_OF(COMMANDS))]);
    }
    duel_finish(duel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_command_of_the_server_is_called_unknown),
        cmocka_unit_test(the_server_has_each_command_just_if_the_profile_does),
        cmocka_unit_test(no_setting_of_the_server_is_called_unknown),
        cmocka_unit_test(it_names_itself_alike),
        cmocka_unit_test(settings_take_the_same_values),
        cmocka_unit_test(the_same_commands_stamp_a_key_under_lrm),
        cmocka_unit_test(conditions_counters_and_polygons_agree_in_long_runs)};
    return challenge_each_version(tests, COUNT_OF(tests));
}
