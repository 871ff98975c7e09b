/* From a dump's bytes to a checked list of items. */
#include "rdb/dump_read.h"

#include "base/murmur.h"
#include "types/string_value.h"

#include <lzf.h>
#include <math.h>
#include <string.h>

enum {
    LZF_BEST_RATIO = 88 /* three bytes can stand for 264 */
};

static uint64_t length_after(Reader *in, uint64_t first) {
    if (first < DUMP_LENGTH_14) {
        return first;
    }
    if (first < DUMP_LENGTH_32) {
        return (first - DUMP_LENGTH_14) << 8 | reader_be(in, 1);
    }
    reader_require(in, first <= DUMP_LENGTH_64);
    return reader_be(in, first == DUMP_LENGTH_32 ? 4 : 8);
}

uint64_t dumped_read_length(Reader *in) {
    return length_after(in, reader_le(in, 1));
}

/* No room is set aside for a length that the stored bytes could not expand to. */
static void read_compressed(Reader *in, Buffer *text) {
    const uint64_t stored = dumped_read_length(in);
    const uint64_t length = dumped_read_length(in);
    const Bytes packed = reader_take(in, stored);
    if (reader_require(in, length > 0 && length <= STRING_MAX_LENGTH && stored <= UINT32_MAX &&
                               length <= stored * LZF_BEST_RATIO)) {
        char *const room = buffer_extend(text, length);
        reader_require(in, lzf_decompress(packed.data, (unsigned)stored, room, (unsigned)length) ==
                               length);
        text->length = in->failed ? 0 : length;
    }
}

Bytes dumped_read_string(Reader *in, Buffer *text) {
    const uint64_t first = reader_le(in, 1);
    text->length = 0;
    if (first == DUMP_LZF) {
        read_compressed(in, text);
    } else if (first >= DUMP_INT8 && first < DUMP_LZF) {
        Digits digits;
        buffer_append(text,
                      integer_text(reader_signed(in, (size_t)1 << (first - DUMP_INT8)), &digits));
    } else {
        buffer_append(text, reader_take(in, length_after(in, first)));
    }
    return buffer_bytes(text);
}

static double read_score(Reader *in, DumpedType code) {
    double score = 0;
    if (code == DUMPED_ZSET) {
        const uint64_t bits = reader_le(in, sizeof bits);
        memcpy(&score, &bits, sizeof score);
        reader_require(in, !isnan(score));
        return score;
    }
    const uint64_t length = reader_le(in, 1);
    if (length >= DUMP_INFINITY) {
        return length == DUMP_INFINITY ? INFINITY : -INFINITY;
    }
    reader_require(in, score_bound_parse(reader_take(in, length), &score));
    return score;
}

/* The count may be a lie, so nothing is set aside for it. */
static void read_elements(Reader *in, Dumped *dumped) {
    const ValueType type = dumped->form->type;
    for (uint64_t left = dumped_read_length(in); left > 0 && !in->failed; left--) {
        const Bytes name = dumped_read_string(in, &dumped->block);
        results_add(&dumped->items, name,
                    type == TYPE_ZSET ? read_score(in, dumped->form->code) : 0);
        if (dumped_stride(dumped) == 2) {
            results_add(&dumped->items,
                        type == TYPE_HASH ? dumped_read_string(in, &dumped->block) : bytes_of(""),
                        0);
        }
    }
}

static void add_deadline(Results *items, int64_t deadline_ms) {
    Digits digits;
    results_add(items, integer_text(deadline_ms, &digits), 0);
}

static void read_timed_fields(Reader *in, Dumped *dumped) {
    const bool has_offsets = dumped->form->code == DUMPED_HASH_OFFSETS;
    const uint64_t earliest_ms = has_offsets ? reader_le(in, DUMP_TIME_WIDTH) : 0;
    for (uint64_t left = dumped_read_length(in); left > 0 && !in->failed; left--) {
        const uint64_t offset = has_offsets ? dumped_read_length(in) : 0;
        results_add(&dumped->items, dumped_read_string(in, &dumped->block), 0);
        results_add(&dumped->items, dumped_read_string(in, &dumped->block), 0);
        if (has_offsets) {
            const uint64_t deadline_ms = offset == 0 ? 0 : earliest_ms + offset - 1;
            reader_require(in, deadline_ms <= EBUCKETS_LATEST_MS);
            add_deadline(&dumped->items, (int64_t)deadline_ms);
        } else {
            const int64_t deadline_ms = reader_signed(in, DUMP_TIME_WIDTH);
            reader_require(in, deadline_ms >= NO_DEADLINE);
            /* A deadline of 0 is long past, and not none. */
            add_deadline(&dumped->items, deadline_ms > 0 ? deadline_ms : deadline_ms + 1);
        }
    }
}

int64_t dumped_deadline(const Dumped *dumped, size_t item) {
    int64_t deadline_ms = 0;
    if (dump_has_deadlines(dumped->form)) {
        integer_parse(sds_bytes(dumped->items.at[item + 2].name), &deadline_ms);
    }
    return deadline_ms == 0 ? NO_DEADLINE : deadline_ms;
}

/* A listpackex is searched and swept on the strength of its order. */
static bool are_deadlines_in_order(const Results *items) {
    int64_t previous_ms = 1;
    for (size_t i = 2; i < items->count; i += 3) {
        int64_t deadline_ms = 0;
        if (!integer_parse(sds_bytes(items->at[i].name), &deadline_ms) ||
            (deadline_ms != 0 && (deadline_ms < previous_ms || deadline_ms > EBUCKETS_LATEST_MS))) {
            return false;
        }
        previous_ms = deadline_ms == 0 ? INT64_MAX : deadline_ms;
    }
    return true;
}

