/* Only words that are known may stand beside the number, so that "4 or 5" and "not 4" are never 4.
 * A number is kept as its digits and a power of ten, so that no comparison is rounded. */
#include "study/quantity.h"

#include "strings/lines.h"
#include "study/typed.h"

#include <ctype.h>
#include <stdint.h>

typedef struct {
    uint64_t digits;
    int places; /* of them that come after the point */
    bool is_negative;
} Decimal;

#define THINGS                                                                                                                 \
    "key|keys|bucket|buckets|slot|slots|node|nodes|entry|entries|element|elements|member|members|"                             \
    "field|fields|item|items|write|writes|command|commands|time|times|level|levels|lap|laps|"                                  \
    "round|rounds|page|pages|place|places|step|steps|pass|passes|socket|sockets|connection|"                                   \
    "connections|client|clients|query|queries|comparison|comparisons|name|names|hash|hashes|"                                  \
    "subscriber|subscribers|table|cursor|index|rank|span|"                                                                     \
    "个|条|次|项|层|级|圈|轮|页|步|名|号|跳|键|桶|槽|槽位|节点|元素|成员|字段|命令|写入|连接|" \
    "套接字|客户端|查询|比较|订阅者|表|游标|下标"

static const struct {
    const char *words;
    Unit sort;
    uint64_t size; /* in the smallest of that sort */
} MEASURES[] = {
    [UNIT_COUNT] = {"", UNIT_COUNT, 1},
    [UNIT_MICROSECONDS] = {"us|μs|microsecond|microseconds|微秒", UNIT_SECONDS, 1},
    [UNIT_MILLISECONDS] = {"ms|msec|millisecond|milliseconds|毫秒", UNIT_SECONDS, 1000},
    [UNIT_SECONDS] = {"s|sec|secs|second|seconds|秒|秒钟", UNIT_SECONDS, 1000000},
    [UNIT_BITS] = {"bit|bits|位|比特", UNIT_BYTES, 1},
    [UNIT_BYTES] = {"b|byte|bytes|字节", UNIT_BYTES, 8},
    [UNIT_PERCENT] = {"%|percent|per cent", UNIT_PERCENT, 1},
    [UNIT_ODDS] = {"分之一|分之1", UNIT_ODDS, 1},
    {"min|mins|minute|minutes|分钟", UNIT_SECONDS, 60000000},
    {"h|hour|hours|小时", UNIT_SECONDS, 3600000000},
    {"kb|kib", UNIT_BYTES, 8192},
};

static bool multiply(uint64_t *value, uint64_t by) {
    return !__builtin_mul_overflow(*value, by, value);
}

/* A comma must have three digits after it, or "1,2" would be 12. */
static bool take_figures(Bytes *text, Decimal *number) {
    size_t at = 0;
    bool is_past_point = false;
    for (; at < text->length; at++) {
        const Bytes rest = bytes_slice(*text, at + 1, text->length);
        size_t run = 0;
        while (run < rest.length && isdigit((unsigned char)rest.data[run])) {
            run++;
        }
        const char c = text->data[at];
        if (isdigit((unsigned char)c)) {
            if (!multiply(&number->digits, 10) ||
                __builtin_add_overflow(number->digits, (uint64_t)(c - '0'), &number->digits)) {
                return false;
            }
            number->places += is_past_point ? 1 : 0;
        } else if (at == 0 || is_past_point || !((c == '.' && run > 0) || (c == ',' && run == 3))) {
            break;
        }
        is_past_point = is_past_point || c == '.';
    }
    *text = line_trim(bytes_slice(*text, at, text->length));
    return at > 0;
}

static bool take_numeral(Bytes *text, uint64_t *value) {
    static const struct {
        const char *words;
        uint64_t value;
    } NUMERALS[] = {{"zero|零|〇", 0},   {"one|一", 1},         {"two|二|两", 2}, {"three|三", 3},
                    {"four|四", 4},      {"five|五", 5},        {"six|六", 6},    {"seven|七", 7},
                    {"eight|八", 8},     {"nine|九", 9},        {"ten|十", 10},   {"eleven", 11},
                    {"twelve", 12},      {"thirteen", 13},      {"fourteen", 14}, {"fifteen", 15},
                    {"sixteen", 16},     {"seventeen", 17},     {"eighteen", 18}, {"nineteen", 19},
                    {"twenty", 20},      {"thirty", 30},        {"forty", 40},    {"fifty", 50},
                    {"sixty", 60},       {"seventy", 70},       {"eighty", 80},   {"ninety", 90},
                    {"hundred|百", 100}, {"thousand|千", 1000}, {"万", 10000}};
    for (size_t i = 0; i < COUNT_OF(NUMERALS); i++) {
        if (typed_take(text, NUMERALS[i].words)) {
            *value = NUMERALS[i].value;
            return true;
        }
    }
    return false;
}

