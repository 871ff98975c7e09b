/* With libunistring's tables, which need no locale. */
#include "strings/wrap.h"

#include "strings/escape.h"

#include <unilbrk.h>
#include <uniwidth.h>

enum {
    AHEAD_MAX = 2048
};

int text_width(const char *text) {
    const size_t plain = plain_length(bytes_of(text));
    return (int)plain +
           (text[plain] == '\0' ? 0 : u8_strwidth((const uint8_t *)text + plain, "UTF-8"));
}

/* Takes one character off the front, and gives its columns once escaped. */
static int take_width(Bytes *rest) {
    if (ascii_is_printable(rest->data[0])) {
        *rest = bytes_slice(*rest, 1, rest->length);
        return 1;
    }
    return u8_strwidth((const uint8_t *)escape_next(rest).text, "UTF-8");
}

int bytes_width(Bytes bytes, int enough) {
    int width = 0;
    while (bytes.length > 0 && width <= enough) {
        width += take_width(&bytes);
    }
    return width;
}

/* The last place up to `end` where a line may break; failing that, `end` itself. */
static size_t last_break(Bytes ahead, size_t end) {
    char breaks[AHEAD_MAX];
    u8_possible_linebreaks((const uint8_t *)ahead.data, ahead.length, "UTF-8", breaks);
    for (size_t at = end; at > 0; at--) {
        const bool splits_name = ahead.data[at - 1] == '.'; /* as in redis.conf */
        if (breaks[at] == UC_BREAK_POSSIBLE && !splits_name) {
            return at;
        }
    }
    return end;
}

bool text_wrap_next(Bytes *rest, int width, Bytes *line) {
    const Bytes ahead = bytes_slice(*rest, 0, rest->length < AHEAD_MAX ? rest->length : AHEAD_MAX);
    if (ahead.length == 0) {
        return false;
    }
    size_t end = 0;
    for (int used = 0; end < ahead.length && ahead.data[end] != '\n';) {
        Bytes after = bytes_slice(ahead, end, ahead.length);
        used += take_width(&after);
        if (used > width && ahead.data[end] != ' ' && end > 0) { /* spaces may hang over the edge */
            end = last_break(ahead, end);
            break;
        }
        end = ahead.length - after.length;
    }
    *line = bytes_slice(ahead, 0, end);
    *rest = bytes_slice(*rest, end + (end < ahead.length && ahead.data[end] == '\n' ? 1 : 0),
                        rest->length);
    while (line->length > 0 && line->data[line->length - 1] == ' ') {
        line->length--;
    }
    return true;
}

int text_wrapped_height(Bytes text, int width) {
    int height = 0;
    for (Bytes line; text_wrap_next(&text, width, &line);) {
        height++;
    }
    return height;
}
