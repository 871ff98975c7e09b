/* `keystep export`: a lesson or script as a page, a recording, a picture or a handout. */
#include "cli/place.h"
#include "export/slides.h"
#include "host/host_memory.h"
#include "host/paths.h"
#include "host/whole_file.h"

#include <stdlib.h>

static const char *const FORMATS[] = {"html", "cast", "svg", "md"};
static void (*const WRITERS[COUNT_OF(FORMATS)])(const Export *export, FILE *out) = {
    export_html, export_cast, export_svg, export_markdown};

static bool is_an_input(const Arguments *arguments, const char *path) {
    const char *const script = script_argument(arguments);
    const Origin *const origin = arguments->preferences.origin;
    return (script != NULL && lesson_named(script) == NULL && path_is_same_file(script, path)) ||
           (origin != NULL && origin_has_file(origin, path));
}

static Status write_out(const Arguments *arguments, const Export *export, size_t format) {
    const char *const path = arguments->options[OPTION_OUTPUT];
    if (!export->is_one_screen && !slides_are_few(export)) {
        return report_at(
            export->playback->title.s, 0,
            SAY(arguments->preferences.language, MSG_EXPORT_TOO_LONG, (int64_t)SLIDES_MAX));
    }
    if (path != NULL && is_an_input(arguments, path)) {
        return report_at(
            path, 0, text_of_string(message(arguments->preferences.language, MSG_CLI_IS_INPUT)));
    }
    char *text = NULL;
    size_t length = 0;
    FILE *const out = path == NULL ? stdout : must(open_memstream(&text, &length));
    WRITERS[format](export, out);
    const bool ok =
        path == NULL || (fclose(out) == 0 && whole_file_write(path, (Bytes){text, length}));
    const Status status = ok ? STATUS_DONE : report_unwritable(arguments, path);
    free(text);
    return status;
}

Status export_action(const Arguments *arguments) {
    Export export = {NULL, &arguments->preferences, 80, 24, false, false};
    size_t format = COUNT_OF(FORMATS);
    if (!option_choice(arguments, OPTION_FORMAT, FORMATS, COUNT_OF(FORMATS), &format) ||
        !(format < COUNT_OF(FORMATS) ||
          report_usage(arguments, text_of_string(message(arguments->preferences.language,
                                                         MSG_EXPORT_NEEDS_FORMAT)))) ||
        !option_size(arguments, &export.width, &export.height) ||
        (export.playback = open_at_place(arguments, SIZE_MAX)) == NULL) {
        return STATUS_BAD_INPUT;
    }
    export.is_one_screen =
        WRITERS[format] == export_svg || arguments->options[OPTION_SCREEN] != NULL;
    const Status status = write_out(arguments, &export, format);
    playback_close(export.playback);
    return status;
}