/* A number in words, as far as it has been read. */
typedef struct {
    uint64_t total, pending; /* what waits for a unit, as "three" does for "hundred" */
    uint64_t last_unit;
    bool follows_unit;
} Spoken;

static bool hear_unit(Spoken *s, uint64_t unit) {
    const bool scales_all = unit > s->last_unit && s->last_unit > 0; /* "two hundred thousand" */
    const uint64_t before = s->total;
    uint64_t scaled = scales_all ? before + s->pending : (s->pending == 0 ? 1 : s->pending);
    const bool fits = multiply(&scaled, unit);
    *s = (Spoken){scales_all ? scaled : before + scaled, 0, unit, true};
    return fits;
}

/* Only tens may have another numeral after them: "one two" is no number. */
static bool hear_numeral(Spoken *s, uint64_t value) {
    const bool may_follow =
        s->pending == 0 || (s->pending >= 20 && s->pending % 10 == 0 && value < 10);
    s->follows_unit = s->follows_unit && value > 0;
    s->pending += value;
    return may_follow;
}

/* "twenty-four", "一千零二十四", and "三百五", in which the last unit is left unsaid. */
static bool take_words(Bytes *text, Decimal *number) {
    const bool is_chinese = text->length > 0 && !isalpha((unsigned char)text->data[0]);
    const size_t length = text->length;
    Spoken s = {.total = 0};
    for (uint64_t value = 0; take_numeral(text, &value);) {
        const bool is_unit = value >= 100 || (is_chinese && value == 10);
        if (!(is_unit ? hear_unit : hear_numeral)(&s, value)) {
            return false;
        }
        typed_take(text, is_chinese ? "" : "-|and");
    }
    number->digits = s.total + s.pending * (is_chinese && s.follows_unit ? s.last_unit / 10 : 1);
    return text->length < length;
}

static bool take_number(Bytes *text, Decimal *number) {
    *number = (Decimal){.is_negative = typed_take(text, "-|minus|负")};
    return take_figures(text, number) || (number->digits == 0 && take_words(text, number));
}

static bool are_equal(Decimal a, uint64_t a_size, Decimal b, uint64_t b_size) {
    bool fits = a_size == b_size || (multiply(&a.digits, a_size) && multiply(&b.digits, b_size));
    for (; a.places < b.places && fits; a.places++) {
        fits = multiply(&a.digits, 10);
    }
    for (; b.places < a.places && fits; b.places++) {
        fits = multiply(&b.digits, 10);
    }
    return fits && a.digits == b.digits && (a.is_negative == b.is_negative || a.digits == 0);
}

bool quantity_is(Bytes text, Bytes amount, Unit unit) {
    Decimal right;
    Decimal said;
    if (!take_number(&amount, &right) || amount.length > 0) {
        return false;
    }
    if (typed_is(text, "none|没有") && unit == UNIT_COUNT) {
        return right.digits == 0;
    }
    typed_take(&text, unit == UNIT_ODDS ? "1 in|one in|1/" : "");
    typed_take(&text, unit == UNIT_BYTES ? "byte" : (unit == UNIT_COUNT ? THINGS "|L" : ""));
    typed_take(&text, "第|#");
    if (!take_number(&text, &said)) {
        return false;
    }
    typed_take(&text, "个|号|st|nd|rd|th");
    for (size_t i = 0; i < COUNT_OF(MEASURES); i++) {
        if (typed_is(text, MEASURES[i].words)) {
            return MEASURES[i].sort == MEASURES[unit].sort &&
                   are_equal(said, MEASURES[i].size, right, MEASURES[unit].size);
        }
    }
    while (unit == UNIT_COUNT && typed_take(&text, THINGS)) {
    }
    return text.length == 0 && are_equal(said, 1, right, 1);
}
