#include "peers.h"

#include <dlfcn.h>
#include <stb_perlin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The part of FastNoise2's C interface that is used. */
static struct {
    void *library;
    uint32_t max_features;
    int (*type_count)(void);
    const char *(*type_name)(int type);
    void *(*create)(int type, unsigned max_features);
    void (*release)(void *node);
    int (*type_of)(const void *node);
    int (*variable_count)(int type);
    const char *(*variable_name)(int type, int variable);
    bool (*set_float)(void *node, int variable, float value);
    bool (*set_int)(void *node, int variable, int value);
    bool (*set_source)(void *node, int source, const void *value);
    bool (*set_hybrid)(void *node, int hybrid, float value);
    void (*grid)(const void *node, float *out, float x, float z, int count_x, int count_z, float step_x,
                 float step_z, int seed, float *range);
    void (*points)(const void *node, float *out, int count, const float *x, const float *z, float offset_x,
                   float offset_z, int seed, float *range);
} fastnoise;

static void require(bool condition, const char *what) {
    if (condition) return;
    (void)fprintf(stderr, "biomeblend-bench: FastNoise2: cannot use %s\n", what);
    exit(1);
}

static void bind(void *function, const char *name) {
    void *symbol = dlsym(fastnoise.library, name);
    require(symbol != NULL, name);
    memcpy(function, &symbol, sizeof symbol);
}

static void load_fastnoise2(const bench_options *options) {
    /* Its FeatureSet values. */
    static const uint32_t features[] = {[BB_ISA_SSE2] = 0xe, [BB_ISA_AVX2] = 0x3fe};
    require(options->max_isa != BB_ISA_SCALAR, "--isa scalar, which its default build lacks");
    fastnoise.max_features =
        options->max_isa && options->max_isa <= BB_ISA_AVX2 ? features[options->max_isa] : ~0u;
    fastnoise.library = dlopen(options->fastnoise2, RTLD_NOW);
    require(fastnoise.library != NULL, fastnoise.library ? "" : dlerror());
    bind(&fastnoise.type_count, "fnGetMetadataCount");
    bind(&fastnoise.type_name, "fnGetMetadataName");
    bind(&fastnoise.create, "fnNewFromMetadata");
    bind(&fastnoise.release, "fnDeleteNodeRef");
    bind(&fastnoise.type_of, "fnGetMetadataID");
    bind(&fastnoise.variable_count, "fnGetMetadataVariableCount");
    bind(&fastnoise.variable_name, "fnGetMetadataVariableName");
    bind(&fastnoise.set_float, "fnSetVariableFloat");
    bind(&fastnoise.set_int, "fnSetVariableIntEnum");
    bind(&fastnoise.set_source, "fnSetNodeLookup");
    bind(&fastnoise.set_hybrid, "fnSetHybridFloat");
    bind(&fastnoise.grid, "fnGenUniformGrid2D");
    bind(&fastnoise.points, "fnGenPositionArray2D");
}

/* Takes over `source`, which may be NULL. */
static void *make_node(const char *name, void *source) {
    void *node = NULL;
    for (int type = 0; !node && type < fastnoise.type_count(); type++)
        if (strcmp(fastnoise.type_name(type), name) == 0)
            node = fastnoise.create(type, fastnoise.max_features);
    require(node && (!source || fastnoise.set_source(node, 0, source)), name);
    if (source) fastnoise.release(source);
    return node;
}

static int variable(const void *node, const char *name) {
    const int type = fastnoise.type_of(node);
    int index = fastnoise.variable_count(type) - 1;
    while (index >= 0 && strcmp(fastnoise.variable_name(type, index), name) != 0) index--;
    require(index >= 0, name);
    return index;
}

static bool is_folded(const bb_noise_def *noise) {
    return noise->algorithm == BB_NOISE_RIDGED || noise->algorithm == BB_NOISE_BILLOW;
}

static int octave_count(const bb_noise_def *noise) {
    return noise->algorithm == BB_NOISE_PERLIN ? 1 : (int)noise->octaves;
}

