#ifndef BB_BENCH_WATER_CHUNK_CASES_H
#define BB_BENCH_WATER_CHUNK_CASES_H

#include "bench.h"

void bench_water_chunks(const bench_options *options);

#endif
