/* Encoding rows of components, and storing them as strided elements. */
#include "base/simd/exact_math.h"
#include "base/stream.h"

/* Rounding the running sum keeps the total exact, each weight within one step, and zero at zero. */
static void quantise_weights(bb_block_row *rows, uint32_t count, uint32_t max) {
    for (uint32_t i = 0; i < count; i += LANES) {
        vf sum = vf_splat(0.0f);
        vi given = vi_splat(0);
        BB_UNROLL for (uint32_t slot = 0; slot < 3; slot++) {
            sum = vf_add(sum, vf_load(rows[slot] + i));
            const vi total = vi_round(vf_scale(sum, (float)max));
            vi_store(rows[slot] + i, vi_sub(total, given));
            given = total;
        }
        vi_store(rows[3] + i, vi_sub(vi_splat(max), given));
    }
}

static void map_to_unit(float *row, uint32_t count, float low, float high) {
    const float scale = high > low ? 1.0f / (high - low) : 0.0f;
    for (uint32_t i = 0; i < count; i += LANES)
        vf_store(row + i, vf_clamp(vf_scale(vf_offset(vf_load(row + i), -low), scale), 0.0f, 1.0f));
}

/* Leaves each component's stored bits in the low end of its word. */
static void convert_row(float *row, uint32_t count, uint32_t format) {
    if (format == BB_FORMAT_FLOAT) {
        for (uint32_t i = 0; i < count; i += LANES) vf_store(row + i, vf_from_int(vi_load(row + i)));
    } else if (format == BB_FORMAT_HALF) {
        for (uint32_t i = 0; i < count; i += LANES) vi_store(row + i, vi_half(vf_load(row + i)));
    } else if (format < BB_FORMAT_UINT8) {
        const float max = (float)bb_format_max(format);
        const vi mask = vi_splat((1u << 8 * bb_format_size(format)) - 1);
        for (uint32_t i = 0; i < count; i += LANES)
            vi_store(row + i, vi_and(vi_round(vf_scale(vf_load(row + i), max)), mask));
    }
}

BB_INLINE void pack_word(float *word, bb_block_row *parts, uint32_t part_count, int bits, uint32_t count) {
    for (uint32_t i = 0; i < count; i += LANES) {
        vi packed = vi_load(parts[0] + i);
        BB_UNROLL for (uint32_t part = 1; part < part_count; part++) packed =
            vi_or(packed, vi_shl(vi_load(parts[part] + i), (int)part * bits));
        vi_store(word + i, packed);
    }
}

static void encode(const bb_encoding *encoding, bb_block *block, uint32_t count) {
    bb_block_row *rows = block->rows + encoding->first_row;
    const uint32_t format = encoding->format, components = encoding->components;
    if (encoding->content == BB_CONTENT_RANGED && format != BB_FORMAT_HALF)
        map_to_unit(rows[0], count, encoding->low, encoding->high);
    if (encoding->content == BB_CONTENT_WEIGHTS && format != BB_FORMAT_HALF)
        quantise_weights(rows, count, bb_format_max(format));
    else
        for (uint32_t component = 0; component < components; component++)
            convert_row(rows[component], count, format);

    const uint32_t size = bb_format_size(format);
    if (size == 1) {
        if (components == 2) pack_word(rows[0], rows, 2, 8, count);
        if (components == 3) pack_word(rows[0], rows, 3, 8, count);
        if (components == 4) pack_word(rows[0], rows, 4, 8, count);
    } else if (size == 2) {
        if (components >= 2) pack_word(rows[0], rows, 2, 16, count);
        if (components == 3) pack_word(rows[1], rows + 2, 1, 16, count);
        if (components == 4) pack_word(rows[1], rows + 2, 2, 16, count);
    }
}

/* Samples of a block that become consecutive elements. */
typedef struct run {
    uint32_t first, count;
    size_t element;
} run;

/* Up to 16 bytes of a store. */
typedef struct slice {
    uint8_t *data;
    size_t stride;
    const uint8_t *rows; /* Four, of which those past the bytes may be any. */
    uint32_t bytes;
} slice;

