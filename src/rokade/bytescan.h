/* Looks at several bytes at a time. The text must be followed by 64 zero bytes. */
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

/* Sixteen bytes at once. A test sets all the bits of each byte that passes it. */
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
typedef __m128i Lanes;
static inline Lanes load_lanes(const unsigned char *text) {
    return _mm_loadu_si128((const __m128i *)text);
}
static inline Lanes all_lanes(unsigned char byte) { return _mm_set1_epi8((char)byte); }
static inline Lanes same_lanes(Lanes a, Lanes b) { return _mm_cmpeq_epi8(a, b); }
static inline Lanes either(Lanes a, Lanes b) { return _mm_or_si128(a, b); }
static inline Lanes both(Lanes a, Lanes b) { return _mm_and_si128(a, b); }
/* SSE2 compares only signed bytes, so the range is moved to their top. */
static inline Lanes lanes_within(Lanes a, unsigned char least, unsigned char most) {
    return _mm_cmpgt_epi8(
        _mm_add_epi8(a, all_lanes(127 - most)), all_lanes(126 - (most - least))
    );
}
/* A bit for each byte that passed. */
static inline uint64_t bits_of(Lanes a) { return (unsigned)_mm_movemask_epi8(a); }
#else
typedef struct { unsigned char bytes[16]; } Lanes;
#define EACH_LANE(value) \
    Lanes out; \
    for (int i = 0; i < 16; i++) out.bytes[i] = (unsigned char)(value); \
    return out
static inline Lanes load_lanes(const unsigned char *text) { EACH_LANE(text[i]); }
static inline Lanes all_lanes(unsigned char byte) { EACH_LANE(byte); }
static inline Lanes same_lanes(Lanes a, Lanes b) { EACH_LANE(-(a.bytes[i] == b.bytes[i])); }
static inline Lanes either(Lanes a, Lanes b) { EACH_LANE(a.bytes[i] | b.bytes[i]); }
static inline Lanes both(Lanes a, Lanes b) { EACH_LANE(a.bytes[i] & b.bytes[i]); }
static inline Lanes lanes_within(Lanes a, unsigned char least, unsigned char most) {
    EACH_LANE(-((unsigned char)(a.bytes[i] - least) <= most - least));
}
static inline uint64_t bits_of(Lanes a) {
    const uint64_t gather = UINT64_C(0x0002040810204081);
    return (load_eight(a.bytes) & HIGH_BITS) * gather >> 56
        | (load_eight(a.bytes + 8) & HIGH_BITS) * gather >> 56 << 8;
}
#endif

static inline Lanes lanes_with(Lanes a, unsigned char byte) { return same_lanes(a, all_lanes(byte)); }

/* The first `a`, `b` or `c`, or byte below `bound`, which must be at least 1. */
static inline const unsigned char *find_byte(
    const unsigned char *text, char a, char b, char c, unsigned char bound
) {
    for (;; text += 16) {
        Lanes bytes = load_lanes(text);
        uint64_t found = bits_of(either(
            either(lanes_with(bytes, a), lanes_within(bytes, 0, bound - 1)),
            either(lanes_with(bytes, b), lanes_with(bytes, c))
        ));
        if (found) return text + lowest_bit(found);
    }
}

#endif
