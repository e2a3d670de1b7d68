#include "io/textures/builtin/finish.h"

#include "io/textures/builtin/planes.h"

#include <string.h>

/* Every texture's height has this deviation about 0.5, so that none wins the depth blend outright. */
#define HEIGHT_DEVIATION 0.19f
/* Slopes ease towards this, so that the side of a blade or a stone does not turn black. */
#define STEEPEST_SLOPE 1.6f

/* Colour is evened out between NODES a side, since what varies more slowly shows the repeat from afar. A
 * run of texels lies between two of them. */
enum { NODES = 8, RUN = 32 };

/* Replaces the first field with the light that reaches each texel. */
static void shade_cavities(const bb_canvas *canvas, const bb_finish *finish) {
    float *restrict light = canvas->fields[0], *restrict wide = canvas->fields[1];
    const float *restrict height = canvas->height, crevices = finish->crevices, hollows = finish->hollows;
    bb_plane_blur(canvas, height, 128, light);
    bb_plane_blur(canvas, height, 32, wide);
    for (size_t i = 0; i < canvas->count; i++) {
        const float rise = crevices * (height[i] - light[i]) + hollows * (height[i] - wide[i]);
        const float sunk = 0.5f * (fabsf(rise) - rise), raised = rise + sunk;
        light[i] = (1 + raised) / (1 + 0.72f * raised + sunk + 0.5f * sunk * sunk);
    }
}

typedef struct levels {
    bb_paint gains[NODES][NODES];
    float height_mean, height_gain;
} levels;

/* The gain that gives the ground around a node the mean colour. Every third texel each way is sample
 * enough. Adds the height and its square to `moments`. */
static bb_paint measure_node(const bb_canvas *canvas, int32_t column, int32_t row, const float *mean,
                             double moments[2]) {
    const int32_t pitch = (int32_t)canvas->size / NODES;
    float red = 0, green = 0, blue = 0, heights = 0, squares = 0, count = 0;
    for (int32_t y = -pitch / 2; y < pitch / 2; y += 3)
        for (int32_t x = -pitch / 2; x < pitch / 2; x += 3) {
            const size_t i = bb_wrapped_index(canvas, column * pitch + x, row * pitch + y);
            const bb_paint lit = bb_shade(canvas->paint[i], canvas->fields[0][i]);
            red += lit.red;
            green += lit.green;
            blue += lit.blue;
            heights += canvas->height[i];
            squares += canvas->height[i] * canvas->height[i];
            count++;
        }
    moments[0] += heights / (count * NODES * NODES);
    moments[1] += squares / (count * NODES * NODES);
    return (bb_paint){mean[0] * count / red, mean[1] * count / green, mean[2] * count / blue, 1};
}

static void measure(const bb_canvas *canvas, const bb_finish *finish, levels *found) {
    double moments[2] = {0};
    for (int32_t row = 0; row < NODES; row++)
        for (int32_t column = 0; column < NODES; column++)
            found->gains[row][column] = measure_node(canvas, column, row, finish->mean, moments);
    found->height_mean = (float)moments[0];
    found->height_gain = HEIGHT_DEVIATION / (float)sqrt(moments[1] - moments[0] * moments[0]);
}

static bb_paint gain_at(const bb_canvas *canvas, const levels *scale, int32_t x, int32_t y) {
    const float across = (float)(x * NODES) / (float)canvas->size,
                down = (float)(y * NODES) / (float)canvas->size;
    const int32_t left = (int32_t)across, right = (left + 1) % NODES, top = (int32_t)down;
    const bb_paint *above = scale->gains[top], *below = scale->gains[(top + 1) % NODES];
    return bb_mix(bb_mix(above[left % NODES], below[left % NODES], down - (float)top),
                  bb_mix(above[right], below[right], down - (float)top), across - (float)left);
}

BB_INLINE int32_t quantise(float unit, float top) { return (int32_t)(bb_saturate(unit) * top + 0.5f); }

