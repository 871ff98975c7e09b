/* Reading scripts in tests. */
#pragma once

#include "script/script.h"

/* Fails the test if the script has a problem. */
Script *read_valid(const char *source, ScriptFormat format);

/* `outline` has a line for each input: "3 command GET k", then " => " and any expected reply. */
void assert_outline(const char *source, ScriptFormat format, const char *outline);

void assert_problem(const char *source, ScriptFormat format, ProblemKind kind, size_t line,
                    const char *culprit);
