/* Noise: what shapes heights and layers, and calls that sample it by itself. */
#ifndef BIOMEBLEND_NOISE_H
#define BIOMEBLEND_NOISE_H

#include <biomeblend/context.h>
#include <biomeblend/samples.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BB_MAX_OCTAVES 16

/* Each gives -1 to 1, with a mean near 0 and a standard deviation near 0.3 at any octave count. */
enum {
    BB_NOISE_FBM = 0,     /* Summed octaves of gradient noise: rolling ground. */
    BB_NOISE_RIDGED = 1,  /* Each octave folded into sharp crests. */
    BB_NOISE_BILLOW = 2,  /* Each octave folded into round lumps with creases between. */
    BB_NOISE_CALDERA = 3, /* FBM whose peaks above a rim fold down into craters. */
    BB_NOISE_PERLIN = 4,  /* One octave of gradient noise, whatever `octaves` says. */
    BB_NOISE_SIMPLEX = 5  /* Summed octaves of simplex noise. Slower than the others on a grid. */
};

/* With n the noise and u = ((n + 1) / 2) ^ exponent, a height is base_height + height_scale * u, and
 * a layer's value is 2u - 1. */
typedef struct bb_noise_def {
    uint32_t algorithm;  /* BB_NOISE_*. */
    uint32_t octaves;    /* 1 to 16. Default 4. */
    float frequency;     /* Of the first octave, in cycles a world unit, 1e-7 to 1000. Default 0.01. */
    float height_scale;  /* World units, 0 to 1e6. Only a biome's height noise uses it. */
    float exponent;      /* 0.05 to 16. Above 1 sharpens peaks, below 1 broadens them. Default 1. */
    float warp_strength; /* How far further noise displaces the sample, 0 to 16 wavelengths. */
    float lacunarity;    /* Each octave's frequency over the one before, 1 to 4. Default 2. */
    float gain;          /* Each octave's amplitude over the one before, 0.01 to 1. Default 0.5. */
    uint32_t reserved[8];
} bb_noise_def;

/* Writes 2u - 1 for each vertex into `values`, which has room for `capacity` floats. The context
 * gives the seed. `name` is any text (NULL counts as empty), and different names give uncorrelated
 * noise. Threads: shared. */
BB_API bb_result bb_noise_grid(const bb_context *context, const bb_noise_def *noise, const char *name,
                               const bb_grid *grid, float *values, uint64_t capacity, bb_error *error);

/* The same at points, with the same bits at the same place. Threads: shared. */
BB_API bb_result bb_noise_points(const bb_context *context, const bb_noise_def *noise, const char *name,
                                 const bb_points *points, float *values, uint64_t capacity, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
