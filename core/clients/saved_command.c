/* The words' bytes follow the array that points at them. */
#include "clients/saved_command.h"

#include <string.h>

SavedCommand *saved_command_new(Pool *pool, const Bytes *argv, size_t argc) {
    size_t size = sizeof(SavedCommand) + argc * sizeof(Bytes);
    for (size_t i = 0; i < argc; i++) {
        size += argv[i].length;
    }
    SavedCommand *const saved = pool_alloc(pool, size);
    *saved = (SavedCommand){NULL, size, argc};
    char *text = (char *)(saved->argv + argc);
    for (size_t i = 0; i < argc; text += argv[i++].length) {
        saved->argv[i] = (Bytes){memcpy(text, argv[i].data, argv[i].length), argv[i].length};
    }
    return saved;
}

void saved_command_free(Pool *pool, SavedCommand *first) {
    while (first != NULL) {
        SavedCommand *const next = first->next;
        pool_free(pool, first, first->size);
        first = next;
    }
}
