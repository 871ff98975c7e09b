/* The skiplist against an array of scores, and the steps that it reports. */
#include "core/invariants.h"
#include "support/rig.h"
#include "support/testing.h"

enum {
    MEMBER_COUNT = 120,
    SCORE_COUNT = 25 /* few enough for many ties */
};

/* Member n is the one byte n, so members sort as their numbers do. */
typedef struct {
    Context *ctx;
    Skiplist list;
    bool held[MEMBER_COUNT];
    double scores[MEMBER_COUNT];
    const Sds *stored[MEMBER_COUNT]; /* what a table would point at */
} Bench;

static size_t naive_rank(const Bench *b, size_t member) {
    size_t rank = 0;
    for (size_t i = 0; i < MEMBER_COUNT; i++) {
        const double score = b->scores[member];
        rank += b->held[i] && (b->scores[i] < score || (b->scores[i] == score && i <= member));
    }
    return rank;
}

static size_t naive_count_below(const Bench *b, double score) {
    size_t count = 0;
    for (size_t i = 0; i < MEMBER_COUNT; i++) {
        count += b->held[i] && b->scores[i] < score;
    }
    return count;
}

static void take(Context *ctx, void *bench, Bytes member) {
    (void)ctx;
    ((Bench *)bench)->held[(uint8_t)member.data[0]] = false;
}

static void remove_score(Bench *b, double score, bool by_rank) {
    const size_t before = naive_count_below(b, score);
    const size_t through = naive_count_below(b, score + 1);
    const BoundKind kind = by_rank ? BY_RANK : BY_SCORE;
    const Bound start = {.kind = kind, .score = score, .rank = before + 1};
    const Bound end = {.kind = kind, .inclusive = true, .score = score, .rank = through};
    assert_int_equal(skiplist_remove_range(b->ctx, &b->list, start, end, take, b),
                     through - before);
    assert_int_equal(naive_count_below(b, score + 1), before);
}

static void change(Bench *b, Random *random) {
    const size_t number = random_below(random, MEMBER_COUNT);
    const char byte = (char)number;
    const Bytes member = {&byte, 1};
    const double score = (double)random_below(random, SCORE_COUNT);
    const uint64_t action = random_below(random, 10);
    if (!b->held[number]) {
        b->stored[number] = skiplist_insert(b->ctx, &b->list, score, member);
        b->held[number] = true;
        b->scores[number] = score;
    } else if (action < 5) {
        skiplist_rescore(b->ctx, &b->list, b->scores[number], member, score);
        b->scores[number] = score;
    } else if (action < 8) {
        skiplist_remove(b->ctx, &b->list, b->scores[number], member);
        b->held[number] = false;
    } else {
        remove_score(b, score, action == 8);
    }
}

static void check_searches(Bench *b, size_t number) {
    const char byte = (char)number;
    const double score = b->scores[number];
    const Bound by_name = {BY_SCORE_AND_MEMBER, true, score, {&byte, 1}, 0};
    const Bound by_rank = {.kind = BY_RANK, .inclusive = true, .rank = naive_rank(b, number)};
    size_t rank = 0;
    const SkiplistNode *const node = skiplist_seek(b->ctx, &b->list, GOAL_RANK, by_name, &rank);
    assert_int_equal(rank, by_rank.rank);
    assert_ptr_equal(skiplist_seek(b->ctx, &b->list, GOAL_RANGE, by_rank, &rank), node);
    if (b->held[number]) {
        assert_ptr_equal(node->member, b->stored[number]);
        assert_int_equal(skiplist_rank_of(b->ctx, &b->list, node), by_rank.rank);
        assert_true(!b->ctx->profile->embeds_elements || skiplist_node_of(node->member) == node);
    }
    const SkiplistSearch peek = skiplist_peek(&b->list, (Bound){.kind = BY_SCORE, .score = score});
    assert_int_equal(peek.rank[peek.level], naive_count_below(b, score));
}

static void play_against_an_array(const char *profile) {
    Rig *const rig = rig_of(profile, 1);
    Bench b = {.ctx = rig->ctx};
    skiplist_init(b.ctx, &b.list);
    Random random = {1};
    for (size_t turn = 0; turn < 10000; turn++) {
        change(&b, &random);
        check_skiplist(&b.list);
        assert_int_equal(b.list.length, naive_count_below(&b, SCORE_COUNT));
        check_searches(&b, random_below(&random, MEMBER_COUNT));
    }
    skiplist_clear(b.ctx, &b.list);
    rig_free(rig);
}

TEST(order_and_ranks_match_an_array_of_scores) {
    play_against_an_array("7.2");
    play_against_an_array("8.8");
}

TEST(one_node_in_four_goes_up_a_level) {
    Rig *const rig = rig_new(1);
    for (size_t batch = 0; batch < 16; batch++) {
        rig_run(rig, "ZADD z <times:1000> <i> %zu:<i>", batch);
    }
    size_t reaching[4] = {0};
    for (const SkiplistNode *node = rig_value(rig, "z")->sorted->list.tail; node != NULL;
         node = node->backward) {
        for (size_t level = 0; level < node->height && level < COUNT_OF(reaching); level++) {
            reaching[level]++;
        }
    }
    assert_int_equal(reaching[0], 16000);
    assert_in_range(reaching[1], 3800, 4200);
    assert_in_range(reaching[2], 890, 1110);
    assert_in_range(reaching[3], 190, 310);
    rig_free(rig);
}

