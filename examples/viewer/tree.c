/* A host's own mesh, which is drawn as ground is. Lengths are in world units. */
#include "tree.h"

#include "base/hash.h"

#include <math.h>

enum { BARK, FURROW, LEAF, YOUNG_LEAF };
enum { BOUGHS = 11, TUFTS = 5, LEAVES = 260, MOST_VERTICES = 1 << 17 };

#define TURN 6.2831853f
#define TRUNK_HEIGHT 30.0f

const bb_zone_def tree_zone = {
    .id = "world-tree",
    .layers = {[BARK] = {.texture_id = "dirt_1", .tint = {0.46f, 0.36f, 0.27f}, .scale = 3},
               [FURROW] = {.texture_id = "dirt_1", .tint = {0.24f, 0.17f, 0.115f}, .scale = 3},
               [LEAF] = {.texture_id = "grass_1", .tint = {0.3f, 0.6f, 0.16f}, .scale = 2},
               [YOUNG_LEAF] = {.texture_id = "grass_1", .tint = {0.66f, 0.9f, 0.2f}, .scale = 2}}};

typedef struct vec3 {
    float x, y, z;
} vec3;

typedef struct vertex {
    vec3 position, normal;
    float weights[4];
    uint16_t materials[4];
} vertex;

/* A tapering tube along a parabola, which `bend` pulls at. */
typedef struct limb {
    vec3 from, bend, to;
    float radius, tip_radius;
    float buttresses; /* How far its foot spreads, in radii. */
    uint32_t around, along;
} limb;

static struct {
    vertex vertices[MOST_VERTICES];
    uint32_t indices[6 * MOST_VERTICES];
    bb_mesh_info info;
    uint16_t first_material;
    uint64_t random;
} tree;

static float pick(float low, float high) {
    tree.random = bb_hash_combine(tree.random, 0);
    return low + (high - low) * (float)(tree.random >> 40) * 0x1p-24f;
}

static vec3 step(vec3 from, vec3 by, float times) {
    return (vec3){from.x + by.x * times, from.y + by.y * times, from.z + by.z * times};
}

static vec3 mix(vec3 from, vec3 to, float share) { return step(from, step(to, from, -1), share); }

static vec3 unit(vec3 v) { return step((vec3){0}, v, 1 / sqrtf(v.x * v.x + v.y * v.y + v.z * v.z)); }

static vec3 square_to(vec3 a, vec3 b) {
    return unit((vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x});
}

static vec3 pick_direction(void) {
    const float y = pick(-1, 1), angle = pick(0, TURN), level = sqrtf(1 - y * y);
    return (vec3){level * cosf(angle), y, level * sinf(angle)};
}

/* `share` is how much of it is the material after `material`. */
static void add_vertex(vec3 position, vec3 normal, uint16_t material, float share) {
    const uint16_t first = (uint16_t)(tree.first_material + material);
    const float place[3] = {position.x, position.y, position.z};
    tree.vertices[tree.info.vertex_count++] =
        (vertex){position, normal, {1 - share, share}, {first, (uint16_t)(first + 1)}};
    for (size_t i = 0; i < 3; i++) {
        tree.info.min[i] = fminf(tree.info.min[i], place[i]);
        tree.info.max[i] = fmaxf(tree.info.max[i], place[i]);
    }
}

/* The next vertex is its first corner, in a grid with rows this long. */
static void add_quad(uint32_t row) {
    const uint32_t corners[6] = {0, row, row + 1, 0, row + 1, 1};
    for (size_t i = 0; i < 6; i++)
        tree.indices[tree.info.index_count++] = (uint32_t)tree.info.vertex_count + corners[i];
}

static vec3 middle_of(const limb *wood, float along) {
    return mix(mix(wood->from, wood->bend, along), mix(wood->bend, wood->to, along), along);
}

/* 0 on a ridge of the bark and 1 in a furrow. Furrows wander, and meet their neighbours. */
static float furrow_at(const limb *wood, float angle, float along) {
    const float count = roundf((float)wood->around / 5), rows = along * (float)wood->along;
    const float wander = 1.5f * sinf(5 * angle + 0.33f * rows) + 1.3f * sinf(8 * angle - 0.47f * rows);
    return 0.5f + 0.5f * sinf(count * angle + wander);
}

static vec3 surface_of(const limb *wood, float angle, float along) {
    const vec3 middle = middle_of(wood, along), ahead = step(middle_of(wood, along + 0.01f), middle, -1);
    const vec3 side = square_to(ahead, (vec3){0.6f, -0.1f, 0.8f}), other = square_to(side, ahead);
    const float foot = wood->buttresses * powf(1 - along, 7) * (1 + 0.55f * cosf(6 * angle + sinf(angle)));
    const float radius = (wood->radius + (wood->tip_radius - wood->radius) * along) *
                         (1 + foot - 0.06f * furrow_at(wood, angle, along));
    return step(step(middle, side, radius * cosf(angle)), other, radius * sinf(angle));
}

