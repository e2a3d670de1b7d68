# A project that uses the installed package.
cmake_minimum_required(VERSION 3.16)
project(consumer C)

find_package(biomeblend 0.1 REQUIRED)
add_executable(first ../../../examples/first.c)
set_target_properties(first PROPERTIES C_STANDARD 99)
target_link_libraries(first PRIVATE biomeblend::biomeblend)
