/* Bit intrinsics. Neither takes an empty bitboard. */
#ifndef ROKADE_BITS_H
#define ROKADE_BITS_H
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
static __inline int lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
static __inline int highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}
#else
#if defined(__x86_64__) && !defined(__clang__)
/* GCC's own wraps this in two more instructions, which shows in the replay. */
static inline int64_t lowest_bit(uint64_t bits) {
    __asm__("rep bsfq %0, %0" : "+r"(bits) : : "cc");
    return bits;
}
#else
static inline int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
#endif
static inline int highest_bit(uint64_t bits) { return 63 - __builtin_clzll(bits); }
#endif

/* Keeps the rare paths out of the way of the common ones. */
#ifdef __GNUC__
#define rarely(condition) __builtin_expect(!!(condition), 0)
#else
#define rarely(condition) (!!(condition))
#endif

#define ALL_SQUARES UINT64_C(0xFFFFFFFFFFFFFFFF)
#define FILE_A UINT64_C(0x0101010101010101)
#define FILE_B UINT64_C(0x0202020202020202)
#define RANK_1 UINT64_C(0xFF)
#define BACK_RANKS UINT64_C(0xFF000000000000FF)
#define DARK_SQUARES UINT64_C(0xAA55AA55AA55AA55)
#define DIAGONAL_C2_H7 UINT64_C(0x0080402010080400)

#endif
