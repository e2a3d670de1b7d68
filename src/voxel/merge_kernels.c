/* Finding the faces that show, and merging them into quads.
 *
 * Like faces join into runs along one side, and runs that start and end together join along the other.
 * Every such decision is made on masks, for several rows at once. */
#include "base/simd/bits.h"
#include "voxel/frame.h"

/* Over the rows of a layer. */
#define FOR_EACH_VECTOR(z, rows) for (size_t z = 0; (z) < (rows)->grid.size[BB_AXIS_Z]; (z) += WORD_LANES)

#define TIMES_4(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
static const uint64_t no_blocks[BB_LAYER_ROWS];
static const uint64_t all_blocks[BB_LAYER_ROWS] = {TIMES_4(TIMES_4(TIMES_4(UINT64_MAX)))};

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

BB_INLINE const uint64_t *same_along(const bb_rows *rows, uint32_t axis, size_t first) {
    return first + BB_LAYER_ROWS < rows->bedrock_end ? all_blocks : rows->same[axis] + first;
}

/* What decides which faces of a layer show. */
typedef struct layer_blocks {
    const uint64_t *own, *inner, *front, *same;
} layer_blocks;

/* The layer after the span is empty. */
BB_INLINE layer_blocks blocks_of(frame view, const bb_rows *rows, const bb_faces *faces, size_t first) {
    return (layer_blocks){rows->blocks[faces->opacity] + first,
                          first < rows->spans[faces->opacity].end ? rows->inner : no_blocks,
                          rows->blocks[BB_OPACITY_OPAQUE] + first + view.front,
                          rows->same[view.axis] + first + (view.is_positive ? 0 : view.front)};
}

BB_INLINE vq both(const uint64_t *a, const uint64_t *b, size_t z) {
    return vq_and(vq_load(a + z), vq_load(b + z));
}

BB_INLINE vq find_shown(frame view, bool hides_itself, layer_blocks layer, size_t z) {
    const vq shown = vq_without(both(layer.own, layer.inner, z), from_front(view, vq_load(layer.front + z)));
    if (!hides_itself) return shown;
    const vq same = vq_load(layer.same + z);
    return vq_without(shown, view.is_positive ? same : from_front(view, same));
}

/* Leaves a layer's faces in `anchors`. Those that lie along rows are cut into runs at once, with each
 * run's last face in `anchors` and its first in `runs`. The others make runs along y, and `links_y` gets
 * their links from the layer below. Returns whether there is any face. */
BB_INLINE bool find_runs(frame view, options with, const bb_rows *rows, const bb_faces *faces, size_t first) {
    const size_t below = first - BB_LAYER_ROWS;
    const layer_blocks layer = blocks_of(view, rows, faces, first);
    const uint64_t *same =
        view.axis == BB_AXIS_X ? same_along(rows, BB_AXIS_Y, below) : same_along(rows, BB_AXIS_X, first);
    const uint64_t *even_below = (with.has_occlusion ? faces->even_high : faces->anchors) + below;
    uint64_t *anchors = faces->anchors + first;
    vq any = vq_splat8(0);
    FOR_EACH_VECTOR(z, rows) {
        const vq all = find_shown(view, with.hides_itself, layer, z);
        any = vq_or(any, all);
        const shown_faces shown =
            with.has_occlusion ? find_even(view, layer.front + z, all) : (shown_faces){all, all, all};
        if (with.has_occlusion) vq_store(faces->even_high + first + z, shown.even_high);
        if (view.axis == BB_AXIS_X) {
            if (with.has_occlusion) vq_store(faces->even_wide + first + z, shown.even_wide);
            vq_store(faces->links_y + below + z, vq_and(shown.even_high, both(even_below, same, z)));
            vq_store(anchors + z, all);
        } else {
            const vq links = vq_and(vq_and(shown.even_wide, bits_at(shown.even_wide, 1)), vq_load(same + z));
            vq_store(anchors + z, vq_without(all, links));
            vq_store(faces->runs + first + z, vq_without(all, bits_at(links, -1)));
        }
    }
    return vq_nonzero_lanes(any) != 0;
}

/* Where two runs start together, a carry goes on from there to the first end of either. If that is the
 * end of both, they join. Returns the ends of the runs that do not. */
BB_INLINE vq join_runs_along_rows(frame view, options with, const bb_rows *rows, const bb_faces *faces,
                                  size_t first, size_t z) {
    const uint32_t axis = bb_height_axis(view.axis);
    const size_t next = first + (size_t)view.high;
    vq starts =
        vq_and(both(faces->runs + first, faces->runs + next, z), vq_load(same_along(rows, axis, first) + z));
    if (with.has_occlusion)
        starts = vq_and(starts, both(faces->even_high + first, faces->even_high + next, z));
    const vq ends = vq_load(faces->anchors + first + z);
    const vq next_ends = vq_load(faces->anchors + next + z);
    const vq joins = vq_and(vq_add(starts, vq_not(vq_or(ends, next_ends))), vq_and(ends, next_ends));
    vq_store((axis == BB_AXIS_Y ? faces->links_y : faces->links_z) + first + z, joins);
    return vq_without(ends, joins);
}

