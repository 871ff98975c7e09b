/* From a typed or pasted line to the timeline, with completion and hints on the way. */
#include "player/prompt.h"

#include "player/completion.h"
#include "player/finding.h"
#include "player/saving.h"
#include "player/screen.h"
#include "strings/escape.h"
#include "strings/lines.h"
#include "text/problem_text.h"

#include <string.h>

static bool has_line_break(Bytes text) {
    return memchr(text.data, '\n', text.length) != NULL ||
           memchr(text.data, '\r', text.length) != NULL;
}

/* Returns whether any of it ran. */
static bool run_lines(App *app) {
    const Language language = app->preferences.language;
    const Bytes text = editor_line(&app->editor);
    saving_note_typed(app, text);
    const Typed typed = playback_type(app->current, text);
    if (typed.problem.kind != PROBLEM_NONE) {
        const Text what = problem_text(language, &typed.problem);
        app->notice =
            has_line_break(text) ? SAY(language, MSG_ON_LINE, typed.problem.line, what) : what;
        app->notice_role = ROLE_DEAD;
    } else if (typed.expectation != EXPECTED_NOTHING) {
        const bool met = typed.expectation == EXPECTED_RIGHTLY;
        app->notice = text_of_string(message(language, met ? MSG_EXPECT_MET : MSG_EXPECT_UNMET));
        app->notice_role = met ? ROLE_ALIVE : ROLE_DEAD;
    }
    return typed.was_run;
}

void prompt_run(App *app) {
    /* A line that could not be read stays, to be put right. */
    if (run_lines(app)) {
        editor_accept(&app->editor);
    }
}

/* Words that people type at a prompt by habit, and the player's own keys. */
static bool obey_word(App *app, Bytes word) {
    if (bytes_is(word, "quit") || bytes_is(word, "exit") || bytes_is(word, "q")) {
        app->has_quit = true;
    } else if (bytes_is(word, "help")) {
        app->is_helping = true;
    } else if (bytes_is(word, "r") && app->current->timeline.branch != NULL) {
        playback_return(app->current);
        app->mode = app->current->is_sandbox ? MODE_PROMPT : MODE_STEPPING;
    } else {
        return find_cause_asked(app, word);
    }
    return true;
}

static void enter(App *app) {
    const Bytes line = line_trim(editor_line(&app->editor));
    if (line.length == 0 || obey_word(app, line)) {
        editor_clear(&app->editor);
    } else if (line.data[0] == '@') {
        app->is_busy = true; /* a repeat or a wait can be long, so say so before starting */
    } else {
        prompt_run(app);
    }
}

static bool complete_in(void *user, const Moment *moment) {
    App *const app = user;
    const Completion completion =
        complete(bytes_slice(editor_line(&app->editor), 0, app->editor.cursor), moment->world);
    if (completion.count > 0 && strlen(completion.common.s) >= completion.typed) {
        editor_replace(&app->editor, completion.typed, bytes_of(completion.common.s));
    }
    if (completion.count == 1) {
        editor_replace(&app->editor, 0, bytes_of(" "));
    } else {
        app->choices = completion.list;
    }
    return true;
}

bool prompt_passes(const App *app, Key key) {
    static const Key KEYS[] = {PRESS_LEFT,
                               PRESS_RIGHT,
                               PRESS_HOME,
                               PRESS_END,
                               PRESS_PAGE_UP,
                               PRESS_PAGE_DOWN,
                               PRESS_ENTER, /* which shows a long reply */
                               PRESS_TAB,
                               PRESS_BACK_TAB,
                               ':',
                               '?',
                               'v', /* no command starts with it */
                               '[',
                               ']',
                               0xff1a,
                               0xff1f,
                               PRESS_CONTROL('c'),
                               PRESS_CONTROL('d')};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (key == KEYS[i]) {
            return true;
        }
    }
    return key >= '1' && key < '1' + RIVAL_COUNT && playback_picture(app->current) == PICTURE_RACE;
}

bool prompt_press(App *app, Key key) {
    if (app->editor.length == 0 && prompt_passes(app, key)) {
        return false;
    }
    if (key == PRESS_ENTER) {
        enter(app);
    } else if (key == PRESS_ESCAPE) {
        app->mode = MODE_STEPPING;
    } else if (key == PRESS_CONTROL('c')) {
        editor_clear(&app->editor);
    } else if (key == PRESS_TAB) {
        timeline_scan(&app->current->timeline, app->current->step, app->current->step, complete_in,
                      app);
    } else {
        editor_press(&app->editor, key);
    }
    return true;
}

void prompt_paste(App *app, Bytes text) {
    editor_replace(&app->editor, 0, text);
    if (!has_line_break(text)) {
        return;
    }
    /* Several lines are one script, so a transcript pastes as well as bare commands do. */
    if (!run_lines(app)) {
        editor_replace(&app->editor, text.length, bytes_of(""));
        return;
    }
    Editor pasted = {.text = app->editor.text, .length = app->editor.length};
    app->editor.text = NULL;
    app->editor.capacity = 0;
    editor_clear(&app->editor);
    Bytes rest = editor_line(&pasted);
    for (Bytes line; lines_next(&rest, &line);) { /* each can be recalled by itself */
        editor_replace(&app->editor, 0, line_trim(line));
        editor_accept(&app->editor);
    }
    editor_release(&pasted);
}

static void draw_hint(const App *app, Area area) {
    const Language language = app->preferences.language;
    const Text hint =
        app->editor.length == 0 ? text_of_string("") : syntax_hint(editor_line(&app->editor));
    if (app->is_busy) {
        put(area, 1, area.height - 1, ROLE_ACCENT, message(language, MSG_WORKING));
    } else if (app->choices.s[0] != '\0' || hint.s[0] != '\0') {
        put(area, 3, area.height - 1, ROLE_VISITED,
            app->choices.s[0] != '\0' ? app->choices.s : hint.s);
    } else {
        draw_keys(area,
                  message(language, app->current->timeline.branch != NULL ? MSG_KEYS_BRANCH_PROMPT
                                                                          : MSG_KEYS_PROMPT));
    }
}

Caret draw_prompt(const App *app, Area area) {
    const int y = area.height - 2;
    const int x = put(area, 1, y, ROLE_ACCENT, "> ");
    const Bytes line = editor_line(&app->editor);
    const int room = area.width - x - 2;
    /* Drop characters from the left until the cursor is in sight. */
    Bytes before = bytes_slice(line, 0, app->editor.cursor);
    int width = bytes_width(before, INT32_MAX / 2);
    while (width > room) {
        width -= text_width(escape_next(&before).text);
    }
    const size_t start = app->editor.cursor - before.length;
    put(area, x - 1, y, ROLE_MUTED, start > 0 ? "…" : "");
    put_bytes(area, x, y, ROLE_STRONG, bytes_slice(line, start, line.length));
    draw_hint(app, area);
    return (Caret){x + width, y};
}
