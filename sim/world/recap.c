/* It only listens and peeks, so it costs the engine no time. */
#include "world/recap.h"

#include "types/string_value.h"

static Excerpt excerpt_of(Bytes bytes) {
    Excerpt excerpt = {.length = bytes.length < EXCERPT_MAX ? bytes.length : EXCERPT_MAX};
    if (excerpt.length > 0) {
        memcpy(excerpt.data, bytes.data, excerpt.length);
    }
    return excerpt;
}

KeyState key_state(const Context *ctx, const Db *db, Bytes key) {
    const Object *const value = db_peek(ctx, db, key);
    if (value == NULL) {
        return (KeyState){.deadline_ms = NO_DEADLINE};
    }
    KeyState state = {.is_stored = true,
                      .type = value->type,
                      .encoding = value->encoding,
                      .deadline_ms = db_peek_deadline(ctx, db, key)};
    if (value->type == TYPE_STRING) {
        Digits digits;
        const Bytes text = string_text(value, &digits);
        state.size = text.length;
        state.text = excerpt_of(text);
        state.capacity = value->encoding == ENCODING_RAW ? sds_capacity(value->text) : 0;
    } else {
        state.size = object_count(value);
    }
    return state;
}

void recap_begin(Recap *recap, const Context *ctx, const Db *db, const Bytes *key) {
    memset(&recap->command, 0, sizeof recap->command);
    recap->command.keys_before = table_count(&db->keys);
    recap->command.before =
        key == NULL ? (KeyState){.deadline_ms = NO_DEADLINE} : key_state(ctx, db, *key);
    const int64_t deadline_ms = recap->command.before.deadline_ms;
    if (deadline_has_passed(deadline_ms, clock_unix_ms(&ctx->clock))) {
        recap->command.found_dead = true;
        recap->command.late_ms = clock_unix_ms(&ctx->clock) - deadline_ms;
    }
}

/* KEY_NOTES if there is none. A name that fills an excerpt may have been cut, so it has no note. */
static size_t place_of(const Recap *recap, size_t db, Bytes key) {
    for (size_t i = 0; i < KEY_NOTES && key.length < EXCERPT_MAX; i++) {
        const KeyNote *const note = &recap->notes[i];
        if (note->is_used && note->db == db && bytes_equal(excerpt_bytes(&note->name), key)) {
            return i;
        }
    }
    return KEY_NOTES;
}

const KeyNote *recap_note(const Recap *recap, size_t db, Bytes key) {
    const size_t place = place_of(recap, db, key);
    return place < KEY_NOTES ? &recap->notes[place] : NULL;
}

static KeyNote *note_for(Recap *recap, size_t db, Bytes key) {
    size_t place = place_of(recap, db, key);
    if (place == KEY_NOTES) {
        place = recap->notes_made++ % KEY_NOTES;
        recap->notes[place] = (KeyNote){.is_used = true, .db = db, .name = excerpt_of(key)};
    }
    return &recap->notes[place];
}

static void note_verdict(KeyNote *note, Encoding encoding, EncodingReason reason, uint64_t amount,
                         uint64_t limit) {
    note->has_verdict = true;
    note->encoding = encoding;
    note->verdict = (Verdict){reason, (size_t)amount, limit, ""};
}

static void follow_keys(Recap *recap, const Event *event, size_t db, const Command *command) {
    if (event->kind == EVENT_DEADLINE_SET) {
        KeyNote *const note = note_for(recap, db, event->deadline_set.key);
        note->deadline_ms = event->deadline_set.at_ms;
        note->given_ms = event->deadline_set.in_ms;
    } else if (event->kind == EVENT_DEADLINE_CLEAR) {
        const size_t place = place_of(recap, db, event->deadline_clear.key);
        if (place < KEY_NOTES) {
            recap->notes[place].cleared_by = command;
        }
    } else if (event->kind == EVENT_ENCODING_CHOOSE) {
        const struct encoding_choose_event *const e = &event->encoding_choose;
        note_verdict(note_for(recap, db, e->key), e->encoding, e->reason, e->amount, e->limit);
    } else if (event->kind == EVENT_ENCODING_CONVERT) {
        const struct encoding_convert_event *const e = &event->encoding_convert;
        note_verdict(note_for(recap, db, e->key), e->to, e->reason, e->amount, e->limit);
    } else if (event->kind == EVENT_DICT_DELETE && event->dict_delete.dict == DICT_KEYS) {
        const size_t place = place_of(recap, db, event->dict_delete.entry);
        if (place < KEY_NOTES) {
            recap->notes[place].is_used = false;
        }
    } else if (event->kind == EVENT_FLUSH || event->kind == EVENT_SWAP ||
               event->kind == EVENT_CRASH || event->kind == EVENT_WORLD_START) {
        memset(recap->notes, 0, sizeof recap->notes);
    }
}

void recap_follow(Recap *recap, const Event *event, const Db *db, const Command *command,
                  Bytes key) {
    follow_keys(recap, event, db->number, command);
    if (event->kind == EVENT_EXPIRE_DELETE && bytes_equal(event->expire_delete.key, key)) {
        recap->command.found_dead = true;
        recap->command.late_ms = event->expire_delete.late_ms;
    } else if (event->kind == EVENT_EVICT_KEY && bytes_equal(event->evict_key.key, key)) {
        recap->command.before = (KeyState){.deadline_ms = NO_DEADLINE};
    } else if (event->kind == EVENT_ZIPLIST_SETTLE) {
        recap->command.entries_resized += (size_t)event->ziplist_settle.resized;
    } else if (event->kind == EVENT_PAGE_COPY) {
        recap->command.pages_copied += event->page_copy.fresh ? 1 : 0;
    } else if (event->kind == EVENT_HLL_COUNT) {
        recap->command.was_cached = event->hll_count.cached;
    } else if (event->kind == EVENT_BLOCK_WAKE) {
        recap->latest_wake = event->block_wake.reason;
    } else if (event->kind == EVENT_CACHE_SECOND) {
        recap->latest_queries = event->cache_second.queries;
    } else if (event->kind == EVENT_REHASH_START && event->rehash_start.dict == DICT_KEYS) {
        recap->resized_from = (size_t)event->rehash_start.from;
        recap->resized_to = (size_t)event->rehash_start.to;
    } else if (event->kind == EVENT_REHASH_DONE && event->rehash_done.dict == DICT_KEYS) {
        recap->resized_in_wait = true;
    } else if (event->kind == EVENT_WAIT_START) {
        recap->resized_in_wait = false;
    } else if (event->kind == EVENT_REPEAT_START) {
        recap->keys_before_repeat = table_count(&db->keys);
    }
}
