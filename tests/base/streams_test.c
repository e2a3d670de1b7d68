/* Formats, strides and overruns, against a plain float fill of the same ground. */
#include "support/support.h"

#include <math.h>

enum { GUARD = 0xa5, MARGIN = 40, KIND_COUNT = 8 };

typedef struct stream_kind {
    size_t stream_offset, vertex_offset;
    uint32_t components;
    uint32_t formats[5];
} stream_kind;

#define KIND(stream, member, components, ...)                                                                \
    {                                                                                                        \
        offsetof(bb_streams, stream), offsetof(test_vertex, member), components, { __VA_ARGS__ }             \
    }
#define REAL BB_FORMAT_FLOAT, BB_FORMAT_HALF
#define UINT BB_FORMAT_UINT8, BB_FORMAT_UINT16, BB_FORMAT_UINT32

enum { HEIGHTS = 1, WEIGHTS = 3, TEXTURES = 5, COORDS = 7 };
static const stream_kind kinds[KIND_COUNT] = {
    KIND(positions, position, 3, REAL),
    KIND(heights, height, 1, REAL, BB_FORMAT_UNORM8, BB_FORMAT_UNORM16),
    KIND(normals, normal, 3, REAL, BB_FORMAT_SNORM8, BB_FORMAT_SNORM16),
    KIND(weights, weights, 4, REAL, BB_FORMAT_UNORM8, BB_FORMAT_UNORM16),
    KIND(tints, tint, 3, REAL, BB_FORMAT_UNORM8, BB_FORMAT_UNORM16),
    KIND(texture_indices, textures, 4, UINT, BB_FORMAT_FLOAT),
    KIND(material_indices, materials, 4, UINT, BB_FORMAT_FLOAT),
    KIND(grid_coords, position, 2, UINT),
};

static const uint32_t sizes[] = {0, 4, 2, 1, 2, 1, 2, 1, 2, 4};
static const double scales[] = {0, 0, 0, 255, 65535, 127, 32767, 0, 0, 0};

/* The stored number, and in `step` the distance to the next one. */
static double decode(const uint8_t *bytes, uint32_t format, double *step) {
    uint32_t bits = 0;
    float real;
    memcpy(&bits, bytes, sizes[format]);
    memcpy(&real, &bits, sizeof real);
    *step = scales[format] > 0 ? 1 / scales[format] : 0;
    if (format == BB_FORMAT_FLOAT) return real;
    if (format == BB_FORMAT_SNORM8) return (int8_t)bits * *step;
    if (format == BB_FORMAT_SNORM16) return (int16_t)bits * *step;
    if (format != BB_FORMAT_HALF) return scales[format] > 0 ? bits * *step : bits;
    const int exponent = (int)(bits >> 10 & 31);
    *step = ldexp(1, BB_MAX(exponent, 1) - 25);
    return (bits >> 15 ? -1.0 : 1.0) * ((bits & 1023) + (exponent ? 1024 : 0)) * *step;
}

static double expected_value(size_t kind, uint32_t format, const test_vertex *vertex,
                             const uint32_t coords[2], size_t component) {
    const void *member = (const uint8_t *)vertex + kinds[kind].vertex_offset;
    if (kind == COORDS) return coords[component];
    if (kind >= TEXTURES) return ((const uint16_t *)member)[component];
    /* Grassland's heights span 0 to 10. */
    return ((const float *)member)[component] / (kind == HEIGHTS && scales[format] > 0 ? 10.0 : 1.0);
}

/* Checks a stream, and puts guard bytes back over it. */
static void check_stream(size_t kind, const bb_stream *stream, const test_vertex *expected,
                         const bb_grid *grid) {
    const uint32_t size = sizes[stream->format], components = kinds[kind].components;
    for (uint32_t i = 0; i < grid->count_x * grid->count_z; i++) {
        uint8_t *element =
            (uint8_t *)stream->data + (size_t)i * (stream->stride ? stream->stride : size * components);
        const bool sums_exactly = kind == WEIGHTS && scales[stream->format] > 0;
        double sum = 0, step;
        for (size_t c = 0; c < components; c++) {
            const double value = decode(element + c * size, stream->format, &step);
            const double exact = expected_value(kind, stream->format, &expected[i],
                                                (const uint32_t[]){i % grid->count_x, i / grid->count_x}, c);
            assert_near(value, exact, exact == 0 ? 0 : step * (sums_exactly ? 1.01 : 0.51));
            sum += value;
        }
        if (sums_exactly) assert_near(sum, 1, 1e-12);
        memset(element, GUARD, (size_t)size * components);
    }
}

/* Interleaves a random choice of streams in a random order, with or without gaps. Returns the bytes used. */
static size_t random_layout(uint64_t *random, uint8_t *buffer, uint32_t count, bb_streams *streams) {
    const bool is_planar = random_bits(random) % 3 == 0, has_gaps = random_bits(random) % 2;
    const size_t first = random_bits(random) % KIND_COUNT, hop = random_bits(random) % 4 * 2 + 1;
    size_t offset = 0;
    *streams = (bb_streams){.capacity = count};
    for (size_t i = 0; i < KIND_COUNT; i++) {
        const stream_kind *kind = &kinds[(first + i * hop) % KIND_COUNT];
        const uint32_t format = kind->formats[random_bits(random) % 5];
        if (!format) continue;
        *(bb_stream *)((uint8_t *)streams + kind->stream_offset) =
            (bb_stream){.data = buffer + offset, .format = format};
        offset += (size_t)sizes[format] * kind->components * (is_planar ? count : 1) +
                  (has_gaps ? random_bits(random) % 4 : 0);
    }
    for (size_t i = 0; !is_planar && i < KIND_COUNT; i++)
        ((bb_stream *)((uint8_t *)streams + kinds[i].stream_offset))->stride = (uint32_t)offset;
    return is_planar ? offset : offset * count;
}

