/* Linked in place of CPU detection, so that the emulated AVX-512 kernels are chosen. */
#include <biomeblend/base.h>

uint32_t __wrap_bb_choose_isa(uint32_t cap) {
    return cap == BB_ISA_BEST || cap > BB_ISA_AVX512 ? BB_ISA_AVX512 : cap;
}
