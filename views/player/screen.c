/* Lays out the header, the picture, the panes that a larger window has room for, and the words. */
#include "player/screen.h"

#include "canvas/caption.h"
#include "narration/sentence.h"
#include "narration/trail.h"
#include "pictures/pictures.h"
#include "player/contents.h"
#include "player/deeper.h"
#include "player/heading.h"
#include "player/pseudocode.h"
#include "player/reading.h"
#include "player/real_code.h"
#include "player/stops.h"
#include "strings/cli_reply.h"
#include "subjects/keyspace/keyspace.h"
#include "subjects/timers/race.h"
#include "text/problem_text.h"
#include "world/check.h"

#include <string.h>

enum {
    SIDE_FROM_WIDTH = 120,
    SIDE_WIDTH = 40,
    LOG_FROM_HEIGHT = 34,
    LOG_ROWS = 5,
    REPLY_ROWS = 2,
    PROGRESS_WIDTH = 24
};

typedef struct {
    int64_t step;
    EventKind kind;
    bool is_stop;
    Text sentence;
} Logged;

typedef struct {
    Playback *playback;
    Language language;
    const Overlay *overlay;
    Area area;
    Trace trace;
    Text headline;        /* of the current command, or "" */
    Logged log[LOG_ROWS]; /* oldest first; step 0 where there was none */
} Painter;

static void draw_log(const Painter *painter, Area area) {
    area = draw_frame(area, message(painter->language, MSG_LOG_TITLE));
    const int x = text_width(text_number(painter->playback->step).s) + 1;
    for (int y = 0; y < LOG_ROWS; y++) {
        const Logged *const logged = &painter->log[y];
        if (logged->step > 0) {
            Bytes rest = bytes_of(logged->sentence.s);
            rest.length = strcspn(rest.data, "\n");
            put_right(area, x, y, ROLE_MUTED, text_number(logged->step).s);
            put(area, x + 2, y, logged->is_stop ? ROLE_ACCENT : ROLE_MUTED,
                event_label(logged->kind, painter->language));
            put_bytes(area, x + 22, y, logged->is_stop ? ROLE_PLAIN : ROLE_MUTED, rest);
        }
    }
}

static bool wants_panes(const Scene *scene) {
    return scene->picture != PICTURE_CLIENT && scene->picture != PICTURE_RACE &&
           scene->picture != PICTURE_OVERVIEW;
}

static bool has_side_panes(const Scene *scene, Area area) {
    return area.width >= SIDE_FROM_WIDTH && wants_panes(scene);
}

static void draw_panes(const Painter *painter, const Scene *scene, Area area) {
    const Playback *const playback = painter->playback;
    if (painter->overlay->code_view == CODE_REAL && scene->event->kind != EVENT_NOTE &&
        playback->answer_step == 0) {
        draw_real_code(scene, area);
        return;
    }
    if (contents_are_due(playback) && painter->overlay->explained == NULL) {
        draw_contents(playback, painter->language, scene->world->stage.chapter_number, false,
                      area_in_sight(area));
        return;
    }
    if (playback->answer_step == 0 &&
        draw_reading(scene, playback->scripts[0], area_in_sight(area))) {
        return;
    }
    if (wants_panes(scene) && painter->area.height >= LOG_FROM_HEIGHT &&
        area.height > 2 * (LOG_ROWS + 2)) {
        draw_log(painter, area_part(area, 0, area.height - LOG_ROWS - 2, area.width, LOG_ROWS + 2));
        area.height -= LOG_ROWS + 2;
    }
    const Area whole = area;
    const bool has_side = has_side_panes(scene, area);
    if (has_side) {
        const int width = max_int(SIDE_WIDTH, area.width / 4);
        const Area side = area_part(area, area.width - width, 0, width, area.height);
        const int list_rows =
            scene->picture == PICTURE_KEYSPACE || pseudocode_height(scene) > 0
                ? 0
                : min_int(side.height / 2, (int)min_size(table_count(&scene->db->keys), 99) + 3);
        draw_client(scene, area_part(side, 0, 0, width,
                                     side.height - list_rows - pseudocode_height(scene)));
        if (list_rows > 0) {
            draw_key_list(scene, area_part(side, 0, side.height - list_rows, width, list_rows));
        }
        area.width -= width;
    }
    if (scene->picture == PICTURE_RACE) {
        draw_race_among(scene, painter->playback->rivals, area);
    } else if (scene->picture == PICTURE_CLIENT && area.canvas->caption != NULL) {
        draw_picture(scene, area_in_sight(area));
    } else if (playback->answer_step > 0) { /* a deeper look could give the answer away */
        draw_picture(scene, area);
    } else {
        draw_picture_and_deeper(scene, area);
    }
    const int code_rows = pseudocode_height(scene);
    if (code_rows > 0 && (has_side || painter->overlay->code_view == CODE_PSEUDO)) {
        draw_pseudocode(scene, area_part(whole, area.width - (has_side ? 0 : CODE_WIDTH),
                                         area.height - code_rows, whole.width, code_rows));
    }
}

