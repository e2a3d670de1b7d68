/* A file's rivers. The core has no table of fields for them. */
#ifndef BB_IO_DEFINITIONS_RIVERS_H
#define BB_IO_DEFINITIONS_RIVERS_H

#include <biomeblend/fields.h>
#include <biomeblend/io_definitions.h>

/* Clear of the core's BB_STRUCT_* values. */
enum { BB_STRUCT_RIVERS = 1000 };

/* bb_get_fields, with BB_STRUCT_RIVERS too. */
const bb_field *bb_fields_of(uint32_t structure, uint32_t *count);

bb_result bb_validate_rivers(const bb_rivers_def *rivers, bb_error *error);

bb_result bb_attach_rivers(bb_context *context, const bb_rivers_def *rivers, bb_error *error);

#endif
