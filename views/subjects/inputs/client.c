/* What a client sees: the commands so far and their replies, and nothing of the inside. */
#include "pictures/pictures.h"

#include "strings/lines.h"

enum {
    ENTRIES_SEARCHED_MAX = 512
};

static const char *reply_so_far(const Scene *scene, const Entry *entry) {
    const bool answered =
        entry->last_step <= scene->moment->step || moment_prints_reply(scene->moment);
    return answered && entry->reply != NULL ? entry->reply : "";
}

static const char *mail_so_far(const Scene *scene, const Entry *entry) {
    const bool has_come =
        entry->last_step <= scene->moment->step || scene->event->kind == EVENT_RECEIVE;
    return has_come && entry->mail != NULL ? entry->mail : "";
}

static int lines_in(const char *text) {
    int count = 0;
    Bytes rest = bytes_of(text);
    for (Bytes line; lines_next(&rest, &line);) {
        count++;
    }
    return count;
}

static int rows_of(const Scene *scene, const Entry *entry) {
    return entry_acts(entry)
               ? 1 + lines_in(reply_so_far(scene, entry)) + lines_in(mail_so_far(scene, entry))
               : 0;
}

/* Returns the row after it. */
static int draw_printed(Area area, int y, Role role, const char *text) {
    Bytes rest = bytes_of(text);
    for (Bytes line; lines_next(&rest, &line); y++) {
        const bool cut = y == area.height - 1 && rest.length > 0;
        put_bytes(area, 2, y, line_starts_with(line, "(error)") ? ROLE_DEAD : role,
                  cut ? bytes_of("…") : line);
    }
    return y;
}

static bool starts_world(const Entry *entry) {
    return entry->input->kind == INPUT_SEED || entry->input->kind == INPUT_PROFILE;
}

static Bytes client_before(const Entry *entries, size_t index) {
    for (size_t back = 1; back <= index && !starts_world(&entries[index - back]); back++) {
        if (entries[index - back].input->kind == INPUT_CLIENT) {
            return entries[index - back].input->operand;
        }
        if (back == ENTRIES_SEARCHED_MAX) {
            break;
        }
    }
    return bytes_of("main");
}

void draw_client(const Scene *scene, Area area) {
    area = draw_frame(area, scene_words(scene, MSG_CLIENT_TITLE));
    area = area_part(area, 1, 0, area.width - 2, area.height);
    const Entry *const entries = scene->timeline->entries;
    const size_t end = timeline_index(scene->timeline, scene->moment) + 1;
    size_t first = end;
    for (int rows = 0;
         first > 0 && end - first < ENTRIES_SEARCHED_MAX && !starts_world(&entries[first - 1]);
         first--) {
        const int more = rows_of(scene, &entries[first - 1]);
        if (rows > 0 && rows + more > area.height) {
            break;
        }
        rows += more;
    }
    int y = 0;
    Bytes client = client_before(entries, first);
    for (size_t i = first; i < end; i++) {
        client = entries[i].input->kind == INPUT_CLIENT ? entries[i].input->operand : client;
        if (!entry_acts(&entries[i])) {
            continue;
        }
        const bool is_command = input_has_replies(entries[i].input);
        put_bytes(area, put(area, 0, y, ROLE_MUTED, is_command ? client_prompt(client).s : "  "), y,
                  is_command ? ROLE_STRONG : ROLE_MUTED, entries[i].input->text);
        y = draw_printed(area, y + 1, ROLE_VISITED, reply_so_far(scene, &entries[i]));
        y = draw_printed(area, y, ROLE_ALIVE, mail_so_far(scene, &entries[i]));
    }
}

bool client_has_subject(const Scene *scene) {
    return scene->world->request.line.length > 0;
}
