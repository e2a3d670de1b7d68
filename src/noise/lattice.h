/* One octave of noise, in pieces that grids and points share. Both do the same operations in the same
 * order, and so give the same bits; a grid only does each piece less often. */
#ifndef BB_NOISE_LATTICE_H
#define BB_NOISE_LATTICE_H

#include "base/hash.h"
#include "base/simd/simd.h"
#include "noise/field.h"

/* Lattice coordinates from here on must be wrapped before BB_LATTICE_BIAS can split them. */
#define NEAR_CELLS 0x1p18

BB_INLINE bool is_far(const bb_octave *octave, double reach) {
    return reach * octave->frequency >= NEAR_CELLS;
}

typedef struct lattice_place {
    vi cell;         /* Modulo 2^32. */
    vf one_and_part; /* 1 plus the fraction of the cell. */
} lattice_place;

/* `far` changes nothing for a coordinate that does not need it. */
BB_INLINE lattice_place place_coordinate(vd coordinate, vd origin, bool far) {
    vi wrapped_cells = vi_splat(0);
    if (far) {
        const vd rounder = vd_splat(0x1.8p71), rounded = vd_add(coordinate, rounder);
        coordinate = vd_sub(coordinate, vd_sub(rounded, rounder));
        wrapped_cells = vi_shl(vd_low_words(rounded), 19);
    }
    coordinate = vd_add(coordinate, origin);
    return (lattice_place){vi_add(vd_high_words(coordinate), wrapped_cells),
                           vf_bits(vi_or(vi_shr(vd_low_words(coordinate), 9), vi_splat(0x3f800000u)))};
}

BB_INLINE lattice_place place_on_lattice(vd position, double frequency, double origin, bool far) {
    return place_coordinate(vd_mul(position, vd_splat(frequency)), vd_splat(origin), far);
}

/* What the lattice lines on either side of a sample contribute along one axis. */
typedef struct axis {
    vi hash;      /* Of the lower line. The upper one's is a step further. */
    vf window[2]; /* (1 - d^2)^3 of the distance d: smooth, and close to round in two dimensions. */
    vf ramp[2];   /* The window times d. */
} axis;

/* With this factor on the ramps, a folded octave's corner value is half its gradient's product. */
#define FOLDED_RAMP_SCALE 0x1p32f

BB_INLINE axis make_axis(lattice_place place, vi hash, const vf *amplitude, bool folded) {
    axis result = {.hash = hash};
    BB_UNROLL for (int side = 0; side < 2; side++) {
        const vf distance = vf_offset(place.one_and_part, side ? -2.0f : -1.0f);
        const vf falloff = vf_sub(vf_splat(1.0f), vf_square(distance));
        result.window[side] = vf_mul(vf_square(falloff), amplitude ? vf_mul(falloff, *amplitude) : falloff);
        result.ramp[side] =
            vf_mul(result.window[side], folded ? vf_scale(distance, FOLDED_RAMP_SCALE) : distance);
    }
    return result;
}

BB_INLINE vi hash_column(vi cell) { return vi_mul(cell, vi_splat(BB_LATTICE_STEP_X)); }

BB_INLINE vi hash_row(vi cell, vi seed) { return vi_add(vi_mul(cell, vi_splat(BB_LATTICE_STEP_Z)), seed); }

BB_INLINE axis axis_x(lattice_place place, bool folded) {
    return make_axis(place, hash_column(place.cell), NULL, folded);
}

/* What tells one octave from another once its samples are placed. */
typedef struct octave_lanes {
    vi seed;
    vf amplitude;
} octave_lanes;

BB_INLINE octave_lanes splat_octave(const bb_octave *octave) {
    return (octave_lanes){vi_splat(octave->seed), vf_splat(octave->amplitude)};
}

BB_INLINE axis axis_z(octave_lanes octave, lattice_place place, bool folded) {
    return make_axis(place, hash_row(place.cell, octave.seed), &octave.amplitude, folded);
}

typedef struct gradient {
    vf x, z;
} gradient;

/* The hash's bits are the gradient, which spares a table that only some CPUs can look up in. */
BB_INLINE gradient corner_gradient(vi column_hash, vi row_hash) {
    const vi corner = vi_xor(column_hash, row_hash);
    return (gradient){vf_from_int(vi_mul(corner, vi_splat(BB_LATTICE_MIX))),
                      vf_from_int(vi_mul(corner, vi_splat(BB_LATTICE_MIX_Z)))};
}