static bool lands_on_replies(const Playback *playback) {
    return playback->is_sandbox || playback->is_served;
}

/* Of an error too long for its room, the first sentence. */
static Text error_within(const char *reply, int room) {
    const char *const stop = text_width(reply) > room ? strstr(reply, ". ") : NULL;
    const size_t length = stop != NULL ? (size_t)(stop - reply) + 1 : strlen(reply) - 1;
    return text_cut(bytes_slice(bytes_of(reply), 0, length), room);
}

static Text sentence_of(const Painter *painter, const Moment *moment) {
    const Text sentence = narrate(moment, painter->language);
    if (moment->event->kind != EVENT_REPLY) {
        return sentence;
    }
    const char *const reply =
        painter->playback->timeline.entries[timeline_index(&painter->playback->timeline, moment)]
            .reply;
    if (reply != NULL && moment_prints_reply(moment) && picture_staged(moment) != PICTURE_CLIENT &&
        resp_is_error(moment->event->reply.resp)) { /* too long for the row above */
        return text_format("%s\n%s", error_within(reply, 2 * painter->area.width - 20).s,
                           sentence.s);
    }
    /* Whoever is brought straight to a reply would otherwise miss the main thing that happened. */
    return lands_on_replies(painter->playback) && painter->headline.s[0] != '\0' ? painter->headline
                                                                                 : sentence;
}

/* What takes the trail's place: the reader's remark on this line, or what to do with loaded data.
 */
static Text footnote_of(const Painter *painter, const Moment *moment) {
    const Remark *const remark = playback_remark(painter->playback, moment->input);
    if (step_of(moment->event->kind)->picture == PICTURE_OVERVIEW && painter->overlay->has_prompt) {
        return text_of_string(message(painter->language, MSG_LOAD_WELCOME));
    }
    if (remark == NULL && painter->playback->scripts[0]->is_article && reply_differs(moment)) {
        return SAY(painter->language, MSG_REMARK_OTHER_REPLY,
                   text_cut(bytes_of(on_one_line(moment->world->request.input->expected).s), 45));
    }
    return remark == NULL ? (Text){""} : remark_text(painter->language, remark);
}

/* What stands under the sentence. */
typedef struct {
    Text text;
    Role role;
    bool is_reply;
} Footer;

typedef struct {
    Bytes sentence;
    Role role;
    bool is_question;
    Footer footer;
} Saying;

/* A row breaks between two choices, never inside one. */
static Text choices_text(const Asked *asked, int width) {
    Text text = {""};
    int used = 0;
    for (size_t i = 0; i < asked->choice_count; i++) {
        const Text choice = text_format("    %c  %s", (int)('A' + i), asked->choices[i].s);
        const bool breaks = used > 0 && used + text_width(choice.s) > width;
        text_append(&text, breaks ? "\n" : "");
        text_append(&text, choice.s);
        used = (breaks ? 0 : used) + text_width(choice.s);
    }
    return text;
}

/* As much of it as two rows hold. */
static Text reply_footer(const Painter *painter, Text reply) {
    const int width = painter->area.width - 2;
    const Text whole = text_format("→ %s", reply.s);
    if (text_wrapped_height(bytes_of(whole.s), width) <= REPLY_ROWS) {
        return whole;
    }
    const char *const more =
        painter->overlay->has_keys ? message(painter->language, MSG_READ_WHOLE) : "";
    Bytes rest = bytes_of(whole.s);
    Bytes first;
    text_wrap_next(&rest, width, &first);
    const Text second = text_cut(rest, width - text_width(more) - 1);
    return text_format("%.*s\n%s %s", (int)first.length, first.data, second.s, more);
}

static Footer footer_of(const Painter *painter, const Scene *scene) {
    const Overlay *const overlay = painter->overlay;
    const Moment *const moment = scene->moment;
    if (overlay->verdict != NULL) {
        return (Footer){text_of_string(overlay->verdict), overlay->verdict_role, false};
    }
    if (overlay->notice != NULL || overlay->asked != NULL) {
        return (Footer){overlay->notice == NULL
                            ? choices_text(overlay->asked, painter->area.width - 2)
                            : (Text){""},
                        ROLE_ACCENT, false};
    }
    if (moment->prediction != NULL) {
        const Asked asked = asked_at(moment, painter->language);
        return (Footer){verdict_on(&asked, "", painter->language), ROLE_CHANGED, false};
    }
    const Text footnote = footnote_of(painter, moment);
    const bool is_told =
        has_side_panes(scene, painter->area) || picture_tells_reply(scene->picture);
    const Text reply = footnote.s[0] != '\0' || is_told
                           ? (Text){""}
                           : reply_beyond_row(scene, painter->playback, painter->area.width);
    return reply.s[0] == '\0' ? (Footer){footnote, ROLE_ACCENT, false}
                              : (Footer){reply_footer(painter, reply), ROLE_VISITED, true};
}