/* In two passes, since only the one without look-ups can be vectorised. */
static void encode_albedo(const bb_canvas *canvas, int32_t x, int32_t y, const levels *scale,
                          const bb_srgb *srgb, uint8_t *restrict texels) {
    const size_t first = bb_wrapped_index(canvas, x, y);
    const bb_paint start = gain_at(canvas, scale, x, y), end = gain_at(canvas, scale, x + RUN, y);
    const bb_paint *paint = canvas->paint + first;
    const float *light = canvas->fields[0] + first, *height = canvas->height + first;
    int32_t red[RUN], green[RUN], blue[RUN], alpha[RUN];
    for (int32_t i = 0; i < RUN; i++) {
        const bb_paint gain = bb_shade(bb_mix(start, end, (float)i / RUN), light[i]);
        red[i] = quantise(paint[i].red * gain.red, BB_LINEAR_WHITE);
        green[i] = quantise(paint[i].green * gain.green, BB_LINEAR_WHITE);
        blue[i] = quantise(paint[i].blue * gain.blue, BB_LINEAR_WHITE);
        alpha[i] = quantise(0.5f + (height[i] - scale->height_mean) * scale->height_gain, 255);
    }
    const uint8_t *code = srgb->from_linear;
    for (size_t i = 0; i < RUN; i++) {
        const uint32_t texel =
            (uint32_t)(code[red[i]] | code[green[i]] << 8 | code[blue[i]] << 16) | (uint32_t)alpha[i] << 24;
        memcpy(texels + 4 * i, &texel, 4);
    }
}

static void encode_normals(const bb_canvas *canvas, int32_t x, int32_t y, float bump,
                           uint8_t *restrict texels) {
    const size_t first = bb_wrapped_index(canvas, x, y);
    const float *above = canvas->height + bb_wrapped_index(canvas, x, y - 1);
    const float *below = canvas->height + bb_wrapped_index(canvas, x, y + 1);
    const bb_paint *paint = canvas->paint + first;
    const float gain = 0.5f * bump * canvas->texels_a_metre;
    float row[RUN + 2];
    row[0] = canvas->height[bb_wrapped_index(canvas, x - 1, y)];
    memcpy(row + 1, canvas->height + first, RUN * sizeof *row);
    row[RUN + 1] = canvas->height[bb_wrapped_index(canvas, x + RUN, y)];
    for (size_t i = 0; i < RUN; i++) {
        const float right = gain * (row[i] - row[i + 2]), up = gain * (below[i] - above[i]);
        const float steepness = right * right + up * up;
        const float out_squared = 1 + steepness * (1 / (STEEPEST_SLOPE * STEEPEST_SLOPE));
        const float scale = 127.5f / sqrtf(steepness + out_squared);
        const int32_t normal = (int32_t)(128 + right * scale) | (int32_t)(128 + up * scale) << 8 |
                               (int32_t)(127.99f + sqrtf(out_squared) * scale) << 16;
        const uint32_t texel = (uint32_t)normal | (uint32_t)quantise(paint[i].roughness, 255) << 24;
        memcpy(texels + 4 * i, &texel, 4);
    }
}

void bb_finish_canvas(const bb_canvas *canvas, const bb_finish *finish, const bb_srgb *srgb,
                      uint8_t *albedo_height, uint8_t *normal_roughness) {
    shade_cavities(canvas, finish);
    levels scale;
    measure(canvas, finish, &scale);
    for (int32_t y = 0; y < (int32_t)canvas->size; y++)
        for (int32_t x = 0; x < (int32_t)canvas->size; x += RUN) {
            const size_t first = bb_wrapped_index(canvas, x, y);
            encode_albedo(canvas, x, y, &scale, srgb, albedo_height + 4 * first);
            encode_normals(canvas, x, y, finish->bump, normal_roughness + 4 * first);
        }
}
