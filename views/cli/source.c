/* Only the command line can name a file. Nothing in a script ever does. */
#include "cli/source.h"

#include "cli/own_files.h"
#include "script/read.h"
#include "script/script_file.h"
#include "strings/escape.h"
#include "strings/lines.h"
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
        while (ascii && plain_length(line) < line.length) {
            const size_t plain = plain_length(line);
            (void)fwrite(line.data, 1, plain, out);
            line = bytes_slice(line, plain, line.length);
            (void)fputs(text_in_ascii(escape_next(&line).text).s, out);
        }
        escape_print(out, line);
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
    return report_at(problem->file != NULL ? problem->file : name, problem->line,
                     problem_text(preferences->language, problem));
}

static void report_unreadable(const char *name, int error, Language language) {
    Text why =
        error == ENOENT
            ? text_of_string(message(language, MSG_CLI_NO_SUCH))
            : problem_text(language, &(const Problem){.kind = PROBLEM_UNREADABLE, .error = error});
    Suggestion suggestion = {.typed = bytes_of(name)};
    for (size_t i = 0; i < LESSON_COUNT && error == ENOENT; i++) {
        suggestion_offer(&suggestion, LESSONS[i].name);
    }
    append_suggestion(&why, language, &suggestion);
    report_at(name, 0, why);
}

static Script *read_file(const char *name, ScriptFormat format, Language language) {
    if (strcmp(name, "-") == 0 && isatty(STDIN_FILENO)) {
        print_lines(stderr, "", bytes_of(message(language, MSG_CLI_READING_KEYS)), false);
    }
    Script *const script = script_read_file(name, format);
    if (script == NULL) {
        report_unreadable(name, errno, language);
    }
    return script;
}

static Script *read_named(const char *name, ScriptFormat format, const Preferences *preferences) {
    if (name == NULL) {
        return script_read(bytes_of(""), format);
    }
    const Lesson *const lesson = lesson_named(name);
    Script *const script = lesson != NULL ? lesson_script(lesson, preferences->language)
                                          : read_file(name, format, preferences->language);
    if (script != NULL && script->problem.kind != PROBLEM_NONE) {
        report_problem(name, &script->problem, preferences);
    } else if (script == NULL || own_files_satisfy(name, script, preferences)) {
        return script;
    }
    script_free(script);
    return NULL;
}

Script *source_read(const char *name, const Preferences *preferences) {
    return read_named(name, FORMAT_SCRIPT, preferences);
}

Script *source_read_folded(const char *name, const Preferences *preferences) {
    return read_named(name, FORMAT_FOLDED, preferences);
}

Playback *source_play(const char *name, ScriptFormat format, const Preferences *preferences) {
    Script *const script = read_named(name, format, preferences);
    if (script == NULL) {
        return NULL;
    }
    const Origin *const origin = preferences->origin;
    const char *const title = name == NULL && origin_has_data(origin) ? origin->data_name : name;
    Problem problem;
    Playback *const playback =
        playback_open(script, path_last_part(title == NULL ? "" : title), preferences, &problem);
    playback->lesson = name == NULL || origin != NULL ? NULL : lesson_named(name);
    playback->is_sandbox = name == NULL;
    progress_clear();
    if (problem.kind != PROBLEM_NONE) {
        report_problem(name, &problem, preferences);
        playback_close(playback);
        return NULL;
    }
    return playback;
}
