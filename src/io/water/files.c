#include "base/error.h"
#include "io/file.h"

#include <biomeblend/io_water.h>

/* The largest region's erosion, and three times as much of rivers and lakes. */
#define MAX_FILE_SIZE ((uint64_t)BB_MAX_WATER_CELLS * 16)

bb_result bb_save_water(const bb_water *water, const char *path, const bb_allocator *allocator,
                        bb_error *error) {
    BB_REQUIRE(water, error);
    BB_REQUIRE(path, error);
    bb_bytes bytes;
    BB_TRY(bb_bytes_create(allocator, bb_get_encoded_water_size(water), &bytes, error));
    const bb_result result = bb_encode_water(water, bytes.data, bytes.size, error);
    if (result == BB_OK) return bb_save_and_release(path, &bytes, error);
    bb_bytes_release(&bytes);
    return result;
}

bb_result bb_load_water(const char *path, const bb_water_job *job, bb_water **water, bb_error *error) {
    BB_REQUIRE(path, error);
    bb_bytes bytes;
    BB_TRY(bb_read_file(job ? &job->allocator : NULL, path, MAX_FILE_SIZE, &bytes, error));
    const bb_result result = bb_decode_water(bytes.data, bytes.size, job, water, error);
    if (result == BB_ERROR_FORMAT) bb_error_prefix(error, "%s: ", bb_shorten_path(path).text);
    bb_bytes_release(&bytes);
    return result;
}
