/* What a change is called in a keyspace notification. */
#pragma once

#include "clients/notices.h"
#include "commands/table.h"

/* The usual one for this command. A command that can do several things names each itself. */
Notice notice_of_command(const Command *command);

#define NOTICE_DEL ((Notice){.kind = NOTICE_GENERIC, .name = "del"})
#define NOTICE_EXPIRE ((Notice){.kind = NOTICE_GENERIC, .name = "expire"})
#define NOTICE_PERSIST ((Notice){.kind = NOTICE_GENERIC, .name = "persist"})
