/* A Markdown handout: the prose, each command with its reply, and the picture wherever prose or a
 * question follows a change. The answers are at the end, and a reply that is one is only there. */
#include "export/slides.h"

#include "host/host_memory.h"
#include "pictures/pictures.h"
#include "script/grid.h"
#include "strings/cli_reply.h"
#include "strings/escape.h"
#include "strings/lines.h"
#include "study/answers.h"

#include <stdlib.h>
#include <string.h>

enum {
    PICTURE_ROWS = 17,
    REPLY_BYTES = 2048
};

typedef struct {
    const Export *export;
    FILE *out, *answers;
    Asked *asked; /* every question, in order */
    Trace trace;
    size_t inputs_told, screens_passed, questions;
    bool has_news; /* since the last picture */
    bool in_code;
} Handout;

static void put_prose(FILE *out, Bytes text) {
    while (text.length > 0) {
        const char c = text.data[0];
        const Escaped next = escape_next(&text);
        (void)fputs(c != '\0' && strchr("\\`*_[]<>#|&!~$", c) != NULL ? "\\" : "", out);
        (void)fputs(c == '\n' ? "  \n" : next.text, out);
    }
}

static void end_code(Handout *h) {
    (void)fputs(h->in_code ? "\n" : "", h->out);
    h->in_code = false;
}

/* Indented, so that nothing in it can close the block. */
static void put_code(Handout *h, const char *lead, Bytes text) {
    for (Bytes line; lines_next(&text, &line); h->in_code = true) {
        (void)fprintf(h->out, "    %s", lead);
        escape_print(h->out, line);
        (void)fputc('\n', h->out);
    }
}

/* Nothing between the frame's two sides. */
static bool is_bare_row(Bytes row) {
    escape_next(&row);
    return line_trim(row).length <= strlen("│");
}

static void put_picture(Handout *h, const Moment *moment) {
    const Export *const export = h->export;
    const Scene scene = scene_at(moment, &h->trace, &export->playback->timeline,
                                 export->preferences->language, PICTURE_AUTO);
    Canvas canvas = canvas_new(export->width, PICTURE_ROWS, export->preferences->ascii);
    char *text = NULL;
    size_t length = 0;
    FILE *const drawn = must(open_memstream(&text, &length));
    draw_picture(&scene, canvas_area(&canvas));
    canvas_print(&canvas, drawn);
    (void)fclose(drawn);
    end_code(h);
    Bytes rest = scene.picture == PICTURE_CLIENT ? bytes_of("") : (Bytes){text, length};
    Bytes before = bytes_of("");
    for (Bytes line; lines_next(&rest, &line); before = line) {
        if (!bytes_equal(line, before) || !is_bare_row(line)) { /* paper needs no padding */
            put_code(h, "", line);
        }
    }
    free(text);
    canvas_free(&canvas);
    h->has_news = false;
}

static void put_table(Handout *h, Bytes table) {
    const size_t columns = grid_layout(table, h->export->width).count;
    end_code(h);
    size_t rows = 0;
    for (Bytes row; lines_next(&table, &row); rows++) {
        for (size_t column = 0; column < columns; column++) {
            (void)fputs("| ", h->out);
            put_prose(h->out, grid_take_cell(&row, column));
            (void)fputs(column + 1 < columns ? " " : " |\n", h->out);
        }
        for (size_t column = 0; column < columns && rows == 0; column++) {
            (void)fputs(column + 1 < columns ? "|---" : "|---|\n", h->out);
        }
    }
    (void)fputc('\n', h->out);
}

static void put_input(Handout *h, const Input *input) {
    if (input->kind == INPUT_NOTE && input->form == NOTE_TABLE) {
        put_table(h, input->text);
    } else if (input->kind == INPUT_NOTE && input->form == NOTE_CODE) {
        put_code(h, "", input->text);
    } else if (input->kind == INPUT_CHAPTER || input->kind == INPUT_NOTE) {
        end_code(h);
        (void)fputs(input->kind == INPUT_CHAPTER ? "## " : "", h->out);
        (void)fputs(input_is_question(input) ? "> " : "", h->out);
        put_prose(h->out, input->text);
        (void)fputs("\n\n", h->out);
    } else if (input->kind == INPUT_SHOW) {
        h->has_news = true;
    } else if (input->kind != INPUT_START && input->kind != INPUT_EXPECT &&
               input->kind != INPUT_PREDICT && input->kind != INPUT_TIMEOUTS) {
        put_code(h, input_has_replies(input) ? "redis> " : "", input->text);
        h->has_news |= input_acts(input);
    }
}

