/* Raising the number of keys to a uniform power gives rank n a chance of about 1/n. */
#include "race/demand.h"

#include <math.h>

const char *const DEMAND_NAMES[DEMAND_COUNT] = {"zipf", "scan", "shifting"};

Demand demand_new(DemandKind kind, size_t keys, size_t requests, uint64_t seed) {
    return (Demand){.kind = kind, .keys = keys, .requests = requests, .random = {seed}};
}

size_t demand_limit(const Demand *demand) {
    return demand->keys + demand->requests;
}

size_t demand_next(Demand *demand) {
    const size_t made = demand->made++;
    const size_t rank = (size_t)pow((double)demand->keys + 1, random_fraction(&demand->random)) - 1;
    if (demand->kind == DEMAND_SCAN && made * 10 / demand->requests % 2 == 1 && made % 2 == 0) {
        return demand->keys + demand->strangers++;
    }
    return (rank + (demand->kind == DEMAND_SHIFTING
                        ? made * 4 / demand->requests * (demand->keys / 4)
                        : 0)) %
           demand->keys;
}
