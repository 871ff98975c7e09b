/* Anyone's bytes as JSON strings. What is not UTF-8 is written with \xNN escapes, as on the screen.
 */
#pragma once

#include "base/bytes.h"

#include <jansson.h>

json_t *json_of_bytes(Bytes bytes);
void json_set_text(json_t *object, const char *name, const char *text);

/* It ends in a NUL, and is "" if the object has no such string. */
Bytes json_text_of(const json_t *object, const char *name);
