/* Long division by the polynomial, lowest bit first, a byte at a time from a table. */
#include "base/crc64.h"

#define POLYNOMIAL UINT64_C(0x95ac9329ac4bc9b5) /* 0xad93d23594c935a9 with its bits reversed */

uint64_t crc64(Bytes bytes) {
    uint64_t table[256];
    for (size_t byte = 0; byte < COUNT_OF(table); byte++) {
        uint64_t remainder = byte;
        for (size_t bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ ((remainder & 1) != 0 ? POLYNOMIAL : 0);
        }
        table[byte] = remainder;
    }
    uint64_t crc = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        crc = table[(crc ^ (uint8_t)bytes.data[i]) & 0xff] ^ crc >> 8;
    }
    return crc;
}
