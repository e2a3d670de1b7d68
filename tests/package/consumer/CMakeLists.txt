# A project that uses the installed package.
cmake_minimum_required(VERSION 3.16)
project(consumer C)

option(WITH_MODULES "Also build a host of biomeblend::io and biomeblend::gl" OFF)

find_package(biomeblend 0.1 REQUIRED)
add_executable(first ../../../examples/first.c)
set_target_properties(first PROPERTIES C_STANDARD 99)
target_link_libraries(first PRIVATE biomeblend::biomeblend)

if(WITH_MODULES)
  find_package(biomeblend 0.1 REQUIRED COMPONENTS io gl)
  add_executable(modules ../modules.c)
  target_link_libraries(modules PRIVATE biomeblend::io biomeblend::gl)
endif()
