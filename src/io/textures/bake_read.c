/* A bake is read from front to back, so a file's pixels go straight into the set. */
#include "base/error.h"
#include "base/memory.h"
#include "io/file.h"
#include "io/system.h"
#include "io/textures/bake_format.h"

#include <errno.h>
#include <string.h>

/* Room for BB_MAX_TEXTURES of the longest ids and paths. */
#define MAX_METADATA_BYTES (32u << 20)

enum { MAX_LEVELS = 32 };

#define CUT_SHORT(error) BB_FAIL(error, BB_ERROR_FORMAT, "the bake is cut short")
#define CORRUPT(error, part) BB_FAIL(error, BB_ERROR_FORMAT, "the bake's %s is corrupt", part)
#define UNREADABLE(error) BB_FAIL(error, BB_ERROR_FILE, "cannot read: %s", strerror(errno))

/* Memory, or else a file. */
typedef struct source {
    const uint8_t *bytes;
    FILE *file;
    uint64_t size, position;
} source;

static bb_result take(source *in, void *bytes, size_t size, bb_error *error) {
    if (size > in->size - in->position) return CUT_SHORT(error);
    if (in->bytes)
        memcpy(bytes, in->bytes + in->position, size);
    else if (fread(bytes, 1, size, in->file) != size)
        return ferror(in->file) ? UNREADABLE(error) : CUT_SHORT(error);
    in->position += size;
    return BB_OK;
}

