/* Drill questions. */
#include "subjects/question.h"

Question about_cacheline(Random *r) {
    return about_strings(r); /* not written yet */
}
