/* Bakes: a texture set as one KTX2 array texture. docs/textures.md describes the file. */
#include "base/error.h"
#include "io/file.h"
#include "io/textures/set.h"

#include <string.h>

#define BAKE_VERSION "1"
#define VERSION_KEY "biomeblend.bake"
#define TEXTURES_KEY "biomeblend.textures"
#define WRITER "libbiomeblend"

enum { VK_FORMAT_R8G8B8A8_UNORM = 37, VK_FORMAT_R8G8B8A8_SRGB = 43 };
enum { DESCRIPTOR_WORDS = 23 };

/* These two have the file's layout, which is little-endian like every machine that we build for. */
typedef struct ktx_header {
    uint8_t identifier[12];
    uint32_t format, type_size, width, height, depth, layer_count, face_count, level_count, supercompression;
    uint32_t descriptor_offset, descriptor_size, metadata_offset, metadata_size;
    uint64_t global_data_offset, global_data_size;
} ktx_header;

typedef struct ktx_level {
    uint64_t offset, size, uncompressed_size;
} ktx_level;

_Static_assert(sizeof(ktx_header) == 80 && sizeof(ktx_level) == 24, "the structs must match the file");

static const uint8_t identifier[12] = {0xab, 'K', 'T', 'X', ' ', '2', '0', 0xbb, '\r', '\n', 0x1a, '\n'};

/* Of one array. */
static size_t array_level_bytes(const bb_texture_set *set, uint32_t level) {
    return bb_level_bytes(set->size, level) * set->layer_count;
}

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
    memcpy(header.identifier, identifier, sizeof identifier);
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

typedef struct span {
    const uint8_t *data; /* NULL for what is not there. */
    size_t size;
} span;

static span part_of(span whole, uint64_t offset, uint64_t size) {
    if (!whole.data || offset > whole.size || size > whole.size - offset) return (span){0};
    return (span){whole.data + offset, (size_t)size};
}

/* Takes a terminated text off the front, or gives NULL. */
static const char *take_text(span *rest) {
    const uint8_t *text = rest->data, *end = text ? memchr(text, 0, rest->size) : NULL;
    if (!end) return NULL;
    *rest = (span){end + 1, rest->size - (size_t)(end + 1 - text)};
    return (const char *)text;
}

static span find_value(span metadata, const char *key) {
    uint32_t length = 0;
    for (uint64_t at = 0; at + sizeof length <= metadata.size; at += BB_ROUND_UP((uint64_t)length, 4)) {
        memcpy(&length, metadata.data + at, sizeof length);
        at += sizeof length;
        span entry = part_of(metadata, at, length);
        const char *name = take_text(&entry);
        if (name && strcmp(name, key) == 0) return entry;
    }
    return (span){0};
}

#define CUT_SHORT(error) BB_FAIL(error, BB_ERROR_FORMAT, "the bake is cut short")
#define CORRUPT(error, part) BB_FAIL(error, BB_ERROR_FORMAT, "the bake's %s is corrupt", part)

/* A file whose every part is known to lie inside it. */
typedef struct bake {
    uint32_t size, mip_count, layer_count, array_count;
    span names, levels[32];
} bake;

static bb_result check_version(span metadata, bb_error *error) {
    span value = find_value(metadata, VERSION_KEY);
    const char *version = take_text(&value);
    if (!version) return BB_FAIL(error, BB_ERROR_FORMAT, "a KTX2 file, but not a biomeblend bake");
    if (strcmp(version, BAKE_VERSION) == 0) return BB_OK;
    return BB_FAIL(error, BB_ERROR_FORMAT, "the bake is of version %.*s, and this library reads version %s",
                   (int)BB_MIN(strspn(version, "0123456789"), 9), version, BAKE_VERSION);
}

