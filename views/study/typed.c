/* Unicode's own compatibility mapping does most of it. */
#include "study/typed.h"

#include "strings/lines.h"

#include <ctype.h>
#include <stdlib.h>
#include <uninorm.h>

static size_t matching_length(Bytes text, Bytes word) {
    if (word.length == 0 || text.length < word.length) {
        return 0;
    }
    for (size_t i = 0; i < word.length; i++) {
        if (ascii_lower(text.data[i]) != ascii_lower(word.data[i])) {
            return 0;
        }
    }
    const bool goes_on = text.length > word.length &&
                         isalpha((unsigned char)word.data[word.length - 1]) &&
                         isalpha((unsigned char)text.data[word.length]);
    return goes_on ? 0 : word.length;
}

bool typed_take(Bytes *text, const char *words) {
    size_t longest = 0;
    while (*words != '\0') {
        const Bytes word = {words, strcspn(words, "|")};
        const size_t length = matching_length(*text, word);
        longest = length > longest ? length : longest;
        words += word.length + (words[word.length] == '|' ? 1 : 0);
    }
    *text = longest > 0 ? line_trim(bytes_slice(*text, longest, text->length)) : *text;
    return longest > 0;
}

bool typed_is(Bytes text, const char *words) {
    return typed_take(&text, words) && text.length == 0;
}

/* What that mapping leaves alone, since it has a meaning of its own. */
static void put_plainly(Text *out, Bytes text) {
    static const char *const PLAIN[][2] = {
        {"“|”|「|」|『|』", "\""}, {"‘|’|`", "'"}, {"−|–|—", "-"}, {"。", "."}, {"、", ","},
        {"\t|\r|\n", " "}};
    while (text.length > 0) {
        const char *put = NULL;
        Bytes rest = text;
        for (size_t i = 0; i < COUNT_OF(PLAIN) && put == NULL; i++) {
            put = typed_take(&rest, PLAIN[i][0]) ? PLAIN[i][1] : NULL;
        }
        const size_t taken = put == NULL ? 1 : (text.data[0] > 0 ? 1 : strlen("“"));
        const size_t used = strlen(out->s);
        if (used + 1 < sizeof out->s) {
            out->s[used] = *(put == NULL ? text.data : put);
        }
        text = bytes_slice(text, taken, text.length);
    }
}

Text typed_tidied(Bytes typed) {
    size_t length = 0;
    uint8_t *const mapped =
        u8_normalize(UNINORM_NFKC, (const uint8_t *)typed.data, typed.length, NULL, &length);
    Text plain = {""};
    put_plainly(&plain, mapped == NULL ? typed : (Bytes){(const char *)mapped, length});
    free(mapped);
    Bytes text = line_trim(bytes_of(plain.s));
    if (text.length > 1 && strchr(".!", text.data[text.length - 1]) != NULL) {
        text = line_trim(bytes_slice(text, 0, text.length - 1));
    }
    Bytes rest = text;
    typed_take(&rest, "the answer is|answer:|it is|it's|it will be|it returns|it replies|->|=>|→|"
                      "答案是|答案为|答案:|答:|应该是|返回|回复");
    text = rest.length > 0 ? rest : text;
    return text_format("%.*s", (int)text.length, text.data);
}

Bytes typed_unwrapped(Bytes text) {
    static const char PAIRS[][3] = {"\"\"", "''", "()", "[]"};
    for (size_t i = 0; i < COUNT_OF(PAIRS) && text.length >= 2; i++) {
        if (text.data[0] == PAIRS[i][0] && text.data[text.length - 1] == PAIRS[i][1]) {
            return bytes_slice(text, 1, text.length - 1);
        }
    }
    return text;
}
