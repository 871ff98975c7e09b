/* A command is either well formed, by the tests' grammar, or has arguments that are picked one by
 * one, mostly from among the words in its own syntax and values that lie on some edge. */
#include "fuzz/choices.h"

#include "base/quote.h"
#include "commands/table.h"
#include "profile.h"
#include "support/phrase.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    PHRASE_BYTES_MAX = 600 /* each longer one would take the time of many */
};

static const char *const VALUES[] = {
    "a",
    "b",
    "c",
    "0",
    "1",
    "2",
    "-1",
    "-2",
    "3",
    "7",
    "100",
    "1.5",
    "inf",
    "-inf",
    "(1",
    "[a",
    "-",
    "+",
    "*",
    "\"\"",
    "40000",
    "4294967295",
    "9223372036854775807",
    "-9223372036854775808",
    "u8",
    "i64",
    "#1",
    "km",
    "yes",
    "allkeys-lfu",
    "1000400",
    "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"};
static const char *const ASIDES[] = {"@wait 150ms",
                                     "@client a",
                                     "@client b 1ms",
                                     "@client main",
                                     "@disconnect",
                                     "@crash",
                                     "CONFIG SET list-max-ziplist-size 2",
                                     "CONFIG SET zset-max-ziplist-entries 1",
                                     "CONFIG SET hash-max-ziplist-entries 1",
                                     "CONFIG SET appendonly yes",
                                     "CONFIG SET maxmemory 1000900",
                                     "CONFIG SET maxmemory-policy allkeys-lru",
                                     "@repeat 9 RPUSH a {i}",
                                     "@repeat 9 ZADD b {i} m{i}",
                                     "@repeat 9 SADD c {i}",
                                     "CONFIG SET notify-keyspace-events KEA",
                                     "HELLO 3",
                                     "PSUBSCRIBE *",
                                     "HSET c a 1 b 2",
                                     "SET a 1 PX 90",
                                     "HPEXPIRE c 90 FIELDS 1 a"};

size_t take_byte(Bytes *rest) {
    const size_t byte = rest->length == 0 ? 0 : (uint8_t)rest->data[0];
    *rest = bytes_slice(*rest, 1, rest->length);
    return byte;
}

static void write_option(FILE *out, const char *syntax, size_t nth) {
    for (const char *at = syntax; *at != '\0'; at++) {
        if (isupper((unsigned char)*at) && (at == syntax || !isupper((unsigned char)at[-1])) &&
            nth-- == 0) {
            (void)fprintf(out, " %.*s", (int)strcspn(at, " |]>"), at);
        }
    }
}

static void write_argument(FILE *out, const Command *command, Bytes *rest) {
    const size_t choice = take_byte(rest);
    if (choice < 192) {
        (void)fprintf(out, " %s", VALUES[choice < 64 ? choice % 5 : choice % COUNT_OF(VALUES)]);
    } else if (choice < 240) {
        write_option(out, command->syntax, choice % 16);
    } else {
        (void)fputs(" \"", out);
        for (size_t left = choice % 16; left > 0; left--) {
            (void)fprintf(out, "\\x%02zx", take_byte(rest));
        }
        (void)fputc('"', out);
    }
}

static void write_picked(FILE *out, Bytes *rest) {
    const size_t high = take_byte(rest);
    const Command *const command = command_at((high * 256 + take_byte(rest)) % COMMAND_COUNT);
    if (command->handler == command_debug_sleep || command->handler == command_debug_populate) {
        return; /* slow by design */
    }
    const size_t needed =
        (size_t)abs(command->arity) - (strchr(command->name, ' ') != NULL ? 2 : 1);
    (void)fputs(command->name, out);
    for (size_t left = needed + (command->arity < 0 ? take_byte(rest) % 7 : 0); left > 0; left--) {
        write_argument(out, command, rest);
    }
}

static void write_word(FILE *out, Bytes word) {
    bool is_bare = word.length > 0;
    for (size_t i = 0; i < word.length; i++) {
        is_bare = is_bare && isalnum((unsigned char)word.data[i]);
    }
    (void)fputs(is_bare ? "" : "\"", out);
    for (size_t i = 0; i < word.length; i++) {
        (void)fputs(quote_byte(word.data[i]).text, out);
    }
    (void)fputs(is_bare ? " " : "\" ", out);
}

static void write_well_formed(FILE *out, Bytes *rest) {
    static Phrase phrase;
    const size_t high = take_byte(rest);
    phrase.random = (Random){high * 256 + take_byte(rest)};
    phrase_invent(&phrase);
    for (size_t i = 0; i < phrase.argc && phrase.used <= PHRASE_BYTES_MAX; i++) {
        write_word(out, phrase.argv[i]);
    }
}

void write_line(FILE *out, Bytes *rest) {
    const size_t choice = take_byte(rest);
    if (choice < 112) {
        write_picked(out, rest);
    } else if (choice < 208) {
        write_well_formed(out, rest);
    } else if (choice < 252) {
        (void)fputs(TAKE_ONE_OF(ASIDES, rest), out);
    } else {
        (void)fprintf(out, "@profile %s", profile_at(take_byte(rest) % profile_count())->name);
    }
}
