/* From registers to a count. Both estimators rest on the harmonic mean of 2^register, and differ in
 * how they mend it when many registers are still zero. */
#include "sketches/hyperloglog.h"

#include <math.h>

static const double M = HLL_REGISTERS;

/* Flajolet's: count the empty registers while there are many, then correct by a fitted curve. */
static uint64_t original(const size_t *holding) {
    double sum = 0;
    for (int value = 0; value < 64; value++) {
        sum += ldexp((double)holding[value], -value);
    }
    const double e = 0.7213 / (1 + 1.079 / M) * M * M / sum;
    if (e < 2.5 * M && holding[0] > 0) {
        return (uint64_t)(M * log(M / (double)holding[0]));
    }
    const double bias = 5.9119e-18 * pow(e, 4) - 1.4253e-12 * pow(e, 3) + 1.2940e-7 * e * e -
                        5.2921e-3 * e + 83.3216;
    return (uint64_t)fmin(e < 72000 ? e - e * bias / 100 : e, 0x1p62);
}

/* Ertl's two series, for the registers that are empty and those that are full. */
static double sigma(double x) {
    double sum = x;
    double before = -1;
    for (int k = 0; sum != before; k++) {
        x *= x;
        before = sum;
        sum += ldexp(x, k);
    }
    return sum;
}

static double tau(double x) {
    double sum = 1 - x;
    double before = -1;
    for (int k = 1; x > 0 && sum != before; k++) {
        x = sqrt(x);
        before = sum;
        sum -= ldexp((1 - x) * (1 - x), -k);
    }
    return x > 0 ? sum / 3 : 0;
}

static uint64_t ertl(const size_t *holding) {
    if (holding[0] == HLL_REGISTERS) {
        return 0;
    }
    double z = M * tau(1 - (double)holding[HLL_RUN_MAX] / M);
    for (size_t value = HLL_RUN_MAX - 1; value > 0; value--) {
        z = (z + (double)holding[value]) / 2;
    }
    z += M * sigma((double)holding[0] / M);
    return (uint64_t)fmin(round(M * M / (2 * log(2) * z)), 0x1p62);
}

uint64_t hll_estimate(const Profile *profile, const Registers *registers) {
    size_t holding[64] = {0};
    for (size_t i = 0; i < HLL_REGISTERS; i++) {
        holding[registers->of[i]]++;
    }
    return (profile->ertl_estimate ? ertl : original)(holding);
}
