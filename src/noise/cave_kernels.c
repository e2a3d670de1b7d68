/* 3D gradient noise. A column blends the four corners of each lattice plane that it crosses into a value
 * and a slope along y, after which a sample costs only what a row of a 2D grid does. */
#include "noise/caves.h"
#include "noise/lattice.h"

/* Odd multipliers for y, beside those of base/hash.h for x and z. */
#define LATTICE_STEP_Y 0xb5297a4du
#define LATTICE_MIX_Y 0xc2b2ae35u

typedef struct columns {
    axis x, z;
} columns;

BB_INLINE columns place_columns(const bb_cave_octave *octave, const double *x, double z) {
    const bb_octave *flat = &octave->flat;
    return (columns){axis_x(place_on_lattice(vd_load(x), flat->frequency, flat->origin_x, true), false),
                     axis_z(splat_octave(flat),
                            place_on_lattice(vd_splat(z), flat->frequency, flat->origin_z, true), false)};
}

BB_INLINE axis axis_y(const bb_cave_octave *octave, const double *y) {
    const lattice_place place = place_on_lattice(vd_load(y), octave->frequency_y, octave->origin_y, true);
    return make_axis(place, vi_mul(place.cell, vi_splat(LATTICE_STEP_Y)), NULL, false);
}

BB_INLINE lattice_row blend_plane(const columns *at, vi plane_hash) {
    lattice_row plane = {vf_splat(0.0f), vf_splat(0.0f)};
    BB_UNROLL for (uint32_t side = 0; side < 2; side++) {
        const vi row_hash = vi_xor(vi_add(at->z.hash, vi_splat(side * BB_LATTICE_STEP_Z)), plane_hash);
        const lattice_row row = blend_row(&at->x, row_hash, false);
        const vi left = vi_xor(at->x.hash, row_hash);
        const vi right = vi_xor(vi_add(at->x.hash, vi_splat(BB_LATTICE_STEP_X)), row_hash);
        const vf rise = vf_dot(vf_from_int(vi_mul(left, vi_splat(LATTICE_MIX_Y))), at->x.window[0],
                               vf_from_int(vi_mul(right, vi_splat(LATTICE_MIX_Y))), at->x.window[1]);
        plane.value = vf_add(plane.value, vf_dot(row.value, at->z.window[side], row.slope, at->z.ramp[side]));
        plane.slope = vf_add(plane.slope, vf_mul(rise, at->z.window[side]));
    }
    return plane;
}

BB_INLINE uint64_t hollow_lanes(const bb_cave_field *field, vf first, vf second, vf third) {
    const vf widening = vf_scale(vf_max(vf_offset(third, -1.0f), vf_splat(0.0f)), field->caverns);
    return vm_lanes(
        vf_less(vf_dot(first, first, second, second), vf_square(vf_offset(widening, field->width))));
}

static void prepare_levels(const bb_cave_field *field, const double *y, bb_cave_levels *levels) {
    for (size_t octave = 0; octave < BB_CAVE_OCTAVES; octave++) {
        struct bb_cave_axis *out = &levels->octaves[octave];
        for (size_t i = 0; i < BB_CAVE_SIDE; i += LANES) {
            const axis along = axis_y(&field->octaves[octave], y + i);
            vi_store(out->hash + i, along.hash);
            for (size_t side = 0; side < 2; side++) {
                vf_store(out->window[side] + i, along.window[side]);
                vf_store(out->ramp[side] + i, along.ramp[side]);
            }
        }
        for (uint8_t i = BB_CAVE_SIDE, end = i; i-- > 0;) {
            out->cell_end[i] = end;
            if (i > 0 && out->hash[i - 1] != out->hash[i]) end = i;
        }
    }
}

/* Vectors of columns that are sampled together, and so share the loads of each level. */
enum { GROUP = 2 };

BB_INLINE void add_octave(const columns at[GROUP], const struct bb_cave_axis *levels, size_t level_count,
                          vf sums[][GROUP], bool is_first) {
    lattice_row lower[GROUP], upper[GROUP] = {0};
    for (size_t level = 0; level < level_count;) {
        const uint32_t hash = levels->hash[level];
        const bool follows = level > 0 && hash == levels->hash[level - 1] + LATTICE_STEP_Y;
        BB_UNROLL for (size_t k = 0; k < GROUP; k++) {
            lower[k] = follows ? upper[k] : blend_plane(&at[k], vi_splat(hash));
            upper[k] = blend_plane(&at[k], vi_splat(hash + LATTICE_STEP_Y));
        }
        for (const size_t end = BB_MIN(levels->cell_end[level], level_count); level < end; level++) {
            const axis y = {
                .window = {vf_splat(levels->window[0][level]), vf_splat(levels->window[1][level])},
                .ramp = {vf_splat(levels->ramp[0][level]), vf_splat(levels->ramp[1][level])}};
            BB_UNROLL for (size_t k = 0; k < GROUP; k++) {
                const vf value = blend_rows(lower[k], upper[k], &y, false);
                sums[level][k] = is_first ? value : vf_add(sums[level][k], value);
            }
        }
    }
}

static void sample_columns(const bb_cave_field *shared_field, const bb_cave_levels *levels,
                           uint32_t level_count, const double *x, double z, uint32_t count,
                           uint64_t *hollow) {
    const bb_cave_field field = *shared_field;
    memset(hollow, 0, level_count * sizeof *hollow);
    for (uint32_t i = 0; i < count; i += GROUP * LANES) {
        vf sums[BB_CAVE_NOISES][BB_CAVE_SIDE][GROUP];
        for (size_t octave = 0; octave < BB_CAVE_OCTAVES; octave++) {
            columns at[GROUP];
            BB_UNROLL for (size_t k = 0; k < GROUP; k++) at[k] =
                place_columns(&field.octaves[octave], x + i + k * LANES, z);
            if (octave % 2 == 0)
                add_octave(at, &levels->octaves[octave], level_count, sums[octave / 2], true);
            else
                add_octave(at, &levels->octaves[octave], level_count, sums[octave / 2], false);
        }
        for (size_t level = 0; level < level_count; level++) {
            uint64_t lanes = 0;
            BB_UNROLL for (size_t k = 0; k < GROUP; k++) lanes |=
                hollow_lanes(&field, sums[0][level][k], sums[1][level][k], sums[2][level][k]) << k * LANES;
            hollow[level] |= lanes << i;
        }
    }
}

static uint64_t sample_points(const bb_cave_field *field, const double *x, const double *y, double z,
                              uint32_t count) {
    uint64_t hollow = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        vf values[BB_CAVE_OCTAVES];
        for (size_t octave = 0; octave < BB_CAVE_OCTAVES; octave++) {
            const columns at = place_columns(&field->octaves[octave], x + i, z);
            const axis along = axis_y(&field->octaves[octave], y + i);
            values[octave] =
                blend_rows(blend_plane(&at, along.hash),
                           blend_plane(&at, vi_add(along.hash, vi_splat(LATTICE_STEP_Y))), &along, false);
        }
        hollow |= hollow_lanes(field, vf_add(values[0], values[1]), vf_add(values[2], values[3]), values[4])
                  << i;
    }
    return hollow;
}

const bb_cave_kernels BB_KERNELS_NAME(bb_cave_kernels) = {prepare_levels, sample_columns, sample_points};
