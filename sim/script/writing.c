/* A typed line is written as it was. A served command is quoted word by word. */
#include "script/writing.h"

#include "base/resp.h"

#include <ctype.h>

void script_write_word(FILE *out, Bytes word) {
    bool is_plain = word.length > 0;
    for (size_t i = 0; i < word.length; i++) {
        is_plain &= word.data[i] != '\0' && (isalnum((unsigned char)word.data[i]) ||
                                             strchr(":._-+*/=,", word.data[i]) != NULL);
    }
    (void)fputs(is_plain ? "" : "\"", out);
    for (size_t i = 0; i < word.length; i++) {
        const unsigned char c = (unsigned char)word.data[i];
        (void)fprintf(out, c < ' ' || c > '~' || c == '"' || c == '\\' ? "\\x%02x" : "%c", c);
    }
    (void)fputs(is_plain ? "" : "\"", out);
}

static void write_need(FILE *out, const char *option, const char *name, uint64_t mark) {
    if (name != NULL) {
        (void)fprintf(out, "@needs %s ", option);
        script_write_word(out, bytes_of(name));
        (void)fprintf(out, " " MARK_FORMAT "\n", mark);
    }
}

void script_write_opening(FILE *out, const WorldOptions *options) {
    (void)fprintf(out, "@profile %s\n@seed %" PRId64 "\n", options->profile->name, options->seed);
    if (options->origin != NULL) {
        write_need(out, "--load", options->origin->data_name, options->origin->data_mark);
        write_need(out, "--config", options->origin->config_name, options->origin->config_mark);
    }
    if (options->wall_start_ms != 0) {
        (void)fprintf(out, "@clock %" PRId64 "\n", options->wall_start_ms);
    }
}

static void write_served(FILE *out, const Input *input) {
    if (input->kind == INPUT_WAIT) {
        (void)fprintf(out, "@wait %" PRId64 "ms", input->wait_ms);
    } else if (input->kind == INPUT_CLIENT) {
        (void)fputs("@client ", out);
        script_write_word(out, input->operand);
    } else if (input->kind == INPUT_DISCONNECT) {
        (void)fputs("@disconnect", out);
    }
    for (Bytes rest = input->operand; input->kind == INPUT_COMMAND && rest.length > 0;) {
        script_write_word(out, resp_take_string(&rest));
        (void)fputs(rest.length > 0 ? " " : "", out);
    }
    (void)fputc('\n', out);
}

void script_write_input(FILE *out, const Input *input) {
    static const char *const HUSHED[] = {
        [HUSH_NONE] = "", [HUSH_INSIDE] = "@quiet ", [HUSH_ALL] = "@setup "};
    const InputKind kind = input->kind;
    if (input->is_served) {
        write_served(out, input);
    } else if (kind == INPUT_COMMAND) { /* without its comment, which a script would take as data */
        (void)fprintf(out, "%s%.*s\n", HUSHED[input->hush], (int)input->operand.length,
                      input->operand.data);
    } else if (kind != INPUT_START && kind != INPUT_NOTE && kind != INPUT_CHAPTER &&
               kind != INPUT_PREDICT && kind != INPUT_EXPECT && kind != INPUT_NEEDS) {
        (void)fprintf(out, "%.*s\n", (int)input->text.length, input->text.data);
    }
}

/* What an input did, by its last step: a what-if may have cut it short, and a blocked client's
 * patience may have run out. */
static bool write_as_it_went(void *out, const Moment *moment) {
    const Input *const input = moment->input;
    const Event *const event = moment->event;
    if (event->kind == EVENT_WAIT_END) {
        (void)fprintf(out, "@wait %" PRId64 "ms\n", event->wait_end.ms);
    } else if (event->kind == EVENT_REPEAT_END) {
        if (!input->is_counted || event->repeat_end.times > 0) {
            (void)fprintf(out, "%s%" PRId64 " %.*s\n", input->is_counted ? "" : "@repeat ",
                          event->repeat_end.times, (int)input->operand.length, input->operand.data);
        }
    } else if (input->kind == INPUT_TIMEOUTS && event->kind == EVENT_CLIENT) {
        (void)fprintf(out, "@client %.*s\n", (int)event->client.client.length,
                      event->client.client.data);
    } else if (input->kind == INPUT_TIMEOUTS && moment->world->engine.sessions.soonest != NULL) {
        (void)fprintf(out, "@wait %" PRId64 "ms\n",
                      world_ms(moment->world) -
                          moment->world->progress.current.from_ns / NS_PER_MS);
    } else {
        script_write_input(out, input);
    }
    return true;
}

void script_write_timeline(FILE *out, Timeline *timeline) {
    bool is_holding = false;
    script_write_opening(out, &timeline->runner.options.world);
    for (const Entry *entry = timeline->entries; entry < timeline->entries + timeline->count;
         entry++) {
        const InputKind kind = entry->input->kind;
        is_holding =
            (is_holding || kind == INPUT_TOGETHER || kind == INPUT_PIPELINE) && kind != INPUT_END;
        if (kind != INPUT_TIMEOUTS &&
            (entry->cut == NOT_CUT || (kind != INPUT_WAIT && kind != INPUT_REPEAT))) {
            script_write_input(out, entry->input);
        } else if (entry == timeline->entries || entry->last_step > entry[-1].last_step) {
            timeline_scan(timeline, entry->last_step, entry->last_step, write_as_it_went, out);
        }
    }
    (void)fputs(is_holding ? "@end\n" : "", out);
}

void script_write_unsaved(FILE *out, const Timeline *timeline) {
    for (size_t i = 0; i < timeline->count; i++) {
        if (timeline->entries[i].is_unsaved) {
            script_write_input(out, timeline->entries[i].input);
        }
    }
}
