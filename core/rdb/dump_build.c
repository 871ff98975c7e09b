/* From checked items to a value, as Redis does when it loads one. A block is kept as it is unless
 * it has too many entries: the length of each is not looked at. A table is built element by
 * element, so a small one comes back packed. */

#include "rdb/dump_read.h"
#include "types/field_deadlines.h"
#include "types/hash.h"
#include "types/list.h"
#include "types/set.h"
#include "types/string_value.h"
#include "types/zset.h"

/* A version with no packed sets takes one member by member. */
static bool came_as_block(const Context *ctx, const DumpedForm *form) {
    if (form->encoding == ENCODING_LISTPACKEX) {
        return ctx->profile->field_expiry == FIELDS_IN_EBUCKETS;
    }
    return form->encoding != ENCODING_HASHTABLE && form->encoding != ENCODING_SKIPLIST &&
           (form->code != DUMPED_SET_LISTPACK || ctx->profile->listpack_sets);
}

static Setting entries_setting(const Context *ctx, const DumpedForm *form) {
    if (form->type == TYPE_SET) {
        return form->encoding == ENCODING_LISTPACK && ctx->profile->listpack_sets
                   ? SETTING_SET_ENTRIES
                   : SETTING_INTSET_ENTRIES;
    }
    return form->type == TYPE_HASH ? SETTING_HASH_ENTRIES : SETTING_ZSET_ENTRIES;
}

/* Another generation's block is rewritten entry by entry. */
static void repack(Context *ctx, Packed **block, const Result *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Bytes text = sds_bytes(items[i].name);
        pack_insert(ctx, block, pack_end((Pack){ctx->profile->pack, *block}), &text, 1);
    }
}

static Packed *node_block(Context *ctx, const Dumped *dumped, const Result *node, size_t first) {
    const Encoding format =
        dumped->form->code == DUMPED_QUICK_LISTPACKS ? ENCODING_LISTPACK : ENCODING_ZIPLIST;
    if (format == ctx->profile->pack && sds_bytes(node->name).length > 0) {
        return pack_copy(ctx, sds_bytes(node->name));
    }
    const EventSink events =
        context_hush(ctx); /* no key holds this block yet, so no picture could show it */
    Packed *block = pack_new(ctx);
    repack(ctx, &block, dumped->items.at + first, (size_t)node->score);
    ctx->events = events;
    return block;
}

static bool keeps_nodes(const Context *ctx, const Dumped *dumped) {
    return dumped->nodes.count > 0 && ctx->profile->lists != LISTS_PACKED_THEN_LINKED;
}

static bool is_plain(const Context *ctx, const Result *node) {
    return sds_bytes(node->name).length == 0 && ctx->plain_from > 0;
}

/* A quicklist comes back node for node; or as one block, where the profile has those. */
static Object *start_list(Context *ctx, const Dumped *dumped, Verdict *verdict) {
    const Results *const nodes = &dumped->nodes;
    if (dumped->form->code == DUMPED_LIST_ZIPLIST &&
        ctx->profile->lists != LISTS_PACKED_THEN_LINKED) {
        *verdict =
            (Verdict){REASON_FITS, 0, 0, ""}; /* however small: 7.2 does not try to pack it */
        return object_new_collection(ctx, TYPE_LIST, ENCODING_QUICKLIST, 0);
    }
    if (!keeps_nodes(ctx, dumped)) {
        return list_new(ctx, verdict);
    }
    Packed *const head = node_block(ctx, dumped, &nodes->at[0], 0);
    const Pack pack = {ctx->profile->pack, head};
    const bool packs = ctx->profile->lists == LISTS_PACKED_OR_QUICK && nodes->count == 1 &&
                       !is_plain(ctx, &nodes->at[0]);
    const int64_t fill = ctx->settings.of[SETTING_LIST_FILL];
    const Fullness full =
        quick_fullness(fill, fill < 0 ? pack_bytes(pack).length : 0, pack_count(pack));
    *verdict = (Verdict){REASON_FITS, 0, 0, ""};
    if (packs && full.amount <= full.limit) {
        Object *const list = object_of_block(ctx, TYPE_LIST, pack.format, pack_bytes(pack));
        pack_free(ctx, head);
        return list;
    }
    Object *const list = object_new_collection(ctx, TYPE_LIST, ENCODING_QUICKLIST, 0);
    quick_adopt(ctx, list->quick, head, is_plain(ctx, &nodes->at[0]));
    for (size_t i = 1; i < nodes->count; i++) {
        quick_adopt(ctx, list->quick, node_block(ctx, dumped, &nodes->at[i], list->quick->length),
                    is_plain(ctx, &nodes->at[i]));
    }
    return list;
}

static void fill_list(Context *ctx, const Dumped *dumped, Object *list) {
    for (size_t i = 0; i < dumped->items.count && !keeps_nodes(ctx, dumped); i++) {
        const Bytes item = sds_bytes(dumped->items.at[i].name);
        list_expect(ctx, list, &item, 1);
        list_push(ctx, list, LIST_TAIL, item);
    }
}