/* The first hybrid input of a fractal is its gain, and that of a warp its amplitude. */
static void *make_nearest_node(const bb_noise_def *noise) {
    void *node = make_node(noise->algorithm == BB_NOISE_SIMPLEX ? "Simplex" : "Perlin", NULL);
    fastnoise.set_float(node, variable(node, "Feature Scale"), 1.0f / noise->frequency);
    if (octave_count(noise) > 1) {
        node = make_node(is_folded(noise) ? "FractalRidged" : "FractalFBm", node);
        fastnoise.set_int(node, variable(node, "Octaves"), octave_count(noise));
        fastnoise.set_float(node, variable(node, "Lacunarity"), noise->lacunarity);
        fastnoise.set_hybrid(node, 0, noise->gain);
    }
    if (noise->warp_strength > 0.0f) {
        node = make_node("DomainWarpGradient", node);
        fastnoise.set_float(node, variable(node, "Feature Scale"), 1.0f / noise->frequency);
        fastnoise.set_hybrid(node, 0, noise->warp_strength / noise->frequency);
    }
    return node;
}

void peer_add_noise(const bench_options *options, peer_fields *fields, const bb_noise_def *noise) {
    if (options->fastnoise2 && !fastnoise.library) load_fastnoise2(options);
    fields->nodes[fields->count] = options->fastnoise2 ? make_nearest_node(noise) : NULL;
    fields->noises[fields->count++] = *noise;
}

void peer_add_biome(const bench_options *options, peer_fields *fields, const bb_biome_def *biome,
                    bool with_height) {
    for (const bb_layer_def *layer = biome->layers; layer < biome->layers + BB_LAYER_COUNT; layer++) {
        peer_add_noise(options, fields, &layer->noise);
        if (layer->variant.texture_id)
            peer_add_noise(
                options, fields,
                &(bb_noise_def){.algorithm = BB_NOISE_PERLIN, .frequency = layer->variant.frequency});
    }
    if (with_height) peer_add_noise(options, fields, &biome->noise);
}

void peer_release(peer_fields *fields) {
    for (uint32_t i = 0; i < fields->count; i++)
        if (fields->nodes[i]) fastnoise.release(fields->nodes[i]);
    fields->count = 0;
}

void fastnoise2_grid(const peer_fields *fields, const bb_grid *grid, uint32_t seed, float *out) {
    const float step = (float)grid->step;
    for (size_t i = 0; i < fields->count; i++)
        fastnoise.grid(fields->nodes[i], out + i * grid->count_x * grid->count_z, (float)grid->first_x * step,
                       (float)grid->first_z * step, (int)grid->count_x, (int)grid->count_z, step, step,
                       (int)(seed + 32 * i), NULL);
}

void fastnoise2_points(const peer_fields *fields, const float *x, const float *z, uint32_t count,
                       uint32_t seed, float *out) {
    for (size_t i = 0; i < fields->count; i++)
        fastnoise.points(fields->nodes[i], out + i * count, (int)count, x, z, 0.0f, 0.0f,
                         (int)(seed + 32 * i), NULL);
}

static float stb_sample(const bb_noise_def *noise, float x, float z) {
    x *= noise->frequency;
    z *= noise->frequency;
    if (noise->warp_strength > 0.0f) {
        const float along_x = stb_perlin_noise3(x, 1.5f, z, 0, 0, 0);
        z += noise->warp_strength * stb_perlin_noise3(x, 2.5f, z, 0, 0, 0);
        x += noise->warp_strength * along_x;
    }
    return (is_folded(noise) ? stb_perlin_turbulence_noise3 : stb_perlin_fbm_noise3)(
        x, 0.5f, z, noise->lacunarity, noise->gain, octave_count(noise));
}

void stb_grid(const peer_fields *fields, const bb_grid *grid, float *out) {
    for (size_t field = 0; field < fields->count; field++)
        for (int64_t z = grid->first_z; z < grid->first_z + grid->count_z; z++)
            for (int64_t x = grid->first_x; x < grid->first_x + grid->count_x; x++)
                *out++ = stb_sample(&fields->noises[field], (float)((double)x * grid->step),
                                    (float)((double)z * grid->step));
}

void stb_points(const peer_fields *fields, const float *x, const float *z, uint32_t count, float *out) {
    for (size_t field = 0; field < fields->count; field++)
        for (size_t i = 0; i < count; i++) *out++ = stb_sample(&fields->noises[field], x[i], z[i]);
}
