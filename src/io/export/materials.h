/* What manifests and glTF files both say about the terrain. */
#ifndef BB_IO_EXPORT_MATERIALS_H
#define BB_IO_EXPORT_MATERIALS_H

#include "io/json/build.h"

#include <biomeblend/materials.h>

/* Adds members to the open object: the seed, the generator and the world, if there is one. */
void bb_describe_origin(bb_json *json, const bb_context *context);

/* Adds a material's members to the open object. */
void bb_describe_material(bb_json *json, const bb_context *context, const bb_material *material);

#endif
