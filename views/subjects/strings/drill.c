/* Drill questions on strings that are edited, and bitmaps. */
#include "subjects/question.h"

Question about_strings(Random *r) {
    static const char *const SHORT[] = {
        "007", "-12", "1.5", "+3", "9223372036854775807", "9223372036854775808", "42", "cat"};
    static const char *const EDITS[] = {"", "", "", "\nAPPEND k 0", "\nGETRANGE k 0 0"};
    const int length = between(r, 37, 47);
    const Text value = between(r, 0, 2) == 0
                           ? text_format("%d-bytes-%.*s", length, length - 9,
                                         "long-long-long-long-long-long-long-long")
                           : text_of_string(ONE_OF(r, SHORT));
    return asks_reply(text_format("SET k %s%s", value.s, ONE_OF(r, EDITS)),
                      text_format("OBJECT ENCODING k"));
}

Question about_bitmaps(Random *r) {
    const int near = between(r, 0, 7);
    const int far = between(r, 8, 200);
    return (Question){.setup = text_format("SETBIT k %d 1", near),
                      .picture = "bitmap",
                      .predict = "bitmap.grow to",
                      .command = text_format("SETBIT k %d 1", far),
                      .question = MSG_DRILL_BITMAP_BYTES};
}