static void read_listpackex(Reader *in, Dumped *dumped) {
    Results *const items = &dumped->items;
    reader_take(in, DUMP_TIME_WIDTH);
    reader_require(
        in, dumped_read_block(ENCODING_LISTPACK, dumped_read_string(in, &dumped->block), items) &&
                items->count % 3 == 0 && are_deadlines_in_order(items));
}

static void read_nodes(Reader *in, Dumped *dumped) {
    const Encoding format =
        dumped->form->code == DUMPED_QUICK_LISTPACKS ? ENCODING_LISTPACK : ENCODING_ZIPLIST;
    for (uint64_t left = dumped_read_length(in); left > 0 && !in->failed; left--) {
        const uint64_t kind =
            format == ENCODING_LISTPACK ? dumped_read_length(in) : DUMP_NODE_PACKED;
        const Bytes block = dumped_read_string(in, &dumped->block);
        const size_t before = dumped->items.count;
        if (kind == DUMP_NODE_PLAIN) {
            results_add(&dumped->items, block, 0);
            results_add(&dumped->nodes, bytes_of(""), 1);
        } else if (reader_require(in, kind == DUMP_NODE_PACKED &&
                                          dumped_read_block(format, block, &dumped->items)) &&
                   dumped->items.count > before) {
            results_add(&dumped->nodes, block, (double)(dumped->items.count - before));
        }
    }
}

static bool read_packed_scores(Results *items) {
    for (size_t i = 0; i < items->count; i += 2) {
        if (!score_bound_parse(sds_bytes(items->at[i + 1].name), &items->at[i].score) ||
            (i > 0 && results_by_score(&items->at[i - 2], &items->at[i]) > 0)) {
            return false;
        }
    }
    return true;
}

/* By a throwaway hash table of the items' places, since sorting would cost more than all the rest
 * of loading. */
static bool all_distinct(const Dumped *dumped) {
    const Results *const items = &dumped->items;
    size_t size = 8;
    while (size < 2 * items->count / dumped_stride(dumped)) {
        size *= 2;
    }
    const Sds **const slots = pool_alloc_zeroed(items->pool, size * sizeof(Sds *));
    bool distinct = true;
    for (size_t i = 0; i < items->count && distinct; i += dumped_stride(dumped)) {
        const Bytes name = sds_bytes(items->at[i].name);
        size_t slot = murmur32(0, name) & (size - 1);
        while (slots[slot] != NULL && !bytes_equal(sds_bytes(slots[slot]), name)) {
            slot = (slot + 1) & (size - 1);
        }
        distinct = slots[slot] == NULL;
        slots[slot] = items->at[i].name;
    }
    pool_free(items->pool, slots, size * sizeof(Sds *));
    return distinct;
}

Dumped dumped_new(Pool *scratch) {
    return (Dumped){NULL, {.pool = scratch}, {.pool = scratch}, {.pool = scratch}};
}

bool dumped_is_empty(const Dumped *dumped) {
    return dumped->form->type != TYPE_STRING && dumped->items.count == 0;
}

bool dumped_read(Reader *in, const DumpedForm *form, Dumped *dumped) {
    dumped->form = form;
    results_clear(&dumped->items);
    results_clear(&dumped->nodes);
    if (form->type == TYPE_STRING) {
        dumped_read_string(in, &dumped->block);
        return !in->failed;
    }
    Results *const items = &dumped->items;
    if (form->encoding == ENCODING_QUICKLIST) {
        read_nodes(in, dumped);
    } else if (dump_has_deadlines(form)) {
        (form->encoding == ENCODING_LISTPACKEX ? read_listpackex : read_timed_fields)(in, dumped);
    } else if (form->code == DUMPED_HASH_ZIPMAP) {
        reader_require(in, dumped_read_zipmap(dumped_read_string(in, &dumped->block), items));
    } else if (form->encoding == ENCODING_LINKEDLIST || form->encoding == ENCODING_HASHTABLE ||
               form->encoding == ENCODING_SKIPLIST) {
        read_elements(in, dumped);
    } else {
        reader_require(
            in, dumped_read_block(form->encoding, dumped_read_string(in, &dumped->block), items) &&
                    items->count % dumped_stride(dumped) == 0 &&
                    (form->type != TYPE_ZSET || read_packed_scores(items)));
    }
    return !in->failed && reader_require(in, form->type == TYPE_LIST || all_distinct(dumped));
}

void dumped_release(Dumped *dumped) {
    buffer_release(&dumped->block);
    results_release(&dumped->items);
    results_release(&dumped->nodes);
}

size_t dumped_stride(const Dumped *dumped) {
    if (dump_has_deadlines(dumped->form)) {
        return 3;
    }
    return dumped->form->type == TYPE_HASH || dumped->form->type == TYPE_ZSET ? 2 : 1;
}

void dumped_drop_dead(Dumped *dumped, int64_t now_ms) {
    Results *const items = &dumped->items;
    size_t kept = 0;
    for (size_t i = 0; i < items->count; i += dumped_stride(dumped)) {
        const bool is_dead = deadline_has_passed(dumped_deadline(dumped, i), now_ms);
        for (size_t part = 0; part < dumped_stride(dumped); part++) {
            if (is_dead) {
                sds_free(items->pool, items->at[i + part].name);
            } else {
                items->at[kept++] = items->at[i + part];
            }
        }
    }
    items->count = kept;
}
