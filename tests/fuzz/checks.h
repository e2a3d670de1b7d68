/* What must hold whatever the input. A failed assertion ends the run, and libFuzzer saves the input. */
#ifndef BB_FUZZ_CHECKS_H
#define BB_FUZZ_CHECKS_H

#include "support/failures.h"

/* For a context's heap. A road of a million pieces is valid, but would take all of a fuzzer's time. */
enum { FUZZ_LARGEST_BLOCK = 65536 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A fuzzer that links samples.c defines it: writes a sound file, cut to `capacity`, and gives its size. */
size_t write_sample(uint8_t *data, size_t capacity, unsigned number);

/* Whether the call succeeded. If not, test_error has its code and one line of UTF-8. */
bool succeeded(bb_result result);

/* Heights within their range, unit normals, weights that sum to 1, and indices that name something. */
void check_vertices(const bb_context *context, const test_vertex *vertices, size_t count);

#endif
