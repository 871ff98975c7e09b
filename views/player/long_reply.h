/* A reply that is too long for the screen, shown whole in a pane that scrolls. */
#pragma once

#include "player/keys.h"
#include "player/playback.h"

/* Start as zero. */
typedef struct {
    char *text;
    Text command;
    Bytes *rows; /* as last wrapped */
    size_t count, capacity, top;
    int width, height;
} LongReply;

/* Takes the reply to the latest command. Returns whether there is one. */
bool long_reply_open(LongReply *reply, Playback *playback);
void long_reply_close(LongReply *reply);

/* Returns whether the key scrolled it, or would have but for its top. */
bool long_reply_press(LongReply *reply, Key key);
void long_reply_draw(LongReply *reply, Language language, Area area);
