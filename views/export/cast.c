/* An asciicast, version 2: a header, then a JSON array for each screen and each chapter's marker.
 */
#include "export/slides.h"

#include "host/host_memory.h"

#include <jansson.h>
#include <stdlib.h>

enum {
    STEP_SECONDS = 3,
    PROSE_SECONDS = 9
};

static const char *const CODES[ROLE_COUNT] = {[ROLE_PLAIN] = "0",
                                              [ROLE_STRONG] = "0;1",
                                              [ROLE_MUTED] = "0;38;5;244",
                                              [ROLE_CHANGED] = "0;1;38;5;16;48;5;220",
                                              [ROLE_VISITED] = "0;1;38;5;32",
                                              [ROLE_DEAD] = "0;1;38;5;197",
                                              [ROLE_ALIVE] = "0;38;5;28",
                                              [ROLE_ACCENT] = "0;38;5;166",
                                              [ROLE_BAR] = "0;1;38;5;231;48;5;24"};

static void write_line(FILE *out, json_t *value) {
    json_dumpf(must(value), out, JSON_ENSURE_ASCII);
    (void)fputc('\n', out);
    json_decref(value);
}

static void write_slide(FILE *out, void *user, const Slide *slide) {
    double *const seconds = user;
    char *text = NULL;
    size_t length = 0;
    FILE *const screen = must(open_memstream(&text, &length));
    for (int y = 0; y < slide->canvas->height; y++) {
        (void)fprintf(screen, "\033[%dH", y + 1);
        for (int x = 0; x < slide->canvas->width;) {
            const Stretch stretch = canvas_stretch(slide->canvas, &x, y);
            (void)fprintf(screen, "\033[%sm%s", CODES[stretch.role], stretch.text.s);
        }
    }
    (void)fclose(screen);
    if (slide->chapter != NULL) {
        write_line(out, json_pack("[fss]", *seconds, "m", slide->chapter));
    }
    write_line(out, json_pack("[fss]", *seconds, "o", text));
    *seconds += slide->is_prose ? PROSE_SECONDS : STEP_SECONDS;
    free(text);
}

void export_cast(const Export *export, FILE *out) {
    double seconds = 0;
    write_line(out, json_pack("{sisisiss}", "version", 2, "width", export->width, "height",
                              export->height, "title", export->playback->title.s));
    slides_write(export, out, write_slide, &seconds);
    write_line(out, json_pack("[fss]", seconds, "o",
                              "\033[0m")); /* so that the last screen stays a while */
}
