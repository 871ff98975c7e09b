/* Only the start of what is printed is kept. */
#include "timeline/entry.h"

#include "host/host_memory.h"
#include "strings/cli_reply.h"

#include <stdlib.h>

enum {
    REPLY_KEPT_BYTES = 1024
};

static size_t length_of(const char *text) {
    return text == NULL ? 0 : strlen(text);
}

size_t entry_size(const Entry *entry) {
    const size_t input = entry->is_adopted ? input_copy_size(entry->input) : 0;
    return sizeof *entry + input + length_of(entry->reply) + length_of(entry->mail);
}

void entry_release(const Entry *entry) {
    printed_drop(entry->reply);
    printed_drop(entry->mail);
    free(entry->is_adopted ? entry->adopted : NULL);
}

/* A reply to some other input's command goes under this one, with its client's name. */
static void add_printed(Printed *printed, char **kept, Bytes client, const Moment *moment) {
    const size_t used = length_of(*kept);
    if (used >= REPLY_KEPT_BYTES) {
        return;
    }
    char *text = cli_reply_text(moment_printed(moment), CLI_READABLE, REPLY_KEPT_BYTES);
    if (used > 0 || client.length > 0) {
        const size_t room = used + client.length + strlen(text) + sizeof ": ";
        char *const joined = must(malloc(room));
        (void)snprintf(joined, room, "%s%.*s%s%s", used > 0 ? *kept : "", (int)client.length,
                       client.data, client.length > 0 ? ": " : "", text);
        free(text);
        text = joined;
    }
    printed_drop(*kept);
    *kept = printed_keep(printed, bytes_of(text));
    free(text);
}

void entry_hear(Entry *entry, Printed *printed, const Moment *moment) {
    if (!entry->input->is_folded && moment_prints(moment)) {
        const bool is_reply = moment_prints_reply(moment);
        const bool is_own = is_reply && moment->world->request.input ==
                                            (moment->input->is_served ? NULL : moment->input);
        add_printed(printed, is_reply ? &entry->reply : &entry->mail,
                    is_own ? bytes_of("") : moment_addressee(moment), moment);
    }
}
