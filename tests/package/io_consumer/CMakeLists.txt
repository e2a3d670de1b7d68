# A project that uses the installed biomeblend::io.
cmake_minimum_required(VERSION 3.16)
project(io_consumer C)

find_package(biomeblend 0.1 REQUIRED COMPONENTS io)
add_executable(export ../../../examples/export.c)
set_target_properties(export PROPERTIES C_STANDARD 99)
target_link_libraries(export PRIVATE biomeblend::io)
