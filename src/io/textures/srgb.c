#include "io/textures/srgb.h"

/* Newton's method, since pow differs between C libraries. For 0.005 <= value <= 1. */
static double fifth_root(double value) {
    double root = 1;
    for (int step = 0; step < 12; step++) root = (4 * root + value / (root * root * root * root)) / 5;
    return root;
}

static double decode(double code) {
    if (code <= 0.04045 * 255) return code / (255 * 12.92) * BB_LINEAR_WHITE;
    const double base = (code / 255 + 0.055) / 1.055;
    return base * base * fifth_root(base * base) * BB_LINEAR_WHITE;
}

void bb_srgb_init(bb_srgb *srgb) {
    uint32_t linear = 0;
    for (uint32_t code = 0; code < 256; code++) {
        const double rounded = decode(code) + 0.5;
        const double limit = code < 255 ? decode(code + 0.5) : BB_LINEAR_WHITE;
        srgb->to_linear[code] = (uint16_t)rounded;
        while (linear <= limit) srgb->from_linear[linear++] = (uint8_t)code;
    }
}
