/* The command of a @repeat. {i} becomes the count so far, from 1, and {rand A B} a seeded integer
 * from A to B. Other braces, as in JSON, are left alone. */
#pragma once

#include "base/buffer.h"
#include "base/random.h"
#include "script/problem.h"

/* Replaces the contents of `line`. */
bool template_fill(Bytes template, int64_t count, Random *random, Buffer *line, Problem *problem);
