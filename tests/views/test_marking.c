/* Right answers as people type them, wrong ones that look like them, and `keystep grade`. */
#include "views/shell.h"
#include "views/viewer.h"

#include <string.h>

#define REPLY "@predict command.reply resp\n"

static Asked asked_in(const char *script) {
    Viewer *const v = viewer_open(script);
    const Screen *screen = v->app.current->screens.at;
    while (screen->answer_step == 0) {
        screen++;
    }
    const Asked asked = playback_asked(v->app.current, screen->answer_step, ENGLISH);
    viewer_close(v);
    return asked;
}

static void assert_marks(const Asked *asked, const char *answers, bool are_right) {
    while (*answers != '\0') {
        const size_t length = strcspn(answers, "|");
        const Text given = text_format("%.*s", (int)length, answers);
        if (answer_is_right(asked, given.s) != are_right) {
            fail_msg("%s for %s is marked %s", given.s, asked->answer.s,
                     are_right ? "wrong" : "right");
        }
        answers += length + (answers[length] == '|' ? 1 : 0);
    }
}

/* A script, its right answers, and some wrong ones. */
static const char *const CASES[][3] = {
    {REPLY "INCRBY n 4", "4|４|四|4。|4.|four|4个|四个|4 keys|(integer) 4|答案是4|4.0| 4 |“4”",
     "14|44|-4|4 or 5|not 4|十四|四十|4万|4k|4.5|4 s|4 bytes|0.4|4,5|4 4|four five|.|个"},
    {REPLY "INCRBY n 24", "２４|二十四|twenty-four|twenty four", "2 4|二四|42|2,4|four twenty"},
    {REPLY "INCRBY n 1024", "1,024|1024个|一千零二十四|1，024", "1.024|10,24|一千二十四五|一千二"},
    {REPLY "INCRBY n 350", "三百五|三百五十|three hundred and fifty", "三百零五"},
    {REPLY "INCRBY n 2", "两条|两个|二", "十二|两万"},
    {REPLY "INCRBY n 0", "0|零|none|没有", "10|nil|no"},
    {REPLY "INCRBY n 9007199254740993", "9007199254740993", "9007199254740992"},
    {"SET k v\n" REPLY "TTL k", "-1|－1|−1|负一|minus one|(integer) -1", "1|-2|-11|--1"},
    {"SET k v EX 29\n" REPLY "TTL k", "29秒|29 s|29s|29 seconds|29000ms", "29ms|29 min|29 bytes"},
    {"SET k v PX 50\n" REPLY "PTTL k", "50ms|50毫秒|50 ms|0.05s|50", "50 s|50秒|50s|5"},
    {"SADD s 1\n@predict intset.widen to\nSADD s 70000", "4", "2|8"},
    {"SET k abcd\n" REPLY "STRLEN k", "4 字节|4字节|4个字节|4 bytes|32 bits", "4 bits|4 KB|4 ms"},
    {"@predict timer.add slot timer=wheel\nSET k v PX 500", "5号槽|slot 5|五|第5个槽|#5", "15号槽"},
    {"SET k abc\n" REPLY "OBJECT ENCODING k",
     "“embstr”|EMBSTR|embstr。|\"embstr\"|B|b|embstr编码|ｅｍｂｓｔｒ",
     "raw|A|C|embstr or raw|not embstr|emb|B raw"},
    {"@predict encoding.convert to\n@repeat 129 ZADD z 1 m{i}", "跳表|跳跃表|a skiplist|skip list",
     "紧凑列表|不是跳表"},
    {"@predict encoding.choose encoding\nHSET h f v", "紧凑列表|listpack",
     "压缩列表|listpackex|list"},
    {"SET k v PX 5\n@predict expire.delete by\n@wait 1s", "active|the sweep|定期删除|B",
     "lazy|惰性删除|A"},
    {"SET k v\n@predict dict.find found\nGET k", "是的|是|会|需要|Yes.|y|A|yes, it is|会的",
     "不是|是不是|会不会|不会|B|yes or no|yes, not|yesterday|不知道"},
    {"SET a v\n@predict dict.find found\nGET k", "不需要|不用|不会|否|No|不需要扩容|没有|B",
     "需要|是的|不确定|不知道|nothing|no idea|不是不会"},
    {REPLY "GET k", "nil|(nil)|空|null|（nil）", "0|\"\"|error|不空"},
    {"SET k v\n" REPLY "LPUSH k x",
     "报错|error|wrongtype|WRONGTYPE error|(error) WRONGTYPE Operation against",
     "OOM|(error) ERR syntax error|no error|不报错|wro|OK"},
    {REPLY "SET k v", "OK|ok|A|ＯＫ", "error|nil|not ok"},
    {"SET k c\n" REPLY "GET k", "c。|C|\"c\"|'c'", "cc|b|c c"},
    {"SET k Ann\n" REPLY "GET k", "Ann|\"Ann\"", "ann|ANN|Anne"},
    {"SET k 007\n" REPLY "GET k", "007", "7|七"},
    {"SET k \"a b\"\n" REPLY "GET k", "a b|“a b”", "ab|a"},
    {"RPUSH l 1 23 x\n" REPLY "LRANGE l 0 -1",
     "1 23 x|1, 23, x|[1,23,x]|1、23、x|1) \"1\" 2) \"23\" 3) \"x\"",
     "12 3 x|123x|23 1 x|1 23|1 23 x y"},
    {"SADD s a b c\n" REPLY "SMEMBERS s", "c a b", "a a b|a b"},
    {"HSET h a 1 b 2\n" REPLY "HGETALL h", "b 2 a 1", "a 2 b 1"},
    {REPLY "LRANGE l 0 -1", "空|(empty array)|[]|empty", "nil|0"},
    {"@repeat 4 SET k{i} v\n@predict dict.add table\nSET k5 v", "1|new|the new one|新表|B",
     "0|旧表|old"},
};

