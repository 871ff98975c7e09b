/* A key whose value has blocks of its own, as a tree of pointers from its bucket down. Blocks that
 * are alike are drawn once, with their number. The sizes are the terms of MEMORY USAGE's own sum.
 */
#include "strings/lines.h"
#include "subjects/object/blocks.h"
#include "subjects/object/pieces.h"
#include "types/keyed.h"
#include "types/memory_usage.h"

#define BUCKET BLOCK_KIND_COUNT /* the root, which is no block of the key's */

enum {
    INDENT = 2,
    BOXED_ROWS = 3,
    OTHER_ROWS = 3, /* the bucket, a remark and the sum */
    FIGURE_WIDTH = 8,
    BARS_FROM_WIDTH = 70,
    PURPOSES_FROM_WIDTH = 130
};

/* Where a key lacks the parent, the parent's parent points at the block. */
static const struct {
    BlockKind parent;
    Message words;
    bool is_many;
} KINDS[BLOCK_KIND_COUNT] = {
    [BLOCK_KEY_ENTRY] = {BUCKET, MSG_BILL_KEY_ENTRY, false},
    [BLOCK_KEY_NAME] = {BLOCK_KEY_ENTRY, MSG_BILL_KEY_NAME, false},
    [BLOCK_OBJECT] = {BLOCK_KEY_ENTRY, MSG_BILL_OBJECT, false},
    [BLOCK_STRING] = {BLOCK_OBJECT, MSG_BILL_STRING, false},
    [BLOCK_PACK_TIMERS] = {BLOCK_OBJECT, MSG_BILL_PACK_TIMERS, false},
    [BLOCK_PACK] = {BLOCK_PACK_TIMERS, MSG_BILL_PACK, false},
    [BLOCK_LIST] = {BLOCK_OBJECT, MSG_BILL_LIST, false},
    [BLOCK_LIST_NODE] = {BLOCK_LIST, MSG_BILL_LIST_NODE, true},
    [BLOCK_NODE_PACK] = {BLOCK_LIST_NODE, MSG_BILL_NODE_PACK, true},
    [BLOCK_ITEM] = {BLOCK_LIST_NODE, MSG_BILL_ITEM, true},
    [BLOCK_SORTED_SET] = {BLOCK_OBJECT, MSG_BILL_SORTED_SET, false},
    [BLOCK_SKIPLIST_HEAD] = {BLOCK_SORTED_SET, MSG_BILL_SKIPLIST_HEAD, false},
    [BLOCK_SKIPLIST_NODE] = {BLOCK_SKIPLIST_HEAD, MSG_BILL_SKIPLIST_NODE, true},
    [BLOCK_SORTED_MEMBER] = {BLOCK_SKIPLIST_NODE, MSG_BILL_MEMBER, true},
    [BLOCK_TABLE] = {BLOCK_SORTED_SET, MSG_BILL_TABLE, false},
    [BLOCK_BUCKETS] = {BLOCK_TABLE, MSG_BILL_BUCKETS, true},
    [BLOCK_ENTRY] = {BLOCK_BUCKETS, MSG_BILL_ENTRY, true},
    [BLOCK_MEMBER] = {BLOCK_ENTRY, MSG_BILL_MEMBER, true},
    [BLOCK_FIELD] = {BLOCK_ENTRY, MSG_BILL_FIELD, true},
    [BLOCK_OVERCOUNT] = {BLOCK_BUCKETS, MSG_BILL_OVERCOUNT, true},
    [BLOCK_FIELD_TIMERS] = {BLOCK_TABLE, MSG_BILL_FIELD_TIMERS, false}};

typedef struct {
    const Scene *scene;
    MemoryBill bill;
    size_t largest;
    int rows_each;
    int figures_x;
    int x[BUCKET + 1], y[BUCKET + 1]; /* where each block that is drawn has its name */
} Tree;

/* As many as the MEMORY USAGE on the screen asked for, so that the two agree. */
static size_t samples_asked(const Scene *scene) {
    const Request *const request = &scene->world->request;
    int64_t samples = 0;
    if (request->command == NULL || request->command->handler != command_memory_usage ||
        request->words.count < 5 ||
        !integer_parse(request->words.at[request->words.count - 1], &samples) || samples < 0) {
        return DEFAULT_SAMPLES;
    }
    return samples == 0 ? ALL_SAMPLES : size_saturated((uint64_t)samples);
}

