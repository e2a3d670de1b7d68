// What every shader of a frame may know. Positions are relative to the eye.
uniform mat4 bb_view_projection;
uniform vec4 bb_scene_params[8];
uniform vec4 bb_data;

#define BB_SUN_DIRECTION bb_scene_params[0].xyz
#define BB_CLOUDS bb_scene_params[0].w
#define BB_SUN_COLOR bb_scene_params[1].rgb
#define BB_SHADOW_TEXEL bb_scene_params[1].w // Of a map's width; 0 without shadows.
#define BB_SKY_COLOR bb_scene_params[2].rgb
#define BB_SHADOW_RADIUS bb_scene_params[2].w // Of the smallest map.
#define BB_HORIZON_COLOR bb_scene_params[3].rgb
#define BB_FAR_DEPTH bb_scene_params[3].w
#define BB_FOG_DENSITY bb_scene_params[4].x
#define BB_FOG_HEIGHT bb_scene_params[4].y // Of the eye above the fog's base.
#define BB_FOG_FALLOFF bb_scene_params[4].z
#define BB_FOG_END bb_scene_params[4].w
#define BB_WATER_COLOR bb_scene_params[5].rgb
#define BB_WATER_CLARITY bb_scene_params[5].w
#define BB_WRAPPED_EYE bb_scene_params[6].xy // Its x and z, modulo 16384.
#define BB_SEA_HEIGHT bb_scene_params[6].z   // Above the eye.
#define BB_TIME bb_scene_params[6].w         // Modulo 4096.
#define BB_EXPOSURE bb_scene_params[7].x
#define BB_CONTRAST bb_scene_params[7].y
#define BB_TARGET int(bb_scene_params[7].z)
#define BB_SHOW int(bb_scene_params[7].w)

const int BB_TARGET_DISPLAY = 0, BB_TARGET_SRGB = 1, BB_TARGET_LINEAR = 2;
const int BB_SHOW_LIT = 0, BB_SHOW_ALBEDO = 1, BB_SHOW_WEIGHTS = 2, BB_SHOW_MATERIALS = 3, BB_SHOW_BIOMES = 4,
          BB_SHOW_NORMALS = 5, BB_SHOW_DETAIL = 6, BB_SHOW_INDICES = 7;
