/* Fills the placeholders in before the line is split, since {rand A B} holds spaces. */
#include "script/template.h"

#include "base/numbers.h"
#include "base/resp.h"
#include "strings/lines.h"

#include <string.h>

static bool read_range(Bytes text, int64_t *low, int64_t *high) {
    text = line_trim(text);
    size_t end = 0;
    while (end < text.length && !is_blank(text.data[end])) {
        end++;
    }
    return integer_parse(bytes_slice(text, 0, end), low) &&
           integer_parse(line_trim(bytes_slice(text, end, text.length)), high) && *low <= *high;
}

static int64_t draw(Random *random, int64_t low, int64_t high) {
    const uint64_t choices = (uint64_t)high - (uint64_t)low + 1; /* 0 if every integer is one */
    return (int64_t)((uint64_t)low +
                     (choices == 0 ? random_next(random) : random_below(random, choices)));
}

bool template_fill(Bytes template, int64_t count, Random *random, Buffer *line, Problem *problem) {
    line->length = 0;
    size_t copied = 0;
    for (size_t at = 0; at < template.length; at++) {
        const Bytes rest = bytes_slice(template, at, template.length);
        const bool is_count = rest.length >= 3 && bytes_is(bytes_slice(rest, 0, 3), "{i}");
        const bool is_rand = rest.length >= 6 && bytes_is(bytes_slice(rest, 0, 5), "{rand") &&
                             (is_blank(rest.data[5]) || rest.data[5] == '}');
        if (!is_count && !is_rand) {
            continue;
        }
        const char *const close = memchr(rest.data, '}', rest.length);
        const size_t length = close == NULL ? rest.length : (size_t)(close - rest.data) + 1;
        int64_t low = 0;
        int64_t high = 0;
        if (is_rand &&
            (close == NULL || !read_range(bytes_slice(rest, 5, length - 1), &low, &high))) {
            return problem_set(problem, PROBLEM_RAND, bytes_slice(rest, 0, length));
        }
        Digits digits;
        buffer_append(line, bytes_slice(template, copied, at));
        buffer_append(line, integer_text(is_rand ? draw(random, low, high) : count, &digits));
        copied = at + length;
    }
    buffer_append(line, bytes_slice(template, copied, template.length));
    return true;
}

static int64_t number_in(Bytes resp) {
    int64_t number = 0;
    if (resp.length > 0 && strchr(":$,", resp.data[0]) != NULL && !resp_is_nil(resp)) {
        integer_parse(resp_take_piece(&resp).text, &number);
    }
    return number;
}

void template_fill_reply(Buffer *line, Bytes resp) {
    for (size_t at = 0; at < line->length; at++) {
        const Bytes rest = bytes_slice(buffer_bytes(line), at, line->length);
        const char *const close =
            line_starts_with(rest, "{reply") ? memchr(rest.data, '}', rest.length) : NULL;
        const size_t length = close == NULL ? 0 : (size_t)(close - rest.data) + 1;
        const Bytes sum = bytes_slice(rest, line_starts_with(rest, "{reply+") ? 7 : 6,
                                      length == 0 ? 0 : length - 1);
        int64_t number = 0;
        if (close != NULL && (sum.length == 0 || integer_parse(sum, &number)) &&
            integer_add(number, number_in(resp), &number)) {
            Digits digits;
            memmove(line->data + at, line->data + at + length, rest.length - length);
            line->length -= length;
            buffer_insert(line, at, integer_text(number, &digits));
        }
    }
}
