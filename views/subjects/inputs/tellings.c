/* Choosing among the rows, and filling them in. */
#include "subjects/inputs/tellings.h"

#include "subjects/inputs/facts.h"
#include "text/about.h"
#include "text/problem_text.h"

enum {
    CONDITIONS_MAX = 6,
    SENTENCE_WIDTH = 78,
    SENTENCE_LINES = 2
};

typedef struct {
    Fact fact;
    bool holds;
} Condition;

typedef struct {
    Message words;
    const char *commands;
    Condition when[CONDITIONS_MAX];
} Telling;

// clang-format off
#define IS(fact) {FACT_##fact, true}
#define NO(fact) {FACT_##fact, false}
#define WHEN(...) {__VA_ARGS__}
#define ALWAYS {{FACT_NONE, false}}
#define TELLING(id, commands, when, english, chinese) {MSG_TELL_##id, commands, when},
// clang-format on

static const Telling OPENINGS[] = {
#include "subjects/inputs/tellings/all.def"
};

static const Telling REMARKS[] = {
#include "subjects/inputs/tellings/remarks.def"
};

static bool is_listed(const Telling *telling, const char *name) {
    return strstr(text_format(",%s,", telling->commands).s, text_format(",%s,", name).s) != NULL;
}

static bool fits(const Telling *telling, const char *name, const Facts *facts) {
    for (size_t i = 0; i < CONDITIONS_MAX && telling->when[i].fact != FACT_NONE; i++) {
        if (fact_holds(facts, telling->when[i].fact) != telling->when[i].holds) {
            return false;
        }
    }
    const Bytes command =
        fact_holds(facts, FACT_command) ? facts->at[FACT_command].text : bytes_of("");
    const Text narrowed = text_format("%s %.*s", name, (int)command.length, command.data);
    return is_listed(telling, name) || is_listed(telling, name[0] == '@' ? narrowed.s : "*");
}

/* A message takes only so many fields, so it is given those that it quotes. */
static Text filled(Message words, const Facts *facts, Language language) {
    Fields quoted = {.count = 0};
    for (const char *at = strchr(message(language, words), '{'); at != NULL;
         at = strchr(at + 1, '{')) {
        const Bytes name = {at + 1, strcspn(at + 1, "}|:?")};
        for (size_t fact = FACT_NONE + 1; fact < FACT_COUNT; fact++) {
            if (bytes_is(name, facts->at[fact].name) && fields_find(&quoted, name) == NULL &&
                quoted.count < FIELDS_MAX) {
                quoted.at[quoted.count++] = facts->at[fact];
            }
        }
    }
    return SAY_ABOUT(language, words, &quoted, facts->reason);
}

static void add_remarks(Text *sentence, const char *name, const Facts *facts, Language language) {
    for (size_t i = 0; i < COUNT_OF(REMARKS); i++) {
        if (fits(&REMARKS[i], name, facts)) {
            Text longer = *sentence;
            append_sentence(&longer, language, filled(REMARKS[i].words, facts, language).s);
            if (text_wrapped_height(bytes_of(longer.s), SENTENCE_WIDTH) <= SENTENCE_LINES) {
                *sentence = longer;
            }
        }
    }
}

Text tell(const char *occasion, const Moment *moment, Language language) {
    const Command *const command = moment->world->request.command;
    const char *const name = occasion != NULL ? occasion : command->name;
    Facts facts;
    facts_gather(&facts, moment, language);
    size_t row = 0;
    while (row < COUNT_OF(OPENINGS) && !fits(&OPENINGS[row], name, &facts)) {
        row++;
    }
    const bool is_told = row < COUNT_OF(OPENINGS);
    Text sentence = is_told ? filled(OPENINGS[row].words, &facts, language)
                            : text_of_string(message(language, command_about(command)));
    add_remarks(&sentence, name, &facts, language);
    if (!is_told) {
        add_remarks(&sentence, "@untold", &facts, language);
    }
    return sentence;
}
