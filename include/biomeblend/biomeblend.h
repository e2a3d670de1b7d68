/* The whole core library. Each topic header also compiles alone, as C99 or C++. */
#ifndef BIOMEBLEND_H
#define BIOMEBLEND_H

#include <biomeblend/base.h>
#include <biomeblend/biome.h>
#include <biomeblend/block_fill.h>
#include <biomeblend/block_mesh.h>
#include <biomeblend/blocks.h>
#include <biomeblend/context.h>
#include <biomeblend/fields.h>
#include <biomeblend/fill.h>
#include <biomeblend/hydrology.h>
#include <biomeblend/materials.h>
#include <biomeblend/mesh.h>
#include <biomeblend/noise.h>
#include <biomeblend/query.h>
#include <biomeblend/samples.h>
#include <biomeblend/stamps.h>
#include <biomeblend/streams.h>
#include <biomeblend/water.h>
#include <biomeblend/world.h>
#include <biomeblend/world_water.h>
#include <biomeblend/zones.h>

#endif
