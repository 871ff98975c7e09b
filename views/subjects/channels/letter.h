/* A published message, as the picture and the sentences speak of it. */
#pragma once

#include "base/bytes.h"

typedef struct {
    bool exists;
    bool is_command; /* it is a line for MONITOR */
    Bytes channel, text;
    Bytes pattern; /* by which one subscriber got it; empty if that was by the channel's name */
} Letter;

/* The one in these bytes, which a client was sent unasked. */
Letter letter_in(Bytes resp);
