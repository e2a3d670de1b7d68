/* biomeblend-viewer: its state, and the features that it is made of. */
#ifndef VIEWER_H
#define VIEWER_H

#include "base/error.h"
#include "gl/api.h"
#include "workers.h"

#include <biomeblend/biomeblend.h>
#include <biomeblend/gl.h>
#include <biomeblend/io.h>

#define DEGREES (3.14159265358979 / 180)
/* The camera's target stays this near the origin, so that all the ground in view exists. */
#define FURTHEST_TARGET (BB_MAX_COORDINATE - 1e5)
#define NEAREST_ZOOM 1.0
#define FURTHEST_ZOOM 5000.0

enum { QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH, QUALITY_AUTO };
enum { LIGHT_DAY, LIGHT_EVENING, LIGHT_DUSK, LIGHT_AUTO };

/* Each ends with NULL. */
extern const char *const quality_names[], *const light_names[], *const show_names[];

/* It circles a target on the ground. */
typedef struct camera {
    double target[3];
    double yaw, pitch; /* Degrees. Yaw 0 looks along -z, and pitch 90 straight down. */
    double distance;
    double eye[3];
    double aspect; /* The picture's width over its height. */
} camera;

typedef struct options {
    const char *source; /* A preset's id or a definition file. */
    const char *screenshot, *assets;
    uint64_t seed;
    uint32_t width, height, texture_size, quality;
    bool uses_es, has_source, has_seed, has_target, has_yaw, has_distance;
} options;

typedef struct viewer {
    options options;
    bb_context *context;
    /* Grows whenever the ground changes, or the context is replaced. Features rebuild when it does. */
    uint64_t generation;
    uint64_t shape_generation; /* Grows only when the dry ground's heights may have changed. */
    uint64_t context_number;   /* Grows when the context is replaced, which drops its stamps. */
    bool has_new_materials;
    bool must_settle; /* The next frame waits for the workers. */
    workers *workers;
    bb_gl_api gl;
    bool is_software; /* The driver runs on the CPU. */
    bb_gl_renderer *renderer;
    bb_gl_settings settings; /* Sent for every frame. */
    camera camera;
    double time, frame_time; /* Seconds: now, and since the last frame. */
    double editing_until;    /* The time at which a slider that has moved counts as let go. */
    double view_distance;    /* World units. */
    uint32_t light;
    bool uses_hdr, shows_panel, has_drawn;
    bool hides_ground; /* Set by a feature that draws the ground in its own way, and sets view_distance. */
    char notice[600];  /* The last thing worth telling. */
    bool is_notice_an_error;
} viewer;

/* One part of the viewer, in a file of its own. Every member is optional. */
typedef struct feature {
    const char *usage; /* Lines for --help. */
    /* Sets `taken` to the number of arguments that it used, if it knows the first. NULL ends them. */
    bb_result (*takes_option)(viewer *app, char *const *arguments, int *taken, bb_error *error);
    /* Once, before there is a renderer, so that the workers are busy while its shaders compile. */
    bb_result (*starts)(viewer *app, bb_error *error);
    /* Before each frame. It starts work on the workers. */
    bb_result (*updates)(viewer *app, bb_error *error);
    /* After every feature's `updates`. With must_settle, it returns only once it has nothing left to upload.
     */
    bb_result (*uploads)(viewer *app, bb_error *error);
    /* Adds rows with the calls of ui.h. */
    bb_result (*fills_panel)(viewer *app, bb_error *error);
    /* Gets what was typed, in lower case. */
    bb_result (*takes_key)(viewer *app, char key, bb_error *error);
    /* A click without a drag, along this line from the eye. The left button is 0, and the right 1. */
    bb_result (*takes_click)(viewer *app, int button, const double direction[3], bb_error *error);
    void (*stops)(viewer *app);
} feature;

/* In the order of their calls, and ending with NULL. */
extern const feature *const features[];
extern const feature source_feature, level_feature, look_feature, editor_feature, terrain_feature;
extern const feature landmark_feature, textures_feature, voxels_feature, water_feature;

