/* BF.RESERVE, BF.ADD and BF.EXISTS, named as in the RedisBloom module. The AOF gets the string
 * commands that they come to, so that a real server with no module can load it. */
#include "commands/string_edit.h"
#include "sketches/bloom.h"
#include "types/bitmap.h"
#include "types/string_value.h"

enum {
    USUAL_CAPACITY = 100
};
#define USUAL_ERROR_RATE 0.01

static Object *create(Call *call, BloomShape shape) {
    const Bytes key = call->argv[1];
    const char header[BLOOM_HEADER] = {'B', 'L', 'O', 'M', (char)shape.hashes};
    Object *const filter = string_new_zeroed(call->ctx, BLOOM_HEADER + shape.bits / 8);
    sds_write(&call->ctx->memory, &filter->text, 0, (Bytes){header, sizeof header});
    call_add(call, key, filter);
    EMIT(call->ctx->events, sketch_new, .key = key, .bloom = true,
         .bytes = sds_bytes(filter->text).length);
    aof_log(call->ctx, &call->engine->ledger.aof, call->db->number,
            (const Bytes[]){bytes_of("SET"), key, sds_bytes(filter->text)}, 3);
    call_changed(call, key);
    return filter;
}

void command_bf_reserve(Call *call) {
    double rate = 0;
    size_t capacity = 0;
    if (!((score_parse(call->argv[2], &rate) && rate > 0 && rate < 1) ||
          reply_error(call->reply, "ERR error rate should be between 0 and 1")) ||
        !call_positive(call, call->argv[3], "capacity", &capacity)) {
        return;
    }
    const BloomShape shape = bloom_shape_for(rate, capacity);
    if (shape.bits / 8 > STRING_MAX_LENGTH - BLOOM_HEADER) {
        reply_error(call->reply, "ERR string exceeds maximum allowed size (proto-max-bulk-len)");
    } else if (call_lookup(call, call->argv[1]) != NULL) {
        reply_error(call->reply, "ERR item exists");
    } else {
        create(call, shape);
        reply_status(call->reply, "OK");
    }
}

static bool open_filter(Call *call, Object **filter, BloomShape *shape) {
    Bytes text;
    Digits digits;
    *shape = bloom_shape_for(USUAL_ERROR_RATE, USUAL_CAPACITY);
    return string_open(call, filter, &text, &digits) &&
           (*filter == NULL || bloom_shape_of(text, shape) || call_fail_type(call));
}

void command_bf_add(Call *call) {
    const Bytes key = call->argv[1];
    Object *filter = NULL;
    BloomShape shape;
    if (!open_filter(call, &filter, &shape)) {
        return;
    }
    filter = filter == NULL ? create(call, shape) : string_stretch(call, filter, 0);
    size_t fresh = 0;
    for (size_t nth = 0; nth < shape.hashes; nth++) {
        const size_t offset = (size_t)8 * BLOOM_HEADER + bloom_bit(shape, call->argv[2], nth);
        Digits digits;
        if (!bitmap_get(sds_bytes(filter->text), offset)) {
            bitmap_write((uint8_t *)filter->text, offset, 1, 1);
            aof_log(call->ctx, &call->engine->ledger.aof, call->db->number,
                    (const Bytes[]){bytes_of("SETBIT"), key, integer_text((int64_t)offset, &digits),
                                    bytes_of("1")},
                    4);
            fresh++;
        }
    }
    EMIT(call->ctx->events, bloom_add, .key = key, .entry = call->argv[2], .hashes = shape.hashes,
         .fresh = fresh);
    if (fresh > 0) {
        call_changed(call, key);
    }
    reply_integer(call->reply, fresh > 0);
}

void command_bf_exists(Call *call) {
    Object *filter = NULL;
    BloomShape shape;
    if (!open_filter(call, &filter, &shape)) {
        return;
    }
    bool maybe = filter != NULL;
    for (size_t nth = 0; nth < shape.hashes && maybe; nth++) {
        maybe = bloom_is_set(sds_bytes(filter->text), bloom_bit(shape, call->argv[2], nth));
    }
    if (filter != NULL) {
        EMIT(call->ctx->events, bloom_test, .key = call->argv[1], .entry = call->argv[2],
             .hashes = shape.hashes, .maybe = maybe);
    }
    reply_integer(call->reply, maybe);
}