/* Members a to e score 10 to 50, with the heights 1 3 1 2 1. */
static Rig *five_members(const char *profile) {
    Rig *const rig = rig_of(profile, 1);
    rig->ctx->forced = (ForcedLevels){{1, 3, 1, 2, 1}, 5, 0};
    rig_run(rig, "CONFIG SET zset-max-listpack-entries 0");
    rig_run(rig, "ZADD z 10 a 20 b 30 c 40 d 50 e");
    rig_listen(rig);
    return rig;
}

TEST(a_rank_is_the_sum_of_the_spans_crossed) {
    Rig *const rig = five_members("7.2");
    assert_bytes(rig_run(rig, "ZRANK z e"), ":4\r\n");
    assert_heard(&rig->log, "skiplist.compare level=3 member=b forward=true span=2 rank=2", 1);
    assert_heard(&rig->log, "skiplist.compare level=2 member=d forward=true span=2 rank=4", 1);
    assert_heard(&rig->log, "skiplist.compare level=1 member=e forward=true span=1 rank=5", 1);
    assert_heard(&rig->log, "skiplist.done rank=5 compared=3", 1);
    rig_free(rig);
}

TEST(a_score_strictly_between_its_neighbours_changes_no_link) {
    Rig *const rig = five_members("7.2");
    rig_run(rig, "ZADD z 39 c");
    assert_heard(&rig->log, "skiplist.unlink", 0);
    rig_run(rig, "ZADD z 40 c");
    assert_heard(&rig->log, "skiplist.unlink member=c", 1);
    assert_heard(&rig->log, "skiplist.level member=c forced=false", 1);
    rig_free(rig);
}

TEST(the_list_gets_lower_when_its_top_level_empties) {
    Rig *const rig = five_members("7.2");
    assert_int_equal(rig_value(rig, "z")->sorted->list.height, 3);
    rig_run(rig, "ZREM z b");
    assert_int_equal(rig_value(rig, "z")->sorted->list.height, 2);
    rig_free(rig);
}

static const char *const EMBEDDING[] = {"8.8", "valkey-9.1"};

TEST(a_rank_from_the_node_is_the_length_less_the_spans_to_the_end) {
    for (size_t i = 0; i < COUNT_OF(EMBEDDING); i++) {
        Rig *const rig = five_members(EMBEDDING[i]);
        assert_bytes(rig_run(rig, "ZRANK z a"), ":0\r\n");
        assert_heard(&rig->log, "skiplist.compare", 0);
        assert_heard(&rig->log, "skiplist.hop member=a level=1 span=1 after=1 at_end=false", 1);
        assert_heard(&rig->log, "skiplist.hop member=b level=3 span=3 after=4 at_end=true", 1);
        assert_heard(&rig->log, "skiplist.rank rank=1 hops=2", 1);
        assert_bytes(rig_run(rig, "ZREVRANK z e"), ":0\r\n");
        assert_bytes(rig_run(rig, "ZCOUNT z 20 40"), ":3\r\n");
        rig_free(rig);
    }
}

TEST(a_node_that_holds_its_member_moves_with_no_roll) {
    for (size_t i = 0; i < COUNT_OF(EMBEDDING); i++) {
        Rig *const rig = five_members(EMBEDDING[i]);
        const Skiplist *const list = &rig_value(rig, "z")->sorted->list;
        const SkiplistNode *const tallest = list->head->levels[2].forward;
        rig_run(rig, "ZADD z 99 b");
        assert_heard(&rig->log, "skiplist.roll", 0);
        assert_heard(&rig->log, "skiplist.level member=b level=3 kept=true", 1);
        assert_ptr_equal(list->tail, tallest);
        check_skiplist(list);
        rig_free(rig);
    }
}

TEST(a_member_of_any_length_leads_to_its_node) {
    static const char TEXT[70000] = "";
    static const size_t LENGTHS[] = {0, 31, 32, 255, 256, sizeof TEXT};
    Rig *const rig = rig_of("8.8", 1);
    for (size_t i = 0; i < COUNT_OF(LENGTHS); i++) {
        const size_t height = i == 0 ? SKIPLIST_MAX_LEVEL : i;
        SkiplistNode *const node =
            skiplist_node_new(rig->ctx, height, 1, (Bytes){TEXT, LENGTHS[i]});
        assert_int_equal(sds_bytes(node->member).length, LENGTHS[i]);
        assert_ptr_equal(skiplist_node_of(node->member), node);
        skiplist_node_free(rig->ctx, node);
    }
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_and_ranks_match_an_array_of_scores),
        cmocka_unit_test(one_node_in_four_goes_up_a_level),
        cmocka_unit_test(a_rank_is_the_sum_of_the_spans_crossed),
        cmocka_unit_test(a_score_strictly_between_its_neighbours_changes_no_link),
        cmocka_unit_test(the_list_gets_lower_when_its_top_level_empties),
        cmocka_unit_test(a_rank_from_the_node_is_the_length_less_the_spans_to_the_end),
        cmocka_unit_test(a_node_that_holds_its_member_moves_with_no_roll),
        cmocka_unit_test(a_member_of_any_length_leads_to_its_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
