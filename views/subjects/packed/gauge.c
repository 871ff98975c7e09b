/* The bar, its figures, and where the limit comes from. */
#include "subjects/packed/gauge.h"

#include "types/keyed.h"

void draw_gauge(const Scene *scene, Area area, int y, Message label, Verdict verdict) {
    const bool over = verdict_is_over(verdict);
    put(area, 1, y, ROLE_PLAIN, scene_words(scene, label));
    int x = draw_bar(area, 9, y, 20, over ? ROLE_DEAD : ROLE_ALIVE, verdict.amount,
                     verdict.limit == 0 ? 1 : verdict.limit);
    x = put(
        area, x + 1, y, over ? ROLE_CHANGED : ROLE_PLAIN,
        SAY(scene->language, over ? MSG_OVER_LIMIT : MSG_OF_LIMIT, verdict.amount, verdict.limit)
            .s);
    put(area, x + 2, y, ROLE_MUTED, verdict.setting);
}

void draw_embstr_gauge(const Scene *scene, Area area, int y, const Object *string) {
    const Profile *const profile = scene->ctx->profile;
    const int64_t limit = embstr_limit(profile, scene->key, string->has_deadline_room);
    Message why = objects_hold_keys(profile) ? MSG_LIMIT_WITH_NAME : MSG_EMBSTR_LIMIT;
    why = limit < embstr_limit(profile, scene->key, false) ? MSG_LIMIT_WITH_DEADLINE : why;
    draw_gauge(scene, area, y, MSG_GAUGE_LENGTH,
               (Verdict){REASON_LENGTH, sds_bytes(string->text).length,
                         limit < 0 ? 0 : (uint64_t)limit, scene_words(scene, why)});
}
