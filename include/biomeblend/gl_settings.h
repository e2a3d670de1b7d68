/* How biomeblend::gl looks: the blend, the light, the air, the sea and the tone mapping. */
#ifndef BIOMEBLEND_GL_SETTINGS_H
#define BIOMEBLEND_GL_SETTINGS_H

#include <biomeblend/gl_chunks.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What the ground shows. All but the first have no light, fog, water or tone mapping. */
enum {
    BB_GL_SHOW_LIT = 0,
    BB_GL_SHOW_ALBEDO = 1,    /* Textures and tints. */
    BB_GL_SHOW_WEIGHTS = 2,   /* The slots before the depth blend, as red, green, blue and white. */
    BB_GL_SHOW_MATERIALS = 3, /* A colour for the material that wins. */
    BB_GL_SHOW_BIOMES = 4,    /* A colour for each biome and zone, mixed by weight. */
    BB_GL_SHOW_NORMALS = 5,   /* x, y, z with normal maps, from -1 to 1 as 0 to 255. */
    BB_GL_SHOW_DETAIL = 6,    /* A colour for each level of detail, and the cells' edges. */
    BB_GL_SHOW_INDICES = 7    /* The winning material's index as red + 256 * green, for reading back. */
};

enum {
    BB_GL_SEA = 1,         /* Covers the ground below sea_level with water. */
    BB_GL_PLAIN_TILING = 2 /* Repeats textures as they are, without shifting patches of them. */
};

/* Start from bb_gl_settings_defaults, as zero is literal throughout. Colours are linear r, g, b. */
typedef struct bb_gl_settings {
    uint32_t mode;  /* BB_GL_MODE_*, for bb_gl_rebuild. Changing it marks every chunk dirty. */
    uint32_t show;  /* BB_GL_SHOW_*. */
    uint32_t flags; /* BB_GL_SEA and BB_GL_PLAIN_TILING bits. Default none. */

    float blend_frequency; /* Of the depth blend's noise, in cycles a world unit, 0 to 1000. Default 0.4. */
    float blend_strength;  /* Of that noise, in weight, 0 to 1. Default 0.08. */
    float blend_width;     /* How far below the highest a slot still shows, 0.001 to 1. Default 0.1. */
    float blend_height;    /* The range of a texture's height, in weight, 0 to 1. Default 0.1. */
    float normal_strength; /* Multiplies the normal maps' slopes, 0 to 4. Default 1. */
    float variation;       /* Of colour and relief over distances beyond a texture's, 0 to 2. Default 1. */
    float plain_scale;     /* World units that a repeat spans in the plain mode, 0.001 to 1e5. Default 4. */

    float sun_direction[3]; /* Towards the sun, of any length but zero. Default: 30 degrees up. */
    float sun_color[3];     /* What a white surface facing it reflects, 0 to 1000. Default: warm, near 3. */
    float sky_color[3];     /* Overhead, 0 to 1000. Default: blue. */
    float horizon_color[3]; /* Also the fog's, 0 to 1000. Default: pale blue. */
    float clouds; /* How much of the sky they cover and the ground they shade, 0 to 1. Default 0.4. */
    float shadow_distance; /* World units from the eye that shadows reach, 1 to 1e6. Default 600. */
    uint32_t shadow_size;  /* Texels a side of three shadow maps, 16 to 8192. Default 0: no shadows. */

    float fog_density; /* Extinction a world unit at fog_base, 0 to 10. Default 0.0003. */
    float fog_base;    /* World units, -1e7 to 1e7. Default 0. */
    float fog_falloff; /* The fog thins by e in 1 / fog_falloff units of height, 0 to 10. Default 0.005. */
    float fog_end; /* World units out at which ground has faded into sky, 0 (the default: never) to 1e9. */

    float sea_level;      /* World units, -1e7 to 1e7. Default 0. */
    float water_color[3]; /* Of deep water under white light, 0 to 1. Default: dark blue. */
    float water_clarity;  /* World units of water that hide 63% of the bed, 0.001 to 1e6. Default 6. */

    float exposure;        /* Multiplies light before tone mapping, 0 to 1e4. Default 1. */
    float contrast;        /* c in Reinhard's curve x^c / (1 + x^c), 0.25 to 4. Default 1.4. */
    float bloom_threshold; /* Exposed light above this spreads, 0 to 1e4. Default 1. */
    float bloom_strength;  /* How much of the spread light is added, 0 to 10. Default 0.3. */
    uint32_t reserved[58];
} bb_gl_settings;

/* Does nothing for NULL. Threads: any. */
BB_API void bb_gl_settings_defaults(bb_gl_settings *settings);

/* Threads: shared. */
BB_API bb_result bb_gl_get_settings(const bb_gl_renderer *renderer, bb_gl_settings *settings,
                                    bb_error *error);

/* Cheap enough for every frame, unless it changes shadow_size. Threads: GL. */
BB_API bb_result bb_gl_set_settings(bb_gl_renderer *renderer, const bb_gl_settings *settings,
                                    bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
