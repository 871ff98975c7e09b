/* SORT: the elements of a list, a set or a sorted set, ordered by their own values or by those of
 * other keys, which a pattern names. */
#include "commands/field_visit.h"
#include "commands/list_pop.h"
#include "commands/store.h"
#include "types/hash.h"
#include "types/members.h"
#include "types/string_value.h"
#include "types/zset.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    bool descending, alphabetic, unsorted;
    int64_t offset, count;
    const Bytes *by, *destination; /* NULL if not given */
    Results gets;
} Sorting;

typedef struct {
    Bytes element;
    double number;
    Sds *text; /* what a BY pattern found, for an alphabetic sort; or NULL */
    size_t arrival;
    const Sorting *how;
} Ranked;

static bool read_option(Call *call, size_t *at, Sorting *how) {
    const Bytes *const word = &call->argv[*at];
    const size_t left = call->argc - *at - 1;
    if (bytes_is(*word, "ASC") || bytes_is(*word, "DESC")) {
        how->descending = bytes_is(*word, "DESC");
    } else if (bytes_is(*word, "ALPHA")) {
        how->alphabetic = true;
    } else if (bytes_is(*word, "LIMIT") && left >= 2) {
        *at += 2;
        return call_integer(call, word[1], &how->offset) &&
               call_integer(call, word[2], &how->count);
    } else if (bytes_is(*word, "STORE") && left > 0 && command_writes(call->command)) {
        how->destination = &call->argv[++*at];
    } else if (bytes_is(*word, "BY") && left > 0) {
        how->by = &call->argv[++*at];
        how->unsorted |= memchr(how->by->data, '*', how->by->length) == NULL;
    } else if (bytes_is(*word, "GET") && left > 0) {
        results_add(&how->gets, call->argv[++*at], 0);
    } else {
        return call_fail_syntax(call);
    }
    return true;
}

/* Puts the element in place of the pattern's first star, and fetches that key's string, or with
 * "->field" that field of its hash. Returns a copy, or NULL. "#" is the element itself. */
static Sds *fetch(Call *call, Bytes pattern, Bytes element) {
    Pool *const pool = call->reply->pool;
    const char *const star = memchr(pattern.data, '*', pattern.length);
    if (star == NULL) {
        return bytes_is(pattern, "#") ? sds_new(pool, element) : NULL;
    }
    const size_t rest = (size_t)(star - pattern.data) + 1;
    const char *const arrow = strstr(star, "->");
    const bool has_field = arrow != NULL && arrow[2] != '\0';
    const size_t end = has_field ? (size_t)(arrow - pattern.data) : pattern.length;
    Buffer key = {.pool = pool};
    buffer_append(&key, bytes_slice(pattern, 0, rest - 1));
    buffer_append(&key, element);
    buffer_append(&key, bytes_slice(pattern, rest, end));
    Object *const value = call_read(call, buffer_bytes(&key));
    HashField field;
    Bytes text = bytes_of("");
    bool found = value != NULL && value->type == (has_field ? TYPE_HASH : TYPE_STRING);
    if (found && has_field) {
        FieldVisit visit = {.call = call, .key = buffer_bytes(&key), .hash = value};
        visit_read_one(&visit, bytes_slice(pattern, end + 2, pattern.length), &field);
        found = field.found;
        text = field.value;
    } else if (found) {
        text = string_text(value, &field.digits);
    }
    db_turn_to(call->ctx, call->db, call->argv[1]);
    buffer_release(&key);
    return found ? sds_new(pool, text) : NULL;
}

/* A reply is ordered by the C library's collation, which stops reading at a NUL. What is stored
 * must not depend on the locale, and is ordered by all its bytes. */
static int collate(const Sorting *how, Bytes a, Bytes b) {
    if (how->alphabetic && how->destination == NULL) {
        a.length = strnlen(a.data, a.length);
        b.length = strnlen(b.data, b.length);
    }
    return bytes_compare(a, b);
}

static int compare(const void *first, const void *second) {
    const Ranked *const a = first;
    const Ranked *const b = second;
    int order = (a->number > b->number) - (a->number < b->number);
    if (!a->how->alphabetic || a->how->by == NULL) {
        order = order != 0 ? order : collate(a->how, a->element, b->element);
    } else if (a->text == NULL || b->text == NULL) {
        order = (a->text != NULL) - (b->text != NULL);
    } else {
        order = collate(a->how, sds_bytes(a->text), sds_bytes(b->text));
    }
    if (order == 0) {
        return (a->arrival > b->arrival) - (a->arrival < b->arrival);
    }
    return a->how->descending ? -order : order;
}

static bool read_number(const Call *call, Bytes text, double *number) {
    errno = 0;
    return call->ctx->profile->sorts_by_scores ? call_parse_score(call, text, number)
                                               : score_bound_parse(text, number) && errno != ERANGE;
}

