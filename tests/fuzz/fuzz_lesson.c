/* Any bytes as a lesson. */
#include "fuzz/exercise.h"
#include "script/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    exercise(script_read((Bytes){(const char *)data, size}, FORMAT_LESSON));
    return 0;
}
