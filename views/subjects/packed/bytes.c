/* A compact value, byte by byte, with how close it is to the limit that would convert it. */
#include "pictures/pictures.h"
#include "subjects/packed/conversion.h"
#include "subjects/packed/gauge.h"
#include "subjects/packed/strip.h"
#include "types/keyed.h"
#include "types/list.h"
#include "types/memory_usage.h"

static Setting entries_setting(const Object *value) {
    if (value->type == TYPE_SET) {
        return value->encoding == ENCODING_INTSET ? SETTING_INTSET_ENTRIES : SETTING_SET_ENTRIES;
    }
    return value->type == TYPE_HASH ? SETTING_HASH_ENTRIES : SETTING_ZSET_ENTRIES;
}

static void draw_string_page(const Scene *scene, Area area, const Object *value) {
    static const Message ABOUT[] = {MSG_LEGEND_INT, MSG_LEGEND_EMBSTR, MSG_LEGEND_RAW};
    const bool has_name =
        objects_hold_keys(scene->ctx->profile) && value->encoding == ENCODING_EMBSTR;
    const int top = max_int((area.height - 9) / 2, 0);
    draw_string(scene, area_part(area, 1, top, area.width - 1, STRIP_ROWS + 1), value);
    put(area, 1, top + STRIP_ROWS + 2, ROLE_PLAIN,
        scene_words(scene, has_name ? MSG_LEGEND_KEYED : ABOUT[value->encoding]));
    if (value->encoding != ENCODING_INT) {
        draw_embstr_gauge(scene, area, area.height - 1, value);
    }
}

static void draw_packed_page(const Scene *scene, Area area, const Object *value) {
    draw_packed(scene, area_part(area, 1, 0, area.width - 2, area.height - 2), value);
    static const Message LEGENDS[] = {[ENCODING_INTSET] = MSG_LEGEND_INTSET,
                                      [ENCODING_LISTPACK] = MSG_LEGEND_LISTPACK,
                                      [ENCODING_LISTPACKEX] = MSG_LEGEND_LISTPACKEX,
                                      [ENCODING_ZIPLIST] = MSG_LEGEND_ZIPLIST};
    put(area, 1, area.height - 2, ROLE_MUTED, scene_words(scene, LEGENDS[value->encoding]));
    Verdict verdict = value->type == TYPE_LIST
                          ? list_verdict(scene->ctx, object_pack(value), 0, 0)
                          : verdict_against(scene->ctx, REASON_ENTRIES, object_count(value),
                                            entries_setting(value));
    const struct encoding_limit_event *const limit = &scene->event->encoding_limit;
    if (scene->event->kind == EVENT_ENCODING_LIMIT && limit->value == value &&
        limit->setting.length > 0) {
        verdict = (Verdict){limit->reason, limit->amount, limit->limit, limit->setting.data};
    }
    static const Message COUNTED[] = {[TYPE_LIST] = MSG_GAUGE_ITEMS,
                                      [TYPE_HASH] = MSG_GAUGE_FIELDS,
                                      [TYPE_SET] = MSG_GAUGE_MEMBERS,
                                      [TYPE_ZSET] = MSG_GAUGE_MEMBERS};
    const Message label = verdict.reason == REASON_BYTES ? MSG_GAUGE_BYTES : COUNTED[value->type];
    draw_gauge(scene, area, area.height - 1,
               verdict.reason == REASON_LENGTH ? MSG_GAUGE_LENGTH : label, verdict);
}

/* A string that shares a block with its name has no size apart from it. */
static Text title_of(const Scene *scene, const Object *value) {
    const Profile *const profile = scene->ctx->profile;
    const bool with_name = objects_hold_keys(profile) && value->type == TYPE_STRING;
    return SAY(scene->language, with_name ? MSG_KEYED_TITLE : MSG_VALUE_TITLE,
               text_name(scene->key, 24), TYPE_NAMES[value->type], ENCODING_NAMES[value->encoding],
               with_name ? keyed_string_bytes(profile, value, scene->key)
                         : memory_taken(profile, value, ALL_SAMPLES));
}

void draw_bytes(const Scene *scene, Area area) {
    const Event *const event = scene->event;
    if (event->kind == EVENT_ENCODING_CONVERT && event->encoding_convert.after == scene->value) {
        draw_conversion(scene, area);
        return;
    }
    if (list_has_subject(scene)) {
        draw_list(scene, area);
        return;
    }
    if (!picture_has_subject(scene, PICTURE_BYTES)) {
        draw_other_shape(scene, area);
        return;
    }
    const Object *const value = scene->value;
    area = draw_frame(area, title_of(scene, value).s);
    if (value->type == TYPE_STRING) {
        draw_string_page(scene, area, value);
    } else {
        draw_packed_page(scene, area, value);
    }
}

bool bytes_has_subject(const Scene *scene) {
    return scene->value != NULL && object_table(scene->value) == NULL && !list_has_subject(scene);
}
