/* The chunk store: GL buffers by key, for geometry of any layout. */
#ifndef BB_GL_STORE_H
#define BB_GL_STORE_H

#include "gl/state.h"

#include <biomeblend/gl.h>

enum { BB_MAX_ATTRIBUTES = 8, BB_MAX_SPARE_BUFFERS = 64 };

/* A vertex's three numbers stand for origin + number * step. */
typedef struct bb_gl_shape {
    double origin[3];
    double step[3];
    float min[3], max[3]; /* The bounding box, in world units from the origin. */
    uint32_t painters;    /* Bit i is set if painter i draws it. */
    uint32_t vertex_count, index_count;
    GLenum index_type; /* GL_UNSIGNED_SHORT or GL_UNSIGNED_INT. */
    float data[4];     /* The shaders' bb_data. */
} bb_gl_shape;

typedef struct bb_gl_attribute {
    const void *data; /* NULL leaves the location unused. */
    const char *name; /* For messages. */
    uint32_t stride;  /* Bytes. */
    uint32_t components;
    GLenum type;
    bool is_normalized;
} bb_gl_attribute;

/* A chunk's own texture, for BB_UNIT_CHUNK. All zero if it has none. */
typedef struct bb_gl_chunk_texture {
    GLuint name;
    uint32_t bytes;
} bb_gl_chunk_texture;

/* Attributes may be interleaved or apart. Each one's index is its location. */
typedef struct bb_gl_geometry {
    bb_gl_shape shape;
    bb_gl_attribute attributes[BB_MAX_ATTRIBUTES];
    const void *indices;         /* May be NULL if there are none. */
    bb_gl_chunk_texture texture; /* The store takes it over if the upload succeeds. */
} bb_gl_geometry;

typedef struct bb_gl_buffers {
    GLuint vertex_array;
    GLuint names[2]; /* Vertices, then indices. */
    size_t capacities[2];
} bb_gl_buffers;

/* What bb_gl_set_chunk was given. */
typedef struct bb_gl_recipe {
    bb_chunk chunk; /* Its zone points below. */
    char zone[256];
} bb_gl_recipe;

typedef struct bb_gl_chunk {
    uint64_t key;
    bb_gl_shape shape;
    bb_gl_buffers buffers;
    bb_gl_chunk_texture texture;
    bb_gl_recipe *recipe; /* Optional. */
    bool is_dirty;
} bb_gl_chunk;

typedef struct bb_gl_store {
    bb_gl_chunk *chunks;
    uint64_t *order; /* Room to sort the chunks in: a distance's bits above an index. */
    uint32_t *slots; /* A hash table, twice the capacity long, of chunk indices plus 1. */
    uint32_t count, capacity;
    bb_gl_buffers spares[BB_MAX_SPARE_BUFFERS];
    uint32_t spare_count;
    uint64_t buffer_bytes, buffers_created;
} bb_gl_store;

/* The chunk, or NULL. Adding or removing any chunk moves the others. */
bb_gl_chunk *bb_gl_find_chunk(const bb_gl_store *store, uint64_t key);

/* Reports a key that names nothing. */
bb_result bb_gl_require_chunk(const bb_gl_store *store, uint64_t key, bb_gl_chunk **chunk, bb_error *error);

/* Makes room for one more chunk, so that bb_gl_claim_chunk cannot fail. */
bb_result bb_gl_reserve_chunk(bb_gl_store *store, const bb_allocator *allocator, bb_error *error);

/* Finds the chunk, or adds an empty one. */
bb_gl_chunk *bb_gl_claim_chunk(bb_gl_store *store, uint64_t key);

/* Checks the geometry, compiles its painters' shaders, and stores it under the key. */
bb_result bb_gl_upload(bb_gl_renderer *renderer, uint64_t key, const bb_gl_geometry *geometry,
                       bb_error *error);

/* Keeps buffers for another chunk, or deletes them if enough are kept. Accepts empty ones. */
void bb_gl_retire_buffers(bb_gl_store *store, const bb_gl_api *gl, const bb_gl_buffers *buffers);

void bb_gl_delete_buffers(bb_gl_store *store, const bb_gl_api *gl, const bb_gl_buffers *buffers);

/* Deletes the chunk's texture, and gives it another or none. */
void bb_gl_replace_texture(bb_gl_renderer *renderer, bb_gl_chunk *chunk, bb_gl_chunk_texture texture);

/* The ground that a chunk covers, or will once it is built. */
bb_area bb_gl_chunk_area(const bb_gl_chunk *chunk);

/* Sorts all the chunks, or the dirty ones, by their distance from `eye`, and returns their number. */
uint32_t bb_gl_sort_chunks(bb_gl_store *store, const double eye[3], bool only_dirty);

static inline bb_gl_chunk *bb_gl_sorted_chunk(const bb_gl_store *store, uint32_t rank) {
    return &store->chunks[(uint32_t)store->order[rank]];
}

void bb_gl_free_store(bb_gl_renderer *renderer);

#endif