/* `bytes` is a constant where it is common, which makes each copy one or two moves. */
BB_INLINE void store_runs_as(const slice *store, const bb_block *block, const run *runs, size_t run_count,
                             uint32_t count, size_t bytes) {
    const size_t stride = store->stride;
    uint8_t *const data = store->data;
    const float *a = block->rows[store->rows[0]], *b = block->rows[store->rows[1]];
    const float *c = block->rows[store->rows[2]], *d = block->rows[store->rows[3]];
    /* In a packed stream, what a 16-byte store spills lands on the next two elements at most, which are
     * written afterwards. */
    const bool is_direct = bytes == 16 || (stride == bytes && bytes >= 6);
    const uint32_t spill = bytes == 16 ? 0 : 2;
    uint8_t records[BB_BLOCK_LENGTH][16];
    for (size_t i = 0; bytes > 4 && !is_direct && i < count; i += LANES)
        vi_store_records(records[i], 16, vi_load(a + i), vi_load(b + i), vi_load(c + i), vi_load(d + i));

    for (const run *next = runs; next < runs + run_count; next++) {
        uint8_t *to = data + next->element * stride;
        size_t i = next->first;
        const size_t end = i + next->count;
        if (bytes == 4 && stride == 4) {
            memcpy(to, a + i, next->count * sizeof *a);
        } else if (!is_direct) {
            for (; i < end; i++, to += stride)
                memcpy(to, bytes <= 4 ? (const void *)(a + i) : records[i], bytes);
        } else {
            for (; i + LANES + spill <= end; i += LANES, to += LANES * stride)
                vi_store_records(to, stride, vi_load(a + i), vi_load(b + i), vi_load(c + i), vi_load(d + i));
            for (; i < end; i++, to += stride) {
                const uint32_t record[4] = {bb_get_integer(a + i), bb_get_integer(b + i),
                                            bb_get_integer(c + i), bb_get_integer(d + i)};
                memcpy(to, record, bytes);
            }
        }
    }
}

static void store_runs(const slice *store, const bb_block *block, const run *runs, size_t run_count,
                       uint32_t count) {
#define STORE_CASE(size)                                                                                     \
    case size: store_runs_as(store, block, runs, run_count, count, size); break
    switch (store->bytes) {
        STORE_CASE(1);
        STORE_CASE(2);
        STORE_CASE(3);
        STORE_CASE(4);
        STORE_CASE(6);
        STORE_CASE(7);
        STORE_CASE(8);
        STORE_CASE(10);
        STORE_CASE(11);
        STORE_CASE(12);
        STORE_CASE(14);
        STORE_CASE(15);
        STORE_CASE(16);
    default: store_runs_as(store, block, runs, run_count, count, BB_MIN(store->bytes, 16));
    }
}

static size_t find_runs(uint32_t first, uint32_t count, const bb_placement *placement, run *runs) {
    const uint32_t pitch = placement->pitch, width = placement->width;
    if (width == pitch && placement->element_pitch == pitch) {
        *runs = (run){0, count, placement->first_element + first};
        return 1;
    }
    size_t found = 0, row_start = placement->first_element + first / pitch * placement->element_pitch;
    for (uint32_t done = 0, column = first % pitch; done < count;
         done += pitch - column, column = 0, row_start += placement->element_pitch)
        if (column < width)
            runs[found++] = (run){done, BB_MIN(count - done, width - column), row_start + column};
    return found;
}

static void write_block(const bb_writer *writer, bb_block *block, uint32_t first, uint32_t count,
                        const bb_placement *placement) {
    for (uint32_t i = 0; i < writer->encoding_count; i++) encode(&writer->encodings[i], block, count);
    run runs[BB_BLOCK_LENGTH];
    const size_t run_count = find_runs(first, count, placement, runs);
    for (const bb_store *store = writer->stores; store < writer->stores + writer->store_count; store++)
        for (uint32_t offset = 0; offset < store->bytes; offset += 16) {
            /* Whole slices are the fastest, so the last may overlap the one before it. */
            const uint32_t start =
                offset > 0 && store->bytes % 4 == 0 ? BB_MIN(offset, store->bytes - 16) : offset;
            store_runs(&(slice){store->data + start, store->stride, store->rows + start / 4,
                                BB_MIN(store->bytes - start, 16)},
                       block, runs, run_count, count);
        }
}

const bb_stream_kernels BB_KERNELS_NAME(bb_stream_kernels) = {write_block};
