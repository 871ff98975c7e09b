/* Bytes as a sequence of commands: one byte picks a command or a directive, and the next ones its
 * arguments, mostly from among the words in its own syntax and values that lie on some edge. */
#include "commands/table.h"
#include "fuzz/exercise.h"
#include "host/host_memory.h"
#include "script/read.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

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
                                     "@profile 3.0",
                                     "@profile 6.2",
                                     "@profile 7.0",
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
                                     "SET a 1 PX 90"};

static size_t take(Bytes *rest) {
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
    const size_t choice = take(rest);
    if (choice < 192) {
        (void)fprintf(out, " %s", VALUES[choice < 64 ? choice % 5 : choice % COUNT_OF(VALUES)]);
    } else if (choice < 240) {
        write_option(out, command->syntax, choice % 16);
    } else {
        (void)fputs(" \"", out);
        for (size_t left = choice % 16; left > 0; left--) {
            (void)fprintf(out, "\\x%02zx", take(rest));
        }
        (void)fputc('"', out);
    }
}

static void write_line(FILE *out, Bytes *rest) {
    const size_t choice = take(rest) % (COMMAND_COUNT + COUNT_OF(ASIDES));
    const Command *const command = choice < COMMAND_COUNT ? command_at(choice) : NULL;
    if (command == NULL) {
        (void)fputs(ASIDES[choice - COMMAND_COUNT], out);
    } else if (command->handler != command_debug_sleep &&
               command->handler != command_debug_populate) { /* slow by design */
        const size_t needed =
            (size_t)abs(command->arity) - (strchr(command->name, ' ') != NULL ? 2 : 1);
        (void)fputs(command->name, out);
        for (size_t left = needed + (command->arity < 0 ? take(rest) % 7 : 0); left > 0; left--) {
            write_argument(out, command, rest);
        }
    }
    (void)fputc('\n', out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    for (Bytes rest = {(const char *)data, size}; rest.length > 0;) {
        write_line(out, &rest);
    }
    (void)fclose(out);
    if (getenv("KEYSTEP_FUZZ_PRINT") != NULL) { /* to read a finding as a script */
        (void)fputs(text, stderr);
    }
    exercise(script_read((Bytes){text, length}, FORMAT_SCRIPT));
    free(text);
    return 0;
}
