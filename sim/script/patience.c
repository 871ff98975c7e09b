/* The inputs are gone through backwards, since what matters is what follows each. */
#include "script/patience.h"

#include "strings/lines.h"

static Input timeouts_after(const Input *input, Patience patience) {
    return (Input){.kind = INPUT_TIMEOUTS,
                   .line = input->line,
                   .text = bytes_of("@wait timeouts"),
                   .patience = patience};
}

static Patience patience_of(const Input *command, bool more_follow) {
    if (!command->was_prompted || !more_follow) {
        return PATIENCE_IF_ALONE;
    }
    return command->expected.length == 0 || line_has(command->expected, "nil") ? PATIENCE_AT_PROMPT
                                                                               : PATIENCE_NONE;
}

static bool stops_listening(const Input *input) {
    static const char *const NAMES[] = {"UNSUBSCRIBE", "PUNSUBSCRIBE", "RESET"};
    Bytes rest = input->operand;
    return input->kind == INPUT_COMMAND &&
           bytes_is_any(line_take_word(&rest), NAMES, COUNT_OF(NAMES));
}

void patience_add_to(Script *script) {
    const size_t count = script->count;
    for (size_t i = 0; i < count; i++) { /* room for one after each */
        if (script->inputs[i].may_block) {
            script_add(script, (Input){.kind = INPUT_TIMEOUTS});
        }
    }
    if (script->count == count) {
        return;
    }
    Input *const inputs = script->inputs;
    size_t first = script->count;
    bool has_company = false; /* a later @client, which may wake it */
    const Input *next_action = NULL;
    for (size_t i = count; i-- > 0;) {
        const Input input = inputs[i];
        const bool waits_itself =
            next_action != NULL &&
            (stops_listening(next_action) ||
             (!input_has_replies(next_action) && next_action->kind != INPUT_REPEAT));
        if (input.may_block && !has_company && !waits_itself) {
            inputs[--first] = timeouts_after(&input, patience_of(&input, next_action != NULL));
        }
        inputs[--first] = input;
        has_company = has_company || input.kind == INPUT_CLIENT;
        next_action =
            input_acts(&input) || input.kind == INPUT_TIMEOUTS ? &inputs[first] : next_action;
    }
    script->count -= first;
    memmove(inputs, inputs + first, script->count * sizeof(Input));
    if (script->format != FORMAT_TYPED) {
        script_add(script, timeouts_after(&inputs[script->count - 1], PATIENCE_ASKED_FOR));
    }
}
