/* The command of a @repeat. {i} becomes the count so far, from 1, and {rand A B} a seeded integer
 * from A to B. Other braces, as in JSON, are left alone. */
#pragma once

#include "base/buffer.h"
#include "base/random.h"
#include "script/problem.h"

/* Replaces the contents of `line`. */
bool template_fill(Bytes template, int64_t count, Random *random, Buffer *line, Problem *problem);

/* In a command that a client sends over the network, {reply} is the whole number in the client's
 * latest reply, or 0 if it had none; {reply+1} and {reply-5} do a sum. This is how a script reads a
 * value and writes it back, as an application would. */
void template_fill_reply(Buffer *line, Bytes resp);
