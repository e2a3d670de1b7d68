find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

# The viewer's context without a display. libOpenGL passes calls to whichever context is current, ES too.
add_library(test-headless STATIC ${biomeblend_SOURCE_DIR}/examples/viewer/headless.c
                                 ${biomeblend_SOURCE_DIR}/src/base/error.c)
bb_configure_target(test-headless)
target_include_directories(test-headless PUBLIC ${biomeblend_SOURCE_DIR}/examples/viewer)
target_link_libraries(test-headless PUBLIC biomeblend::gl OpenGL::OpenGL OpenGL::EGL)

add_library(test-gl-stage OBJECT stage.c)
bb_configure_target(test-gl-stage)
target_link_libraries(test-gl-stage PUBLIC test-support test-headless)

# Runs on both OpenGL and OpenGL ES.
function(bb_add_gl_test name)
  bb_add_test(gl/${name} LIBRARIES test-gl-stage ${ARGN})
  add_test(NAME gl/${name}-es COMMAND test-gl-${name} es)
endfunction()

bb_add_gl_test(chunks)
bb_add_gl_test(guest)
bb_add_gl_test(light)
bb_add_gl_test(rivers)
bb_add_gl_test(memory)
bb_add_gl_test(splat)
if(TARGET biomeblend::io)
  bb_add_gl_test(blocks biomeblend::io)
  target_sources(test-gl-blocks PRIVATE ../voxel/chunks.c)
endif()

if(TARGET biomeblend-viewer)
  add_test(NAME gl/screenshot COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/screenshot_test.sh $<TARGET_FILE:biomeblend-viewer>)
endif()
