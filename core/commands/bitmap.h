/* What BITFIELD shares with the commands on single bits. */
#pragma once

#include "commands/string_edit.h"
#include "types/bitmap.h"

/* Reads an offset that is counted in units of `unit` bits. */
bool bitmap_read_offset(Call *call, Bytes text, size_t unit, uint64_t *offset);

/* The bytes of the string at argv[1], made to reach the bit at `offset`; NULL after a type error.
 * *grew says whether that took any new bytes. */
Sds *bitmap_open(Call *call, uint64_t offset, bool *grew);
