/* SipHash with one mixing round for each 8 bytes of input and two at the end. */
#include "base/siphash.h"

#include "base/endian.h"

typedef struct {
    uint64_t a, b, c, d;
} SipState;

static uint64_t rotate(uint64_t value, int bits) {
    return (value << bits) | (value >> (64 - bits));
}

static inline void mix(SipState *s) {
    s->a += s->b;
    s->c += s->d;
    s->b = rotate(s->b, 13) ^ s->a;
    s->d = rotate(s->d, 16) ^ s->c;
    s->a = rotate(s->a, 32) + s->d;
    s->c += s->b;
    s->b = rotate(s->b, 17) ^ s->c;
    s->d = rotate(s->d, 21) ^ s->a;
    s->c = rotate(s->c, 32);
}

static inline void absorb(SipState *s, uint64_t word) {
    s->d ^= word;
    mix(s);
    s->a ^= word;
}

uint64_t siphash(HashKey key, Bytes message) {
    SipState s = {key.low ^ UINT64_C(0x736f6d6570736575), key.high ^ UINT64_C(0x646f72616e646f6d),
                  key.low ^ UINT64_C(0x6c7967656e657261), key.high ^ UINT64_C(0x7465646279746573)};
    const uint8_t *at = (const uint8_t *)message.data;
    size_t left = message.length;
    for (; left >= 8; left -= 8, at += 8) {
        absorb(&s, read_le(at, 8));
    }
    /* One load that overlaps the last word is quicker than a loop. */
    const uint64_t tail =
        message.length >= 8 ? read_le(at + left - 8, 8) >> 8 >> (56 - 8 * left) : read_le(at, left);
    absorb(&s, tail | (uint64_t)message.length << 56);
    s.c ^= 0xff;
    mix(&s);
    mix(&s);
    return s.a ^ s.b ^ s.c ^ s.d;
}
