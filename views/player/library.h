/* The lessons that are compiled into the program. lessons/embed.cmake writes the table. */
#pragma once

#include "script/script.h"
#include "text/catalogue.h"

typedef struct {
    const char *name;
    size_t track;                                  /* from 0 */
    const unsigned char *markdown[LANGUAGE_COUNT]; /* C strings */
} Lesson;

extern const Lesson LESSONS[];
extern const size_t LESSON_COUNT;

/* By name or by number. NULL if there is none. */
const Lesson *lesson_named(const char *name);

/* For the caller to free. */
Script *lesson_script(const Lesson *lesson, Language language);
