/* The steps of choosing an encoding, and the encodings that are one block of bytes. */
#include "pictures/labels.h"
#include "subjects/object/outgrown.h"
#include "subjects/packed/conversion.h"
#include "subjects/stop_rules.h"
#include "types/keyed.h"
#include "types/string_value.h"

static Picture picture_of_choice(const Moment *moment) {
    return picture_of_encoding(moment->event->encoding_choose.encoding);
}

static Picture picture_of_conversion(const Moment *moment) {
    return outgrown_string(moment->event) != NULL ? PICTURE_OBJECT : PICTURE_BYTES;
}

static CodeLine code_of_limit(const Event *event) {
    return outgrown_string(event) != NULL ? (CodeLine){MSG_CODE_KEYED, 2}
                                          : (CodeLine){MSG_CODE_ENCODING, 4};
}

static CodeLine code_of_conversion(const Event *event) {
    return outgrown_string(event) != NULL ? (CodeLine){MSG_CODE_KEYED, 4}
                                          : (CodeLine){MSG_CODE_ENCODING, 5};
}

static Picture picture_of_block(const Moment *moment) {
    const Engine *const engine = &moment->world->engine;
    const Object *const value =
        db_peek(&engine->ctx, &engine->dbs[engine->ctx.db], engine->ctx.key);
    return value != NULL && value->encoding == ENCODING_QUICKLIST ? PICTURE_LIST : PICTURE_BYTES;
}

/* A small list is one block, and the list picture shows it as that. */
static bool shows_in_list(const Watching *watching) {
    return watching->own == PICTURE_BYTES && is_guest_in(watching, PICTURE_LIST);
}

static bool stops_at_edit(const Watching *watching) {
    return stops_a_few_times(watching) || shows_in_list(watching);
}

static bool stops_at_choice(const Watching *watching) {
    return stops_at_edit(watching) ||
           (watching->moment->event->encoding_choose.type == TYPE_STRING &&
            is_guest_in(watching, PICTURE_OBJECT));
}

static bool stops_at_insert(const Watching *watching) {
    return stops_at_edit(watching) || is_guest_in(watching, PICTURE_CASCADE);
}

static bool stops_at_search(const Watching *watching) {
    return stops_when_reading(watching) || shows_in_list(watching);
}

static bool stops_at_probe(const Watching *watching) {
    return stops_many_times(watching) &&
           (watching->pinned != PICTURE_AUTO || only_reads(watching->moment));
}

static bool stops_at_ends(const Watching *watching) {
    return only_reads(watching->moment) && stops_at_probe(watching);
}

/* The first one is what a @repeat is usually for. */
static bool stops_at_conversion(const Watching *watching) {
    const Moment *const moment = watching->moment;
    return moment->input->kind == INPUT_REPEAT ? is_in_sight(watching) && moment->ordinal == 1
                                               : stops_at_edit(watching);
}

/* What takes room from a string in its key's block. */
static Text neighbours_text(Language language, const Profile *profile, Bytes key,
                            const Object *string) {
    const bool deadline_counts =
        embstr_limit(profile, key, string->has_deadline_room) < embstr_limit(profile, key, false);
    return SAY(language, deadline_counts ? MSG_BESIDE_BOTH : MSG_BESIDE_NAME, key.length);
}

static void word_keyed_choice(Wording *w, const Profile *profile,
                              const struct encoding_choose_event *e) {
    w->first = neighbours_text(w->language, profile, e->key, e->value);
    prefer(w, w->id == MSG_CHOSE_INT, MSG_CHOSE_OWN_INT);
    prefer(w, w->id == MSG_CHOSE_EMBSTR, MSG_CHOSE_INSIDE);
    prefer(w, w->id == MSG_CHOSE_RAW, MSG_CHOSE_OUTSIDE);
}

static void word_outgrown(Wording *w, const Moment *moment, Bytes key, Message id) {
    const Object *const string = outgrown_string(moment->event);
    if (string != NULL) {
        w->first = neighbours_text(w->language, moment->world->options.profile, key, string);
        w->id = id;
    }
}

/* Digits with a plus or a zero in front, which a number would lose. */
static bool is_padded_number(const Object *string) {
    Digits digits;
    const Bytes text = string_text(string, &digits);
    const size_t first = text.length > 0 && (text.data[0] == '+' || text.data[0] == '-') ? 1 : 0;
    size_t end = first;
    while (end < text.length && text.data[end] >= '0' && text.data[end] <= '9') {
        end++;
    }
    return end == text.length && end > 1 && (text.data[0] == '+' || text.data[first] == '0');
}

