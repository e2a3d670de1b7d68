/* The host's streams once checked, and the writer that turns rows of components into their elements. */
#ifndef BB_BASE_STREAM_H
#define BB_BASE_STREAM_H

#include "base/compiler.h"
#include "base/isa.h"

#include <biomeblend/streams.h>
#include <stdbool.h>

#define BB_FORMAT_BIT(format) (1u << (format))

/* What one kind of stream holds and accepts. */
typedef struct bb_stream_kind {
    const char *name;
    uint32_t components;
    uint32_t default_format;
    uint32_t formats; /* BB_FORMAT_BIT of each. */
} bb_stream_kind;

/* A stream with its defaults filled in. `data` is NULL if it was left out. */
typedef struct bb_target {
    uint8_t *data;
    size_t stride;
    uint32_t format;
    uint32_t components;
    float low, high;  /* The values that an UNORM format's ends stand for, if not 0 and 1. */
    bool has_padding; /* The library's own record, where each element may be written as 16 bytes. */
} bb_target;

/* A target in the library's own memory. */
static inline bb_target bb_plain_target(void *data, size_t stride, uint32_t format, uint32_t components) {
    return (bb_target){data, stride, format, components, 0.0f, 1.0f, false};
}

/* The same for an array member of an array of structs. */
#define BB_MEMBER_TARGET(records, member, format)                                                            \
    bb_plain_target((records)->member, sizeof *(records), format, BB_COUNT_OF((records)->member))

/* True only for a stream that needs no check. */
static inline bool bb_is_left_out(const bb_stream *stream) {
    return !stream->data && !(stream->reserved[0] | stream->reserved[1]);
}

/* Checks a stream that is to take `count` elements. */
bb_result bb_resolve_stream(const bb_stream *stream, const bb_stream_kind *kind, uint64_t count,
                            bb_target *target, bb_error *error);

/* Whether one of the first two elements of either overlaps the other, as a forgotten stride makes it do. */
bool bb_targets_collide(const bb_target *a, const bb_target *b, uint64_t count);

/* Refuses a target whose format cannot hold the magnitude `largest`. */
bb_result bb_check_target_holds(const bb_target *target, const char *name, double largest, bb_error *error);

uint32_t bb_format_size(uint32_t format);

/* The greatest integer of an UNORM, SNORM or UINT format. */
uint32_t bb_format_max(uint32_t format);

enum { BB_BLOCK_LENGTH = 128, BB_BLOCK_ROWS = 15, BB_WRITER_STREAMS = 5 };

/* Part of a run of vertices, with one row for each component. A row holds floats or integers, so it is
 * only touched through the wrappers or memcpy. */
typedef float bb_block_row[BB_BLOCK_LENGTH];
typedef struct bb_block {
    _Alignas(64) bb_block_row rows[BB_BLOCK_ROWS];
    float overread[BB_MAX_LANES];
} bb_block;

/* What the rows of a stream hold. */
typedef enum bb_content {
    BB_CONTENT_REAL,
    BB_CONTENT_RANGED, /* Reals that UNORM formats span from `low` to `high`. */
    BB_CONTENT_INTEGER,
    BB_CONTENT_WEIGHTS /* Reals whose integer forms must sum to the format's maximum. */
} bb_content;

/* Converts a stream's rows in place, and packs them into the first of those rows. */
typedef struct bb_encoding {
    uint32_t format, components, first_row;
    bb_content content;
    float low, high;
} bb_encoding;

/* Copies a word a vertex from each of some rows, the last perhaps in part. Streams that lie side by side
 * share a store. */
typedef struct bb_store {
    uint8_t *data;
    size_t stride;
    uint32_t bytes;
    uint8_t rows[4 * BB_WRITER_STREAMS];
} bb_store;

typedef struct bb_writer {
    uint32_t encoding_count, store_count;
    bb_encoding encodings[BB_WRITER_STREAMS];
    bb_store stores[BB_WRITER_STREAMS];
} bb_writer;

/* Adds a target, unless it was left out, to a writer that started from zero. */
void bb_writer_add(bb_writer *writer, const bb_target *target, uint32_t first_row, bb_content content);

/* Where samples go. They come in rows of `pitch`, of which the first `width` are written; row j starts
 * at element first_element + j * element_pitch. */
typedef struct bb_placement {
    uint32_t pitch, width;
    size_t first_element, element_pitch;
} bb_placement;

typedef struct bb_stream_kernels {
    /* Writes samples `first` to `first + count`, which the block holds, and spoils the block. */
    void (*write)(const bb_writer *writer, bb_block *block, uint32_t first, uint32_t count,
                  const bb_placement *placement);
} bb_stream_kernels;

BB_DECLARE_KERNELS(bb_stream_kernels);

#endif