static void add_limb(const limb *wood) {
    for (uint32_t j = 0; j <= wood->along; j++)
        for (uint32_t i = 0; i <= wood->around; i++) {
            const float angle = TURN * (float)i / (float)wood->around, along = (float)j / (float)wood->along;
            const vec3 here = surface_of(wood, angle, along);
            const vec3 normal = square_to(step(surface_of(wood, angle, along + 0.002f), here, -1),
                                          step(surface_of(wood, angle + 0.01f, along), here, -1));
            if (i < wood->around && j < wood->along) add_quad(wood->around + 1);
            add_vertex(here, normal, BARK, 0.15f + 0.5f * furrow_at(wood, angle, along));
        }
}

/* Leaves are lit mostly as the ball that they form, so that a tuft has a bright side and a dark one. */
static void add_tuft(vec3 centre, float radius) {
    const float youth = pick(0.35f, 0.55f);
    for (int i = 0; i < LEAVES; i++) {
        const vec3 out = pick_direction(), facing = unit(step(out, pick_direction(), 0.8f));
        const vec3 middle = step(centre, (vec3){out.x, 0.62f * out.y, out.z}, radius * sqrtf(pick(0.3f, 1)));
        const vec3 length = square_to(facing, pick_direction()), width = square_to(facing, length);
        const vec3 normal = unit(step(facing, (vec3){0, 1, 0}, 0.5f));
        const float size = pick(0.8f, 1.3f), share = youth + 0.15f * out.y + pick(-0.1f, 0.1f);
        add_quad(2);
        add_vertex(step(middle, length, -size), normal, LEAF, share);
        add_vertex(step(middle, width, -0.6f * size), normal, LEAF, share);
        add_vertex(step(middle, width, 0.6f * size), normal, LEAF, share);
        add_vertex(step(middle, length, size), normal, LEAF, share);
    }
}

/* Boughs spiral out from the top of the crown to its rim. */
static void add_bough(int number) {
    const float angle = 2.4f * (float)number, reach = 27 * sqrtf(((float)number + 0.1f) / BOUGHS);
    const vec3 out = {cosf(angle), 0, sinf(angle)}, fork = {0, TRUNK_HEIGHT - 4 - 0.4f * reach, 0};
    const vec3 tip = step((vec3){0, TRUNK_HEIGHT + 21 - 0.026f * reach * reach, 0}, out, reach);
    const vec3 bend = step((vec3){0, fork.y + 0.75f * (tip.y - fork.y), 0}, out, 0.3f * reach);
    const limb bough = {fork, bend, tip, 2.1f, 0.35f, 0, 42, 24};
    add_limb(&bough);
    add_tuft(step(tip, (vec3){0, 1, 0}, 3), 6.5f);
    for (int i = 1; i < TUFTS; i++) {
        const float turn = angle + TURN * (float)i / (TUFTS - 1);
        const vec3 root = middle_of(&bough, pick(0.5f, 0.8f));
        const vec3 end = step(tip, (vec3){cosf(turn), pick(-0.3f, 0.4f), sinf(turn)}, 8);
        add_limb(&(limb){root, step(mix(root, end, 0.5f), pick_direction(), 2), end, 0.6f, 0.15f, 0, 7, 5});
        add_tuft(end, pick(4.5f, 6.5f));
    }
}

bb_gl_mesh grow_tree(uint16_t first_material) {
    tree.info = (bb_mesh_info){0};
    tree.first_material = first_material;
    tree.random = 1;
    add_limb(&(limb){{0, -3, 0}, {1.2f, 12, 0.6f}, {0, TRUNK_HEIGHT, 0}, 4.8f, 2, 1.3f, 154, 48});
    for (int i = 0; i < BOUGHS; i++) add_bough(i);
    vertex *first = tree.vertices;
    return (bb_gl_mesh){.vertices = {.capacity = MOST_VERTICES,
                                     .positions = {.data = &first->position, .stride = sizeof *first},
                                     .normals = {.data = &first->normal, .stride = sizeof *first},
                                     .weights = {.data = first->weights, .stride = sizeof *first},
                                     .material_indices = {.data = first->materials,
                                                          .stride = sizeof *first,
                                                          .format = BB_FORMAT_UINT16}},
                        .info = tree.info,
                        .indices = tree.indices};
}
