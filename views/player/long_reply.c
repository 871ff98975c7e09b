/* The timeline keeps only the start of each reply, so the command is run again for the rest. */
#include "player/long_reply.h"

#include "host/host_memory.h"
#include "strings/cli_reply.h"
#include "strings/wrap.h"

#include <stdlib.h>

enum {
    SHOWN_BYTES_MAX = 64 << 20
};

static bool take_reply(void *user, const Moment *moment) {
    LongReply *const reply = user;
    if (moment_prints_reply(moment)) {
        free(reply->text);
        reply->text = cli_reply_text(moment_printed(moment), CLI_READABLE, SHOWN_BYTES_MAX);
        reply->command = text_cut(buffer_bytes(&moment->world->request.line), 50);
    }
    return true;
}

bool long_reply_open(LongReply *reply, Playback *playback) {
    Timeline *const timeline = &playback->timeline;
    const Entry *const entry = timeline_latest_action(timeline, playback_entry(playback));
    /* In a lesson, a reply that has not come yet may be the answer to a question. */
    const bool is_typed = playback->is_sandbox || timeline->branch != NULL;
    long_reply_close(reply);
    if (entry != NULL && entry->reply != NULL) {
        timeline_scan(
            timeline,
            entry == timeline->entries ? timeline_first_step(timeline) : entry[-1].last_step + 1,
            is_typed || entry->last_step < playback->step ? entry->last_step : playback->step,
            take_reply, reply);
    }
    return reply->text != NULL;
}

void long_reply_close(LongReply *reply) {
    free(reply->text);
    free(reply->rows);
    *reply = (LongReply){.text = NULL};
}

static size_t last_top(const LongReply *reply) {
    return reply->count - min_size(reply->count, (size_t)reply->height);
}

bool long_reply_press(LongReply *reply, Key key) {
    const size_t page = (size_t)max_int(reply->height - 1, 1);
    if (key == PRESS_UP || key == PRESS_PAGE_UP) {
        reply->top -= min_size(reply->top, key == PRESS_UP ? 1 : page);
    } else if (key == PRESS_HOME || key == PRESS_END) {
        reply->top = key == PRESS_HOME ? 0 : last_top(reply);
    } else if (key == PRESS_DOWN) {
        reply->top = min_size(reply->top + 1, last_top(reply));
    } else if ((key == PRESS_PAGE_DOWN || key == ' ') && reply->top < last_top(reply)) {
        reply->top = min_size(reply->top + page, last_top(reply));
    } else {
        return false;
    }
    return true;
}

static void wrap(LongReply *reply, int width) {
    Bytes rest = bytes_of(reply->text);
    reply->width = width;
    reply->count = 0;
    for (Bytes row; text_wrap_next(&rest, width, &row);) {
        reply->rows = array_with_room(reply->rows, reply->count, &reply->capacity, sizeof row);
        reply->rows[reply->count++] = row;
    }
}

void long_reply_draw(LongReply *reply, Language language, Area area) {
    if (reply->width != area.width - 4) {
        wrap(reply, area.width - 4);
    }
    reply->height = area.height - 2;
    reply->top = min_size(reply->top, last_top(reply));
    const size_t end = min_size(reply->top + (size_t)reply->height, reply->count);
    area = draw_frame(
        area, SAY(language, MSG_REPLY_ROWS, reply->command, reply->top + 1, end, reply->count).s);
    for (size_t row = reply->top; row < end; row++) {
        put_bytes(area, 1, (int)(row - reply->top), ROLE_PLAIN, reply->rows[row]);
    }
}