static void word_encoding_choose(Wording *w, const Moment *moment) {
    const struct encoding_choose_event *const e = &moment->event->encoding_choose;
    w->first = reason_for_type(w->language, e->type, e->reason, e->amount, e->limit);
    prefer(w, e->encoding == ENCODING_INT, MSG_CHOSE_INT);
    prefer(w, e->value->is_shared, MSG_CHOSE_SHARED);
    prefer(w, e->encoding == ENCODING_EMBSTR, MSG_CHOSE_EMBSTR);
    prefer(w, e->encoding == ENCODING_EMBSTR && is_padded_number(e->value), MSG_CHOSE_PADDED);
    prefer(w, e->encoding == ENCODING_RAW, MSG_CHOSE_RAW);
    prefer(w, e->reason == REASON_EDITED, MSG_CHOSE_EDITED);
    prefer(w, e->encoding == ENCODING_INTSET, MSG_CHOSE_INTSET);
    prefer(w, object_table(e->value) != NULL, MSG_CHOSE_LARGE);
    prefer(w, e->encoding == ENCODING_QUICKLIST, MSG_CHOSE_QUICKLIST);
    prefer(w, e->reason == REASON_SAVED, MSG_CHOSE_SAVED);
    if (objects_hold_keys(moment->world->options.profile) && e->type == TYPE_STRING) {
        word_keyed_choice(w, moment->world->options.profile, e);
    }
}

static void word_encoding_limit(Wording *w, const Moment *moment) {
    const struct encoding_limit_event *const e = &moment->event->encoding_limit;
    w->first = reason_for_type(w->language, e->value->type, e->reason, e->amount, e->limit);
    prefer(w, e->reason == REASON_ENTRIES && e->amount == object_count(e->value) + 1,
           MSG_ONE_TOO_MANY);
    prefer(w, e->reason == REASON_SHRUNK, MSG_ENCODING_SHRINKS);
    word_outgrown(w, moment, e->key, MSG_OUTGROWS);
}

/* The data that passed the limit is not in the new form yet. */
static bool makes_room(const Moment *moment) {
    const struct encoding_convert_event *const e = &moment->event->encoding_convert;
    return e->after->type != TYPE_STRING && moment_is_inside(moment, EVENT_COMMAND) &&
           (e->reason == REASON_LENGTH ||
            (e->reason == REASON_ENTRIES && e->amount > object_count(e->after)));
}

static void word_encoding_convert(Wording *w, const Moment *moment) {
    const struct encoding_convert_event *const e = &moment->event->encoding_convert;
    w->first = reason_for_type(w->language, e->after->type, e->reason, e->amount, e->limit);
    w->second =
        SAY(w->language, makes_room(moment) ? MSG_TOOK_AND_TAKES_SO_FAR : MSG_TOOK_AND_TAKES,
            (int64_t)e->bytes_before, (int64_t)e->bytes_after);
    prefer(w, e->reason == REASON_SHRUNK, MSG_CHAIN_DROPPED);
    word_outgrown(w, moment, e->key, MSG_OUTGREW);
}

static void word_pack_find(Wording *w, const Moment *moment) {
    prefer(w, !moment->event->pack_find.found, MSG_PACK_MISS);
}

static void word_pack_replace(Wording *w, const Moment *moment) {
    const struct pack_replace_event *const e = &moment->event->pack_replace;
    prefer(w, e->bytes == e->old_bytes, MSG_PACK_SAME_SIZE);
}

static void word_pack_insert(Wording *w, const Moment *moment) {
    const struct pack_insert_event *const e = &moment->event->pack_insert;
    const Profile *const profile = moment->world->options.profile;
    const size_t block = profile_block(profile, (size_t)e->total);
    w->first = text_number((int64_t)block);
    prefer(w, e->shifted == 0,
           block == profile_block(profile, (size_t)(e->total - e->bytes)) ? MSG_PACK_APPENDS
                                                                          : MSG_PACK_OUTGROWS);
}

static void word_intset_insert(Wording *w, const Moment *moment) {
    prefer(w, moment->event->intset_insert.shifted == 0, MSG_INTSET_APPENDS);
}

static void word_intset_find(Wording *w, const Moment *moment) {
    prefer(w, !moment->event->intset_find.found, MSG_INTSET_MISS);
}

static void word_intset_probe(Wording *w, const Moment *moment) {
    const struct intset_probe_event *const e = &moment->event->intset_probe;
    prefer(w, e->low == e->high, MSG_INTSET_LAST_PROBE);
}

