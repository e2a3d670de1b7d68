/* The command line. Features read their own options. */
#include "viewer.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const quality_names[] = {"low", "medium", "high", "auto", NULL};

void print_usage(void) {
    puts("usage: biomeblend-viewer [SOURCE] [OPTION...]\n"
         "SOURCE is a built-in preset, or a definition file, which is read again whenever it is saved.\n\n"
         "  --screenshot FILE.png   Render one picture without a display, and exit\n"
         "  --size WxH              Pixels (default 1280x720)\n"
         "  --seed N                Default: the file's, or 42\n"
         "  --at X,Z                The place to look at\n"
         "  --distance N            From that place, 1 to 5000 world units\n"
         "  --yaw N, --pitch N      Degrees around it from -z, and above it\n"
         "  --time N                Seconds, for waves and clouds\n"
         "  --quality NAME          low, medium, high or auto\n"
         "  --assets DIR            Where texture paths start (default: the file's folder)\n"
         "  --texture-size N        Texels a side, a power of two (default 512, or 1024 at high quality)\n"
         "  --gles                  Use OpenGL ES 3.0\n"
         "  --panel                 Show the panel in a screenshot");
    for (const feature *const *part = features; *part; part++)
        if ((*part)->usage) puts((*part)->usage);
    puts("\nDrag to orbit, drag with the right button to pan, and scroll to zoom. The panel names the keys.");
}

bb_result parse_text(char *const *arguments, const char **text, bb_error *error) {
    if (!arguments[1] || !*arguments[1])
        return BB_FAIL(error, BB_ERROR_INVALID, "%s needs a value", arguments[0]);
    *text = arguments[1];
    return BB_OK;
}

bb_result parse_numbers(char *const *arguments, char separator, size_t count, double min, double max,
                        double *values, bb_error *error) {
    const char *text;
    BB_TRY(parse_text(arguments, &text, error));
    for (size_t i = 0; i < count; i++) {
        char *end;
        values[i] = strtod(text, &end);
        if (end == text || *end != (i + 1 < count ? separator : '\0')) {
            if (count == 1)
                return BB_FAIL(error, BB_ERROR_INVALID, "%s is \"%s\", must be a number", arguments[0], text);
            return BB_FAIL(error, BB_ERROR_INVALID, "%s is \"%s\", must be %zu numbers joined by '%c'",
                           arguments[0], arguments[1], count, separator);
        }
        BB_TRY(bb_check_range(arguments[0], values[i], min, max, error));
        text = end + 1;
    }
    return BB_OK;
}

static bb_result to_whole(char *const *arguments, double number, uint32_t *value, bb_error *error) {
    *value = (uint32_t)number;
    if (number == floor(number)) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "%s is \"%s\", must have no fraction", arguments[0],
                   arguments[1]);
}

bb_result parse_count(char *const *arguments, uint32_t min, uint32_t max, uint32_t *value, bb_error *error) {
    double number;
    BB_TRY(parse_numbers(arguments, 0, 1, min, max, &number, error));
    return to_whole(arguments, number, value, error);
}

static const char *name_at(const void *names, uint32_t index) { return ((const char *const *)names)[index]; }

bb_result parse_choice(char *const *arguments, const char *const *names, uint32_t *value, bb_error *error) {
    const char *text;
    BB_TRY(parse_text(arguments, &text, error));
    for (*value = 0; names[*value]; ++*value)
        if (strcmp(text, names[*value]) == 0) return BB_OK;
    bb_error_unknown(error, arguments[0], text, name_at, names, *value);
    return BB_ERROR_NOT_FOUND;
}

static bb_result parse_seed(char *const *arguments, uint64_t *seed, bb_error *error) {
    const char *text;
    char *end;
    BB_TRY(parse_text(arguments, &text, error));
    errno = 0;
    *seed = strtoull(text, &end, 10);
    if (*text >= '0' && *text <= '9' && !*end && errno == 0) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "--seed is \"%s\", must be a whole number from 0 to 2^64 - 1",
                   text);
}

static bb_result parse_picture(char *const *arguments, const char **path, bb_error *error) {
    BB_TRY(parse_text(arguments, path, error));
    const char *extension = strrchr(*path, '.');
    if (!extension || strchr(extension, '/') || strcasecmp(extension, ".png") == 0) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "%s writes a PNG, so the name must end in .png, not %s",
                   arguments[0], extension);
}

static bb_result parse_size(char *const *arguments, options *given, bb_error *error) {
    double size[2];
    BB_TRY(parse_numbers(arguments, 'x', 2, 1, 8192, size, error));
    BB_TRY(to_whole(arguments, size[0], &given->width, error));
    return to_whole(arguments, size[1], &given->height, error);
}

static bb_result parse_target(char *const *arguments, viewer *app, bb_error *error) {
    double place[2];
    BB_TRY(parse_numbers(arguments, ',', 2, -FURTHEST_TARGET, FURTHEST_TARGET, place, error));
    app->camera.target[0] = place[0];
    app->camera.target[2] = place[1];
    app->options.has_target = true;
    return BB_OK;
}

static bb_result take_option(viewer *app, char *const *arguments, int *taken, bb_error *error) {
#define IS(name) (strcmp(arguments[0], name) == 0)
    options *given = &app->options;
    camera *orbit = &app->camera;
    *taken = 2;
    given->has_seed |= IS("--seed");
    given->has_yaw |= IS("--yaw");
    given->has_distance |= IS("--distance");
    if (IS("--screenshot")) return parse_picture(arguments, &given->screenshot, error);
    if (IS("--assets")) return parse_text(arguments, &given->assets, error);
    if (IS("--size")) return parse_size(arguments, given, error);
    if (IS("--seed")) return parse_seed(arguments, &given->seed, error);
    if (IS("--at")) return parse_target(arguments, app, error);
    if (IS("--distance"))
        return parse_numbers(arguments, 0, 1, NEAREST_ZOOM, FURTHEST_ZOOM, &orbit->distance, error);
    if (IS("--yaw")) return parse_numbers(arguments, 0, 1, -360, 360, &orbit->yaw, error);
    if (IS("--pitch")) return parse_numbers(arguments, 0, 1, 0, 90, &orbit->pitch, error);
    if (IS("--time")) return parse_numbers(arguments, 0, 1, 0, 1e9, &app->time, error);
    if (IS("--quality")) return parse_choice(arguments, quality_names, &given->quality, error);
    if (IS("--texture-size"))
        return parse_count(arguments, 1, BB_MAX_TEXTURE_SIZE, &given->texture_size, error);
    given->uses_es |= IS("--gles");
    app->shows_panel |= IS("--panel");
    *taken = IS("--gles") || IS("--panel");
    for (const feature *const *part = features; *part && *taken == 0; part++)
        if ((*part)->takes_option) BB_TRY((*part)->takes_option(app, arguments, taken, error));
    return *taken > 0 ? BB_OK : BB_FAIL(error, BB_ERROR_INVALID, "unknown option %s", arguments[0]);
#undef IS
}

bb_result parse_options(viewer *app, char *const *arguments, bb_error *error) {
    const char *source = NULL;
    for (int taken; *arguments; arguments += taken) {
        taken = 1;
        if (**arguments == '-')
            BB_TRY(take_option(app, arguments, &taken, error));
        else if (source)
            return BB_FAIL(error, BB_ERROR_INVALID, "give one source, not both %s and %s", source,
                           *arguments);
        else
            app->options.source = source = *arguments;
    }
    app->options.has_source = source != NULL;
    return BB_OK;
}