TEST(a_right_answer_is_right_however_it_is_typed_and_a_wrong_one_never) {
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Asked asked = asked_in(CASES[i][0]);
        assert_marks(&asked, CASES[i][1], true);
        assert_marks(&asked, CASES[i][2], false);
    }
}

TEST(no_number_is_taken_for_another) {
    for (int right = -12; right <= 120; right++) {
        const AnswerKey key = answer_key(KEY_NUMBER, bytes_of(text_format("%d", right).s));
        for (int said = -12; said <= 120; said++) {
            assert_int_equal(key_accepts(&key, bytes_of(text_format("%d个。", said).s)),
                             said == right);
        }
    }
}

TEST(the_choices_are_those_that_the_type_can_have) {
    const Asked asked = asked_in("SADD s 1\n" REPLY "OBJECT ENCODING s");
    assert_int_equal(asked.choice_count, 3);
    assert_string_equal(asked.choices[0].s, "intset");
    assert_string_equal(asked.choices[2].s, "hashtable");
    assert_int_equal(asked_in(REPLY "INCR n").choice_count, 0);
}

TEST(every_question_of_the_course_takes_the_answer_that_it_shows) {
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        const Language language = (Language)(i % LANGUAGE_COUNT);
        Viewer *const v = viewer_open_lesson(&LESSONS[i], language);
        const Screens *const screens = &v->app.current->screens;
        for (const Screen *screen = screens->at; screen < screens->at + screens->count; screen++) {
            if (screen->answer_step > 0) {
                const Asked asked = playback_asked(v->app.current, screen->answer_step, language);
                assert_marks(&asked, asked.answer.s, true);
            }
        }
        viewer_close(v);
    }
}

static void write_file(const char *name, const char *text) {
    FILE *const file = fopen(name, "w");
    assert_non_null(file);
    (void)fputs(text, file);
    (void)fclose(file);
}

