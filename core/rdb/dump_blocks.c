/* Checking a packed block that came from outside. The structures trust every byte of their own
 * blocks, so this walks the same layouts again and trusts none. */
#include "rdb/dump_read.h"

enum {
    END = 0xff,
    COUNT_UNKNOWN = UINT16_MAX,
    WIDE_PREVLEN = 0xfe,
    ZIPMAP_WIDE = 0xfe
};

static void add_integer(Results *items, int64_t value) {
    Digits digits;
    results_add(items, integer_text(value, &digits), 0);
}

/* Lookups count on an integer never being stored as text. */
static void add_text(Reader *in, size_t length, Results *items) {
    const Bytes text = reader_take(in, length);
    int64_t value = 0;
    reader_require(in, !integer_parse(text, &value));
    results_add(items, text, 0);
}

static bool more_entries(const Reader *in) {
    return !in->failed && in->rest.length > 0 && (uint8_t)in->rest.data[0] != END;
}

static void read_end(Reader *in, uint64_t claimed, size_t found) {
    reader_require(in, reader_le(in, 1) == END);
    reader_require(in, in->rest.length == 0 && (claimed == found || claimed == COUNT_UNKNOWN));
}

static void read_listpack_entry(Reader *in, Results *items) {
    static const size_t WIDTHS[] = {2, 3, 4, 8};
    const uint64_t tag = reader_le(in, 1);
    if (tag < 0x80) {
        add_integer(items, (int64_t)tag);
    } else if (tag < 0xc0) {
        add_text(in, tag & 0x3f, items);
    } else if (tag < 0xe0) {
        add_integer(items, sign_extend((tag & 0x1f) << 8 | reader_le(in, 1), 13));
    } else if (tag < 0xf0) {
        add_text(in, (tag & 0x0f) << 8 | reader_le(in, 1), items);
    } else if (tag == 0xf0) {
        add_text(in, reader_le(in, 4), items);
    } else if (reader_require(in, tag <= 0xf4)) {
        add_integer(items, reader_signed(in, WIDTHS[tag - 0xf1]));
    }
}

static void read_listpack(Reader *in, Results *items) {
    const size_t total = in->rest.length;
    const size_t before = items->count;
    reader_require(in, reader_le(in, 4) == total);
    const uint64_t count = reader_le(in, 2);
    while (more_entries(in)) {
        const size_t left = in->rest.length;
        read_listpack_entry(in, items);
        const size_t size = left - in->rest.length;
        for (size_t width = listpack_backlen_starting(
                        size, in->rest.length > 0 ? (uint8_t)in->rest.data[0] : 0),
                    i = 0;
             i < width; i++) {
            const size_t group = size >> (7 * (width - 1 - i)) & 0x7f;
            reader_require(in, reader_le(in, 1) == (i > 0 ? group | 0x80 : group));
        }
    }
    read_end(in, count, items->count - before);
}

static void read_ziplist_entry(Reader *in, Results *items) {
    static const struct {
        uint8_t tag, width;
    } INTEGERS[] = {{0xfe, 1}, {0xc0, 2}, {0xf0, 3}, {0xd0, 4}, {0xe0, 8}};
    const uint64_t tag = reader_le(in, 1);
    for (size_t i = 0; i < COUNT_OF(INTEGERS); i++) {
        if (tag == INTEGERS[i].tag) {
            add_integer(items, reader_signed(in, INTEGERS[i].width));
            return;
        }
    }
    if (tag < 0x40) {
        add_text(in, tag, items);
    } else if (tag < 0x80) {
        add_text(in, (tag & 0x3f) << 8 | reader_be(in, 1), items);
    } else if (tag == 0x80) {
        add_text(in, reader_be(in, 4), items);
    } else if (reader_require(in, tag >= 0xf1 && tag <= 0xfd)) {
        add_integer(items, (int64_t)tag - 0xf1);
    }
}

static void read_ziplist(Reader *in, Results *items) {
    const size_t total = in->rest.length;
    const size_t before = items->count;
    reader_require(in, reader_le(in, 4) == total);
    const uint64_t tail = reader_le(in, 4);
    const uint64_t count = reader_le(in, 2);
    size_t last = total - in->rest.length;
    while (more_entries(in)) {
        const size_t offset = total - in->rest.length;
        const uint64_t prevlen = reader_le(in, 1);
        reader_require(in, (prevlen == WIDE_PREVLEN ? reader_le(in, 4) : prevlen) == offset - last);
        read_ziplist_entry(in, items);
        last = offset;
    }
    reader_require(in, tail == last);
    read_end(in, count, items->count - before);
}

static void read_intset(Reader *in, Results *items) {
    const uint64_t width = reader_le(in, 4);
    const uint64_t count = reader_le(in, 4);
    reader_require(in,
                   (width == 2 || width == 4 || width == 8) && width * count == in->rest.length);
    int64_t previous = 0;
    for (size_t i = 0; i < count && !in->failed; i++) {
        const int64_t value = reader_signed(in, width);
        reader_require(in, i == 0 || value > previous);
        add_integer(items, value);
        previous = value;
    }
}

bool dumped_read_block(Encoding format, Bytes block, Results *items) {
    Reader in = {.rest = block};
    if (format == ENCODING_INTSET) {
        read_intset(&in, items);
    } else if (format == ENCODING_ZIPLIST) {
        read_ziplist(&in, items);
    } else {
        read_listpack(&in, items);
    }
    return !in.failed;
}

static uint64_t read_zipmap_length(Reader *in) {
    const uint64_t first = reader_le(in, 1);
    return first == ZIPMAP_WIDE ? reader_le(in, 4) : first;
}

/* [count] then, for each pair, [length] field [length][spare] value and its spare bytes; then FF.
 */
bool dumped_read_zipmap(Bytes block, Results *items) {
    Reader in = {.rest = block};
    const uint64_t count = reader_le(&in, 1);
    while (more_entries(&in)) {
        results_add(items, reader_take(&in, read_zipmap_length(&in)), 0);
        const uint64_t length = read_zipmap_length(&in);
        const uint64_t spare = reader_le(&in, 1);
        results_add(items, reader_take(&in, length), 0);
        reader_take(&in, spare);
    }
    read_end(&in, count >= ZIPMAP_WIDE ? COUNT_UNKNOWN : count, items->count / 2);
    return !in.failed;
}
