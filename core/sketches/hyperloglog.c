/* The two forms of the registers. hll_estimate.c has the arithmetic. */
#include "sketches/hyperloglog.h"

#include "base/endian.h"
#include "base/murmur.h"
#include "base/numbers.h"

#include <string.h>

enum {
    FORM_AT = 4,
    COUNT_AT = 8,
    STALE = 0x80,
    CODE_LONG_ZEROS = 0x40,
    CODE_VALUES = 0x80,
    SHORT_ZEROS_MAX = 64,
    VALUES_MAX = 4,
    SPARSE_VALUE_MAX = 32,
    CUT_GROWTH_MAX = 3, /* bytes: a run of two becomes two runs of two and a value */
    GENTLE_STEP = 300,
    FUSE_STEPS = 5
};

HllFlips hll_flips(Bytes element) {
    const uint64_t hash = murmur64(0xadc83b19, element);
    const uint64_t rest = hash >> HLL_INDEX_BITS | UINT64_C(1) << (HLL_RUN_MAX - 1);
    return (HllFlips){hash, hash % HLL_REGISTERS, (size_t)__builtin_ctzll(rest) + 1};
}

Bytes hll_empty(void) {
    return (Bytes){"HYLL\1\0\0\0\0\0\0\0\0\0\0\0\x7f\xff", HLL_HEADER + 2};
}

bool hll_is_dense(Bytes sketch) {
    return sketch.data[FORM_AT] == 0;
}

bool hll_has_header(Bytes sketch) {
    return sketch.length >= HLL_HEADER && memcmp(sketch.data, "HYLL", 4) == 0 &&
           (hll_is_dense(sketch) ? sketch.length == HLL_DENSE_BYTES : sketch.data[FORM_AT] == 1);
}

static void put(Context *ctx, Sds **sketch, size_t offset, const uint8_t *bytes, size_t count) {
    sds_write(&ctx->memory, sketch, offset, (Bytes){(const char *)bytes, count});
}

/* A dense register may straddle two bytes. The last one's second byte is the string's NUL. */
static size_t dense_get(Bytes sketch, size_t index) {
    return read_le((const uint8_t *)sketch.data + HLL_HEADER + index * 6 / 8, 2) >>
               (index * 6 % 8) &
           63;
}

static void dense_set(Context *ctx, Sds **sketch, size_t index, size_t value) {
    const size_t offset = HLL_HEADER + index * 6 / 8;
    const size_t shift = index * 6 % 8;
    uint8_t pair[2];
    write_le(
        pair, 2,
        (read_le((const uint8_t *)sds_bytes(*sketch).data + offset, 2) & ~(UINT64_C(63) << shift)) |
            value << shift);
    put(ctx, sketch, offset, pair, shift > 2 ? 2 : 1);
}

/* `length` registers that all hold `value`, in `size` bytes. */
typedef struct {
    size_t value, length, size;
} Run;

static Run run_at(Bytes sketch, size_t offset) {
    const size_t code = (uint8_t)sketch.data[offset];
    if (code >= CODE_VALUES) {
        return (Run){(code >> 2 & 31) + 1, (code & 3) + 1, 1};
    }
    return code >= CODE_LONG_ZEROS
               ? (Run){0, ((code & 63) << 8 | (uint8_t)sketch.data[offset + 1]) + 1, 2}
               : (Run){0, code + 1, 1};
}

/* Returns how many bytes it took. */
static size_t write_run(uint8_t *at, size_t value, size_t length) {
    if (length == 0) {
        return 0;
    }
    if (value == 0 && length > SHORT_ZEROS_MAX) {
        at[0] = (uint8_t)(CODE_LONG_ZEROS | (length - 1) >> 8);
        at[1] = (uint8_t)(length - 1);
        return 2;
    }
    at[0] = (uint8_t)((value == 0 ? 0 : CODE_VALUES | (value - 1) << 2) | (length - 1));
    return 1;
}

static void raise_to(uint8_t *held, size_t value) {
    *held = value > *held ? (uint8_t)value : *held;
}

bool hll_merge_into(Bytes sketch, Registers *registers) {
    size_t index = 0;
    for (; hll_is_dense(sketch) && index < HLL_REGISTERS; index++) {
        raise_to(&registers->of[index], dense_get(sketch, index));
    }
    for (size_t offset = HLL_HEADER; !hll_is_dense(sketch) && offset < sketch.length;) {
        const Run run = run_at(sketch, offset);
        if (index + run.length > HLL_REGISTERS) {
            return false;
        }
        for (size_t i = 0; i < run.length && run.value > 0; i++) {
            raise_to(&registers->of[index + i], run.value);
        }
        index += run.length;
        offset += run.size;
    }
    return index == HLL_REGISTERS;
}