TEST(any_layout_gets_its_values_and_no_other_byte) {
    uint64_t random = 1;
    static uint8_t buffer[150 * 5 * 160];
    memset(buffer, GUARD, sizeof buffer);
    for (size_t isa = 0; isa < TEST_ISA_COUNT; isa++) {
        bb_context *context = test_context(2, test_isas[isa], "grassland");
        assert_ok(bb_add_stamp(context, &(bb_stamp){.zone = "road", .center_x = 100, .fade = 25}, NULL, NULL,
                               &test_error));
        for (uint32_t round = 0; round < 400; round++) {
            const bb_grid grid = {.first_z = round % 7,
                                  .count_x =
                                      round < 340 ? round % 34 : (uint32_t)random_integer(&random, 60, 150),
                                  .count_z = (uint32_t)random_integer(&random, 1, 5)};
            bb_streams streams;
            const size_t used =
                random_layout(&random, buffer + MARGIN + round % 8, grid.count_x * grid.count_z, &streams);
            test_vertex *expected = test_fill(context, &grid);
            assert_ok(bb_fill_grid(context, &grid, &streams, &test_error));
            for (size_t kind = 0; kind < KIND_COUNT; kind++) {
                const bb_stream *stream =
                    (const bb_stream *)((const uint8_t *)&streams + kinds[kind].stream_offset);
                if (stream->data) check_stream(kind, stream, expected, &grid);
            }
            for (size_t i = 0; i < used + 3 * MARGIN; i++)
                assert_that(buffer[i] == GUARD, "round %u wrote byte %zu", round, i);
            free(expected);
        }
        bb_context_destroy(context);
    }
}

/* Points pass their own x through, so every half, and every tie between two, can be tried. */
TEST(halves_round_to_nearest_even) {
    enum { COUNT = 2 * 0x7bff };
    static float positions[COUNT][3];
    static uint16_t halves[COUNT][3];
    for (uint32_t i = 0; i < COUNT; i++) {
        double step;
        const double value =
            decode((const uint8_t[]){(uint8_t)(i / 2), (uint8_t)(i / 2 >> 8)}, BB_FORMAT_HALF, &step);
        positions[i][0] = (float)(value + i % 2 * step / 2);
        positions[i][2] = -positions[i][0];
    }
    bb_context *context = test_context(2, BB_ISA_BEST, "grassland");
    assert_ok(bb_fill_points(
        context, &(bb_points){.positions = positions, .count = COUNT},
        &(bb_streams){.capacity = COUNT, .positions = {.data = halves, .format = BB_FORMAT_HALF}},
        &test_error));
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(halves[i][0], i / 2 + (i % 4 == 3));
        assert_int_equal(halves[i][2], halves[i][0] | 0x8000);
    }
    bb_context_destroy(context);
}

TEST(refuses_streams_that_cannot_hold_the_values) {
    static uint8_t memory[4096];
    static const struct {
        bb_streams streams;
        bb_result code;
        const char *words;
    } cases[] = {
        {{300, .weights = {.data = memory, .format = BB_FORMAT_SNORM8}},
         BB_ERROR_INVALID,
         "weights.format is 5, must be BB_FORMAT_FLOAT or"},
        {{300, .tints = {.data = memory, .format = 77}}, BB_ERROR_INVALID, "tints.format is 77"},
        {{300, .normals = {.data = memory, .stride = 11}}, BB_ERROR_INVALID, "normals.stride is 11"},
        {{300, .weights.data = memory, .tints = {.data = memory + 16, .stride = 28}},
         BB_ERROR_INVALID,
         "tints overlaps weights"},
        {{300, .heights = {.data = memory, .stride = 8}, .water_depths.data = memory + 4},
         BB_ERROR_INVALID,
         "water_depths overlaps heights"},
        {{300, .heights = {.reserved = {0, 1}}}, BB_ERROR_INVALID, "heights has a reserved"},
        {{300, .positions = {.data = memory, .format = BB_FORMAT_HALF}},
         BB_ERROR_TOO_SMALL,
         "positions can reach 299000"},
        {{300, .grid_coords = {.data = memory, .format = BB_FORMAT_UINT8}},
         BB_ERROR_TOO_SMALL,
         "grid_coords can reach 299"},
    };
    bb_context *context = test_context(2, BB_ISA_BEST, "grassland");
    for (size_t i = 0; i < BB_COUNT_OF(cases); i++)
        assert_refused(bb_fill_grid(context, &(bb_grid){.count_x = 300, .count_z = 1, .step = 1000},
                                    &cases[i].streams, &test_error),
                       cases[i].code, cases[i].words);
    assert_refused(
        bb_fill_points(context, &(bb_points){0}, &(bb_streams){.grid_coords.data = memory}, &test_error),
        BB_ERROR_INVALID, "points have none");
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(any_layout_gets_its_values_and_no_other_byte),
          cmocka_unit_test(halves_round_to_nearest_even),
          cmocka_unit_test(refuses_streams_that_cannot_hold_the_values))
