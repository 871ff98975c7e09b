/* The page's buttons and lists. Each carries the request that it makes, so the page need not know
 * what any of them means. Most are a key of the terminal's. */
#pragma once

#include "web/state.h"

/* Takes over the request. */
json_t *control_new(const char *label, json_t *request);

/* The same for one that leads to an address of one name and value. */
json_t *control_to(const char *label, const char *name, const char *value);

/* Adds to the frame those of the header, and any that suit what is on the screen. */
void controls_add(Page *page, bool has_long_reply);
