/* Finding and reading a built-in lesson. */
#include "player/library.h"

#include "script/read.h"

const Lesson *lesson_named(const char *name) {
    int64_t number = 0;
    integer_parse(bytes_of(name), &number);
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        if (bytes_is(bytes_of(name), LESSONS[i].name) || number == (int64_t)i + 1) {
            return &LESSONS[i];
        }
    }
    return NULL;
}

Script *lesson_script(const Lesson *lesson, Language language) {
    return script_read(bytes_of((const char *)lesson->markdown[language]), FORMAT_LESSON);
}
