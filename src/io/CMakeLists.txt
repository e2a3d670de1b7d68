bb_begin_module(io "Definition files, textures and exports")
bb_module_needs_library(json-c libjson-c-dev PACKAGE json-c TARGETS json-c::json-c json-c PKG_CONFIG json-c)
bb_module_needs_library(libpng libpng-dev PACKAGE PNG TARGETS PNG::PNG png_static png_shared PKG_CONFIG libpng)
option(BIOMEBLEND_ISAL "Compress PNG files with ISA-L, where it is found" ON)
if(BIOMEBLEND_ISAL)
  bb_module_uses_library(isal PACKAGE ISAL TARGETS ISAL::isal PKG_CONFIG libisal)
endif()
bb_module_needs_header(BIOMEBLEND_STB_IMAGE_DIR stb_image.h libstb-dev PATH_SUFFIXES stb)
bb_decide_module(builds_io)
if(NOT builds_io)
  return()
endif()

set(io_sources
  bytes.c file.c output.c system.c
  export/gltf.c export/manifest.c export/map_files.c export/map_pixels.c export/map_plan.c
  export/maps.c export/materials.c export/png.c
  export/block_gltf.c export/block_parts.c export/glb.c textures/block_atlas.c textures/block_tiles.c
  json/build.c json/parse.c
  water/files.c water/heightmap.c water/json.c
  definitions/apply.c definitions/layout.c definitions/load.c definitions/read.c definitions/save.c
  definitions/rivers.c definitions/schema.c ../base/spelling.c
  textures/atlas.c textures/bake_read.c textures/bake_write.c
  textures/companions.c textures/image.c textures/layers.c textures/maps.c
  textures/mips.c textures/resample.c textures/set.c textures/srgb.c textures/stb_decoder.c
  textures/builtin/brushes.c textures/builtin/builtin.c textures/builtin/cells.c textures/builtin/finish.c
  textures/builtin/planes.c textures/builtin/plants.c textures/builtin/rocks.c textures/builtin/sediments.c
)

set(io_headers
  io_blocks.h
  io.h io_base.h io_definitions.h io_gltf.h io_maps.h io_textures.h io_water.h
)

set(io_packages "json-c libpng")
if(TARGET biomeblend::dependency-isal)
  string(APPEND io_packages " libisal")
endif()

bb_add_library(biomeblend-io io
  DESCRIPTION "Definition files, textures and exports for biomeblend"
  SOURCES ${io_sources}
  HEADERS ${io_headers}
  PC_REQUIRES biomeblend
  PC_REQUIRES_PRIVATE ${io_packages})
target_include_directories(biomeblend-io SYSTEM PRIVATE ${BIOMEBLEND_STB_IMAGE_DIR})
target_link_libraries(biomeblend-io PUBLIC biomeblend::biomeblend
                                    PRIVATE biomeblend::dependency-json-c biomeblend::dependency-libpng)
if(TARGET biomeblend::dependency-isal)
  target_link_libraries(biomeblend-io PRIVATE biomeblend::dependency-isal)
  set_source_files_properties(export/png.c PROPERTIES COMPILE_DEFINITIONS BB_HAVE_ISAL)
elseif(BIOMEBLEND_ISAL)
  message(STATUS "biomeblend::io writes PNG files faster with ISA-L (Debian: libisal-dev)")
endif()
if(NOT WIN32)
  target_compile_definitions(biomeblend-io PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
endif()
if(BIOMEBLEND_INSTALL)
  install(FILES ${PROJECT_SOURCE_DIR}/docs/biomeblend.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/biomeblend)
endif()
