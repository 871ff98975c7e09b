/* BF.RESERVE, BF.ADD and BF.EXISTS, named as in the RedisBloom module. The AOF gets the string
 * commands that they come to, so that a real server with no module can load it. */
#include "commands/string_edit.h"
#include "sketches/bloom.h"
#include "types/bitmap.h"
#include "types/string_value.h"

enum {
    USUAL_CAPACITY = 100,
    USUAL_EXPANSION = 2,
    EXPANSION_MAX = 32768
};
#define USUAL_ERROR_RATE 0.01

static void log_as(Call *call, const char *name, size_t offset, Bytes text) {
    Digits digits;
    aof_log(call->ctx, &call->engine->ledger.aof, call->db->number,
            (const Bytes[]){bytes_of(name), call->argv[1], integer_text((int64_t)offset, &digits),
                            text},
            4);
}

static void write_at(Call *call, Object *filter, size_t offset, const uint8_t *bytes,
                     size_t length) {
    sds_write(&call->ctx->memory, &filter->text, offset, (Bytes){(const char *)bytes, length});
    log_as(call, "SETRANGE", offset, (Bytes){(const char *)bytes, length});
}

static void add_layer(Call *call, Object *filter, BloomLayer layer) {
    write_at(call, filter, (size_t)bloom_end_of(layer) - 1, (const uint8_t[]){0}, 1);
    write_at(call, filter, layer.start, bloom_layer_header(layer).bytes, BLOOM_HEADER);
}

static bool fits(Call *call, BloomLayer layer) {
    return (bloom_end_of(layer) <= STRING_MAX_LENGTH && layer.number <= BLOOM_LAYERS_MAX) ||
           reply_error(call->reply, "ERR the filter would be too large");
}

/* Redis: SB_NewChain. */
static Object *create(Call *call, Bloom *bloom, BloomLayer first) {
    Object *const filter = string_new_zeroed(call->ctx, (size_t)bloom_end_of(first));
    call_add(call, call->argv[1], filter);
    write_at(call, filter, 0, bloom_header(bloom).bytes, BLOOM_HEADER);
    add_layer(call, filter, first);
    bloom->newest = first;
    EMIT(call->ctx->events, sketch_new, .key = call->argv[1], .bloom = true,
         .bytes = sds_bytes(filter->text).length);
    call_changed(call, call->argv[1]);
    return filter;
}

static bool read_growth(Call *call, size_t *expansion) {
    bool is_fixed = false;
    bool is_given = false;
    int64_t times = USUAL_EXPANSION;
    for (size_t i = 4; i < call->argc; i++) {
        if (bytes_is(call->argv[i], "NONSCALING")) {
            is_fixed = true;
        } else if (bytes_is(call->argv[i], "EXPANSION") && i + 1 < call->argc) {
            is_given = true;
            if (!call_integer_within(call, call->argv[++i], 1, EXPANSION_MAX, &times)) {
                return false;
            }
        } else {
            return call_fail_syntax(call);
        }
    }
    *expansion = is_fixed ? 0 : (size_t)times;
    return !(is_fixed && is_given) ||
           reply_error(call->reply, "ERR nonscaling filters cannot expand");
}

void command_bf_reserve(Call *call) {
    Bloom bloom = {.expansion = 0};
    int64_t capacity = 0;
    if (!((score_parse(call->argv[2], &bloom.error_rate) && bloom.error_rate > 0 &&
           bloom.error_rate < 1) ||
          reply_error(call->reply, "ERR error rate should be between 0 and 1")) ||
        !call_integer_within(call, call->argv[3], 1, BLOOM_CAPACITY_MAX, &capacity) ||
        !read_growth(call, &bloom.expansion)) {
        return;
    }
    const BloomLayer first = bloom_plan_layer(&bloom, (size_t)capacity);
    if (fits(call, first) &&
        (call_lookup(call, call->argv[1]) == NULL || reply_error(call->reply, "ERR item exists"))) {
        create(call, &bloom, first);
        reply_status(call->reply, "OK");
    }
}

