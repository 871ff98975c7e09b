/* What must hold of the structures that keep deadlines in order. Each check fails the running test.
 */
#pragma once

#include "structures/ebuckets.h"
#include "structures/volatile_set.h"

void check_radix(const Radix *tree);
void check_ebuckets(const Ebuckets *ebuckets);
void check_volatile_set(const VolatileSet *set);
