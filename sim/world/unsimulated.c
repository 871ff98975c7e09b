/* A module's commands count too: they are no typing mistake. */
#include "world/unsimulated.h"

#include "history/other_commands.h"

#include <ctype.h>
#include <stdio.h>

bool unsimulated_note(UnsimulatedList *list, const Moment *moment) {
    const Request *const request = &moment->world->request;
    if (moment->event->kind != EVENT_REPLY || request->command != NULL) {
        return false;
    }
    const Bytes *const argv = request->words.at;
    const size_t words = command_not_simulated(argv, request->words.count).words;
    const bool is_only_too_new = command_find(argv, request->words.count) != NULL;
    if (is_only_too_new || (words == 0 && !command_is_of_module(argv[0]))) {
        return false;
    }
    Unsimulated met = {.first_line = moment->input->line};
    const Bytes second = words == 2 ? argv[1] : bytes_of("");
    (void)snprintf(met.name, sizeof met.name, "%.*s%s%.*s", (int)argv[0].length, argv[0].data,
                   words == 2 ? " " : "", (int)second.length, second.data);
    for (char *letter = met.name; *letter != '\0'; letter++) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    size_t i = 0;
    while (i < list->count && strcmp(list->of[i].name, met.name) != 0) {
        i++;
    }
    if (i == list->count && i < COUNT_OF(list->of)) {
        list->of[list->count++] = met;
    }
    *(i < list->count ? &list->of[i].times : &list->others) += 1;
    return true;
}
