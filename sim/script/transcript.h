/* A pasted session, or notes with commands among them. Each line is a command, part of the reply
 * that the command above should get, or prose, which becomes narration. */
#pragma once

#include "script/prompts.h"
#include "script/script.h"

/* `text` must last as long as the script. */
bool transcript_add_to(Script *script, Bytes text, size_t first_line, const Prompts *prompts,
                       Surroundings around);

/* Remarks on each of a shell's lines that gives redis-cli a command. */
void transcript_remark_on_shell(Script *script, Bytes text, size_t number);
