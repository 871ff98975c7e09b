/* MONITOR: a client that is sent a line for every command that the server runs. */
#pragma once

#include "commands/call.h"

/* Call it once the command has run. Redis: replicationFeedMonitors. */
void monitor_feed(const Call *call);
