#include "io/textures/image.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/file.h"
#include "io/textures/stb_decoder.h"

typedef struct owned_image {
    bb_image image;
    bb_allocator allocator;
} owned_image;

bb_result bb_check_image(const bb_image *image, const char *name, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(image, name, error));
    if (!image->pixels) return BB_FAIL(error, BB_ERROR_INVALID, "%s.pixels is null", name);
    if (image->bits != 8 && image->bits != 16)
        return BB_FAIL(error, BB_ERROR_INVALID, "%s.bits is %lu, must be 8 or 16", name,
                       (unsigned long)image->bits);
    bb_result result = bb_check_range("width", image->width, 1, BB_MAX_IMAGE_SIZE, error);
    if (result == BB_OK) result = bb_check_range("height", image->height, 1, BB_MAX_IMAGE_SIZE, error);
    if (result == BB_OK) result = bb_check_range("channels", image->channels, 1, 4, error);
    if (result != BB_OK) bb_error_prefix(error, "%s.", name);
    return result;
}

static bb_result read_header(const void *bytes, size_t size, const bb_allocator *allocator,
                             owned_image *owned, bb_error *error) {
    if (size == 0) return BB_FAIL(error, BB_ERROR_FORMAT, "the image is empty");
    BB_REQUIRE(bytes, error);
    if (size > BB_MAX_IMAGE_BYTES)
        return BB_FAIL(error, BB_ERROR_LIMIT, "the image is too large, must be at most %d bytes",
                       BB_MAX_IMAGE_BYTES);
    BB_TRY(bb_resolve_allocator(allocator, &owned->allocator, error));
    BB_TRY(bb_stb_read_header(bytes, size, &owned->allocator, &owned->image, error));
    const uint32_t width = owned->image.width, height = owned->image.height;
    if (width == 0 || height == 0) return BB_FAIL(error, BB_ERROR_FORMAT, "the image has no pixels");
    if (width > BB_MAX_IMAGE_SIZE || height > BB_MAX_IMAGE_SIZE)
        return BB_FAIL(error, BB_ERROR_LIMIT, "the image is %lu by %lu pixels, must be at most %d a side",
                       (unsigned long)width, (unsigned long)height, BB_MAX_IMAGE_SIZE);
    return BB_OK;
}

bb_result bb_decode_image(const void *bytes, uint64_t size, const bb_allocator *allocator, bb_image **image,
                          bb_error *error) {
    BB_REQUIRE(image, error);
    owned_image decoded = {0};
    BB_TRY(read_header(bytes, (size_t)BB_MIN(size, SIZE_MAX), allocator, &decoded, error));
    BB_TRY(bb_stb_read_pixels(bytes, (size_t)size, &decoded.allocator, &decoded.image, error));
    owned_image *owned = bb_duplicate(&decoded.allocator, &decoded, 1, 1, sizeof decoded);
    if (!owned) {
        bb_release(&decoded.allocator, (void *)decoded.image.pixels);
        return BB_OUT_OF_MEMORY(error);
    }
    *image = &owned->image;
    return BB_OK;
}

/* With a NULL `image`, only the header. */
static bb_result read_image_file(const char *path, const bb_allocator *allocator, bb_image **image,
                                 bb_error *error) {
    bb_bytes file = {0};
    BB_TRY(bb_read_file(allocator, path, BB_MAX_IMAGE_BYTES, &file, error));
    owned_image header = {0};
    const bb_result result = image ? bb_decode_image(file.data, (size_t)file.size, allocator, image, error)
                                   : read_header(file.data, (size_t)file.size, allocator, &header, error);
    bb_bytes_release(&file);
    if (result != BB_OK) bb_error_prefix(error, "%s: ", bb_shorten_path(path).text);
    return result;
}

bb_result bb_load_image(const char *path, const bb_allocator *allocator, bb_image **image, bb_error *error) {
    BB_REQUIRE(image, error);
    return read_image_file(path, allocator, image, error);
}

bb_result bb_probe_image(const char *path, bb_error *error) {
    return read_image_file(path, NULL, NULL, error);
}

void bb_image_destroy(bb_image *image) {
    if (!image) return;
    owned_image *owned = (owned_image *)image;
    bb_release(&owned->allocator, (void *)image->pixels);
    bb_release(&owned->allocator, owned);
}
