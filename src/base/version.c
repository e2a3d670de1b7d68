#include <biomeblend/base.h>

uint32_t bb_version(void) { return BB_VERSION_MAJOR * 10000 + BB_VERSION_MINOR * 100 + BB_VERSION_PATCH; }

uint32_t bb_generator_version(void) { return 1; }
