/* `keystep lessons`: one line a lesson, its name first. */
#include "cli/actions.h"
#include "script/read.h"

Status lessons_action(const Arguments *arguments) {
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        Script *const script = lesson_script(&LESSONS[i], arguments->preferences.language);
        print_lines(stdout, text_format("%-16s", LESSONS[i].name).s, script->title,
                    arguments->preferences.ascii);
        script_free(script);
    }
    return STATUS_DONE;
}
