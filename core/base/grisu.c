/* Every number between a double's two boundaries, halfway to each neighbour, reads back as that
 * double. Scale the boundaries by a power of ten until integer arithmetic can split off digits,
 * then take digits of the upper one until what is left is smaller than the gap between them. */
#include "base/grisu.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The number fraction × 2^exponent. */
typedef struct {
    uint64_t fraction;
    int exponent;
} Binary;

enum {
    FIRST_POWER = -348,
    POWER_STEP = 8,
    LOWEST_SCALED_EXPONENT = -60 /* leaves 4 bits free, for multiplying by ten */
};

/* 10^-348, 10^-340 ... 10^340, each rounded to the nearest 64 bits. */
static const Binary POWERS_OF_TEN[] = {
    {0xfa8fd5a0081c0288, -1220}, {0xbaaee17fa23ebf76, -1193}, {0x8b16fb203055ac76, -1166},
    {0xcf42894a5dce35ea, -1140}, {0x9a6bb0aa55653b2d, -1113}, {0xe61acf033d1a45df, -1087},
    {0xab70fe17c79ac6ca, -1060}, {0xff77b1fcbebcdc4f, -1034}, {0xbe5691ef416bd60c, -1007},
    {0x8dd01fad907ffc3c, -980},  {0xd3515c2831559a83, -954},  {0x9d71ac8fada6c9b5, -927},
    {0xea9c227723ee8bcb, -901},  {0xaecc49914078536d, -874},  {0x823c12795db6ce57, -847},
    {0xc21094364dfb5637, -821},  {0x9096ea6f3848984f, -794},  {0xd77485cb25823ac7, -768},
    {0xa086cfcd97bf97f4, -741},  {0xef340a98172aace5, -715},  {0xb23867fb2a35b28e, -688},
    {0x84c8d4dfd2c63f3b, -661},  {0xc5dd44271ad3cdba, -635},  {0x936b9fcebb25c996, -608},
    {0xdbac6c247d62a584, -582},  {0xa3ab66580d5fdaf6, -555},  {0xf3e2f893dec3f126, -529},
    {0xb5b5ada8aaff80b8, -502},  {0x87625f056c7c4a8b, -475},  {0xc9bcff6034c13053, -449},
    {0x964e858c91ba2655, -422},  {0xdff9772470297ebd, -396},  {0xa6dfbd9fb8e5b88f, -369},
    {0xf8a95fcf88747d94, -343},  {0xb94470938fa89bcf, -316},  {0x8a08f0f8bf0f156b, -289},
    {0xcdb02555653131b6, -263},  {0x993fe2c6d07b7fac, -236},  {0xe45c10c42a2b3b06, -210},
    {0xaa242499697392d3, -183},  {0xfd87b5f28300ca0e, -157},  {0xbce5086492111aeb, -130},
    {0x8cbccc096f5088cc, -103},  {0xd1b71758e219652c, -77},   {0x9c40000000000000, -50},
    {0xe8d4a51000000000, -24},   {0xad78ebc5ac620000, 3},     {0x813f3978f8940984, 30},
    {0xc097ce7bc90715b3, 56},    {0x8f7e32ce7bea5c70, 83},    {0xd5d238a4abe98068, 109},
    {0x9f4f2726179a2245, 136},   {0xed63a231d4c4fb27, 162},   {0xb0de65388cc8ada8, 189},
    {0x83c7088e1aab65db, 216},   {0xc45d1df942711d9a, 242},   {0x924d692ca61be758, 269},
    {0xda01ee641a708dea, 295},   {0xa26da3999aef774a, 322},   {0xf209787bb47d6b85, 348},
    {0xb454e4a179dd1877, 375},   {0x865b86925b9bc5c2, 402},   {0xc83553c5c8965d3d, 428},
    {0x952ab45cfa97a0b3, 455},   {0xde469fbd99a05fe3, 481},   {0xa59bc234db398c25, 508},
    {0xf6c69a72a3989f5c, 534},   {0xb7dcbf5354e9bece, 561},   {0x88fcf317f22241e2, 588},
    {0xcc20ce9bd35c78a5, 614},   {0x98165af37b2153df, 641},   {0xe2a0b5dc971f303a, 667},
    {0xa8d9d1535ce3b396, 694},   {0xfb9b7cd9a4a7443c, 720},   {0xbb764c4ca7a44410, 747},
    {0x8bab8eefb6409c1a, 774},   {0xd01fef10a657842c, 800},   {0x9b10a4e5e9913129, 827},
    {0xe7109bfba19c0c9d, 853},   {0xac2820d9623bf429, 880},   {0x80444b5e7aa7cf85, 907},
    {0xbf21e44003acdd2d, 933},   {0x8e679c2f5e44ff8f, 960},   {0xd433179d9c8cb841, 986},
    {0x9e19db92b4e31ba9, 1013},  {0xeb96bf6ebadf77d9, 1039},  {0xaf87023b9bf0ee6b, 1066},
};

