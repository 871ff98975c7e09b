/* A term may have an article before it, and "encoding" after. */
#include "study/terms.h"

#include "study/typed.h"

const Term TERMS[] = {
#define TERM(family, word, english, chinese, others)                                               \
    {TERMS_##family, word, {english, chinese}, others},
#include "study/terms.def"
#undef TERM
};
const size_t TERM_COUNT = COUNT_OF(TERMS);

const Term *term_named(Bytes word) {
    for (size_t i = 0; i < TERM_COUNT; i++) {
        if (bytes_equal(word, bytes_of(TERMS[i].word))) {
            return &TERMS[i];
        }
    }
    return NULL;
}

bool term_is(const Term *term, Bytes text) {
    const Text names = text_format("%s|%s|%s|%s", term->word, term->shown[ENGLISH],
                                   term->shown[CHINESE], term->others);
    if (typed_is(text, names.s)) {
        return true;
    }
    text = typed_unwrapped(text);
    typed_take(&text, "the|a|an|是|用");
    return typed_take(&text, names.s) && (text.length == 0 || typed_is(text, "encoding|编码"));
}
