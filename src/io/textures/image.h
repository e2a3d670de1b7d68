/* What the rest of the folder needs of images. */
#ifndef BB_IO_TEXTURES_IMAGE_H
#define BB_IO_TEXTURES_IMAGE_H

#include <biomeblend/io_textures.h>

/* Checks an image that a host may have filled in, which the message calls `name`. */
bb_result bb_check_image(const bb_image *image, const char *name, bb_error *error);

/* Checks a file's header, and decodes nothing. */
bb_result bb_probe_image(const char *path, bb_error *error);

#endif
