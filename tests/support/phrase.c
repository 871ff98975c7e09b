/* Expands the notation, depth first. */
#include "support/phrase.h"

#include "base/numbers.h"
#include "commands/table.h"
#include "support/grammar.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t below(Phrase *phrase, size_t limit) {
    return random_below(&phrase->random, limit);
}

/* Takes what comes before the first `mark` off the front of *rest, and the mark too. */
static Bytes take_until(Bytes *rest, char mark) {
    size_t length = 0;
    while (length < rest->length && rest->data[length] != mark) {
        length++;
    }
    const Bytes taken = bytes_slice(*rest, 0, length);
    *rest = bytes_slice(*rest, length + 1, rest->length);
    return taken;
}

static void put(Phrase *phrase, Bytes bytes) {
    assert_true(phrase->used + bytes.length <= sizeof phrase->storage);
    memcpy(phrase->storage + phrase->used, bytes.data, bytes.length);
    phrase->used += bytes.length;
}

static void put_double(Phrase *phrase) {
    const double fraction = 2 * random_fraction(&phrase->random) - 1;
    const int exponent =
        below(phrase, 2) == 0 ? (int)below(phrase, 2090) - 1066 : (int)below(phrase, 120) - 40;
    char text[40];
    (void)snprintf(text, sizeof text, "%.17g", ldexp(fraction, exponent));
    put(phrase, bytes_of(text));
}

/* `tag` is what stands between < and >. */
static void put_tag(Phrase *phrase, Bytes tag) {
    static const char GLOB_BYTES[] = "aabbc**?[[]]^-\\\xe9";
    const Bytes name = take_until(&tag, ':');
    int64_t number = 0;
    integer_parse(tag, &number);
    Digits digits;
    if (bytes_is(name, "below")) {
        put(phrase, integer_text((int64_t)below(phrase, (size_t)number), &digits));
    } else if (bytes_is(name, "i")) {
        put(phrase, integer_text((int64_t)phrase->turn, &digits));
    } else if (bytes_is(name, "fill")) {
        for (; number > 0; number--) {
            put(phrase, bytes_of("x"));
        }
    } else if (bytes_is(name, "glob")) {
        for (size_t left = below(phrase, (size_t)number + 1); left > 0; left--) {
            put(phrase, (Bytes){&GLOB_BYTES[below(phrase, sizeof GLOB_BYTES - 1)], 1});
        }
    } else if (bytes_is(name, "double")) {
        put_double(phrase);
    } else if (bytes_is(name, "space")) {
        put(phrase, bytes_of(" "));
    } else if (bytes_is(name, "nul")) {
        put(phrase, (Bytes){"", 1});
    } else if (bytes_is(name, "high")) {
        put(phrase, bytes_of("\xe9"));
    } else if (bytes_is(name, "clock")) {
        phrase->counts_from_now = true;
    } else {
        assert_bytes(name, "empty");
    }
}

static void add_word(Phrase *phrase, Bytes word) {
    const size_t start = phrase->used;
    while (word.length > 0) {
        put(phrase, take_until(&word, '<'));
        if (word.length > 0) {
            put_tag(phrase, take_until(&word, '>'));
        }
    }
    assert_true(phrase->argc < COUNT_OF(phrase->argv));
    phrase->argv[phrase->argc++] = (Bytes){phrase->storage + start, phrase->used - start};
}

static void add_words(Phrase *phrase, Bytes notation);

static void add_rule(Phrase *phrase, Bytes name) {
    const char *const rule = grammar_rule(name);
    if (rule == NULL) {
        fail_msg("grammar.c has no rule for %.*s", (int)name.length, name.data);
        return;
    }
    Bytes rest = bytes_of(rule);
    size_t count = 1;
    for (size_t i = 0; i < rest.length; i++) {
        count += rule[i] == '|' ? 1 : 0;
    }
    for (size_t skipped = below(phrase, count); skipped > 0; skipped--) {
        take_until(&rest, '|');
    }
    add_words(phrase, take_until(&rest, '|'));
}

static void add_part(Phrase *phrase, Bytes word) {
    const char mark = word.data[word.length - 1];
    size_t times = 1;
    if (mark == '?' || mark == '*' || mark == '+') {
        times = below(phrase, mark == '?' ? 2 : 3) + (mark == '+' ? 1 : 0);
        word.length--;
    }
    for (; times > 0; times--) {
        add_rule(phrase, word);
    }
}

static void add_words(Phrase *phrase, Bytes notation) {
    const Bytes repeat = bytes_of("<times:");
    while (notation.length > 0) {
        const Bytes word = take_until(&notation, ' ');
        if (word.length > repeat.length && memcmp(word.data, repeat.data, repeat.length) == 0) {
            const size_t times = strtoul(word.data + repeat.length, NULL, 10);
            for (phrase->turn = 1; phrase->turn <= times; phrase->turn++) {
                add_words(phrase, notation);
            }
            return;
        }
        if (word.length > 0) {
            (word.data[0] == '$' ? add_part : add_word)(phrase, word);
        }
    }
}

void phrase_read(Phrase *phrase, const char *notation) {
    phrase->argc = 0;
    phrase->used = 0;
    phrase->counts_from_now = false;
    add_words(phrase, bytes_of(notation));
}

/* Leaves the name and the key alone, so that it is still the same command on the same value. */
static void spoil(Phrase *phrase, size_t name_words) {
    const size_t how = below(phrase, 3);
    if (how == 0 && phrase->argc > name_words) {
        phrase->argc--;
        return;
    }
    const size_t first = name_words + 1;
    const size_t count = phrase->argc;
    add_rule(phrase, bytes_of("$junk"));
    if (how == 1 && count > first) {
        phrase->argv[first + below(phrase, count - first)] = phrase->argv[--phrase->argc];
    }
}

void phrase_invent(Phrase *phrase) {
    /* Values need time to grow: adding is favoured, and flushing is rare. */
    static const char *const FAVOURED[] = {"SET", "HSET", "SADD", "ZADD", "RPUSH"};
    const char *name = NULL;
    do {
        name = below(phrase, 4) == 0 ? FAVOURED[below(phrase, COUNT_OF(FAVOURED))]
                                     : command_at(below(phrase, command_count()))->name;
    } while (strcmp(grammar_rule(bytes_of(name)), GRAMMAR_APART) == 0 ||
             (strncmp(name, "FLUSH", 5) == 0 && below(phrase, 8) > 0));
    phrase_read(phrase, name);
    const size_t name_words = phrase->argc;
    add_rule(phrase, bytes_of(name));
    if (below(phrase, 20) == 0) {
        spoil(phrase, name_words);
    }
}

void print_escaped(FILE *out, Bytes bytes) {
    const size_t shown = bytes.length < 300 ? bytes.length : 300;
    for (size_t i = 0; i < shown; i++) {
        const unsigned char c = (unsigned char)bytes.data[i];
        (void)fprintf(out, c >= ' ' && c <= '~' ? "%c" : "\\x%02x", c);
    }
    if (shown < bytes.length) {
        (void)fprintf(out, "... (%zu bytes)", bytes.length);
    }
}

void phrase_print(FILE *out, const Phrase *phrase) {
    for (size_t i = 0; i < phrase->argc && i < 24; i++) {
        (void)fputs(" \"", out);
        print_escaped(out, phrase->argv[i]);
        (void)fputc('"', out);
    }
    (void)fprintf(out, " (%zu words)\n", phrase->argc);
}
