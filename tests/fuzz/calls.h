/* The calls that a script can make. Each takes its arguments from the script and reports to test_error. */
#ifndef BB_FUZZ_CALLS_H
#define BB_FUZZ_CALLS_H

#include "fuzz/script.h"

bb_result take_edit(script *in, bb_context *context);

/* Checks what it reads, and adds its bits to `digest`. */
bb_result take_reading(script *in, const bb_context *context, uint64_t *digest);

#endif