/* How the step was reached, and how far the lesson has come. */
static void draw_trail(const Painter *painter, const Moment *moment, Area row) {
    const Playback *const playback = painter->playback;
    if (playback_has_chapters(playback) && playback->screens.count > 1 &&
        row.width > 2 * PROGRESS_WIDTH) {
        draw_progress(playback,
                      area_part(row, row.width - PROGRESS_WIDTH - 1, 0, PROGRESS_WIDTH, 1));
        row.width -= PROGRESS_WIDTH + 3;
    }
    if (painter->overlay->asked == NULL) {
        put(row, 1, 0, ROLE_MUTED,
            trail_to(moment, painter->language, lands_on_replies(playback), row.width - 1).s);
    }
}

/* Words that need more rows take them from the picture, so that none are lost. */
static void lay_out_grid(const Painter *painter, const Scene *scene, const Saying *saying) {
    const Overlay *const overlay = painter->overlay;
    const Area area = painter->area;
    const Footer *const footer = &saying->footer;
    const char *const badge = saying->is_question ? scene_words(scene, MSG_QUESTION) : "";
    const int left = 1 + (saying->is_question ? text_width(badge) + 1 : 0);
    const int bottom = area.height - (overlay->has_prompt ? 2 : 1);
    const int rows = text_wrapped_height(saying->sentence, area.width - left - 1);
    const int under = text_wrapped_height(bytes_of(footer->text.s), area.width - 2);
    const int top = max_int(min_int(area.height - 1 - SCREEN_WORDS_ROWS, bottom - rows - under), 2);
    if (top - 2 >= 3) {
        draw_panes(painter, scene, area_part(area, 0, 2, area.width, top - 2));
    }
    draw_request(scene, painter->playback, footer->is_reply, area_part(area, 0, 1, area.width, 1));
    put(area, 1, top, ROLE_CHANGED, badge);
    draw_words(area_part(area, left, top, area.width - left - 1, bottom - top), saying->role,
               saying->sentence);
    if (under > 0) {
        draw_paragraph(area_part(area, 1, bottom - under, area.width - 2, under), footer->role,
                       bytes_of(footer->text.s));
    } else if (top + rows < bottom && overlay->notice == NULL) {
        draw_trail(painter, scene->moment, area_part(area, 0, bottom - 1, area.width, 1));
    }
}

/* The picture has the grid to itself. A page that takes keys has buttons for a question's choices.
 */
static void fill_caption(const Painter *painter, const Scene *scene, const Saying *saying) {
    const Overlay *const overlay = painter->overlay;
    const Area area = painter->area;
    Caption *const caption = area.canvas->caption;
    const Footer *const footer = &saying->footer;
    draw_panes(painter, scene, area_part(area, 0, 1, area.width, area.height - 2));
    draw_request(scene, painter->playback, footer->is_reply, canvas_area(&caption->request));
    draw_words(area, saying->role, saying->sentence);
    caption->is_question = saying->is_question;
    caption->has_long_reply = footer->is_reply;
    if (overlay->verdict != NULL || !overlay->has_keys ||
        (overlay->asked == NULL && overlay->notice == NULL)) {
        const bool is_trail = footer->text.s[0] == '\0' && overlay->asked == NULL;
        caption->footer = is_trail ? trail_to(scene->moment, painter->language,
                                              lands_on_replies(painter->playback), area.width)
                                   : footer->text;
        caption->footer_role = is_trail ? ROLE_MUTED : footer->role;
    }
}

