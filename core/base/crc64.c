/* Long division by the polynomial, lowest bit first. A table gives the effect of one byte. For a
 * whole file, seven more give that of a byte with 1 to 7 others after it, so that eight bytes can
 * be looked up at once. */
#include "base/crc64.h"

#include "base/endian.h"

#define POLYNOMIAL UINT64_C(0x95ac9329ac4bc9b5) /* 0xad93d23594c935a9 with its bits reversed */

enum {
    WORD = 8,
    WORTH_MORE_TABLES = 4096
};

static uint64_t take_byte(const uint64_t *table, uint64_t crc, uint8_t byte) {
    return table[(crc ^ byte) & 0xff] ^ crc >> 8;
}

uint64_t crc64(Bytes bytes) {
    uint64_t tables[WORD][256];
    const size_t words = bytes.length < WORTH_MORE_TABLES ? 0 : bytes.length / WORD;
    for (size_t byte = 0; byte < 256; byte++) {
        uint64_t remainder = byte;
        for (size_t bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ ((remainder & 1) != 0 ? POLYNOMIAL : 0);
        }
        tables[0][byte] = remainder;
    }
    for (size_t after = 1; after < WORD && words > 0; after++) {
        for (size_t byte = 0; byte < 256; byte++) {
            tables[after][byte] = take_byte(tables[0], tables[after - 1][byte], 0);
        }
    }
    const uint8_t *const data = (const uint8_t *)bytes.data;
    uint64_t crc = 0;
    for (size_t i = 0; i < words; i++) {
        const uint64_t word = crc ^ read_le(data + WORD * i, WORD);
        crc = 0;
        for (size_t place = 0; place < WORD; place++) {
            crc ^= tables[WORD - 1 - place][word >> (8 * place) & 0xff];
        }
    }
    for (size_t i = WORD * words; i < bytes.length; i++) {
        crc = take_byte(tables[0], crc, data[i]);
    }
    return crc;
}
