/* Finding the faces that show, and merging them into quads.
 *
 * Like faces join into runs along one side, and runs that start and end together join along the other.
 * Every such decision is made on masks, for several rows at once. */
#include "base/simd/bits.h"
#include "voxel/frame.h"

/* Over the layer from row `first`. */
#define FOR_EACH_VECTOR(row, first, rows)                                                                    \
    for (ptrdiff_t row = (first); (row) < (first) + (ptrdiff_t)(rows)->grid.size[BB_AXIS_Z];                 \
         (row) += WORD_LANES)

/* Callers pass constants, so that each loop holds only what it needs. */
typedef struct options {
    bool hides_itself, has_occlusion;
} options;

/* Gives each bit the value of the one `offset` above it, for an offset of -1 to 1. */
BB_INLINE vq bits_at(vq mask, int offset) {
    return offset > 0 ? vq_shr(mask, 1) : offset < 0 ? vq_shl(mask, 1) : mask;
}

/* Moves what is known of the blocks in front of faces to the faces' own bits. */
BB_INLINE vq from_front(frame view, vq mask) {
    return view.axis == BB_AXIS_X ? bits_at(mask, view.is_positive ? 1 : -1) : mask;
}

/* Whether a + b differs from c + d, for each bit. */
BB_INLINE vq sums_differ(vq a, vq b, vq c, vq d) {
    return vq_or(vq_xor(vq_xor(a, b), vq_xor(c, d)), vq_xor(vq_and(a, b), vq_and(c, d)));
}

/* The opaque blocks at an offset from those at `front`, within their plane. */
BB_INLINE vq beside(frame view, const uint64_t *front, int wide, int high) {
    const vq mask = vq_load(front + wide * view.wide + high * view.high);
    return view.axis == BB_AXIS_X ? mask : bits_at(mask, wide);
}

typedef struct shown_faces {
    vq all, even_wide, even_high;
} shown_faces;

/* A corner's occlusion counts the two blocks beside it and the one across, which also counts as opaque
 * when both of those are. Two faces that touch agree at the corners they share, so they may merge if
 * neither's occlusion changes along that side. */
BB_INLINE shown_faces find_even(frame view, const uint64_t *front, vq shown) {
    const vq left = beside(view, front, -1, 0), right = beside(view, front, 1, 0);
    const vq down = beside(view, front, 0, -1), up = beside(view, front, 0, 1);
    const vq across[] = {vq_or(beside(view, front, -1, -1), vq_and(left, down)),
                         vq_or(beside(view, front, 1, -1), vq_and(right, down)),
                         vq_or(beside(view, front, -1, 1), vq_and(left, up)),
                         vq_or(beside(view, front, 1, 1), vq_and(right, up))};
    const vq uneven_wide =
        vq_or(sums_differ(left, across[0], right, across[1]), sums_differ(left, across[2], right, across[3]));
    const vq uneven_high =
        vq_or(sums_differ(down, across[0], up, across[2]), sums_differ(down, across[1], up, across[3]));
    return (shown_faces){shown, vq_without(shown, from_front(view, uneven_wide)),
                         vq_without(shown, from_front(view, uneven_high))};
}

BB_INLINE vq find_shown(frame view, const bb_rows *rows, const uint64_t *own, bool hides_itself,
                        ptrdiff_t row) {
    const vq shown =
        vq_without(vq_load(own + row), from_front(view, vq_load(rows->opaque + row + view.front)));
    if (!hides_itself) return shown;
    const vq same = vq_load(rows->same[view.axis] + row + (view.is_positive ? 0 : view.front));
    return vq_without(shown, view.is_positive ? same : from_front(view, same));
}

BB_INLINE vq both(const uint64_t *masks, ptrdiff_t row, ptrdiff_t step) {
    return vq_and(vq_load(masks + row), vq_load(masks + row + step));
}

/* Leaves a layer's faces in `anchors`. Those that lie along rows are cut into runs at once, with each
 * run's last face in `anchors` and its first in `runs`. The others make runs along y, and `higher` gets
 * their links from the layer below. Returns whether there is any face. */
BB_INLINE bool find_runs(frame view, options with, const bb_rows *rows, const bb_faces *faces,
                         ptrdiff_t first) {
    const uint64_t *own = rows->own[faces->opacity];
    const uint64_t *even_high = with.has_occlusion ? faces->even_high : faces->anchors;
    vq any = vq_splat8(0);
    FOR_EACH_VECTOR(row, first, rows) {
        const vq all = find_shown(view, rows, own, with.hides_itself, row);
        any = vq_or(any, all);
        const shown_faces shown = with.has_occlusion ? find_even(view, rows->opaque + row + view.front, all)
                                                     : (shown_faces){all, all, all};
        if (with.has_occlusion) vq_store(faces->even_high + row, shown.even_high);
        if (view.axis == BB_AXIS_X) {
            const ptrdiff_t below = row - view.high;
            if (with.has_occlusion) vq_store(faces->even_wide + row, shown.even_wide);
            vq_store(faces->anchors + row, all);
            vq_store(faces->higher + below, vq_and(vq_and(shown.even_high, vq_load(even_high + below)),
                                                   vq_load(rows->same[BB_AXIS_Y] + below)));
        } else {
            const vq links = vq_and(vq_and(shown.even_wide, bits_at(shown.even_wide, 1)),
                                    vq_load(rows->same[BB_AXIS_X] + row));
            vq_store(faces->anchors + row, vq_without(all, links));
            vq_store(faces->runs + row, vq_without(all, bits_at(links, -1)));
        }
    }
    return vq_nonzero_lanes(any) != 0;
}

