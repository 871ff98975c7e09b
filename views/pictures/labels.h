/* Short texts that several pictures and sentences share. */
#pragma once

#include "canvas/canvas.h"
#include "history/version.h"
#include "pictures/trace.h"
#include "text/catalogue.h"

Role mark_role(Mark mark, Role unmarked);

/* The name inside its brackets, `width` columns at most. */
Text marked_name(Mark mark, Bytes name, int width);

/* How a client's command reads, from its words. */
Text words_text(const Bytes *words, size_t count, int width);

/* "40 µs", "2.5 ms" */
Text fine_span(int64_t ns);

/* "the key dict", "the dict of user:1" */
Text table_title(Language language, DictRole role, Bytes key);

/* "4 fields": a count of what this type, or this table, holds. */
Text so_many(Language language, ValueType type, size_t count);
Text so_many_in(Language language, DictRole role, size_t count);

/* A roll of the dice, rounded down, so that one just under 0.25 does not read as 0.25. */
Text roll_text(double roll);

/* "513 entries, over the limit of 512"; or, where the type is known, "513 members, ..." */
Text reason_text(Language language, EncodingReason reason, uint64_t amount, uint64_t limit);
Text reason_for_type(Language language, ValueType type, EncodingReason reason, uint64_t amount,
                     uint64_t limit);

/* "ann> "; for a client on a socket, its port; and for the only client of most scripts, "> ". */
Text client_prompt(Bytes client);

/* The last bits of a number: as many as number the buckets of a table this size. */
Text bits_text(uint64_t number, size_t size);

/* "4.0" */
Text version_text(Version version);
