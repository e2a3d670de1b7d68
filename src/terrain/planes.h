/* The pipeline's arithmetic on whole planes. Each works on `count` samples, rounded up to whole vectors. */
#ifndef BB_TERRAIN_PLANES_H
#define BB_TERRAIN_PLANES_H

#include "base/stream.h"

#define BB_SLOT_COUNT 4

/* The heights on either side of each sample. */
typedef struct bb_height_ring {
    const float *left, *right, *back, *front;
} bb_height_ring;

/* The strongest four of the candidates so far, in the order that they were offered. */
typedef struct bb_slots {
    float *weights[BB_SLOT_COUNT]; /* -1 in a slot that is still empty. */
    float *keys[BB_SLOT_COUNT];    /* Integers from bb_slot_key. */
    float *tints[3];               /* The weighted sum over all the candidates, or NULL. */
    bool is_unset;                 /* The planes hold nothing yet. */
} bb_slots;

/* A material, or a biome, that competes for a slot. */
typedef struct bb_candidate {
    const float *weights;       /* Within its share. */
    const float *shown;         /* How much of the share other zones leave it, or NULL for all. */
    const float *variant_noise; /* Negative where it has `variant_key`, or NULL. */
    const float *tint;
    uint32_t key, variant_key;
} bb_candidate;

typedef enum bb_slot_order {
    BB_SLOTS_BY_LAYER, /* By the low two bits of the index. */
    BB_SLOTS_BY_WEIGHT /* Strongest first. Slots without weight repeat the first one's key. */
} bb_slot_order;

static inline uint32_t bb_slot_key(uint32_t index, uint32_t texture) { return index << 16 | texture; }

typedef struct bb_plane_kernels {
    void (*set)(float *plane, float value, uint32_t count);
    /* out = a * b. */
    void (*multiply)(const float *a, const float *b, uint32_t count, float *out);
    /* plane += a * b. */
    void (*add_product)(float *plane, const float *a, const float *b, uint32_t count);
    /* Closes up rows that stand `pitch` apart into a plane. It spoils a vector past the end. */
    void (*crop)(const float *from, size_t pitch, uint32_t width, uint32_t height, float *plane);
    /* How many of exactly `count` samples are above zero. */
    uint32_t (*count_positive)(const float *plane, uint32_t count);
    /* Adds weights to a running total, and gives the integers by which that rises, out of `max`. Rounding the
     * total keeps the sum exact, as it does for four slots. */
    void (*quantise)(const float *weights, float *total, float max, uint32_t count, float *out);
    /* Moves a plane of shares toward `target` by `strength`. */
    void (*cover)(float *plane, const float *strength, float target, uint32_t count);
    /* Widens range[0] to range[1] to hold exactly these rows, which stand `pitch` apart. */
    void (*widen_range)(const float *values, size_t pitch, uint32_t width, uint32_t height, float range[2]);
    void (*normals)(const bb_height_ring *ring, float inverse_span, uint32_t count, float *const out[3]);
    /* Offers candidates in turn, wherever they have some of `share`. An earlier one wins a tie. */
    void (*offer)(bb_slots *slots, const float *share, const bb_candidate *candidates,
                  uint32_t candidate_count, uint32_t count);
    /* Gives the slots from sample `first` on their final order and weights, and splits their keys. The
     * outputs are four rows each. */
    void (*settle)(const bb_slots *slots, bb_slot_order order, uint32_t first, uint32_t count,
                   bb_block_row *weights, bb_block_row *indices, bb_block_row *textures);
} bb_plane_kernels;

BB_DECLARE_KERNELS(bb_plane_kernels);

#endif
