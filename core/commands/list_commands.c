/* Commands that reach into a list, by index or by value. Each must walk to get there. */
#include "commands/list_pop.h"

void command_llen(Call *call) {
    call_reply_size(call, TYPE_LIST);
}

/* A negative index counts from the tail. Returns whether it names an item. */
static bool settle_index(const Object *list, int64_t *index) {
    const int64_t length = (int64_t)object_count(list);
    *index += *index < 0 ? length : 0;
    return *index >= 0 && *index < length;
}

static ListEnd end_counted_from(Bytes index) {
    return index.data[0] == '-' ? LIST_TAIL : LIST_HEAD;
}

void command_lindex(Call *call) {
    Object *list = NULL;
    int64_t index = 0;
    if (!call_lookup_as(call, call->argv[1], TYPE_LIST, &list) ||
        (list != NULL && !call_integer(call, call->argv[2], &index))) {
        return;
    }
    if (list == NULL || !settle_index(list, &index)) {
        reply_nil(call->reply);
        return;
    }
    Digits digits;
    const ListCursor at =
        list_seek(call->ctx, list, (size_t)index, end_counted_from(call->argv[2]));
    reply_bulk(call->reply, list_text(&at, &digits));
}

void command_lset(Call *call) {
    Object *list = NULL;
    int64_t index = 0;
    if (!call_lookup_as(call, call->argv[1], TYPE_LIST, &list) ||
        !(list != NULL || reply_error(call->reply, "ERR no such key")) ||
        !call_integer(call, call->argv[2], &index)) {
        return;
    }
    index = call->ctx->profile->narrows_lset_index ? (int32_t)index : index;
    list_expect(call->ctx, list, &call->argv[3], 1);
    if (settle_index(list, &index) || reply_error(call->reply, "ERR index out of range")) {
        list_replace(call->ctx, list,
                     list_seek(call->ctx, list, (size_t)index, end_counted_from(call->argv[2])),
                     call->argv[3]);
        list_removed_from(call, call->argv[1], list, 1);
        reply_status(call->reply, "OK");
    }
}

typedef struct {
    Object *list;
    size_t first, count;
} Range;

/* Reads "key start stop". Ends that overshoot are pulled in. */
static bool read_range(Call *call, Range *range) {
    int64_t first = 0;
    int64_t last = 0;
    *range = (Range){0};
    if (!call_integer(call, call->argv[2], &first) || !call_integer(call, call->argv[3], &last) ||
        !call_lookup_as(call, call->argv[1], TYPE_LIST, &range->list)) {
        return false;
    }
    if (range->list != NULL) {
        const int64_t length = (int64_t)object_count(range->list);
        settle_index(range->list, &first);
        settle_index(range->list, &last);
        first = first < 0 ? 0 : first;
        last = last < length ? last : length - 1;
        *range =
            first > last ? *range : (Range){range->list, (size_t)first, (size_t)(last - first + 1)};
    }
    return true;
}

void command_lrange(Call *call) {
    Range range;
    if (!read_range(call, &range)) {
        return;
    }
    reply_array(call->reply, range.count);
    ListCursor at = range.count == 0 ? (ListCursor){0}
                                     : list_seek(call->ctx, range.list, range.first,
                                                 range.list->encoding == ENCODING_LINKEDLIST &&
                                                         range.first > object_count(range.list) / 2
                                                     ? LIST_TAIL
                                                     : LIST_HEAD);
    for (size_t i = 0; i < range.count; i++, list_step(&at, LIST_TAIL)) {
        Digits digits;
        reply_bulk(call->reply, list_text(&at, &digits));
    }
    clock_spend(&call->ctx->clock, COST_ELEMENT_VISITED, range.count);
}

void command_ltrim(Call *call) {
    Range keep;
    if (!read_range(call, &keep)) {
        return;
    }
    reply_status(call->reply, "OK");
    if (keep.list == NULL) {
        return;
    }
    const size_t after = object_count(keep.list) - keep.first - keep.count;
    if (keep.first > 0) {
        list_delete(call->ctx, keep.list, list_end(keep.list, LIST_HEAD), keep.first);
    }
    if (after > 0) {
        list_delete(call->ctx, keep.list, list_seek(call->ctx, keep.list, keep.count, LIST_TAIL),
                    after);
    }
    list_removed_from(call, call->argv[1], keep.list, keep.first + after);
}

static bool holds(Call *call, const ListCursor *at, Bytes wanted) {
    Digits digits;
    clock_spend(&call->ctx->clock, COST_ELEMENT_VISITED, 1);
    return bytes_equal(list_text(at, &digits), wanted);
}

