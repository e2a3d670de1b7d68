/* From a JSON tree to definitions. */
#ifndef BB_IO_DEFINITIONS_READ_H
#define BB_IO_DEFINITIONS_READ_H

#include "io/definitions/layout.h"

#include <json.h>

/* Definitions, and the memory that they point into. */
typedef struct bb_document {
    bb_definitions definitions;
    uint64_t seed;
    bb_allocator allocator;
    union bb_document_block *blocks;
} bb_document;

/* Zeroed memory that lasts as long as the document, or NULL. */
void *bb_document_allocate(bb_document *document, size_t size);

bb_result bb_read_document(json_object *root, bb_document *document, bb_error *error);

#endif
