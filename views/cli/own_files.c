/* Only the command line can name these files. A script can only say which it needs. */
#include "cli/own_files.h"

#include "player/needs.h"
#include "script/read.h"
#include "subjects/loaded/telling.h"
#include "text/problem_text.h"

enum {
    LIST_WIDTH = 78
};

static void report_config(const Origin *origin, const Profile *profile, Language language) {
    const size_t applying = config_lines_applying(origin, profile);
    Text tally = SAY(language, MSG_CONFIG_APPLIES, applying);
    if (applying < origin->line_count) {
        append_sentence(&tally, language, message(language, MSG_CONFIG_NO_EFFECT));
    }
    report_at(origin->config_name, 0, tally);
    Text row = {""};
    for (size_t i = 0; i < origin->line_count; i++) {
        const Text name = text_cut(label_bytes(&origin->lines[i].name), LIST_WIDTH);
        if (config_line_applies(&origin->lines[i], profile)) {
            continue;
        }
        if (text_width(row.s) + text_width(name.s) + 2 > LIST_WIDTH) {
            print_lines(stderr, " ", bytes_of(row.s), false);
            row.s[0] = '\0';
        }
        text_append(&row, text_format(" %s", name.s).s);
    }
    print_lines(stderr, " ", bytes_of(row.s), false);
}

bool own_files_read(Arguments *arguments, Origin *origin) {
    Preferences *const preferences = &arguments->preferences;
    const char *const data = arguments->options[OPTION_LOAD];
    const char *const config = arguments->options[OPTION_CONFIG];
    Problem problem;
    if ((config != NULL && !origin_read_config(origin, config, &problem)) ||
        (data != NULL && !origin_read_data(origin, data, &problem))) {
        report_problem("", &problem, preferences);
        return false;
    }
    preferences->origin = data != NULL || config != NULL ? origin : NULL;
    if (config != NULL) {
        report_config(origin, profile_for(preferences), preferences->language);
    }
    return true;
}

static bool is_satisfied(const char *name, const Input *needs, const Preferences *preferences) {
    const Need need = need_of(needs, preferences->origin);
    if (need.state == NEED_UNMET) {
        report_problem(name,
                       &(const Problem){
                           .kind = PROBLEM_NEEDS_FILE, .line = needs->line, .context = need.option},
                       preferences);
    } else if (need.state == NEED_MET_BY_ANOTHER) {
        report_at(
            name, needs->line,
            SAY(preferences->language, MSG_OTHER_FILE, text_cut(path_last_part(need.given), 60)));
    }
    return need.state != NEED_UNMET;
}

bool own_files_satisfy(const char *name, const Script *script, const Preferences *preferences) {
    bool ok = true;
    for (const Input *input = script->inputs; input < script->inputs + script->count; input++) {
        ok = (input->kind != INPUT_NEEDS || is_satisfied(name, input, preferences)) && ok;
    }
    return ok;
}

void report_loading(const World *world, bool in_full, Language language) {
    if (!origin_has_data(world->options.origin)) {
        return;
    }
    size_t keys = 0;
    for (const Db *db = world->engine.dbs; db < world->engine.dbs + DB_COUNT; db++) {
        keys += table_count(&db->keys);
    }
    const Text left_out = left_out_text(&world->loading.report, language);
    Text text = in_full ? SAY(language, MSG_CLI_LOADED, keys) : (Text){""};
    if (left_out.s[0] != '\0') {
        append_sentence(&text, language, left_out.s);
    }
    if (text.s[0] != '\0') {
        report_at(world->options.origin->data_name, 0, text);
    }
}

Status check_data(const Preferences *preferences) {
    Script *const script = source_read(NULL, preferences);
    RunOptions options = options_for(script, preferences);
    options.world.detail = EVENTS_OF_INPUTS;
    Runner runner;
    runner_open(&runner, options);
    const Problem problem =
        runner_problem(&runner, runner_play(&runner, script->inputs, NOT_CUT, (Listener){0}), 0);
    if (problem.kind == PROBLEM_NONE) {
        report_loading(runner.world, true, preferences->language);
    }
    runner_close(&runner);
    script_free(script);
    return problem.kind == PROBLEM_NONE ? STATUS_DONE : report_problem("", &problem, preferences);
}