static void put_question(Handout *h, const Asked *asked) {
    end_code(h);
    (void)fprintf(h->out, "> **%s** ",
                  SAY(h->export->preferences->language, MSG_EXPORT_QUESTION, ++h->questions).s);
    put_prose(h->out, bytes_of(asked->question.s));
    for (size_t i = 0; i < asked->choice_count; i++) {
        (void)fprintf(h->out, "  \n> %c. ", (int)('A' + i));
        put_prose(h->out, bytes_of(asked->choices[i].s));
    }
    (void)fputs("\n\n", h->out);
    (void)fprintf(h->answers, "%zu. ", h->questions);
    put_prose(h->answers, bytes_of(asked->answer.s));
    (void)fputc('\n', h->answers);
}

static void put_inputs_before(Handout *h, size_t end) {
    while (h->inputs_told < end) {
        put_input(h, h->export->playback->timeline.entries[h->inputs_told++].input);
    }
}

static void put_reply(Handout *h, const Moment *moment) {
    char *const reply = cli_reply_text(moment_printed(moment), CLI_READABLE, REPLY_BYTES);
    const bool is_own =
        moment_prints_reply(moment) && moment->world->request.input == moment->input;
    put_code(h, is_own ? "" : text_format("%s: ", text_name(moment_addressee(moment), 16).s).s,
             bytes_of(reply));
    free(reply);
}

/* The next of the player's screens, if it is drawn over this step. */
static const Screen *screen_over(const Handout *h, const Moment *moment) {
    const Screens *const screens = &h->export->playback->screens;
    return h->screens_passed < screens->count && screens->at[h->screens_passed].step == moment->step
               ? &screens->at[h->screens_passed]
               : NULL;
}

static bool hear(void *user, const Moment *moment) {
    Handout *const h = user;
    const Timeline *const timeline = &h->export->playback->timeline;
    const Screen *screen = screen_over(h, moment);
    put_inputs_before(h, timeline_index(timeline, moment));
    if (moment->event->kind == EVENT_NOTE && h->has_news &&
        (screen == NULL || !screen->shows_chapters)) {
        put_picture(h, moment);
    }
    put_inputs_before(h, timeline_index(timeline, moment) + 1);
    trace_follow(&h->trace, moment->event);
    if (moment_prints(moment) && moment->prediction == NULL) {
        put_reply(h, moment);
    }
    for (; screen != NULL; h->screens_passed++, screen = screen_over(h, moment)) {
        if (screen->answer_step > 0) {
            if (h->has_news) {
                put_picture(h, moment);
            }
            put_question(h, &h->asked[h->questions]);
            h->has_news = moment->event->kind != EVENT_QUESTION; /* a command is under way */
        }
    }
    if (moment->step == timeline_steps(timeline) && h->has_news) {
        put_picture(h, moment);
    }
    return true;
}

/* Read beforehand, since each is printed before the step that answers it. */
static Asked *read_questions(const Export *export) {
    const Screens *const screens = &export->playback->screens;
    Asked *asked = NULL;
    size_t count = 0;
    size_t capacity = 0;
    for (const Screen *screen = screens->at; screen < screens->at + screens->count; screen++) {
        if (screen->answer_step > 0) {
            asked = array_with_room(asked, count, &capacity, sizeof *asked);
            asked[count++] = playback_asked(export->playback, screen->answer_step,
                                            export->preferences->language);
        }
    }
    return asked;
}

void export_markdown(const Export *export, FILE *out) {
    char *answers = NULL;
    size_t length = 0;
    Handout h = {.export = export,
                 .out = out,
                 .asked = read_questions(export),
                 .answers = must(open_memstream(&answers, &length))};
    (void)fputs("# ", out);
    put_prose(out, bytes_of(export->playback->title.s));
    (void)fputs("\n\n", out);
    timeline_scan(&export->playback->timeline, 1, INT64_MAX, hear, &h);
    end_code(&h);
    (void)fclose(h.answers);
    if (length > 0) {
        (void)fprintf(out, "## %s\n\n%s",
                      message(export->preferences->language, MSG_EXPORT_ANSWERS), answers);
    }
    free(answers);
    free(h.asked);
}