static bb_result skip_to(source *in, uint64_t offset, bb_error *error) {
    uint8_t skipped[256];
    if (offset < in->position) return CORRUPT(error, "index");
    while (in->position < offset)
        BB_TRY(take(in, skipped, (size_t)BB_MIN(offset - in->position, sizeof skipped), error));
    return BB_OK;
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

static bb_result check_version(span metadata, bb_error *error) {
    span value = find_value(metadata, VERSION_KEY);
    const char *version = take_text(&value);
    if (!version) return BB_FAIL(error, BB_ERROR_FORMAT, "a KTX2 file, but not a biomeblend bake");
    if (strcmp(version, BAKE_VERSION) == 0) return BB_OK;
    return BB_FAIL(error, BB_ERROR_FORMAT, "the bake is of version %.*s, and this library reads version %s",
                   (int)BB_MIN(strspn(version, "0123456789"), 9), version, BAKE_VERSION);
}

static bb_result read_header(source *in, ktx_header *header, bb_error *error) {
    *header = (ktx_header){0};
    BB_TRY(take(in, header, (size_t)BB_MIN(in->size, sizeof *header), error));
    if (memcmp(header->identifier, ktx_identifier, sizeof ktx_identifier) != 0)
        return BB_FAIL(error, BB_ERROR_FORMAT, "not a bake: it does not start as a KTX2 file does");
    if (in->size < sizeof *header || (uint64_t)header->metadata_offset + header->metadata_size > in->size)
        return CUT_SHORT(error);
    if (header->level_count > MAX_LEVELS || header->metadata_size > MAX_METADATA_BYTES)
        return CORRUPT(error, "header");
    return BB_OK;
}

static uint32_t count_arrays(const ktx_header *header) {
    return header->format == VK_FORMAT_R8G8B8A8_SRGB ? 1 : 2;
}

/* After this, the set takes no more memory than the file has pixels. */
static bb_result check_shape(const ktx_header *header, const ktx_level *levels, uint64_t file_size,
                             bb_error *error) {
    if (header->supercompression != 0 ||
        (header->format != VK_FORMAT_R8G8B8A8_UNORM && header->format != VK_FORMAT_R8G8B8A8_SRGB))
        return BB_FAIL(error, BB_ERROR_FORMAT, "the bake was converted, must be uncompressed 8-bit RGBA");
    const uint32_t size = header->width, layer_count = header->layer_count / count_arrays(header);
    if (bb_check_texture_size("size", size, NULL) != BB_OK || header->height != size || header->depth != 0 ||
        header->face_count != 1 || header->level_count != bb_count_mips(size) ||
        header->layer_count % count_arrays(header) != 0 || layer_count == 0 || layer_count > BB_MAX_TEXTURES)
        return CORRUPT(error, "header");
    uint64_t end = 0;
    for (uint32_t level = header->level_count; level-- > 0;) {
        const ktx_level *entry = &levels[level];
        if (entry->offset < end || entry->size != (uint64_t)bb_level_bytes(size, level) * header->layer_count)
            return CORRUPT(error, "index");
        if (entry->offset > file_size || entry->size > file_size - entry->offset) return CUT_SHORT(error);
        end = entry->offset + entry->size;
    }
    return BB_OK;
}

static bb_result name_layers(span names, bb_texture_set *set, bb_error *error) {
    for (uint32_t i = 0; i < set->layer_count; i++) {
        set->layers[i].is_built = true;
        if (set->array_count == 1) continue;
        const char *id = take_text(&names);
        const char *path = take_text(&names);
        if (!id || !*id || !path) return CORRUPT(error, "list of textures");
        BB_TRY(bb_set_name_layer(set, i, id, path, error));
    }
    return names.size == 0 ? BB_OK : CORRUPT(error, "list of textures");
}

/* All that follows the header. `metadata` has room for the file's. */
static bb_result read_body(source *in, const ktx_header *header, uint8_t *metadata,
                           const bb_allocator *allocator, bb_texture_set **made, bb_error *error) {
    ktx_level levels[MAX_LEVELS] = {{0}};
    const span entries = {metadata, header->metadata_size};
    BB_TRY(take(in, levels, header->level_count * sizeof *levels, error));
    if (entries.size > 0) BB_TRY(skip_to(in, header->metadata_offset, error));
    BB_TRY(take(in, metadata, entries.size, error));
    BB_TRY(check_version(entries, error));
    BB_TRY(check_shape(header, levels, in->size, error));
    const uint32_t arrays = count_arrays(header);
    BB_TRY(bb_set_allocate(allocator, header->width, header->layer_count / arrays, arrays, made, error));
    BB_TRY(name_layers(find_value(entries, TEXTURES_KEY), *made, error));
    for (uint32_t level = header->level_count; level-- > 0;) {
        BB_TRY(skip_to(in, levels[level].offset, error));
        for (uint32_t array = 0; array < arrays; array++)
            BB_TRY(take(in, bb_set_texels(*made, array, level, 0), array_level_bytes(*made, level), error));
    }
    return BB_OK;
}

static bb_result read_bake(source *in, const bb_allocator *allocator, bb_texture_set **set, bb_error *error) {
    bb_allocator heap;
    ktx_header header;
    BB_TRY(bb_resolve_allocator(allocator, &heap, error));
    BB_TRY(read_header(in, &header, error));
    uint8_t *metadata = bb_allocate(&heap, header.metadata_size, 1);
    if (!metadata) return BB_OUT_OF_MEMORY(error);
    bb_texture_set *made = NULL;
    const bb_result result = read_body(in, &header, metadata, &heap, &made, error);
    bb_release(&heap, metadata);
    return bb_set_hand_over(made, result, set);
}

bb_result bb_decode_bake(const void *bytes, uint64_t size, const bb_allocator *allocator,
                         bb_texture_set **set, bb_error *error) {
    BB_REQUIRE(bytes, error);
    BB_REQUIRE(set, error);
    return read_bake(&(source){.bytes = bytes, .size = size}, allocator, set, error);
}

static bb_result read_bake_file(const char *path, const bb_allocator *allocator, bb_texture_set **set,
                                bb_error *error) {
    const bb_file_facts facts = bb_examine_path(path);
    if (facts.exists && !facts.is_regular)
        return BB_FAIL(error, BB_ERROR_FILE, "cannot read: not a regular file");
    FILE *file = bb_open_file(path, "rb");
    if (!file) return UNREADABLE(error);
    const bb_result result = read_bake(&(source){.file = file, .size = facts.size}, allocator, set, error);
    (void)fclose(file);
    return result;
}

bb_result bb_load_bake(const char *path, const bb_allocator *allocator, bb_texture_set **set,
                       bb_error *error) {
    BB_REQUIRE(path, error);
    BB_REQUIRE(set, error);
    const bb_result result = read_bake_file(path, allocator, set, error);
    if (result != BB_OK) bb_error_prefix(error, "%s: ", bb_shorten_path(path).text);
    return result;
}
