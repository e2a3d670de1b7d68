# Part of the tests, or a project by itself for other platforms.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET biomeblend)
  project(golden C)
  set(BIOMEBLEND_IO OFF CACHE STRING "")
  set(BIOMEBLEND_GL OFF CACHE STRING "")
  add_subdirectory(../.. biomeblend)
endif()

add_executable(golden
  main.c
  blocks.c
  fills.c
  water.c
  worlds.c
)
bb_configure_target(golden)
target_link_libraries(golden PRIVATE biomeblend::biomeblend)
add_test(NAME golden COMMAND golden)

# Runs the AVX-512 wrappers on any x86 CPU with AVX2, through SIMDe.
if(EMULATE_AVX512)
  target_include_directories(biomeblend-kernels-avx512 SYSTEM BEFORE PRIVATE avx512)
  target_compile_options(biomeblend-kernels-avx512 PRIVATE -mno-avx512f -O1 -w)
  target_link_options(golden PRIVATE -Wl,--wrap=bb_choose_isa)
  target_sources(golden PRIVATE avx512/choose_isa.h)
  set_source_files_properties(avx512/choose_isa.h PROPERTIES LANGUAGE C COMPILE_OPTIONS -w)
endif()
