/* Copying an input that has no script to live in. */
#include "script/input.h"

#include "host/host_memory.h"

#include <stdlib.h>
#include <string.h>

static Bytes copy_to(char *room, Bytes text) {
    return text.length == 0 ? bytes_of("")
                            : (Bytes){memcpy(room, text.data, text.length), text.length};
}

Input *input_copy(const Input *input) {
    Input *const copy = must(malloc(input_copy_size(input)));
    char *const room = (char *)(copy + 1);
    *copy = *input;
    copy->text = copy_to(room, input->text);
    copy->operand = copy_to(room + input->text.length, input->operand);
    copy->expected = bytes_of("");
    return copy;
}
