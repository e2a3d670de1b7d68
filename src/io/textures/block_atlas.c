/* The built-in blocks' tiles. Those that take a tint are grey. */
#include "base/error.h"
#include "base/hash.h"

#include <biomeblend/io_blocks.h>
#include <string.h>

enum { SIDE = BB_BLOCK_ATLAS_TILES, OPAQUE = 255 };

typedef struct texel {
    int r, g, b, a;
} texel;

typedef struct tile {
    uint32_t cell;
    texel (*paint)(const struct tile *self, int x, int y);
    texel color;
    int contrast; /* Percent. */
} tile;

/* From -100 to 100, and the same from one tile to the next. */
static int speck(uint32_t seed, int x, int y) {
    return (int)(bb_hash_combine(seed, (uint32_t)((x + SIDE) % SIDE + (y + SIDE) % SIDE * SIDE)) % 201) - 100;
}

/* Specks averaged over a box, and brought back to about the same spread. */
static int blotch(uint32_t seed, int x, int y, int width, int height) {
    int sum = 0, root = 1;
    for (int i = 0; i < width * height; i++) sum += speck(seed, x + i % width, y + i / width);
    while (root * root < width * height) root++;
    return sum / root;
}

/* Rounds `tone`, of about -100 to 100, to a few steps, as a painter's palette would. */
static texel shaded(texel color, int tone, int contrast) {
    const int percent = 100 + ((tone + 1020) / 40 - 25) * 40 * contrast / 100;
    return (texel){color.r * percent / 100, color.g * percent / 100, color.b * percent / 100, color.a};
}

static texel grains(const tile *self, int x, int y) {
    const int tone = (speck(self->cell, x, y) + blotch(self->cell + 1, x, y, 2, 2)) * 2 / 3;
    return shaded(self->color, tone, self->contrast);
}

static texel blades(const tile *self, int x, int y) {
    const int tone = (blotch(self->cell, x, y, 1, 2) + blotch(self->cell + 1, x, y, 3, 3)) * 2 / 3;
    return shaded(self->color, tone, self->contrast);
}

static texel strata(const tile *self, int x, int y) {
    const int tone = blotch(self->cell, x, y, 4, 1) * 2 / 3 + blotch(self->cell + 1, x, y, 3, 2) / 2;
    return shaded(self->color, tone, self->contrast);
}

static texel soil(const tile *self, int x, int y) {
    (void)self;
    if (speck(90, x, y) > 94) return (texel){138, 128, 118, OPAQUE};
    return shaded((texel){136, 106, 76, OPAQUE}, (speck(91, x, y) + blotch(92, x, y, 2, 2)) * 2 / 3, 18);
}

static texel turf_edge(const tile *self, int x, int y) {
    const int depth = 4 + (speck(self->cell, x, 0) + speck(self->cell, x / 2, 1)) / 70;
    if (y < depth) return shaded(self->color, blotch(self->cell, x, y, 1, 2) - 14 * y + 20, self->contrast);
    return shaded(soil(self, x, y), y == depth ? -100 : 0, 28);
}

/* Stones around points that are jittered within cells of `size` texels. */
static texel stones(const tile *self, int x, int y, int size, int joint) {
    int nearest = INT32_MAX, second = INT32_MAX, tone = 0;
    for (int i = 0; i < 9; i++) {
        const int left = (x / size + i % 3 - 1) * size, top = (y / size + i / 3 - 1) * size;
        const int dx = 4 * (x - left) + 2 - 2 * size - speck(self->cell, left, top) * size / 60;
        const int dy = 4 * (y - top) + 2 - 2 * size - speck(self->cell + 1, left, top) * size / 60;
        const int squared = dx * dx + dy * dy;
        second = BB_MIN(second, BB_MAX(nearest, squared));
        if (squared < nearest) tone = speck(self->cell + 2, left, top) / 2 - 16 * (dx + dy) / size;
        nearest = BB_MIN(nearest, squared);
    }
    return shaded(self->color, second - nearest < joint ? -110 : tone + speck(self->cell + 3, x, y) / 4,
                  self->contrast);
}

static texel pebbles(const tile *self, int x, int y) { return stones(self, x, y, 2, 0); }

static texel cobbles(const tile *self, int x, int y) { return stones(self, x, y, 4, 45); }

