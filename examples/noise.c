/* Writes every noise algorithm to standard output as one PGM image: a column each, with the values above
 * and the same values lit as terrain below. */
#include <biomeblend/biomeblend.h>
#include <stdio.h>

enum { SIDE = 300, ALGORITHMS = BB_NOISE_SIMPLEX + 1 };

static float values[ALGORITHMS][SIDE + 1][SIDE + 1];

static void put_grey(float value) { putchar(value < 0.0f ? 0 : value > 1.0f ? 255 : (int)(value * 255.0f)); }

int main(void) {
    const bb_grid grid = {.count_x = SIDE + 1, .count_z = SIDE + 1};
    bb_context *context = NULL;
    bb_error error;
    bb_result result = bb_context_create(&(bb_context_desc){.seed = 1}, &context, &error);
    for (uint32_t i = 0; result == BB_OK && i < ALGORITHMS; i++) {
        const bb_noise_def noise = {.algorithm = i, .frequency = 0.012f, .octaves = 5, .gain = 0.42f};
        result =
            bb_noise_grid(context, &noise, "gallery", &grid, values[i][0], (SIDE + 1) * (SIDE + 1), &error);
    }
    bb_context_destroy(context);
    if (result != BB_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    printf("P5 %d %d 255\n", ALGORITHMS * SIDE, 2 * SIDE);
    for (int row = 0; row < 2 * SIDE; row++)
        for (int column = 0; column < ALGORITHMS * SIDE; column++) {
            const float *here = &values[column / SIDE][row % SIDE][column % SIDE];
            put_grey(0.5f +
                     (row < SIDE ? 0.55f * here[0] : 5.0f * (here[1] + here[SIDE + 1] - 2.0f * here[0])));
        }
    return 0;
}
