/* INCREX: counting, a limit and a deadline in one command, which is all that a rate limiter needs.
 * A sum past a bound changes nothing, or with SATURATE stops at the bound. */
#include "commands/set_options.h"
#include "commands/string_edit.h"
#include "types/string_value.h"

typedef struct {
    const Bytes *amount, *lowest, *highest; /* NULL if not given */
    bool is_float, saturates, persists, only_first_deadline;
    TimeOption time;
    int64_t deadline_ms;
} Counting;

static bool take_flag(bool *flag) {
    const bool is_new = !*flag;
    *flag = true;
    return is_new;
}

static bool take_operand(const Call *call, size_t *at, const Bytes **operand) {
    const bool is_new = *operand == NULL;
    *operand = &call->argv[++*at];
    return is_new && *at < call->argc;
}

static bool read_option(Call *call, size_t *at, Counting *c) {
    const Bytes word = call->argv[*at];
    if (bytes_is(word, "BYINT") || bytes_is(word, "BYFLOAT")) {
        c->is_float = bytes_is(word, "BYFLOAT");
        return take_operand(call, at, &c->amount);
    }
    if (bytes_is(word, "LBOUND") || bytes_is(word, "UBOUND")) {
        return take_operand(call, at, bytes_is(word, "LBOUND") ? &c->lowest : &c->highest);
    }
    if (bytes_is(word, "SATURATE")) {
        return take_flag(&c->saturates);
    }
    if (bytes_is(word, "ENX")) {
        return take_flag(&c->only_first_deadline) && !c->persists;
    }
    if (bytes_is(word, "PERSIST")) {
        return take_flag(&c->persists) && c->time.amount == NULL && !c->only_first_deadline;
    }
    return !c->persists && c->time.amount == NULL && time_option_read(call, at, &c->time);
}

/* What is left to check once the numbers have been read. */
static bool open_counter(Call *call, Counting *c, bool are_bounds_crossed, Object **string) {
    return (!are_bounds_crossed ||
            reply_error(call->reply, "ERR LBOUND can't be greater than UBOUND")) &&
           (!c->only_first_deadline || c->time.amount != NULL ||
            reply_error(call->reply, "ERR ENX flag requires an expiration")) &&
           time_option_deadline(call, c->time, &c->deadline_ms) &&
           call_lookup_as(call, call->argv[1], TYPE_STRING, string);
}

/* Returns whether the sum is to be stored: not if its deadline has passed. */
static bool settle_deadline(Call *call, Counting *c, const Object *string) {
    if (c->only_first_deadline && string != NULL &&
        call_deadline_of(call, call->argv[1]) != NO_DEADLINE) {
        c->deadline_ms = NO_DEADLINE;
    }
    return !time_option_is_overdue(call, c->deadline_ms, string != NULL);
}

/* The sum is logged, and not the way to it. */
static void finish(Call *call, const Counting *c, Bytes sum) {
    const Bytes key = call->argv[1];
    Digits digits;
    Bytes words[5] = {bytes_of("SET"), key, sum, bytes_of("KEEPTTL")};
    size_t count = c->persists ? 3 : 4;
    call_changed_as(
        call, key, 1,
        (Notice){.kind = NOTICE_STRING, .name = c->is_float ? "incrbyfloat" : "incrby"});
    if (c->deadline_ms != NO_DEADLINE) {
        db_set_deadline(call->ctx, call->db, key, c->deadline_ms);
        call_notify(call, key, NOTICE_EXPIRE);
        words[3] = bytes_of("PXAT");
        words[count++] = integer_text(c->deadline_ms, &digits);
    } else if (c->persists && db_clear_deadline(call->ctx, call->db, key)) {
        call_notify(call, key, NOTICE_PERSIST);
    }
    aof_log(call->ctx, &call->engine->ledger.aof, call->db->number, words, count);
}

static bool read_integer(Call *call, const Bytes *text, const char *name, int64_t *value) {
    return text == NULL || integer_parse(*text, value) ||
           reply_error(call->reply, "ERR %s is not an integer or out of range", name);
}

