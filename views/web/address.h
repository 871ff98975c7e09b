/* The part of the page's address after the #, as an object of strings. docs/web.md has its names.
 */
#pragma once

#include "web/state.h"

/* Goes there; or stays where it is, and says why. */
void address_follow(Page *page, const json_t *address);

/* Of what is on the screen. */
json_t *address_now(Page *page);

/* The same for another browser, which has none of this one's files or sessions. NULL, with a
 * notice, if that would be too long. */
json_t *address_to_send(Page *page);

/* Of the lesson whose what-if the sandbox on screen was; or NULL. */
json_t *address_left_behind(const Page *page);

/* A teacher's lesson is named as its file is, less the ending. */
Text own_lesson_name(const Page *page, size_t index);

/* Closes a race, a lab or a comparison of versions. */
void page_leave_activity(Page *page);
