/* The web page, apart from any browser: a request goes in, and a frame comes out, both as JSON.
 * It is one more front end on the terminal's player. frame.js has the shapes of both. */
#pragma once

#include "web/state.h"

/* The reporter may be NULL. */
Page *page_open(Reporter *report);
void page_close(Page *page);

/* For the caller to free. */
char *page_answer(Page *page, const char *request);
