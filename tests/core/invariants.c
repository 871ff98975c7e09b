/* The checks walk the structures from outside, by the rules their headers state. */
#include "core/invariants.h"

#include "core/field_invariants.h"
#include "core/keyed_invariants.h"
#include "core/line_invariants.h"
#include "structures/table.h"
#include "support/testing.h"
#include "types/keyed.h"
#include "types/zset_range.h"

#include <stdio.h>

void check_sds(const Sds *sds) {
    const Bytes bytes = sds_bytes(sds);
    assert_true(bytes.length <= sds_capacity(sds));
    assert_int_equal(bytes.data[bytes.length], '\0');
    assert_ptr_equal(sds_header(sds).data + sds_header(sds).length, bytes.data);
}

void check_listpack(const Listpack *pack) {
    const size_t end = listpack_end(pack);
    size_t count = 0;
    size_t offset = LISTPACK_FIRST;
    for (; offset < end; offset = listpack_next(pack, offset), count++) {
        assert_int_equal(listpack_previous(pack, listpack_next(pack, offset)), offset);
        Digits digits;
        int64_t value = 0;
        assert_int_equal(listpack_entry(pack, offset).is_integer,
                         integer_parse(listpack_text(pack, offset, &digits), &value));
    }
    assert_int_equal(offset, end);
    assert_int_equal((uint8_t)listpack_bytes(pack).data[end], 0xff);
    assert_int_equal(listpack_count(pack), count);
}

void check_ziplist(const Ziplist *list) {
    const size_t end = ziplist_end(list);
    size_t count = 0;
    size_t previous = 0;
    size_t offset = ZIPLIST_FIRST;
    for (; offset < end; offset += previous, count++) {
        const ZiplistEntry entry = ziplist_entry(list, offset);
        assert_int_equal(entry.previous, previous);
        assert_true(entry.prevlen_size == 5 || previous < ZIPLIST_WIDE_FROM);
        previous = entry.size;
    }
    assert_int_equal(offset, end);
    assert_int_equal(ziplist_previous(list, end), end - previous);
    assert_int_equal((uint8_t)ziplist_bytes(list).data[end], 0xff);
    assert_int_equal(ziplist_count(list), count);
}

static void check_pack(Pack pack) {
    (pack.format == ENCODING_ZIPLIST ? check_ziplist : check_listpack)(pack.block);
}

void check_quicklist(const Quicklist *list) {
    const QuickNode *previous = NULL;
    size_t nodes = 0;
    size_t length = 0;
    bool has_latest = list->latest == NULL;
    for (const QuickNode *node = list->head; node != NULL;
         previous = node, node = node->next, nodes++) {
        const size_t count = pack_count(quick_pack(list, node));
        assert_ptr_equal(node->previous, previous);
        assert_true(count > 0);
        check_pack(quick_pack(list, node));
        assert_true(count == 1 || !node->is_plain);
        Digits digits;
        const bool is_inner =
            list->depth > 0 && nodes >= list->depth && nodes + list->depth < list->nodes;
        assert_true(is_inner ? node->squeezed.length > 0 || node->resists ||
                                   quick_contents(list, node, &digits).length < 48
                             : node->squeezed.length == 0);
        length += count;
        has_latest |= node == list->latest;
    }
    assert_true(list->tail == previous && list->nodes == nodes && list->length == length &&
                has_latest);
}

void check_linked_list(const LinkedList *list) {
    const LinkedNode *previous = NULL;
    size_t length = 0;
    for (const LinkedNode *node = list->head; node != NULL;
         previous = node, node = node->next, length++) {
        assert_ptr_equal(node->previous, previous);
        check_sds(node->text);
    }
    assert_true(list->tail == previous && list->length == length);
}

void check_intset(const Intset *set) {
    const size_t width = intset_width(set);
    assert_true(width == 2 || width == 4 || width == 8);
    for (size_t i = 1; i < intset_count(set); i++) {
        assert_true(intset_at(set, i - 1) < intset_at(set, i));
    }
}

static void check_side(const Context *ctx, const Dict *dict, size_t index) {
    const DictTable *const table = &dict->tables[index];
    assert_int_equal(table->size & (table->size - 1), 0);
    assert_true(table->size == 0 || table->size >= DICT_MIN_SIZE);
    size_t used = 0;
    for (size_t bucket = 0; bucket < table->size; bucket++) {
        for (const DictEntry *entry = table->buckets[bucket]; entry != NULL; entry = entry->next) {
            /* A lookup leads here, so the entry is in the right bucket and has no twin. */
            assert_ptr_equal(dict_peek(ctx, dict, sds_bytes(entry->pair.key)).entry, &entry->pair);
            assert_true(index == 1 || bucket >= dict->rehash_index);
            check_sds(entry->pair.key);
            used++;
        }
    }
    assert_int_equal(table->used, used);
}

void check_table(const Context *ctx, const Table *table) {
    if (table_lines(table) != NULL) {
        check_line_table(ctx, table_lines(table));
        return;
    }
    const Dict *const dict = &table->dict;
    check_side(ctx, dict, 0);
    check_side(ctx, dict, 1);
    assert_int_equal(dict->pauses, 0);
    assert_true(dict->rehash_index <= (dict_is_rehashing(dict) ? dict->tables[0].size : 0));
}

