/* Starts a fuzzer from files that the library writes, so that no binary sample has to be stored. */
#include "fuzz/checks.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    enum { MUTATIONS_A_SAMPLE = 1000 };
    return seed % MUTATIONS_A_SAMPLE == 0 ? write_sample(data, capacity, seed / MUTATIONS_A_SAMPLE)
                                          : LLVMFuzzerMutate(data, size, capacity);
}
