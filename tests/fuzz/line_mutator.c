/* For the fuzzers whose input is text. Changing bytes would seldom spell a command that no seed
 * has, so some changes insert a whole line. */
#include "base/random.h"
#include "fuzz/choices.h"
#include "host/host_memory.h"

#include <stdint.h>
#include <stdlib.h>

/* libFuzzer has the first, and calls the second, by these names. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Random random = {seed};
    if (random_below(&random, 3) > 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    char choices[32];
    for (size_t i = 0; i < sizeof choices; i++) {
        choices[i] = (char)random_below(&random, 256);
    }
    char *line = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&line, &length));
    write_line(out, &(Bytes){choices, sizeof choices});
    (void)fputc('\n', out);
    (void)fclose(out);

    size_t at = (size_t)random_below(&random, size + 1);
    while (at > 0 && data[at - 1] != '\n') {
        at--;
    }
    const bool fits = size + length <= room;
    if (fits) {
        memmove(data + at + length, data + at, size - at);
        memcpy(data + at, line, length);
    }
    free(line);
    return fits ? size + length : LLVMFuzzerMutate(data, size, room);
}
