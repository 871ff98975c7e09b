/* redis.conf: a setting a line, split into words as redis-cli splits a command. Most of a stock
 * file is about sockets, logs and replicas, so a name that keystep lacks is no fault. */
#include "origin/origin.h"

#include "base/crc64.h"
#include "host/host_memory.h"
#include "host/whole_file.h"
#include "script/words.h"
#include "setting_text.h"
#include "strings/lines.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

enum {
    CONFIG_MAX_BYTES = 16 << 20,
    NAMES_MAX = 1024
};

typedef struct {
    Origin *origin;
    Words words;
    Buffer save_points; /* the `save` lines add up */
    Buffer why;
} ConfigReader;

static void note_line(Origin *origin, Bytes name, Setting setting) {
    const ConfigLine line = {label_of(name), setting};
    size_t i = 0;
    while (i < origin->line_count &&
           !bytes_equal(label_bytes(&origin->lines[i].name), label_bytes(&line.name))) {
        i++;
    }
    if (i < NAMES_MAX) {
        origin->lines[i] = line;
        origin->line_count += i == origin->line_count ? 1 : 0;
    }
}

static Bytes value_of(ConfigReader *r, Setting setting) {
    if (setting != SETTING_SAVE) {
        return r->words.at[1];
    }
    for (size_t i = 1; i < r->words.count; i++) {
        r->save_points.length = r->words.at[i].length == 0 ? 0 : r->save_points.length;
        buffer_append(&r->save_points, bytes_of(r->save_points.length > 0 ? " " : ""));
        buffer_append(&r->save_points, r->words.at[i]);
    }
    return buffer_bytes(&r->save_points);
}

static bool is_a_name(Bytes name) {
    for (size_t i = 0; i < name.length; i++) {
        if (!isalnum((unsigned char)name.data[i]) && strchr("-_.", name.data[i]) == NULL) {
            return false;
        }
    }
    return name.length > 0;
}

/* A value may be a password, so no problem quotes one. */
static bool read_line(ConfigReader *r, Bytes line, Problem *problem) {
    Bytes rest = line;
    const Bytes name = line_take_word(&rest);
    const Setting setting = setting_named(name);
    if (memchr(line.data, '\0', line.length) != NULL || !is_a_name(name) || rest.length == 0) {
        return problem_set(problem, PROBLEM_CONFIG_LINE, bytes_of(""));
    }
    note_line(r->origin, name, setting);
    if (setting == SETTING_COUNT || setting_rule(setting)->form == SETTING_IS_FIXED) {
        return true;
    }
    if (!words_split(&r->words, line, &(Problem){0}) ||
        (r->words.count != 2 && setting != SETTING_SAVE)) {
        return problem_set(problem, PROBLEM_CONFIG_WORDS, bytes_of(setting_rule(setting)->name));
    }
    return setting_read(&r->origin->settings, setting, value_of(r, setting), &r->why) ||
           problem_set(problem, PROBLEM_CONFIG_VALUE, bytes_of(setting_rule(setting)->name));
}

bool origin_read_config(Origin *origin, const char *path, Problem *problem) {
    size_t length = 0;
    char *const text = whole_file_read(path, CONFIG_MAX_BYTES, &length);
    *problem = (Problem){
        .kind = text == NULL ? PROBLEM_UNREADABLE : PROBLEM_NONE, .file = path, .error = errno};
    origin->config_name = path;
    origin->settings = settings_initial(profile_default());
    origin->lines = must(calloc(NAMES_MAX, sizeof(ConfigLine)));
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Pool pool = {.arena = &arena};
    ConfigReader r = {
        origin, {.pool = &pool, .is_literal = true}, {.pool = &pool}, {.pool = &pool}};
    Bytes rest = without_byte_order_mark((Bytes){text, length});
    for (Bytes line; problem->kind == PROBLEM_NONE && lines_next(&rest, &line);) {
        line = line_trim(line);
        problem->line++;
        if (line.length > 0 && line.data[0] != '#') {
            read_line(&r, line, problem);
        }
    }
    origin->config_mark = crc64((Bytes){text, length});
    arena_reset(&arena);
    free(text);
    return problem->kind == PROBLEM_NONE;
}

bool config_line_applies(const ConfigLine *line, const Profile *profile) {
    return line->setting != SETTING_COUNT && setting_has_effect(line->setting) &&
           setting_exists(profile, line->setting);
}

size_t config_lines_applying(const Origin *origin, const Profile *profile) {
    size_t applying = 0;
    for (size_t i = 0; i < origin->line_count; i++) {
        applying += config_line_applies(&origin->lines[i], profile) ? 1 : 0;
    }
    return applying;
}