/* Where two runs start together, a carry goes on from there to the first end of either. If that is the
 * end of both, they join. Returns the ends of the runs that do not. */
BB_INLINE vq join_runs_along_rows(frame view, options with, const bb_rows *rows, const bb_faces *faces,
                                  ptrdiff_t row) {
    vq starts =
        vq_and(both(faces->runs, row, view.high), vq_load(rows->same[bb_height_axis(view.axis)] + row));
    if (with.has_occlusion) starts = vq_and(starts, both(faces->even_high, row, view.high));
    const vq ends = vq_load(faces->anchors + row), next_ends = vq_load(faces->anchors + row + view.high);
    const vq joins = vq_and(vq_add(starts, vq_not(vq_or(ends, next_ends))), vq_and(ends, next_ends));
    vq_store(faces->higher + row, joins);
    return vq_without(ends, joins);
}

/* The same for runs along y. `runs` says whether one has matched the one beside it so far. */
BB_INLINE vq join_runs_across_rows(frame view, options with, const bb_rows *rows, const bb_faces *faces,
                                   ptrdiff_t row) {
    const uint64_t *higher = faces->higher + row, *lower = higher - view.high;
    const vq above = vq_load(higher), below = vq_load(lower);
    const vq links = vq_and(both(with.has_occlusion ? faces->even_wide : faces->anchors, row, view.wide),
                            vq_load(rows->same[BB_AXIS_Z] + row));
    const vq parted = vq_or(vq_xor(below, vq_load(lower + view.wide)),
                            vq_without(below, vq_load(faces->runs + row - view.high)));
    const vq matched = vq_without(links, parted);
    const vq joins = vq_without(matched, vq_or(above, vq_load(higher + view.wide)));
    const vq ends = vq_without(vq_load(faces->anchors + row), above);
    vq_store(faces->runs + row, matched);
    vq_store(faces->wider + row, joins);
    return vq_without(ends, joins);
}

/* Returns the rows that have any, as bits of their layer. */
BB_INLINE uint64_t keep_anchors(const bb_faces *faces, ptrdiff_t row, vq anchors) {
    vq_store(faces->anchors + row, anchors);
    return (uint64_t)vq_nonzero_lanes(anchors) << (size_t)row % BB_LAYER_ROWS;
}

/* Layer by layer, so that the masks are still in the nearest cache when they are read again. */
BB_INLINE void merge_faces(frame view, options with, const bb_rows *rows, const bb_faces *faces) {
    const bb_row_span span = rows->spans[faces->opacity];
    bool has_faces = false;
    for (ptrdiff_t next = (ptrdiff_t)span.begin; next <= (ptrdiff_t)span.end; next += BB_LAYER_ROWS) {
        const ptrdiff_t first = next - BB_LAYER_ROWS;
        const bool had_faces = has_faces;
        /* Faces that look along y never merge out of their layer, so an empty one leaves nothing to do. */
        has_faces = find_runs(view, with, rows, faces, next) || view.axis != BB_AXIS_Y;
        uint64_t chosen = 0;
        if (had_faces) {
            FOR_EACH_VECTOR(row, first, rows) {
                chosen |=
                    keep_anchors(faces, row,
                                 view.axis == BB_AXIS_X ? join_runs_across_rows(view, with, rows, faces, row)
                                                        : join_runs_along_rows(view, with, rows, faces, row));
            }
        }
        faces->anchor_rows[first / BB_LAYER_ROWS] = chosen;
    }
}

BB_INLINE void keep_every_face(frame view, const bb_rows *rows, const bb_faces *faces) {
    const bb_row_span span = rows->spans[faces->opacity];
    const uint64_t *own = rows->own[faces->opacity];
    const bool hides_itself = faces->opacity == BB_OPACITY_TRANSLUCENT;
    for (ptrdiff_t first = (ptrdiff_t)span.begin; first < (ptrdiff_t)span.end; first += BB_LAYER_ROWS) {
        uint64_t chosen = 0;
        FOR_EACH_VECTOR(row, first, rows) {
            chosen |= keep_anchors(faces, row, find_shown(view, rows, own, hides_itself, row));
        }
        faces->anchor_rows[first / BB_LAYER_ROWS] = chosen;
    }
}

BB_INLINE void find_anchors_along(uint32_t axis, const bb_rows *shared_rows, const bb_faces *shared_faces) {
    /* Copies, since a vector store could otherwise change any pointer in them. */
    const bb_rows rows = *shared_rows;
    const bb_faces faces = *shared_faces;
    const frame view = make_frame(axis, &faces);
    const bool hides_itself = faces.opacity == BB_OPACITY_TRANSLUCENT;
    if (!faces.merges)
        keep_every_face(view, &rows, &faces);
    else if (faces.has_occlusion)
        merge_faces(view, (options){hides_itself, true}, &rows, &faces);
    else if (hides_itself)
        merge_faces(view, (options){true, false}, &rows, &faces);
    else
        merge_faces(view, (options){false, false}, &rows, &faces);
}

static void find_anchors(const bb_rows *rows, const bb_faces *faces) {
    switch (faces->face / 2) {
    case BB_AXIS_X: find_anchors_along(BB_AXIS_X, rows, faces); break;
    case BB_AXIS_Y: find_anchors_along(BB_AXIS_Y, rows, faces); break;
    default: find_anchors_along(BB_AXIS_Z, rows, faces);
    }
}

const bb_merge_kernels BB_KERNELS_NAME(bb_merge_kernels) = {find_anchors};
