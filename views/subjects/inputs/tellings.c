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
    const size_t length = strlen(name);
    for (const char *at = strstr(telling->commands, name); at != NULL; at = strstr(at + 1, name)) {
        if ((at == telling->commands || at[-1] == ',') &&
            (at[length] == ',' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

/* The rows that are about one command or occasion, by their places in the tables. */
typedef struct {
    size_t opening_count, remark_count;
    uint16_t openings[COUNT_OF(OPENINGS)], remarks[COUNT_OF(REMARKS)];
    bool is_found;
} Rows;

static size_t find_in(const Telling *table, size_t count, const char *name, const char *other_name,
                      uint16_t *places) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_listed(&table[i], name) || is_listed(&table[i], other_name)) {
            places[found++] = (uint16_t)i;
        }
    }
    return found;
}

static void find_rows(Rows *rows, const char *name, const char *other_name) {
    rows->opening_count = find_in(OPENINGS, COUNT_OF(OPENINGS), name, other_name, rows->openings);
    rows->remark_count = find_in(REMARKS, COUNT_OF(REMARKS), name, other_name, rows->remarks);
    rows->is_found = true;
}

/* Every reply asks, so the tables are searched only the first time. "*" is any command. */
static const Rows *rows_of_command(const Command *command) {
    static Rows known[COMMAND_COUNT];
    Rows *const rows = &known[command_index(command)];
    if (!rows->is_found) {
        find_rows(rows, command->name, "*");
    }
    return rows;
}

/* A row may narrow its occasion to one command, as in "@repeat SET". */
static const Rows *rows_of_occasion(Rows *rows, const char *occasion, const Facts *facts) {
    const Bytes command =
        fact_holds(facts, FACT_command) ? facts->at[FACT_command].text : bytes_of("");
    find_rows(rows, occasion,
              text_format("%s %.*s", occasion, (int)command.length, command.data).s);
    return rows;
}

static bool fits(const Telling *telling, const Facts *facts) {
    for (size_t i = 0; i < CONDITIONS_MAX && telling->when[i].fact != FACT_NONE; i++) {
        if (fact_holds(facts, telling->when[i].fact) != telling->when[i].holds) {
            return false;
        }
    }
    return true;
}

/* A message takes only so many fields, so it is given those that it quotes. */
static Text filled(Message words, const Facts *facts, Language language) {
    Fields quoted = {.count = 0};
    for (const char *at = strchr(message(language, words), '{'); at != NULL;
         at = strchr(at + 1, '{')) {
        const Bytes name = {at + 1, strcspn(at + 1, "}|:?")};
        for (size_t fact = FACT_NONE + 1; fact < FACT_COUNT; fact++) {
            if (name.data[0] == facts->at[fact].name[0] && bytes_is(name, facts->at[fact].name) &&
                fields_find(&quoted, name) == NULL && quoted.count < FIELDS_MAX) {
                quoted.at[quoted.count++] = facts->at[fact];
            }
        }
    }
    return SAY_ABOUT(language, words, &quoted, facts->reason);
}

static void add_remarks(Text *sentence, const Rows *rows, const Facts *facts, Language language) {
    for (size_t i = 0; i < rows->remark_count; i++) {
        const Telling *const remark = &REMARKS[rows->remarks[i]];
        if (fits(remark, facts)) {
            Text longer = *sentence;
            append_sentence(&longer, language, filled(remark->words, facts, language).s);
            if (text_wrapped_height(bytes_of(longer.s), SENTENCE_WIDTH) <= SENTENCE_LINES) {
                *sentence = longer;
            }
        }
    }
}

/* NULL if none fits. */
static const Telling *first_opening(const Rows *rows, const Facts *facts) {
    for (size_t i = 0; i < rows->opening_count; i++) {
        if (fits(&OPENINGS[rows->openings[i]], facts)) {
            return &OPENINGS[rows->openings[i]];
        }
    }
    return NULL;
}

Text tell(const char *occasion, const Moment *moment, Language language) {
    const Command *const command = moment->world->request.command;
    Facts facts;
    facts_gather(&facts, moment, language);
    Rows found;
    const Rows *const rows =
        occasion == NULL ? rows_of_command(command) : rows_of_occasion(&found, occasion, &facts);
    const Telling *const opening = first_opening(rows, &facts);
    Text sentence = opening != NULL ? filled(opening->words, &facts, language)
                                    : text_of_string(message(language, command_about(command)));
    add_remarks(&sentence, rows, &facts, language);
    if (opening == NULL) {
        add_remarks(&sentence, rows_of_occasion(&found, "@untold", &facts), &facts, language);
    }
    return sentence;
}
