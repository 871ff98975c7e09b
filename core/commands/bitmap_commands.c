/* Commands that treat a string as an array of bits. */
#include "commands/bitmap.h"
#include "commands/store.h"
#include "types/string_value.h"

bool bitmap_read_offset(Call *call, Bytes text, size_t unit, uint64_t *offset) {
    int64_t number = 0;
    const bool fits = integer_parse(text, &number) && number >= 0 &&
                      (uint64_t)number <= ((uint64_t)STRING_MAX_LENGTH * 8 - 1) / unit;
    *offset = (uint64_t)number * unit;
    return fits || reply_error(call->reply, "ERR bit offset is not an integer or out of range");
}

/* Redis: lookupStringForBitCommand. */
Sds *bitmap_open(Call *call, uint64_t offset, bool *grew) {
    Object *string = NULL;
    Bytes text;
    Digits digits;
    if (!string_open(call, &string, &text, &digits)) {
        return NULL;
    }
    const size_t needed = offset / 8 + 1;
    string = string_stretch(call, string, needed);
    *grew = needed > text.length;
    if (*grew) {
        clock_spend(&call->ctx->clock, COST_BYTE_VISITED, needed - text.length);
        EMIT(call->ctx->events, bitmap_grow, .key = call->argv[1], .offset = offset,
             .byte = offset / 8, .from = text.length, .to = needed);
    }
    return string->text;
}

/* Redis: setbitCommand. */
void command_setbit(Call *call) {
    uint64_t offset = 0;
    const bool value = bytes_is(call->argv[3], "1");
    if (!bitmap_read_offset(call, call->argv[2], 1, &offset) ||
        !(value || bytes_is(call->argv[3], "0") ||
          reply_error(call->reply, "ERR bit is not an integer or out of range"))) {
        return;
    }
    bool grew = false;
    Sds *const bits = bitmap_open(call, offset, &grew);
    if (bits == NULL) {
        return;
    }
    const bool old = bitmap_get(sds_bytes(bits), offset);
    bitmap_write((uint8_t *)bits, offset, 1, value);
    EMIT(call->ctx->events, bitmap_set, .key = call->argv[1], .offset = offset, .byte = offset / 8,
         .bit = offset % 8, .value = value, .changed = old != value);
    if (grew || old != value || call->ctx->profile->counts_idle_bit_writes) {
        call_changed(call, call->argv[1]);
    }
    reply_integer(call->reply, old);
}

/* Redis: getbitCommand. */
void command_getbit(Call *call) {
    uint64_t offset = 0;
    Object *string = NULL;
    Bytes bits;
    Digits digits;
    if (!bitmap_read_offset(call, call->argv[2], 1, &offset) ||
        !string_open(call, &string, &bits, &digits)) {
        return;
    }
    const bool value = bitmap_get(bits, offset);
    if (string != NULL) {
        EMIT(call->ctx->events, bitmap_get, .key = call->argv[1], .offset = offset,
             .byte = offset / 8, .bit = offset % 8, .value = value,
             .beyond = offset / 8 >= bits.length);
    }
    reply_integer(call->reply, value);
}

/* A range as the client gave it. */
typedef struct {
    int64_t first, last;
    size_t unit; /* in bits */
} Span;

static bool read_unit(Call *call, Bytes word, Span *span) {
    span->unit = bytes_is(word, "BIT") ? 1 : 8;
    return call_is_option(call, word, span->unit == 1 ? "BIT" : "BYTE", FEATURE_BIT_RANGES) ||
           call_fail_syntax(call);
}

static bool settle(Span span, Bytes bits, BitRange *range) {
    if (!string_settle_range(&span.first, &span.last, (uint64_t)bits.length * 8 / span.unit)) {
        return false;
    }
    *range =
        (BitRange){(uint64_t)span.first * span.unit, ((uint64_t)span.last + 1) * span.unit - 1};
    return true;
}

static size_t visit(Call *call, BitRange range) {
    const size_t bytes = range.last / 8 - range.first / 8 + 1;
    clock_spend(&call->ctx->clock, COST_BYTE_VISITED, bytes);
    return bytes;
}

/* Older servers look for the key first, and if it is missing never read the range. */
static bool open_with_span(Call *call, bool (*read)(Call *call, Span *span), Span *span,
                           Object **string, Bytes *bits, Digits *digits) {
    *span = (Span){0, -1, 8};
    if (call->ctx->profile->reads_ranges_first) {
        return read(call, span) && string_open(call, string, bits, digits);
    }
    return string_open(call, string, bits, digits) && (*string == NULL || read(call, span));
}

static bool is_backwards(Span span) {
    return span.first < 0 && span.first > span.last;
}

/* "[start [end [unit]]]" from argv[at] on. The unit is looked at before the end. */
static bool read_open_span(Call *call, size_t at, Span *span) {
    const size_t words = call->argc - at;
    return (words <= 3 || call_fail_syntax(call)) &&
           (words < 1 || call_integer(call, call->argv[at], &span->first)) &&
           (words < 3 || read_unit(call, call->argv[at + 2], span)) &&
           (words < 2 || call_integer(call, call->argv[at + 1], &span->last));
}

