/* The data is a series of runs, each opened by a control byte:
 *
 *     000nnnnn                     the next n + 1 bytes, as they are
 *     lllddddd [more] dddddddd     l + 2 bytes from d + 1 back; if l is 7, `more` is added to it */
#include "base/lzf.h"

#include "base/reader.h"

/* A byte at a time, because a run may overlap what it writes. */
static void repeat(Buffer *out, size_t distance, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char byte = out->data[out->length - distance];
        buffer_append(out, (Bytes){&byte, 1});
    }
}

bool lzf_expand(Bytes compressed, size_t length, Buffer *out) {
    Reader in = {.rest = compressed};
    while (in.rest.length > 0 && reader_require(&in, out->length < length)) {
        const size_t control = reader_le(&in, 1);
        size_t count = control >> 5;
        if (count == 0) {
            buffer_append(out, reader_take(&in, control + 1));
            continue;
        }
        count += count == 7 ? reader_le(&in, 1) : 0;
        const size_t distance = ((control & 0x1f) << 8 | reader_le(&in, 1)) + 1;
        if (reader_require(&in, distance <= out->length)) {
            repeat(out, distance, count + 2);
        }
    }
    return reader_require(&in, out->length == length);
}
