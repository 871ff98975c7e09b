/* An author writes a chapter's opening words first and its commands after them, but a reader should
 * see those words over the scene that they are about. */
#pragma once

#include "script/script.h"

/* Moves what silently sets a chapter's first scene ahead of the notes that open it, and spares each
 * fresh world a screen of its own. */
void script_set_scenes(Script *script);

/* Whether a lesson has no screen for it. */
bool input_is_silent(const Input *input);