static bool read_count_span(Call *call, Span *span) {
    const size_t argc = call->argc;
    if (argc == 3 ? call_has(call, FEATURE_BITCOUNT_TO_THE_END)
                  : feature_exists(call->ctx->profile, FEATURE_BITCOUNT_TO_THE_END)) {
        return read_open_span(call, 2, span);
    }
    return argc == 2 ||
           ((argc == 4 || (argc == 5 && call_has(call, FEATURE_BIT_RANGES)) ||
             call_fail_syntax(call)) &&
            call_integer(call, call->argv[2], &span->first) &&
            call_integer(call, call->argv[3], &span->last) &&
            (argc < 5 || (is_backwards(*span) && !call->ctx->profile->reads_ranges_first) ||
             read_unit(call, call->argv[4], span)));
}

/* Redis: bitcountCommand. */
void command_bitcount(Call *call) {
    Object *string = NULL;
    Bytes bits;
    Digits digits;
    Span span;
    if (!open_with_span(call, read_count_span, &span, &string, &bits, &digits)) {
        return;
    }
    const bool is_empty = string == NULL || is_backwards(span);
    uint64_t ones = 0;
    BitRange range;
    if (!is_empty && settle(span, bits, &range)) {
        ones = bitmap_count(bits, range);
        const size_t bytes = visit(call, range);
        EMIT(call->ctx->events, bitmap_count, .key = call->argv[1], .first = range.first,
             .last = range.last, .bytes = bytes, .ones = ones);
    }
    reply_count(call->reply, ones);
}

/* Redis: bitposCommand. */
static int64_t find(Call *call, Bytes bits, BitRange range, bool wanted) {
    const uint64_t offset = bitmap_find(bits, range, wanted);
    const bool found = offset <= range.last;
    range.last = found ? offset : range.last;
    const size_t bytes = visit(call, range);
    EMIT(call->ctx->events, bitmap_find, .key = call->argv[1], .wanted = wanted,
         .first = range.first, .last = range.last, .found = found, .bytes = bytes);
    /* Unless the client said where to stop, the string goes on in zeros. */
    const bool open_ended = call->argc < 5;
    return found || (!wanted && open_ended) ? (int64_t)offset : -1;
}

static bool read_find_span(Call *call, Span *span) {
    return read_open_span(call, 3, span);
}

void command_bitpos(Call *call) {
    Span span;
    int64_t wanted = 0;
    Object *string = NULL;
    Bytes bits;
    Digits digits;
    if (!call_integer(call, call->argv[2], &wanted) ||
        !(wanted == 0 || wanted == 1 ||
          reply_error(call->reply, "ERR The bit argument must be 1 or 0.")) ||
        !open_with_span(call, read_find_span, &span, &string, &bits, &digits)) {
        return;
    }
    if (string == NULL) {
        reply_integer(call->reply, wanted == 1 ? -1 : 0);
        return;
    }
    BitRange range;
    reply_integer(call->reply,
                  settle(span, bits, &range) ? find(call, bits, range, wanted == 1) : -1);
}

/* Redis: bitopCommand. */
static void store_combination(Call *call, BitCombination *combination) {
    size_t longest = 0;
    size_t shortest = SIZE_MAX;
    for (size_t i = 0; i < combination->count; i++) {
        const size_t length = combination->sources[i].length;
        longest = length > longest ? length : longest;
        shortest = length < shortest ? length : shortest;
    }
    reply_count(call->reply, longest);
    if (longest == 0) {
        store_nothing(call, call->argv[2]);
        return;
    }
    Object *const result = string_new_zeroed(call->ctx, longest);
    bitmap_combine(combination, (uint8_t *)result->text, longest);
    combination->result = sds_bytes(result->text);
    clock_spend(&call->ctx->clock, COST_BYTE_VISITED, longest * combination->count);
    EMIT(call->ctx->events, bitmap_combine, .key = call->argv[2],
         .operation = combination->operation, .sources = combination->count, .bytes = longest,
         .padded = shortest < longest, .live = combination);
    store_value(call, call->argv[2], result);
}

void command_bitop(Call *call) {
    const size_t count = call->argc - 3;
    size_t operation = 0;
    if (!call_choice(call, call->argv[1], BIT_OPERATION_NAMES, BITS_ONE + 1, &operation) ||
        !(operation <= BITS_NOT || call_has(call, FEATURE_BITOP_SETS) || call_fail_syntax(call)) ||
        !(operation <= BITS_NOT || operation == BITS_ONE || count > 1 ||
          reply_error(call->reply, "ERR BITOP %s must be called with at least two source keys.",
                      BIT_OPERATION_NAMES[operation])) ||
        !(operation != BITS_NOT || count == 1 ||
          reply_error(call->reply, "ERR BITOP NOT must be called with a single source key."))) {
        return;
    }
    Pool *const pool = call->reply->pool;
    Bytes *const sources = pool_alloc(pool, count * sizeof *sources);
    Digits *const digits = pool_alloc(pool, count * sizeof *digits);
    size_t read = 0;
    for (Object *string = NULL;
         read < count && call_read_as(call, call->argv[3 + read], TYPE_STRING, &string); read++) {
        sources[read] = string_text_or_empty(string, &digits[read]);
    }
    if (read == count) {
        store_combination(call, &(BitCombination){(BitOperation)operation, call->argv + 3, sources,
                                                  count, bytes_of("")});
    }
    pool_free(pool, digits, count * sizeof *digits);
    pool_free(pool, sources, count * sizeof *sources);
}
