/* The splitter also catches what web pages and Chinese keyboards put in place of spaces and
 * quotes. redis-cli would take those as part of a word and silently store the wrong thing. */
#include "script/words.h"

#include "base/endian.h"
#include "strings/lines.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

enum {
    FIRST_SIMPLE = '\'' + 1 /* ASCII from here up needs no thought */
};

typedef struct {
    Bytes line;
    size_t at;
    char *out;
    Problem *problem;
    bool is_literal;
} Splitter;

static char peek(const Splitter *s, size_t ahead) {
    if (s->at + ahead < s->line.length) {
        return s->line.data[s->at + ahead];
    }
    return '\0';
}

static bool at_word_end(const Splitter *s) {
    return s->at == s->line.length || is_blank(peek(s, 0));
}

/* Reads the escape that starts at a backslash inside double quotes. */
static char read_escape(Splitter *s) {
    static const char LETTERS[] = "nrtba";
    static const char MEANINGS[] = "\n\r\t\b\a";
    const char letter = peek(s, 1);
    const char hex[] = {peek(s, 2), peek(s, 3), '\0'};
    if (letter == 'x' && isxdigit((unsigned char)hex[0]) && isxdigit((unsigned char)hex[1])) {
        s->at += 4;
        return (char)strtol(hex, NULL, 16);
    }
    s->at += 2;
    const char *const known = strchr(LETTERS, letter);
    if (known != NULL) {
        return MEANINGS[known - LETTERS];
    }
    return letter;
}

static bool read_quoted(Splitter *s) {
    const size_t start = s->at;
    const char quote = s->line.data[s->at++];
    while (peek(s, 0) != quote) {
        if (s->at == s->line.length) {
            return problem_set(s->problem, PROBLEM_OPEN_QUOTE, bytes_slice(s->line, start, s->at));
        }
        if (peek(s, 0) == '\\' && (quote == '"' ? peek(s, 1) != '\0' : peek(s, 1) == '\'')) {
            *s->out++ = read_escape(s);
        } else {
            *s->out++ = s->line.data[s->at++];
        }
    }
    s->at++;
    return at_word_end(s) ||
           problem_set(s->problem, PROBLEM_AFTER_QUOTE, bytes_slice(s->line, start, s->at));
}

static bool read_plain_character(Splitter *s, bool starts_word) {
    if (s->is_literal) {
        *s->out++ = s->line.data[s->at++];
        return true;
    }
    ucs4_t c = 0;
    const size_t length =
        (size_t)u8_mbtouc(&c, (const uint8_t *)s->line.data + s->at, s->line.length - s->at);
    const Bytes character = bytes_slice(s->line, s->at, s->at + length);
    if (c > 127 && (uc_is_general_category(c, UC_SEPARATOR) || c == 0x200b || c == 0xfeff)) {
        return problem_set(s->problem, PROBLEM_ODD_SPACE, character);
    }
    if (starts_word && ((c >= 0x2018 && c <= 0x201f) || c == 0xff02 || c == 0xff07)) {
        return problem_set(s->problem, PROBLEM_CURLY_QUOTE, character);
    }
    memcpy(s->out, character.data, length);
    s->out += length;
    s->at += length;
    return true;
}

/* That is usually the whole word. */
static void read_simple_run(Splitter *s) {
    const char *at = s->line.data + s->at;
    char *out = s->out;
    for (const char *const end = s->line.data + s->line.length;
         at < end && (signed char)*at >= FIRST_SIMPLE; at++) {
        *out++ = *at;
    }
    s->at = (size_t)(at - s->line.data);
    s->out = out;
}

static bool read_word(Splitter *s) {
    const size_t start = s->at;
    read_simple_run(s);
    while (!at_word_end(s)) {
        const bool quoted = peek(s, 0) == '"' || peek(s, 0) == '\'';
        if (!(quoted ? read_quoted(s) : read_plain_character(s, s->at == start))) {
            return false;
        }
    }
    return true;
}

