/* Why two versions part: each rule's sentence, with the numbers of the run. */
#include "diff/reason.h"
#include "script/read.h"
#include "support/testing.h"

#define TEN "0123456789"
#define FORTY "x123456789" TEN TEN TEN
#define DEAD_FIELD "DEBUG SET-ACTIVE-EXPIRE 0\nHSET h a 1\nHPEXPIRE h 5 FIELDS 1 a\n@wait 20ms\n"
#define EIGHT_MEMBERS "CONFIG SET set-max-listpack-entries 0\nSADD s a b c d e f g h\n"
#define VALKEY "valkey-9.1"

/* At the script's last input. */
static Text reason_between(const char *left, const char *right, const char *lines,
                           Language language) {
    Script *const script = script_read(bytes_of(lines), FORMAT_SCRIPT);
    const RunOptions options = run_options(profile_default(), 1);
    Comparison comparison = {.sides = {side_open(options, profile_named(bytes_of(left))),
                                       side_open(options, profile_named(bytes_of(right)))}};
    for (size_t i = 0; i < 2 * script->count; i++) {
        assert_int_equal(side_play(&comparison.sides[i % 2], &script->inputs[i / 2], NOT_CUT).kind,
                         PROBLEM_NONE);
    }
    comparison_settle(&comparison);
    const Text sentence = reason_at(&comparison, script->count - 1, language).sentence;
    comparison_close(&comparison);
    script_free(script);
    return sentence;
}

typedef struct {
    const char *left, *right, *lines;
    const char *of_left, *of_right; /* what the sentence must say, in whichever order they stand */
} Case;

static void check(const Case *cases, size_t count) {
    for (const Case *c = cases; c < cases + count; c++) {
        const Text sentences[] = {reason_between(c->left, c->right, c->lines, ENGLISH),
                                  reason_between(c->right, c->left, c->lines, ENGLISH)};
        for (size_t i = 0; i < COUNT_OF(sentences); i++) {
            assert_contains(sentences[i].s, c->of_left);
            assert_contains(sentences[i].s, c->of_right);
            assert_in_range(text_wrapped_height(bytes_of(sentences[i].s), 78), 1, 4);
        }
        assert_lacks(reason_between(c->left, c->right, c->lines, CHINESE).s, "{");
    }
}

TEST(strings_part_by_what_shares_their_block) {
    static const Case CASES[] = {
        {"3.0", "7.2", "SET ab " FORTY, "3.0 embeds strings of up to 39",
         "7.2 embeds strings of up to 44"},
        {"7.2", "8.8", "SET ab " FORTY "\nOBJECT ENCODING ab", "The value has 40 bytes.",
         "64-byte block, which leaves 39"},
        {"7.2", "8.8", "SET k " FORTY "\nRENAME k session:12345", "up to 44", "which leaves 28"},
        {"7.2", "8.8", "SET ab " FORTY "\nRENAME ab k\nOBJECT ENCODING k", "up to 44",
         "raw never turns back"},
        {"8.8", VALKEY, "SET t " FORTY FORTY TEN TEN TEN "\nEXPIRE t 9", "which leaves 40",
         "its deadline in a block of up to 128 bytes, which leaves 104"},
        {"7.2", "8.8", "SET n 100\nOBJECT REFCOUNT n", "one shared object",
         "no two keys can share"},
        {"3.0", "7.2", "SET n 100\nOBJECT REFCOUNT n", "counts who points", "count is fixed"},
        {"7.2", "8.8", "SET k hello\nMEMORY USAGE k", "7.2 counts 64 bytes",
         "8.8 counts 32 bytes, with the name inside"},
        {"8.8", VALKEY, "SET k hello", "32 bytes, with a 16-byte header",
         "24 bytes, as an embedded"},
    };
    check(CASES, COUNT_OF(CASES));
}

TEST(collections_part_by_their_forms_and_tables) {
    static const Case CASES[] = {
        {"6.2", "7.0", "HSET h f v", "6.2 packs a small value in a ziplist",
         "7.0 packs a small value in a listpack"},
        {"7.0", "7.2", "SADD s a b", "a hashtable for 2 members", "small set in a listpack"},
        {"7.0", "7.2", "RPUSH l a", "every list a quicklist", "small list in one listpack"},
        {"8.8", VALKEY, "RPUSH k a\nMEMORY USAGE k", "34 bytes, by the lengths",
         "40 bytes, by the blocks"},
        {"7.2", "8.8", EIGHT_MEMBERS "SREM s b c d e f g h",
         "below a tenth full, and has 8 buckets for 1 entry",
         "an eighth full, and goes from 8 to 4 buckets"},
        {"7.2", "8.8", EIGHT_MEMBERS "SREM s b c d e f g h\nDEBUG HTSTATS-KEY s", "below a tenth",
         "has 4 buckets for 1 entry"},
        {"8.8", VALKEY, EIGHT_MEMBERS "DEBUG HTSTATS-KEY s", "8 buckets for 8",
         "fits 7 entries in a bucket, and has 2 buckets"},
        {"7.2", "8.8", "MSET a 1 b 2 c 3 d 4 e 5\nGET c", "the next at its rehash index",
         "the very one that it is about to search"},
        {"7.2", VALKEY, "@repeat 200 SADD s m{i}\nDEL s", "in the main thread",
         "background thread"},
    };
    check(CASES, COUNT_OF(CASES));
}