/* Returns false if something that should be a number is not. */
static bool weigh(Call *call, const Sorting *how, Ranked *all, size_t count) {
    Sds *const by = sds_new(call->reply->pool, how->by == NULL ? bytes_of("#") : *how->by);
    bool ok = true;
    for (Ranked *each = all; each < all + count; each++) {
        each->text = fetch(call, sds_bytes(by), each->element);
        if (!how->alphabetic && each->text != NULL) {
            ok &= read_number(call, sds_bytes(each->text), &each->number);
        }
    }
    sds_free(call->reply->pool, by);
    return ok;
}

static void emit(Call *call, const Sorting *how, Bytes element, Results *stored) {
    for (size_t i = 0; i < how->gets.count; i++) {
        Sds *const text = fetch(call, sds_bytes(how->gets.at[i].name), element);
        if (how->destination != NULL) {
            results_add(stored, text == NULL ? bytes_of("") : sds_bytes(text), 0);
        } else if (text == NULL) {
            reply_nil(call->reply);
        } else {
            reply_bulk(call->reply, sds_bytes(text));
        }
        if (text != NULL) {
            sds_free(call->reply->pool, text);
        }
    }
}

static void store_list(Call *call, Bytes key, const Results *items) {
    reply_count(call->reply, items->count);
    if (items->count == 0) {
        store_nothing(call, key);
        return;
    }
    Verdict verdict;
    Object *const list = list_new_for_sort(call->ctx, &verdict);
    store_value(call, key, list);
    object_report_choice(call->ctx, list, verdict);
    for (size_t i = 0; i < items->count; i++) {
        const Bytes item = sds_bytes(items->at[i].name);
        list_expect(call->ctx, list, &item, 1);
        list_push(call->ctx, list, LIST_TAIL, item);
    }
    list_finish_sort(call->ctx, list);
}

static void give(Call *call, const Sorting *how, const Ranked *all, size_t count, bool reversed) {
    const size_t skipped = how->offset < 0 ? 0 : size_saturated((uint64_t)how->offset);
    const size_t left = skipped < count ? count - skipped : 0;
    const size_t taken = how->count >= 0 && (uint64_t)how->count < left ? (size_t)how->count : left;
    Results stored = {.pool = call->reply->pool};
    if (how->destination == NULL) {
        reply_array(call->reply, taken * how->gets.count);
    }
    for (size_t i = skipped; i < skipped + taken; i++) {
        emit(call, how, all[reversed ? count - 1 - i : i].element, &stored);
    }
    if (how->destination != NULL) {
        store_list(call, *how->destination, &stored);
        call->changes += stored.count > 0 ? (int64_t)stored.count - 1 : 0;
    }
    results_release(&stored);
}

static void sort(Call *call, Sorting *how, Object *value) {
    Pool *const pool = call->reply->pool;
    const bool is_set = value != NULL && value->type == TYPE_SET;
    if (value != NULL && value->type == TYPE_ZSET) {
        zset_make_skiplist(call->ctx, value);
    }
    if (is_set && how->unsorted && how->destination != NULL) { /* what is stored must not be luck */
        *how = (Sorting){how->descending,  true,     false, how->offset, how->count, NULL,
                         how->destination, how->gets};
    }
    Results elements = {.pool = pool};
    for (Members each = {.object = value}; members_next(&each);) {
        results_add(&elements, each.name, 0);
    }
    const size_t count = elements.count;
    Ranked *const all = pool_alloc(pool, (count + 1) * sizeof *all);
    for (size_t i = 0; i < count; i++) {
        all[i] = (Ranked){sds_bytes(elements.at[i].name), 0, NULL, i, how};
    }
    clock_spend(&call->ctx->clock, COST_KEY_VISITED, count);
    if (how->unsorted) {
        give(call, how, all, count, how->descending && !is_set);
    } else if (weigh(call, how, all, count)) {
        qsort(all, count, sizeof *all, compare);
        give(call, how, all, count, false);
    } else {
        reply_error(call->reply, "ERR One or more scores can't be converted into double");
    }
    for (size_t i = 0; i < count; i++) {
        if (all[i].text != NULL) {
            sds_free(pool, all[i].text);
        }
    }
    pool_free(pool, all, (count + 1) * sizeof *all);
    results_release(&elements);
}

void command_sort(Call *call) {
    Sorting how = {.count = -1, .gets = {.pool = call->reply->pool}};
    bool ok = true;
    for (size_t i = 2; i < call->argc && ok; i++) {
        ok = read_option(call, &i, &how);
    }
    if (how.gets.count == 0) {
        results_add(&how.gets, bytes_of("#"), 0);
    }
    Object *const value =
        ok ? (how.destination == NULL ? call_read : call_read_source)(call, call->argv[1]) : NULL;
    if (value != NULL && (value->type == TYPE_STRING || value->type == TYPE_HASH)) {
        call_fail_type(call);
    } else if (ok) {
        if (value != NULL) { /* which matters if the result is to take its place */
            value->is_held =
                how.destination != NULL && bytes_equal(*how.destination, call->argv[1]);
        }
        sort(call, &how, value);
    }
    results_release(&how.gets);
}

void command_sort_ro(Call *call) {
    command_sort(call);
}
