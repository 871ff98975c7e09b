/* Finding a function by its layout alone, which clang-format keeps regular: only its comment, its
 * signature and its closing brace start at the margin. */
#include "player/sources.h"

#include "strings/lines.h"

/* A compiler may name the file by a longer path. */
static const SourceFile *file_named(const char *name) {
    for (size_t i = 0; name != NULL && i < SOURCE_FILE_COUNT; i++) {
        if (line_ends_with(bytes_of(name), SOURCE_FILES[i].path)) {
            return &SOURCE_FILES[i];
        }
    }
    return NULL;
}

/* Of a call that spans lines, gcc reports the first and clang the last. */
static void note_line(Emitter *emitter, Bytes line, int number, int reported) {
    if (emitter->body_line == 0 && line_ends_with(line, ") {")) {
        emitter->body_line = number + 1;
    }
    if (number <= reported && line_has(line, "EMIT(")) {
        emitter->emit_line = number;
    }
    if (number >= reported && emitter->emit_end_line == 0 && line_ends_with(line, ";")) {
        emitter->emit_end_line = number;
    }
}

bool emitter_of(const Event *event, Emitter *emitter) {
    const SourceFile *const file = file_named(event->source_file);
    if (file == NULL) {
        return false;
    }
    Bytes rest = bytes_of((const char *)file->text);
    *emitter = (Emitter){.path = file->path, .text = rest, .first_line = 1};
    Bytes line;
    for (int number = 1; lines_next(&rest, &line); number++) {
        note_line(emitter, line, number, event->source_line);
        const bool closes = bytes_equal(line, bytes_of("}"));
        if (closes && number > event->source_line) {
            emitter->text.length -= rest.length;
            return emitter->emit_line > 0;
        }
        if (closes || (line.length == 0 && emitter->body_line == 0)) {
            *emitter = (Emitter){.path = file->path, .text = rest, .first_line = number + 1};
        }
    }
    return false;
}

Text emitter_counterpart(const Emitter *emitter, const char *server) {
    const Text mark = text_format("%s:", server);
    Bytes rest = bytes_slice(emitter->text, 0, line_find(emitter->text, ") {"));
    Text names = {""};
    if (!line_has(rest, mark.s)) {
        return names;
    }
    rest = bytes_slice(rest, line_find(rest, mark.s) + strlen(mark.s), rest.length);
    rest = bytes_slice(rest, 0, line_find(rest, "."));
    for (Bytes line; lines_next(&rest, &line);) {
        line = line_trim(line_starts_with(line, " *") ? bytes_slice(line, 2, line.length) : line);
        text_append(&names, names.s[0] == '\0' ? "" : " ");
        text_append(&names, text_cut(line, 80).s);
    }
    return names;
}
