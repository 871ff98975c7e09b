/* Only the command line can name a file. Nothing in a script ever does. */
#include "cli/source.h"

#include "support/escape.h"
#include "support/host_memory.h"
#include "support/lines.h"
#include "terminal/progress.h"
#include "text/ascii.h"
#include "text/problem_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void print_place(FILE *out, const char *name, size_t line) {
    progress_clear();
    escape_print(out, bytes_of(strcmp(name, "-") == 0 ? "<stdin>" : name));
    if (line > 0) {
        (void)fprintf(out, ":%zu", line);
    }
    (void)fputs(": ", out);
}

void print_lines(FILE *out, const char *indent, Bytes text, bool ascii) {
    for (Bytes line; lines_next(&text, &line);) {
        (void)fputs(indent, out);
        while (line.length > 0) {
            const Escaped next = escape_next(&line);
            (void)fputs(ascii ? text_in_ascii(next.text).s : next.text, out);
        }
        (void)fputc('\n', out);
    }
}

Status report_at(const char *name, size_t line, Text what) {
    (void)fflush(stdout);
    print_place(stderr, name, line);
    print_lines(stderr, "", bytes_of(what.s), false);
    return STATUS_BAD_INPUT;
}

Status report_problem(const char *name, const Problem *problem, const Preferences *preferences) {
    return report_at(name, problem->line, problem_text(preferences->language, problem));
}

static void report_unreadable(const char *name, int error, Language language) {
    Text why =
        SAY(language, error == ENOENT ? MSG_CLI_NO_SUCH : MSG_CLI_UNREADABLE, strerror(error));
    Suggestion suggestion = {.typed = bytes_of(name)};
    for (size_t i = 0; i < LESSON_COUNT && error == ENOENT; i++) {
        suggestion_offer(&suggestion, LESSONS[i].name);
    }
    append_suggestion(&why, language, &suggestion);
    report_at(name, 0, why);
}

static ScriptFormat format_of(const char *name, ScriptFormat otherwise) {
    static const char *const ENDINGS[] = {".md", ".markdown", ".mdx", ".html", ".htm"};
    const char *const dot = strrchr(name, '.');
    return dot != NULL && bytes_is_any(bytes_of(dot), ENDINGS, COUNT_OF(ENDINGS)) ? FORMAT_LESSON
                                                                                  : otherwise;
}

/* Stops just past the size limit, which script_read then reports. NULL on a read error. */
static Script *read_stream(FILE *in, ScriptFormat format) {
    char *text = NULL;
    size_t length = 0;
    size_t capacity = 0;
    do {
        text = array_with_room(text, length, &capacity, 1);
        const size_t wanted = ((size_t)SCRIPT_MAX_MIB << 20) + 1 - length;
        length +=
            fread(text + length, 1, capacity - length < wanted ? capacity - length : wanted, in);
    } while (length == capacity);
    Script *const script = ferror(in) ? NULL : script_read((Bytes){text, length}, format);
    free(text);
    return script;
}

static Script *read_path(const char *path, ScriptFormat format) {
    FILE *const in = fopen(path, "rb");
    Script *const script = in == NULL ? NULL : read_stream(in, format_of(path, format));
    const int error = errno;
    if (in != NULL) {
        (void)fclose(in);
    }
    errno = error;
    return script;
}

Script *source_read_quietly(const char *path) {
    return read_path(path, FORMAT_SCRIPT);
}

static Script *read_file(const char *name, ScriptFormat format, Language language) {
    const bool is_stdin = strcmp(name, "-") == 0;
    if (is_stdin && isatty(STDIN_FILENO)) {
        print_lines(stderr, "", bytes_of(message(language, MSG_CLI_READING_KEYS)), false);
    }
    Script *const script = is_stdin ? read_stream(stdin, format) : read_path(name, format);
    if (script == NULL) {
        report_unreadable(name, errno, language);
    }
    return script;
}

static Script *read_named(const char *name, ScriptFormat format, const Preferences *preferences) {
    const Lesson *const lesson = lesson_named(name);
    Script *const script = lesson != NULL ? lesson_script(lesson, preferences->language)
                                          : read_file(name, format, preferences->language);
    if (script == NULL || script->problem.kind == PROBLEM_NONE) {
        return script;
    }
    report_problem(name, &script->problem, preferences);
    script_free(script);
    return NULL;
}

Script *source_read(const char *name, const Preferences *preferences) {
    return read_named(name, FORMAT_SCRIPT, preferences);
}

Script *source_read_folded(const char *name, const Preferences *preferences) {
    return read_named(name, FORMAT_FOLDED, preferences);
}

Playback *source_play(const char *name, const Preferences *preferences) {
    Script *const script = source_read(name, preferences);
    if (script == NULL) {
        return NULL;
    }
    const char *const slash = strrchr(name, '/');
    Problem problem;
    Playback *const playback =
        playback_open(script, bytes_of(slash == NULL ? name : slash + 1), preferences, &problem);
    playback->lesson = lesson_named(name);
    progress_clear();
    if (problem.kind != PROBLEM_NONE) {
        report_problem(name, &problem, preferences);
        playback_close(playback);
        return NULL;
    }
    return playback;
}
