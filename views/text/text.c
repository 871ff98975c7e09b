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
    const Bytes all = bytes_of(text->s);
    const size_t plain = plain_length(all);
    const uint8_t *const start = (const uint8_t *)text->s;
    const uint8_t *const broken = u8_check(start + plain, all.length - plain);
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

Text text_of_string(const char *string) {
    Text text;
    Pen pen = pen_start(&text);
    pen_write(&pen, (Bytes){string, strnlen(string, sizeof text.s)});
    drop_broken_end(&text);
    return text;
}

void pen_write(Pen *pen, Bytes more) {
    const size_t room = sizeof pen->text->s - pen->length - 1;
    const size_t length = more.length < room ? more.length : room;
    memmove(pen->text->s + pen->length, more.data, length);
    pen->length += length;
    pen->text->s[pen->length] = '\0';
    if (length < more.length) {
        drop_broken_end(pen->text);
        pen->length = strlen(pen->text->s);
    }
}

void text_append(Text *text, const char *more) {
    pen_write(&(Pen){text, strlen(text->s)}, (Bytes){more, strnlen(more, sizeof text->s)});
}

static void write_cut(Pen *pen, Bytes bytes, int width) {
    if (bytes.length > 0 && width > 0 && bytes.length <= (size_t)width &&
        plain_length(bytes) == bytes.length) { /* as nearly every name is */
        pen_write(pen, bytes);
        return;
    }
    const bool fits = bytes_width(bytes, width) <= width;
    int room = fits ? width : width - 1;
    for (size_t taken = 0; bytes.length > 0 && taken < sizeof(Text); taken++) {
        const Escaped next = escape_next(&bytes);
        room -= text_width(next.text);
        if (room < 0) {
            break;
        }
        pen_write(pen, bytes_of(next.text));
    }
    pen_write(pen, bytes_of(fits || width < 1 ? "" : "…"));
}

Text text_cut(Bytes bytes, int width) {
    Text text;
    Pen pen = pen_start(&text);
    write_cut(&pen, bytes, width);
    return text;
}

void pen_write_name(Pen *pen, Bytes bytes, int width) {
    write_cut(pen, bytes.length == 0 ? bytes_of("\"\"") : bytes, width);
}

Text text_name(Bytes bytes, int width) {
    Text text;
    Pen pen = pen_start(&text);
    pen_write_name(&pen, bytes, width);
    return text;
}

void pen_write_number(Pen *pen, int64_t value) {
    Digits digits;
    const Bytes plain = integer_text(value, &digits);
    char grouped[sizeof digits];
    size_t used = 0;
    for (size_t i = 0; i < plain.length; i++) {
        /* Four digits read well enough, and 1024 should look like itself. */
        if ((value > 9999 || value < -9999) && i > 0 && (plain.length - i) % 3 == 0 &&
            plain.data[i - 1] != '-') {
            grouped[used++] = ',';
        }
        grouped[used++] = plain.data[i];
    }
    pen_write(pen, (Bytes){grouped, used});
}

Text text_number(int64_t value) {
    Text text;
    Pen pen = pen_start(&text);
    pen_write_number(&pen, value);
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
