/* Blank stretches are left out, and so are the blank rows under a picture. */
#include "web/screen_json.h"

#include "canvas/stretch.h"
#include "text/json_text.h"

static const char *role_name(Role role) {
    static const char *const NAMES[ROLE_COUNT] = {
        [ROLE_PLAIN] = "plain",     [ROLE_STRONG] = "strong",   [ROLE_MUTED] = "muted",
        [ROLE_CHANGED] = "changed", [ROLE_VISITED] = "visited", [ROLE_DEAD] = "dead",
        [ROLE_ALIVE] = "alive",     [ROLE_ACCENT] = "accent",   [ROLE_BAR] = "bar"};
    return NAMES[role];
}

/* Moves *end past the last stretch that shows. */
static json_t *json_of_row(const Canvas *canvas, int y, int *end) {
    json_t *const row = json_array();
    for (int x = 0; x < canvas->width;) {
        const Stretch stretch = canvas_stretch(canvas, &x, y);
        const bool has_ground = stretch.role == ROLE_CHANGED || stretch.role == ROLE_BAR;
        if (has_ground || stretch.text.s[strspn(stretch.text.s, " ")] != '\0') {
            json_array_append_new(row, json_pack("[iiss]", stretch.x, stretch.width,
                                                 role_name(stretch.role), stretch.text.s));
            *end = max_int(*end, x);
        }
    }
    return row;
}

static json_t *json_of_picture(const Canvas *canvas) {
    json_t *const rows = json_array();
    int columns = 1;
    for (int y = 1; y + 1 < canvas->height; y++) {
        json_array_append_new(rows, json_of_row(canvas, y, &columns));
    }
    for (size_t count = json_array_size(rows);
         count > 0 && json_array_size(json_array_get(rows, count - 1)) == 0; count--) {
        json_array_remove(rows, count - 1);
    }
    return json_pack("{siso}", "columns", columns, "rows", rows);
}

json_t *json_of_screen(const Canvas *canvas) {
    const Caption *const caption = canvas->caption;
    json_t *const screen = json_pack(
        "{sososssbss}", "picture", json_of_picture(canvas), "request",
        json_of_row(&caption->request, 0, &(int){0}), "wordsRole", role_name(caption->words_role),
        "isQuestion", caption->is_question, "footerRole", role_name(caption->footer_role));
    json_set_text(screen, "badge", caption->badge.s);
    json_set_text(screen, "title", caption->title.s);
    json_set_text(screen, "status", caption->status.s);
    json_set_text(screen, "words", caption->words == NULL ? "" : caption->words);
    json_set_text(screen, "footer", caption->footer.s);
    return screen;
}

json_t *json_of_chapters(const Playback *playback) {
    json_t *const chapters = json_array();
    const Script *const script = playback->scripts[0];
    for (size_t i = 0; i < script->count && playback_has_chapters(playback); i++) {
        if (script->inputs[i].kind == INPUT_CHAPTER) {
            const size_t first =
                screens_first_of(&playback->screens, json_array_size(chapters) + 1);
            json_array_append_new(chapters, json_pack("{sIss}", "at", (json_int_t)first, "title",
                                                      text_cut(script->inputs[i].text, 80).s));
        }
    }
    return chapters;
}

json_t *json_of_labels(Language language) {
    static const struct {
        const char *name;
        Message words;
    } LABELS[] = {{"back", MSG_EXPORT_BACK},
                  {"next", MSG_EXPORT_NEXT},
                  {"chapters", MSG_WEB_CHAPTERS},
                  {"place", MSG_WEB_PLACE},
                  {"fullScreen", MSG_WEB_FULL_SCREEN},
                  {"pan", MSG_WEB_PAN},
                  {"question", MSG_QUESTION},
                  {"working", MSG_WEB_WORKING},
                  {"stop", MSG_WEB_STOP},
                  {"close", MSG_WEB_CLOSE},
                  {"copy", MSG_WEB_COPY},
                  {"more", MSG_WEB_OTHER_TOOLS},
                  {"noStorage", MSG_WEB_NO_STORAGE},
                  {"restarted", MSG_WEB_RESTARTED},
                  {"crashed", MSG_WEB_CRASHED},
                  {"tooBig", MSG_WEB_FILE_TOO_BIG},
                  {"unreadable", MSG_WEB_UNREADABLE},
                  {"onlySlides", MSG_WEB_ONLY_SLIDES}};
    json_t *const labels = json_pack("{ss}", "language", language == CHINESE ? "zh-CN" : "en");
    for (size_t i = 0; i < COUNT_OF(LABELS); i++) {
        json_set_text(labels, LABELS[i].name, message(language, LABELS[i].words));
    }
    return labels;
}