static bb_result read_shape(const ktx_header *header, bake *found, bb_error *error) {
    if (header->supercompression != 0 ||
        (header->format != VK_FORMAT_R8G8B8A8_UNORM && header->format != VK_FORMAT_R8G8B8A8_SRGB))
        return BB_FAIL(error, BB_ERROR_FORMAT, "the bake was converted, must be uncompressed 8-bit RGBA");
    found->size = header->width;
    found->mip_count = header->level_count;
    found->array_count = header->format == VK_FORMAT_R8G8B8A8_SRGB ? 1 : 2;
    found->layer_count = header->layer_count / found->array_count;
    const bool is_sound = bb_check_texture_size("size", found->size, NULL) == BB_OK &&
                          header->height == found->size && header->depth == 0 && header->face_count == 1 &&
                          header->level_count == bb_count_mips(found->size) &&
                          header->layer_count % found->array_count == 0 && found->layer_count >= 1 &&
                          found->layer_count <= BB_MAX_TEXTURES;
    return is_sound ? BB_OK : CORRUPT(error, "header");
}

static bb_result parse_bake(span file, bake *found, bb_error *error) {
    ktx_header header;
    if (file.size < sizeof identifier || memcmp(file.data, identifier, sizeof identifier) != 0)
        return BB_FAIL(error, BB_ERROR_FORMAT, "not a bake: it does not start as a KTX2 file does");
    if (file.size < sizeof header) return CUT_SHORT(error);
    memcpy(&header, file.data, sizeof header);
    const span metadata = part_of(file, header.metadata_offset, header.metadata_size);
    if (!metadata.data) return CUT_SHORT(error);
    BB_TRY(check_version(metadata, error));
    BB_TRY(read_shape(&header, found, error));
    found->names = find_value(metadata, TEXTURES_KEY);
    for (uint32_t level = 0; level < found->mip_count; level++) {
        ktx_level entry;
        const span listed = part_of(file, sizeof header + level * sizeof entry, sizeof entry);
        if (!listed.data) return CUT_SHORT(error);
        memcpy(&entry, listed.data, sizeof entry);
        if (entry.size != (uint64_t)bb_level_bytes(found->size, level) * header.layer_count)
            return CORRUPT(error, "level index");
        found->levels[level] = part_of(file, entry.offset, entry.size);
        if (!found->levels[level].data) return CUT_SHORT(error);
    }
    return BB_OK;
}

static bb_result fill_set(const bake *found, bb_texture_set *set, bb_error *error) {
    span names = found->names;
    for (uint32_t i = 0; i < set->layer_count; i++) {
        set->layers[i].is_built = true;
        if (set->array_count == 1) continue;
        const char *id = take_text(&names);
        const char *path = take_text(&names);
        if (!id || !*id || !path) return CORRUPT(error, "list of textures");
        BB_TRY(bb_set_name_layer(set, i, id, path, error));
    }
    if (names.size > 0) return CORRUPT(error, "list of textures");
    for (uint32_t level = 0; level < found->mip_count; level++) {
        const size_t bytes = array_level_bytes(set, level);
        for (uint32_t array = 0; array < set->array_count; array++)
            memcpy(bb_set_texels(set, array, level, 0), found->levels[level].data + array * bytes, bytes);
    }
    return BB_OK;
}

bb_result bb_decode_bake(const void *bytes, size_t size, const bb_allocator *allocator, bb_texture_set **set,
                         bb_error *error) {
    BB_REQUIRE(bytes, error);
    BB_REQUIRE(set, error);
    bake found = {0};
    BB_TRY(parse_bake((span){bytes, size}, &found, error));
    bb_texture_set *made = NULL;
    BB_TRY(bb_set_allocate(allocator, found.size, found.layer_count, found.array_count, &made, error));
    return bb_set_hand_over(made, fill_set(&found, made, error), set);
}

bb_result bb_load_bake(const char *path, const bb_allocator *allocator, bb_texture_set **set,
                       bb_error *error) {
    BB_REQUIRE(set, error);
    bb_bytes file = {0};
    BB_TRY(bb_read_file(allocator, path, PTRDIFF_MAX, &file, error));
    const bb_result result = bb_decode_bake(file.data, (size_t)file.size, allocator, set, error);
    bb_bytes_release(&file);
    if (result != BB_OK) bb_error_prefix(error, "%s: ", bb_shorten_path(path).text);
    return result;
}
