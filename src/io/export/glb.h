/* The pieces that every binary glTF file is made of. */
#ifndef BB_IO_EXPORT_GLB_H
#define BB_IO_EXPORT_GLB_H

#include "io/json/build.h"

#include <biomeblend/mesh.h>

/* Component types, and the targets of buffer views. */
enum { BB_GLB_UINT16 = 5123, BB_GLB_UINT32 = 5125, BB_GLB_FLOAT = 5126 };
enum { BB_GLB_VERTICES = 34962, BB_GLB_INDICES = 34963 };

/* In a list of them, the position comes first. A colour of integers is normalised. */
typedef struct bb_glb_attribute {
    const char *name, *shape;
    uint32_t type, offset;
} bb_glb_attribute;

/* Open and close an array and the only object in it. */
void bb_glb_begin_single(bb_json *json, const char *key);
void bb_glb_end_single(bb_json *json);

/* The asset, and a scene whose one node puts mesh 0 at the grid's first vertex. */
void bb_glb_write_scene(bb_json *json, const bb_grid *grid, double scale);

/* Adds members to the open object. Primitive `index` has that material, and that set of accessors. */
void bb_glb_write_primitive(bb_json *json, const bb_glb_attribute *attributes, uint32_t count,
                            uint32_t index);

/* Adds a set of accessors to the open array: indices in `first_view`, and attributes in the next one. */
void bb_glb_write_accessors(bb_json *json, const bb_glb_attribute *attributes, uint32_t count,
                            const bb_mesh_info *mesh, uint32_t index_type, uint32_t first_view);

/* `target` is 0 for an image. Only vertices have a stride. */
void bb_glb_write_view(bb_json *json, uint32_t target, uint64_t offset, uint64_t size, uint32_t stride);

uint64_t bb_glb_binary_start(uint64_t json_size);

/* Writes all that comes before the binary data of a file whose size is final. Spaces pad the text. */
void bb_glb_write_headers(const bb_bytes *file, const bb_bytes *text, uint64_t json_size);

#endif
