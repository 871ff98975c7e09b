/* The step's own row picks the wording. The wordings are in each subject's words.def. */
#include "narration/sentence.h"

#include "subjects/step.h"

static Message usual_message(EventKind kind) {
    static const Message MESSAGES[] = {
#define EVENT(KIND, member, name, nesting, fields) MSG_WHY_##KIND,
#include "events/events.def"
#undef EVENT
    };
    return MESSAGES[kind];
}

Text narrate(const Moment *moment, Language language) {
    const Step *const step = step_of(moment->event->kind);
    const Fields fields = event_fields(moment->event);
    Wording wording; /* an initialiser would clear every byte of both texts */
    wording.language = language;
    wording.id = usual_message(moment->event->kind);
    wording.first.s[0] = wording.second.s[0] = '\0';
    if (step->word != NULL) {
        step->word(&wording, moment);
    }
    Text sentence = SAY_ABOUT(language, wording.id, &fields, wording.first, wording.second);
    if (step->add_outcome != NULL) {
        step->add_outcome(&sentence, moment, language);
    }
    return sentence;
}
