/* One step as a picture, for a slide or a README. */
#include "export/slides.h"

#include "strings/escape.h"

#include <string.h>

enum {
    CELL_WIDTH = 9,
    CELL_HEIGHT = 18,
    MARGIN = 10
};

/* The terminal's middle tones, on a dark ground. */
static const struct {
    const char *ink, *paper;
    bool is_bold;
} LOOKS[ROLE_COUNT] = {
    [ROLE_PLAIN] = {"#dcdcdc", NULL, false},  [ROLE_STRONG] = {"#ffffff", NULL, true},
    [ROLE_MUTED] = {"#909090", NULL, false},  [ROLE_CHANGED] = {"#000000", "#ffd700", true},
    [ROLE_VISITED] = {"#3aa8f0", NULL, true}, [ROLE_DEAD] = {"#ff4080", NULL, true},
    [ROLE_ALIVE] = {"#30b040", NULL, false},  [ROLE_ACCENT] = {"#f08020", NULL, false},
    [ROLE_BAR] = {"#ffffff", "#005f87", true}};

#define GROUND "#16181d"
#define FONTS "'DejaVu Sans Mono',Menlo,Consolas,monospace"

static void put_escaped(FILE *out, const char *text) {
    for (Bytes rest = bytes_of(text); rest.length > 0;) {
        const char c = rest.data[0];
        const Escaped next = escape_next(&rest);
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'' || c == '\n') {
            (void)fprintf(out, "&#%d;", c);
        } else {
            (void)fputs(next.text, out);
        }
    }
}

static void write_stretch(FILE *out, const Stretch *stretch, int y) {
    const int left = MARGIN + stretch->x * CELL_WIDTH;
    const int top = MARGIN + y * CELL_HEIGHT;
    if (LOOKS[stretch->role].paper != NULL) {
        (void)fprintf(
            out,
            "<rect x='%d' y='%d' width='%d' height='%d' fill='%s' shape-rendering='crispEdges'/>",
            left, top, stretch->width * CELL_WIDTH, CELL_HEIGHT, LOOKS[stretch->role].paper);
    }
    /* Viewers differ over runs of spaces, so each word is placed by itself. Only a stretch of ASCII
     * has spaces, and there a byte is a column. */
    const char *const text = stretch->text.s;
    for (size_t at = strspn(text, " "); text[at] != '\0'; at += strspn(text + at, " ")) {
        const Text word = text_format("%.*s", (int)strcspn(text + at, " "), text + at);
        (void)fprintf(out, "<text x='%d' y='%d' textLength='%d' fill='%s'%s>",
                      left + (int)at * CELL_WIDTH, top + CELL_HEIGHT - 4,
                      text_width(word.s) * CELL_WIDTH, LOOKS[stretch->role].ink,
                      LOOKS[stretch->role].is_bold ? " font-weight='bold'" : "");
        put_escaped(out, word.s);
        (void)fputs("</text>", out);
        at += strlen(word.s);
    }
}

static void write_picture(FILE *out, void *user, const Slide *slide) {
    (void)user;
    const int width = slide->canvas->width * CELL_WIDTH + 2 * MARGIN;
    const int height = (slide->canvas->height - 1) * CELL_HEIGHT + 2 * MARGIN;
    (void)fprintf(out,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d "
                  "%d' font-family=\"" FONTS "\" font-size='15'>\n<title>",
                  width, height, width, height);
    put_escaped(out, slide->words);
    (void)fputs("</title>\n<rect width='100%' height='100%' rx='6' fill='" GROUND "'/>\n", out);
    for (int y = 0; y + 1 < slide->canvas->height; y++) {
        for (int x = 0; x < slide->canvas->width;) {
            const Stretch stretch = canvas_stretch(slide->canvas, &x, y);
            write_stretch(out, &stretch, y);
        }
        (void)fputc('\n', out);
    }
    (void)fputs("</svg>\n", out);
}

void export_svg(const Export *export, FILE *out) {
    slides_write(export, out, write_picture, NULL);
}