static Binary normalise(Binary number) {
    while (number.fraction >> 63 == 0) {
        number = (Binary){number.fraction << 1, number.exponent - 1};
    }
    return number;
}

/* The top 64 bits of the product, rounded. */
static uint64_t multiply(uint64_t a, uint64_t b) {
    const uint64_t high_low = (a >> 32) * (b & UINT32_MAX);
    const uint64_t low_high = (a & UINT32_MAX) * (b >> 32);
    const uint64_t middle = ((a & UINT32_MAX) * (b & UINT32_MAX) >> 32) + (high_low & UINT32_MAX) +
                            (low_high & UINT32_MAX) + (UINT64_C(1) << 31);
    return (a >> 32) * (b >> 32) + (high_low >> 32) + (low_high >> 32) + (middle >> 32);
}

/* Distances down from the upper boundary, all in one unit. */
typedef struct {
    uint64_t to_value;
    uint64_t to_lower;
    uint64_t to_digits;  /* to the number that the digits so far spell */
    uint64_t last_place; /* what 1 in the last digit is worth */
} Distances;

/* Lowers the last digit while that stays within the boundaries and comes nearer the value. */
static void round_last_digit(Decimal *decimal, Distances d) {
    while (d.to_digits < d.to_value && d.to_lower - d.to_digits >= d.last_place &&
           (d.to_digits + d.last_place < d.to_value ||
            d.to_value - d.to_digits > d.to_digits + d.last_place - d.to_value)) {
        decimal->digits[decimal->count - 1]--;
        d.to_digits += d.last_place;
    }
}

/* The three numbers have `point` bits after the binary point. */
static Decimal take_digits(uint64_t lower, uint64_t value, uint64_t upper, int point) {
    const uint64_t one = UINT64_C(1) << point;
    Decimal decimal = {.count = 0};
    Distances d = {upper - value, upper - lower, upper, one};
    for (; d.last_place <= upper / 10; d.last_place *= 10) {
        decimal.exponent++;
    }
    for (;; decimal.exponent--) {
        decimal.digits[decimal.count++] = (char)('0' + d.to_digits / d.last_place);
        d.to_digits %= d.last_place;
        if (d.to_digits <= d.to_lower) {
            round_last_digit(&decimal, d);
            return decimal;
        }
        if (d.last_place > one) {
            d.last_place /= 10;
        } else { /* past the point, dividing would lose bits: magnify the rest instead */
            d = (Distances){d.to_value * 10, d.to_lower * 10, d.to_digits * 10, one};
        }
    }
}

Decimal grisu_decimal(double value) {
    const uint64_t hidden_bit = UINT64_C(1) << 52;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const Binary exact = bits < hidden_bit
                             ? (Binary){bits, -1074}
                             : (Binary){bits % hidden_bit + hidden_bit, (int)(bits >> 52) - 1075};
    const Binary upper = normalise((Binary){2 * exact.fraction + 1, exact.exponent - 1});
    const uint64_t middle = normalise(exact).fraction;
    /* Just below a power of two, doubles are twice as close together. */
    const bool is_power_of_two = exact.fraction == hidden_bit;
    const uint64_t lower = middle - (upper.fraction - middle) / (is_power_of_two ? 2 : 1);

    int index = 0;
    while (upper.exponent + POWERS_OF_TEN[index].exponent + 64 < LOWEST_SCALED_EXPONENT) {
        index++;
    }
    const Binary scale = POWERS_OF_TEN[index];
    /* Each product may be out by one, so the boundaries are drawn in by that much. */
    Decimal decimal = take_digits(
        multiply(lower, scale.fraction) + 1, multiply(middle, scale.fraction),
        multiply(upper.fraction, scale.fraction) - 1, -(upper.exponent + scale.exponent + 64));
    decimal.exponent -= FIRST_POWER + POWER_STEP * index;
    return decimal;
}
