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

BB_INLINE void copy_fixed(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                          uint32_t count, size_t bytes) {
    for (uint32_t i = 0; i < count; i++) memcpy(to + i * to_stride, from + i * from_stride, bytes);
}

/* A size that the compiler knows makes each copy one or two moves. */
BB_INLINE void copy_elements(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                             uint32_t count, uint32_t bytes) {
#define COPY_CASE(size)                                                                                      \
    case size: copy_fixed(to, to_stride, from, from_stride, count, size); break
    switch (bytes) {
        COPY_CASE(1);
        COPY_CASE(2);
        COPY_CASE(3);
        COPY_CASE(4);
        COPY_CASE(6);
        COPY_CASE(7);
        COPY_CASE(8);
        COPY_CASE(10);
        COPY_CASE(11);
        COPY_CASE(12);
        COPY_CASE(14);
        COPY_CASE(15);
        COPY_CASE(16);
    default: copy_fixed(to, to_stride, from, from_stride, count, bytes);
    }
}

/* Stores `count` samples, from the block's sample `from`, as consecutive elements. */
BB_INLINE void store_run(const bb_store *store, const bb_block *block, uint32_t from, uint32_t count,
                         size_t element) {
    const size_t stride = store->stride;
    const uint32_t bytes = store->bytes;
    uint8_t *to = store->data + element * stride;
    const float *a = block->rows[store->rows[0]] + from, *b = block->rows[store->rows[1]] + from;
    const float *c = block->rows[store->rows[2]] + from, *d = block->rows[store->rows[3]] + from;
    if (bytes == 4 && stride == 4) {
        memcpy(to, a, count * sizeof *a);
        return;
    }
    if (bytes <= 4) {
        copy_elements(to, stride, (const uint8_t *)a, sizeof *a, count, bytes);
        return;
    }
    /* In a packed stream, what a 16-byte store spills lands on the next two elements at most, which
     * are written afterwards. */
    const uint32_t direct = bytes == 16 ? count : stride == bytes && bytes >= 6 && count > 2 ? count - 2 : 0;
    uint32_t i = 0;
    for (; i + LANES <= direct; i += LANES)
        vi_store_records(to + i * stride, stride, vi_load(a + i), vi_load(b + i), vi_load(c + i),
                         vi_load(d + i));
    if (i == count) return;
    if (bytes == 16 && count >= LANES) {
        /* The last vector overlaps the one before. */
        i = count - LANES;
        vi_store_records(to + i * stride, stride, vi_load(a + i), vi_load(b + i), vi_load(c + i),
                         vi_load(d + i));
        return;
    }
    uint8_t records[BB_BLOCK_LENGTH + LANES][16];
    for (uint32_t j = i; j < count; j += LANES)
        vi_store_records(records[j - i], 16, vi_load(a + j), vi_load(b + j), vi_load(c + j), vi_load(d + j));
    copy_elements(to + i * stride, stride, records[0], 16, count - i, bytes);
}

static void write_block(const bb_writer *writer, bb_block *block, uint32_t first, uint32_t count,
                        const bb_placement *placement) {
    for (uint32_t i = 0; i < writer->encoding_count; i++) encode(&writer->encodings[i], block, count);

    const bool is_one_run =
        placement->width == placement->pitch && placement->element_pitch == placement->pitch;
    const uint32_t pitch = is_one_run ? UINT32_MAX : placement->pitch;
    const uint32_t width = is_one_run ? UINT32_MAX : placement->width;
    uint32_t column = first % pitch;
    size_t row_start = placement->first_element + first / pitch * placement->element_pitch;
    for (uint32_t done = 0; done < count; column = 0, row_start += placement->element_pitch) {
        const uint32_t left = count - done;
        for (uint32_t i = 0; column < width && i < writer->store_count; i++)
            store_run(&writer->stores[i], block, done, BB_MIN(left, width - column), row_start + column);
        done += BB_MIN(left, pitch - column);
    }
}

const bb_stream_kernels BB_KERNELS_NAME(bb_stream_kernels) = {write_block};