static void count_in_integers(Call *call, Counting *c) {
    int64_t amount = 1;
    int64_t lowest = INT64_MIN;
    int64_t highest = INT64_MAX;
    int64_t old = 0;
    Object *string = NULL;
    Digits digits;
    if (!read_integer(call, c->lowest, "LBOUND", &lowest) ||
        !read_integer(call, c->highest, "UBOUND", &highest) ||
        !open_counter(call, c, lowest > highest, &string) ||
        (string != NULL && !call_integer(call, string_text(string, &digits), &old))) {
        return;
    }
    if (c->amount != NULL) {
        integer_parse(*c->amount, &amount);
    }
    int64_t sum = amount > 0 ? INT64_MAX : INT64_MIN; /* if it overflows */
    const bool fits = integer_add(old, amount, &sum) && sum >= lowest && sum <= highest;
    const bool counts = fits || c->saturates;
    sum = sum < lowest ? lowest : sum;
    sum = sum > highest ? highest : sum;
    if (counts && (old < 0 ? sum > INT64_MAX + old : sum < INT64_MIN + old)) {
        reply_error(call->reply, "ERR applied increment would overflow");
        return;
    }
    reply_array(call->reply, 2);
    reply_integer(call->reply, counts ? sum : old);
    reply_integer(call->reply, counts ? sum - old : 0);
    if (counts && settle_deadline(call, c, string)) {
        string_store_sum(call, string, sum);
        finish(call, c, integer_text(sum, &digits));
    }
}

static bool read_float(Call *call, const Bytes *text, const char *name, Extended *value) {
    return text == NULL || extended_parse(*text, value) ||
           reply_error(call->reply, "ERR %s is not a valid float", name);
}

static Extended negated(Extended value) {
    value.is_negative = !value.is_negative;
    return value;
}

static bool is_less(Extended a, Extended b) {
    if (a.is_infinite || b.is_infinite) {
        return (a.is_infinite && a.is_negative && !(b.is_infinite && b.is_negative)) ||
               (b.is_infinite && !b.is_negative && !(a.is_infinite && !a.is_negative));
    }
    const Extended gap = extended_add(a, negated(b));
    return gap.is_infinite ? a.is_negative : gap.is_negative && gap.significand != 0;
}

static void count_in_floats(Call *call, Counting *c) {
    static const Extended LARGEST = {.significand = UINT64_MAX, .exponent = 16384 - 64};
    Extended amount = {0};
    Extended lowest = negated(LARGEST);
    Extended highest = LARGEST;
    Extended old = {0};
    Object *string = NULL;
    Digits digits;
    if (!read_float(call, c->lowest, "LBOUND", &lowest) ||
        !read_float(call, c->highest, "UBOUND", &highest) ||
        !open_counter(call, c, is_less(highest, lowest), &string) ||
        (string != NULL && !call_extended(call, string_text(string, &digits), &old)) ||
        !(!old.is_infinite || reply_error(call->reply, "ERR value cannot be Infinity"))) {
        return;
    }
    extended_parse(*c->amount, &amount);
    Extended sum = extended_add(old, amount);
    sum.is_negative = sum.is_infinite ? amount.is_negative : sum.is_negative;
    const bool counts = c->saturates || (!is_less(sum, lowest) && !is_less(highest, sum));
    sum = is_less(sum, lowest) ? lowest : sum;
    sum = is_less(highest, sum) ? highest : sum;
    const Extended added = counts ? extended_add(sum, negated(old)) : (Extended){0};
    if (added.is_infinite) {
        reply_error(call->reply, "ERR applied increment would be Infinity");
        return;
    }
    LongDigits long_digits[2];
    const Bytes text = extended_text(counts ? sum : old, &long_digits[0]);
    reply_array(call->reply, 2);
    reply_double(call->reply, text);
    reply_double(call->reply, extended_text(added, &long_digits[1]));
    if (counts && settle_deadline(call, c, string)) {
        string_store_float(call, string, text);
        finish(call, c, text);
    }
}

/* The amount is checked where it stands, ahead of any mistake further on. */
static bool check_amount(Call *call, const Counting *c) {
    int64_t whole = 0;
    Extended amount = {0};
    if (!c->is_float) {
        return read_integer(call, c->amount, "Increment", &whole);
    }
    return read_float(call, c->amount, "Increment", &amount) &&
           (!amount.is_infinite ||
            reply_error(call->reply, "ERR BYFLOAT increment cannot be Infinity"));
}

void command_increx(Call *call) {
    Counting c = {.deadline_ms = NO_DEADLINE};
    for (size_t i = 2; i < call->argc; i++) {
        if (!(read_option(call, &i, &c) || call_fail_syntax(call)) || !check_amount(call, &c)) {
            return;
        }
    }
    (c.is_float ? count_in_floats : count_in_integers)(call, &c);
}
