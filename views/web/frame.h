/* What the page is to show after a request. frame.js has the shape. */
#pragma once

#include "web/state.h"

/* Before a request, which may add to it. */
json_t *frame_new(void);

void frame_fill(Page *page);
