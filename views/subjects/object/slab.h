/* One block from the allocator, drawn to scale as a box with a compartment for each piece. */
#pragma once

#include "pictures/scene.h"

enum {
    SLAB_PIECES_MAX = 6
};

typedef struct {
    size_t bytes;
    Message label;
    Text content; /* what it holds now */
    Text detail;  /* how its bytes are spent */
    Role role;
} Piece;

/* Start as zero. */
typedef struct {
    Piece pieces[SLAB_PIECES_MAX];
    size_t count, bytes;
    int edges[SLAB_PIECES_MAX + 1]; /* the columns of the walls, once it is measured */
} Slab;

/* A piece of no bytes is left out. */
void slab_add(Slab *slab, Piece piece);

/* Fills it up to the size that the allocator gave. */
void slab_add_spare(const Scene *scene, Slab *slab, size_t block);

/* Places the walls, at the scale that lets a block of `largest` bytes fit `width`. */
void slab_measure(Slab *slab, size_t largest, int width);

/* The first column inside the piece with this label. */
int slab_column(const Slab *slab, Message label);

/* Four rows give each piece its label over its content, and a letter. Three give it one of the two.
 */
void draw_slab(const Scene *scene, Area area, int y, int rows, const Slab *slab);

/* What the letter of a piece is. */
Text slab_letter(size_t index);
