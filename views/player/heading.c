/* The header bar, the command, and its reply. */
#include "player/heading.h"

#include "canvas/caption.h"
#include "player/stops.h"
#include "strings/cli_reply.h"
#include "strings/lines.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CAPTION_TITLE_WIDTH = 160
};

static Text title_of(const Scene *scene, const Playback *playback, int room) {
    const Stage *const stage = &scene->world->stage;
    if (playback->is_sandbox || stage->chapter_number == 0) {
        return playback->is_sandbox && playback->title.s[0] == '\0'
                   ? text_of_string(scene_words(scene, MSG_SANDBOX))
                   : playback->title;
    }
    const Text chapter =
        text_format("%zu/%zu %s", stage->chapter_number, playback->scripts[0]->chapter_count,
                    text_cut(stage->chapter, room).s);
    const Text both = text_format("%s › %s", playback->title.s, chapter.s);
    return text_width(both.s) <= room ? both : chapter; /* half a name would tell nothing */
}

/* A step's own number is of use only to somebody who has left the screens to step finely. */
static Text counter_of(const Scene *scene, const Playback *playback) {
    const Text step = text_format("%" PRId64, scene->moment->step);
    if (!playback_counts_screens(playback)) {
        return playback->is_drill ? (Text){""}
                                  : SAY(scene->language, MSG_STEP_OF, step,
                                        text_format("%" PRId64, timeline_steps(scene->timeline)));
    }
    const Text screen =
        text_format("%zu/%zu", playback_screen_number(playback), playback->screens.count);
    return playback_screen(playback) != NULL || is_stop(scene->moment, playback->wanted)
               ? screen
               : SAY(scene->language, MSG_SCREEN_AND_STEP, screen, step);
}

void draw_header(const Scene *scene, const Playback *playback, const char *playing, Area row) {
    const int64_t ms = world_ms(scene->world);
    Text status = counter_of(scene, playback);
    if (row.width >= 60) {
        status = text_format("%s  %" PRId64 ".%03d s  %s", scene->ctx->profile->title, ms / 1000,
                             (int)(ms % 1000), status.s);
    }
    Caption *const caption = row.canvas->caption;
    if (caption != NULL) {
        caption->badge = text_of_string(playing == NULL ? "" : playing);
        text_append(&caption->badge,
                    scene->timeline->branch == NULL ? "" : scene_words(scene, MSG_WHAT_IF));
        caption->title = title_of(scene, playback, CAPTION_TITLE_WIDTH);
        caption->status = status;
        return;
    }
    put_run(row, 0, 0, row.width, ROLE_BAR, " ");
    put_right(row, row.width - 1, 0, ROLE_BAR, status.s);
    const Area left = area_part(row, 0, 0, row.width - text_width(status.s) - 3, 1);
    int x = 1;
    if (scene->timeline->branch != NULL) {
        x = put(left, 0, 0, ROLE_CHANGED, scene_words(scene, MSG_WHAT_IF)) + 1;
    } else if (playback->is_served) {
        const bool is_live = playback_is_at_end(playback);
        x = put(left, 0, 0, is_live ? ROLE_ALIVE : ROLE_CHANGED,
                scene_words(scene, is_live ? MSG_LIVE : MSG_PAST)) +
            1;
    }
    if (playing != NULL) {
        x = put(left, x, 0, ROLE_BAR, playing) + 2;
    }
    put(left, x, 0, ROLE_BAR, title_of(scene, playback, left.width - x).s);
}

/* The entry in progress; or, under a note, the one that the note is about. */
static const Entry *latest_action(const Scene *scene) {
    return timeline_latest_action(scene->timeline, timeline_index(scene->timeline, scene->moment));
}

Text on_one_line(Bytes reply) {
    Text joined = {""};
    for (Bytes line; lines_next(&reply, &line);) {
        text_append(&joined, joined.s[0] == '\0' ? "" : "  ");
        text_append(&joined, text_cut(line_trim(line), (int)sizeof joined.s / 3).s);
    }
    return joined;
}

/* While clients run together, or when one is woken, the command in play is not the input's own. */
static bool is_another_clients(const Scene *scene, const Entry *entry) {
    const Request *const request = &scene->world->request;
    const EventKind kind = scene->event->kind;
    const bool in_request = kind == EVENT_REPLY || kind == EVENT_BLOCKED || kind == EVENT_RESUME ||
                            kind == EVENT_COMMAND || moment_is_inside(scene->moment, EVENT_COMMAND);
    return in_request && (request->input != NULL ? request->input != entry->input
                                                 : world_seen(scene->world, EVENT_RESUME) > 0);
}