static void add_word(Words *words, Bytes word) {
    if (words->count == words->capacity) {
        const size_t capacity = 2 * words->capacity + 8;
        words->at = pool_resize(words->pool, words->at, words->capacity * sizeof(Bytes),
                                capacity * sizeof(Bytes));
        words->capacity = capacity;
    }
    words->at[words->count++] = word;
}

static void make_room(Words *words, size_t size) {
    if (size > words->storage_size) {
        words->storage = pool_resize(words->pool, words->storage, words->storage_size, size);
        words->storage_size = size;
    }
}

/* A bit for each of eight bytes that is not simple, found for all at once. */
static uint64_t marks_of_eight(const char *at) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    const uint64_t bytes = read_le((const uint8_t *)at, 8);
    const uint64_t high_if_simple = ((bytes & ones * 127) + ones * (128 - FIRST_SIMPLE)) & ~bytes;
    return (~high_if_simple & ones * 128) * UINT64_C(0x0002040810204081) >> 56;
}

static bool can_be_marked(Bytes line) {
    return line.length >= 8 && line.length < 64;
}

/* The same for a whole line, with one more for its end. */
static inline uint64_t marks_of(Bytes line) {
    const size_t last = line.length - 8;
    uint64_t marks = (marks_of_eight(line.data + last) | 1U << 8) << last;
    for (size_t at = 0; at < last; at += 8) {
        marks |= marks_of_eight(line.data + at) << at;
    }
    return marks;
}

/* Most lines are short, and only simple words and spaces, which need no more than finding. */
static bool split_if_simple(Words *words, Bytes line) {
    if (!can_be_marked(line)) {
        return false;
    }
    size_t start = 0;
    for (uint64_t marks = marks_of(line); marks != 0; marks &= marks - 1) {
        const size_t end = (size_t)__builtin_ctzll(marks);
        if (end < line.length && line.data[end] != ' ') {
            return false;
        }
        if (end > start) {
            add_word(words, (Bytes){words->storage + start, end - start});
        }
        start = end + 1;
    }
    memmove(words->storage, line.data, line.length);
    return true;
}

Bytes words_guess_second(Bytes line) {
    line.length = line.length < 64 ? line.length : 63;
    const uint64_t marks = can_be_marked(line) ? marks_of(line) : 0;
    const uint64_t later = marks & (marks - 1);
    return later == 0 ? bytes_of("")
                      : bytes_slice(line, (size_t)__builtin_ctzll(marks) + 1,
                                    (size_t)__builtin_ctzll(later));
}

bool words_split(Words *words, Bytes line, Problem *problem) {
    make_room(words, line.length); /* undoing quotes never makes a line longer */
    words->count = 0;
    if (split_if_simple(words, line)) {
        return true;
    }
    words->count = 0;
    Splitter s = {line, 0, words->storage, problem, words->is_literal};
    while (s.at < line.length) {
        if (is_blank(peek(&s, 0))) {
            s.at++;
            continue;
        }
        const char *const start = s.out;
        if (!read_word(&s)) {
            return false;
        }
        add_word(words, (Bytes){start, (size_t)(s.out - start)});
    }
    return true;
}

/* Reads the number in a header, and passes its line. */
static size_t take_header(const char **at) {
    size_t number = 0;
    for (++*at; **at != '\r'; ++*at) {
        number = 10 * number + (size_t)(**at - '0');
    }
    *at += strlen("\r\n");
    return number;
}

void words_peek_resp(Words *words, Bytes request) {
    const char *at = request.data;
    words->count = 0;
    for (size_t left = take_header(&at); left > 0; left--) {
        const size_t length = take_header(&at);
        add_word(words, (Bytes){at, length});
        at += length + strlen("\r\n");
    }
}

void words_from_resp(Words *words, Bytes request) {
    make_room(words, request.length);
    words_peek_resp(words,
                    (Bytes){memcpy(words->storage, request.data, request.length), request.length});
}

void words_release(Words *words) {
    pool_free(words->pool, words->at, words->capacity * sizeof(Bytes));
    pool_free(words->pool, words->storage, words->storage_size);
    *words = (Words){.pool = words->pool, .is_literal = words->is_literal};
}
