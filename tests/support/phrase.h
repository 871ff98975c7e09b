/* Turns a line of notation into a command's arguments. Words are separated by spaces.
 *
 *     $part        one of the alternatives of that rule in grammar.c, which " | " separates
 *     $part?       perhaps one;  $part* none to two;  $part+ one to three
 *     <times:N>    the rest of the alternative, N times; <i> in it counts from 1
 *
 * Inside a word:
 *
 *     <below:N>    a random integer       <fill:N>   N letters
 *     <double>     any finite double      <glob:N>   up to N bytes that mean something in a pattern
 *     <empty> <space> <nul> <high>        no byte, and the bytes 20, 00 and E9
 *     <clock>      no byte; marks a time that counts from now */
#pragma once

#include "base/bytes.h"
#include "base/random.h"

#include <stdio.h>

typedef struct {
    Random random;
    Bytes argv[4096];
    size_t argc;
    bool counts_from_now;
    size_t turn; /* what <i> stands for */
    size_t used;
    char storage[256 * 1024];
} Phrase;

/* Both replace the arguments that were there. */
void phrase_read(Phrase *phrase, const char *notation);

/* Any command of the command table. One in twenty is spoiled by a wrong or missing argument. */
void phrase_invent(Phrase *phrase);

/* Prints bytes for a failure report: escaped, and cut short if long. */
void print_escaped(FILE *out, Bytes bytes);
void phrase_print(FILE *out, const Phrase *phrase);