TEST(fields_part_by_how_each_server_keeps_their_deadlines) {
    static const Case CASES[] = {
        {"8.8", VALKEY, "HSET h a 1 b 2 c 3\nHEXPIRE h 9 FIELDS 1 c", "as a listpackex",
         "a hashtable for 3 fields"},
        {"8.8", VALKEY, "HSET h a 1 b 2 c 3\nHEXPIRE h 9 FIELDS 1 c\nHKEYS h", "by deadline",
         "slot by slot"},
        {"8.8", VALKEY, DEAD_FIELD "HGET h a", "and the key with its last field",
         "leaves it for the sweep"},
        {"8.8", VALKEY, DEAD_FIELD "HGET h a\nEXISTS h", "They parted earlier, at HGET h a.",
         "leaves it for the sweep"},
        {"8.8", VALKEY, DEAD_FIELD "HEXPIRE h 9 FIELDS 1 a", "brings the dead field back",
         "as absent"},
        {"8.8", VALKEY, DEAD_FIELD "HSET h a 2", "for alive", "writes a new one"},
        {"8.8", VALKEY, "HSETEX h PXAT 4102444800400 FIELDS 1 a 1\nHEXPIRETIME h FIELDS 1 a",
         "400 ms over", "8.8 rounds a field's time up"},
        {"8.8", VALKEY,
         "@repeat 200 HSETEX h EX 60 FIELDS 1 f{i} v\nHPEXPIRE h 50 FIELDS 1 f1\n@wait 5s",
         "in order of deadline, and frees 1", "window to pass, and frees 0"},
        {"7.2", "8.8", DEAD_FIELD "HGET h a", "at HPEXPIRE h 5", "7.2 does not have HPEXPIRE"},
    };
    check(CASES, COUNT_OF(CASES));
}

TEST(replies_part_by_what_a_version_lacks_or_did_before) {
    static const Case CASES[] = {
        {"8.8", VALKEY, "DELEX k IFEQ v", "Valkey 9.1 does not have DELEX", "unlocks with DELIFEQ"},
        {"8.8", VALKEY, "DELIFEQ k v", "which came in Valkey 9.0", "unlocks with DELEX"},
        {"3.0", "7.2", "DELEX k", "Neither version has DELEX", ""},
        {"7.2", "8.8", "SET k v PXAT 1\nDBSIZE", "7.2 stores the key though", "stores nothing"},
        {"6.2", "7.2", "CONFIG SET zset-max-listpack-entries 1\n@repeat 2 ZADD z 1 m{i}",
         "at CONFIG SET", "6.2 does not have"},
        {"7.0", "7.2", "ZADD z 0.1 a\nZSCORE z a", "17 digits", "fewest digits"},
        {"7.2", "8.8", "SET k v\nDUMP k", "RDB format 11", "RDB format 14"},
        {"7.2", VALKEY, "ZADD z 0x10 a", "7.2 answers (integer) 1",
         "refuses it (ERR value is not a valid float)"},
        {"3.0", "7.2", "SET k v PX 1\n@wait 5ms\nKEYS *", "free the 1 dead key", "only hides"},
        {"7.2", VALKEY, "CONFIG GET lazyfree-lazy-expire", "7.2 answers 2) \"no\"",
         "9.1 answers 2) \"yes\""},
        {"7.0", "7.2", "PING", "Both do the same here.", ""},
        {"3.0", "8.8", "@seed 1\nPING\n@profile 7.2\nUNLINK k", "Redis 3.0 does not have UNLINK",
         "Redis 8.8 has it"},
    };
    check(CASES, COUNT_OF(CASES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_part_by_what_shares_their_block),
        cmocka_unit_test(collections_part_by_their_forms_and_tables),
        cmocka_unit_test(fields_part_by_how_each_server_keeps_their_deadlines),
        cmocka_unit_test(replies_part_by_what_a_version_lacks_or_did_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
