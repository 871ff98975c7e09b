/* Decimal digits are counted in integers, so that 1.1s is 1100 ms exactly. */
#include "script/duration.h"

#include "strings/lines.h"

bool duration_parse(Bytes text, int64_t *ms) {
    static const struct {
        const char *name;
        int64_t ms;
    } UNITS[] = {{"ms", 1}, {"s", 1000}, {"m", 60000}, {"h", 3600000}};
    int64_t digits = 0;
    int64_t scale = 0; /* 0 until the decimal point */
    size_t at = 0;
    for (; at < text.length && at < 12; at++) {
        if (text.data[at] >= '0' && text.data[at] <= '9') {
            digits = digits * 10 + (text.data[at] - '0');
            scale *= 10;
        } else if (text.data[at] == '.' && scale == 0 && at > 0) {
            scale = 1;
        } else {
            break;
        }
    }
    scale = scale == 0 ? 1 : scale;
    for (size_t i = 0; i < COUNT_OF(UNITS) && at > 0; i++) {
        if (bytes_is(line_trim(bytes_slice(text, at, text.length)), UNITS[i].name)) {
            *ms = digits * UNITS[i].ms / scale;
            return digits * UNITS[i].ms % scale == 0 && *ms <= WAIT_MAX_HOURS * INT64_C(3600000);
        }
    }
    return false;
}
