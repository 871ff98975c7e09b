/* The reference pages are written from the tables, and the man page and completion must keep up
 * with the command line. With KEYSTEP_REWRITE=1 this writes the pages rather than checks them. */
#include "commands/table.h"
#include "events/fields.h"
#include "host/host_memory.h"
#include "narration/trail.h"
#include "script/directives.h"
#include "study/drills.h"
#include "views/shell.h"

#include <stdio.h>
#include <stdlib.h>

static void write_commands(FILE *out) {
    static const Message ABOUT[] = {
#define COMMAND(handler, ...) MSG_ABOUT_##handler,
#include "commands/commands.def"
#undef COMMAND
    };
    (void)fputs(
        "# Commands\n\nEvery command that keystep simulates, from its command table. Replies and "
        "errors are Redis 7.2's.\n[fidelity.md](fidelity.md) lists what is left out.\n",
        out);
    for (Family family = FAMILY_STRING; family < FAMILY_COUNT; family++) {
        (void)fprintf(out, "\n## %s\n\n", FAMILY_NAMES[family]);
        for (size_t i = 0; i < command_count(); i++) {
            const Command *const command = command_at(i);
            if (command->family == family) {
                (void)fprintf(out, "- `%s%s%s`: %s\n", command->name,
                              command->syntax[0] == '\0' ? "" : " ", command->syntax,
                              message(ENGLISH, ABOUT[i]));
            }
        }
    }
}

static void write_events(FILE *out) {
    (void)fputs("# Events\n\nEvery kind of step, from the event table, for `@expect`, `@predict`, "
                "`/` and `run --events`.\nIn JSON each also has `step`, `us` and `kind`.\n\n| Kind "
                "| On screen | Fields |\n|---|---|---|\n",
                out);
    for (size_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        Event blank;
        memset(&blank, 0, sizeof blank);
        blank.kind = (EventKind)kind;
        const Fields fields = event_fields(&blank);
        (void)fprintf(out, "| `%s` | %s |", event_name(blank.kind),
                      event_label(blank.kind, ENGLISH));
        for (size_t i = 0; i < fields.count; i++) {
            (void)fprintf(out, " `%s`", fields.at[i].name);
        }
        (void)fputs(" |\n", out);
    }
}

static void assert_current(const char *name, void (*write)(FILE *out)) {
    FILE *const out = must(fopen(name, "w"));
    write(out);
    assert_int_equal(fclose(out), 0);
    if (shell("%s %s '" PROJECT_DIR "/docs/%s'", getenv("KEYSTEP_REWRITE") != NULL ? "cp" : "cmp",
              name, name)
            ->status != 0) {
        fail_msg("docs/%s is out of date. Run: KEYSTEP_REWRITE=1 ./dev test -R reference", name);
    }
}

TEST(the_reference_pages_are_current) {
    assert_current("commands.md", write_commands);
    assert_current("events.md", write_events);
}

static const char *complete(const char *line) {
    return shell("PATH=$(dirname \"$K\"):$PATH bash -c '. \"$0\"; COMP_WORDS=(%s); "
                 "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _keystep; echo \" ${COMPREPLY[*]} \"' "
                 "'" PROJECT_DIR "/views/cli/completion.bash'",
                 line)
        ->text;
}

TEST(the_man_page_and_completion_know_every_option) {
    static const char *const OPTIONS[] = {
#define OPTION(NAME, name, ...) "--" name,
#include "cli/options.def"
#undef OPTION
    };
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        assert_contains(complete("keystep --"), text_format(" %s ", OPTIONS[i]).s);
        assert_contains(shell("tr -d '\\\\' <'" PROJECT_DIR "/docs/keystep.1'")->text, OPTIONS[i]);
    }
    for (size_t i = 0; i < DRILL_TOPIC_COUNT; i++) {
        assert_contains(complete("keystep drill \"\""), DRILL_TOPICS[i]);
    }
    for (size_t i = 0; i < profile_count(); i++) {
        assert_contains(complete("keystep --profile \"\""), profile_at(i)->name);
        assert_contains(shell("$K --help")->text, profile_at(i)->name);
    }
    assert_string_equal(complete("keystep d"), " drill diff \n");
    assert_string_equal(complete("keystep play reh"), " rehash \n");
}

TEST(the_manual_names_every_directive_and_picture) {
    const char *const manual = shell("cat '" PROJECT_DIR "/docs/scripts.md'")->text;
    for (size_t i = 0; i < directive_count(); i++) {
        assert_contains(manual, text_format("`%s", directive_help(i).name).s);
    }
    for (size_t i = 0; i < PICTURE_COUNT; i++) {
        assert_contains(manual, text_format("`%s`", PICTURE_NAMES[i]).s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_pages_are_current),
        cmocka_unit_test(the_man_page_and_completion_know_every_option),
        cmocka_unit_test(the_manual_names_every_directive_and_picture),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
