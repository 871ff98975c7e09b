/* The header bar, the command, and its reply on the row or in a box. */
#include "player/heading.h"

#include "strings/cli_reply.h"
#include "strings/lines.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    ENTRIES_SEARCHED_MAX = 64,
    REPLY_BOX_WIDTH = 44
};

static Text title_of(const Scene *scene, const Playback *playback, int room) {
    const Stage *const stage = &scene->world->stage;
    if (playback->is_sandbox || stage->chapter_number == 0) {
        return playback->is_sandbox && playback->title.s[0] == '\0'
                   ? text_of_string(scene_words(scene, MSG_SANDBOX))
                   : playback->title;
    }
    const size_t count = playback->scripts[0]->chapter_count;
    const Text chapter =
        text_format("%zu/%zu %s", stage->chapter_number, count, text_cut(stage->chapter, room).s);
    const Text whole = text_format("%s › %s", playback->title.s, chapter.s);
    return text_width(whole.s) <= room ? whole : chapter;
}

void draw_header(const Scene *scene, const Playback *playback, const char *playing, Area row) {
    const int64_t ms = world_ms(scene->world);
    Text status = SAY(scene->language, MSG_STEP_OF, text_format("%" PRId64, scene->moment->step),
                      text_format("%" PRId64, timeline_steps(scene->timeline)));
    if (row.width >= 60) {
        status = text_format("%s  %" PRId64 ".%03d s  %s", scene->ctx->profile->title, ms / 1000,
                             (int)(ms % 1000), status.s);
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
    const size_t current = timeline_index(scene->timeline, scene->moment);
    for (size_t back = 0; back <= current && back < ENTRIES_SEARCHED_MAX; back++) {
        const Entry *const entry = &scene->timeline->entries[current - back];
        if (input_starts_afresh(entry->input) || entry->input->kind == INPUT_CHAPTER) {
            break;
        }
        if (entry_acts(entry)) {
            return entry;
        }
    }
    return NULL;
}

Text on_one_line(Bytes reply) {
    Text joined = {""};
    for (Bytes line; lines_next(&reply, &line);) {
        text_append(&joined, joined.s[0] == '\0' ? "" : "  ");
        text_append(&joined, text_cut(line_trim(line), (int)sizeof joined.s / 3).s);
    }
    return joined;
}

static void draw_reply_box(const Scene *scene, Area area, Bytes reply, Role role) {
    int width = 10;
    Bytes rest = reply;
    for (Bytes line; lines_next(&rest, &line);) {
        width = max_int(width, bytes_width(line, area.width));
    }
    width = min_int(width, min_int(REPLY_BOX_WIDTH, area.width - 6));
    const int height = min_int(text_wrapped_height(reply, width) + 2, area.height - 1);
    const Area inside = draw_box(area_part(area, area.width - width - 5, 0, width + 4, height),
                                 BORDER_DOUBLE, role, scene_words(scene, MSG_REPLY_TITLE));
    draw_paragraph(area_part(inside, 1, 0, width, inside.height), role, reply);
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

void draw_request(const Scene *scene, const Playback *playback, Area area) {
    if (playback->wanted != PICTURE_AUTO) {
        const Text held = SAY(scene->language, MSG_PICTURE_HELD, PICTURE_NAMES[playback->wanted]);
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
    const bool is_now =
        moment_prints_reply(scene->moment) || (entry->last_step == scene->moment->step);
    const bool answered = is_now || entry->last_step < scene->moment->step;
    /* Whoever typed a command wants its answer at once, even while stepping through it. */
    const bool typed = playback->is_sandbox || scene->timeline->branch != NULL;
    const Bytes whole = bytes_of(entry->reply == NULL ? "" : entry->reply);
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
    if (x + reply_width > area.width && is_now && area.height > 3 && role != ROLE_DEAD) {
        draw_reply_box(scene, area, reply, role);
    } else {
        put(area, x, 0, answered ? role : ROLE_MUTED, joined.s);
    }
}
