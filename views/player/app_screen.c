/* Which screen is drawn, and what goes over it. */
#include "player/app.h"

#include "player/contents.h"
#include "player/course.h"
#include "player/help.h"
#include "player/menu.h"
#include "player/prompt.h"
#include "player/screen.h"

static Caret draw_short_line(Area area, Language language, Message label, Bytes line,
                             Message keys) {
    const int y = area.height - 2;
    const int x = put(area, 1, y, ROLE_ACCENT, message(language, label)) + 1;
    draw_keys(area, message(language, keys));
    return (Caret){min_int(put_bytes(area, x, y, ROLE_STRONG, line), area.width - 1), y};
}

/* It takes all but the header and the keys. */
static void draw_over_player(App *app, Area area) {
    const Language language = app->preferences.language;
    const Area pane = area_part(area, 0, 1, area.width, area.height - 2);

    if (app->mode == MODE_CHAPTERS) {
        draw_contents(app->current, language, app->chosen_chapter, true, pane);
    } else {
        long_reply_draw(&app->reply, language, pane);
    }
    draw_keys(area,
              message(language, app->mode == MODE_CHAPTERS ? MSG_KEYS_CHAPTERS : MSG_KEYS_READING));
}

static Message short_line_keys(const App *app) {
    if (app->mode != MODE_ASKING) {
        return MSG_KEYS_FINDING;
    }
    return app->asked.choice_count > 0 ? MSG_KEYS_CHOOSING : MSG_KEYS_ASKING;
}

void app_draw_step(App *app, Area area) {
    const Language language = app->preferences.language;
    const Text playing = SAY(language, MSG_PLAYING_AT, text_format("%g", app_speed(app)));
    const Bytes asked_key = editor_line(&app->asked_key);
    Overlay overlay = {.has_prompt = app->mode != MODE_STEPPING,
                       .explained = app->is_explaining ? &asked_key : NULL,
                       .notice_role = app->notice_role,
                       .playing = app->is_playing ? playing.s : NULL,
                       .verdict = app->verdict.s[0] == '\0' ? NULL : app->verdict.s,
                       .verdict_role = app->verdict_role,
                       .asked = app->current->answer_step > 0 ? &app->asked : NULL,
                       .code_view = app->code_view,
                       .has_keys = true};
    if (app->notice.s[0] != '\0') {
        overlay.notice = app->notice.s;
    } else if (app->current == app->sandbox && app->current->step == 1 &&
               playback_origin(app->current) == NULL) {
        overlay.notice =
            message(language, app->current->is_served ? MSG_SERVING_WELCOME : MSG_SANDBOX_WELCOME);
        overlay.notice_role = ROLE_PLAIN;
    }
    draw_step(app->current, language, &overlay, area);
    if (app->mode == MODE_CHAPTERS || app->mode == MODE_READING) {
        draw_over_player(app, area);
    }
}

static Caret draw_player(App *app, Area area) {
    const Language language = app->preferences.language;
    app_draw_step(app, area);
    if (app->mode == MODE_CHAPTERS || app->mode == MODE_READING) {
        return (Caret){-1, 0};
    }
    if (app->mode == MODE_PROMPT) {
        return draw_prompt(app, area);
    }
    if (app->mode == MODE_JUMP) {
        return draw_short_line(
            area, language,
            playback_jumps_by_steps(app->current) ? MSG_JUMP_PROMPT : MSG_JUMP_TO_SCREEN,
            bytes_of(app->jump_to > 0 ? text_number(app->jump_to).s : ""), MSG_KEYS_JUMP);
    }
    if (app->mode != MODE_STEPPING) {
        return draw_short_line(area, language,
                               app->mode == MODE_ASKING ? MSG_ASK_PROMPT : MSG_FIND_PROMPT,
                               editor_line(&app->short_line), short_line_keys(app));
    }
    draw_keys(area,
              message(language, app->is_playing ? MSG_KEYS_PLAYING
                                                : usual_keys(app->current, course_has_next(app))));
    return (Caret){-1, 0};
}

Caret app_draw(App *app, Canvas *canvas) {
    const Language language = app->preferences.language;
    const Area area = canvas_area(canvas);
    Caret caret = {-1, 0};
    if (draw_too_small(area, language)) {
        return caret;
    }
    if (app->activity.self != NULL) {
        app->activity.draw(app->activity.self, language, area);
    } else if (app->mode == MODE_MENU) {
        draw_menu(area, language, app->chosen, &app->record);
        draw_keys(area, message(language, MSG_KEYS_MENU));
    } else {
        caret = draw_player(app, area);
    }
    if (app->is_helping && app->activity.self != NULL) {
        draw_help_text(area, language, app->activity.help);
    } else if (app->is_helping) {
        draw_help(area, language);
        caret.x = -1;
    }
    return caret;
}
