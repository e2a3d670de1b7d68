/* Copying geometry into GL buffers, old ones where they fit. */
#include "base/error.h"
#include "gl/renderer.h"

#include <string.h>

/* The longest stride that WebGL, and so every driver, takes. */
enum { LONGEST_STRIDE = 255 };

static const GLenum buffer_targets[2] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER};

/* A run of the host's memory that holds one attribute, or several interleaved. */
typedef struct span {
    const uint8_t *start;
    size_t size, offset;
} span;

typedef struct layout {
    span spans[BB_MAX_ATTRIBUTES];
    uint32_t span_count;
    size_t offsets[BB_MAX_ATTRIBUTES];
    size_t sizes[2];
} layout;

static uint32_t type_size(GLenum type) {
    switch (type) {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE: return 1;
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT: return 2;
    default: return 4;
    }
}

static bb_result check_attribute(const bb_gl_attribute *attribute, bb_error *error) {
    const uint32_t unit = type_size(attribute->type), size = unit * attribute->components;
    if (attribute->stride < size || attribute->stride > LONGEST_STRIDE || attribute->stride % unit != 0)
        return BB_FAIL(error, BB_ERROR_INVALID, "%s.stride is %u, must be a multiple of %u from %u to %d",
                       attribute->name, attribute->stride, unit, size, LONGEST_STRIDE);
    if ((uintptr_t)attribute->data % unit != 0)
        return BB_FAIL(error, BB_ERROR_INVALID, "%s.data must be aligned to %u bytes", attribute->name, unit);
    return BB_OK;
}

static uint32_t greatest_index(const bb_gl_geometry *geometry) {
    const uint8_t *bytes = geometry->indices;
    uint32_t wide = 0;
    uint16_t narrow = 0;
    if (geometry->shape.index_type == GL_UNSIGNED_SHORT)
        for (size_t i = 0; i < geometry->shape.index_count; i++) {
            uint16_t index;
            memcpy(&index, bytes + i * sizeof index, sizeof index);
            narrow = (uint16_t)BB_MAX(narrow, index);
        }
    else
        for (size_t i = 0; i < geometry->shape.index_count; i++) {
            uint32_t index;
            memcpy(&index, bytes + i * sizeof index, sizeof index);
            wide = BB_MAX(wide, index);
        }
    return BB_MAX(wide, narrow);
}

static bb_result check_geometry(const bb_gl_geometry *geometry, bb_error *error) {
    const bb_gl_shape *shape = &geometry->shape;
    for (size_t axis = 0; axis < 3; axis++) {
        BB_TRY(bb_check_range("origin", shape->origin[axis], -BB_GL_REACH, BB_GL_REACH, error));
        BB_TRY(bb_check_range("step", shape->step[axis], 1e-6, 1e6, error));
        BB_TRY(bb_check_range("the box's min", shape->min[axis], -BB_GL_REACH, BB_GL_REACH, error));
        BB_TRY(bb_check_range("the box's max", shape->max[axis], shape->min[axis], BB_GL_REACH, error));
    }
    for (size_t i = 0; i < BB_MAX_ATTRIBUTES; i++)
        if (geometry->attributes[i].data) BB_TRY(check_attribute(&geometry->attributes[i], error));
    if (shape->index_count == 0) return BB_OK;
    if (!geometry->indices) return BB_FAIL(error, BB_ERROR_INVALID, "indices is null");
    /* On OpenGL ES, the index 65535 always restarts the primitive. */
    if (shape->index_type == GL_UNSIGNED_SHORT)
        BB_TRY(bb_check_range("vertex_count for 16-bit indices", shape->vertex_count, 1, UINT16_MAX, error));
    return bb_check_range("the greatest index", greatest_index(geometry), 0, shape->vertex_count - 1.0,
                          error);
}

/* Goes through the attributes by address, and joins those that overlap. */
static layout lay_out(const bb_gl_geometry *geometry) {
    const bb_gl_attribute *attributes = geometry->attributes;
    layout plan = {.sizes[1] = (size_t)geometry->shape.index_count * type_size(geometry->shape.index_type)};
    bool is_placed[BB_MAX_ATTRIBUTES] = {false};
    for (span *last = NULL;;) {
        size_t next = BB_MAX_ATTRIBUTES;
        for (size_t i = 0; i < BB_MAX_ATTRIBUTES; i++)
            if (attributes[i].data && !is_placed[i] &&
                (next == BB_MAX_ATTRIBUTES ||
                 (uintptr_t)attributes[i].data < (uintptr_t)attributes[next].data))
                next = i;
        if (next == BB_MAX_ATTRIBUTES) return plan;
        const bb_gl_attribute *attribute = &attributes[next];
        const uintptr_t address = (uintptr_t)attribute->data;
        if (!last || address > (uintptr_t)last->start + last->size) {
            last = &plan.spans[plan.span_count++];
            *last = (span){attribute->data, 0, BB_ROUND_UP(plan.sizes[0], 4) + address % 4};
        }
        const size_t within = address - (uintptr_t)last->start,
                     end = within + (size_t)(geometry->shape.vertex_count - 1) * attribute->stride +
                           (size_t)attribute->components * type_size(attribute->type);
        last->size = BB_MAX(last->size, end);
        plan.offsets[next] = last->offset + within;
        plan.sizes[0] = last->offset + last->size;
        is_placed[next] = true;
    }
}

static bool fits(const bb_gl_buffers *buffers, const size_t sizes[2]) {
    return buffers->capacities[0] >= sizes[0] && buffers->capacities[1] >= sizes[1] &&
           buffers->capacities[0] + buffers->capacities[1] <= 2 * (sizes[0] + sizes[1]) + 16384;
}