static void trace_pack_find(Trace *trace, const Event *event) {
    trace_touch(trace, event->pack_find.entry, MARK_VISITED);
}

static void trace_pack_insert(Trace *trace, const Event *event) {
    const struct pack_insert_event *const e = &event->pack_insert;
    trace_touch(trace, e->entry, MARK_CHANGED);
    trace->mark = MARK_CHANGED; /* even if it is too long to keep, its offset finds it */
    trace->offset = (size_t)e->offset;
}

/* It is the value of the field just found. */
static void trace_pack_replace(Trace *trace, const Event *event) {
    (void)event;
    trace->mark = trace->mark == MARK_NONE ? MARK_NONE : MARK_CHANGED;
}

static void trace_intset_find(Trace *trace, const Event *event) {
    trace_touch_number(trace, event->intset_find.value, MARK_VISITED);
}

static void trace_intset_insert(Trace *trace, const Event *event) {
    trace_touch_number(trace, event->intset_insert.value, MARK_CHANGED);
}

const Step STEP_ENCODING_CHOOSE = {.picture_for = picture_of_choice,
                                   .key_mark = marks_key_changed,
                                   .stops = stops_at_choice,
                                   .word = word_encoding_choose,
                                   .code = {MSG_CODE_ENCODING, 1},
                                   .gives_form = true};
const Step STEP_ENCODING_LIMIT = {.picture_for = picture_of_conversion,
                                  .stops = stops_at_conversion,
                                  .stops_in_repeat = true,
                                  .hides_inside = true,
                                  .word = word_encoding_limit,
                                  .code_for = code_of_limit,
                                  .news = 1};
const Step STEP_ENCODING_CONVERT = {.picture_for = picture_of_conversion,
                                    .key_mark = marks_key_changed,
                                    .trace = trace_unmark,
                                    .stops = stops_at_conversion,
                                    .stops_in_repeat = true,
                                    .word = word_encoding_convert,
                                    .code_for = code_of_conversion,
                                    .is_headline = true,
                                    .gives_form = true};
const Step STEP_PACK_FIND = {.picture = PICTURE_BYTES,
                             .trace = trace_pack_find,
                             .stops = stops_at_search,
                             .word = word_pack_find,
                             .code = {MSG_CODE_ENCODING, 2}};
const Step STEP_PACK_INSERT = {.picture_for = picture_of_block,
                               .trace = trace_pack_insert,
                               .stops = stops_at_insert,
                               .word = word_pack_insert,
                               .code = {MSG_CODE_ENCODING, 3}};
const Step STEP_PACK_REPLACE = {.picture_for = picture_of_block,
                                .trace = trace_pack_replace,
                                .stops = stops_at_edit,
                                .word = word_pack_replace};
const Step STEP_PACK_DELETE = {
    .picture_for = picture_of_block, .trace = trace_unmark, .stops = stops_at_edit};
const Step STEP_INTSET_FIND = {.picture = PICTURE_BYTES,
                               .trace = trace_intset_find,
                               .stops = stops_at_search,
                               .word = word_intset_find,
                               .code = {MSG_CODE_ENCODING, 2}};
const Step STEP_INTSET_WIDEN = {.picture = PICTURE_INTSET, .stops = stops_a_few_times, .news = 2};
const Step STEP_INTSET_INSERT = {.picture = PICTURE_BYTES,
                                 .trace = trace_intset_insert,
                                 .stops = stops_at_edit,
                                 .word = word_intset_insert,
                                 .code = {MSG_CODE_ENCODING, 3}};
const Step STEP_INTSET_DELETE = {.picture = PICTURE_BYTES, .stops = stops_at_edit};
const Step STEP_INTSET_PROBE = {
    .picture = PICTURE_INTSET, .stops = stops_at_probe, .word = word_intset_probe};
const Step STEP_ZIPLIST_CASCADE = {
    .picture = PICTURE_CASCADE, .stops = stops_many_times, .code = {MSG_CODE_CASCADE, 3}};
const Step STEP_ZIPLIST_SETTLE = {
    .picture = PICTURE_CASCADE, .stops = stops_a_few_times, .code = {MSG_CODE_CASCADE, 5}};
const Step STEP_INTSET_ENDS = {.picture = PICTURE_INTSET, .stops = stops_at_ends};
const Step STEP_ZIPLIST_PLAN = {
    .picture = PICTURE_CASCADE, .stops = stops_a_few_times, .code = {MSG_CODE_PLANNED_CASCADE, 2}};