static void draw_moment(const Painter *painter, const Moment *moment) {
    const Playback *const playback = painter->playback;
    const Overlay *const overlay = painter->overlay;
    const Area area = painter->area;
    Scene scene =
        scene_at(moment, &painter->trace, &playback->timeline, painter->language, playback->wanted);
    if (overlay->explained != NULL) {
        scene_turn_to_key(&scene, *overlay->explained);
    }
    const char *const said = overlay->notice == NULL && overlay->asked != NULL
                                 ? overlay->asked->question.s
                                 : overlay->notice;
    const bool is_note = moment->event->kind == EVENT_NOTE && said == NULL;
    const bool is_question =
        overlay->notice == NULL && (said != NULL || input_is_question(moment->input));
    const Text sentence = said != NULL ? text_of_string(said) : sentence_of(painter, moment);
    const Role usual = is_note || is_question ? ROLE_STRONG : ROLE_PLAIN;
    const Saying saying = {is_note ? note_words(&scene) : bytes_of(sentence.s),
                           overlay->notice != NULL ? overlay->notice_role : usual, is_question,
                           footer_of(painter, &scene)};
    draw_header(&scene, playback, overlay->playing, area_part(area, 0, 0, area.width, 1));
    (area.canvas->caption == NULL ? lay_out_grid : fill_caption)(painter, &scene, &saying);
}

static bool paint(void *user, const Moment *moment) {
    Painter *const painter = user;
    const int64_t back = painter->playback->step - moment->step;
    trace_follow(&painter->trace, moment->event);
    if (step_of(moment->event->kind)->is_headline || moment->event->kind == EVENT_COMMAND) {
        painter->headline = moment->event->kind == EVENT_COMMAND
                                ? text_of_string("")
                                : narrate(moment, painter->language);
    }
    if (back == 0) {
        playback_see(painter->playback, moment);
        draw_moment(painter, moment);
    } else if (back <= LOG_ROWS && painter->area.height >= LOG_FROM_HEIGHT &&
               !playback_hides(painter->playback, moment)) {
        painter->log[LOG_ROWS - back] =
            (Logged){moment->step, moment->event->kind, is_stop(moment, painter->playback->wanted),
                     narrate(moment, painter->language)};
    }
    return true;
}

void draw_step(Playback *playback, Language language, const Overlay *overlay, Area area) {
    Painter painter = {
        .playback = playback, .language = language, .overlay = overlay, .area = area};
    const int64_t first = playback->step > TRACE_STEPS ? playback->step - TRACE_STEPS : 1;
    timeline_scan(&playback->timeline, first, playback->step, paint, &painter);
}

typedef struct {
    Language language;
    Text words;
} Telling;

static bool tell(void *user, const Moment *moment) {
    Telling *const telling = user;
    telling->words = narrate(moment, telling->language);
    return true;
}

Text step_words(Playback *playback, Language language) {
    Telling telling = {.language = language};
    timeline_scan(&playback->timeline, playback->step, playback->step, tell, &telling);
    return telling.words;
}

void draw_keys(Area area, const char *keys) {
    const int y = area.height - 1;
    for (int x = 1; *keys != '\0';) {
        const char *const gap = strstr(keys, "  ");
        const Bytes item = {keys, gap == NULL ? strlen(keys) : (size_t)(gap - keys)};
        const size_t key_length = strcspn(keys, " ");
        x = put_bytes(area, x, y, ROLE_STRONG, bytes_slice(item, 0, key_length));
        x = put_bytes(area, x, y, ROLE_MUTED, bytes_slice(item, key_length, item.length)) + 2;
        keys += item.length + (gap == NULL ? 0 : 2);
    }
}

Message usual_keys(Playback *playback, bool has_next) {
    if (playback->timeline.branch != NULL) {
        return MSG_KEYS_BRANCH;
    }
    if (playback->is_drill) {
        return MSG_KEYS_DRILL;
    }
    if (playback->is_served) {
        return playback_is_at_end(playback) ? MSG_KEYS_LIVE : MSG_KEYS_PAST;
    }
    if (has_next && playback_is_at_end(playback)) {
        return MSG_KEYS_LESSON_END;
    }
    if (playback_picture(playback) == PICTURE_RACE) {
        return MSG_KEYS_RIVALS;
    }
    return playback_has_chapters(playback) ? MSG_KEYS_LESSON : MSG_KEYS_PLAYER;
}

bool draw_too_small(Area area, Language language) {
    const bool too_small = area.width < SCREEN_MIN_WIDTH || area.height < SCREEN_MIN_HEIGHT;
    if (too_small) {
        draw_paragraph(area, ROLE_PLAIN, bytes_of(message(language, MSG_TOO_SMALL)));
    }
    return too_small;
}

void draw_title_bar(Area area, const char *title, const char *status) {
    if (area.canvas->caption != NULL) {
        area.canvas->caption->title = text_of_string(title);
        area.canvas->caption->status = text_of_string(status);
        return;
    }
    put_run(area, 0, 0, area.width, ROLE_BAR, " ");
    put(area_part(area, 0, 0, area.width - text_width(status) - 2, 1), 1, 0, ROLE_BAR, title);
    put_right(area, area.width - 1, 0, ROLE_BAR, status);
}
