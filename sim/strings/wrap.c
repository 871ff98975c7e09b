/* With libunistring's tables, which need no locale. */
#include "strings/wrap.h"

#include "strings/escape.h"

#include <unilbrk.h>
#include <uniwidth.h>

int text_width(const char *text) {
    return u8_strwidth((const uint8_t *)text, "UTF-8");
}

int bytes_width(Bytes bytes, int enough) {
    int width = 0;
    while (bytes.length > 0 && width <= enough) {
        width += text_width(escape_next(&bytes).text);
    }
    return width;
}

bool text_wrap_next(Bytes *rest, int width, Bytes *line) {
    char breaks[2048];
    const Bytes ahead =
        bytes_slice(*rest, 0, rest->length < sizeof breaks ? rest->length : sizeof breaks);
    if (ahead.length == 0) {
        return false;
    }
    u8_possible_linebreaks((const uint8_t *)ahead.data, ahead.length, "UTF-8", breaks);
    size_t end = 0;
    size_t last_break = 0;
    for (int used = 0; end < ahead.length && ahead.data[end] != '\n';) {
        const bool splits_name = end > 0 && ahead.data[end - 1] == '.'; /* as in redis.conf */
        last_break = breaks[end] == UC_BREAK_POSSIBLE && !splits_name ? end : last_break;
        Bytes after = bytes_slice(ahead, end, ahead.length);
        used += text_width(escape_next(&after).text);
        if (used > width && ahead.data[end] != ' ' && end > 0) { /* spaces may hang over the edge */
            end = last_break > 0 ? last_break : end;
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