static texel bark(const tile *self, int x, int y) {
    return shaded(self->color, blotch(self->cell, x, y, 1, 6) + (x % 3 == 0 ? -50 : 20), self->contrast);
}

static int ring_of(int x, int y) { return BB_MIN(BB_MIN(x, SIDE - 1 - x), BB_MIN(y, SIDE - 1 - y)); }

static texel rings(const tile *self, int x, int y) {
    const int ring = ring_of(x, y);
    return shaded(self->color, (ring == 0 ? -220 : ring % 2 * 80 - 40) + speck(self->cell, x, y) / 4,
                  self->contrast);
}

static texel planks(const tile *self, int x, int y) {
    const bool is_gap = y % 4 == 3 || x == (y / 4 * 7 + 3) % SIDE;
    return shaded(self->color, is_gap ? -150 : blotch(self->cell, x, y, 5, 1) / 2 + speck(7, 0, y / 4) / 3,
                  self->contrast);
}

static texel leaves(const tile *self, int x, int y) {
    const int height = blotch(self->cell, x, y, 2, 2);
    texel leaf =
        shaded(self->color, height + (height - blotch(self->cell, x - 1, y - 1, 2, 2)) / 3, self->contrast);
    leaf.a = height < -48 ? 0 : OPAQUE;
    return leaf;
}

static texel glass(const tile *self, int x, int y) {
    const bool is_glint = (x + y == 8 && x > 2 && y > 2) || (x + y == 23 && x > 10 && y > 10);
    texel pane = self->color;
    if (ring_of(x, y) == 0 || is_glint) pane.a = is_glint ? 140 : 230;
    return pane;
}

static texel lava(const tile *self, int x, int y) {
    const int heat = blotch(self->cell, x, y, 3, 3) / 30;
    return (texel){self->color.r + 9 * heat, self->color.g + 22 * heat, self->color.b + 5 * heat, OPAQUE};
}

static const tile tiles[] = {
    {0, blades, {176, 176, 176, OPAQUE}, 13},
    {1, turf_edge, {102, 144, 74, OPAQUE}, 14},
    {2, soil, {0}, 0},
    {3, strata, {168, 167, 162, OPAQUE}, 13},
    {6, pebbles, {134, 132, 124, OPAQUE}, 32},
    {16, grains, {196, 196, 196, OPAQUE}, 6},
    {17, glass, {205, 230, 238, 30}, 0},
    {18, bark, {112, 90, 62, OPAQUE}, 20},
    {19, rings, {176, 140, 88, OPAQUE}, 20},
    {20, leaves, {76, 118, 54, OPAQUE}, 24},
    {21, strata, {168, 104, 80, OPAQUE}, 7},
    {22, planks, {172, 134, 82, OPAQUE}, 22},
    {34, cobbles, {140, 138, 134, OPAQUE}, 30},
    {35, grains, {232, 238, 246, OPAQUE}, 3},
    {36, blades, {180, 180, 180, OPAQUE}, 15},
    {37, turf_edge, {156, 142, 84, OPAQUE}, 14},
    {224, lava, {222, 108, 28, OPAQUE}, 0},
    {240, strata, {14, 98, 150, 205}, 7},
};

static uint8_t to_byte(int value) { return (uint8_t)BB_MIN(BB_MAX(value, 0), 255); }

bb_result bb_paint_block_atlas(uint8_t *pixels, uint64_t capacity, bb_error *error) {
    BB_REQUIRE(pixels, error);
    if (capacity < BB_BLOCK_ATLAS_BYTES)
        return BB_FAIL(error, BB_ERROR_TOO_SMALL, "capacity is %llu, must be at least %d",
                       (unsigned long long)capacity, BB_BLOCK_ATLAS_BYTES);
    memset(pixels, 0, BB_BLOCK_ATLAS_BYTES);
    for (const tile *next = tiles; next < tiles + BB_COUNT_OF(tiles); next++)
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            const texel color = next->paint(next, (int)(i % SIDE), (int)(i / SIDE));
            const size_t x = next->cell % SIDE * SIDE + i % SIDE, y = next->cell / SIDE * SIDE + i / SIDE;
            const uint8_t bytes[] = {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)};
            memcpy(pixels + 4 * (y * SIDE * SIDE + x), bytes, sizeof bytes);
        }
    return BB_OK;
}
