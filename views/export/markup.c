/* The two formats that are markup: a page that steps, and one step as a picture. */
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

/* Each stretch is given its width, so that no font's idea of a character can break a border. */
static void write_page_slide(FILE *out, void *user, const Slide *slide) {
    (void)user;
    (void)fputs("<section><pre>", out);
    for (int y = 0; y + 1 < slide->canvas->height; y++) {
        for (int x = 0; x < slide->canvas->width;) {
            const Stretch stretch = canvas_stretch(slide->canvas, &x, y);
            (void)fprintf(out, "<b class=r%d style=width:%dch>", stretch.role, stretch.width);
            put_escaped(out, stretch.text.s);
            (void)fputs("</b>", out);
        }
        (void)fputc('\n', out);
    }
    (void)fputs("</pre><p>", out);
    put_escaped(out, slide->words);
    (void)fputs("</p></section>\n", out);
}

static const char SCRIPT[] =
    "<script>\n"
    "const slides = document.querySelectorAll('section');\n"
    "let at = 0;\n"
    "function show(to) {\n"
    "  at = Math.max(0, Math.min(slides.length - 1, to));\n"
    "  slides.forEach((slide, i) => slide.hidden = i != at);\n"
    "  document.getElementById('place').textContent = (at + 1) + ' / ' + slides.length;\n"
    "}\n"
    "const moves = {ArrowRight: 1, PageDown: 1, ' ': 1, ArrowLeft: -1, PageUp: -1,\n"
    "               Home: -1e9, End: 1e9};\n"
    "addEventListener('keydown', event => {\n"
    "  if (!(event.key in moves) || event.altKey) return;\n"
    "  event.preventDefault();\n"
    "  show(at + moves[event.key]);\n"
    "});\n"
    "document.getElementById('back').onclick = () => show(at - 1);\n"
    "document.getElementById('next').onclick = () => show(at + 1);\n"
    "show(0);\n"
    "</script>\n";

void export_html(const Export *export, FILE *out) {
    const Language language = export->preferences->language;
    (void)fprintf(out,
                  "<!doctype html>\n<html lang=%s>\n<meta charset=utf-8>\n<meta name=viewport "
                  "content='width=device-width,initial-scale=1'>\n<title>",
                  language == CHINESE ? "zh-CN" : "en");
    put_escaped(out, export->playback->title.s);
    /* On a phone the screen is small, so its words are repeated under it at a readable size. */
    (void)fprintf(out,
                  "</title>\n<style>\nbody{margin:0;background:" GROUND
                  ";color:#dcdcdc;font:17px/1.5 sans-serif}\npre{width:%dch;margin:1em "
                  "auto;font:min(%.3fvw,%.3fvh)/1.2 " FONTS "}\npre "
                  "b{display:inline-block;vertical-align:top;overflow:hidden;white-space:pre}\np{"
                  "display:none;margin:1em 1em "
                  "5em}\n@media(max-width:700px){p{display:block}}\nnav{position:fixed;bottom:0;"
                  "width:100%%;text-align:center;background:" GROUND
                  "}\nbutton{font:inherit;margin:.4em 1em;padding:.4em 1.5em}\n",
                  export->width, 160.0 / export->width, 70.0 / export->height);
    for (Role role = ROLE_PLAIN; role < ROLE_COUNT; role++) {
        (void)fprintf(out, ".r%d{color:%s;background:%s;font-weight:%d}\n", role, LOOKS[role].ink,
                      LOOKS[role].paper == NULL ? "none" : LOOKS[role].paper,
                      LOOKS[role].is_bold ? 700 : 400);
    }
    (void)fputs("</style>\n", out);
    slides_write(export, out, write_page_slide, NULL);
    (void)fprintf(out,
                  "<nav><button id=back>%s</button><span id=place></span><button "
                  "id=next>%s</button></nav>\n%s</html>\n",
                  message(language, MSG_EXPORT_BACK), message(language, MSG_EXPORT_NEXT), SCRIPT);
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
