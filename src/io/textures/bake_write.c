#include "base/error.h"
#include "io/bytes.h"
#include "io/textures/bake_format.h"

#include <string.h>

#define WRITER "libbiomeblend"

enum { DESCRIPTOR_WORDS = 23 };

/* Without `data`, it only measures. */
typedef struct writer {
    uint8_t *data;
    uint64_t size;
} writer;

static void put(writer *out, const void *bytes, size_t size) {
    if (out->data) memcpy(out->data + out->size, bytes, size);
    out->size += size;
}

static void put_text(writer *out, const char *text) {
    put(out, text ? text : "", text ? strlen(text) + 1 : 1);
}

/* The Khronos basic data format descriptor of 8-bit RGBA. */
static void put_descriptor(writer *out, bool is_srgb) {
    enum { VERSION = 2, MODEL_RGBSDA = 1, PRIMARIES_BT709 = 1, ALPHA = 15, SAMPLE_IS_LINEAR = 16 };
    const uint32_t transfer = is_srgb ? 2 : 1;
    uint32_t words[DESCRIPTOR_WORDS] = {sizeof words,
                                        0,
                                        VERSION | (sizeof words - 4) << 16,
                                        MODEL_RGBSDA | PRIMARIES_BT709 << 8 | transfer << 16,
                                        0,
                                        4};
    for (uint32_t c = 0; c < 4; c++) {
        const uint32_t channel = c < 3 ? c : is_srgb ? ALPHA | SAMPLE_IS_LINEAR : ALPHA;
        words[7 + 4 * c] = 8 * c | 7u << 16 | channel << 24;
        words[10 + 4 * c] = 255;
    }
    put(out, words, sizeof words);
}

static void put_names(writer *out, const bb_texture_set *set) {
    for (uint32_t i = 0; i < set->layer_count; i++) {
        put_text(out, set->layers[i].id);
        put_text(out, set->layers[i].path);
    }
}

/* The value is `text`, or without one the set's names. */
static void put_entry(writer *out, const char *key, const char *text, const bb_texture_set *set) {
    const uint64_t start = out->size;
    out->size += sizeof(uint32_t);
    put_text(out, key);
    if (text)
        put_text(out, text);
    else
        put_names(out, set);
    const uint32_t length = (uint32_t)(out->size - start - sizeof length), padding = 0;
    if (out->data) memcpy(out->data + start, &length, sizeof length);
    put(out, &padding, (0u - length) % 4);
}

static void put_bake(writer *out, const bb_texture_set *set) {
    const bool is_atlas = set->array_count == 1;
    ktx_header header = {.format = is_atlas ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                         .type_size = 1,
                         .width = set->size,
                         .height = set->size,
                         .layer_count = set->layer_count * set->array_count,
                         .face_count = 1,
                         .level_count = set->mip_count,
                         .descriptor_size = 4 * DESCRIPTOR_WORDS};
    memcpy(header.identifier, ktx_identifier, sizeof ktx_identifier);
    out->size = sizeof header + set->mip_count * sizeof(ktx_level);
    header.descriptor_offset = (uint32_t)out->size;
    put_descriptor(out, is_atlas);

    /* KTX2 wants the keys sorted, and the smallest level first. */
    header.metadata_offset = (uint32_t)out->size;
    put_entry(out, "KTXwriter", WRITER, set);
    put_entry(out, VERSION_KEY, BAKE_VERSION, set);
    if (!is_atlas) put_entry(out, TEXTURES_KEY, NULL, set);
    header.metadata_size = (uint32_t)out->size - header.metadata_offset;
    for (uint32_t level = set->mip_count; level-- > 0;) {
        const size_t bytes = array_level_bytes(set, level);
        const ktx_level entry = {out->size, bytes * set->array_count, bytes * set->array_count};
        put(&(writer){out->data, sizeof header + level * sizeof entry}, &entry, sizeof entry);
        for (uint32_t array = 0; array < set->array_count; array++)
            put(out, bb_set_texels(set, array, level, 0), bytes);
    }
    put(&(writer){out->data, 0}, &header, sizeof header);
}

bb_result bb_encode_bake(const bb_texture_set *set, bb_bytes *bytes, bb_error *error) {
    BB_REQUIRE(set, error);
    BB_REQUIRE(bytes, error);
    BB_TRY(bb_set_check_built(set, error));
    writer measured = {0};
    put_bake(&measured, set);
    BB_TRY(bb_bytes_create(&set->allocator, measured.size, bytes, error));
    put_bake(&(writer){bytes->data, 0}, set);
    return BB_OK;
}

bb_result bb_save_bake(const bb_texture_set *set, const char *path, bb_error *error) {
    BB_REQUIRE(path, error);
    bb_bytes bytes = {0};
    BB_TRY(bb_encode_bake(set, &bytes, error));
    return bb_save_and_release(path, &bytes, error);
}
