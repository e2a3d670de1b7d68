find_package(PNG REQUIRED)
add_library(test-texture-support STATIC texture_support.c)
bb_configure_target(test-texture-support)
target_compile_definitions(test-texture-support PRIVATE SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(test-texture-support PUBLIC test-support biomeblend::io PNG::PNG)

foreach(name atlas bake builtin images sets)
  bb_add_test(io/textures/${name} LIBRARIES test-texture-support)
endforeach()
