/* Each text counts its holders, of which its slot is one. */
#include "timeline/printed.h"

#include "host/host_memory.h"

#include <stdlib.h>
#include <xxhash.h>

typedef struct Shared {
    size_t holders;
    char text[];
} Shared;

static void let_go(Shared *shared) {
    if (shared != NULL && --shared->holders == 0) {
        free(shared);
    }
}

char *printed_keep(Printed *printed, Bytes text) {
    Shared **const slot = &printed->recent[XXH3_64bits(text.data, text.length) % PRINTED_SLOTS];
    if (*slot == NULL || !bytes_equal(bytes_of((*slot)->text), text)) {
        let_go(*slot);
        *slot = must(malloc(sizeof(Shared) + text.length + 1));
        (*slot)->holders = 1;
        memcpy((*slot)->text, text.data, text.length);
        (*slot)->text[text.length] = '\0';
    }
    (*slot)->holders++;
    return (*slot)->text;
}

void printed_drop(char *text) {
    let_go(text == NULL ? NULL : (Shared *)(void *)(text - offsetof(Shared, text)));
}

void printed_release(Printed *printed) {
    for (size_t i = 0; i < PRINTED_SLOTS; i++) {
        let_go(printed->recent[i]);
    }
}
