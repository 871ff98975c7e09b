/* --load and --config, from the command line and on the screen. */
#include "views/shell.h"
#include "views/viewer.h"

static void make_data(void) {
    assert_int_equal(
        shell("rm -rf data; printf 'SET k v EX 100\\n@repeat 513 HSET h f{i} v\\nSAVE\\n"
              "CONFIG SET appendonly yes\\n@wait 1s\\nSET later 1\\n' | $K run --disk data")
            ->status,
        0);
}

TEST(each_kind_of_file_loads_by_option_or_in_place_of_a_script) {
    static const char *const WAYS[][2] = {
        {"--load data/dump.rdb", "(integer) 2\n(integer) 100\n"},
        {"data/dump.rdb", "(integer) 2\n(integer) 100\n"},
        {"data/appendonlydir", "(integer) 3\n(integer) 100\n"},
        {"--load data/appendonlydir/*.manifest", "(integer) 3\n(integer) 100\n"},
        {"data/ --profile 3.0", "(integer) 3\n(integer) 100\n"}};
    make_data();
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        assert_string_equal(shell("printf 'DBSIZE\\nTTL k' | $K run %s 2>&1", WAYS[i][0])->text,
                            WAYS[i][1]);
    }
    assert_string_equal(shell("printf 'DEL k\\n@crash\\nDBSIZE' | $K run data/dump.rdb")->text,
                        "(integer) 1\n(integer) 2\n");
    assert_contains(shell("$K check data/dump.rdb 2>&1")->text, "holds 2 keys");
    assert_contains(shell("$K race data/dump.rdb")->text, "dump.rdb, 1 key");
    assert_contains(shell("$K frame --load - <data/dump.rdb")->text, "513 > 512");
    assert_contains(shell("$K run <data/dump.rdb 2>&1")->text, "Give it with --load");
}

TEST(a_newer_snapshot_brings_its_own_profile_and_loads_in_any_other) {
    static const char *const SERVERS[][2] = {{"8.8", "listpackex"}, {"valkey-9.1", "hashtable"}};
    static const char ASK[] = "printf 'OBJECT ENCODING h\\nHTTL h FIELDS 2 a b\\nHLEN h' | $K run";
    for (size_t i = 0; i < COUNT_OF(SERVERS); i++) {
        shell("rm -rf new; printf 'HSET h a 1 b 2\\nHEXPIRE h 99 FIELDS 1 a\\nSAVE' |"
              "$K run --profile %s --disk new",
              SERVERS[i][0]);
        assert_contains(shell("%s new/dump.rdb", ASK)->text, SERVERS[i][1]);
        assert_contains(shell("%s new/dump.rdb --profile %s", ASK, SERVERS[1 - i][0])->text,
                        "1) (integer) 99\n2) (integer) -1\n");
        const char *const older = shell("%s new/dump.rdb --profile 7.2 2>&1", ASK)->text;
        assert_contains(older, "passed over: field deadlines");
        assert_contains(older, "(integer) 2\n");
    }
}

TEST(the_clock_starts_at_the_time_that_the_data_records) {
    shell("printf 'REDIS0009\\372\\005ctime\\0121500000000\\377\\0\\0\\0\\0\\0\\0\\0\\0' >old.rdb;"
          "printf '#TS:1600000000\\r\\n' >noted.aof");
    assert_contains(shell("echo TIME | $K run old.rdb")->text, "\"1500000000\"");
    assert_contains(shell("echo TIME | $K run noted.aof")->text, "\"1600000000\"");
}

