/* The bytes of a listpack, a ziplist or an intset, each field labelled. */
#include "subjects/packed/strip.h"

#include "subjects/fields/triples.h"

enum {
    DATA_BYTES_SHOWN = 6,
    ENTRIES_TRIED = 96 /* more than this never fit at once */
};

typedef struct {
    const Scene *scene;
    const Object *value;
    size_t count;
    size_t marked, marked_end; /* the entries in play */
    Mark mark;
} View;

static Text caption_of(const View *view, size_t index) {
    static const Message NAMES[][2] = {[TYPE_HASH] = {MSG_CAPTION_FIELD, MSG_CAPTION_VALUE},
                                       [TYPE_SET] = {MSG_CAPTION_MEMBER, MSG_CAPTION_MEMBER},
                                       [TYPE_LIST] = {MSG_CAPTION_ITEM, MSG_CAPTION_ITEM},
                                       [TYPE_ZSET] = {MSG_CAPTION_MEMBER, MSG_CAPTION_SCORE}};
    return text_of_string(scene_words(view->scene, NAMES[view->value->type][index % 2]));
}

/* The three `cuts` are where the encoding starts, where the data starts, and where that ends. */
static void add_contents(const View *view, Block *block, size_t offset, const size_t *cuts,
                         bool is_integer) {
    const Pack pack = object_pack(view->value);
    const Bytes head = bytes_slice(pack_bytes(pack), cuts[0], cuts[1]);
    const Bytes data = bytes_slice(pack_bytes(pack), cuts[1], cuts[2]);
    Digits digits;
    const Bytes text = pack_text(pack, offset, &digits);
    if (data.length == 0) { /* the encoding is the whole of it */
        block_add(block, hex_text(head, 2),
                  text_format(is_integer ? "int %s" : "%s", text_name(text, 6).s), ROLE_STRONG);
        return;
    }
    block_add(block, hex_text(head, 5),
              is_integer ? text_format("int%zu", 8 * data.length)
                         : SAY(view->scene->language, MSG_PART_LENGTH, data.length),
              ROLE_MUTED);
    block_add(block, hex_text(data, is_integer ? 8 : DATA_BYTES_SHOWN),
              text_name(text, is_integer ? 20 : 3 * DATA_BYTES_SHOWN - 2), ROLE_STRONG);
}

static void add_entry(const View *view, Block *block, size_t offset) {
    const Pack pack = object_pack(view->value);
    const size_t end = pack_next(pack, offset);
    if (pack.format == ENCODING_ZIPLIST) {
        const ZiplistEntry entry = ziplist_entry(pack.block, offset);
        block_add(block,
                  hex_text(bytes_slice(pack_bytes(pack), offset, offset + entry.prevlen_size), 5),
                  text_format("←%zu", entry.previous), ROLE_MUTED);
        add_contents(view, block, offset,
                     (const size_t[]){offset + entry.prevlen_size, end - entry.data_size, end},
                     entry.is_integer);
    } else {
        const ListpackEntry entry = listpack_entry(pack.block, offset);
        const size_t back = end - entry.back_size;
        add_contents(view, block, offset, (const size_t[]){offset, offset + entry.head_size, back},
                     entry.is_integer);
        block_add(block, hex_text(bytes_slice(pack_bytes(pack), back, end), 5),
                  text_format("←%zu", back - offset), ROLE_MUTED);
    }
}

static void add_header(const View *view, Strip *strip) {
    const Object *const value = view->value;
    const Language language = view->scene->language;
    Block header = {.caption = text_of_string(message(language, MSG_CAPTION_HEADER))};
    if (value->encoding == ENCODING_INTSET) {
        const Bytes bytes = intset_bytes(value->ints);
        header.mark = view->scene->event->kind == EVENT_INTSET_WIDEN ? MARK_CHANGED : MARK_NONE;
        block_add(&header, hex_text(bytes_slice(bytes, 0, 4), 4),
                  SAY(language, MSG_PART_WIDTH, intset_width(value->ints)), ROLE_ACCENT);
        block_add(&header, hex_text(bytes_slice(bytes, 4, INTSET_HEADER), 4),
                  SAY(language, MSG_PART_COUNT, view->count), ROLE_ACCENT);
    } else {
        const Pack pack = object_pack(value);
        const Bytes bytes = pack_bytes(pack);
        block_add(&header, hex_text(bytes_slice(bytes, 0, 4), 4),
                  SAY(language, MSG_BYTES, bytes.length), ROLE_ACCENT);
        if (pack.format == ENCODING_ZIPLIST) {
            block_add(&header, hex_text(bytes_slice(bytes, 4, 8), 4),
                      SAY(language, MSG_PART_TAIL, pack_previous(pack, pack_end(pack))),
                      ROLE_ACCENT);
        }
        block_add(&header, hex_text(bytes_slice(bytes, pack_first(pack) - 2, pack_first(pack)), 2),
                  SAY(language, MSG_PART_COUNT, view->count), ROLE_ACCENT);
    }
    strip_add(strip, &header);
}

