/* Redis has two protocols, and a command writes its reply once, as a draft from which either is
 * made. A draft is RESP2, but that a few type bytes say more than RESP2 can:
 *
 *     draft                          RESP2            RESP3
 *     %4  a map of two pairs         *4               %2
 *     ~3  a set;  >3  a push         *3               ~3  and  >3
 *     &4  two pairs of strings       *4               *2, each a *2
 *     ,3  a double, as a string      $3  1.5          ,1.5
 *     =7  "txt:" and text to read    $3, without it   as it is
 *     $-1 and *-1                    as they are      _ */
#pragma once

#include "base/buffer.h"

typedef enum {
    RESP2 = 2,
    RESP3 = 3
} Protocol;

/* Turns the drafts from `start` on into what goes down the socket. */
void protocol_render(Protocol protocol, Buffer *replies, size_t start);
