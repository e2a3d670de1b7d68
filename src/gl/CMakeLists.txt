bb_begin_module(gl "The OpenGL back end and the viewer")
# Only cglm's inline functions are used, so its headers are enough.
if(BIOMEBLEND_GL)
  bb_find_dependency(cglm PACKAGE cglm TARGETS cglm::cglm_headers cglm_headers cglm::cglm cglm PKG_CONFIG cglm)
endif()
if(TARGET biomeblend::dependency-cglm)
  set(cglm_folders $<TARGET_PROPERTY:biomeblend::dependency-cglm,INTERFACE_INCLUDE_DIRECTORIES>)
else()
  bb_module_needs_header(BIOMEBLEND_CGLM_DIR cglm/cglm.h libcglm-dev)
  set(cglm_folders ${BIOMEBLEND_CGLM_DIR})
endif()
bb_decide_module(builds_gl)
if(NOT builds_gl)
  return()
endif()

set(gl_sources
  blocks.c
  build.c detail_noise.c dirty.c draw.c ground.c hdr.c materials.c painters.c program.c renderer.c settings.c
  shadows.c state.c store.c textures.c upload.c
  river_lines.c rivers.c
)

set(gl_shaders
  blocks.vert blocks.frag cutout_depth.frag
  splat ground.vert ground.frag sea.vert sea.frag depth.frag
  screen.vert sky.frag bright.frag blur.frag present.frag
  river.vert river.frag river_line.vert river_line.frag
)

set(gl_headers
  gl_blocks.h
  gl.h gl_chunks.h gl_settings.h gl_water.h
)

bb_add_library(biomeblend-gl gl
  DESCRIPTION "OpenGL 3.3 and OpenGL ES 3.0 back end for biomeblend"
  SOURCES ${gl_sources}
  HEADERS ${gl_headers}
  PC_REQUIRES biomeblend)
target_include_directories(biomeblend-gl SYSTEM PRIVATE ${cglm_folders})
target_link_libraries(biomeblend-gl PUBLIC biomeblend::biomeblend)

include(../cmake/Shaders.cmake)
bb_embed_shaders(biomeblend-gl ${CMAKE_CURRENT_SOURCE_DIR}/shaders ${gl_shaders})