void bb_gl_delete_buffers(bb_gl_store *store, const bb_gl_api *gl, const bb_gl_buffers *buffers) {
    gl->DeleteVertexArrays(1, &buffers->vertex_array);
    gl->DeleteBuffers(2, buffers->names);
    store->buffer_bytes -= buffers->capacities[0] + buffers->capacities[1];
}

void bb_gl_retire_buffers(bb_gl_store *store, const bb_gl_api *gl, const bb_gl_buffers *buffers) {
    if (!buffers->vertex_array) return;
    if (store->spare_count == BB_MAX_SPARE_BUFFERS) {
        bb_gl_delete_buffers(store, gl, &store->spares[0]);
        memmove(store->spares, store->spares + 1, --store->spare_count * sizeof *store->spares);
    }
    store->spares[store->spare_count++] = *buffers;
}

/* The oldest spare comes first, as the GPU is least likely to be reading it still. */
static bb_result acquire_buffers(bb_gl_store *store, const bb_gl_api *gl, const size_t sizes[2],
                                 bb_gl_buffers *buffers, bb_error *error) {
    for (uint32_t i = 0; i < store->spare_count; i++) {
        if (!fits(&store->spares[i], sizes)) continue;
        *buffers = store->spares[i];
        memmove(store->spares + i, store->spares + i + 1, (--store->spare_count - i) * sizeof *buffers);
        return BB_OK;
    }
    bb_gl_clear_errors(gl);
    gl->GenVertexArrays(1, &buffers->vertex_array);
    gl->GenBuffers(2, buffers->names);
    gl->BindVertexArray(buffers->vertex_array);
    for (size_t i = 0; i < 2; i++) {
        /* Some room to spare, since chunks of one size differ a little in their counts. */
        buffers->capacities[i] = BB_ROUND_UP(sizes[i] + sizes[i] / 16 + 1, 4096);
        store->buffer_bytes += buffers->capacities[i];
        gl->BindBuffer(buffer_targets[i], buffers->names[i]);
        gl->BufferData(buffer_targets[i], (GLsizeiptr)buffers->capacities[i], NULL, GL_STATIC_DRAW);
    }
    const bb_result result = bb_gl_check_errors(gl, "a chunk's buffers", error);
    if (result != BB_OK) bb_gl_delete_buffers(store, gl, buffers);
    store->buffers_created += result == BB_OK;
    return result;
}

static void point_at_attribute(const bb_gl_api *gl, GLuint location, const bb_gl_attribute *attribute,
                               size_t offset) {
    if (!attribute->data) {
        gl->DisableVertexAttribArray(location);
        return;
    }
    const void *pointer = (const void *)offset; /* NOLINT(performance-no-int-to-ptr): GL's convention. */
    gl->VertexAttribPointer(location, (GLint)attribute->components, attribute->type, attribute->is_normalized,
                            (GLsizei)attribute->stride, pointer);
    gl->EnableVertexAttribArray(location);
}

static void fill_buffers(const bb_gl_api *gl, const bb_gl_buffers *buffers, const bb_gl_geometry *geometry,
                         const layout *plan) {
    gl->BindVertexArray(buffers->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffers->names[0]);
    for (const span *run = plan->spans; run < plan->spans + plan->span_count; run++)
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)run->offset, (GLsizeiptr)run->size, run->start);
    if (plan->sizes[1] > 0)
        gl->BufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, (GLsizeiptr)plan->sizes[1], geometry->indices);
    for (GLuint i = 0; i < BB_MAX_ATTRIBUTES; i++)
        point_at_attribute(gl, i, &geometry->attributes[i], plan->offsets[i]);
}

/* `buffers` comes in as the chunk's own, and is replaced if the geometry does not fit. */
static bb_result store_geometry(bb_gl_store *store, const bb_gl_api *gl, const bb_gl_geometry *geometry,
                                bb_gl_buffers *buffers, bb_error *error) {
    const bb_gl_buffers old = *buffers;
    if (geometry->shape.vertex_count == 0) {
        bb_gl_retire_buffers(store, gl, &old);
        *buffers = (bb_gl_buffers){0};
        return BB_OK;
    }
    const layout plan = lay_out(geometry);
    if (!old.vertex_array || !fits(&old, plan.sizes)) {
        BB_TRY(acquire_buffers(store, gl, plan.sizes, buffers, error));
        bb_gl_retire_buffers(store, gl, &old);
    }
    fill_buffers(gl, buffers, geometry, &plan);
    return BB_OK;
}

bb_result bb_gl_upload(bb_gl_renderer *renderer, uint64_t key, const bb_gl_geometry *geometry,
                       bb_error *error) {
    bb_gl_store *store = &renderer->store;
    BB_TRY(check_geometry(geometry, error));
    BB_TRY(bb_gl_need_painters(renderer, geometry->shape.painters, error));
    bb_gl_chunk *chunk = bb_gl_find_chunk(store, key);
    if (!chunk) BB_TRY(bb_gl_reserve_chunk(store, &renderer->allocator, error));

    bb_gl_buffers buffers = chunk ? chunk->buffers : (bb_gl_buffers){0};
    bb_gl_state saved;
    bb_gl_borrow(&renderer->device, BB_STATE_BUFFERS, &saved);
    const bb_result result = store_geometry(store, &renderer->device.api, geometry, &buffers, error);
    bb_gl_give_back(&renderer->device, &saved);
    BB_TRY(result);

    chunk = bb_gl_claim_chunk(store, key);
    chunk->shape = geometry->shape;
    chunk->buffers = buffers;
    bb_gl_replace_texture(renderer, chunk, geometry->texture);
    return BB_OK;
}