/* The same for runs along y. `runs` is one layer, and says whether a run has matched the one beside it so
 * far. */
BB_INLINE vq join_runs_across_rows(options with, const bb_rows *rows, const bb_faces *faces, size_t first,
                                   size_t z) {
    const uint64_t *higher = faces->links_y + first + z, *lower = higher - BB_LAYER_ROWS;
    const uint64_t *even = (with.has_occlusion ? faces->even_wide : faces->anchors) + first;
    const vq above = vq_load(higher), below = vq_load(lower);
    const vq links = vq_and(both(even, even + 1, z), vq_load(same_along(rows, BB_AXIS_Z, first) + z));
    const vq parted = vq_or(vq_xor(below, vq_load(lower + 1)), vq_without(below, vq_load(faces->runs + z)));
    const vq matched = vq_without(links, parted);
    const vq joins = vq_without(matched, vq_or(above, vq_load(higher + 1)));
    const vq ends = vq_without(vq_load(faces->anchors + first + z), above);
    vq_store(faces->runs + z, matched);
    vq_store(faces->links_z + first + z, joins);
    return vq_without(ends, joins);
}

/* Returns the rows that have any, as bits of their layer. */
BB_INLINE uint64_t keep_anchors(const bb_faces *faces, size_t first, size_t z, vq anchors) {
    vq_store(faces->anchors + first + z, anchors);
    return (uint64_t)vq_nonzero_lanes(anchors) << z;
}

/* No face lies in the layer below the span. */
BB_INLINE void clear_below(const bb_rows *rows, const bb_faces *faces, size_t first) {
    const size_t below = first - BB_LAYER_ROWS;
    FOR_EACH_VECTOR(z, rows) {
        vq_store((faces->has_occlusion ? faces->even_high : faces->anchors) + below + z, vq_splat8(0));
        vq_store(faces->links_y + below + z, vq_splat8(0));
    }
}

/* Runs are found a layer ahead of their joining. */
BB_INLINE void merge_faces(frame view, options with, const bb_rows *rows, const bb_faces *faces) {
    const bb_row_span span = rows->spans[faces->opacity];
    clear_below(rows, faces, span.begin);
    bool has_faces = false;
    for (size_t next = span.begin; next <= span.end; next += BB_LAYER_ROWS) {
        const size_t first = next - BB_LAYER_ROWS;
        const bool had_faces = has_faces;
        /* Faces that look along y never merge out of their layer, so an empty one leaves nothing to do. */
        has_faces = find_runs(view, with, rows, faces, next) || view.axis != BB_AXIS_Y;
        uint64_t chosen = 0;
        if (had_faces) {
            FOR_EACH_VECTOR(z, rows) {
                chosen |= keep_anchors(faces, first, z,
                                       view.axis == BB_AXIS_X
                                           ? join_runs_across_rows(with, rows, faces, first, z)
                                           : join_runs_along_rows(view, with, rows, faces, first, z));
            }
        }
        faces->anchor_rows[first / BB_LAYER_ROWS] = chosen;
    }
}

BB_INLINE void keep_every_face(frame view, const bb_rows *rows, const bb_faces *faces) {
    const bool hides_itself = faces->opacity == BB_OPACITY_TRANSLUCENT;
    const bb_row_span span = rows->spans[faces->opacity];
    for (size_t first = span.begin; first < span.end; first += BB_LAYER_ROWS) {
        const layer_blocks layer = blocks_of(view, rows, faces, first);
        uint64_t chosen = 0;
        FOR_EACH_VECTOR(z, rows)
        chosen |= keep_anchors(faces, first, z, find_shown(view, hides_itself, layer, z));
        faces->anchor_rows[first / BB_LAYER_ROWS] = chosen;
    }
}

BB_INLINE void find_anchors_along(uint32_t axis, bool is_positive, const bb_rows *shared_rows,
                                  const bb_faces *shared_faces) {
    /* Copies, since a vector store could otherwise change any pointer in them. */
    const bb_rows rows = *shared_rows;
    const bb_faces faces = *shared_faces;
    const frame view = make_frame(axis, is_positive);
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
    switch (faces->face) {
    case BB_FACE_NEG_X: find_anchors_along(BB_AXIS_X, false, rows, faces); break;
    case BB_FACE_POS_X: find_anchors_along(BB_AXIS_X, true, rows, faces); break;
    case BB_FACE_NEG_Y:
    case BB_FACE_POS_Y: find_anchors_along(BB_AXIS_Y, faces->face % 2, rows, faces); break;
    default: find_anchors_along(BB_AXIS_Z, faces->face % 2, rows, faces);
    }
}

const bb_merge_kernels BB_KERNELS_NAME(bb_merge_kernels) = {find_anchors};