static void draw_latest_request(const Scene *scene, Area area) {
    const Request *const request = &scene->world->request;
    int x = put(area, 1, 0, ROLE_MUTED, client_prompt(buffer_bytes(&request->client)).s);
    x = put(area, x, 0, ROLE_STRONG, text_cut(buffer_bytes(&request->line), area.width / 2).s);
    if (scene->event->kind == EVENT_REPLY) {
        char *const reply =
            cli_reply_text(moment_printed(scene->moment), CLI_READABLE, sizeof(Text));
        put(area, put(area, x + 2, 0, ROLE_MUTED, "→") + 1, 0, ROLE_VISITED,
            on_one_line(bytes_of(reply)).s);
        free(reply);
    }
}

static void draw_received(const Scene *scene, Area area) {
    char *const text = cli_reply_text(moment_printed(scene->moment), CLI_READABLE, sizeof(Text));
    const int x = put(area, 1, 0, ROLE_MUTED, client_prompt(moment_addressee(scene->moment)).s);
    put(area, put(area, x, 0, ROLE_MUTED, "←") + 1, 0, ROLE_ALIVE, on_one_line(bytes_of(text)).s);
    free(text);
}

static void draw_company(const Scene *scene, Area area) {
    const ClientLanes *const lanes = &scene->world->network.lanes;
    int x = put(area, 1, 0, ROLE_MUTED, text_format("%s:", scene_words(scene, MSG_RUN_TOGETHER)).s);
    for (size_t i = 0; i < lanes->count; i++) {
        x = put_bytes(area, x + 2, 0, ROLE_STRONG, bytes_of(lanes->of[i].name));
    }
}

static Bytes client_of(const Scene *scene, const Entry *entry) {
    const World *const world = scene->world;
    if (entry->input->kind != INPUT_COMMAND && entry->input->kind != INPUT_REPEAT) {
        return bytes_of("main");
    }
    return buffer_bytes(world->request.input == entry->input ? &world->request.client
                                                             : &world->clients.name);
}

static Text held_picture(const Scene *scene, const Playback *playback) {
    return playback->wanted == PICTURE_AUTO
               ? (Text){""}
               : SAY(scene->language, MSG_PICTURE_HELD, PICTURE_NAMES[playback->wanted]);
}

static bool is_answered_now(const Scene *scene, const Entry *entry) {
    return moment_prints_reply(scene->moment) || entry->last_step == scene->moment->step;
}

Text reply_beyond_row(const Scene *scene, const Playback *playback, int width) {
    const Entry *const entry = latest_action(scene);
    if (entry == NULL || entry->reply == NULL || !is_answered_now(scene, entry) ||
        scene->event->kind == EVENT_RECEIVE || is_another_clients(scene, entry) ||
        entry->input->kind == INPUT_END || line_starts_with(bytes_of(entry->reply), "(error)")) {
        return (Text){""};
    }
    const Text reply = on_one_line(bytes_of(entry->reply));
    const int taken = text_width(client_prompt(client_of(scene, entry)).s) +
                      min_int(bytes_width(entry->input->text, width), 2 * width / 3) +
                      text_width(held_picture(scene, playback).s) + text_width("   →  ");
    return taken + text_width(reply.s) > width ? reply : (Text){""};
}

void draw_request(const Scene *scene, const Playback *playback, bool is_reply_below, Area area) {
    if (playback->wanted != PICTURE_AUTO) {
        const Text held = held_picture(scene, playback);
        put_right(area, area.width - 1, 0, ROLE_ACCENT, held.s);
        area.width -= text_width(held.s) + 2;
    }
    const Entry *const entry = latest_action(scene);
    if (entry == NULL) {
        return;
    }
    if (scene->event->kind == EVENT_RECEIVE) {
        draw_received(scene, area);
        return;
    }
    if (is_another_clients(scene, entry)) {
        draw_latest_request(scene, area);
        return;
    }
    if (entry->input->kind == INPUT_END) {
        draw_company(scene, area);
        return;
    }
    const bool answered = is_answered_now(scene, entry) || entry->last_step < scene->moment->step;
    /* Whoever typed a command wants its answer at once, even while stepping through it. */
    const bool typed = playback->is_sandbox || scene->timeline->branch != NULL;
    const Bytes whole = bytes_of(entry->reply == NULL || is_reply_below ? "" : entry->reply);
    const Bytes reply = answered || typed ? whole : bytes_of("");
    const Text joined = on_one_line(reply);
    const int reply_width = text_width(on_one_line(whole).s);

    int x = put(area, 1, 0, ROLE_MUTED, client_prompt(client_of(scene, entry)).s);
    x = put(area, x, 0, ROLE_STRONG,
            text_cut(entry->input->text,
                     area.width - x - 1 -
                         (reply_width == 0 ? 0 : min_int(reply_width + 4, area.width / 3)))
                .s);
    if (reply.length == 0) {
        return;
    }
    const Role role = line_starts_with(reply, "(error)") ? ROLE_DEAD : ROLE_VISITED;
    x = put(area, x + 2, 0, ROLE_MUTED, "→") + 1;
    put(area, x, 0, answered ? role : ROLE_MUTED, joined.s);
}
