/* Where each type changes its encoding, and the events that say why. */
#include "core/invariants.h"
#include "support/rig.h"
#include "support/testing.h"

/* `setup` leaves key k in the encoding `before`. `command` then leaves it in `after`, and emits
 * `event` once; or, if that is NULL, converts nothing. */
typedef struct {
    const char *setup, *before, *command, *after, *event;
} Case;

static void run_cases(const Case *cases, size_t count) {
    for (const Case *c = cases; c < cases + count; c++) {
        Rig *const rig = rig_new(1);
        rig_run(rig, "%s", c->setup);
        assert_string_equal(ENCODING_NAMES[rig_value(rig, "k")->encoding], c->before);
        rig_listen(rig);
        rig_run(rig, "%s", c->command);
        assert_heard(&rig->log, c->event == NULL ? "encoding.convert" : c->event, c->event != NULL);
        assert_string_equal(ENCODING_NAMES[rig_value(rig, "k")->encoding], c->after);
        assert_heard(&rig->log, "encoding.limit", event_log_count(&rig->log, "encoding.convert"));
        check_db(rig->ctx, &rig->engine.dbs[0]);
        rig_free(rig);
    }
}

#define CHOOSE "encoding.choose key=k "
#define CONVERT "encoding.convert key=k "

TEST(strings) {
    static const Case CASES[] = {
        {"SET k <fill:44>", "embstr", "SET k <fill:45>", "raw",
         CHOOSE "reason=length amount=45 limit=44"},
        {"SET k 007", "embstr", "SET k 7", "int", CHOOSE "reason=integer"},
        {"SET k 9223372036854775807", "int", "SET k 9223372036854775808", "embstr",
         CHOOSE "reason=fits"},
        {"APPEND k 1", "int", "APPEND k 2", "raw", CONVERT "from=int to=raw reason=edited"},
        {"SET k a", "embstr", "APPEND k <empty>", "raw", CONVERT "from=embstr to=raw"},
        {"SET k a", "embstr", "SETRANGE k 0 <empty>", "embstr", NULL},
        {"SETRANGE k 0 1", "raw", "INCR k", "int", CONVERT "from=raw to=int reason=integer"},
        {"SET k 12", "int", "STRLEN k", "int", NULL},
    };
    run_cases(CASES, COUNT_OF(CASES));
}

TEST(hashes) {
    static const Case CASES[] = {
        {"HSET k <times:512> f<i> v", "listpack", "HSET k f1 w", "listpack", NULL},
        {"HSET k <times:512> f<i> v", "listpack", "HSET k more v", "hashtable",
         CONVERT "from=listpack to=hashtable reason=entries amount=513 limit=512 "
                 "setting=hash-max-listpack-entries"},
        {"HSET k <fill:64> <fill:64>", "listpack", "HSET k f <fill:65>", "hashtable",
         CONVERT "reason=length amount=65 limit=64"},
        {"HSET k f v", "listpack", "HSET k <fill:65> v", "hashtable", CONVERT "reason=length"},
        {"HSET k f v", "listpack", "HSET k <times:513> f v", "hashtable", CONVERT "reason=batch"},
        {"HSET k f v", "listpack", "HSETNX k f <fill:65>", "listpack", NULL},
        {"HSET k f 1", "listpack", "HINCRBYFLOAT k f 1e70", "hashtable", CONVERT "reason=length"},
        {"HSET k f v long <fill:65>", "hashtable", "HDEL k long", "hashtable", NULL},
    };
    run_cases(CASES, COUNT_OF(CASES));
}

