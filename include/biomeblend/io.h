/* The whole of biomeblend::io and of the core. Each topic header also compiles alone, as C99 or C++. */
#ifndef BIOMEBLEND_IO_H
#define BIOMEBLEND_IO_H

#include <biomeblend/biomeblend.h>
#include <biomeblend/io_base.h>
#include <biomeblend/io_blocks.h>
#include <biomeblend/io_definitions.h>
#include <biomeblend/io_gltf.h>
#include <biomeblend/io_maps.h>
#include <biomeblend/io_textures.h>
#include <biomeblend/io_water.h>

#endif
