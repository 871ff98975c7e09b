/* The keys that an intersection, a union or a difference works on. */
#pragma once

#include "commands/store.h"
#include "types/members.h"

typedef struct {
    Bytes key;
    Object *value; /* NULL if the key is missing, which is the same as an empty set */
    double weight;
    size_t position; /* among the keys, as the client gave them */
} Operand;

typedef struct {
    Call *call;
    Operand *at;
    size_t count;
} Operands;

/* Looks up `count` keys from argv[first]. Each must be a set or of the type `also`. Close the
 * operands whether or not this succeeds. */
bool operands_open(Operands *operands, Call *call, size_t first, size_t count, ValueType also);
void operands_close(Operands *operands);

size_t operand_size(const Operand *operand);

/* Smallest first. Equals keep their order. */
void operands_sort(Operands *operands);

/* Whether operand `index` has the member that `walk` stands on, and with what score. */
bool operand_holds(const Operands *operands, size_t index, const Members *walk, double *score);

/* Whether any operand from `first` up to `end` has it. */
bool operands_hold(const Operands *operands, size_t first, size_t end, const Members *walk);

/* The argument of LIMIT in SINTERCARD and ZINTERCARD. 0 means no limit, and gives SIZE_MAX. */
bool operands_read_limit(Call *call, Bytes text, size_t *limit);
