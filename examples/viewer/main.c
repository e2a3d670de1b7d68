#include "viewer.h"

#include <stdio.h>
#include <string.h>

const feature *const features[] = {
    &source_feature,   &level_feature, &editor_feature,   &water_feature,   &voxels_feature,
    &landmark_feature, &look_feature,  &textures_feature, &terrain_feature, NULL,
};

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++)
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            print_usage();
            return 0;
        }
    static viewer app = {
        .options = {.source = "continent", .seed = 42, .width = 1280, .height = 720, .quality = QUALITY_AUTO},
        .camera = {.yaw = 43, .pitch = 10, .distance = 470},
        .light = LIGHT_AUTO,
        .uses_hdr = true};
    bb_gl_settings_defaults(&app.settings);
    look_reset(&app.settings);
    bb_error error;
    if (parse_options(&app, arguments + 1, &error) != BB_OK) {
        (void)fprintf(stderr, "biomeblend-viewer: %s\nTry biomeblend-viewer --help\n", error.message);
        return 2;
    }
    if ((app.options.screenshot ? run_screenshot : run_window)(&app, &error) == BB_OK) return 0;
    (void)fprintf(stderr, "biomeblend-viewer: %s\n", error.message);
    return 1;
}
