/* Sines that are the same on every platform, which libm's are not. */
#ifndef BB_BASE_ANGLES_H
#define BB_BASE_ANGLES_H

/* For a few turns either way. Exact at the quarter turns. */
static inline float bb_sine(double degrees) {
    while (degrees > 180.0) degrees -= 360.0;
    while (degrees < -180.0) degrees += 360.0;
    if (degrees > 90.0) degrees = 180.0 - degrees;
    if (degrees < -90.0) degrees = -180.0 - degrees;
    if (degrees > -1e-6 && degrees < 1e-6) return 0.0f;
    const double x = degrees * 0.017453292519943295;
    double series = 1.0;
    for (int n = 16; n > 0; n -= 2) series = 1.0 - series * x * x / (n * (n + 1));
    return (float)(x * series);
}

static inline float bb_cosine(double degrees) { return bb_sine(degrees + 90.0); }

#endif
