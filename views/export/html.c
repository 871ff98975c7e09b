/* A page that steps through screens which were drawn beforehand. It looks as keystep.html does. */
#include "export/slides.h"

#include "host/host_memory.h"
#include "web/screen_json.h"

#include <stdlib.h>
#include <string.h>

/* Inside a script element, only a "<" can start markup. JSON has another way to write it. */
static void write_json(FILE *out, json_t *value) {
    char *const text = must(json_dumps(must(value), JSON_COMPACT));
    for (const char *at = text; *at != '\0';) {
        const size_t plain = strcspn(at, "<");
        (void)fwrite(at, 1, plain, out);
        at += plain;
        if (*at != '\0') {
            (void)fputs("\\u003c", out);
            at++;
        }
    }
    free(text);
    json_decref(value);
}

static void write_slide(FILE *out, void *user, const Slide *slide) {
    bool *const is_first = user;
    (void)fputs(*is_first ? "" : ",\n", out);
    write_json(out, json_of_screen(slide->canvas));
    *is_first = false;
}

void export_html(const Export *export, FILE *out) {
    Export captioned = *export;
    captioned.has_captions = true;
    (void)fputs((const char *)SLIDES_PAGE, out);
    (void)fprintf(out,
                  "<script id=\"slides\" type=\"application/json\">\n{\"first\":%zu,\"labels\":",
                  export->is_one_screen ? playback_screen_number(export->playback) : 1);
    write_json(out, json_of_labels(export->preferences->language));
    (void)fputs(",\n\"chapters\":", out);
    write_json(out, export->is_one_screen ? json_array() : json_of_chapters(export->playback));
    (void)fputs(",\n\"screens\":[\n", out);
    slides_write(&captioned, out, write_slide, &(bool){true});
    (void)fputs("]}\n</script>\n", out);
}
