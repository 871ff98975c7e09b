/* The latest writes, each in the furthest place that it has reached on its way to the disk; and
 * under them, the files. */
#include "persistence/restart.h"
#include "pictures/pictures.h"

enum {
    PLACES = 3,
    FILE_ROWS = 5,
    NAME_WIDTH = 28
};

bool disk_has_subject(const Scene *scene) {
    const Engine *const engine = &scene->world->engine;
    return engine->ledger.aof.is_on || engine->persistence.disk.files[FILE_RDB].exists ||
           engine->ledger.child.job != JOB_NONE;
}

static void draw_write(const Scene *scene, Area row, const JournalEntry *entry) {
    const Engine *const engine = &scene->world->engine;
    const EventKind kind = scene->event->kind;
    const int width = row.width / PLACES;
    const int place = (entry->number <= restart_written(engine, false) ? 1 : 0) +
                      (entry->number <= restart_written(engine, true) ? 1 : 0);
    const Text text = text_cut((Bytes){entry->text, entry->length}, width - 4);
    if (entry->is_lost && kind != EVENT_CRASH) {
        put(row, 1, 0, ROLE_DEAD,
            text_format("× %s  %s", text.s, scene_words(scene, MSG_DISK_LOST)).s);
        return;
    }
    const bool just_moved =
        entry->number == engine->persistence.writes &&
        (kind == EVENT_AOF_APPEND || kind == EVENT_AOF_WRITE || kind == EVENT_AOF_FSYNC);
    const Mark moved = just_moved ? MARK_CHANGED : MARK_NONE;
    const Mark mark = entry->is_lost ? MARK_LEAVING : moved;
    put_run(row, 2, 0, place * width - 2, ROLE_MUTED, "·");
    put(row, place * width + (mark == MARK_NONE ? 2 : 1), 0,
        mark_role(mark, place == PLACES - 1 ? ROLE_ALIVE : ROLE_PLAIN),
        marked_name(mark, bytes_of(text.s), width - 1).s);
}

/* Writes that a crash lost are old news once there is a later one. */
static bool is_forgotten(const Journal *journal, size_t index) {
    const JournalEntry *const entry = &journal->entries[index % JOURNAL_KEPT];
    const JournalEntry *const last = &journal->entries[(journal->count - 1) % JOURNAL_KEPT];
    return entry->was_lost || (entry->is_lost && !last->is_lost);
}

static void draw_writes(const Scene *scene, Area area) {
    static const Message HEADS[PLACES] = {MSG_DISK_MEMORY, MSG_DISK_CACHE, MSG_DISK_SAFE};
    static const char *const STEPS[PLACES] = {"write ─▶", "fsync ─▶", ""};
    const int width = area.width / PLACES;
    const bool logs = scene->ctx->settings.of[SETTING_APPEND_ONLY] != 0;
    for (int place = 0; place < PLACES; place += logs ? 1 : 2) {
        put(area, place * width + 2, 0, ROLE_ACCENT, scene_words(scene, HEADS[place]));
        put_right(area, (place + 1) * width + 1, 0, ROLE_MUTED, logs ? STEPS[place] : "");
    }
    put_right(area, 2 * width + 1, 0, ROLE_MUTED,
              logs ? "" : scene_words(scene, MSG_DISK_BY_SNAPSHOT));
    /* A write that is being logged is not in the journal until its command ends. */
    Journal journal = scene->world->journal;
    if (moment_is_inside(scene->moment, EVENT_COMMAND)) {
        journal_note(&journal, &scene->world->engine, buffer_bytes(&scene->world->request.line));
    }
    const size_t shown =
        min_size(min_size(journal.count, JOURNAL_KEPT), (size_t)max_int(area.height - 2, 0));
    size_t earlier = journal.count - shown - journal.lost;
    for (size_t i = journal.count - shown; i < journal.count; i++) {
        earlier += journal.entries[i % JOURNAL_KEPT].is_lost ? 1 : 0;
    }
    put(area, 2, 1, ROLE_MUTED,
        earlier > 0 ? SAY(scene->language, MSG_DISK_EARLIER, earlier).s : "");
    int y = 2;
    for (size_t i = journal.count - shown; i < journal.count; i++) {
        if (!is_forgotten(&journal, i)) {
            draw_write(scene, area_part(area, 0, y++, area.width, 1),
                       &journal.entries[i % JOURNAL_KEPT]);
        }
    }
}

