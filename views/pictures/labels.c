/* Names in their brackets, times, reasons and bits, each cut to fit. */
#include "pictures/labels.h"

Role mark_role(Mark mark, Role unmarked) {
    const Role roles[] = {unmarked, ROLE_VISITED, ROLE_CHANGED, ROLE_CHANGED};
    return roles[mark];
}

Text marked_name(Mark mark, Bytes name, int width) {
    static const char *const BRACKETS[][2] = {{"", ""}, {"(", ")"}, {"[", "]"}, {"[×", "]"}};
    const int room = width - text_width(BRACKETS[mark][0]) - text_width(BRACKETS[mark][1]);
    return text_format("%s%s%s", BRACKETS[mark][0], text_name(name, room).s, BRACKETS[mark][1]);
}

Text table_title(Language language, DictRole role, Bytes key) {
    if (role == DICT_KEYS || role == DICT_EXPIRES) {
        return text_of_string(
            message(language, role == DICT_KEYS ? MSG_KEY_DICT : MSG_EXPIRES_DICT));
    }
    return SAY(language, MSG_VALUE_DICT, text_name(key, 20));
}

Text so_many(Language language, ValueType type, size_t count) {
    if (type == TYPE_STRING || type == TYPE_LIST) {
        return SAY(language, type == TYPE_LIST ? MSG_SO_MANY_ITEMS : MSG_BYTES, count);
    }
    return SAY(language, type == TYPE_HASH ? MSG_SO_MANY_FIELDS : MSG_SO_MANY_MEMBERS, count);
}

Text so_many_in(Language language, DictRole role, size_t count) {
    if (role == DICT_KEYS || role == DICT_EXPIRES) {
        return SAY(language, MSG_SO_MANY_KEYS, count);
    }
    return so_many(language, role == DICT_HASH ? TYPE_HASH : TYPE_SET, count);
}

Text roll_text(double roll) {
    return text_format("0.%02d", (int)(roll * 100));
}

Text reason_text(Language language, EncodingReason reason, uint64_t amount, uint64_t limit) {
    static const Message REASONS[] = {[REASON_FITS] = MSG_BECAUSE_FITS,
                                      [REASON_INTEGER] = MSG_BECAUSE_INTEGER,
                                      [REASON_NOT_INTEGER] = MSG_BECAUSE_NOT_INTEGER,
                                      [REASON_ENTRIES] = MSG_BECAUSE_ENTRIES,
                                      [REASON_LENGTH] = MSG_BECAUSE_LENGTH,
                                      [REASON_BATCH] = MSG_BECAUSE_BATCH,
                                      [REASON_EDITED] = MSG_BECAUSE_EDITED,
                                      [REASON_SORTED] = MSG_BECAUSE_SORTED,
                                      [REASON_BYTES] = MSG_BECAUSE_BYTES,
                                      [REASON_SHRUNK] = MSG_BECAUSE_SHRUNK,
                                      [REASON_SAVED] = MSG_BECAUSE_FITS,
                                      [REASON_DEADLINE] = MSG_BECAUSE_DEADLINE};
    return SAY(language, REASONS[reason], amount, limit);
}

Text reason_for_type(Language language, ValueType type, EncodingReason reason, uint64_t amount,
                     uint64_t limit) {
    return reason == REASON_ENTRIES
               ? SAY(language, MSG_BECAUSE_SO_MANY, so_many(language, type, (size_t)amount), limit)
               : reason_text(language, reason, amount, limit);
}

Text client_prompt(Bytes client) {
    size_t start = client.length;
    while (start > 0 && client.data[start - 1] != ':') {
        start--;
    }
    const Bytes name = bytes_slice(client, start > 0 ? start - 1 : 0, client.length);
    return text_format("%s> ", bytes_is(client, "main") ? "" : text_name(name, 12).s);
}

Text words_text(const Bytes *words, size_t count, int width) {
    Text text = {""};
    for (size_t i = 0; i < count && text_width(text.s) <= width; i++) {
        text_append(&text, text_format(i == 0 ? "%s" : " %s", text_name(words[i], width).s).s);
    }
    return text_cut(bytes_of(text.s), width);
}

Text fine_span(int64_t ns) {
    if (ns >= 1000 * NS_PER_MS) {
        return text_span(ns / NS_PER_MS);
    }
    return ns >= NS_PER_MS ? text_format("%.3g ms", (double)ns / 1e6)
                           : text_format("%.0f µs", (double)ns / 1e3);
}

Text bits_text(uint64_t number, size_t size) {
    Text bits = {""};
    for (size_t bit = size / 2, length = 0; bit > 0; bit /= 2) {
        bits.s[length++] = (number & bit) != 0 ? '1' : '0';
    }
    return bits;
}

Text version_text(Version version) {
    return text_format("%u.%u", (unsigned)version / 100, (unsigned)version % 100);
}