#define SHEET(first, a, b, c, d)                                                                   \
    "Fill in the replies.\n\nredis> SET k abc EX 60\nOK\n" first "\n" a "Now its type.\n"          \
    "redis> OBJECT ENCODING k\n" b "\nredis> SADD s x y\n" c "redis> STRLEN k\n" d

TEST(homework_is_marked_by_the_sheets_own_commands) {
    write_file("sheet.redis", SHEET("redis> STRLEN k", "", "", "____\n", ""));
    write_file("loose", "\xef\xbb\xbf" SHEET("127.0.0.1:6379> strlen  k", "３字节\r\n",
                                             "“embstr”。\n", "__两个__\n", "(integer) 3"));
    write_file("changed", SHEET("redis> STRLEN nothing", "0\n", "raw\n", "2\n", "3\n"));
    assert_string_equal(shell("$K grade sheet.redis loose")->text, "loose: 4/4\n");
    assert_int_equal(shell("$K grade sheet.redis loose")->status, 0);
    const Output *const out = shell("$K grade sheet.redis changed sheet.redis --csv");
    assert_string_equal(out->text, "file,right,of,note\n"
                                   "changed,2,4,\"wrong: 2; command changed or missing: 1\"\n"
                                   "sheet.redis,0,4,\"blank: 1, 2, 3, 4\"\n");
    assert_int_equal(out->status, 1);
    assert_contains(
        shell("$K grade sheet.redis changed")->text,
        "changed:8: OBJECT ENCODING k\n  answered:\n    raw\n  the reply:\n    \"embstr\"");
}

TEST(a_sheet_with_every_reply_is_a_key) {
    write_file("key.md",
               "# One\n\n```redis\nredis> INCR n\n(integer) 1\nredis> GET n\n\"1\"\n```\n");
    write_file("copy.md",
               "# One\n\n```redis\nredis> INCR n → 1\nredis> GET n\n一\n```\n\nThanks.\n");
    assert_string_equal(shell("$K grade key.md copy.md key.md")->text,
                        "copy.md: 2/2\nkey.md: 2/2\n");
}

TEST(a_students_text_stays_text_and_a_bad_file_keeps_its_row) {
    write_file("sheet.redis", "redis> PING\n");
    write_file("=1+1,\"x\"", "redis> PING\n\033[31m\n");
    write_file("latin", "redis> PING\n\xe9\n");
    const Output *const out = shell("$K grade sheet.redis =* latin gone --csv");
    assert_contains(out->text, "\n\"'=1+1,\"\"x\"\"\",0,1,wrong: 1\n");
    assert_contains(out->text, "UTF-8");
    assert_contains(out->text, "\ngone,0,1,not read: ");
    assert_int_equal(out->status, 2);
    assert_lacks(shell("$K grade sheet.redis =*")->text, "\033");
}

TEST(a_drill_starts_somewhere_new_and_says_where) {
    assert_int_equal(shell("for i in 1 2 3; do $K drill --worksheet --count 1 | head -1; done | "
                           "sort -u | grep -c seed | grep -qv '^1$'")
                         ->status,
                     0);
    assert_int_equal(shell("$K drill --answers 2>&1")->status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_answer_is_right_however_it_is_typed_and_a_wrong_one_never),
        cmocka_unit_test(no_number_is_taken_for_another),
        cmocka_unit_test(the_choices_are_those_that_the_type_can_have),
        cmocka_unit_test(every_question_of_the_course_takes_the_answer_that_it_shows),
        cmocka_unit_test(homework_is_marked_by_the_sheets_own_commands),
        cmocka_unit_test(a_sheet_with_every_reply_is_a_key),
        cmocka_unit_test(a_students_text_stays_text_and_a_bad_file_keeps_its_row),
        cmocka_unit_test(a_drill_starts_somewhere_new_and_says_where),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
