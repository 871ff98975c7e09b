/* Choosing the sentence and the line of pseudocode for a step in a table of cache lines. */
#include "subjects/cacheline/wording.h"

#include "structures/table.h"

Text tag_text(uint8_t tag) {
    return text_format("%02x", (unsigned)tag);
}

static void word_find(Wording *w, const Context *ctx, const struct dict_find_event *e) {
    w->second = tag_text(line_tag(key_hash(ctx, e->entry)));
    if (e->found) {
        w->id = e->compared > 1 ? MSG_LINES_FOUND_LATE : MSG_LINES_FOUND;
    } else {
        w->id = e->compared > 0 ? MSG_LINES_FALSE_MATCH : MSG_LINES_MISS;
        prefer(w, e->compared == 0 && table_is_rehashing(e->live), MSG_LINES_MISS_IN_BOTH);
    }
}

static void word_add(Wording *w, const Context *ctx, const struct dict_add_event *e) {
    const LineTable *const lines = table_lines(e->live);
    const LineSlot slot = lines_search(ctx, lines, e->entry).slot;
    const bool is_in_child = slot.line != lines_chain(&lines->arrays[e->table], e->bucket);
    w->id = is_in_child ? MSG_LINES_ADDED_TO_CHILD : MSG_LINES_ADDED;
    prefer(w, table_is_rehashing(e->live), MSG_LINES_ADDED_TO_NEW);
    w->second = text_format("%zu", slot.index);
}

/* Any other rehash starts with an empty new table. */
static bool turns_back(const struct rehash_start_event *e) {
    return table_used(e->live, 1) > 0;
}

static void word_start(Wording *w, const Context *ctx, const struct rehash_start_event *e) {
    const size_t slots = (size_t)e->from * LINE_SLOTS;
    w->second = text_format("%zu", slots);
    if (e->to < e->from) {
        w->id = ctx->has_child ? MSG_LINES_SHRINK_DESPITE_CHILD : MSG_LINES_SHRINK;
    } else {
        w->id = e->used < slots ? MSG_REHASH_RESERVES : MSG_LINES_GROW;
        prefer(w, turns_back(e), MSG_LINES_TURN_BACK);
    }
}

void word_for_lines(Wording *w, const Moment *moment) {
    const Event *const event = moment->event;
    const Context *const ctx = &moment->world->engine.ctx;
    switch (event->kind) {
    case EVENT_DICT_FIND:
        word_find(w, ctx, &event->dict_find);
        break;
    case EVENT_DICT_ADD:
        word_add(w, ctx, &event->dict_add);
        break;
    case EVENT_DICT_DELETE:
        w->id = MSG_LINES_DELETE;
        break;
    case EVENT_REHASH_START:
        word_start(w, ctx, &event->rehash_start);
        break;
    case EVENT_REHASH_STEP:
        w->id = ctx->has_child ? MSG_LINES_STEP_TO_WRITE : MSG_LINES_STEP;
        break;
    default:
        break;
    }
}

CodeLine code_for_lines(const Event *event) {
    switch (event->kind) {
    case EVENT_REHASH_STEP:
        return (CodeLine){MSG_CODE_LINE_FIND, 2};
    case EVENT_REHASH_DONE:
        return (CodeLine){MSG_CODE_LINE_FIND, 3};
    case EVENT_DICT_FIND:
        return (CodeLine){MSG_CODE_LINE_FIND, event->dict_find.found ? 6 : 7};
    case EVENT_REHASH_START:
        return event->rehash_start.to > event->rehash_start.from
                   ? (CodeLine){MSG_CODE_LINE_ADD, turns_back(&event->rehash_start) ? 2 : 4}
                   : (CodeLine){MSG_CODE_LINE_DELETE, 7};
    case EVENT_LINE_CHILD:
        return (CodeLine){MSG_CODE_LINE_ADD, 6};
    case EVENT_DICT_ADD:
        return (CodeLine){MSG_CODE_LINE_ADD, 7};
    case EVENT_LINE_FILL:
        return (CodeLine){MSG_CODE_LINE_DELETE, 3};
    case EVENT_LINE_FREE:
        return (CodeLine){MSG_CODE_LINE_DELETE, 5};
    default:
        return (CodeLine){MSG_CODE_LINE_DELETE, 1};
    }
}