/* Redis: hllSparseToDense. */
bool hll_make_dense(Context *ctx, Sds **sketch) {
    const Bytes sparse = sds_bytes(*sketch);
    Registers registers = {{0}};
    if (hll_is_dense(sparse)) {
        return true;
    }
    if (!hll_merge_into(sparse, &registers)) {
        return false;
    }
    Sds *dense = sds_new_zeroed(&ctx->memory, HLL_DENSE_BYTES);
    sds_write(&ctx->memory, &dense, 0, bytes_slice(sparse, 0, HLL_HEADER));
    put(ctx, &dense, FORM_AT, (const uint8_t[]){0}, 1);
    for (size_t i = 0; i < HLL_REGISTERS; i++) {
        dense_set(ctx, &dense, i, registers.of[i]);
    }
    sds_free(&ctx->memory, *sketch);
    *sketch = dense;
    EMIT(ctx->events, hll_dense, .key = ctx->key, .from = sparse.length, .to = HLL_DENSE_BYTES);
    return true;
}

/* Puts `count` bytes in place of `old_size` at `offset`. */
static void splice(Context *ctx, Sds **sketch, size_t offset, size_t old_size, const uint8_t *bytes,
                   size_t count) {
    const size_t length = sds_bytes(*sketch).length;
    if (count > old_size) {
        sds_write(&ctx->memory, sketch, length - old_size + count, bytes_of(""));
    }
    char *const text = (char *)*sketch;
    memmove(text + offset + count, text + offset + old_size, length - offset - old_size);
    memcpy(text + offset, bytes, count);
    if (count < old_size) {
        sds_truncate(*sketch, length - old_size + count);
    }
}

/* Joins neighbouring runs of one value, looking only near the change. */
static void fuse(Context *ctx, Sds **sketch, size_t offset) {
    for (size_t step = 0; step < FUSE_STEPS && offset + 1 < sds_bytes(*sketch).length; step++) {
        const Run run = run_at(sds_bytes(*sketch), offset);
        const Run next = run.value == 0 ? run : run_at(sds_bytes(*sketch), offset + 1);
        uint8_t both = 0;
        if (run.value > 0 && next.value == run.value && run.length + next.length <= VALUES_MAX) {
            splice(ctx, sketch, offset, 2, &both,
                   write_run(&both, run.value, run.length + next.length));
        } else {
            offset += run.size;
        }
    }
}

/* Room for the worst cut is made before it is known whether the register will change. Doubling
 * would waste up to half of a sketch whose whole point is to be small, so later versions grow it in
 * short steps, and no further than where it turns dense. */
static void make_room_for_cut(Context *ctx, Sds **sketch) {
    const size_t needed = sds_bytes(*sketch).length + CUT_GROWTH_MAX;
    const size_t limit = size_saturated(context_limit(ctx, SETTING_HLL_SPARSE_BYTES));
    if (!ctx->profile->grows_sketches_gently) {
        sds_reserve(&ctx->memory, sketch, needed);
    } else if (sds_capacity(*sketch) < needed && sds_capacity(*sketch) < limit) {
        const size_t wanted = needed + (needed < GENTLE_STEP ? needed : GENTLE_STEP);
        const size_t asked = wanted < limit ? wanted : limit;
        (ctx->profile->sketches_take_slack ? sds_enlarge : sds_resize)(&ctx->memory, sketch, asked);
    }
}

bool hll_raise(Context *ctx, Sds **sketch, size_t index, size_t run, size_t *was) {
    if (hll_is_dense(sds_bytes(*sketch))) {
        *was = dense_get(sds_bytes(*sketch), index);
        if (run > *was) {
            dense_set(ctx, sketch, index, run);
        }
        return true;
    }
    make_room_for_cut(ctx, sketch);
    const Bytes bytes = sds_bytes(*sketch);
    size_t previous = HLL_HEADER;
    size_t offset = HLL_HEADER;
    size_t first = 0;
    Run old = {0};
    for (; offset < bytes.length && first + (old = run_at(bytes, offset)).length <= index;
         offset += old.size) {
        first += old.length;
        previous = offset;
    }
    if (offset + old.size > bytes.length || offset == bytes.length) {
        return false;
    }
    *was = old.value;
    if (run <= old.value) {
        return true;
    }
    /* The run is cut in up to three: before the register, the register, and after it. */
    uint8_t cut[5];
    size_t size = write_run(cut, old.value, index - first);
    size += write_run(cut + size, run, 1);
    size += write_run(cut + size, old.value, first + old.length - index - 1);
    if (run > SPARSE_VALUE_MAX ||
        (size > old.size &&
         bytes.length + size - old.size > context_limit(ctx, SETTING_HLL_SPARSE_BYTES))) {
        return hll_make_dense(ctx, sketch) && hll_raise(ctx, sketch, index, run, was);
    }
    splice(ctx, sketch, offset, old.size, cut, size);
    fuse(ctx, sketch, previous);
    return true;
}

bool hll_cached_count(Bytes sketch, uint64_t *count) {
    *count = read_le((const uint8_t *)sketch.data + COUNT_AT, 8);
    return *count >> 63 == 0;
}

void hll_cache_count(Context *ctx, Sds **sketch, uint64_t count) {
    uint8_t bytes[8];
    write_le(bytes, sizeof bytes, count);
    put(ctx, sketch, COUNT_AT, bytes, sizeof bytes);
}

void hll_forget_count(Context *ctx, Sds **sketch) {
    const uint8_t last = (uint8_t)sds_bytes(*sketch).data[HLL_HEADER - 1] | STALE;
    put(ctx, sketch, HLL_HEADER - 1, &last, 1);
}