static size_t room_in(const Sds *text) {
    return sds_capacity(text) - sds_bytes(text).length;
}

static Text object_compartments(const Scene *scene) {
    const Profile *const profile = scene->ctx->profile;
    Text text = text_of_string(ENCODING_NAMES[scene->value->encoding]);
    if (objects_hold_keys(profile)) {
        text_append(&text, text_format("│%s", text_name(scene->key, 12).s).s);
        if (keyed_layout(profile, scene->value, scene->key).deadline > 0) {
            text_append(&text, text_format("│%s", scene_words(scene, MSG_PIECE_DEADLINE)).s);
        }
    }
    return text;
}

/* Three lines: its name, its compartments, and what it is for. */
static Text words_of(const Scene *scene, BlockKind kind) {
    const Message id = KINDS[kind].words;
    const Object *const value = scene->value;
    switch (kind) {
    case BLOCK_KEY_NAME:
        return SAY(scene->language, id, text_name(scene->key, 20));
    case BLOCK_OBJECT:
        return SAY(scene->language, id, object_compartments(scene));
    case BLOCK_STRING:
        return SAY(scene->language, id, sds_header(value->text).length,
                   sds_bytes(value->text).length, room_in(value->text));
    default:
        return SAY(scene->language, id, ENCODING_NAMES[value->encoding]);
    }
}

/* Between brackets; or, given the rows, as a box with a wall at each bar. Returns the next column.
 */
static int draw_compartments(const Tree *tree, Area area, int x, int y, Bytes compartments) {
    const Text text = text_format("%.*s", (int)compartments.length, compartments.data);
    if (tree->rows_each == 1) {
        return put(area, x, y, ROLE_VISITED, text_format("[%s]", text.s).s);
    }
    const int width = text_width(text.s) + 2;
    put(draw_box(area_part(area, x, y - 1, width, BOXED_ROWS), BORDER_SINGLE, ROLE_VISITED, ""), 0,
        0, ROLE_VISITED, text.s);
    for (size_t i = 0; i < compartments.length; i++) {
        if (line_starts_with(bytes_slice(compartments, i, compartments.length), "│")) {
            const int wall = x + 1 + text_width(text_format("%.*s", (int)i, text.s).s);
            put(area, wall, y - 1, ROLE_VISITED, "┬");
            put(area, wall, y + 1, ROLE_VISITED, "┴");
        }
    }
    return x + width;
}

/* From under the parent's name, past any earlier children, to this block. */
static void draw_pointer(Tree *tree, Area area, BlockKind kind, int y) {
    BlockKind parent = KINDS[kind].parent;
    while (parent != BUCKET && tree->bill.lines[parent].bytes == 0) {
        parent = KINDS[parent].parent;
    }
    const int x = tree->x[parent];
    for (int row = tree->y[parent] + 1; row < y; row++) {
        bool has_child = false;
        for (BlockKind other = BLOCK_KEY_ENTRY; other < kind; other++) {
            has_child |= tree->y[other] == row && tree->x[other] == x + INDENT;
        }
        put(area, x, row, ROLE_MUTED, has_child ? "├" : "│");
    }
    put(area, x, y, ROLE_MUTED, "└▶");
    tree->x[kind] = x + INDENT;
    tree->y[kind] = y;
}

static void draw_figures(const Tree *tree, Area area, int y, const BillLine *line) {
    int x = tree->figures_x + FIGURE_WIDTH;
    put_right(area, x, y, ROLE_STRONG,
              text_format("%s%s", line->is_sampled ? "~" : "", text_of_count(line->bytes).s).s);
    if (area.width < BARS_FROM_WIDTH) {
        return;
    }
    const Text rounding = text_of_count(line->rounding);
    const double scale = (double)(area.width - x - FIGURE_WIDTH - 1) / (double)tree->largest;
    const int rounded = line->rounding == 0 ? 0 : max_int((int)((double)line->rounding * scale), 1);
    x = put_run(area, x + 1, y, max_int((int)((double)line->bytes * scale) - rounded, 1),
                ROLE_ACCENT, "█");
    x = put_run(area, x, y, rounded, ROLE_MUTED, "░");
    put(area, x + 1, y, ROLE_MUTED, line->rounding == 0 ? "" : rounding.s);
}

