/* The sentence at the end of an input: that it tells of this run, and does not mislead. */
#include "narration/sentence.h"
#include "player/stops.h"
#include "script/read.h"
#include "strings/lines.h"
#include "text/about.h"
#include "views/viewer.h"
#include "world/runner.h"

static bool ends_an_input(const Moment *moment) {
    const EventKind kind = moment->event->kind;
    return (kind == EVENT_REPLY || kind == EVENT_REPEAT_END || kind == EVENT_WAIT_END) &&
           is_stop(moment, PICTURE_AUTO);
}

/* Keeps the latest sentence, and checks each. */
static bool hear(void *user, const Moment *moment) {
    if (!ends_an_input(moment)) {
        return true;
    }
    const Command *const command = moment->world->request.command;
    for (Language language = ENGLISH; language < LANGUAGE_COUNT; language++) {
        const Text sentence = narrate(moment, language);
        const bool is_stock =
            strcmp(sentence.s, message(language, MSG_WHY_REPLY)) == 0 ||
            (command != NULL && strcmp(sentence.s, message(language, command_about(command))) == 0);
        const bool is_refusal =
            moment->event->kind == EVENT_REPLY && line_starts_with(moment->event->reply.resp, "-");
        if (is_stock || (!is_refusal && text_wrapped_height(bytes_of(sentence.s), 78) > 2)) {
            fail_msg("line %zu is stock, or too long: %s", moment->input->line, sentence.s);
        }
        if (language == ENGLISH) {
            *(Text *)user = sentence;
        }
    }
    return true;
}

/* Frees the script, and returns its last sentence. */
static Text play(Script *script) {
    Text last = {""};
    Runner runner;
    runner_open(&runner, run_options(script->profile, script->seed));
    for (size_t i = 0; i < script->count; i++) {
        assert_int_equal(runner_play(&runner, &script->inputs[i], INT64_MAX,
                                     (Listener){.hear = hear, .user = &last}),
                         RUN_FINISHED);
    }
    runner_close(&runner);
    script_free(script);
    return last;
}

static void assert_ends_saying(const char *script, const char *part) {
    const Text last = play(script_read(bytes_of(script), FORMAT_SCRIPT));
    if (strstr(last.s, part) == NULL) {
        fail_msg("\"%s\" is missing from: %s", part, last.s);
    }
}

TEST(no_lesson_stops_at_a_stock_sentence) {
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        play(lesson_script(&LESSONS[i], ENGLISH));
    }
}

TEST(every_row_names_commands_that_exist) {
    static const char *const LISTS[] = {
#define TELLING(id, commands, when, english, chinese) commands,
#include "subjects/inputs/tellings/all.def"
#include "subjects/inputs/tellings/remarks.def"
#undef TELLING
    };
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        for (const char *at = LISTS[i]; *at != '\0'; at += *at == ',' ? 1 : 0) {
            const Bytes name = {at, strcspn(at, ",")};
            bool is_known = *at == '@' || *at == '*';
            for (size_t k = 0; k < command_count(); k++) {
                is_known |= bytes_equal(name, bytes_of(command_at(k)->name));
            }
            if (!is_known) {
                fail_msg("no such command: %s", at);
            }
            at += name.length;
        }
    }
}

TEST(an_append_says_whether_the_string_moved) {
    assert_ends_saying("SET s abc\nAPPEND s d\n", "was embstr, which cannot be edited");
    assert_ends_saying("SET s abc\nAPPEND s d\nAPPEND s e\n", "written in place");
    assert_ends_saying("SET s abc\nAPPEND s d\nAPPEND s 01234567890123456789\n",
                       "APPEND made s 24 bytes. It had room for");
}

TEST(a_page_is_said_to_be_copied_only_once) {
    assert_ends_saying("SET a 1\nBGSAVE\nSET a 2\n", "copy 1 page");
    assert_lacks(
        play(script_read(bytes_of("SET a 1\nBGSAVE\nSET a 2\nSET a 3\n"), FORMAT_SCRIPT)).s,
        "page");
}

TEST(a_pop_speaks_of_an_empty_list_only_if_there_is_one) {
    const Text last = play(script_read(bytes_of("RPUSH q a b\nRPOP q\n"), FORMAT_SCRIPT));
    assert_string_equal(last.s, "RPOP took b from the tail of q, which leaves 1 item.");
    assert_ends_saying("RPUSH q a\nRPOP q\n", "the key is gone");
}

TEST(a_blocking_command_says_how_its_wait_ended) {
    assert_ends_saying("BLPOP q 2\n", "Nothing came to q within the 2 s");
    assert_ends_saying("RPUSH q a\nBLPOP q 2\n", "did not wait");
    assert_ends_saying("RPUSH q a\nBLMOVE q r LEFT LEFT 0\n", "took a from q and put it on r");
}

TEST(a_lock_is_taken_because_it_had_expired) {
    assert_ends_saying("SET lock ann NX PX 500\n@client bob\nSET lock bob NX\n", "NX stops bob's");
    assert_ends_saying("DEBUG SET-ACTIVE-EXPIRE 0\nSET lock ann NX PX 500\n@wait 1s\n"
                       "@client bob\nSET lock bob NX\n",
                       "counts as missing, so NX lets bob's SET through");
}

TEST(a_number_is_explained_by_what_decided_it) {
    assert_ends_saying("SET k v EX 50\n@wait 21s\nAPPEND k w\nTTL k\n", "given 50 s, 21 s ago");
    assert_ends_saying("SET k v EX 50\nSET k w\nTTL k\n", "SET cleared it");
    assert_ends_saying("CONFIG SET maxmemory-policy allkeys-lfu\nSET k v\n@wait 180s\n"
                       "OBJECT FREQ k\n",
                       "3 so far, which leaves 2");
    assert_ends_saying("@repeat 3000 PFADD h {i}\nSTRLEN h\n", "16,384 registers of 6 bits");
    assert_ends_saying("@repeat 513 SADD s {i}\nSREM s 1 2\nOBJECT ENCODING s\n",
                       "513 members, over the limit of 512");
}

TEST(the_sandbox_explains_its_surprises) {
    assert_ends_saying("ZADD z 9007199254740993 a 9007199254740992 b\n",
                       "9007199254740993 is stored as 9007199254740992");
    assert_ends_saying("SET a 77\nOBJECT REFCOUNT a\n", "never to be freed");
    assert_ends_saying("CONFIG SET hash-max-listpack-entries 0\n@repeat 65 HSET h f{i} v\n"
                       "@wait 2s\n",
                       "h still has two tables");
    assert_ends_saying("SADD a 1 2 3\nSADD b 2 3 4 5\nSINTER a b\n", "a has 3 members and b has 4");
}

TEST(a_puzzle_keeps_its_secret) {
    assert_ends_saying("@show client\nSET k 5\nINCR k\n", "6. That is all that the client learns");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_lesson_stops_at_a_stock_sentence),
        cmocka_unit_test(every_row_names_commands_that_exist),
        cmocka_unit_test(an_append_says_whether_the_string_moved),
        cmocka_unit_test(a_page_is_said_to_be_copied_only_once),
        cmocka_unit_test(a_pop_speaks_of_an_empty_list_only_if_there_is_one),
        cmocka_unit_test(a_blocking_command_says_how_its_wait_ended),
        cmocka_unit_test(a_lock_is_taken_because_it_had_expired),
        cmocka_unit_test(a_number_is_explained_by_what_decided_it),
        cmocka_unit_test(the_sandbox_explains_its_surprises),
        cmocka_unit_test(a_puzzle_keeps_its_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
