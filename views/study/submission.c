/* An answer is whatever stands under its command and is not in the sheet. It is not read as a
 * script would be, since "set" and “OK” are fair answers. */
#include "study/submission.h"

#include "host/host_memory.h"
#include "script/prompts.h"
#include "strings/lines.h"
#include "study/typed.h"

#include <stdlib.h>

enum {
    ADDED_LINES_MAX = 10000 /* between two commands, so that looking for a lost one stays cheap */
};

typedef struct {
    Bytes rest;
    size_t line; /* of the one before the rest */
} Place;

bool is_left_blank(Bytes text) {
    while (typed_take(&text, " |\r|\n|\t|_|?|？|＿")) {
    }
    return text.length == 0;
}

/* Whether the line has this command, however it is spaced. *after is what follows that. */
static bool has_command(Bytes line, const Input *input, Bytes *after) {
    const size_t prompt = line_find(line, ">");
    Bytes command = input->operand;
    *after = line_trim(input->was_prompted && prompt < line.length
                           ? bytes_slice(line, prompt + 1, line.length)
                           : line);
    if (!bytes_is(line_take_word(after), text_cut(line_take_word(&command), 100).s)) {
        return false;
    }
    while (command.length > 0) {
        if (!bytes_equal(line_take_word(after), line_take_word(&command))) {
            return false;
        }
    }
    return after->length == 0 || typed_take(after, "#|//|->|=>|→");
}

static const Input *next_command(const Sheet *sheet, const Task *task) {
    while (++task < sheet->tasks + sheet->count) {
        if (input_is_plain_command(task->input)) {
            return task->input;
        }
    }
    return NULL;
}

/* Gives up at the next command, or else a changed one would be mistaken for its later twin. */
static bool find_command(Place *place, const Input *input, const Input *next, Bytes *after) {
    Place at = *place;
    for (Bytes line; at.line < place->line + ADDED_LINES_MAX && lines_next(&at.rest, &line);) {
        at.line++;
        if (has_command(line, input, after)) {
            *place = at;
            return true;
        }
        if (next != NULL && has_command(line, next, after)) {
            break;
        }
    }
    return false;
}

/* The lines of the sheet from under a command, and any reply that it has, down to the next one. */
static Bytes text_under(Place *sheet, const Input *input, const Input *next) {
    Bytes line;
    size_t last = input->line;
    for (Bytes reply = input->expected; lines_next(&reply, &line);) {
        last++;
    }
    while (sheet->line < last && lines_next(&sheet->rest, &line)) {
        sheet->line++;
    }
    Place end = *sheet;
    while ((next == NULL || end.line < next->line) && lines_next(&end.rest, &line)) {
        end.line++;
    }
    return bytes_slice(sheet->rest, 0, sheet->rest.length - end.rest.length);
}

static bool is_among(Bytes text, Bytes lines) {
    for (Bytes other; lines_next(&lines, &other);) {
        if (bytes_equal(text, line_trim(other))) {
            return true;
        }
    }
    return false;
}

/* The first run of lines that are the student's own. */
static Bytes answer_under(Bytes rest, Bytes printed_next) {
    Bytes answer = {rest.data, 0};
    for (Bytes line; lines_next(&rest, &line);) {
        const Bytes text = line_trim(line);
        const bool is_printed = is_among(text, printed_next);
        const bool is_aside = is_left_blank(text) || line_starts_with(text, "#");
        if ((!is_aside && is_printed) || (is_aside && answer.length > 0) ||
            has_certain_prompt(text) || line_starts_with(text, "> ")) {
            break;
        }
        answer.data = answer.length == 0 ? line.data : answer.data;
        answer.length = is_aside ? 0 : (size_t)(line.data - answer.data) + line.length;
    }
    return answer;
}

/* An answer may have been written on the line that was left for it: "__5__". */
static Bytes without_ruled_line(Bytes text) {
    Bytes inside = line_trim(text);
    while (line_starts_with(inside, "_")) {
        inside = bytes_slice(inside, 1, inside.length);
    }
    while (line_ends_with(inside, "_")) {
        inside.length--;
    }
    return line_trim(inside);
}

static TaskOutcome outcome_of(const Task *task, Bytes written) {
    if (is_left_blank(written)) {
        return OUTCOME_BLANK;
    }
    return task_accepts(task, written) || task_accepts(task, without_ruled_line(written))
               ? OUTCOME_RIGHT
               : OUTCOME_WRONG;
}

Marked *submission_mark(const Sheet *sheet, Bytes original, Bytes copy) {
    Marked *const marks = must(calloc(sheet->question_count, sizeof *marks));
    Marked *mark = marks;
    Place in_sheet = {without_byte_order_mark(original), 0};
    Place place = {without_byte_order_mark(copy), 0};
    for (const Task *task = sheet->tasks; task < sheet->tasks + sheet->count; task++) {
        if (!input_is_plain_command(task->input) && task->printed == NULL) {
            continue;
        }
        const Input *const next = next_command(sheet, task);
        Bytes beside;
        const bool is_there = find_command(&place, task->input, next, &beside);
        if (task->printed == NULL) {
            continue;
        }
        *mark = (Marked){task, OUTCOME_CHANGED, 0, bytes_of("")};
        if (is_there) {
            const Bytes under = answer_under(place.rest, text_under(&in_sheet, task->input, next));
            const bool is_own =
                beside.length > 0 && !line_has(task->input->text, text_cut(beside, 200).s);
            mark->written = under.length == 0 && is_own ? beside : under;
            mark->outcome = outcome_of(task, mark->written);
            mark->line = place.line;
        }
        mark++;
    }
    return marks;
}
