/* Why a value is not packed, and what that costs, judged from the value as it stands. A key that
 * was loaded has no step at which its encoding was chosen, so this is all there is to go by. */
#pragma once

#include "types/object.h"

typedef struct {
    /* The limit that it is past. REASON_FITS if it is past none: it is packed, or it was once
     * larger.
     */
    Verdict verdict;
    /* What the value would take, had the limit been high enough; or 0 if it is more than twice past
     * one, or packing would save next to nothing, as with a string or a quicklist. */
    size_t packed_bytes;
} Packing;

/* `scratch` is for a trial packing. */
Packing packing_of(const Context *ctx, const TableEntry *key, Arena *scratch);
