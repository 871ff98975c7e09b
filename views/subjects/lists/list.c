/* A list that is more than one block: its nodes in a row, and what is inside the one in play. */
#include "subjects/lists/list.h"

#include "pictures/pictures.h"
#include "subjects/packed/strip.h"

enum {
    NODE_ROWS = 5,
    LINK_WIDTH = 2,
    MARGIN = 6,
    NODES_COUNTED_MAX = 1000
};

/* A node of either kind. */
typedef struct {
    const QuickNode *quick;
    const LinkedNode *linked;
} Node;

bool list_has_subject(const Scene *scene) {
    return scene->value != NULL && scene->value->type == TYPE_LIST &&
           !object_is_packed(scene->value);
}

static bool exists(Node node) {
    return node.quick != NULL || node.linked != NULL;
}

static Node beside(Node node, bool after) {
    if (node.quick != NULL) {
        return (Node){after ? node.quick->next : node.quick->previous, NULL};
    }
    if (node.linked != NULL) {
        return (Node){NULL, after ? node.linked->next : node.linked->previous};
    }
    return node;
}

static Node latest_of(const Object *list) {
    return list->encoding == ENCODING_QUICKLIST ? (Node){list->quick->latest, NULL}
                                                : (Node){NULL, list->linked->latest};
}

/* How many lie that way, as far as is worth counting. */
static size_t count_beside(Node node, bool after) {
    size_t count = 0;
    while (count < NODES_COUNTED_MAX && exists(node = beside(node, after))) {
        count++;
    }
    return count;
}

static Text first_items(Pack pack, int width) {
    Digits digits;
    Text text = {""};
    size_t at = pack_first(pack);
    for (; at < pack_end(pack) && text_width(text.s) <= width; at = pack_next(pack, at)) {
        text_append(&text, text_format(at == pack_first(pack) ? "%s" : " %s",
                                       text_name(pack_text(pack, at, &digits), width).s)
                               .s);
    }
    return text_cut(bytes_of(text.s), width);
}

static const char *form_of(const QuickNode *node) {
    if (node != NULL && node->squeezed.length > 0) {
        return "LZF";
    }
    return node != NULL && node->is_plain ? "plain" : "";
}

static void draw_node(const Scene *scene, Area box, const Object *list, Node node, bool in_play) {
    const bool leaving = in_play && (scene->event->kind == EVENT_QUICK_DROP ||
                                     scene->event->kind == EVENT_LINKED_REMOVE);
    const Area inside =
        draw_box(box, in_play ? BORDER_DOUBLE : BORDER_SINGLE, in_play ? ROLE_ACCENT : ROLE_MUTED,
                 leaving ? "×" : form_of(node.quick));
    if (node.linked != NULL) {
        put(inside, 0, 0, ROLE_MUTED, "prev next");
        put_centred(inside, inside.width / 2, 1, ROLE_MUTED, "▼");
        put_centred(inside, inside.width / 2, 2, ROLE_STRONG,
                    text_name(sds_bytes(node.linked->text), inside.width).s);
        return;
    }
    if (node.quick == NULL) {
        return;
    }
    const Pack pack = quick_pack(list->quick, node.quick);
    const Fullness full =
        quick_fullness(list->quick->fill, pack_bytes(pack).length, pack_count(pack));
    if (node.quick->squeezed.length > 0 || node.quick->is_plain) {
        Digits digits;
        const size_t open = quick_contents(list->quick, node.quick, &digits).length;
        const size_t squeezed = node.quick->squeezed.length;
        put(inside, 0, 0, squeezed > 0 ? ROLE_MUTED : ROLE_STRONG,
            first_items(pack, inside.width).s);
        put(inside, 0, 1, ROLE_ACCENT,
            (squeezed > 0 ? text_format("%zu→%zu", open, squeezed) : text_format("%zu B", open)).s);
    } else {
        put(inside, 0, 0, ROLE_STRONG, first_items(pack, inside.width).s);
        draw_bar(inside, 0, 1, inside.width, ROLE_ALIVE, full.amount, full.limit);
    }
    put(inside, 0, 2, ROLE_PLAIN, SAY(scene->language, MSG_ITEMS, pack_count(pack)).s);
}

static Text hidden_text(size_t count) {
    return count == NODES_COUNTED_MAX ? text_format("…") : text_format("+%zu", count);
}

