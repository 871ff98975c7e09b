/* The slides are drawn by the player's own code, less its line of keys. */
#include "export/slides.h"

#include "player/screen.h"
#include "player/stops.h"
#include "study/answers.h"

#include <string.h>
#include <unistr.h>

static bool count_stop(void *user, const Moment *moment) {
    size_t *const count = user;
    *count += is_stop(moment, PICTURE_AUTO) ? 1 : 0;
    return *count <= SLIDES_MAX;
}

bool slides_are_few(const Export *export) {
    size_t count = 0;
    timeline_scan(&export->playback->timeline, 1, INT64_MAX, count_stop, &count);
    return count <= SLIDES_MAX;
}

typedef struct {
    Language language;
    Text question, verdict, chapter;
} Notes;

static bool take_notes(void *user, const Moment *moment) {
    Notes *const notes = user;
    notes->chapter = text_cut(moment->world->stage.chapter, 100);
    if (moment->prediction != NULL) {
        const Asked asked = asked_at(moment, notes->language);
        notes->question = asked.question;
        notes->verdict = verdict_on(&asked, "", notes->language);
    }
    return true;
}

static void write_one(const Export *export, const Overlay *overlay, Slide slide, FILE *out,
                      SlideWriter *write, void *user) {
    Canvas canvas = canvas_new(export->width, export->height, export->preferences->ascii);
    if (!draw_too_small(canvas_area(&canvas), export->preferences->language)) {
        draw_step(export->playback, export->preferences->language, overlay, canvas_area(&canvas));
    }
    slide.canvas = &canvas;
    write(out, user, &slide);
    canvas_free(&canvas);
}

void slides_write(const Export *export, FILE *out, SlideWriter *write, void *user) {
    Playback *const playback = export->playback;
    const Language language = export->preferences->language;
    size_t chapter = 0;
    playback_go_to(playback, export->step == 0 ? 1 : export->step);
    for (int64_t before = playback->step;; playback_move(playback, MOVE_STOP, FORWARD)) {
        const int64_t step = playback->step;
        Notes notes = {.language = language};
        timeline_scan(&playback->timeline, step, step, take_notes, &notes);
        const char *opened = playback->place.chapter != chapter ? notes.chapter.s : NULL;
        chapter = playback->place.chapter;
        if (playback->place.is_predicted && before != step) {
            playback_go_to(playback, before);
            write_one(export,
                      &(const Overlay){.notice = notes.question.s,
                                       .notice_role = ROLE_STRONG,
                                       .is_question = true},
                      (Slide){NULL, notes.question.s, opened, true}, out, write, user);
            playback_go_to(playback, step);
            opened = NULL;
        }
        const Text words = step_words(playback, language);
        write_one(export,
                  &(const Overlay){.verdict = playback->place.is_predicted ? notes.verdict.s : NULL,
                                   .verdict_role = ROLE_CHANGED},
                  (Slide){NULL, words.s, opened, playback->place.is_note}, out, write, user);
        before = step;
        if (export->step != 0 || playback_is_at_end(playback)) {
            return;
        }
    }
}

Stretch canvas_stretch(const Canvas *canvas, int *x, int y) {
    const Cell *const first = canvas_cell(canvas, *x, y);
    Stretch stretch = {*x, 0, first->role, {""}};
    for (; *x < canvas->width && strlen(stretch.text.s) + 16 < sizeof stretch.text.s;
         ++*x, stretch.width++) {
        const Cell *const cell = canvas_cell(canvas, *x, y);
        const bool is_wide =
            *x + 1 < canvas->width && canvas_cell(canvas, *x + 1, y)->character == 0;
        if (stretch.width > 0 && (is_wide || cell->role != stretch.role ||
                                  (cell->character < 128) != (first->character < 128))) {
            break;
        }
        uint8_t encoded[16] = {0};
        const int length = u8_uctomb(encoded, cell->character, 8);
        u8_uctomb(encoded + length, cell->mark, 8);
        text_append(&stretch.text, (const char *)encoded);
        if (is_wide) {
            *x += 2;
            stretch.width = 2;
            break;
        }
    }
    return stretch;
}
