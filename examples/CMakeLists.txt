function(bb_add_example name)
  string(REPLACE "_" "-" target example-${name})
  add_executable(${target} ${name}.c)
  bb_configure_target(${target})
  target_link_libraries(${target} PRIVATE biomeblend::biomeblend ${BIOMEBLEND_LIBM} ${ARGN})
endfunction()

bb_add_example(first)
bb_add_example(noise)

find_path(BIOMEBLEND_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
bb_add_example(presets)
target_include_directories(example-presets SYSTEM PRIVATE ${BIOMEBLEND_STB_INCLUDE_DIR})

if(TARGET biomeblend::io)
  bb_add_example(export biomeblend::io)
  bb_add_example(textures biomeblend::io)
  target_include_directories(example-textures SYSTEM PRIVATE ${BIOMEBLEND_STB_INCLUDE_DIR})
endif()
