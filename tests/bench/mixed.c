/* The same seed gives the same commands in either spelling. */
#include "mixed.h"

#include "base/random.h"
#include "host/host_memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KINDS = 7,
    PREFIXES = 5
};

static void write_resp(FILE *out, char *line) {
    size_t words = 1;
    for (const char *at = line; *at != '\0'; at++) {
        words += *at == ' ' ? 1 : 0;
    }
    (void)fprintf(out, "*%zu\r\n", words);
    for (const char *word = strtok(line, " "); word != NULL; word = strtok(NULL, " ")) {
        (void)fprintf(out, "$%zu\r\n%s\r\n", strlen(word), word);
    }
}

static void invent(char *line, size_t room, Random *random, size_t names) {
    const unsigned name = (unsigned)random_below(random, names / PREFIXES);
    const unsigned number = (unsigned)random_below(random, 1000000);
    switch (random_below(random, KINDS)) {
    case 0:
        (void)snprintf(line, room, "SET text:%u value-%u", name, number);
        break;
    case 1:
        (void)snprintf(line, room, "SET text:%u value-%u EX %u", name, number, 60 + number % 3600);
        break;
    case 2:
        (void)snprintf(line, room, "GET text:%u", name);
        break;
    case 3:
        (void)snprintf(line, room, "INCR count:%u", name);
        break;
    case 4:
        (void)snprintf(line, room, "HSET hash:%u field%u value-%u", name, number % 20, number);
        break;
    case 5:
        (void)snprintf(line, room, "ZADD board:%u %u member%u", name, number, number % 20);
        break;
    default:
        (void)snprintf(line, room, "LPUSH list:%u item-%u", name, number);
        break;
    }
}

MixedFile mixed_write(size_t commands, size_t names, Spelled spelled) {
    MixedFile file = {.path = "/tmp/keystep-bench-XXXXXX"};
    FILE *const out = must(fdopen(mkstemp(file.path), "w"));
    Random random = {1};
    for (size_t i = 0; i < commands; i++) {
        char line[80];
        invent(line, sizeof line, &random, names);
        if (spelled == AS_RESP) {
            write_resp(out, line);
        } else {
            (void)fprintf(out, "%s\n", line);
        }
    }
    file.bytes = (double)ftell(out);
    if (fclose(out) != 0) {
        abort();
    }
    return file;
}
