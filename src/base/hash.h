/* Hashes that turn seeds and names into further seeds. They are part of the generator: a change here
 * changes every world. */
#ifndef BB_BASE_HASH_H
#define BB_BASE_HASH_H

#include <stdint.h>

/* Odd multipliers of the lattice hash. A corner's gradient is (x * STEP_X) ^ (z * STEP_Z + seed), times
 * MIX along x and times MIX_Z along z. */
#define BB_LATTICE_STEP_X 0x9e3779b1u
#define BB_LATTICE_STEP_Z 0x6c8e9cf5u
#define BB_LATTICE_MIX 0x2c1b3c6du
#define BB_LATTICE_MIX_Z 0x85ebca6bu

/* A bijection in which every bit of the input affects every bit of the output. */
static inline uint64_t bb_hash_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9u;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebu;
    return value ^ (value >> 31);
}

static inline uint64_t bb_hash_combine(uint64_t seed, uint64_t value) {
    return bb_hash_mix(bb_hash_mix(seed + 0x9e3779b97f4a7c15u) ^ value);
}

/* FNV-1a. */
static inline uint64_t bb_hash_text(const char *text) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 0x100000001b3u;
    return hash;
}

#endif
