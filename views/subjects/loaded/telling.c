/* The wordings are in words.def. */
#include "subjects/loaded/telling.h"

#include "pictures/scene.h"
#include "text/problem_text.h"
#include "types/field_deadlines.h"
#include "types/memory_usage.h"

Text time_source_text(const World *world, Language language) {
    const Origin *const origin = world->options.origin;
    const int64_t asked_ms = world->options.wall_start_ms;
    Message source = origin->time_source == TIME_RECORDED || world->loading.is_time_recorded
                         ? MSG_TIME_RECORDED
                         : MSG_TIME_OF_FILE;
    source = asked_ms != 0 && asked_ms != origin->written_ms ? MSG_TIME_OF_SCRIPT : source;
    return text_of_string(message(language, source));
}

Text left_out_text(const LoadReport *report, Language language) {
    static const Message KINDS[PASSED_KIND_COUNT] = {
        MSG_PASSED_STREAMS,  MSG_PASSED_FUNCTIONS, MSG_PASSED_MODULE_DATA,
        MSG_PASSED_COMMANDS, MSG_PASSED_ARRAYS,    MSG_PASSED_FIELD_DEADLINES};
    Text kinds = {""};
    for (PassedKind kind = 0; kind < PASSED_KIND_COUNT; kind++) {
        const Passed *const passed = &report->passed[kind];
        Text names = {""};
        for (size_t i = 0; i < passed->named; i++) {
            append_item(&names, text_name(label_bytes(&passed->names[i]), 24).s);
        }
        text_append(&names, passed->has_more_names ? ", …" : "");
        if (passed->count > 0) {
            append_item(&kinds, SAY(language, KINDS[kind], passed->count, names).s);
        }
    }
    Text text = kinds.s[0] == '\0' ? kinds : SAY(language, MSG_LOAD_PASSED_OVER, kinds);
    if (report->dead_keys > 0) {
        append_sentence(&text, language, SAY(language, MSG_LOAD_DEAD, report->dead_keys).s);
    }
    return text;
}

Text config_text(const World *world, Language language) {
    const Origin *const origin = world->options.origin;
    if (origin == NULL || origin->config_name == NULL) {
        return (Text){""};
    }
    const size_t applying = config_lines_applying(origin, world->options.profile);
    return SAY(language, MSG_CONFIG_IN_FORCE, text_cut(path_last_part(origin->config_name), 24),
               applying, origin->line_count - applying);
}

void add_config_text(Text *sentence, const Moment *moment, Language language) {
    if (moment->step == 1) {
        append_sentence(sentence, language, config_text(moment->world, language).s);
    }
}

static Text reason_for(const Object *value, Verdict verdict, Language language) {
    Message reason = MSG_KEY_WAS_LARGER;
    switch (value->encoding) {
    case ENCODING_INT:
        reason = MSG_KEY_IS_INT;
        break;
    case ENCODING_EMBSTR:
        reason = MSG_KEY_IS_EMBSTR;
        break;
    case ENCODING_RAW:
        reason = verdict.reason == REASON_LENGTH ? MSG_KEY_IS_RAW : MSG_KEY_WAS_EDITED;
        break;
    case ENCODING_LISTPACK:
    case ENCODING_LISTPACKEX:
    case ENCODING_ZIPLIST:
        reason = MSG_KEY_IS_PACKED;
        break;
    case ENCODING_INTSET:
        reason = MSG_KEY_IS_INTSET;
        break;
    case ENCODING_QUICKLIST:
        return SAY(language, MSG_KEY_IS_CHAIN, value->quick->nodes);
    default:
        if (verdict.reason == REASON_FITS && hash_volatile_set(value) != NULL) {
            return text_of_string(message(language, MSG_KEY_HAS_DEADLINES));
        }
        if (verdict_is_over(verdict)) {
            return SAY(language, MSG_KEY_IS_PAST,
                       reason_for_type(language, value->type, verdict.reason, verdict.amount,
                                       verdict.limit),
                       verdict.setting);
        }
        reason = verdict.reason == REASON_NOT_INTEGER ? MSG_KEY_HAS_TEXT : reason;
    }
    return SAY(language, reason, verdict.amount, verdict.limit);
}

Text explain_key(const Context *ctx, const Db *db, Bytes key, Language language) {
    const TableEntry *const entry = table_peek(ctx, &db->keys, key).entry;
    const Text name = text_name(key, 30);
    const Object *const value = entry->value.object;
    Arena scratch; /* looking must not touch the world's own memory */
    arena_init(&scratch, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    const Packing packing = packing_of(ctx, entry, &scratch);
    Text text = SAY(language, MSG_KEY_IS,
                    db->number == 0 ? name : SAY(language, MSG_IN_DATABASE, name, db->number),
                    TYPE_NAMES[value->type], ENCODING_NAMES[value->encoding],
                    text_size(memory_usage_of_entry(ctx->profile, entry, ALL_SAMPLES)));
    append_sentence(&text, language, reason_for(value, packing.verdict, language).s);
    if (packing.packed_bytes > 0) {
        append_sentence(&text, language,
                        SAY(language, MSG_KEY_WOULD_PACK, text_size(packing.packed_bytes)).s);
    }
    return text;
}