typedef struct {
    Text name;
    size_t bytes, synced;
    bool is_file;
} Listed;

static void draw_files(const Scene *scene, Area area) {
    const Persistence *const p = &scene->world->engine.persistence;
    const Ledger *const ledger = &scene->world->engine.ledger;
    Listed all[FILE_COUNT + 2];
    size_t count = 0;
    for (FileRole role = FILE_RDB; role < FILE_COUNT; role++) {
        const DiskFile *const file = &p->disk.files[role];
        if (file->exists) {
            all[count++] =
                (Listed){text_of_string(disk_file_name(scene->ctx->profile, &p->disk, role).text),
                         file->bytes.length, file->synced, true};
        }
    }
    if (ledger->child.job != JOB_NONE && ledger->child.file.length > 0) {
        all[count++] = (Listed){text_of_string(scene_words(scene, MSG_DISK_CHILD)),
                                ledger->child.file.length, 0, false};
    }
    if (ledger->aof.copies_for_rewrite) {
        all[count++] = (Listed){text_of_string(scene_words(scene, MSG_DISK_REWRITE_BUFFER)),
                                ledger->aof.rewrite_buffer.length, 0, false};
    }
    size_t most = 256;
    for (size_t i = 0; i < count; i++) {
        while (most < all[i].bytes) {
            most *= 2;
        }
    }
    put_run(area, 0, 0, area.width, ROLE_MUTED, "┄");
    if (ledger->aof.is_on && scene->world->engine.config_file.of[SETTING_APPEND_ONLY] == 0) {
        put(area, 1, 0, ROLE_DEAD, text_format(" %s ", scene_words(scene, MSG_DISK_NOT_IN_FILE)).s);
    }
    put(area, 2, 1, ROLE_MUTED, count == 0 ? scene_words(scene, MSG_DISK_NO_FILES) : "");
    for (size_t i = 0; i < count; i++) {
        const int y = 1 + (int)i;
        put(area, 2, y, all[i].is_file ? ROLE_STRONG : ROLE_VISITED, all[i].name.s);
        put_run(area, NAME_WIDTH + 2, y, (int)((16 * all[i].bytes + most - 1) / most), ROLE_MUTED,
                "░");
        put_run(area, NAME_WIDTH + 2, y, (int)((16 * all[i].synced + most - 1) / most), ROLE_ALIVE,
                "█");
        const int x = put(area, NAME_WIDTH + 19, y, ROLE_PLAIN,
                          SAY(scene->language, MSG_BYTES, all[i].bytes).s);
        put(area, x + 2, y, ROLE_DEAD,
            all[i].is_file && all[i].synced < all[i].bytes
                ? SAY(scene->language, MSG_DISK_UNSYNCED, all[i].bytes - all[i].synced).s
                : "");
    }
}

void draw_disk(const Scene *scene, Area area) {
    const Text policy =
        text_format("appendfsync %s", FSYNC_NAMES[scene->ctx->settings.of[SETTING_FSYNC]]);
    area = draw_frame(area, SAY(scene->language, MSG_DISK_TITLE,
                                scene->ctx->settings.of[SETTING_APPEND_ONLY] != 0
                                    ? policy.s
                                    : scene_words(scene, MSG_DISK_NO_AOF))
                                .s);
    draw_writes(scene, area_part(area, 0, 0, area.width, area.height - FILE_ROWS - 1));
    draw_files(scene, area_part(area, 0, area.height - FILE_ROWS - 1, area.width, FILE_ROWS + 1));
}
