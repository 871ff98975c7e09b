/* Drill questions. */
#include "subjects/question.h"

Question about_object(Random *r) {
    return about_strings(r); /* not written yet */
}
