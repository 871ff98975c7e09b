/* Turning what happens on the sockets into inputs, for both worlds. */
#include "serve/present.h"

#include "script/read.h"
#include "script/writing.h"

#include <stdlib.h>
#include <string.h>

void present_open(Present *present, const Preferences *preferences, Playback *playback,
                  ReplyHandler *on_reply, void *user) {
    *present = (Present){.playback = playback,
                         .history_bytes = (size_t)HISTORY_MIB << 20,
                         .on_reply = on_reply,
                         .user = user};
    Script *const empty = script_read(bytes_of(""), FORMAT_TYPED);
    RunOptions options = options_for(empty, preferences);
    script_free(empty);
    options.world.detail = EVENTS_OF_INPUTS;
    options.report = playback == NULL ? options.report : NULL; /* the screen is not this thread's */
    backlog_open(&present->unseen, present->history_bytes);
    live_open(&present->live, options);
    /* Any data is loaded now, rather than while the first client waits. */
    live_play(&present->live, &(const Input){.kind = INPUT_START}, (Listener){0});
}

void present_close(Present *present) {
    backlog_close(&present->unseen);
    live_close(&present->live);
}

const World *present_world(const Present *present) {
    return present->live.runner.world;
}

static bool pass_reply_on(void *user, const Moment *moment) {
    const Present *const present = user;
    if (moment_prints_reply(moment)) {
        present->on_reply(present->user, moment->event->reply.client, moment->event->reply.resp,
                          SENT_AS_REPLY);
    } else if (moment->event->kind == EVENT_RECEIVE) {
        present->on_reply(present->user, moment->event->receive.client, moment->event->receive.resp,
                          SENT_UNASKED);
    }
    return true;
}

static bool give(Present *present, Input input) {
    input.is_served = true;
    if (!live_play(&present->live, &input, (Listener){.hear = pass_reply_on, .user = present})) {
        return false;
    }
    if (present->log != NULL) {
        script_write_input(present->log, &input);
    }
    if (present->playback != NULL) {
        backlog_add(&present->unseen, input_copy(&input));
    }
    return true;
}

void present_wait_until(Present *present, int64_t ms) {
    const int64_t behind_ms = ms - world_ms(present_world(present));
    if (behind_ms > 0) {
        give(present, (Input){.kind = INPUT_WAIT, .text = bytes_of("@wait"), .wait_ms = behind_ms});
    }
}

void present_switch_to(Present *present, Bytes client) {
    const Clients *const clients = &present_world(present)->clients;
    if (clients->current == NULL || !bytes_equal(buffer_bytes(&clients->name), client)) {
        give(present, (Input){.kind = INPUT_CLIENT, .operand = client});
    }
}

void present_disconnect(Present *present, Bytes client) {
    if (!bytes_equal(buffer_bytes(&present_world(present)->clients.name), client)) {
        present_switch_to(present, client);
    }
    give(present, (Input){.kind = INPUT_DISCONNECT});
}

bool present_run(Present *present, Bytes request) {
    return give(present, (Input){.kind = INPUT_COMMAND, .operand = request});
}