static bool open_filter(Call *call, Object **filter, Bloom *bloom) {
    Bytes text;
    Digits digits;
    *bloom = (Bloom){.expansion = USUAL_EXPANSION, .error_rate = USUAL_ERROR_RATE};
    return string_open(call, filter, &text, &digits) &&
           (*filter == NULL || bloom_read(text, bloom) || call_fail_type(call));
}

/* A full filter is never filled further, so it keeps to its error rate. Redis: SBChain_AddLink. */
static bool make_room(Call *call, Object *filter, Bloom *bloom) {
    const BloomLayer full = bloom->newest;
    if (full.items < full.capacity) {
        return true;
    }
    if (bloom->expansion == 0) {
        return reply_error(call->reply, "ERR non scaling filter is full");
    }
    const uint64_t capacity = (uint64_t)full.capacity * bloom->expansion;
    bloom->newest = bloom_plan_layer(bloom, capacity < BLOOM_CAPACITY_MAX ? (size_t)capacity
                                                                          : BLOOM_CAPACITY_MAX);
    if (!fits(call, bloom->newest)) {
        return false;
    }
    add_layer(call, filter, bloom->newest);
    EMIT(call->ctx->events, bloom_grow, .key = call->argv[1], .layers = bloom->newest.number,
         .full_at = full.capacity, .capacity = bloom->newest.capacity);
    return true;
}

/* Returns how many of them were still 0. */
static size_t set_bits(Call *call, Object *filter, BloomLayer layer) {
    size_t fresh = 0;
    for (size_t nth = 0; nth < layer.hashes; nth++) {
        const size_t offset = bloom_offset(layer, bloom_bit(layer, call->argv[2], nth));
        if (!bitmap_get(sds_bytes(filter->text), offset)) {
            bitmap_write((uint8_t *)filter->text, offset, 1, 1);
            log_as(call, "SETBIT", offset, bytes_of("1"));
            fresh++;
        }
    }
    layer.items++;
    write_at(call, filter, layer.start + BLOOM_ITEMS_AT,
             bloom_layer_header(layer).bytes + BLOOM_ITEMS_AT, 4);
    return fresh;
}

/* Redis: SBChain_Add. */
void command_bf_add(Call *call) {
    Object *filter = NULL;
    Bloom bloom;
    if (!open_filter(call, &filter, &bloom)) {
        return;
    }
    filter = filter == NULL ? create(call, &bloom, bloom_plan_layer(&bloom, USUAL_CAPACITY))
                            : string_stretch(call, filter, 0);
    BloomLayer layer;
    const bool is_new = !bloom_find(sds_bytes(filter->text), call->argv[2], &layer);
    if (is_new && !make_room(call, filter, &bloom)) {
        return;
    }
    const size_t fresh = is_new ? set_bits(call, filter, bloom.newest) : 0;
    EMIT(call->ctx->events, bloom_add, .key = call->argv[1], .entry = call->argv[2],
         .hashes = is_new ? bloom.newest.hashes : layer.hashes, .fresh = fresh);
    if (is_new) {
        call_changed(call, call->argv[1]);
    }
    reply_integer(call->reply, is_new);
}

/* Redis: SBChain_Check. */
void command_bf_exists(Call *call) {
    Object *filter = NULL;
    Bloom bloom;
    if (!open_filter(call, &filter, &bloom)) {
        return;
    }
    BloomLayer layer;
    const bool maybe = filter != NULL && bloom_find(sds_bytes(filter->text), call->argv[2], &layer);
    if (filter != NULL) {
        EMIT(call->ctx->events, bloom_test, .key = call->argv[1], .entry = call->argv[2],
             .hashes = layer.hashes, .maybe = maybe);
    }
    reply_integer(call->reply, maybe);
}
