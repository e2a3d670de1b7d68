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
