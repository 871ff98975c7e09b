/* The file is read afresh before each change, and replaced whole. */
#include "study/record.h"

#include "host/host_memory.h"
#include "host/whole_file.h"

#include <stdlib.h>
#include <sys/stat.h>

enum {
    FORMAT_VERSION = 1
};

static bool read_standing(json_t *entry, Standing *standing) {
    json_int_t numbers[3] = {0};
    int is_done = 0;
    const bool ok = json_unpack(entry, "{sIsIsIsb}", "step", &numbers[0], "steps", &numbers[1],
                                "chapter", &numbers[2], "done", &is_done) == 0;
    *standing = (Standing){numbers[0], numbers[1], numbers[2], is_done != 0};
    return ok;
}

static RecordHealth health_of(json_t *root) {
    const json_int_t version = json_integer_value(json_object_get(root, "version"));
    json_t *const lessons = json_object_get(root, "lessons");
    bool is_sound = version == FORMAT_VERSION && json_is_object(lessons);
    for (void *each = json_object_iter(lessons); each != NULL;
         each = json_object_iter_next(lessons, each)) {
        is_sound &= read_standing(json_object_iter_value(each), &(Standing){0});
    }
    if (version > FORMAT_VERSION) {
        return RECORD_TOO_NEW;
    }
    return is_sound ? RECORD_SOUND : RECORD_DAMAGED;
}

static void read_file(Record *record) {
    if (stat(record->path.text, &(struct stat){0}) != 0) {
        return;
    }
    json_t *const root = json_load_file(record->path.text, 0, NULL);
    record->health = health_of(root);
    json_decref(record->health == RECORD_SOUND ? record->root : root);
    record->root = record->health == RECORD_SOUND ? root : record->root;
}

void record_open(Record *record) {
    *record =
        (Record){state_path("progress.json"),
                 must(json_pack("{sis{}}", "version", FORMAT_VERSION, "lessons")), RECORD_SOUND};
    read_file(record);
}

void record_close(Record *record) {
    json_decref(record->root);
    record->root = NULL;
}

Standing record_standing(const Record *record, const char *lesson) {
    Standing standing;
    read_standing(json_object_get(json_object_get(record->root, "lessons"), lesson), &standing);
    return standing;
}

const char *record_latest(const Record *record) {
    const char *const name = json_string_value(json_object_get(record->root, "latest"));
    return name == NULL ? "" : name;
}

void record_note(Record *record, const char *lesson, Standing standing) {
    if (record->root == NULL) {
        return;
    }
    read_file(record);
    standing.is_done |= record_standing(record, lesson).is_done;
    json_object_set_new(json_object_get(record->root, "lessons"), lesson,
                        json_pack("{sIsIsIsb}", "step", (json_int_t)standing.step, "steps",
                                  (json_int_t)standing.steps, "chapter",
                                  (json_int_t)standing.chapter, "done", standing.is_done));
    json_object_set_new(record->root, "latest", json_string(lesson));
    if (record->health != RECORD_DAMAGED && record->health != RECORD_TOO_NEW) {
        char *const text = must(json_dumps(record->root, JSON_INDENT(2)));
        record->health =
            state_prepare(&record->path) && whole_file_write(record->path.text, bytes_of(text))
                ? RECORD_SOUND
                : RECORD_UNWRITABLE;
        free(text);
    }
}

RecordHealth record_take_in(Record *record, const char *path) {
    json_t *const root = json_load_file(path, 0, NULL);
    const RecordHealth health = health_of(root);
    json_t *const lessons = health == RECORD_SOUND ? json_object_get(root, "lessons") : NULL;
    for (void *each = json_object_iter(lessons); each != NULL;
         each = json_object_iter_next(lessons, each)) {
        Standing standing;
        read_standing(json_object_iter_value(each), &standing);
        record_note(record, json_object_iter_key(each), standing);
    }
    json_decref(root);
    return health;
}
