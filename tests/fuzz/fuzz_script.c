/* Any bytes as a script. */
#include "fuzz/exercise.h"
#include "script/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    exercise(script_read((Bytes){(const char *)data, size}, FORMAT_SCRIPT));
    return 0;
}
