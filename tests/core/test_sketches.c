/* HyperLogLog, Bloom filters and GEO against exact answers. */
#include "sketches/bloom.h"
#include "sketches/geo.h"
#include "sketches/hyperloglog.h"
#include "support/rig.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

TEST(a_sketch_holds_the_registers_of_a_plain_array_in_either_form) {
    Rig *const rig = rig_new(1);
    static Registers model;
    for (int i = 0; i < 2500; i++) {
        rig_run(rig, "PFADD h e%d", i);
        const HllFlips flips = hll_flips(rig->phrase.argv[2]);
        model.of[flips.index] =
            flips.run > model.of[flips.index] ? (uint8_t)flips.run : model.of[flips.index];
        const Bytes sketch = sds_bytes(rig_value(rig, "h")->text);
        assert_int_equal(hll_is_dense(sketch), i + 1 >= 1684);
        if (i % 50 == 0) {
            Registers held = {{0}};
            assert_true(hll_merge_into(sketch, &held));
            assert_memory_equal(&held, &model, sizeof model);
        }
    }
    rig_free(rig);
}

TEST(both_estimators_give_the_counts_of_their_redis) {
    static const char *const CASES[][2] = {{"3.0", ":100843\r\n"}, {"7.2", ":100853\r\n"}};
    for (size_t c = 0; c < COUNT_OF(CASES); c++) {
        Rig *const rig = rig_of(CASES[c][0], 1);
        for (int i = 0; i < 100000; i++) {
            rig_run(rig, "PFADD h e%d", i);
        }
        assert_bytes(rig_run(rig, "PFCOUNT h"), CASES[c][1]);
        rig_free(rig);
    }
}

TEST(a_damaged_sketch_gives_an_error_or_a_count) {
    Rig *const rig = rig_new(1);
    for (size_t turn = 0; turn < 500; turn++) {
        rig_run(rig, "DEL h");
        rig_run(rig, "PFADD h <times:20> <below:9999>");
        rig_run(rig, "SETBIT h <below:600> 1");
        static const char *const USES[] = {"PFADD h <times:20> <below:9999>", "PFCOUNT h",
                                           "PFMERGE h h"};
        const char type = rig_run(rig, "%s", USES[turn % COUNT_OF(USES)]).data[0];
        assert_true(type == '-' || type == ':' || type == '+');
    }
    rig_free(rig);
}

static double error_rate_of(Rig *rig) {
    return bloom_error_rate(sds_bytes(db_peek(rig->ctx, rig->engine.dbs, bytes_of("f"))->text));
}

TEST(a_bloom_filter_never_misses_and_errs_as_the_formula_says) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "BF.RESERVE f 0.05 1000");
    for (int i = 0; i < 1000; i++) {
        rig_run(rig, "BF.ADD f in%d", i);
    }
    double fooled = 0;
    for (int i = 0; i < 20000; i++) {
        assert_bytes(rig_run(rig, "BF.EXISTS f in%d", i % 1000), ":1\r\n");
        fooled += rig_run(rig, "BF.EXISTS f out%d", i).data[1] - '0';
    }
    assert_true(fabs(fooled / 20000 - error_rate_of(rig)) < 0.01);
    assert_bytes(rig_run(rig, "BF.RESERVE f 0.1 5"), "-ERR item exists\r\n");
    rig_free(rig);
}

TEST(a_search_finds_what_measuring_every_place_would) {
    Rig *const rig = rig_new(1);
    GeoPoint places[300];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const GeoPoint wanted = {10 + random_fraction(&rig->phrase.random),
                                 50 + random_fraction(&rig->phrase.random)};
        places[i] = geo_place((double)geo_score(geo_cell_of(wanted, GEO_STEPS, GEO_LATITUDE_MAX)));
        rig_run(rig, "GEOADD g %.17g %.17g p%zu", wanted.longitude, wanted.latitude, i);
    }
    for (size_t i = 0; i < 100; i++) {
        long inside = 0;
        for (size_t k = 0; k < COUNT_OF(places); k++) {
            inside += geo_distance(places[i], places[k]) <= 700.0 * (double)i ? 1 : 0;
        }
        assert_int_equal(
            strtol(rig_run(rig, "GEOSEARCH g FROMMEMBER p%zu BYRADIUS %zu m", i, 700 * i).data + 1,
                   NULL, 10),
            inside);
    }
    rig_free(rig);
}

TEST(a_full_bloom_filter_grows_or_refuses_and_never_saturates) {
    Rig *const rig = rig_of("7.2", 1);
    rig_run(rig, "BF.RESERVE f 0.01 10");
    for (int i = 0; i < 5000; i++) {
        rig_run(rig, "BF.ADD f in%d", i);
    }
    int fooled = 0;
    for (int i = 0; i < 5000; i++) {
        assert_bytes(rig_run(rig, "BF.EXISTS f in%d", i), ":1\r\n");
        fooled += rig_run(rig, "BF.EXISTS f out%d", i).data[1] - '0';
    }
    assert_true(error_rate_of(rig) < 0.02 && fooled < 5000 / 25);
    rig_run(rig, "BF.RESERVE fixed 0.001 2 NONSCALING");
    rig_run(rig, "BF.ADD fixed a");
    rig_run(rig, "BF.ADD fixed b");
    assert_bytes(rig_run(rig, "BF.ADD fixed c"), "-ERR non scaling filter is full\r\n");
    assert_bytes(rig_run(rig, "BF.ADD fixed a"), ":0\r\n");
    rig_run(rig, "SETRANGE fixed 20 zzzz");
    assert_int_equal(rig_run(rig, "BF.EXISTS fixed a").data[0], '-');
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sketch_holds_the_registers_of_a_plain_array_in_either_form),
        cmocka_unit_test(both_estimators_give_the_counts_of_their_redis),
        cmocka_unit_test(a_damaged_sketch_gives_an_error_or_a_count),
        cmocka_unit_test(a_bloom_filter_never_misses_and_errs_as_the_formula_says),
        cmocka_unit_test(a_search_finds_what_measuring_every_place_would),
        cmocka_unit_test(a_full_bloom_filter_grows_or_refuses_and_never_saturates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
