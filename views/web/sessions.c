/* Another tab may have the same session open. So a file is replaced only if it is as this page left
 * it; otherwise the work goes to a new one. */
#include "web/sessions.h"

#include "base/crc64.h"
#include "host/host_memory.h"
#include "host/whole_file.h"
#include "player/saving.h"
#include "script/writing.h"

#include <glob.h>
#include <stdlib.h>

Text session_name(unsigned number) {
    return text_format("sessions/session-%u.redis", number);
}

json_t *sessions_listed(void) {
    json_t *const numbers = json_array();
    glob_t found = {0};
    (void)glob(state_path("sessions/session-*.redis").text, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const json_int_t number = strtol(strrchr(found.gl_pathv[i], '-') + 1, NULL, 10);
        size_t place = 0;
        while (json_integer_value(json_array_get(numbers, place)) > number && number > 0) {
            place++;
        }
        json_array_insert_new(numbers, place, json_integer(number));
    }
    globfree(&found);
    return numbers;
}

char *session_text(Timeline *timeline, size_t *length) {
    char *text = NULL;
    FILE *const out = must(open_memstream(&text, length));
    script_write_timeline(out, timeline);
    (void)fclose(out);
    return must(text);
}

KeptLine *session_of(Playback *playback) {
    const size_t depth = timeline_branch_depth(&playback->timeline);
    if (playback->kept_what_if.depth != depth) {
        playback->kept_what_if = (KeptLine){.depth = depth};
    }
    return depth == 0 ? &playback->kept : &playback->kept_what_if;
}

/* 0 if there is no such file. */
static uint64_t mark_of(unsigned number) {
    size_t length = 0;
    char *const text = whole_file_read(state_path(session_name(number).s).text, SIZE_MAX, &length);
    const uint64_t mark = text == NULL ? 0 : crc64((Bytes){text, length});
    free(text);
    return mark;
}

static unsigned unused_number(void) {
    json_t *const numbers = sessions_listed();
    const json_int_t newest = json_integer_value(json_array_get(numbers, 0));
    json_decref(numbers);
    return (unsigned)newest + 1;
}

void sessions_keep(Page *page, Playback *playback) {
    Timeline *const timeline = &playback->timeline;
    KeptLine *const kept = session_of(playback);
    const bool was_overtaken = kept->was_just_written && mark_of(kept->number) != kept->mark;
    kept->was_just_written = false;
    if (!was_overtaken && !has_unsaved_work(timeline) &&
        (timeline->branch == NULL || kept->number > 0)) {
        return;
    }
    if (kept->number == 0 || mark_of(kept->number) != kept->mark) {
        kept->number = unused_number();
    }
    const Path path = state_path(session_name(kept->number).s);
    size_t length = 0;
    char *const text = session_text(timeline, &length);
    if (state_prepare(&path) && whole_file_write(path.text, (Bytes){text, length})) {
        kept->mark = crc64((Bytes){text, length});
        kept->was_just_written = true;
        note_changed_file(page, session_name(kept->number).s);
        for (size_t i = 0; i < timeline->count; i++) {
            timeline->entries[i].is_unsaved = false;
        }
    }
    free(text);
}

void sessions_go_on_with(Playback *playback, unsigned number) {
    playback->kept = (KeptLine){.number = number, .mark = mark_of(number)};
}

void sessions_drop(Page *page, KeptLine kept) {
    if (mark_of(kept.number) == kept.mark) {
        sessions_delete(page, kept.number);
    }
}

void sessions_delete(Page *page, unsigned number) {
    if (remove(state_path(session_name(number).s).text) == 0) {
        note_changed_file(page, session_name(number).s);
    }
}

void note_changed_file(Page *page, const char *name) {
    json_array_append_new(json_object_get(page->frame, "changed"), json_string(name));
}
