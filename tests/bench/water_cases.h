/* The parts of the water suite. */
#ifndef BB_BENCH_WATER_CASES_H
#define BB_BENCH_WATER_CASES_H

#include "bench.h"

/* 1500 + 1000 times nine octaves of noise, whose wavelengths run from 512 cells down to 2. Release its
 * heights with free. */
bb_height_grid bench_land(const bench_options *options, uint32_t count_x, uint32_t count_z);

void bench_water_chunks(const bench_options *options);
void bench_water_results(const bench_options *options);

#endif
