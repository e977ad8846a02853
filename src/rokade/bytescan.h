/* Looks at several bytes at a time. The text must be followed by 16 zero bytes. */
#ifndef ROKADE_BYTESCAN_H
#define ROKADE_BYTESCAN_H
#include <string.h>
#include "rokade/engine/bits.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)
#define HIGH_BITS UINT64_C(0x8080808080808080)

/* The first byte is the lowest. */
static inline uint64_t load_eight(const unsigned char *text) {
    uint64_t eight;
    memcpy(&eight, text, 8);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    eight = __builtin_bswap64(eight);
#endif
    return eight;
}

/* Sets the high bit of the first byte below `bound`. Later bits mean nothing. */
static inline uint64_t first_below(uint64_t eight, unsigned char bound) {
    return (eight - EACH_BYTE * bound) & ~eight & HIGH_BITS;
}

/* The first `a`, `b` or `c`, or byte below `bound`, which must be at least 1. */
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
static inline const unsigned char *find_byte(
    const unsigned char *text, char a, char b, char c, unsigned char bound
) {
    for (;; text += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)text);
        __m128i low = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(bound - 1)), bytes);
        int found = _mm_movemask_epi8(_mm_or_si128(
            _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(a)), low),
            _mm_or_si128(
                _mm_cmpeq_epi8(bytes, _mm_set1_epi8(b)), _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c))
            )
        ));
        if (found) return text + lowest_bit(found);
    }
}
#else
static inline const unsigned char *find_byte(
    const unsigned char *text, char a, char b, char c, unsigned char bound
) {
    for (;; text += 8) {
        uint64_t eight = load_eight(text);
        uint64_t found = first_below(eight, bound) | first_below(eight ^ EACH_BYTE * a, 1)
            | first_below(eight ^ EACH_BYTE * b, 1) | first_below(eight ^ EACH_BYTE * c, 1);
        if (found) return text + lowest_bit(found) / 8;
    }
}
#endif

#endif
