/* What each word after `keystep` does. */
#pragma once

#include "cli/arguments.h"
#include "cli/source.h"

/* With no file, the menu. */
Status play_action(const Arguments *arguments);
Status frame_action(const Arguments *arguments);
Status run_action(const Arguments *arguments);
Status check_action(const Arguments *arguments);
Status lessons_action(const Arguments *arguments);
Status serve_action(const Arguments *arguments);
Status diff_action(const Arguments *arguments);