/* Lays out the header and the entries from `first` up to `end`. Returns whether they fit. */
static bool lay_out(const View *view, Area area, size_t first, size_t end, bool dry) {
    const Object *const value = view->value;
    const bool is_intset = value->encoding == ENCODING_INTSET;
    Strip strip = {.area = area, .dry = dry};
    add_header(view, &strip);
    strip_add_gap(&strip, view->scene->language, first);
    size_t offset = is_intset ? 0 : pack_first(object_pack(value));
    for (size_t i = 0; i < first && !is_intset; i++) { /* forwards, as a cascade may be under way */
        offset = pack_next(object_pack(value), offset);
    }
    for (size_t i = first; i < end && !strip.overflowed; i++) {
        Block block = {.mark = i >= view->marked && i < view->marked_end ? view->mark : MARK_NONE};
        if (is_intset) {
            const size_t width = intset_width(value->ints);
            const size_t at = INTSET_HEADER + i * width;
            block_add(&block, hex_text(bytes_slice(intset_bytes(value->ints), at, at + width), 8),
                      text_format("%lld", (long long)intset_at(value->ints, i)), ROLE_STRONG);
        } else {
            block.caption = caption_of(view, i);
            add_entry(view, &block, offset);
            offset = pack_next(object_pack(value), offset);
        }
        strip_add(&strip, &block);
    }
    strip_add_gap(&strip, view->scene->language, view->count - end);
    if (!is_intset) {
        const Bytes bytes = object_block(value);
        Block closing = {.count = 0};
        block_add(&closing, hex_text(bytes_slice(bytes, bytes.length - 1, bytes.length), 1),
                  text_of_string(scene_words(view->scene, MSG_PART_END)), ROLE_ACCENT);
        strip_add(&strip, &closing);
    }
    return !strip.overflowed;
}

static void mark_bytes(View *view, size_t offset, size_t size, Mark mark) {
    size_t index = 0;
    const Pack pack = object_pack(view->value);
    for (size_t at = pack_first(pack); at < min_size(offset + size, pack_end(pack));
         at = pack_next(pack, at)) {
        view->marked = at <= offset ? index : view->marked;
        view->marked_end = ++index;
    }
    view->mark = mark;
}

/* Marks the entry named like the element in play, and its value or score with it. */
static void mark_element(View *view) {
    const Object *const value = view->value;
    const size_t stride = object_stride(value);
    size_t offset = object_is_packed(value) ? pack_first(object_pack(value)) : 0;
    for (size_t i = 0; i < view->count && view->mark == MARK_NONE; i++) {
        Digits digits;
        const bool is_intset = value->encoding == ENCODING_INTSET;
        const Bytes text = is_intset ? integer_text(intset_at(value->ints, i), &digits)
                                     : pack_text(object_pack(value), offset, &digits);
        offset = is_intset ? 0 : pack_next(object_pack(value), offset);
        if (i % stride == 0 && scene_element_mark(view->scene, text) != MARK_NONE) {
            *view =
                (View){view->scene, value, view->count, i, i + stride, view->scene->element_mark};
        }
    }
}

static void find_marks(View *view) {
    const Event *const event = view->scene->event;
    const Packed *const pack =
        object_is_packed(view->value) ? object_pack(view->value).block : NULL;
    if (event->kind == EVENT_PACK_REPLACE && event->pack_replace.pack == pack) {
        mark_bytes(view, event->pack_replace.offset, event->pack_replace.bytes, MARK_CHANGED);
    } else if (event->kind == EVENT_PACK_DELETE && event->pack_delete.pack == pack) {
        mark_bytes(view, event->pack_delete.offset, event->pack_delete.bytes, MARK_LEAVING);
    } else if (event->kind == EVENT_INTSET_WIDEN && pack == NULL) {
        *view = (View){view->scene, view->value, view->count, 0, view->count, MARK_CHANGED};
    } else if (view->scene->element_mark != MARK_NONE && view->scene->trace->offset > 0 &&
               pack != NULL) {
        mark_bytes(view, view->scene->trace->offset, 1, view->scene->element_mark);
        view->marked -= view->marked % object_stride(view->value);
        view->marked_end = view->marked + object_stride(view->value);
    } else if (view->scene->element_mark != MARK_NONE) {
        mark_element(view);
        view->mark = event->kind == EVENT_INTSET_DELETE ? MARK_LEAVING : view->mark;
    }
}

void draw_packed(const Scene *scene, Area area, const Object *value) {
    View view = {.scene = scene,
                 .value = value,
                 .count = value->encoding == ENCODING_INTSET ? intset_count(value->ints)
                                                             : pack_count(object_pack(value))};
    find_marks(&view);
    if (value->encoding == ENCODING_LISTPACKEX) {
        draw_triples(scene, area, object_pack(value), view.marked / object_stride(value),
                     view.mark);
        return;
    }
    if (view.count <= ENTRIES_TRIED && lay_out(&view, area, 0, view.count, true)) {
        lay_out(&view, area, 0, view.count, false);
        return;
    }
    /* Widen a window around the entry in play for as long as it fits. */
    size_t first = view.marked;
    size_t end = first;
    for (bool grew = true; grew;) {
        const bool more_after = end < view.count && lay_out(&view, area, first, end + 1, true);
        end += more_after ? 1 : 0;
        const bool marked_shown = end >= view.marked_end || !more_after;
        const bool more_before =
            marked_shown && first > 0 && lay_out(&view, area, first - 1, end, true);
        first -= more_before ? 1 : 0;
        grew = more_after || more_before;
    }
    lay_out(&view, area, first, end, false);
}
