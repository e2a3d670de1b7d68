#include "noise/patch.h"

bb_area bb_patch_area(const bb_patch *patch) {
    if (patch->is_grid)
        return (bb_area){patch->x[0], patch->z[0], patch->x[patch->width - 1], patch->z[patch->height - 1]};
    bb_area area = {patch->x[0], patch->z[0], patch->x[0], patch->z[0]};
    for (uint32_t i = 1; i < patch->width; i++)
        area = (bb_area){BB_MIN(area.min_x, patch->x[i]), BB_MIN(area.min_z, patch->z[i]),
                         BB_MAX(area.max_x, patch->x[i]), BB_MAX(area.max_z, patch->z[i])};
    return area;
}

void bb_patch_offsets(const bb_patch *patch, double from_x, double from_z, float *along_x, float *along_z) {
    const size_t width = patch->width, count = bb_patch_count(patch);
    for (size_t i = 0; i < width; i++) along_x[i] = (float)(patch->x[i] - from_x);
    if (patch->is_grid) {
        for (size_t j = 0; j < patch->height; j++) {
            const float z = (float)(patch->z[j] - from_z);
            for (size_t i = 0; i < width; i++) along_z[j * width + i] = z;
            for (size_t i = 0; j > 0 && i < width; i++) along_x[j * width + i] = along_x[i];
        }
    } else {
        for (size_t i = 0; i < width; i++) along_z[i] = (float)(patch->z[i] - from_z);
    }
    for (size_t i = count; i % BB_MAX_LANES != 0; i++) along_x[i] = along_z[i] = 1e12f;
}
