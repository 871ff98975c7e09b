/* What must hold of a table of cache lines. check_table calls this for one. */
#pragma once

#include "structures/line_table.h"

void check_line_table(const Context *ctx, const LineTable *table);
