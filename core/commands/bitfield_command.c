/* BITFIELD: integers of any width, at any bit of a string. The arguments are read twice, first to
 * check them all and then to act, so that a bad one changes nothing. */
#include "base/endian.h"
#include "commands/bitmap.h"
#include "types/string_value.h"

typedef enum {
    FIELD_GET,
    FIELD_SET,
    FIELD_INCRBY,
    FIELD_OVERFLOW
} Action;

typedef enum {
    OVERFLOW_WRAP,
    OVERFLOW_SATURATE,
    OVERFLOW_FAIL
} Overflow;

typedef struct {
    Action action;
    Overflow overflow; /* stays in force for the steps after */
    bool is_signed;
    size_t width;
    uint64_t offset;
    int64_t argument;
} Step;

static bool read_overflow(Call *call, Bytes word, Step *step) {
    static const char *const WORDS[] = {"WRAP", "SAT", "FAIL"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (bytes_is(word, WORDS[i])) {
            step->overflow = (Overflow)i;
            return true;
        }
    }
    return reply_error(call->reply, "ERR Invalid OVERFLOW type specified");
}

static bool read_type(Call *call, Bytes word, Step *step) {
    int64_t width = 0;
    step->is_signed = word.length > 0 && word.data[0] == 'i';
    const bool valid = (step->is_signed || (word.length > 0 && word.data[0] == 'u')) &&
                       integer_parse(bytes_slice(word, 1, word.length), &width) && width >= 1 &&
                       width <= (step->is_signed ? 64 : 63);
    step->width = valid ? (size_t)width : 1;
    return valid || reply_error(call->reply, "ERR Invalid bitfield type. Use something like i16 "
                                             "u8. Note that u64 is not supported but i64 is.");
}

/* "#3" is the fourth field of this width. */
static bool read_place(Call *call, Bytes word, Step *step) {
    const bool in_fields = word.length > 0 && word.data[0] == '#';
    return bitmap_read_offset(call, bytes_slice(word, in_fields ? 1 : 0, word.length),
                              in_fields ? step->width : 1, &step->offset);
}

/* Reads the step at argv[*at], and moves past it. */
static bool read_step(Call *call, size_t *at, Step *step) {
    static const char *const WORDS[] = {"GET", "SET", "INCRBY", "OVERFLOW"};
    static const size_t LENGTHS[] = {3, 4, 4, 2};
    const Bytes *const words = call->argv + *at;
    size_t action = 0;
    if (!call_choice(call, words[0], WORDS, COUNT_OF(WORDS), &action) ||
        !(*at + LENGTHS[action] <= call->argc || call_fail_syntax(call))) {
        return false;
    }
    *at += LENGTHS[action];
    step->action = (Action)action;
    if (action == FIELD_OVERFLOW) {
        return read_overflow(call, words[1], step);
    }
    return read_type(call, words[1], step) && read_place(call, words[2], step) &&
           (action == FIELD_GET || call_integer(call, words[3], &step->argument));
}

/* The number that the low bits of `bits` stand for in this field. */
static int64_t as_field(const Step *step, uint64_t bits) {
    bits &= UINT64_MAX >> (64 - step->width);
    return step->is_signed ? sign_extend(bits, step->width) : (int64_t)bits;
}

/* Works out what to write. Returns false if the step must fail instead. */
static bool next_value(const Step *step, int64_t old, int64_t *value) {
    const int64_t highest = INT64_MAX >> ((step->is_signed ? 64U : 63U) - step->width);
    const int64_t lowest = step->is_signed ? -highest - 1 : 0;
    const int64_t base = step->action == FIELD_SET ? 0 : old;
    if (integer_add(base, step->argument, value) && *value >= lowest && *value <= highest) {
        return true;
    }
    /* To SET, a negative number looks huge if the field is unsigned, or if its distance from the
     * top does not fit in 64 bits. */
    const bool looks_huge =
        step->action == FIELD_SET && (!step->is_signed || step->argument < highest - INT64_MAX);
    if (step->overflow == OVERFLOW_SATURATE) {
        *value = step->argument > 0 || looks_huge ? highest : lowest;
    } else {
        *value = as_field(step, (uint64_t)base + (uint64_t)step->argument);
    }
    return step->overflow != OVERFLOW_FAIL;
}

/* `writable` is NULL if no step writes. */
static void run_steps(Call *call, Bytes bits, uint8_t *writable, bool grew) {
    const size_t start = call->reply->length;
    size_t replies = 0;
    size_t changed = 0;
    Step step = {.overflow = OVERFLOW_WRAP};
    for (size_t at = 2; at < call->argc && read_step(call, &at, &step);) {
        if (step.action == FIELD_OVERFLOW) {
            continue;
        }
        const int64_t old = as_field(&step, bitmap_read(bits, step.offset, step.width));
        int64_t value = 0;
        replies++;
        if (step.action == FIELD_GET) {
            reply_integer(call->reply, old);
        } else if (next_value(&step, old, &value)) {
            bitmap_write(writable, step.offset, step.width, (uint64_t)value);
            changed += grew || value != old || call->ctx->profile->counts_idle_bit_writes ? 1 : 0;
            reply_integer(call->reply, step.action == FIELD_SET ? old : value);
        } else {
            changed += call->ctx->profile->counts_idle_bit_writes ? 1 : 0;
            reply_nil(call->reply);
        }
    }
    reply_array_at(call->reply, start, replies);
    if (changed > 0) {
        call_changed_by(call, call->argv[1], changed);
    }
}

static void bitfield(Call *call, bool may_write) {
    uint64_t end = 0; /* of the furthest write */
    Step step = {.overflow = OVERFLOW_WRAP};
    for (size_t at = 2; at < call->argc;) {
        if (!read_step(call, &at, &step)) {
            return;
        }
        if ((step.action == FIELD_SET || step.action == FIELD_INCRBY) &&
            step.offset + step.width > end) {
            end = step.offset + step.width;
        }
    }
    if (end == 0) {
        Object *string = NULL;
        Digits digits;
        if (call_read_as(call, call->argv[1], TYPE_STRING, &string)) {
            run_steps(call, string_text_or_empty(string, &digits), NULL, false);
        }
    } else if (may_write ||
               reply_error(call->reply, "ERR BITFIELD_RO only supports the GET subcommand")) {
        bool grew = false;
        Sds *const bits = bitmap_open(call, end - 1, &grew);
        if (bits != NULL) {
            run_steps(call, sds_bytes(bits), (uint8_t *)bits, grew);
        }
    }
}

void command_bitfield(Call *call) {
    bitfield(call, true);
}

void command_bitfield_ro(Call *call) {
    bitfield(call, false);
}
