/* One change can go out twice: on its key's channel, and on its event's. */
#include "clients/notices.h"

void notice_send(Context *ctx, Channels *all, size_t db, Bytes key, Notice notice) {
    const int64_t classes = ctx->settings.of[SETTING_NOTIFY];
    if (notice.name == NULL || !notice_classes_have(classes, notice.kind)) {
        return;
    }
    const Bytes name = bytes_of(notice.name);
    for (NoticeClass route = NOTICE_BY_KEY; route <= NOTICE_BY_EVENT; route++) {
        if (!notice_classes_have(classes, route)) {
            continue;
        }
        const bool is_by_key = route == NOTICE_BY_KEY;
        const Bytes message = is_by_key ? name : key;
        Buffer channel = {.pool = &all->quiet.memory};
        buffer_format(&channel, "__%s@%zu__:", is_by_key ? "keyspace" : "keyevent", db);
        buffer_append(&channel, is_by_key ? key : name);
        const size_t receivers = channels_publish(ctx, all, buffer_bytes(&channel), message);
        EMIT(ctx->events, channel_notify, .key = key, .what = name,
             .channel = buffer_bytes(&channel), .message = message, .receivers = receivers,
             .late_ms = notice.late_ms);
        buffer_release(&channel);
    }
}