/* The top byte of a chunk's key says whose it is. */
enum { KEYS_TERRAIN, KEYS_LANDMARK, KEYS_BLOCKS, KEYS_WATER };
#define CHUNK_KEY(owner, number) ((uint64_t)(owner) << 56 | (number))

/* What an edit changes. Each implies those before it. */
typedef enum edit_kind { EDIT_MATERIALS, EDIT_CHUNKS, EDIT_SHAPE } edit_kind;

/* viewer.c */
bb_result viewer_start(viewer *app, bb_gl_proc (*get_proc_address)(const char *), bb_error *error);
void viewer_stop(viewer *app);
/* Updates the features, and draws into `framebuffer`. The panel is magnified by `scale`. */
bb_result viewer_draw(viewer *app, GLuint framebuffer, uint32_t width, uint32_t height, float scale,
                      bb_error *error);
/* Writes the bound framebuffer as a PNG. */
bb_result viewer_save_picture(viewer *app, uint32_t width, uint32_t height, const char *path,
                              bb_error *error);
/* Call it after editing the context. */
void viewer_note_edit(viewer *app, edit_kind kind);
/* Slow work waits while a slider is moving, since its result would be thrown away. */
bool viewer_is_being_edited(const viewer *app);
/* Both print the text and show it in the window. The second does nothing for BB_OK. */
void viewer_tell(viewer *app, const char *format, ...) BB_PRINTF(2, 3);
void viewer_report(viewer *app, bb_result result, const bb_error *error);

/* options.c. Each reads the value of the option arguments[0], and refuses a missing or wrong one. */
bb_result parse_options(viewer *app, char *const *arguments, bb_error *error);
void print_usage(void);
bb_result parse_text(char *const *arguments, const char **text, bb_error *error);
bb_result parse_numbers(char *const *arguments, char separator, size_t count, double min, double max,
                        double *values, bb_error *error);
bb_result parse_count(char *const *arguments, uint32_t min, uint32_t max, uint32_t *value, bb_error *error);
bb_result parse_choice(char *const *arguments, const char *const *names, uint32_t *value, bb_error *error);

/* camera.c */
void camera_orbit(camera *orbit, double yaw, double pitch);
/* In heights of the view, as the mouse moves. */
void camera_pan(camera *orbit, double right, double down);
void camera_zoom(camera *orbit, double factor);
/* Comes near enough to a single biome to show its textures and hills. */
bb_result camera_approach(viewer *app, bb_error *error);
/* Rests the target on the ground, and lifts the eye over any hill between them. */
bb_result camera_settle(viewer *app, bb_error *error);
bb_gl_view camera_view(const viewer *app);
/* False only if none of the ball is in the picture. */
bool camera_may_see(const camera *orbit, const double centre[3], double radius);
/* The line of sight through a place that is so many heights of the view from its middle. */
void camera_ray(const camera *orbit, double right, double down, double direction[3]);

/* source.c */
bb_result source_open(viewer *app, bb_error *error);
bb_result source_load_preset(viewer *app, const char *id, bb_error *error);
/* The id of what is active. */
const char *source_name(const viewer *app);
/* The last good version of the definition file, or an empty one for a preset. */
const bb_definitions *source_file(void);

/* textures.c. Builds whichever of the context's textures are new, and sends them all to the renderer. */
bb_result textures_start(viewer *app, const bb_context *context, const char *folder, bb_error *error);
bb_result textures_finish(viewer *app, bb_error *error);

/* look.c. Sets what the panel's sliders change. */
void look_reset(bb_gl_settings *settings);

/* editor.c. A path in `folder`, made from the id, that no file has yet. */
bb_result name_new_file(const char *folder, const char *id, const char *extension, char *path, size_t size,
                        bb_error *error);

/* window.c and screenshot.c */
bb_result run_window(viewer *app, bb_error *error);
bb_result run_screenshot(viewer *app, bb_error *error);

#endif
