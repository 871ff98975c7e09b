/* The lines are in messages/commands/. */
#include "text/about.h"

Message command_about(const Command *command) {
    static const Message MESSAGES[] = {
#define COMMAND(handler, ...) MSG_ABOUT_##handler,
#include "commands/commands.def"
#undef COMMAND
    };
    return MESSAGES[command_index(command)];
}

const char *command_summary(const Command *command) {
    return message(ENGLISH, command_about(command));
}
