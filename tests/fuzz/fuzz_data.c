/* Any bytes as a snapshot or an AOF. What loads must be sound, and must be drawn. */
#include "fuzz/exercise.h"

#include "persistence/rdb_read.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static char name[] = "fuzz";
    DataFile file = {name, malloc(size + 1), size};
    if (file.bytes == NULL) {
        return 0;
    }
    const Bytes bytes = {memcpy(file.bytes, data, size), size};
    const Origin origin = {.data_name = name,
                           .files = &file,
                           .file_count = 1,
                           .bytes = size,
                           .is_aof = !rdb_has_signature(bytes) || size % 8 == 0,
                           .written_ms = CLOCK_START_UNIX_MS};
    exercise_data(&origin, profile_at(size % profile_count()));
    free(file.bytes);
    return 0;
}
