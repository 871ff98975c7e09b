/* The menu, as a page is given it. frame.js has the shape. */
#pragma once

#include "web/state.h"

json_t *json_of_menu(Page *page);
void menu_release(Page *page);
