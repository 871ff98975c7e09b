/* `keystep grade`: marks students' copies of a sheet by what the sheet's own commands reply. */
#include "cli/actions.h"
#include "cli/remarks.h"
#include "host/whole_file.h"
#include "script/read.h"
#include "strings/escape.h"
#include "strings/lines.h"
#include "study/submission.h"
#include "terminal/progress.h"
#include "text/problem_text.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    const Sheet *sheet;
    Bytes original;
    Language language;
    bool is_csv;
} Grader;

/* A spreadsheet would run a cell that starts like a formula, so that gets an apostrophe. */
static void print_cell(const char *text, const char *after) {
    Bytes rest = bytes_of(text);
    const bool is_formula =
        text[strspn(text, " ")] != '\0' && strchr("=+-@", text[strspn(text, " ")]) != NULL;
    const char *const quote = strpbrk(text, ",;\"") != NULL ? "\"" : "";
    (void)printf("%s%s", quote, is_formula ? "'" : "");
    while (rest.length > 0) {
        const Escaped next = escape_next(&rest);
        (void)fputs(next.text[0] == '"' ? "\"\"" : next.text, stdout);
    }
    (void)printf("%s%s", quote, after);
}

/* "wrong: 2, 5; blank: 3" */
static Text note_of(const Grader *grader, const Marked *marks) {
    static const Message LABELS[OUTCOME_COUNT] = {[OUTCOME_WRONG] = MSG_GRADE_WRONG,
                                                  [OUTCOME_BLANK] = MSG_GRADE_BLANK,
                                                  [OUTCOME_CHANGED] = MSG_GRADE_CHANGED};
    Text note = {""};
    for (TaskOutcome outcome = OUTCOME_WRONG; outcome < OUTCOME_COUNT; outcome++) {
        Text numbers = {""};
        for (size_t i = 0; i < grader->sheet->question_count; i++) {
            if (marks[i].outcome == outcome) {
                append_item(&numbers, text_format("%zu", i + 1).s);
            }
        }
        if (numbers.s[0] != '\0') {
            text_append(&note, note.s[0] == '\0' ? "" : "; ");
            text_append(
                &note,
                SAY(grader->language, LABELS[outcome], text_cut(bytes_of(numbers.s), 200)).s);
        }
    }
    return note;
}

static void print_tally(const Grader *grader, const char *name, size_t right, Text note) {
    if (grader->is_csv) {
        print_cell(name, text_format(",%zu,%zu,", right, grader->sheet->question_count).s);
        print_cell(note.s, "\n");
        return;
    }
    print_place(stdout, name, 0);
    (void)printf("%zu/%zu%s%s\n", right, grader->sheet->question_count,
                 note.s[0] == '\0' ? "" : "  ", note.s);
}

static void print_mistake(const Grader *grader, const char *name, const Marked *mark) {
    print_place(stdout, name, mark->line);
    print_lines(stdout, "", mark->task->input->operand, false);
    (void)printf("  %s:\n", message(grader->language, MSG_GRADE_WRITTEN));
    print_lines(stdout, "    ", mark->written, false);
    (void)printf("  %s:\n", message(grader->language, MSG_GRADE_REPLY));
    print_lines(stdout, "    ", bytes_of(mark->task->printed), false);
}

static Status mark_copy(const Grader *grader, const char *name, Bytes copy) {
    Marked *const marks = submission_mark(grader->sheet, grader->original, copy);
    size_t right = 0;
    for (const Marked *mark = marks; mark < marks + grader->sheet->question_count; mark++) {
        right += mark->outcome == OUTCOME_RIGHT ? 1 : 0;
        if (mark->outcome == OUTCOME_WRONG && !grader->is_csv) {
            print_mistake(grader, name, mark);
        }
    }
    print_tally(grader, name, right, note_of(grader, marks));
    free(marks);
    return right == grader->sheet->question_count ? STATUS_DONE : STATUS_CHECK_FAILED;
}

/* One that cannot be read still has its row, so that no student goes missing. */
static Status grade_file(const Grader *grader, const char *name) {
    size_t length = 0;
    char *const text = whole_file_read(name, (uint64_t)SCRIPT_MAX_MIB << 20, &length);
    Problem problem = {.line = 1};
    Status status = STATUS_BAD_INPUT;
    if (text != NULL && script_check_encoding((Bytes){text, length}, &problem)) {
        status = mark_copy(grader, name, (Bytes){text, length});
    } else {
        const Text why = text == NULL ? text_of_string(strerror(errno))
                                      : problem_text(grader->language, &problem);
        print_tally(grader, name, 0, SAY(grader->language, MSG_GRADE_UNREAD, why));
    }
    free(text);
    return status;
}

static Status grade_all(const Arguments *arguments, const Sheet *sheet) {
    size_t length = 0;
    char *const text =
        whole_file_read(arguments->files[0], (uint64_t)SCRIPT_MAX_MIB << 20, &length);
    const Grader grader = {sheet, text == NULL ? bytes_of("") : (Bytes){text, length},
                           arguments->preferences.language, arguments->options[OPTION_CSV] != NULL};
    Status worst = STATUS_DONE;
    (void)fputs(grader.is_csv ? "file,right,of,note\n" : "", stdout);
    for (size_t i = 1; i < arguments->file_count; i++) {
        const Status status = grade_file(&grader, arguments->files[i]);
        worst = status > worst ? status : worst;
    }
    free(text);
    return worst;
}

Status grade_action(const Arguments *arguments) {
    const Preferences *const preferences = &arguments->preferences;
    const char *const name = arguments->files[0];
    if (arguments->file_count < 2) {
        report_usage(arguments, text_of_string(message(preferences->language, MSG_GRADE_NEEDS)));
        return STATUS_BAD_INPUT;
    }
    Script *const script = source_read(name, preferences);
    if (script == NULL) {
        return STATUS_BAD_INPUT;
    }
    Sheet sheet = sheet_run(script, options_for(script, preferences));
    progress_clear();
    Status status = STATUS_BAD_INPUT;
    report_unsimulated(name, &sheet.unsimulated, preferences->language);
    if (sheet.problem.kind != PROBLEM_NONE) {
        report_problem(name, &sheet.problem, preferences);
    } else if (sheet.question_count == 0) {
        report_at(name, 0, text_of_string(message(preferences->language, MSG_GRADE_NO_QUESTIONS)));
    } else {
        status = grade_all(arguments, &sheet);
    }
    sheet_release(&sheet);
    script_free(script);
    return status;
}
