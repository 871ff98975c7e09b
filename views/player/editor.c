/* Editing works on UTF-8 bytes, and moves by whole characters. */
#include "player/editor.h"

#include "host/host_memory.h"

#include <stdlib.h>
#include <string.h>
#include <unistr.h>

void editor_release(Editor *editor) {
    for (size_t i = 0; i < editor->history_count; i++) {
        free(editor->history[i]);
    }
    free(editor->history);
    free(editor->draft);
    free(editor->text);
}

Bytes editor_line(const Editor *editor) {
    return editor->length == 0 ? bytes_of("") : (Bytes){editor->text, editor->length};
}

void editor_replace(Editor *editor, size_t count, Bytes text) {
    while (editor->length + text.length >= editor->capacity) {
        editor->text = array_with_room(editor->text, editor->capacity, &editor->capacity, 1);
    }
    char *const start = editor->text + editor->cursor - count;
    memmove(start + text.length, start + count, editor->length - editor->cursor);
    memcpy(start, text.data, text.length);
    editor->length = editor->length - count + text.length;
    editor->cursor = editor->cursor - count + text.length;
}

static void erase(Editor *editor, size_t from, size_t to) {
    editor->cursor = to;
    editor_replace(editor, to - from, bytes_of(""));
}

void editor_clear(Editor *editor) {
    editor->length = editor->cursor = editor->recalled = 0;
}

static char *copy_of_line(const Editor *editor) {
    return must(strndup(editor_line(editor).data, editor->length));
}

void editor_accept(Editor *editor) {
    const size_t count = editor->history_count;
    if (editor->length > 0 &&
        (count == 0 || !bytes_equal(bytes_of(editor->history[count - 1]), editor_line(editor)))) {
        editor->history =
            array_with_room(editor->history, count, &editor->history_capacity, sizeof(char *));
        editor->history[editor->history_count++] = copy_of_line(editor);
    }
    editor_clear(editor);
}

static void recall(Editor *editor, size_t back) {
    if (back > editor->history_count) { /* past either end, as unsigned numbers wrap */
        return;
    }
    if (editor->recalled == 0) {
        free(editor->draft);
        editor->draft = copy_of_line(editor);
    }
    editor_clear(editor);
    editor_replace(
        editor, 0,
        bytes_of(back == 0 ? editor->draft : editor->history[editor->history_count - back]));
    editor->recalled = back;
}

static bool continues_character(const Editor *editor, size_t at) {
    return at > 0 && at < editor->length && ((unsigned char)editor->text[at] & 0xc0U) == 0x80;
}

static size_t before_cursor(const Editor *editor) {
    size_t at = editor->cursor - (editor->cursor > 0 ? 1 : 0);
    while (continues_character(editor, at)) {
        at--;
    }
    return at;
}

static size_t after_cursor(const Editor *editor) {
    size_t at = editor->cursor + (editor->cursor < editor->length ? 1 : 0);
    while (continues_character(editor, at)) {
        at++;
    }
    return at;
}

static size_t word_start(const Editor *editor) {
    size_t at = editor->cursor;
    while (at > 0 && editor->text[at - 1] == ' ') {
        at--;
    }
    while (at > 0 && editor->text[at - 1] != ' ') {
        at--;
    }
    return at;
}

static void type(Editor *editor, Key key) {
    uint8_t encoded[8];
    const int length = key < ' ' ? 0 : u8_uctomb(encoded, key, sizeof encoded);
    if (length > 0) {
        editor_replace(editor, 0, (Bytes){(const char *)encoded, (size_t)length});
    }
}

void editor_press(Editor *editor, Key key) {
    switch (key) {
    case PRESS_LEFT:
    case PRESS_CONTROL('b'):
        editor->cursor = before_cursor(editor);
        break;
    case PRESS_RIGHT:
    case PRESS_CONTROL('f'):
        editor->cursor = after_cursor(editor);
        break;
    case PRESS_HOME:
    case PRESS_CONTROL('a'):
        editor->cursor = 0;
        break;
    case PRESS_END:
    case PRESS_CONTROL('e'):
        editor->cursor = editor->length;
        break;
    case PRESS_BACKSPACE:
        erase(editor, before_cursor(editor), editor->cursor);
        break;
    case PRESS_DELETE:
    case PRESS_CONTROL('d'):
        erase(editor, editor->cursor, after_cursor(editor));
        break;
    case PRESS_CONTROL('w'):
        erase(editor, word_start(editor), editor->cursor);
        break;
    case PRESS_CONTROL('u'):
        erase(editor, 0, editor->cursor);
        break;
    case PRESS_CONTROL('k'):
        erase(editor, editor->cursor, editor->length);
        break;
    case PRESS_UP:
    case PRESS_CONTROL('p'):
        recall(editor, editor->recalled + 1);
        break;
    case PRESS_DOWN:
    case PRESS_CONTROL('n'):
        recall(editor, editor->recalled - 1);
        break;
    default:
        type(editor, key);
        break;
    }
}