/* A lattice row's two corners, blended along x into a value and a slope along z. */
typedef struct lattice_row {
    vf value, slope;
} lattice_row;

/* Gradient noise is zero at every corner, so folding it would lay creases along the lattice. A folded
 * octave gives its corners values too. */
BB_INLINE lattice_row blend_row(const axis *x, vi row_hash, bool folded) {
    const gradient left = corner_gradient(x->hash, row_hash);
    const gradient right = corner_gradient(vi_add(x->hash, vi_splat(BB_LATTICE_STEP_X)), row_hash);
    const vf left_slope = vf_mul(left.z, x->window[0]), right_slope = vf_mul(right.z, x->window[1]);
    return (lattice_row){vf_dot(left.x, folded ? vf_add(x->ramp[0], left_slope) : x->ramp[0], right.x,
                                folded ? vf_add(x->ramp[1], right_slope) : x->ramp[1]),
                         vf_add(left_slope, right_slope)};
}

BB_INLINE vf blend_rows(lattice_row lower, lattice_row upper, const axis *z, bool folded) {
    const vf value = vf_add(vf_dot(lower.value, z->window[0], lower.slope, z->ramp[0]),
                            vf_dot(upper.value, z->window[1], upper.slope, z->ramp[1]));
    return folded ? vf_abs(value) : value;
}

BB_INLINE vf gradient_octave(const axis *x, const axis *z, bool folded) {
    return blend_rows(blend_row(x, z->hash, folded),
                      blend_row(x, vi_add(z->hash, vi_splat(BB_LATTICE_STEP_Z)), folded), z, folded);
}

#define SIMPLEX_SKEW 0.36602540378443865
#define SIMPLEX_UNSKEW 0.21132487f

BB_INLINE void skew_for_simplex(vd *x, vd *z) {
    const vd skew = vd_mul(vd_add(*x, *z), vd_splat(SIMPLEX_SKEW));
    *x = vd_add(*x, skew);
    *z = vd_add(*z, skew);
}

BB_INLINE vf simplex_corner(vi column_hash, vi row_hash, vf x, vf z) {
    const gradient slope = corner_gradient(column_hash, row_hash);
    const vf falloff = vf_max(vf_sub(vf_splat(0.5f), vf_dot(x, x, z, z)), vf_splat(0.0f));
    return vf_mul(vf_mul(vf_square(falloff), falloff), vf_dot(slope.x, x, slope.z, z));
}

/* The places are on the skewed lattice. */
BB_INLINE vf simplex_octave(octave_lanes octave, lattice_place along_x, lattice_place along_z) {
    const vf unskew = vf_offset(vf_scale(vf_add(along_x.one_and_part, along_z.one_and_part), SIMPLEX_UNSKEW),
                                1.0f - 2.0f * SIMPLEX_UNSKEW);
    const vf x = vf_sub(along_x.one_and_part, unskew), z = vf_sub(along_z.one_and_part, unskew);
    const vi column = hash_column(along_x.cell), row = hash_row(along_z.cell, octave.seed);
    const vi next_column = vi_add(column, vi_splat(BB_LATTICE_STEP_X));
    const vi next_row = vi_add(row, vi_splat(BB_LATTICE_STEP_Z));
    const vm steps_x = vf_less(along_z.one_and_part, along_x.one_and_part);
    const vf stepped = vf_splat(SIMPLEX_UNSKEW - 1.0f), kept = vf_splat(SIMPLEX_UNSKEW);
    const vf first = simplex_corner(column, row, x, z);
    const vf middle = simplex_corner(
        vi_select(steps_x, next_column, column), vi_select(steps_x, row, next_row),
        vf_add(x, vf_select(steps_x, stepped, kept)), vf_add(z, vf_select(steps_x, kept, stepped)));
    const vf last = simplex_corner(next_column, next_row, vf_offset(x, 2.0f * SIMPLEX_UNSKEW - 1.0f),
                                   vf_offset(z, 2.0f * SIMPLEX_UNSKEW - 1.0f));
    return vf_mul(vf_add(vf_add(first, last), middle), octave.amplitude);
}

#endif
