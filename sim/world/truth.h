/* What a sketch only estimates: the exact set of elements that each HyperLogLog and Bloom filter
 * was given. Redis keeps no such thing, so the world does, for the pictures to compare with. */
#pragma once

#include "structures/table.h"

typedef struct {
    Table elements;
    size_t strangers, fooled; /* tests of elements never added, and those that passed */
} Truth;

typedef struct {
    Context quiet;
    Table by_key;
} Truths;

void truths_init(Truths *truths, Arena *arena);
void truths_release(Truths *truths);

/* Give it every event of the engine. */
void truths_follow(Truths *truths, const Event *event);

/* NULL unless the sketch was made under this name, by its own commands. */
const Truth *truth_of(const Truths *truths, Bytes key);
bool truth_holds(const Truths *truths, const Truth *truth, Bytes element);