static void draw_kind(Tree *tree, Area area, BlockKind kind, int y) {
    const BillLine *const line = &tree->bill.lines[kind];
    const Area left = area_part(area, 0, 0, tree->figures_x, area.height);
    const Text words = words_of(tree->scene, kind);
    Bytes purpose = bytes_of(words.s);
    Bytes name = purpose;
    Bytes compartments = purpose;
    lines_next(&purpose, &name);
    lines_next(&purpose, &compartments);
    draw_pointer(tree, left, kind, y);
    int x = put_bytes(left, tree->x[kind], y, ROLE_PLAIN, name) + 1;
    if (KINDS[kind].is_many) {
        x = put(left, x, y, ROLE_STRONG, text_format("×%s", text_of_count(line->count).s).s) + 1;
    }
    x = draw_compartments(tree, left, x, y, compartments);
    if (area.width >= PURPOSES_FROM_WIDTH) {
        put_bytes(left, x + 2, y, ROLE_MUTED, purpose);
    }
    draw_figures(tree, area, y, line);
}

/* The one thing about these figures that is most likely to puzzle. */
static Text remark(const Tree *tree) {
    const Scene *const scene = tree->scene;
    if (tree->bill.sampled < tree->bill.elements) {
        return SAY(scene->language, MSG_BILL_SAMPLED, tree->bill.sampled, tree->bill.elements);
    }
    if (scene->value->encoding == ENCODING_RAW && room_in(scene->value->text) > 0) {
        return SAY(scene->language, MSG_BILL_ROOM, room_in(scene->value->text));
    }
    return text_of_string(
        scene->ctx->profile->counts_exact_bytes ? scene_words(scene, MSG_BILL_EXACT) : "");
}

/* The key's own blocks and the value's, since a term for every line would not fit. */
static Text terms_of(const Scene *scene, const MemoryBill *bill) {
    const size_t own = objects_hold_keys(scene->ctx->profile)
                           ? bill->lines[BLOCK_OBJECT].bytes
                           : bill->lines[BLOCK_KEY_ENTRY].bytes + bill->lines[BLOCK_KEY_NAME].bytes;
    return SAY(scene->language, MSG_BILL_TERMS, own, bill->total - own);
}

void draw_block_tree(const Scene *scene, Area area) {
    const TablePlace place = table_peek(scene->ctx, &scene->db->keys, scene->key);
    Tree tree = {.scene = scene,
                 .bill = memory_bill(scene->ctx->profile, place.entry, samples_asked(scene)),
                 .largest = 1};
    int kinds = 0;
    for (const BillLine *line = tree.bill.lines; line < tree.bill.lines + BLOCK_KIND_COUNT;
         line++) {
        kinds += line->bytes > 0 ? 1 : 0;
        tree.largest = line->bytes > tree.largest ? line->bytes : tree.largest;
    }
    area = draw_frame(area, SAY(scene->language, MSG_BILL_TITLE, text_name(scene->key, 24)).s);
    area = area_part(area, 1, 0, area.width - 2, area.height);
    tree.rows_each = kinds * BOXED_ROWS + OTHER_ROWS <= area.height ? BOXED_ROWS : 1;
    tree.figures_x =
        area.width < BARS_FROM_WIDTH ? area.width - FIGURE_WIDTH : area.width * 5 / 8 + 1;

    put(area_part(area, 0, 0, tree.figures_x, 1), 0, 0, ROLE_PLAIN,
        SAY(scene->language, MSG_BILL_BUCKET, place.bucket).s);
    put_right(area, tree.figures_x + FIGURE_WIDTH, 0, ROLE_MUTED,
              scene_words(scene, MSG_BILL_BYTES));
    if (area.width >= BARS_FROM_WIDTH) {
        put(area, tree.figures_x + FIGURE_WIDTH + 1, 0, ROLE_MUTED,
            scene_words(scene, MSG_BILL_ROUNDING));
    }
    int y = 1;
    for (BlockKind kind = BLOCK_KEY_ENTRY; kind < BLOCK_KIND_COUNT; kind++) {
        if (tree.bill.lines[kind].bytes > 0) {
            draw_kind(&tree, area, kind, y + tree.rows_each / 2);
            y += tree.rows_each;
        }
    }
    draw_sum(scene, area, y, terms_of(scene, &tree.bill), tree.bill.total);
    put(area, 0, y + 1, ROLE_MUTED, remark(&tree).s);
}
