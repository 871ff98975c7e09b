/* What a line of somebody's notes is, judged by its look alone. Notes have no grammar, so these are
 * rules of thumb, and they say when they are in doubt. */
#pragma once

#include "script/words.h"

typedef enum {
    GUESS_PROSE,
    GUESS_LIKELY_PROSE,   /* "Get started" */
    GUESS_LIKELY_COMMAND, /* "SET name ann" */
    GUESS_COMMAND
} Guess;

/* `line` is trimmed, and has no comment. `words` is working space. */
Guess guess_command(Bytes line, Words *words);

bool looks_like_sentence(Bytes line);

/* Three words or more, all of letters, and only the first with a capital: "Save your work". */
bool looks_like_title(Bytes line);

/* Whether what follows a prompt only shows a command's form: "SET KEY_NAME VALUE". */
bool looks_like_synopsis(Bytes line);

/* A line of DEBUG HTSTATS or HTSTATS-KEY, whose reply reads like sentences. `so_far` is the reply
 * above it. */
bool looks_like_table_stats(Bytes line, Bytes so_far);

typedef enum {
    SHAPE_NONE,
    SHAPE_WHOLE, /* OK, (integer) 1, "text" */
    SHAPE_ITEM,  /* 2) "text" */
    SHAPE_NUMBER,
    SHAPE_ASIDE /* a wait's (1.02s), or the dots that stand for the rest */
} ReplyShape;

/* How redis-cli would have come to print this line, if at all. */
ReplyShape reply_shape(Bytes line);

/* Dots, where the author left lines out. */
bool looks_like_ellipsis(Bytes line);

/* A row of = or - or the like, which makes a heading of the line above it. */
bool looks_like_underline(Bytes line);

/* Whether a text with no prompt is notes with commands among them, rather than a script. Replies
 * always count towards that, and sentences if `prose_counts`. */
bool looks_like_notes(Bytes text, bool prose_counts, Words *words);
