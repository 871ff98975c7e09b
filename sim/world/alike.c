/* Each line is split into its numbering, which gives the reply's shape and must match line for
 * line, and its value, which may move. */
#include "world/alike.h"

#include "support/host_memory.h"
#include "support/lines.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    Bytes *values, *numberings;
    bool *opens_item; /* of the outermost array */
    size_t count;
} Lines;

Leeway leeway_of(const Command *command, size_t argc) {
    if (command == NULL) {
        return (Leeway){0, 0};
    }
    if (command->family == FAMILY_SCAN) { /* the cursor comes first */
        return (Leeway){
            1, command->handler == command_hscan || command->handler == command_zscan ? 2 : 1};
    }
    if (command->handler == command_hrandfield || command->handler == command_zrandmember) {
        return (Leeway){0, argc == 4 ? 2 : 1};
    }
    if (command->effect == EFFECT_READS_ANY_ORDER || command->handler == command_spop ||
        command->handler == command_srandmember) {
        return (Leeway){0, 1};
    }
    return (Leeway){0, command->effect == EFFECT_READS_PAIRS ? 2 : 0};
}

/* The length of a leading "2) " or "2)  1) ". */
static size_t numbering_length(Bytes line) {
    size_t length = 0;
    for (size_t at = 0; at < line.length; at++) {
        if (line.data[at] == ')' && at > 0 && isdigit((unsigned char)line.data[at - 1])) {
            length = at + 1;
        } else if (!isdigit((unsigned char)line.data[at]) && !is_blank(line.data[at])) {
            break;
        }
    }
    return length;
}

static Lines lines_of(Bytes text) {
    size_t most = 1;
    Bytes rest = text;
    for (Bytes line; lines_next(&rest, &line);) {
        most++;
    }
    Lines lines = {must(calloc(most, sizeof(Bytes))), must(calloc(most, sizeof(Bytes))),
                   must(calloc(most, sizeof(bool))), 0};
    const char *const bracket = text.length == 0 ? NULL : memchr(text.data, ')', text.length);
    const size_t column = bracket == NULL ? 0 : (size_t)(bracket - text.data);
    for (Bytes line; lines_next(&text, &line);) {
        lines.opens_item[lines.count] = column < line.length && line.data[column] == ')';
        line = line_trim(line);
        if (line.length > 0 && line.data[0] != '#') {
            const size_t length = numbering_length(line);
            const Bytes value = line_trim(bytes_slice(line, length, line.length));
            lines.numberings[lines.count] = bytes_slice(line, 0, length);
            /* What redis-cli printed before version 6. */
            lines.values[lines.count++] =
                bytes_is(value, "(empty list or set)") ? bytes_of("(empty array)") : value;
        }
    }
    return lines;
}

static void lines_free(Lines lines) {
    free(lines.values);
    free(lines.numberings);
    free(lines.opens_item);
}

static bool number_alike(Bytes a, Bytes b) {
    while (a.length > 0 && b.length > 0 && a.data[0] == b.data[0]) {
        a = line_trim(bytes_slice(a, 1, a.length));
        b = line_trim(bytes_slice(b, 1, b.length));
    }
    return a.length == 0 && b.length == 0;
}

static int by_value(const void *a, const void *b) {
    return bytes_compare(*(const Bytes *)a, *(const Bytes *)b);
}

static void sort_part(const Lines *lines, size_t start, size_t end, Leeway leeway) {
    if (leeway.run > 0 && start + leeway.fixed < end) {
        qsort(lines->values + start + leeway.fixed, (end - start - leeway.fixed) / leeway.run,
              leeway.run * sizeof(Bytes), by_value);
    }
}

static bool read_alike(Bytes expected, Bytes actual, const Leeway *leeways, size_t count,
                       bool by_item) {
    const Lines a = lines_of(expected);
    const Lines b = lines_of(actual);
    bool agree = a.count == b.count;
    for (size_t part = 0, start = 0; part < count && start < b.count && agree; part++) {
        size_t end = start + 1;
        while (end < b.count && !(by_item && b.opens_item[end])) {
            end++;
        }
        sort_part(&a, start, end, leeways[part]);
        sort_part(&b, start, end, leeways[part]);
        start = end;
    }
    for (size_t i = 0; i < a.count && agree; i++) {
        agree =
            bytes_equal(a.values[i], b.values[i]) && number_alike(a.numberings[i], b.numberings[i]);
    }
    lines_free(a);
    lines_free(b);
    return agree;
}

bool replies_read_alike(Bytes expected, Bytes actual, Leeway leeway) {
    return read_alike(expected, actual, &leeway, 1, false);
}

bool transactions_read_alike(Bytes expected, Bytes actual, const Leeway *leeways, size_t count) {
    return read_alike(expected, actual, leeways, count, true);
}
