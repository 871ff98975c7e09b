/* A few of each kind make the point, and the rest are counted. */
#include "cli/remarks.h"

#include "text/problem_text.h"

enum {
    SHOWN_OF_A_KIND = 10
};

void report_remarks(const char *name, const Script *script, Language language) {
    size_t shown[REMARK_KIND_COUNT] = {0};
    for (size_t i = 0; i < script->remark_count; i++) {
        const Remark *const remark = &script->remarks[i];
        const size_t all = script->remarks_of_kind[remark->kind];
        Text text = remark_text(language, remark);
        if (++shown[remark->kind] == SHOWN_OF_A_KIND && all > SHOWN_OF_A_KIND) {
            append_sentence(&text, language,
                            SAY(language, MSG_REMARKS_MORE, all - SHOWN_OF_A_KIND).s);
        }
        if (shown[remark->kind] <= SHOWN_OF_A_KIND) {
            report_at(name, remark->line, text);
        }
    }
}

void report_unsimulated(const char *name, const UnsimulatedList *list, Language language) {
    Text names = {""};
    for (const Unsimulated *each = list->of; each < list->of + list->count; each++) {
        const Text command = text_cut(bytes_of(each->name), (int)sizeof each->name);
        append_item(&names, each->times == 1
                                ? command.s
                                : SAY(language, MSG_SO_MANY_TIMES, command, each->times).s);
    }
    if (list->others > 0) {
        append_item(&names, SAY(language, MSG_SO_MANY_OTHERS, list->others).s);
    }
    if (list->count > 0) {
        report_at(name, list->of[0].first_line, SAY(language, MSG_CLI_NOT_SIMULATED, names));
    }
}

bool report_if_idle(const char *name, const Script *script, Language language) {
    if (script_acts(script)) {
        return false;
    }
    Message why = script->is_transcript ? MSG_NOTHING_IN_NOTES : MSG_NOTHING_IN_SCRIPT;
    if (script->format == FORMAT_LESSON) {
        why = script->blocks_shown > 0 ? MSG_NOTHING_IN_BLOCKS : MSG_NOTHING_WITHOUT_BLOCKS;
    }
    report_remarks(name, script, language);
    report_at(name, 0, SAY(language, why, script->blocks_shown));
    return true;
}
