/* Drill questions. */
#include "subjects/question.h"

Question about_fields(Random *r) {
    return about_strings(r); /* not written yet */
}
