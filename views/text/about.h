/* How each command works, in a line. */
#pragma once

#include "commands/table.h"
#include "text/catalogue.h"

Message command_about(const Command *command);

/* In English, for COMMAND DOCS: no reply depends on the viewer's language. */
const char *command_summary(const Command *command);
