/* Drill questions. */
#include "subjects/question.h"

Question about_ebuckets(Random *r) {
    return about_strings(r); /* not written yet */
}

Question about_windows(Random *r) {
    return about_strings(r); /* not written yet */
}
