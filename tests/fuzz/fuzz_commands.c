/* Bytes as a profile, and then a sequence of commands and directives. */
#include "fuzz/choices.h"
#include "fuzz/exercise.h"
#include "host/host_memory.h"
#include "script/read.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes rest = {(const char *)data, size};
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    (void)fprintf(out, "@profile %s\n", profile_at(take_byte(&rest) % profile_count())->name);
    while (rest.length > 0) {
        write_line(out, &rest);
        (void)fputc('\n', out);
    }
    (void)fclose(out);
    show_if_asked(text);
    exercise(script_read((Bytes){text, length}, FORMAT_SCRIPT));
    free(text);
    return 0;
}
