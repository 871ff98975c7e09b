/* Curses knows the keys of the terminal that TERM names. The rest is for when TERM is wrong. */
#include "terminal/keyboard.h"

#include "host/host_memory.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>

enum {
    PASTE_BEGINS = KEY_MAX + 1000,
    PASTE_ENDS,
    ESCAPE_DELAY_MS = 25,
    PASTE_PATIENCE_MS = 2000,
    PEEKED_MAX = 100 /* which curses has room to take back */
};

static const struct {
    int code;
    Key key;
    const char *spellings[4];
} KEYS[] = {
    {KEY_LEFT, PRESS_LEFT, {"\033[D", "\033OD"}},
    {KEY_RIGHT, PRESS_RIGHT, {"\033[C", "\033OC"}},
    {KEY_UP, PRESS_UP, {"\033[A", "\033OA"}},
    {KEY_DOWN, PRESS_DOWN, {"\033[B", "\033OB"}},
    {KEY_HOME, PRESS_HOME, {"\033[H", "\033OH", "\033[1~", "\033[7~"}},
    {KEY_END, PRESS_END, {"\033[F", "\033OF", "\033[4~", "\033[8~"}},
    {KEY_PPAGE, PRESS_PAGE_UP, {"\033[5~"}},
    {KEY_NPAGE, PRESS_PAGE_DOWN, {"\033[6~"}},
    {KEY_DC, PRESS_DELETE, {"\033[3~"}},
    {KEY_BTAB, PRESS_BACK_TAB, {"\033[Z"}},
    {KEY_BACKSPACE, PRESS_BACKSPACE, {"\b"}},
    {KEY_ENTER, PRESS_ENTER, {"\033OM"}},
};

void keyboard_prepare(void) {
    cbreak();
    noecho();
    nonl(); /* or a pasted CRLF would count as two lines */
    keypad(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    define_key("\033[200~", PASTE_BEGINS);
    define_key("\033[201~", PASTE_ENDS);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        for (size_t k = 0; k < COUNT_OF(KEYS[i].spellings) && KEYS[i].spellings[k] != NULL; k++) {
            define_key(KEYS[i].spellings[k], KEYS[i].code);
        }
    }
}

static void feed_paste(App *app) {
    char *text = NULL;
    size_t length = 0;
    size_t capacity = 0;
    timeout(PASTE_PATIENCE_MS);
    for (int byte = getch(); byte != ERR && byte != PASTE_ENDS; byte = getch()) {
        if (byte < KEY_MIN) {
            text = array_with_room(text, length, &capacity, 1);
            text[length++] = (char)byte;
        }
    }
    app_paste(app, length == 0 ? bytes_of("") : (Bytes){text, length});
    free(text);
}

/* A sequence that curses does not know arrives as Esc and then text, which must not be obeyed. */
static Key after_escape(void) {
    timeout(0);
    int byte = getch();
    if (byte != '[' && byte != 'O') {
        if (byte != ERR) {
            ungetch(byte);
        }
        return PRESS_ESCAPE;
    }
    do {
        byte = getch();
    } while (byte != ERR && byte < '@');
    return PRESS_OTHER;
}

static Key key_of(bool is_code, wint_t read) {
    if (!is_code) {
        const Key key = read == '\r' ? PRESS_ENTER : read;
        return key == PRESS_ESCAPE ? after_escape() : key;
    }
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (read == (wint_t)KEYS[i].code) {
            return KEYS[i].key;
        }
    }
    return PRESS_OTHER;
}

bool keyboard_feed(App *app, int timeout_ms) {
    wint_t read = 0;
    timeout(timeout_ms);
    const int status = get_wch(&read);
    const bool is_code = status == KEY_CODE_YES;
    if (is_code && read == PASTE_BEGINS) {
        feed_paste(app);
    } else if (status != ERR && !(is_code && read == KEY_RESIZE)) {
        app_press(app, key_of(is_code, read));
    }
    return status != ERR;
}

bool keyboard_has_escape(void) {
    int waiting[PEEKED_MAX];
    size_t count = 0;
    timeout(0);
    while (count < PEEKED_MAX && (waiting[count] = getch()) != ERR) {
        count++;
    }
    if (count > 0 && count < PEEKED_MAX && waiting[count - 1] == PRESS_ESCAPE) {
        return true;
    }
    while (count > 0) {
        ungetch(waiting[--count]);
    }
    return false;
}

bool terminal_is_dumb(void) {
    const char *const name = getenv("TERM");
    return name != NULL && strcmp(name, "dumb") == 0;
}
