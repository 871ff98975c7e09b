/* A key press, apart from any terminal, so that the whole front end can be driven by a test. */
#pragma once

#include <stdint.h>

/* A character stands for itself. The other keys are numbered past the end of Unicode. */
typedef uint32_t Key;

enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 27,
    PRESS_BACKSPACE = 127,
    PRESS_LEFT = 0x110000,
    PRESS_RIGHT,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_DELETE,
    PRESS_BACK_TAB,
    PRESS_OTHER /* means nothing */
};

#define PRESS_CONTROL(letter) ((Key)(letter) - 'a' + 1)
