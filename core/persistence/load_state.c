/* Keeping the report. */
#include "persistence/load_state.h"

Label label_of(Bytes name) {
    Label label = {.length = name.length < sizeof label.text ? name.length : sizeof label.text};
    memcpy(label.text, name.data, label.length);
    return label;
}

void loader_fail(Loader *loader, FlawKind kind, Bytes subject) {
    const bool is_cut = loader->in.ran_out;
    loader->flaw = (Flaw){is_cut ? FLAW_CUT : kind, is_cut ? loader->file.length : loader->record,
                          label_of(subject)};
    loader->phase = LOADING_OVER;
}

void loader_pass_over(Loader *loader, PassedKind kind, Bytes name) {
    Passed *const passed = &loader->report->passed[kind];
    const Label label = label_of(name);
    passed->count++;
    for (size_t i = 0; i < passed->named; i++) {
        if (bytes_equal(label_bytes(&passed->names[i]), label_bytes(&label))) {
            return;
        }
    }
    passed->has_more_names = passed->named == COUNT_OF(passed->names);
    if (!passed->has_more_names) {
        passed->names[passed->named++] = label;
    }
}
