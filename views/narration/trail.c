/* The trail is the input, the events still open inside it, and the step itself. */
#include "narration/trail.h"

#include "subjects/step.h"

const char *event_label(EventKind kind, Language language) {
    static const Message LABELS[] = {
#define EVENT(KIND, member, name, nesting, fields) MSG_LABEL_##KIND,
#include "events/events.def"
#undef EVENT
    };
    return message(language, LABELS[kind]);
}

static void extend(Text *trail, const char *part) {
    text_append(trail, text_format(" › %s", part).s);
}

/* The kind whose place in the news this is, or EVENT_KIND_COUNT. */
static size_t news_at(int place) {
    size_t kind = 0;
    while (kind < EVENT_KIND_COUNT && step_of((EventKind)kind)->news != place) {
        kind++;
    }
    return kind;
}

static Text notable_events(const Progress *progress, Language language) {
    Text list = {""};
    for (int place = 1; news_at(place) < EVENT_KIND_COUNT; place++) {
        const EventKind kind = (EventKind)news_at(place);
        const int64_t times = progress->current.seen[kind];
        if (times > 0) {
            text_append(&list, list.s[0] == '\0' ? "" : message(language, MSG_COMMA));
            text_append(&list, event_label(kind, language));
            text_append(&list, times == 1 ? "" : text_format(" ×%s", text_number(times).s).s);
        }
    }
    return list;
}

Text trail_to(const Moment *moment, Language language, bool was_brought) {
    const Progress *const progress = &moment->world->progress;
    if (!input_acts(moment->input)) {
        return text_of_string("");
    }
    Text trail =
        text_cut(moment->input->kind == INPUT_END ? bytes_of(message(language, MSG_RUN_TOGETHER))
                                                  : moment->input->text,
                 28);
    for (size_t i = 0; i < progress->open_count; i++) {
        const EventKind open = progress->open[i];
        if (open == EVENT_COMMAND && moment->input->kind == INPUT_REPEAT) {
            extend(&trail, text_cut(buffer_bytes(&moment->world->request.line), 24).s);
        } else if (open != EVENT_COMMAND && open != EVENT_REPEAT_START &&
                   open != EVENT_WAIT_START) {
            extend(&trail, event_label(open, language));
        }
    }
    extend(&trail, event_label(moment->event->kind, language));
    const bool ends_input =
        moment->depth == 0 && event_nesting(moment->event->kind) == NESTING_CLOSES;
    const Text notable = notable_events(progress, language);
    if (was_brought && ends_input && notable.s[0] != '\0' &&
        moment->world->stage.picture != PICTURE_CLIENT) {
        return SAY(language, MSG_ON_THE_WAY, notable);
    }
    return trail;
}
