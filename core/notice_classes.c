/* From letters to bits, and back. */
#include "notice_classes.h"

static const char LETTERS[NOTICE_CLASSES + 1] = "g$lshzxetdanKEm";

static uint64_t bits_of(char letter) {
    uint64_t bits = 0;
    for (NoticeClass each = 0; each < NOTICE_CLASSES; each++) {
        const bool is_named = letter == 'A' ? each <= NOTICE_ARRAY : letter == LETTERS[each];
        bits |= is_named ? UINT64_C(1) << each : 0;
    }
    return bits;
}

bool notice_classes_read(Bytes letters, int64_t *classes) {
    uint64_t bits = 0;
    for (size_t i = 0; i < letters.length; i++) {
        if (bits_of(letters.data[i]) == 0) {
            return false;
        }
        bits |= bits_of(letters.data[i]);
    }
    *classes = (int64_t)bits;
    return true;
}

/* Beside an "A", Redis leaves out an "n" too, though that stays on. */
void notice_classes_write(int64_t classes, bool has_arrays, Buffer *out) {
    const uint64_t unknown = has_arrays ? 0 : bits_of('a');
    classes = (int64_t)((uint64_t)classes & ~unknown);
    const bool has_all = (bits_of('A') & ~unknown & ~(uint64_t)classes) == 0;
    buffer_append(out, bytes_of(has_all ? "A" : ""));
    for (NoticeClass each = has_all ? NOTICE_BY_KEY : 0; each < NOTICE_CLASSES; each++) {
        buffer_append(out, (Bytes){&LETTERS[each], notice_classes_have(classes, each) ? 1 : 0});
    }
}
