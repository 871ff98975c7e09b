/* Comments at the end of a line. redis-cli has none, but people who paste a session add them. */
#pragma once

#include "script/words.h"

/* Up to a #, // or -- that stands alone before more text, or Chinese after a gap; outside quotes.
 */
Bytes without_comment(Bytes line);

/* The same for a command, where SORT's `GET #` is data. A mark that touches its text, as in "#fff",
 * a -- and a gap start a comment only if the command has no room for another argument. *is_doubtful
 * says whether something that reads like a comment was left in. `words` is working space. */
Bytes command_without_comment(Bytes line, Words *words, bool *is_doubtful);