TEST(sets) {
    static const Case CASES[] = {
        {"SADD k <times:512> <i>", "intset", "SADD k 1", "intset", NULL},
        {"SADD k <times:512> <i>", "intset", "SADD k 0", "hashtable",
         CONVERT "from=intset reason=entries amount=513 limit=512"},
        {"SADD k <times:127> <i>", "intset", "SADD k a", "listpack",
         CONVERT "from=intset to=listpack reason=not_integer"},
        {"SADD k <times:128> <i>", "intset", "SADD k a", "hashtable", CONVERT "to=hashtable"},
        {"SADD k 1", "intset", "SADD k <fill:65>", "hashtable", CONVERT "reason=not_integer"},
        {"SADD k <times:128> m<i>", "listpack", "SADD k a", "hashtable",
         CONVERT "from=listpack reason=entries amount=129 limit=128"},
        {"SADD k <fill:64>", "listpack", "SADD k <fill:65>", "hashtable", CONVERT "reason=length"},
        {"SADD k a", "listpack", "SADD k <times:129> a", "hashtable", CONVERT "reason=batch"},
        {"SADD k 1 a", "listpack", "SREM k a", "listpack", NULL},
        {"SADD k <times:600> <i>", "hashtable", "SPOP k 499", "hashtable", NULL},
        {"SADD k <times:600> <i>", "hashtable", "SPOP k 500", "listpack", CHOOSE "reason=fits"},
        {"SADD k <times:60> <i>", "intset", "SPOP k 59", "intset", CHOOSE "reason=integer"},
    };
    run_cases(CASES, COUNT_OF(CASES));
}

TEST(sorted_sets) {
    static const Case CASES[] = {
        {"ZADD k <times:128> <i> m<i>", "listpack", "ZADD k 0 m1", "listpack", NULL},
        {"ZADD k <times:128> <i> m<i>", "listpack", "ZADD k 0 a", "skiplist",
         CONVERT "from=listpack to=skiplist reason=entries amount=129 limit=128"},
        {"ZADD k 1 <fill:64>", "listpack", "ZADD k 1 <fill:65>", "skiplist",
         CONVERT "reason=length amount=65 limit=64"},
        {"ZADD k 1 a", "listpack", "ZADD k <times:129> 1 a", "skiplist", CONVERT "reason=batch"},
        {"ZADD k 1 a 2 <fill:65>", "skiplist", "ZPOPMAX k", "skiplist", NULL},
    };
    run_cases(CASES, COUNT_OF(CASES));
}

TEST(a_lowered_limit_acts_at_the_next_write) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "HSET k a 1 b 2 c 3");
    rig_run(rig, "CONFIG SET hash-max-ziplist-entries 1");
    rig_run(rig, "HGETALL k");
    rig_run(rig, "HDEL k c");
    assert_int_equal(rig_value(rig, "k")->encoding, ENCODING_LISTPACK);
    rig_run(rig, "HSET k a 1");
    assert_int_equal(rig_value(rig, "k")->encoding, ENCODING_HASHTABLE);
    rig_free(rig);
}

TEST(a_conversion_reports_every_node_and_sizes_its_table_once) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "ZADD k <times:128> <i> m<i>");
    rig_listen(rig);
    rig_run(rig, "ZADD k 0 a");
    assert_heard(&rig->log, "skiplist.level key=k", 129);
    assert_heard(&rig->log, "rehash.start", 0);
    assert_int_equal(table_buckets(object_table(rig_value(rig, "k"))), 256);
    rig_free(rig);
}

TEST(a_converted_intset_keeps_its_order_and_appends) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "SADD k 3 1 a 2");
    assert_hex(listpack_bytes(rig_value(rig, "k")->pack), "10000000 0400 0101 0301 816102 0201 ff");
    rig_free(rig);
}

TEST(setrange_makes_a_new_string_with_no_room_to_grow) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "SETRANGE new 100 x");
    assert_bytes(rig_run(rig, "MEMORY USAGE new"), ":160\r\n");
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings),
        cmocka_unit_test(hashes),
        cmocka_unit_test(sets),
        cmocka_unit_test(sorted_sets),
        cmocka_unit_test(a_lowered_limit_acts_at_the_next_write),
        cmocka_unit_test(a_conversion_reports_every_node_and_sizes_its_table_once),
        cmocka_unit_test(a_converted_intset_keeps_its_order_and_appends),
        cmocka_unit_test(setrange_makes_a_new_string_with_no_room_to_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