void draw_list_nodes(const Scene *scene, Area area, const Object *list) {
    const Node latest = latest_of(list);
    const int width = list->encoding == ENCODING_QUICKLIST ? 12 : 11;
    const size_t room =
        (size_t)max_int((area.width - 2 * MARGIN + LINK_WIDTH) / (width + LINK_WIDTH), 1);
    if (!exists(latest)) {
        return;
    }
    const size_t after = count_beside(latest, true);
    const size_t before = count_beside(latest, false);
    const size_t back = min_size(before, room - 1 - min_size(after, (room - 1) / 2));
    Node node = latest;
    for (size_t i = 0; i < back; i++) {
        node = beside(node, false);
    }
    put_right(area, MARGIN - 1, 2, ROLE_MUTED,
              back == before ? scene_words(scene, MSG_LIST_HEAD)
                             : hidden_text(count_beside(node, false)).s);
    int x = MARGIN;
    for (size_t i = 0;; i++, node = beside(node, true), x += width + LINK_WIDTH) {
        draw_node(scene, area_part(area, x, 0, width, NODE_ROWS), list, node, i == back);
        if (i + 1 == room || !exists(beside(node, true))) {
            break;
        }
        put(area, x + width, 1, ROLE_MUTED, "─▶");
        put(area, x + width, 3, ROLE_MUTED, "◀─");
    }
    put(area, x + width + 1, 2, ROLE_MUTED,
        exists(beside(node, true)) ? hidden_text(count_beside(node, true)).s
                                   : scene_words(scene, MSG_LIST_TAIL));
}

static void draw_inside(const Scene *scene, Area area, const Quicklist *list) {
    const Fullness limit = quick_fullness(list->fill, 0, 0);
    put_right(area, area.width - 1, 0, ROLE_MUTED,
              SAY(scene->language, MSG_NODE_LIMIT,
                  SAY(scene->language, limit.by_count ? MSG_ITEMS : MSG_BYTES, limit.limit))
                  .s);
    const QuickNode *const node = list->latest;
    if (node->is_plain) {
        Digits digits;
        const Bytes item = quick_contents(list, node, &digits);
        put(area, 1, 1, ROLE_PLAIN, SAY(scene->language, MSG_NODE_PLAIN, item.length).s);
        put(draw_box(area_part(area, 1, 2, area.width - 2, 3), BORDER_SINGLE, ROLE_MUTED, ""), 1, 0,
            ROLE_STRONG, text_cut(item, area.width - 6).s);
        return;
    }
    put(area, 1, 1, ROLE_PLAIN,
        node->squeezed.length > 0
            ? SAY(scene->language, MSG_NODE_SQUEEZED, node->squeezed.length).s
            : SAY(scene->language, MSG_INSIDE_NODE, ENCODING_NAMES[list->format]).s);
    draw_packed(
        scene, area_part(area, 1, 2, area.width - 2, area.height - 2),
        &(const Object){.type = TYPE_LIST, .encoding = list->format, .pack = list->latest->block});
}

void draw_list(const Scene *scene, Area area) {
    if (!list_has_subject(scene)) {
        draw_other_shape(scene, area);
        return;
    }
    const Object *const list = scene->value;
    const bool is_quick = list->encoding == ENCODING_QUICKLIST;
    area = draw_frame(area, SAY(scene->language, is_quick ? MSG_QUICK_TITLE : MSG_LINKED_TITLE,
                                text_name(scene->key, 24), object_count(list),
                                is_quick ? list->quick->nodes : 0)
                                .s);
    draw_list_nodes(scene, area_part(area, 0, is_quick ? 0 : 2, area.width, NODE_ROWS), list);
    if (is_quick && list->quick->latest != NULL) {
        draw_inside(scene, area_part(area, 0, NODE_ROWS, area.width, area.height - NODE_ROWS),
                    list->quick);
    } else if (!is_quick && list->linked->latest != NULL) {
        const Sds *const text = list->linked->latest->text;
        draw_paragraph(area_part(area, 2, NODE_ROWS + 4, area.width - 4, 3), ROLE_PLAIN,
                       bytes_of(SAY(scene->language, MSG_LINKED_COST,
                                    linked_node_bytes(scene->ctx->profile) +
                                        profile_block(scene->ctx->profile, sds_block_size(text)),
                                    sds_bytes(text).length)
                                    .s));
    }
}
