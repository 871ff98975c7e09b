/* The slides are drawn by the player's own code, less its line of keys. */
#include "export/slides.h"

#include "canvas/caption.h"
#include "player/screen.h"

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
    /* A caption takes the words off the grid, and the picture keeps the rows that it had. */
    Caption caption = caption_new(export->width);
    Canvas canvas =
        export->has_captions
            ? canvas_new(export->width,
                         max_int(export->height - SCREEN_WORDS_ROWS - 1, SCREEN_MIN_HEIGHT), false)
            : canvas_new(export->width, export->height, export->preferences->ascii);
    canvas.caption = export->has_captions ? &caption : NULL;
    if (!draw_too_small(canvas_area(&canvas), language)) {
        draw_step(playback, language, &(const Overlay){.asked = is_question ? &asked : NULL},
                  canvas_area(&canvas));
    }
    write(out, user,
          &(const Slide){&canvas, asked.question.s, chapter,
                         is_question || playback_input(playback)->kind == INPUT_NOTE});
    canvas_free(&canvas);
    caption_free(&caption);
}

void slides_write(const Export *export, FILE *out, SlideWriter *write, void *user) {
    Playback *const playback = export->playback;
    if (export->is_one_screen) {
        write_current(export, NULL, out, write, user);
        return;
    }
    for (size_t number = 1, chapter = 0; number <= playback->screens.count; number++) {
        playback_go_to_screen(playback, number);
        const bool opens = playback->screens.at[number - 1].chapter != chapter;
        chapter = playback->screens.at[number - 1].chapter;
        write_current(export, opens ? chapter_title(playback->scripts[0], chapter).s : NULL, out,
                      write, user);
    }
}
