/* Cutting text to fit, and writing numbers and times. */
#include "text/text.h"

#include "base/numbers.h"
#include "strings/escape.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <time.h>
#include <unistr.h>

static void drop_broken_end(Text *text) {
    const uint8_t *const start = (const uint8_t *)text->s;
    const uint8_t *const broken = u8_check(start, strlen(text->s));
    if (broken != NULL) {
        text->s[broken - start] = '\0';
    }
}

Text text_format(const char *format, ...) {
    Text text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.s, sizeof text.s, format, arguments);
    va_end(arguments);
    drop_broken_end(&text);
    return text;
}

void text_append(Text *text, const char *more) {
    const size_t used = strlen(text->s);
    const size_t length = strnlen(more, sizeof text->s - used - 1);
    const bool is_cut = more[length] != '\0';
    memmove(text->s + used, more, length);
    text->s[used + length] = '\0';
    if (is_cut) {
        drop_broken_end(text);
    }
}

Text text_cut(Bytes bytes, int width) {
    const bool fits = bytes_width(bytes, width) <= width;
    Text text = {""};
    int room = fits ? width : width - 1;
    for (size_t taken = 0; bytes.length > 0 && taken < sizeof text.s; taken++) {
        const Escaped next = escape_next(&bytes);
        room -= text_width(next.text);
        if (room < 0) {
            break;
        }
        text_append(&text, next.text);
    }
    text_append(&text, fits || width < 1 ? "" : "…");
    return text;
}

Text text_name(Bytes bytes, int width) {
    return text_cut(bytes.length == 0 ? bytes_of("\"\"") : bytes, width);
}

Text text_number(int64_t value) {
    Digits digits;
    const Bytes plain = integer_text(value, &digits);
    Text text = {""};
    size_t used = 0;
    for (size_t i = 0; i < plain.length; i++) {
        /* Four digits read well enough, and 1024 should look like itself. */
        if (i > 0 && (plain.length - i) % 3 == 0 && plain.data[i - 1] != '-' &&
            (value > 9999 || value < -9999)) {
            text.s[used++] = ',';
        }
        text.s[used++] = plain.data[i];
    }
    return text;
}

Text text_score(double score) {
    Digits digits;
    return text_cut(score_text(score, &digits), (int)sizeof digits);
}

Text text_span(int64_t ms) {
    const double seconds = (double)ms / 1000;
    if (ms < 1000) {
        return text_format("%" PRId64 " ms", ms);
    }
    if (seconds < 600) {
        return text_instant(ms);
    }
    if (seconds < 3600) {
        return text_format("%.3g min", seconds / 60);
    }
    return seconds < 360000 ? text_format("%.3g h", seconds / 3600)
                            : text_format("%.0f d", seconds / 86400);
}

Text text_size(uint64_t bytes) {
    static const char *const UNITS[] = {"B", "KiB", "MiB", "GiB"};
    double amount = (double)bytes;
    size_t unit = 0;
    for (; amount >= 999.5 && unit + 1 < COUNT_OF(UNITS); unit++) {
        amount /= 1024;
    }
    return text_format("%.3g %s", amount, UNITS[unit]);
}

Text text_date(int64_t unix_ms) {
    const time_t seconds = (time_t)(unix_ms / 1000);
    struct tm parts = {0};
    Text text = {""};
    gmtime_r(&seconds, &parts);
    (void)strftime(text.s, sizeof text.s, "%Y-%m-%d %H:%M:%S UTC", &parts);
    return text;
}

Text text_instant(int64_t ms) {
    return ms < 100000000 ? text_format("%.8g s", (double)ms / 1000)
                          : text_format("%.0f d", (double)ms / 86400000);
}
