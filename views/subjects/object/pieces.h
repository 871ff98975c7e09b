/* What the two drawings of a key share: the pieces that it has in any version, wherever they lie.
 */
#pragma once

#include "subjects/object/slab.h"

enum {
    DEFAULT_SAMPLES = 5 /* as MEMORY USAGE takes unless it is told */
};

/* The first half of an object. */
Piece header_piece(const Scene *scene, const Object *value);

/* The second half: a pointer, or a number in its place. */
Piece pointer_piece(const Scene *scene, const Object *value);

/* An embstr's SDS; of no bytes for any other value. */
Piece string_piece(const Scene *scene, const Object *value);

/* Of the key in play. */
Piece deadline_piece(const Scene *scene, size_t bytes);

/* What MEMORY USAGE counts in the blocks that the value points at. */
size_t outside_bytes(const Scene *scene, const Object *value);

/* Hangs those blocks, if there are any, from the pointer of a slab whose last row is `y`. */
void draw_outside(const Scene *scene, Area area, int y, const Slab *slab, const Object *value);

/* The sum of the blocks, which `terms` spells out but for those outside. */
void draw_total(const Scene *scene, Area area, int y, Text terms, size_t bytes,
                const Object *value);

/* The same, where `terms` spells out all of `bytes`. */
void draw_sum(const Scene *scene, Area area, int y, Text terms, size_t bytes);