static bool comes_before(double score, Bytes member, double next_score, Bytes next_member) {
    return score < next_score || (score == next_score && bytes_compare(member, next_member) < 0);
}

/* A level links exactly the nodes that are tall enough, and each span counts the hops between. */
static void check_level(const Skiplist *list, size_t level) {
    const SkiplistNode *from = list->head;
    size_t hops = 0;
    for (const SkiplistNode *node = from->levels[0].forward; node != NULL;
         node = node->levels[0].forward) {
        hops++;
        if (node->height > level) {
            assert_ptr_equal(from->levels[level].forward, node);
            assert_int_equal(from->levels[level].span, hops);
            from = node;
            hops = 0;
        }
    }
    assert_null(from->levels[level].forward);
    assert_int_equal(from->levels[level].span, hops);
}

void check_skiplist(const Skiplist *list) {
    const SkiplistNode *previous = NULL;
    size_t length = 0;
    size_t tallest = 1;
    for (const SkiplistNode *node = list->head->levels[0].forward; node != NULL;
         node = node->levels[0].forward) {
        assert_ptr_equal(node->backward, previous);
        assert_true(previous == NULL || comes_before(previous->score, sds_bytes(previous->member),
                                                     node->score, sds_bytes(node->member)));
        tallest = node->height > tallest ? node->height : tallest;
        previous = node;
        length++;
    }
    assert_ptr_equal(list->tail, previous);
    assert_int_equal(list->length, length);
    assert_int_equal(list->height, tallest);
    for (size_t level = 0; level < list->height; level++) {
        check_level(list, level);
    }
}

static void check_sorted_set(const Context *ctx, const SortedSet *sorted) {
    check_skiplist(&sorted->list);
    check_table(ctx, &sorted->table);
    assert_int_equal(table_count(&sorted->table), sorted->list.length);
    for (const SkiplistNode *node = sorted->list.tail; node != NULL; node = node->backward) {
        const TableEntry *const entry =
            table_peek(ctx, &sorted->table, sds_bytes(node->member)).entry;
        assert_true(entry != NULL && entry->key == node->member &&
                    entry->value.score == node->score);
    }
}

static void check_packed_order(const Object *zset) {
    ZsetCursor at = {.zset = zset};
    zset_next(&at);
    for (ZsetCursor next = at; zset_next(&next); at = next) {
        Digits digits[2];
        assert_true(comes_before(zset_score(&at), zset_member(&at, &digits[0]), zset_score(&next),
                                 zset_member(&next, &digits[1])));
    }
}

static void check_value(const Context *ctx, const Object *value) {
    assert_true(object_count(value) > 0);
    switch (value->encoding) {
    case ENCODING_INT:
        break;
    case ENCODING_EMBSTR:
    case ENCODING_RAW:
        check_sds(value->text);
        break;
    case ENCODING_ZIPLIST:
    case ENCODING_LISTPACK:
        check_pack(object_pack(value));
        assert_true(value->type == TYPE_SET || value->type == TYPE_LIST ||
                    pack_count(object_pack(value)) % 2 == 0);
        if (value->type == TYPE_ZSET) {
            check_packed_order(value);
        }
        break;
    case ENCODING_LISTPACKEX:
        check_pack(object_pack(value));
        break;
    case ENCODING_LINKEDLIST:
        check_linked_list(value->linked);
        break;
    case ENCODING_QUICKLIST:
        check_quicklist(value->quick);
        break;
    case ENCODING_INTSET:
        check_intset(value->ints);
        break;
    case ENCODING_HASHTABLE:
        check_table(ctx, value->table);
        break;
    case ENCODING_SKIPLIST:
        check_sorted_set(ctx, value->sorted);
        break;
    }
}

void check_db(const Context *ctx, const Db *db) {
    check_table(ctx, &db->keys);
    check_table(ctx, &db->expires);
    check_field_deadlines(ctx, db);
    if (objects_hold_keys(ctx->profile)) {
        check_keyed(ctx, db);
    }
    for (TableWalk walk = {.table = &db->keys}; table_walk_next(&walk) != NULL;) {
        check_value(ctx, walk.entry->value.object);
    }
    for (TableWalk walk = {.table = &db->expires}; table_walk_next(&walk) != NULL;) {
        const TableEntry *const owner =
            table_peek(ctx, &db->keys, sds_bytes(walk.entry->key)).entry;
        assert_true(owner != NULL && owner->key == walk.entry->key);
    }
}

void assert_hex(Bytes actual, const char *expected) {
    char seen[256] = "";
    char wanted[256] = "";
    assert_true(2 * actual.length < sizeof seen);
    for (size_t i = 0; i < actual.length; i++) {
        (void)snprintf(seen + 2 * i, 3, "%02x", (uint8_t)actual.data[i]);
    }
    for (size_t length = 0; *expected != '\0' && length + 1 < sizeof wanted; expected++) {
        if (*expected != ' ') {
            wanted[length++] = *expected;
        }
    }
    assert_string_equal(seen, wanted);
}