/* Redis: linsertCommand. */
void command_linsert(Call *call) {
    static const char *const SIDES[] = {"BEFORE", "AFTER"};
    size_t side = 0;
    Object *list = NULL;
    if (!call_choice(call, call->argv[2], SIDES, COUNT_OF(SIDES), &side) ||
        !call_lookup_as(call, call->argv[1], TYPE_LIST, &list)) {
        return;
    }
    if (list == NULL) {
        reply_integer(call->reply, 0);
        return;
    }
    list_expect(call->ctx, list, &call->argv[4], 1);
    ListCursor pivot = list_end(list, LIST_HEAD);
    size_t passed = 0;
    for (; pivot.list != NULL && !holds(call, &pivot, call->argv[3]); passed++) {
        list_step(&pivot, LIST_TAIL);
    }
    list_point_at(list, pivot);
    EMIT(call->ctx->events, list_find, .key = call->argv[1], .entry = call->argv[3],
         .found = pivot.list != NULL, .passed = passed);
    if (pivot.list == NULL) {
        reply_integer(call->reply, -1);
        return;
    }
    list_insert(call->ctx, list, pivot, side == 1, call->argv[4]);
    call_changed(call, call->argv[1]);
    reply_count(call->reply, object_count(list));
}

void command_lrem(Call *call) {
    int64_t count = 0;
    Object *list = NULL;
    if (!call_integer(call, call->argv[2], &count) ||
        !call_lookup_as(call, call->argv[1], TYPE_LIST, &list)) {
        return;
    }
    const ListEnd towards = count < 0 ? LIST_HEAD : LIST_TAIL;
    const uint64_t most = count < 0 ? 0 - (uint64_t)count : (uint64_t)count;
    ListCursor at =
        list == NULL ? (ListCursor){0} : list_end(list, count < 0 ? LIST_TAIL : LIST_HEAD);
    size_t removed = 0;
    while (at.list != NULL && (most == 0 || removed < most)) {
        const ListCursor here = at;
        list_step(&at, towards);
        if (holds(call, &here, call->argv[3])) {
            /* A removal moves what follows it, and leaves what comes before where it was. */
            const ListCursor following = list_delete(call->ctx, list, here, 1);
            at = towards == LIST_TAIL ? following : at;
            removed++;
        }
    }
    if (removed > 0) {
        list_removed_from(call, call->argv[1], list, removed);
    }
    reply_count(call->reply, removed);
}

typedef struct {
    int64_t rank;     /* which match to start at; negative to search from the tail */
    int64_t count;    /* -1 if not given, and 0 for all */
    int64_t compared; /* at most; 0 for no limit */
} Search;

static bool read_limit(Call *call, Bytes text, const char *name, int64_t *value) {
    return (integer_parse(text, value) && *value >= 0) ||
           reply_error(call->reply, "ERR %s can't be negative", name);
}

static bool read_search(Call *call, Search *search) {
    bool ok = true;
    for (size_t i = 3; i < call->argc && ok; i += 2) {
        const Bytes word = i + 1 < call->argc ? call->argv[i] : bytes_of("");
        if (bytes_is(word, "RANK")) {
            ok = call_integer_within(call, call->argv[i + 1], -INT64_MAX, INT64_MAX,
                                     &search->rank) &&
                 (search->rank != 0 ||
                  reply_error(call->reply,
                              "ERR RANK can't be zero: use 1 to start from the first match, 2 from "
                              "the second ... or use negative to start from the end of the list"));
        } else if (bytes_is(word, "COUNT")) {
            ok = read_limit(call, call->argv[i + 1], "COUNT", &search->count);
        } else if (bytes_is(word, "MAXLEN")) {
            ok = read_limit(call, call->argv[i + 1], "MAXLEN", &search->compared);
        } else {
            ok = call_fail_syntax(call);
        }
    }
    return ok;
}

/* Replies with each position, and returns how many there were. */
static int64_t reply_positions(Call *call, const Object *list, Search search) {
    const bool backward = search.rank < 0;
    const int64_t wanted = search.count < 0 ? 1 : search.count;
    int64_t skipped = (backward ? -search.rank : search.rank) - 1;
    int64_t found = 0;
    ListCursor at = list_end(list, backward ? LIST_TAIL : LIST_HEAD);
    for (int64_t seen = 0; at.list != NULL && (search.compared == 0 || seen < search.compared) &&
                           (wanted == 0 || found < wanted);
         seen++) {
        if (holds(call, &at, call->argv[2]) && skipped-- <= 0) {
            reply_integer(call->reply, backward ? (int64_t)object_count(list) - 1 - seen : seen);
            found++;
        }
        list_step(&at, backward ? LIST_HEAD : LIST_TAIL);
    }
    return found;
}

void command_lpos(Call *call) {
    Search search = {1, -1, 0};
    Object *list = NULL;
    if (!read_search(call, &search) || !call_lookup_as(call, call->argv[1], TYPE_LIST, &list)) {
        return;
    }
    const size_t start = call->reply->length;
    const int64_t found = list == NULL ? 0 : reply_positions(call, list, search);
    if (search.count >= 0) {
        reply_array_at(call->reply, start, (size_t)found);
    } else if (found == 0) {
        reply_nil(call->reply);
    }
}
