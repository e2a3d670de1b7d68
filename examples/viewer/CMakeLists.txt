bb_find_dependency(glfw PACKAGE glfw3 TARGETS glfw PKG_CONFIG glfw3)
bb_find_dependency(egl PACKAGE OpenGL TARGETS OpenGL::EGL PKG_CONFIG egl)
find_path(BIOMEBLEND_STB_FONT_DIR stb_easy_font.h PATH_SUFFIXES stb)
find_package(Threads QUIET)
if(NOT TARGET biomeblend::io OR NOT TARGET biomeblend::dependency-glfw OR NOT BIOMEBLEND_STB_FONT_DIR
   OR NOT CMAKE_USE_PTHREADS_INIT OR WIN32)
  message(STATUS "biomeblend-viewer is left out. It needs a POSIX system, biomeblend::io, GLFW and "
                 "stb_easy_font.h (Debian: libglfw3-dev libstb-dev)")
  return()
endif()

set(viewer_sources
  block_stream.c block_world.c voxels.c
  main.c camera.c options.c screenshot.c ui.c viewer.c window.c workers.c
  editor.c landmark.c level.c look.c source.c terrain.c textures.c tree.c water.c
)

add_executable(biomeblend-viewer ${viewer_sources} ${biomeblend_SOURCE_DIR}/src/base/error.c)
bb_configure_target(biomeblend-viewer)
target_compile_definitions(biomeblend-viewer PRIVATE _POSIX_C_SOURCE=200809L _DARWIN_C_SOURCE)
target_include_directories(biomeblend-viewer SYSTEM PRIVATE ${BIOMEBLEND_STB_FONT_DIR})
target_link_libraries(biomeblend-viewer PRIVATE biomeblend::gl biomeblend::io biomeblend::dependency-glfw
                                                Threads::Threads ${BIOMEBLEND_LIBM})
bb_embed_shaders(biomeblend-viewer ${CMAKE_CURRENT_SOURCE_DIR}/shaders ui.vert ui.frag)
bb_install_target(biomeblend-viewer ${CMAKE_INSTALL_FULL_BINDIR})

if(TARGET biomeblend::dependency-egl)
  target_sources(biomeblend-viewer PRIVATE headless.c)
  target_compile_definitions(biomeblend-viewer PRIVATE VIEWER_HAS_EGL)
  target_link_libraries(biomeblend-viewer PRIVATE biomeblend::dependency-egl)
else()
  message(STATUS "biomeblend-viewer has no --screenshot. For that, install EGL (Debian: libegl-dev)")
endif()