TEST(a_bad_file_gets_its_offset_from_every_action_and_is_never_written_to) {
    static const char *const ACTIONS[] = {
        "run </dev/null",      "frame",        "check",          "race",
        "export --format svg", "diff 3.0 7.2", "serve --port 0", "play"};
    make_data();
    shell("head -c 50 data/dump.rdb >cut.rdb; cp cut.rdb copy");
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        const Output *const out = shell("$K %s --load cut.rdb 2>&1", ACTIONS[i]);
        assert_contains(out->text, "cut.rdb: At offset 50: the file ends");
        assert_int_equal(out->status, 2);
    }
    assert_int_equal(shell("cmp cut.rdb copy")->status, 0);
    assert_contains(
        shell("$K export data/dump.rdb --format svg --output data/./dump.rdb 2>&1")->text,
        "the file being read");
    assert_contains(
        shell("echo 'file ../cut.rdb seq 1 type b' >data/appendonlydir/appendonly.aof.manifest;"
              "$K check data 2>&1")
            ->text,
        "manifest:1: The AOF's manifest is damaged");
}

TEST(a_configuration_applies_and_names_what_has_no_effect) {
    const Output *const out = shell(
        "printf 'HSET h a 1 b 2 c 3 d 4 e 5\\nOBJECT ENCODING h' | $K run --config " PROJECT_DIR
        "/tests/forms/redis.conf 2>&1");
    assert_contains(out->text, "2 settings apply. These have no effect here:\n  port\n");
    assert_contains(out->text, "\"hashtable\"");
    shell("printf '\\357\\273\\277save 9 1\\r\\n# \\326\\320\\r\\nSAVE 5 2\\r\\nappendonly "
          "yes\\r\\nrequirepass secret\\r\\n' >a.conf");
    assert_string_equal(
        shell(
            "printf 'CONFIG GET save\\nSET a 1\\n@crash process\\nGET a' | $K run --config a.conf")
            ->text,
        "1) \"save\"\n2) \"9 1 5 2\"\nOK\n\"1\"\n");
    assert_lacks(shell("echo PING | $K run --config a.conf 2>&1")->text, "secret");
    assert_contains(
        shell("printf '\\nappendonly maybe' >b.conf; $K run tour --config b.conf 2>&1")->text,
        "b.conf:2: appendonly cannot have this value. It takes: yes, no");
}

TEST(the_overview_and_why_tell_of_a_key_just_past_a_limit) {
    Viewer *const v = viewer_open_loaded("");
    assert_contains(look(v), "sample.rdb holds 3 keys");
    assert_contains(v->screen, "70 > 64 B");
    assert_contains(v->screen, "when 1 deadline falls");
    type_text(v, "wuser\n");
    assert_contains(look(v), "limit of 64 (hash-max-listpack-value)");
    assert_contains(v->screen, "take 144 B");
    assert_contains(v->screen, "bio");
    type_text(v, ":why nobody\n");
    assert_contains(look(v), "nobody");
    viewer_close(v);
    assert_string_equal(
        shell("printf 'CONFIG SET hash-max-listpack-value 70\\nHSET user bio %%070d\\n"
              "MEMORY USAGE user' 0 | $K run | tail -1")
            ->text,
        "(integer) 144\n");
}

TEST(a_saved_script_says_which_file_it_needs_and_cannot_open_it) {
    Viewer *const v = viewer_open_loaded("");
    type_text(v, ":DBSIZE\n\033s");
    assert_contains(look(v), "--load sample.rdb");
    viewer_close(v);
    make_data();
    const Output *const out = shell("cp data/dump.rdb sample.rdb; $K run keystep-1.redis 2>&1");
    assert_contains(out->text, "Add: --load sample.rdb\n");
    assert_int_equal(out->status, 2);
    assert_contains(shell("$K run keystep-1.redis --load sample.rdb 2>&1")->text,
                    "another sample.rdb than this one, so its replies may differ.\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_file_loads_by_option_or_in_place_of_a_script),
        cmocka_unit_test(a_newer_snapshot_brings_its_own_profile_and_loads_in_any_other),
        cmocka_unit_test(the_clock_starts_at_the_time_that_the_data_records),
        cmocka_unit_test(a_bad_file_gets_its_offset_from_every_action_and_is_never_written_to),
        cmocka_unit_test(a_configuration_applies_and_names_what_has_no_effect),
        cmocka_unit_test(the_overview_and_why_tell_of_a_key_just_past_a_limit),
        cmocka_unit_test(a_saved_script_says_which_file_it_needs_and_cannot_open_it),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
