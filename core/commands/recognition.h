/* The first two checks of a command, each as the profile's own server makes it. Both reply with the
 * error if they return false. */
#pragma once

#include "commands/call.h"

/* A command from a later version is unknown, and call->command is then NULL. */
bool command_is_known(Call *call);
bool command_has_its_arguments(Call *call);
