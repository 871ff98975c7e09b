/* The slides are drawn by the player's own code, less its line of keys. */
#include "export/slides.h"

#include "player/screen.h"

#include <string.h>
#include <unistr.h>

bool slides_are_few(const Export *export) {
    return export->playback->screens.count <= SLIDES_MAX;
}

static Text chapter_title(const Script *script, size_t number) {
    const Input *input = script->inputs;
    while (input->kind != INPUT_CHAPTER || --number > 0) {
        input++;
    }
    return text_cut(input->text, 100);
}

static void write_current(const Export *export, const char *chapter, FILE *out, SlideWriter *write,
                          void *user) {
    Playback *const playback = export->playback;
    const Language language = export->preferences->language;
    const bool is_question = playback->answer_step > 0;
    const Asked asked = is_question ? playback_asked(playback, playback->answer_step, language)
                                    : (Asked){.question = step_words(playback, language)};
    Canvas canvas = canvas_new(export->width, export->height, export->preferences->ascii);
    if (!draw_too_small(canvas_area(&canvas), language)) {
        draw_step(playback, language, &(const Overlay){.asked = is_question ? &asked : NULL},
                  canvas_area(&canvas));
    }
    write(
        out, user,
        &(const Slide){&canvas, asked.question.s, chapter, is_question || playback->place.is_note});
    canvas_free(&canvas);
}

void slides_write(const Export *export, FILE *out, SlideWriter *write, void *user) {
    Playback *const playback = export->playback;
    if (export->is_one_screen) {
        write_current(export, NULL, out, write, user);
        return;
    }
    for (size_t number = 1, chapter = 0; number <= playback->screens.count; number++) {
        playback_go_to_screen(playback, number);
        const bool opens = playback->place.chapter != chapter;
        chapter = playback->place.chapter;
        write_current(export, opens ? chapter_title(playback->scripts[0], chapter).s : NULL, out,
                      write, user);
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