static Object *start_timed_hash(Context *ctx, const Dumped *dumped, Verdict *verdict) {
    const size_t count = dumped->items.count / dumped_stride(dumped);
    *verdict = (Verdict){REASON_DEADLINE, 0, 0, ""};
    if (ctx->profile->field_expiry == FIELDS_IN_WINDOWS) {
        return object_new_collection(ctx, TYPE_HASH, ENCODING_HASHTABLE, count);
    }
    return came_as_block(ctx, dumped->form)
               ? object_of_block(ctx, TYPE_HASH, ENCODING_LISTPACKEX, buffer_bytes(&dumped->block))
               : object_new_collection(ctx, TYPE_HASH, ENCODING_LISTPACKEX, 0);
}

/* Only another server's file can have a deadline that is later than this one can keep. */
static void add_deadline(Context *ctx, Object *hash, Bytes field, int64_t deadline_ms) {
    const FieldExpiry expiry = ctx->profile->field_expiry;
    if (deadline_ms != NO_DEADLINE && expiry != FIELDS_NEVER_EXPIRE) {
        hash_set_deadline(ctx, hash, field,
                          expiry == FIELDS_IN_EBUCKETS && deadline_ms > EBUCKETS_LATEST_MS
                              ? EBUCKETS_LATEST_MS
                              : deadline_ms);
    }
}

Object *dumped_start(Context *ctx, const Dumped *dumped, Verdict *verdict) {
    if (dumped->form->type == TYPE_LIST) {
        return start_list(ctx, dumped, verdict);
    }
    const DumpedForm *const form = dumped->form;
    const size_t count = dumped->items.count / dumped_stride(dumped);
    *verdict = verdict_against(ctx, REASON_ENTRIES, count, entries_setting(ctx, form));
    if (form->type == TYPE_STRING) {
        return string_new(ctx, buffer_bytes(&dumped->block));
    }
    const FieldExpiry expiry =
        dump_has_deadlines(form) ? ctx->profile->field_expiry : FIELDS_NEVER_EXPIRE;
    if (!verdict_is_over(*verdict) && expiry != FIELDS_NEVER_EXPIRE) {
        return start_timed_hash(ctx, dumped, verdict);
    }
    if (verdict_is_over(*verdict)) {
        const Encoding large = form->type == TYPE_ZSET ? ENCODING_SKIPLIST : ENCODING_HASHTABLE;
        return object_new_collection(ctx, form->type, large, count);
    }
    verdict->reason = form->encoding == ENCODING_INTSET ? REASON_INTEGER : REASON_FITS;
    if (came_as_block(ctx, form) &&
        (form->encoding == ENCODING_INTSET || form->encoding == ctx->profile->pack)) {
        return object_of_block(ctx, form->type, form->encoding, buffer_bytes(&dumped->block));
    }
    if (came_as_block(ctx, form) || form->type == TYPE_HASH) {
        return object_new_collection(ctx, form->type, ctx->profile->pack, 0);
    }
    return form->type == TYPE_ZSET
               ? zset_new_sized(ctx, results_longest(&dumped->items), count, verdict)
               : set_new(ctx, sds_bytes(dumped->items.at[0].name), count, verdict);
}

static void add_element(Context *ctx, Object *value, const Result *item) {
    const Bytes name = sds_bytes(item->name);
    if (value->type == TYPE_HASH) {
        const Bytes pair[] = {name, sds_bytes(item[1].name)};
        hash_expect(ctx, value, pair, 2);
        hash_set(ctx, value, name, pair[1]);
    } else if (value->type == TYPE_SET) {
        set_add(ctx, value, name);
    } else {
        zset_insert(ctx, value, name, item->score);
    }
}

void dumped_fill(Context *ctx, const Dumped *dumped, Object *value, Verdict verdict) {
    if (value->type == TYPE_STRING) {
        string_report_choice(ctx, value);
        return;
    }
    const bool is_as_saved =
        value->type != TYPE_LIST && came_as_block(ctx, dumped->form) && object_table(value) == NULL;
    verdict.reason = is_as_saved ? REASON_SAVED : verdict.reason;
    object_report_choice(ctx, value, verdict);
    if (value->type == TYPE_LIST) {
        fill_list(ctx, dumped, value);
    } else if (!is_as_saved) {
        for (size_t i = 0; i < dumped->items.count; i += dumped_stride(dumped)) {
            add_element(ctx, value, &dumped->items.at[i]);
            add_deadline(ctx, value, sds_bytes(dumped->items.at[i].name),
                         dumped_deadline(dumped, i));
        }
    } else if (value->encoding != dumped->form->encoding) {
        repack(ctx, &value->pack, dumped->items.at, dumped->items.count);
    }
}
