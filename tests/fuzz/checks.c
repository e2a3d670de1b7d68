#include "fuzz/checks.h"

static bool is_line_of_utf8(const char *text) {
    int owed = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        const bool continues = (*at & 0xc0) == 0x80;
        if (*at < ' ' || *at > 0xf4 || continues != (owed > 0)) return false;
        owed = continues ? owed - 1 : (*at >= 0xc0) + (*at >= 0xe0) + (*at >= 0xf0);
    }
    return owed == 0 && *text;
}

bool succeeded(bb_result result) {
    if (result == BB_OK) return true;
    assert_that(test_error.code == result && is_line_of_utf8(test_error.message),
                "code %d came with %d, \"%s\"", result, test_error.code, test_error.message);
    test_error = (bb_error){0};
    return false;
}

void check_vertices(const bb_context *context, const test_vertex *vertices, size_t count) {
    float lowest, highest;
    assert_ok(bb_get_height_range(context, &lowest, &highest, &test_error));
    for (const test_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        const float *normal = vertex->normal, *weights = vertex->weights;
        assert_that(vertex->height >= lowest && vertex->height <= highest,
                    "height %.9g is outside %.9g to %.9g", vertex->height, lowest, highest);
        assert_near(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2], 1, 1e-5);
        assert_near(weights[0] + weights[1] + weights[2] + weights[3], 1, 1e-5);
        for (size_t i = 0; i < 3; i++) assert_near(vertex->tint[i], 0.5, 0.50001);
        for (size_t i = 0; i < 4; i++)
            assert_true(weights[i] >= 0 && vertex->textures[i] < bb_get_texture_count(context) &&
                        vertex->materials[i] < bb_get_material_count(context));
    }
}
