#include "base/stream.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    uint32_t size, max;
} formats[] = {
    [BB_FORMAT_FLOAT] = {"FLOAT", 4, 0},
    [BB_FORMAT_HALF] = {"HALF", 2, 65504},
    [BB_FORMAT_UNORM8] = {"UNORM8", 1, 255},
    [BB_FORMAT_UNORM16] = {"UNORM16", 2, 65535},
    [BB_FORMAT_SNORM8] = {"SNORM8", 1, 127},
    [BB_FORMAT_SNORM16] = {"SNORM16", 2, 32767},
    [BB_FORMAT_UINT8] = {"UINT8", 1, 255},
    [BB_FORMAT_UINT16] = {"UINT16", 2, 65535},
    [BB_FORMAT_UINT32] = {"UINT32", 4, UINT32_MAX},
};

uint32_t bb_format_size(uint32_t format) { return formats[format].size; }

uint32_t bb_format_max(uint32_t format) { return formats[format].max; }

static bb_result refuse_format(const bb_stream_kind *kind, uint32_t format, bb_error *error) {
    char allowed[200] = "";
    size_t length = 0;
    for (uint32_t i = BB_FORMAT_FLOAT; i < BB_COUNT_OF(formats); i++)
        if (kind->formats & BB_FORMAT_BIT(i))
            length += (size_t)snprintf(allowed + length, sizeof allowed - length, "%sBB_FORMAT_%s",
                                       length ? " or " : "", formats[i].name);
    return BB_FAIL(error, BB_ERROR_INVALID, "%s.format is %lu, must be %s", kind->name, (unsigned long)format,
                   allowed);
}

bb_result bb_resolve_stream(const bb_stream *stream, const bb_stream_kind *kind, uint64_t count,
                            bb_target *target, bb_error *error) {
    *target = (bb_target){0};
    if (bb_is_left_out(stream)) return BB_OK;
    if (stream->reserved[0] | stream->reserved[1]) return BB_CHECK_RESERVED(stream, kind->name, error);
    const uint32_t format = stream->format ? stream->format : kind->default_format;
    if (format >= BB_COUNT_OF(formats) || !(kind->formats & BB_FORMAT_BIT(format)))
        return refuse_format(kind, format, error);
    const uint32_t size = formats[format].size * kind->components;
    const uint32_t stride = stream->stride ? stream->stride : size;
    if (stride < size)
        return BB_FAIL(error, BB_ERROR_INVALID, "%s.stride is %lu, must be at least the element's %lu bytes",
                       kind->name, (unsigned long)stride, (unsigned long)size);
    if (count > (uint64_t)PTRDIFF_MAX / stride)
        return BB_FAIL(error, BB_ERROR_LIMIT, "%s.stride is %lu, so %llu elements overflow the address space",
                       kind->name, (unsigned long)stride, (unsigned long long)count);
    *target = bb_plain_target(stream->data, stride, format, kind->components);
    return BB_OK;
}

static size_t element_size(const bb_target *target) {
    return (size_t)formats[target->format].size * target->components;
}

/* Whether `size` bytes at an address overlap any element. */
static bool is_hit(const bb_target *target, uint64_t count, uintptr_t address, size_t size) {
    const uintptr_t first = (uintptr_t)target->data, last_byte = address + size - 1;
    if (last_byte < first) return false;
    const uintptr_t offset = last_byte - first;
    const uint64_t nearest = offset < target->stride ? 0 : BB_MIN(offset / target->stride, count - 1);
    return first + nearest * target->stride + element_size(target) > address;
}

bool bb_targets_collide(const bb_target *a, const bb_target *b, uint64_t count) {
    bool collides = false;
    for (size_t i = 0; i < 2 && i < count; i++)
        collides |= is_hit(a, count, (uintptr_t)b->data + i * b->stride, element_size(b)) ||
                    is_hit(b, count, (uintptr_t)a->data + i * a->stride, element_size(a));
    return collides;
}

bb_result bb_check_target_holds(const bb_target *target, const char *name, double largest, bb_error *error) {
    const uint32_t format = target->format;
    const bool is_bounded = format == BB_FORMAT_HALF || format >= BB_FORMAT_UINT8;
    if (!target->data || !is_bounded || largest <= formats[format].max) return BB_OK;
    return BB_FAIL(error, BB_ERROR_TOO_SMALL, "%s can reach %.12g, but BB_FORMAT_%s holds at most %lu", name,
                   largest, formats[format].name, (unsigned long)formats[format].max);
}

/* Joins `second` onto `first` if it starts at the word boundary where that ends. */
static bool join_stores(bb_store *first, const bb_store *second) {
    const uint32_t bytes = first->bytes + second->bytes;
    if (first->stride != second->stride || first->bytes % 4 != 0 || bytes > first->stride ||
        first->data + first->bytes != second->data)
        return false;
    memcpy(first->rows + first->bytes / 4, second->rows, (second->bytes + 3) / 4);
    first->bytes = bytes;
    return true;
}

void bb_writer_add(bb_writer *writer, const bb_target *target, uint32_t first_row, bb_content content) {
    if (!target->data) return;
    const bool is_stored_as_is =
        target->format == (content == BB_CONTENT_INTEGER ? BB_FORMAT_UINT32 : BB_FORMAT_FLOAT);
    if (!is_stored_as_is)
        writer->encodings[writer->encoding_count++] =
            (bb_encoding){target->format, target->components, first_row, content, target->low, target->high};

    bb_store *store = &writer->stores[writer->store_count++];
    const uint32_t bytes = formats[target->format].size * target->components;
    *store = (bb_store){target->data, target->stride, target->has_padding ? 16 : bytes, {0}};
    for (uint32_t word = 0; word * 4 < bytes; word++) store->rows[word] = (uint8_t)(first_row + word);
    /* The new store stays last, and may take in one neighbour on either side. */
    for (uint32_t i = writer->store_count - 1; i-- > 0;) {
        bb_store *other = &writer->stores[i];
        if (join_stores(other, store))
            *store = *other;
        else if (!join_stores(store, other))
            continue;
        memmove(other, other + 1, (size_t)(store - other) * sizeof *store);
        store--;
        writer->store_count--;
    }
}
