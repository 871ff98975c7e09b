/* Reads plain scripts itself, and hands anything else to the reader of transcripts. */
#include "script/plain.h"

#include "script/comments.h"
#include "script/guess.h"
#include "script/transcript.h"
#include "strings/lines.h"

/* Every line is what redis-cli would be given, and redis-cli knows no comment after a command. */
static bool add_plain_lines(Script *script, Bytes text) {
    const bool has_marks = line_has(text, " #") || line_has(text, " //");
    for (Bytes line; lines_next(&text, &line); script->problem.line++) {
        line = line_trim(line);
        if (script_skips(line)) {
            continue;
        }
        if (has_marks && without_comment(line).length < line.length &&
            command_without_comment(line, &script->words, &(bool){false}).length < line.length) {
            script_remark(script, REMARK_MARK_IS_DATA, script->problem.line, line);
        }
        if (!script_add_line(script, line, line, script->problem.line, IN_A_SCRIPT)) {
            return false;
        }
    }
    return true;
}

bool script_add_lines(Script *script, Bytes text, size_t first_line, Surroundings around) {
    const Prompts prompts = prompts_of(text, &script->words);
    const bool is_file = around == AROUND_NOTHING && script->format != FORMAT_TYPED;
    const bool is_one_typed_line = script->format == FORMAT_TYPED && !line_has(text, "\n");
    script->problem.line = first_line;
    if (!prompts.any && around != AROUND_GUESSED_BLOCK &&
        (is_one_typed_line || !looks_like_notes(text, is_file, &script->words))) {
        return add_plain_lines(script, text);
    }
    script->is_transcript = true;
    script->is_article = is_file;
    script->format = script->format == FORMAT_FOLDED ? FORMAT_SCRIPT : script->format;
    return transcript_add_to(script, text, first_line, &prompts, around);
}
