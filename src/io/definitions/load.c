/* The life of loaded definitions. */
#include "base/error.h"
#include "base/memory.h"
#include "io/definitions/read.h"
#include "io/file.h"
#include "io/json/parse.h"

#include <string.h>

typedef union bb_document_block {
    union bb_document_block *next;
    double alignment;
} block;

void *bb_document_allocate(bb_document *document, size_t size) {
    block *made = bb_allocate(&document->allocator, 1, sizeof *made + size);
    if (!made) return NULL;
    made->next = document->blocks;
    document->blocks = made;
    return memset(made + 1, 0, size);
}

void bb_definitions_destroy(bb_definitions *definitions) {
    if (!definitions) return;
    bb_document *document = (bb_document *)definitions;
    for (block *next; document->blocks; document->blocks = next) {
        next = document->blocks->next;
        bb_release(&document->allocator, document->blocks);
    }
    bb_release(&document->allocator, document);
}

static const char *id_of(const bb_section *section, const uint8_t *items, uint32_t index) {
    const uint32_t offset = bb_fields_of(section->structure, NULL)->offset;
    return *(const char *const *)(items + index * section->item_size + offset);
}

/* Registering the second of two would drop the first. */
static bb_result check_ids_differ(const bb_definitions *definitions, const bb_section *section,
                                  bb_error *error) {
    uint32_t count;
    const uint8_t *items = bb_section_items(definitions, section, &count);
    json_object *seen = json_object_new_object();
    bb_result result = seen ? BB_OK : BB_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < count && result == BB_OK; i++) {
        const char *id = id_of(section, items, i);
        if (json_object_object_get_ex(seen, id, NULL))
            result = BB_FAIL(error, BB_ERROR_INVALID, "%s[%lu].id is \"%s\", like an earlier one's",
                             section->key, (unsigned long)i, id);
        else if (json_object_object_add(seen, id, NULL) != 0)
            result = BB_OUT_OF_MEMORY(error);
    }
    json_object_put(seen);
    return result;
}

static bb_result fill_document(bb_document *document, const char *text, size_t size, const char *path,
                               bb_error *error) {
    const size_t folder_length = bb_folder_length(path);
    char *folder = bb_document_allocate(document, folder_length + 1);
    if (!folder) return BB_OUT_OF_MEMORY(error);
    document->definitions.folder = memcpy(folder, path, folder_length);

    json_object *root = NULL;
    BB_TRY(bb_parse_json(text, size, &root, error));
    const bb_result result = bb_read_document(root, document, error);
    json_object_put(root);
    BB_TRY(result);
    for (uint32_t i = 0; i < bb_section_count; i++)
        if (strcmp(bb_fields_of(bb_sections[i].structure, NULL)->name, "id") == 0)
            BB_TRY(check_ids_differ(&document->definitions, &bb_sections[i], error));
    return BB_OK;
}

bb_result bb_parse_definitions(const void *text, uint64_t size, const char *path,
                               const bb_allocator *allocator, bb_definitions **definitions, bb_error *error) {
    BB_REQUIRE(definitions, error);
    if (size > 0) BB_REQUIRE(text, error);
    bb_allocator resolved;
    BB_TRY(bb_resolve_allocator(allocator, &resolved, error));
    bb_document *document = bb_allocate(&resolved, 1, sizeof *document);
    if (!document) return BB_OUT_OF_MEMORY(error);
    *document = (bb_document){.allocator = resolved};
    const bb_result result =
        fill_document(document, text, (size_t)BB_MIN(size, SIZE_MAX), path ? path : "", error);
    if (result == BB_OK) {
        *definitions = &document->definitions;
        return BB_OK;
    }
    if (path) bb_error_prefix(error, "%s: ", bb_shorten_path(path).text);
    bb_definitions_destroy(&document->definitions);
    return result;
}

bb_result bb_load_definitions(const char *path, const bb_allocator *allocator, bb_definitions **definitions,
                              bb_error *error) {
    bb_bytes text;
    BB_TRY(bb_read_file(allocator, path, BB_MAX_JSON_BYTES, &text, error));
    const bb_result result =
        bb_parse_definitions(text.data, (size_t)text.size, path, allocator, definitions, error);
    bb_bytes_release(&text);
    return result;
}
